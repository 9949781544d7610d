"""The endless run as it is played: its display, its coach, the daily course and the results."""

from math import sin

from game.formats.replay import Recording, Setup
from game.formats.save import daily_name
from game.pictures.show import CUT_FREEZE_MS, GEMS
from game.play.courier import Cut
from game.play.modes import Result
from game.play.run.parts import ComboBanked, Tally
from game.play.run.rules import CUT_POINTS
from game.scenes.game import Game
from game.scenes.ghost import Ghost
from game.scenes.menus.results import Results, Summary
from game.scenes.playing import PlayScene
from game.scenes.run.coach import SLOW_RATE, Prompt, prompt_for
from game.scenes.run.picture import RunPicture, fit_run
from game.scenes.style import A_ANYWHERE, EDGE, GOLD, TEAL, WHITE, draw_best, draw_counter, draw_hint
from skykit import Controls, DrawList, Pressed, Signal, Viewport

FALL_MS = 220.0  # from the fall to the results
RESUME_RATE, RESUME_SECONDS = 0.15, 0.5  # after a pause, play gathers speed over this much game time


class Run(PlayScene):
    music = "music-night"

    def __init__(self, game: Game) -> None:
        self.daily = game.launch.variant == "daily"
        super().__init__(game)

    def new_setup(self) -> Setup:
        game = self.game
        if game.launch.race:
            return game.launch.race.setup
        if self.daily:
            return Setup("run", int(game.today.replace("-", "")), variant="daily")
        return Setup("run", self.seed())

    def started(self) -> None:
        profile = self.game.profile
        self.picture = RunPicture(self.world, self.game.sound)
        self.prompt: Prompt | None = None
        self._pressed_at = -1
        self._ran_off, self._resume_rate = False, 1.0
        rival = self.game.launch.race or (profile.ghost("daily") if self.daily else None)
        self.ghost = Ghost(rival) if rival and rival.setup == self.setup else None
        self.world.subscribe(Cut, self._cut)
        self.world.subscribe(ComboBanked, self._banked)

    def fit(self) -> Viewport:
        return fit_run(self.game.screen)

    def layout(self) -> None:
        super().layout()
        self.zones = [A_ANYWHERE]

    def hear(self, signal: Signal) -> None:
        super().hear(signal)
        if isinstance(signal, Pressed):
            self._pressed_at = self.world.tick
            self.ticker.rate = 1.0  # slow motion must not delay the answer to a press

    def pause(self) -> None:
        super().pause()
        self.ticker.rate = self._resume_rate = RESUME_RATE

    def tick(self, controls: Controls) -> None:
        courier = self.picture.courier[0]
        self._ran_off = courier.grounded or (self._ran_off and not (courier.jumping or courier.boosted))
        super().tick(controls)

    def animate(self, seconds: float) -> None:
        game, blend = self.game, self.ticker.blend
        self.view = self.picture.follow(self.view, seconds, blend)
        if self.ghost:
            self.ghost.follow(self.world.tick - 1 + blend, seconds)
        teaching = self.is_open and not self.watching and (self._is_newcomer or self.best_score < 300)
        self.prompt = prompt_for(self.world, game.device, game.key_name("a")) if teaching else None
        if self.prompt and self.prompt.cue.move == "cut" and self._ran_off:
            self.prompt = None
        waiting = self.prompt and self.prompt.now and self._pressed_at != self.world.tick
        self._resume_rate = min(1.0, self._resume_rate + seconds / RESUME_SECONDS)
        self.ticker.rate = SLOW_RATE if waiting else self._resume_rate

    def draw(self, out: DrawList, blend: float) -> None:
        self.picture.draw_world(out, self.view, steady=self.game.reduced_motion)
        if self.ghost:
            self.ghost.draw(out)
        if self.prompt and self.prompt.cue.move != "cut":
            x, y = self.prompt.cue.x, self.prompt.cue.y - 62 + 4 * sin(self.picture.seconds * 8)
            out.line((x - 9, y - 8, x, y, x + 9, y - 8), 4.5, TEAL)
        self.picture.draw_courier(out)
        if self.game.scenes[-1] is self:
            self.game.ui.enter(out)
            self._draw_display(out)

    def report(self) -> dict[str, object]:
        return super().report() | self.picture.report(self.view)

    def stored_best(self) -> int:
        save = self.game.profile.save
        return save.daily_best(self._date()) if self.daily else save.bests.get("run", 0)

    def keep(self, recording: Recording) -> None:
        profile = self.game.profile
        if self.daily:
            date, score = self._date(), recording.score
            profile.achieve(bests={daily_name(date): score}, daily=(date, score), last_mode="daily")
            profile.offer_ghost("daily", recording)
        else:
            profile.achieve(bests={"run": recording.score}, last_mode="run")

    def finish(self, recording: Recording) -> None:
        tally, record = self.world.single(Tally), recording.score > self.best_score > 0 and not self.watching
        facts = (("Metres", tally.metres), ("Gems", tally.gems), ("Best chain", tally.best_combo))
        verdict = "New best!" if record else f"Best {self.stored_best():,}"
        if self._is_newcomer and self._ran_off:
            verdict = "Jump before the edge"
        elif self._is_newcomer:
            verdict = "Hold longer to jump higher" if tally.metres < 70 else "Press again at a cube"
        heading = f"Daily run {self._date()}" if self.daily else "Score"
        summary = Summary(heading, f"{recording.score:,}", verdict, record, [(a, f"{b:,}") for a, b in facts])
        self.game.sound("fall")
        self.picture.effects.shake(6)
        self.game.push(Results(self.game, summary, recording, self.restart, delay_ms=FALL_MS))

    @property
    def _is_newcomer(self) -> bool:
        return "run" not in self.game.profile.save.learnt and not self.watching

    def _date(self) -> str:
        digits = str(self.setup.seed)
        return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"

    def _cut(self, cut: Cut) -> None:
        combo = self.world.single(Tally).combo + 1
        self.ticker.freeze(CUT_FREEZE_MS)
        drift = self.picture.courier[1].vx * 0.7
        self.picture.effects.word(
            f"+{CUT_POINTS * combo}", cut.cube.x + 70, cut.cube.y + 10, 17 + min(combo, 8), WHITE, drift
        )

    def _banked(self, banked: ComboBanked) -> None:
        if self._is_newcomer:
            self.game.profile.achieve(learnt=frozenset({"run"}))
            self.game.say("That's all there is to it. Now you're on your own!")
        if banked.cuts > 1:
            sprite, speed = self.picture.sprite, self.picture.courier[1].vx
            self.picture.effects.word(
                f"Chain of {banked.cuts}!", sprite.x + 110, sprite.y - 120, 22, TEAL, speed
            )
            self.game.sound("combo")

    def _draw_display(self, out: DrawList) -> None:
        left, top, _, bottom = self.game.ui.safe
        x, y = left + EDGE, top + EDGE
        score, tally = self.world.single(Result).score, self.world.single(Tally)
        width = draw_counter(
            out, f"{score:02}", x, y + 22, 28, GOLD if score > self.best_score > 0 else WHITE
        )
        draw_counter(out, str(tally.gems), x + width + 8, y + 22, 18, icon=GEMS[2])
        draw_best(out, self.best_score, x, y + 60)
        if self.prompt:
            y = top + (bottom - top) * 0.27
            draw_hint(out, self.game, self.prompt.text, y, size=24 if self.prompt.now else 21)
