"""The slicer as it is played: its HUD, its menus and the results."""

from math import exp, sin

from game.formats.autosave import GameStart
from game.formats.packed_input import MOST_POINTS
from game.formats.replay import Recording, Setup
from game.play.modes import Result
from game.play.slice.components import SCENE_HEIGHT, Round, Target
from game.play.slice.records import best_name, mode_name
from game.play.slice.rules import FINISH, SLOW_MS
from game.scenes.menus.results import Summary
from game.scenes.playing import PlayScene
from game.scenes.slice.menus import SeeThrough, SliceMenu, SliceResults
from game.scenes.slice.trails import COLOUR
from game.scenes.slice.view import SliceView
from game.scenes.style import EDGE, GOLD, ICONS, NIGHT, WHITE, clock_text, draw_best, draw_counter, draw_hint
from skykit import Button, Controls, DrawList, Stroke

MISS_MS = 450.0  # from the miss to the results
PAN_LAG = 0.12  # s
WIND_PER_UNIT = 12.0  # px/s of wind for each unit a tick of the blade


class Slice(PlayScene):
    area = (0, SCENE_HEIGHT)
    music = "music-night"

    def new_setup(self) -> Setup:
        launch = self.game.launch
        return Setup("slice", self.seed(), variant=launch.variant)

    def new_rules(self) -> int | None:
        return 2 if self.game.is_in_old_journal else None

    def game_start(self) -> GameStart | None:
        return None if self.setup.variant == "menu" else super().game_start()

    def wind(self) -> tuple[float, float]:
        return WIND_PER_UNIT * self.world_view.blade_speed, self.world_view.blade_side

    def label(self) -> str:
        name = "Casual" if self.setup.variant == "casual" else "Slice"
        return f"{name} at {self.world.single(Result).score:,}"

    def started(self) -> None:
        self.world_view = SliceView(self.world, self.game.world_sounds)
        self._told_width = self._pressed = self._peak = 0
        self.recorded = self.setup.variant != "menu"

    def attach(self) -> None:
        super().attach()
        if self.game.launch.variant == "menu":
            self.game.push(SliceMenu(self.game))

    def pause_buttons(self) -> list[Button]:
        if self.setup.variant != "casual" or self.watching:
            return []
        return [Button(text="Finish", picture=ICONS["flag"], on_tap=self._finish_casual)]

    def rules_input(self, controls: Controls) -> Controls:
        top, width = self.game.scenes[-1], round(self.view.width)
        changed, self._told_width = width != self._told_width, width
        strokes = top.controls.strokes if isinstance(top, SeeThrough) else controls.strokes
        if not self.game.is_in_old_journal:
            strokes = tuple(_thinned(each, max(2, MOST_POINTS // len(strokes))) for each in strokes)
        pressed, self._pressed = self._pressed, 0
        return Controls(0, pressed, strokes, (width, SCENE_HEIGHT) if changed else None)

    def tick(self, controls: Controls) -> None:
        super().tick(controls)
        self.world_view.tick()
        self._peak = self.score_to_keep()

    def animate(self, seconds: float) -> None:
        self.world_view.animate(seconds)
        spare = max(0.0, self.world.single(Round).half_width - self.view.width / 2) if self.watching else 0.0
        x = self.view.x + (self._action_x() - self.view.x) * (1 - exp(-seconds / PAN_LAG))
        self.view = self.view.at(min(spare, max(-spare, x)), 0)

    def draw(self, out: DrawList, blend: float) -> None:
        self.world_view.draw(out, self.view, blend, steady=self.game.reduced_motion)
        if self.game.scenes[-1] is self:
            self.game.ui.enter(out)
            self._draw_hud(out)

    def report(self) -> dict[str, object]:
        seen = [target.on_screen for _, target in self.world.query(Target)]
        places = [self.view.to_css(x, y) for x, y in seen if self.view.sees(x, y)]
        return super().report() | {"targets": [{"x": x, "y": y} for x, y in places]}

    def stored_best(self) -> int:
        return self.game.profile.save.bests.get(best_name(self.setup.variant, self.rules), 0)

    def score_to_keep(self) -> int:
        """A casual game's score can fall, and its best is the highest that it stood."""
        return max(self._peak, super().score_to_keep())

    def keep(self, recording: Recording) -> None:
        bests = {best_name(self.setup.variant, self.rules): self.score_to_keep()}
        self.game.profile.achieve(bests=bests, last_mode=mode_name(self.setup.variant))

    def finish(self, recording: Recording) -> None:
        game = self.world.single(Round)
        record = self.score_to_keep() > self.best_score > 0 and not self.watching
        facts = [
            ("Cubes", f"{game.smashed:,}"),
            ("Best combo", str(game.best_combo)),
            ("Time", clock_text(recording.ticks)),
        ]
        summary = Summary(
            "Missed one!" if recording.outcome == "lost" else "Score",
            f"{recording.score:,}",
            self._verdict(recording.score, record),
            record,
            facts,
        )
        self.game.sound("over")
        self.show_results(SliceResults(self.game, summary, recording, self.restart, delay_ms=MISS_MS))

    def _verdict(self, score: int, is_record: bool) -> str:
        best, peak = self.stored_best(), self.score_to_keep()
        if self.watching and not self.game.launch.is_own:
            return f"Their score. Your best is {best:,}" if best else "Their score"
        if peak > score and peak == best and not self.watching:
            return f"New best! You peaked at {peak:,}" if is_record else f"You peaked at {peak:,}, your best"
        return "New best!" if is_record else f"Your best is {best:,}" if best else "Swipe through every cube"

    def _finish_casual(self) -> None:
        self._pressed = FINISH
        self.game.pop()

    def _action_x(self) -> float:
        """What a recording made in a wider window pans to: the cube nearest the blade, or else the oldest."""
        places = [target.on_screen[0] for _, target in self.world.query(Target)]
        if strokes := self.world.controls.strokes:
            blade_x = strokes[0].points[-2]
            return min(places, key=lambda x: abs(x - blade_x), default=blade_x)
        return places[0] if places else self.view.x

    def _draw_hud(self, out: DrawList) -> None:
        left, top, right, bottom = self.game.ui.safe
        game, score = self.world.single(Round), self.world.single(Result).score
        x, y, cubes = left + EDGE, top + EDGE, "1 cube" if game.smashed == 1 else f"{game.smashed:,} cubes"
        best = self.best_score if self.watching or self._peak == score else max(self.best_score, self._peak)
        draw_best(out, best, x, y + 60)
        colour = GOLD if score > best > 0 and not self.watching else WHITE
        x += draw_counter(out, f"{score:02}", x, y + 22, 28, colour) + 8
        out.rect(x, y + 6, self.game.measure(cubes, 17) + 28, 32, NIGHT, 0.7, radius=16)
        out.text(cubes, x + 14, y + 22, 17, WHITE)
        if game.slow_ms:
            width = (right - left - 4 * EDGE) * game.slow_ms / SLOW_MS
            out.rect((left + right - width) / 2, bottom - EDGE - 10, width, 10, COLOUR, 0.9, radius=5)
        if not game.smashed and not self.watching:
            verb = "Swipe" if self.game.device == "touch" else "Hold the mouse button and swipe"
            alpha = 0.85 + 0.15 * sin(self.world.tick / 9)
            draw_hint(
                out, self.game, f"{verb} through the cubes", top + max(112, (bottom - top) * 0.22), alpha
            )


def _thinned(stroke: Stroke, most: int) -> Stroke:
    """With no more than so many of its points, evenly spread from the first to the last."""
    last = len(stroke.points) // 2 - 1
    if last < most:
        return stroke
    kept = (2 * round(last * number / (most - 1)) for number in range(most))
    return stroke._replace(points=tuple(value for at in kept for value in stroke.points[at : at + 2]))
