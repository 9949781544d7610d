"""The last delivery: sunrise on the highest roof, and the whole night's tally."""

from game.formats.level import TILE, Level
from game.graphics.courier import CourierSprite
from game.graphics.effects import Effects
from game.play.cargo import COLOURS
from game.play.journey.campaign import LEVELS, count_parcels, has_medal
from game.scenes.game import Game, GameScene
from game.scenes.journey.drawing.scenery import Scenery
from game.scenes.journey.drawing.sheets import POSTS, THINGS
from game.scenes.journey.view import fit_level
from game.scenes.style import EDGE, WHITE, clock_text, draw_hint, shadowed_text
from skykit import (
    EASINGS,
    Announce,
    Button,
    DrawList,
    Event,
    Gamepad,
    Key,
    Pointer,
    Pressed,
    Signal,
    Viewport,
)

_ROOF = Level(("#" * 13, *("." + "#" * 11 + ".",) * 2), district="spires", hour=1.0)
_WALK_SECONDS, _FIREWORK_SECONDS = 1.2, 0.7
_TALLY_SECONDS, _QUIET_SECONDS = 3.5, 0.8


class Ending(GameScene):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        save = game.profile.save
        bests = [best for name, best in (save.assisted | save.levels).items() if name in LEVELS]
        self.parcels, medals = count_parcels(save), sum(has_medal(name, save) for name in LEVELS)
        missing = 3 * len(LEVELS) - self.parcels
        ticks, gems = sum(best.ticks for best in bests), sum(best.gems for best in bests)
        self.lines = (
            f"{clock_text(ticks)} on the roofs, {gems:,} gems",
            f"Medals: {medals} of {len(LEVELS)}",
            f"Parcels still out there: {missing}" if missing else "Every parcel found!",
        )
        self.scenery, self.sprite, self.effects = Scenery(game.platform, _ROOF), CourierSprite(), Effects()
        self.seconds = 0.0
        self._ready_at = _TALLY_SECONDS

    def attach(self) -> None:
        self.game.play_music("music-dusk")
        self.game.sound("best")
        self.game.platform.request(Announce(f"Delivered by dawn. {'. '.join(self.lines)}"))

    def fit(self) -> Viewport:
        return fit_level(self.game.screen)

    def layout(self) -> None:
        left, _, right, bottom = self.game.ui.safe
        home = Button((left + right) / 2 - 90, bottom - EDGE - 56, 180, 50, "Main menu", style="primary")
        home.on_tap, home.visible = self.game.go_home, self.seconds >= self._ready_at
        self.gui.focus = self._home = self.gui.add(home)

    def intercept(self, event: Event) -> bool:
        """The way out waits until the player stops pressing, so that nobody leaves by accident."""
        is_press = isinstance(event, Key | Gamepad) or (isinstance(event, Pointer) and event.phase == "down")
        if is_press and not self._home.visible:
            self._ready_at = max(self._ready_at, self.seconds + _QUIET_SECONDS)
        return False

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and "back" in signal.actions:
            self.game.go_home()

    def animate(self, seconds: float) -> None:
        earlier, self.seconds = self.seconds, self.seconds + seconds
        walking, self._home.visible = self.seconds < _WALK_SECONDS, self.seconds >= self._ready_at
        self.scenery.skyline.seconds = self.seconds
        self.scenery.skyline.phase = 0.99 * EASINGS["easeOutQuad"](0.3 + self.seconds / 9)
        self.sprite.pose = None if walking else "cheer"
        self.sprite.follow(
            20 + 160 * min(self.seconds, _WALK_SECONDS), 0, 160 if walking else 0, 0, True, seconds
        )
        self.effects.update(seconds)
        if not walking and earlier // _FIREWORK_SECONDS != self.seconds // _FIREWORK_SECONDS:
            rng = self.effects.rng
            x, y, colour = (
                _ROOF.width / 2 + rng.uniform(-0.45, 0.45) * self.view.width,
                rng.uniform(-200, -90),
                rng.choice(COLOURS),
            )
            self.effects.shatter(x, y, (0.5, 0.6, 0), 26, colour, (0, -2), 1.6)
            self.effects.ring(x, y, 70, colour)
            self.game.world_sounds.cut(rng.integer(0, 7), (2 * x - _ROOF.width) / self.view.width, 0.35)

    def draw(self, out: DrawList, blend: float) -> None:
        view = self.view.at(_ROOF.width / 2, -self.view.height * 0.22)
        self.scenery.draw_behind(out, view)
        out.picture(POSTS["goal"], 8.2 * TILE, 0)
        for number in range(self.parcels):
            row, column = divmod(number, 6)
            out.picture(THINGS["parcel"], 9.4 * TILE + 19 * column + 5 * (row % 2), -11 - 17 * row)
        self.effects.draw(out)
        self.sprite.draw(out)
        self.scenery.draw_in_front(out, view, weather=not self.game.reduced_motion)

        self.game.ui.enter(out)
        left, top, right, bottom = self.game.ui.safe
        y = top + (bottom - top) * 0.15
        shadowed_text(
            out,
            "Delivered by dawn",
            (left + right) / 2,
            y,
            min(46, (right - left) / 10),
            WHITE,
            self._shown(0),
        )
        for number, line in enumerate(self.lines):
            draw_hint(out, self.game, line, y + 44 + 34 * number, self._shown(number + 1), 15)

    def _shown(self, line: int) -> float:
        return EASINGS["easeOutQuad"](self.seconds - 0.8 - 0.7 * line)
