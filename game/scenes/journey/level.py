"""Playing one level, whether it is the Journey's, a shared one or the Workshop's draft."""

from math import hypot

from game.graphics.courier_effects import CUT_FREEZE_MS
from game.play.courier import BLADE_RADIUS, Cube, Cut
from game.play.journey.assist import ASSIST_BITS, SLOWER, is_assisted
from game.play.journey.components import Happened, Vitals
from game.play.journey.terrain import Terrain
from game.play.settings import choice
from game.scenes.ghost import Ghost
from game.scenes.journey.drawing.districts import LOOKS
from game.scenes.journey.drawing.scenery import Scenery
from game.scenes.journey.hud import draw_hud, hud_height
from game.scenes.journey.signs import Signs
from game.scenes.journey.view import LevelView, fit_level
from game.scenes.my_levels import remix
from game.scenes.playing import PlayScene
from game.scenes.style import NIGHT, clock_text, corner_button
from game.scenes.touch import PadScene
from skykit import A, B, Controls, DrawList, Pressed, Signal, Viewport

ASSIST_RATE = 0.7
SWIPE_SPEED = 7.0  # px a tick
_FREEZES_MS = {"stomp": 35.0, "defeat": 45.0, "hurt": 90.0, "break": 25.0}


class LevelScene(PadScene, PlayScene):
    """A subclass gives the `Setup`, and says what a win leads to."""

    heading = ""
    time_to_beat: int | None = None  # in ticks
    prize = "Beat"  # the word before that time
    found = 0  # the parcels of earlier games, one bit each
    pencil = ""  # the label of a button that leads to `edit`, if it has one
    scenery: Scenery
    ghost: Ghost | None = None
    _slashed_swipe = 0

    def started(self) -> None:
        self.assisted = bool(self.watching and is_assisted(self.watching))  # at any moment of this game
        self.world.service(Terrain).check_crowding()
        self.level = self.world.service(Terrain).level
        self.music = LOOKS[self.level.district].music
        if self in self.game.scenes:
            self._make_view()
        self.world.subscribe(Cut, lambda _: self.ticker.freeze(CUT_FREEZE_MS))
        self.world.subscribe(Happened, lambda event: self.ticker.freeze(_FREEZES_MS.get(event.what, 0.0)))

    def wind(self) -> tuple[float, float]:
        return self.world_view.airspeed, 0.0

    def label(self) -> str:
        name = "Level" if self.setup.level.startswith("{") else self.setup.level
        return f"{name} at {clock_text(self.world.tick)}"

    def attach(self) -> None:
        # Not before now: the scene that this replaces gives up the host's images as it leaves.
        super().attach()
        self.scenery = Scenery(self.game.platform, self.level)
        self._make_view()
        self.animate(0)

    def detach(self) -> None:
        super().detach()
        self.scenery.release()

    def fit(self) -> Viewport:
        return fit_level(self.game.screen)

    def needs_pad(self) -> bool:
        return super().needs_pad() and not self.watching

    def layout(self) -> None:
        super().layout()
        self.ticker.rate = ASSIST_RATE if self._assist() & SLOWER else 1.0
        self.top_bar = hud_height(self.game)
        if self.pencil:
            self.gui.add(corner_button(self.game, self.pencil, "pencil", self.edit, place=1))

    def hear(self, signal: Signal) -> None:
        if self.pencil and isinstance(signal, Pressed) and "edit" in signal.actions:
            self.edit()

    def edit(self) -> None:
        remix(self.game, self.setup.level)

    def tick(self, controls: Controls) -> None:
        if self.is_open and (self._assist() or self.world.controls.held & ASSIST_BITS["both"]):
            self.assisted = True
        super().tick(controls)

    def rules_input(self, controls: Controls) -> Controls:
        """A swipe is a press of B, once. So is the pad's A at a cube, which spares a thumb the move."""
        pressed, (courier, body) = controls.pressed, self.world_view.courier
        if self.pad and pressed & A and not courier.can_jump:
            cubes = self.world.query(Cube)
            if any(
                hypot(cube.x - body.centre_x, cube.y - body.centre_y) < 2 * BLADE_RADIUS for _, cube in cubes
            ):
                pressed |= B
        for swipe, points, _ in controls.strokes:
            if (
                swipe > self._slashed_swipe
                and hypot(points[-2] - points[0], points[-1] - points[1]) > SWIPE_SPEED
            ):
                self._slashed_swipe, pressed = swipe, pressed | B
        return Controls(controls.held | self._assist(), pressed)

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        game, blend = self.game, self.ticker.blend
        hidden = (self.pad.gutter or 64) * game.ui.scale / self.view.scale if self.pad else 0.0
        self.view = self.world_view.follow(self.view, seconds, blend, hidden)
        if self.ghost:
            self.ghost.follow(self.world.tick - 1 + blend, seconds)

    def draw(self, out: DrawList, blend: float) -> None:
        game, world_view = self.game, self.world_view
        if world_view.view is None or world_view.view.screen != self.view.screen:
            self.animate(0)  # the window has changed under a menu
        world_view.draw_world(out, self.view, blend, steady=game.reduced_motion)
        if self.ghost:
            self.ghost.draw(out, game, self.view)
        world_view.draw_foreground(out, self.view, steady=game.reduced_motion)
        game.ui.enter(out)
        if 0 < (down := self.world.single(Vitals).down) < 14:
            out.rect(0, 0, game.ui.width + 1, game.ui.height + 1, NIGHT, 1 - down / 14)
        if self.pad and (self.pad.gutter or game.scenes[-1] is self):
            self.pad.draw(out)
        if game.scenes[-1] is self:
            draw_hud(out, game, world_view, *self._aim())
            self._signs.draw(out, self.heading, self.pad, lift=40 if self.watching else 0)

    def report(self) -> dict[str, object]:
        return super().report() | self.world_view.report(self.view)

    def _assist(self) -> int:
        is_live = not (self.watching or self.is_catching_up)
        return ASSIST_BITS[choice(self.game, "assist")] if is_live else 0

    def _aim(self) -> tuple[str, bool]:
        """What is written beside the clock, and whether it can still be had."""
        if self.assisted:
            return "Assisted", False
        if self.time_to_beat:
            return f"{self.prize} {clock_text(self.time_to_beat)}", self.world.tick <= self.time_to_beat
        return "", False

    def _make_view(self) -> None:
        self.world_view = LevelView(self.world, self.scenery, self.game.world_sounds)
        self.world_view.items.found = self.found
        self._signs = Signs(self.game, self.world_view)
