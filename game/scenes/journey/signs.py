"""The words of the sign that the courier last passed, and a level's name, where they hide nothing."""

from functools import lru_cache

from game.play.courier import Cube
from game.play.journey.terrain import Item
from game.scenes.game import Game
from game.scenes.journey.hud import hud_height
from game.scenes.journey.view import LevelView
from game.scenes.style import EDGE, MIST, NIGHT, WHITE, draw_hint, shortened
from game.scenes.touch import with_key_names
from skykit import EASINGS, Body, DrawList, TouchPad, wrap_text

NAME_SECONDS = 2.6
REACH = 150.0  # px
LONGEST_TEXT = 160  # characters
_PAD_WIDTH, _PAD_HEIGHT = 404.0, 118.0  # of its two halves together, on a wide screen
_NARROWEST = 150.0
_SIDES = 36.0  # the margins left and right of a sign's words, together
_THING_RADIUS, _FADE_DISTANCE = 20.0, 14.0  # px


class Signs:
    def __init__(self, game: Game, world_view: LevelView) -> None:
        self._game, self._world_view = game, world_view
        self._sign: Item | None = None
        self._from = self._until = 0.0

    def draw(self, out: DrawList, heading: str, pad: TouchPad | None, lift: float = 0.0) -> None:
        """A sign goes `lift` above the bottom, where there is only wall. A name goes at the top."""
        game, now = self._game, self._world_view.seconds
        if text := self._words():
            self._draw_sign(out, text, *self._room(pad, lift))
        if heading and now < NAME_SECONDS:
            y, half = hud_height(game) + 24, game.measure(heading, 20) / 2 + 20
            if (message := game.message) and message.opacity:
                y = max(y, message.y + message.height + 28)
            alpha = EASINGS["easeOutQuad"](min(now, NAME_SECONDS - now) / 0.4)
            alpha *= self._clearance(game.ui.x - half, y - 21, 2 * half, 42)
            draw_hint(out, game, heading, y, alpha)

    def _room(self, pad: TouchPad | None, lift: float) -> tuple[float, float]:
        """The width that a sign may have, and where its bottom is."""
        ui, (left, _, right, bottom) = self._game.ui, self._game.ui.safe
        width = right - left - 2 * EDGE
        if pad is None:
            return width, bottom - EDGE - lift
        if pad.gutter:
            return width, ui.height - pad.gutter - EDGE / 2
        if right - left - _PAD_WIDTH >= _NARROWEST:
            return max(_NARROWEST, width - _PAD_WIDTH), bottom - EDGE / 2
        return width, bottom - _PAD_HEIGHT

    def _draw_sign(self, out: DrawList, text: str, room: float, bottom: float) -> None:
        measure, now, (left, _, right, _) = self._game.measure, self._world_view.seconds, self._game.ui.safe
        size = 17 if measure(text, 17) < 2 * (room - 60) else 14
        if room - _SIDES < measure(text, size) < 2 * (room - 60):
            text = text.replace(". ", ".\n", 1)
        lines, step = wrap_text(text, room - _SIDES, size, measure), size * 1.25
        width, height = max(measure(line, size) for line in lines) + _SIDES, step * len(lines) + 12
        x, y = (left + right - width) / 2, bottom - height
        alpha = min(1.0, 5 * (now - self._from) + 0.2, 3 * (self._until - now))
        alpha *= self._clearance(x, y, width, height)
        out.rect(x, y, width, height, NIGHT, 0.85 * alpha, radius=17)
        # Without a rim it would look like a floor where it lies across a pit.
        out.rect(x, y, width, height, MIST, 0.6 * alpha, radius=17, outline=1.5)
        for number, line in enumerate(lines):
            out.text(line, x + width / 2, y + 6 + step * (number + 0.5), size, WHITE, alpha, 0.5)

    def _clearance(self, x: float, y: float, width: float, height: float) -> float:
        """1 for a box that is well clear of the courier, cubes and robots, and 0 once it meets one."""
        world_view, scale = self._world_view, self._game.ui.scale
        if world_view.view is None:
            return 1.0
        left, top = world_view.view.to_scene(x * scale, y * scale)
        right, bottom = world_view.view.to_scene((x + width) * scale, (y + height) * scale)
        places = [(cube.x, cube.y) for _, cube in world_view.world.query(Cube)]
        places += [(body.centre_x, body.centre_y) for _, body in world_view.world.query(Body)]
        gap = min(max(left - at_x, at_x - right, top - at_y, at_y - bottom) for at_x, at_y in places)
        return min(1.0, max(0.0, (gap - _THING_RADIUS) / _FADE_DISTANCE))

    def _words(self) -> str:
        """They stay up long enough to be read on the move."""
        world_view, sprite, now = self._world_view, self._world_view.sprite, self._world_view.seconds
        signs = (
            [item for item in world_view.items.near(world_view.view) if item.kind == "sign"]
            if world_view.view
            else []
        )
        gaps = {sign: abs(sign.feet[0] - sprite.x) + abs(sign.feet[1] - sprite.y) / 4 for sign in signs}
        if (nearest := min(gaps, key=gaps.__getitem__, default=None)) and gaps[nearest] < REACH:
            if nearest is not self._sign or now >= self._until:
                self._sign, self._from = nearest, now
            self._until = max(now + 0.5, self._from + 1 + 0.3 * len(_text_of(nearest).split()))
        return with_key_names(self._game, _text_of(self._sign)) if self._sign and now < self._until else ""


@lru_cache(maxsize=1)
def _text_of(sign: Item) -> str:
    return shortened(str(sign.properties.get("text", "")), LONGEST_TEXT)
