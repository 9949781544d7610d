"""The words of the sign that the courier last passed, and a level's name, where they hide nothing."""

from functools import lru_cache

from game.play.journey.terrain import Item
from game.scenes.game import Game
from game.scenes.journey.picture import LevelPicture
from game.scenes.style import EDGE, MIST, NIGHT, WHITE, draw_hint
from game.scenes.touch import with_key_names
from skykit import EASINGS, DrawList
from skykit.engine.elements import wrap_text

NAME_SECONDS = 2.6
REACH = 150.0  # px
LONGEST_TEXT = 160  # characters
_PAD_WIDTH = 440.0  # of its two halves together


class Signs:
    def __init__(self, game: Game, picture: LevelPicture) -> None:
        self._game, self._picture = game, picture
        self._sign: Item | None = None
        self._from = self._until = 0.0

    def draw(self, out: DrawList, heading: str, *, beside_pad: bool, lift: float = 0.0) -> None:
        """Under the display on a tall or narrow screen, and otherwise at the bottom, `lift` above it."""
        game, now, (left, top, right, bottom) = self._game, self._picture.seconds, self._game.ui.safe
        low = right - left > max(bottom - top, 740 if beside_pad else 0)
        room = right - left - 2 * EDGE - 28 - (_PAD_WIDTH if low and beside_pad else 0)
        text = self._words()
        if not low and game.message and game.message.opacity:
            return  # it is in the same place
        lines = wrap_text(
            text.replace(". ", ".\n") if game.measure(text, 17) > room else text, room, 17, game.measure
        )
        width, height = (
            max(game.measure(line, 17) for line in lines) + 28,
            22 * len(lines) + 12 if text else 0,
        )
        x, y = (
            (left + right) / 2,
            bottom - EDGE - lift - height if low else top + (104 if right - left < 560 else 62),
        )
        if text:
            alpha = min(1.0, 5 * (now - self._from) + 0.2, 3 * (self._until - now))
            out.rect(x - width / 2, y, width, height, NIGHT, 0.85 * alpha, radius=17)
            # Without a rim it would look like a floor where it lies across a pit.
            out.rect(x - width / 2, y, width, height, MIST, 0.6 * alpha, radius=17, outline=1.5)
            for number, line in enumerate(lines):
                out.text(line, x, y + 17 + 22 * number, 17, WHITE, alpha, 0.5)
        if heading and now < NAME_SECONDS:
            alpha = EASINGS["easeOutQuad"](min(now, NAME_SECONDS - now) / 0.4)
            size = min(22.0, 22 * room / max(1.0, game.measure(heading, 22)))
            draw_hint(out, game, heading, y - 33 if low else y + height + 33, alpha, size)

    def _words(self) -> str:
        """They stay up long enough to be read on the move."""
        picture, sprite, now = self._picture, self._picture.sprite, self._picture.seconds
        signs = (
            [item for item in picture.fittings.near(picture.view) if item.kind == "sign"]
            if picture.view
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
    return str(sign.properties.get("text", ""))[:LONGEST_TEXT]
