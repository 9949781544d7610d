"""The slicer as it is played: its display, its menus and the results."""

from math import sin

from game.formats.replay import Recording, Setup
from game.play.modes import Result
from game.play.slice.parts import SCENE_HEIGHT, Round, Target
from game.play.slice.rules import SLOW_MS
from game.scenes.menus.results import Summary
from game.scenes.playing import PlayScene
from game.scenes.slice.menus import SeeThrough, SliceMenu, SliceResults
from game.scenes.slice.picture import SlicePicture
from game.scenes.slice.trails import COLOUR
from game.scenes.style import EDGE, GOLD, NIGHT, WHITE, clock_text, draw_best, draw_counter, draw_hint
from skykit import Controls, DrawList, Viewport

MISS_MS = 450.0  # from the miss to the results


class Slice(PlayScene):
    music = "music-night"

    def new_setup(self) -> Setup:
        launch = self.game.launch
        return Setup("slice", self.seed(), variant=launch.variant)

    def started(self) -> None:
        self.picture = SlicePicture(self.world, self.game.sound)
        self._told_width = 0
        self.recorded = self.setup.variant != "menu"

    def attach(self) -> None:
        super().attach()
        if self.game.launch.variant == "menu":
            self.game.push(SliceMenu(self.game))

    def fit(self) -> Viewport:
        """A recording made in a wider window is shown whole."""
        width = 2 * self.world.single(Round).half_width if self.watching else 0
        return Viewport.fit(self.game.screen, width, SCENE_HEIGHT)

    def rules_input(self, controls: Controls) -> Controls:
        top, width = self.game.scenes[-1], round(self.view.width)
        changed, self._told_width = width != self._told_width, width
        strokes = top.controls.strokes if isinstance(top, SeeThrough) else controls.strokes
        return Controls(strokes=strokes, view=(width, SCENE_HEIGHT) if changed else None)

    def tick(self, controls: Controls) -> None:
        super().tick(controls)
        self.picture.tick()
        if self.world.controls.view:
            self.view = self.fit()

    def animate(self, seconds: float) -> None:
        self.picture.animate(seconds)

    def draw(self, out: DrawList, blend: float) -> None:
        self.picture.draw(out, self.view, blend, steady=self.game.reduced_motion)
        if self.game.scenes[-1] is self:
            self.game.ui.enter(out)
            self._draw_display(out)

    def report(self) -> dict[str, object]:
        seen = [target.on_screen for _, target in self.world.query(Target)]
        places = [self.view.to_css(x, y) for x, y in seen if self.view.sees(x, y)]
        return super().report() | {"targets": [{"x": x, "y": y} for x, y in places]}

    def stored_best(self) -> int:
        return self.game.profile.save.bests.get("slice", 0)

    def keep(self, recording: Recording) -> None:
        if self.setup.variant == "casual":
            self.game.profile.achieve(last_mode="casual")
        else:
            self.game.profile.achieve(bests={"slice": recording.score}, last_mode="slice")

    def finish(self, recording: Recording) -> None:
        game, best = self.world.single(Round), self.stored_best()
        record = recording.score > self.best_score > 0 and not self.watching
        facts = [
            ("Cubes", f"{game.smashed:,}"),
            ("Best combo", str(game.best_combo)),
            ("Time", clock_text(recording.ticks)),
        ]
        summary = Summary(
            "Missed one!" if recording.outcome == "lost" else "Score",
            f"{recording.score:,}",
            "New best!" if record else f"Best {best:,}" if best else "Swipe through every cube",
            record,
            facts,
        )
        self.game.sound("over")
        self.game.push(SliceResults(self.game, summary, recording, self.restart, delay_ms=MISS_MS))

    def _draw_display(self, out: DrawList) -> None:
        left, top, right, bottom = self.game.ui.safe
        game, score = self.world.single(Round), self.world.single(Result).score
        x, y, cubes = left + EDGE, top + EDGE, "1 cube" if game.smashed == 1 else f"{game.smashed:,} cubes"
        if game.variant != "casual":
            x += (
                draw_counter(
                    out, f"{score:02}", x, y + 22, 28, GOLD if score > self.best_score > 0 else WHITE
                )
                + 8
            )
            draw_best(out, self.best_score, left + EDGE, y + 60)
        out.rect(x, y + 6, self.game.measure(cubes, 17) + 28, 32, NIGHT, 0.7, radius=16)
        out.text(cubes, x + 14, y + 22, 17, WHITE)
        if game.slow_ms:
            width = (right - left - 4 * EDGE) * game.slow_ms / SLOW_MS
            out.rect((left + right - width) / 2, bottom - EDGE - 10, width, 10, COLOUR, 0.9, radius=5)
        if not game.smashed and not self.watching:
            verb = "Swipe" if self.game.device == "touch" else "Hold the mouse button and swipe"
            alpha = 0.85 + 0.15 * sin(self.world.tick / 9)
            draw_hint(out, self.game, f"{verb} through the cubes", top + (bottom - top) * 0.22, alpha)
