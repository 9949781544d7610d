"""The run as it is played: its coach, its rival, what it keeps, and how it ends."""

from collections import deque
from dataclasses import replace
from math import sin

from game.formats.autosave import Standing
from game.formats.replay import Recording, Setup
from game.play.courier import Cube, Cut, Landed
from game.play.modes import Result
from game.play.run import components, records
from game.play.run.components import Tally
from game.play.run.course.arcs import HOLD_TICKS
from game.play.run.course.route import DISTRICTS, METRE, daily_setup, day_of, route_of
from game.play.run.mistakes import MistakeFinder
from game.play.run.rules import VERSION
from game.scenes.menus.pause import Pause
from game.scenes.playing import PlayScene
from game.scenes.run.coach import DEBUTS, SLOW_RATE, Hint, debut_in_sight, prompt_for
from game.scenes.run.drawing.aftermath import PATH_TICKS, Aftermath
from game.scenes.run.drawing.sky import look_of
from game.scenes.run.hud import RunHud
from game.scenes.run.music import music_for
from game.scenes.run.pause import RunPause, scarf_button
from game.scenes.run.results import RunReport, RunResults
from game.scenes.run.rival import TICKS_BEHIND, Rival
from game.scenes.run.view import RunView, fit_run, freeze_ms
from game.scenes.style import A_ANYWHERE, GOLD, MIST, TEAL, WHITE, draw_hint, legible
from skykit import A, Button, Controls, DrawList, Pressed, Signal, Viewport

RESUME_RATE, RESUME_SECONDS = 0.15, 0.5  # after a pause, play gathers speed over this much game time
RESCUE_RATE = 0.3
# From the end until the results. After a fall that is long enough to see a press that came too late.
_LINGER_TICKS = {"lost": 11, "won": 80, "open": 0}
_SCARF_NEWS_TICKS = 150
_SHORT_SCREEN = 500  # interface units; on a shorter one the course passes through the top third
_GRADES = {"perfect": ("Perfect {}", GOLD), "good": ("{}", WHITE), "graze": ("Graze", MIST)}
_BREAKS = {"whiff": "Whiff", "skip": "Skipped"}


class Run(PlayScene):
    pause_card = RunPause

    def new_setup(self) -> Setup:
        game = self.game
        if game.launch.race:
            return game.launch.race.setup
        if game.launch.variant == "daily":
            return daily_setup(game.today)
        return Setup("run", self.seed(), variant="quick" if "run" in game.profile.save.learnt else "")

    def new_rules(self) -> int | None:
        """A ghost is raced on its own course, so under its own rules."""
        return self.game.launch.race.rules if self.game.launch.race else None

    def started(self) -> None:
        game, world, save = self.game, self.world, self.game.profile.save
        self.daily = self.setup.variant == "daily"
        self.world_view, self.hud = RunView(game.platform, world, game.world_sounds), RunHud(game, world)
        self.ghost = self._find_rival()
        self.prompt: Hint | None = None
        self.aftermath: Aftermath | None = None
        # Lessons, goals, medals and advice are about today's rules.
        self.mistakes = MistakeFinder(world) if self.rules == VERSION else None
        self._counts = self.rules == VERSION and not self.watching
        self.goal = records.next_goal(save) if self._counts else None
        # A link to another day's course does not fill in that day.
        self._is_stamped = self.daily and self._counts and self.setup.seed == daily_setup(self.date).seed
        scarves = self.continued.standing.scarves if self.continued else ()
        self._earned = tuple(goal for goal in records.GOALS if goal.scarf in scarves)
        self._scarf_news: deque[records.Goal] = deque()
        self._scarf_news_ticks = 0
        self._music: tuple[str, dict[str, float]] | None = None
        self._debut, self._seen = "", set[str]()
        self._path: deque[tuple[float, float]] = deque(maxlen=PATH_TICKS)
        self._ending: tuple[Recording, int] | None = None  # with the tick at which the results are due
        self._pressed_at, self._hold_ticks, self._resume_rate = -1, 0, 1.0
        if not self.watching:
            self._wear_scarf()
            metres = save.bests.get(records.metres_name(self.setup, self.rules), 0)
            self.world_view.flag_x = metres * METRE if metres > 30 else None
        if self.daily and self.mistakes:
            twist = route_of(self.setup).twist
            self.hud.announce(twist.name, twist.summary)
        world.subscribe(Cut, self._cut)
        world.subscribe(Landed, self._landed)
        world.subscribe(components.Scored, self._scored)
        world.subscribe(components.ChainBroken, self._chain_broken)
        world.subscribe(components.RescueEarned, self._rescue_earned)
        world.subscribe(components.Delivered, self._delivered)

    def attach(self) -> None:
        self._play_music()

    def fit(self) -> Viewport:
        return fit_run(self.game.screen)

    def layout(self) -> None:
        super().layout()
        self.zones = [A_ANYWHERE]

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and "a" in signal.actions:
            self._pressed_at, self._hold_ticks = self.world.tick, 0
            self.ticker.rate = 1.0  # slow motion must not delay the answer to a press

    def pause_menu(self) -> Pause:
        if self.world.controls.held & A:  # the jump is finished for the player, whose thumb has left it
            move, held = (self.mistakes and self.mistakes.take_off) or ("jump", 0)
            self._hold_ticks = max(0, HOLD_TICKS[move] - held)
        if self.continued and 0 < (self.world_view.flag_x or 0) <= METRE * self.world.single(Tally).metres:
            self.world_view.flag_x = None  # it would mark only where this run was left
        self.ticker.rate = self._resume_rate = RESUME_RATE
        return super().pause_menu()

    def pause_note(self) -> str:
        note = super().pause_note()
        if self.continued and self.daily and self.setup.seed != daily_setup(self.game.today).seed:
            return f"{note}\nThis is the Daily of {day_of(self.setup)}".strip()
        return note

    def wind(self) -> tuple[float, float]:
        return self.world_view.airspeed, 0.0

    def label(self) -> str:
        name = "Race" if self.game.launch.race else "Daily" if self.daily else "Run"
        return f"{name} at {self.world.single(Result).score:,}"

    def standing(self) -> Standing:
        return super().standing()._replace(scarves=tuple(goal.scarf for goal in self._earned))

    def pause_buttons(self) -> list[Button]:
        has_choice = not self.watching and records.goals_met(self.game.profile.save)
        return [scarf_button(self.game, self._wear_scarf)] if has_choice else []

    def rules_input(self, controls: Controls) -> Controls:
        held, self._hold_ticks = A if self._hold_ticks else controls.held & A, max(0, self._hold_ticks - 1)
        return Controls(held, controls.pressed & A)

    def tick(self, controls: Controls) -> None:
        if self.aftermath or (self._ending and self._ending[0].outcome == "open"):
            return
        super().tick(controls)
        self._path.append(self.world_view.courier[1].feet())
        if self.ghost:
            self.ghost.step()
        if self.mistakes:
            self.mistakes.update()
        if self.goal and self.goal.count(self.world.single(Tally)) >= self.goal.needed:
            self._meet_goal(self.goal)
        if self._scarf_news and not (self.hud.has_banner or self._hint):
            self._scarf_news_ticks = (self._scarf_news_ticks + 1) % _SCARF_NEWS_TICKS
            if not self._scarf_news_ticks:
                self._scarf_news.popleft()
        if self._ending and self.world.tick == self._ending[1]:
            self._close_run(self._ending[0])

    def animate(self, seconds: float) -> None:
        top, blend = self.game.scenes[-1], self.ticker.blend
        self.hud.animate(seconds)
        if self.aftermath and isinstance(top, RunResults):
            centre = self.aftermath.frame(self.view, top.clear_area, seconds)
            self.view = self.world_view.dwell(self.view, seconds, centre, self.aftermath.feet)
        elif not self.aftermath:
            self.view = self.world_view.follow(self.view, seconds, blend)
        if self.ghost:
            self.ghost.follow(self.world.tick - 1 + blend - TICKS_BEHIND, seconds, self.world_view.shown_x)
        if not self.is_catching_up:
            self._play_music()
        self._coach()
        self._resume_rate = min(1.0, self._resume_rate + seconds / RESUME_SECONDS)
        self.ticker.rate = self._resume_rate
        if self._pressed_at != self.world.tick:
            if self.prompt and self.prompt.now:
                self.ticker.rate = SLOW_RATE
            elif self._awaits_rescue:
                self.ticker.rate = min(RESCUE_RATE, self._resume_rate)

    def draw(self, out: DrawList, blend: float) -> None:
        game, followed = self.game, self.world_view.view
        if followed and followed.screen != self.view.screen and not self.aftermath:
            self.view = self.world_view.follow(self.view, 0, blend)  # the phone has turned under a menu
        self.world_view.draw_world(out, self.view, steady=game.reduced_motion)
        if self.ghost and not self.aftermath:
            self.ghost.draw(out, game, self.view)
        if self.prompt and self.prompt.cue.move != "cut":
            x = self.world_view.shown_x(self.prompt.cue.x)
            y = self.prompt.cue.y - 62 + 4 * sin(self.world_view.seconds * 8)
            out.line((x - 9, y - 8, x, y, x + 9, y - 8), 4.5, TEAL)
        if self.aftermath:
            self.aftermath.draw(out, self.view)
        self.world_view.draw_courier(out, steady=game.reduced_motion)
        if game.scenes[-1] is self:
            game.ui.enter(out)
            rival = (self.ghost.name, self.ghost.score) if self.ghost else None
            self.hud.draw(
                out, self.best_score, self.world_view.skyline.passed, rival, is_live=not self.watching
            )
            self._draw_words(out)

    def report(self) -> dict[str, object]:
        return super().report() | self.world_view.report(self.view)

    def stored_best(self) -> int:
        return self.game.profile.save.bests.get(records.best_name(self.setup, self.rules), 0)

    def keep(self, recording: Recording) -> None:
        profile, setup, tally = self.game.profile, self.setup, self.world.single(Tally)
        bests = {
            records.best_name(setup, self.rules): recording.score,
            records.metres_name(setup, self.rules): tally.metres,
        }
        if self._is_stamped:
            bests[records.medal_name(day_of(setup))] = records.medal_for(tally)
        profile.achieve(bests=bests, learnt=frozenset(self._seen), last_mode="daily" if self.daily else "run")
        if self.daily:
            profile.offer_ghost(records.table_name(setup, self.rules), recording)
        elif self._counts and recording.score >= self.stored_best():  # kept to share, which needs no track
            profile.offer_ghost(records.table_name(setup, self.rules), replace(recording, track=()))

    def finish(self, recording: Recording) -> None:
        self._ending = (recording, self.world.tick + _LINGER_TICKS[recording.outcome])
        if recording.outcome == "lost":
            self.game.sound("fall")

    def _close_run(self, recording: Recording) -> None:
        mistake = None
        if recording.outcome == "lost" and self.mistakes:
            mistake = self.mistakes.mistake()
            self.aftermath = Aftermath(
                self.game, mistake, self._path, self.world_view.broken_ice, self.world_view.shown_x
            )
            self.world_view.hold_still()
        report = RunReport(
            recording,
            replace(self.world.single(Tally)),
            self.best_score,
            mistake.advice if mistake else "",
            self.goal,
            self._earned,
            self.ghost if self.game.launch.race else None,
            bool(self.watching),
            not self.watching or self.game.launch.is_own,
            self._is_stamped,
        )
        self.show_results(RunResults(self.game, report, self.restart))

    @property
    def _is_newcomer(self) -> bool:
        return self._counts and "run" not in self.game.profile.save.learnt

    @property
    def _awaits_rescue(self) -> bool:
        return self.is_open and any(cube.kind == "rescue" for _, cube in self.world.query(Cube))

    def _find_rival(self) -> Rival | None:
        game, race = self.game, self.game.launch.race
        own = game.profile.ghost(records.table_name(self.setup, self.rules)) if self.daily else None
        if self.continued and own and own.score > self.best_score:
            own = None  # it is this same run, as far as it had got
        recording = race or (None if self.watching else own)
        if recording is None or recording.setup != self.setup:
            return None
        name = "Your best" if recording == own else "Your earlier run" if game.launch.is_own else "Rival"
        return Rival(recording, name, game.platform.read_asset)

    def _play_music(self) -> None:
        tally, won = self.world.single(Tally), self.world.single(Result).outcome == "won"
        music = music_for(tally.postboxes - 1 if won else tally.postboxes, tally.chain)
        if music != self._music:
            track, layers = self._music = music
            self.game.play_music(track, layers=layers)

    def _wear_scarf(self) -> None:
        worn = records.scarf_worn(self.game.profile.save, self.game.setting("scarf"))
        self.world_view.sprite.scarf_bands = worn.bands if worn else ()

    def _coach(self) -> None:
        game, teaching = self.game, self._counts and self.is_open
        self.prompt = (
            prompt_for(self.world, game.device, game.key_name("a"))
            if teaching and self._is_newcomer
            else None
        )
        debut = debut_in_sight(self.world) if teaching else ""
        if teaching and self._debut and debut != self._debut:
            self._seen.add(f"run.{self._debut}")
        self._debut = debut

    @property
    def _hint(self) -> tuple[str, float] | None:
        """What the player must know just now, and its size."""
        if self._awaits_rescue:
            return "Cut the rescue cube!", 22
        if self.prompt:
            return self.prompt.text, 24 if self.prompt.now else 21
        if self._debut and f"run.{self._debut}" not in self.game.profile.save.learnt:
            return DEBUTS[self._debut], 19
        return None

    def _draw_words(self, out: DrawList) -> None:
        """Hints go over the walls, where they hide none of the course. On a short screen banners do too."""
        game, hint = self.game, self._hint
        left, top, right, bottom = game.ui.safe
        tall = bottom - top > right - left
        y = top + (bottom - top) * 0.8 if tall else bottom - (84 if self.watching else 36)
        if tall or bottom - top >= _SHORT_SCREEN:
            self.hud.draw_banner(out, top + max(134, (bottom - top) * 0.22))
        elif self._awaits_rescue or self.prompt:
            self.hud.draw_banner(out, top + 38)  # beside the score
        elif self.hud.has_banner:
            self.hud.draw_banner(out, y - 4)
            return
        if hint:
            draw_hint(out, game, hint[0], y, size=hint[1])
        elif self._scarf_news and not self.hud.has_banner:
            draw_hint(out, game, f"{self._scarf_news[0].scarf} scarf earned!", y, size=19)

    def _say(self, text: str, size: float, colour: int, drop: float) -> None:
        """A word that keeps pace with the courier, clear of the way ahead."""
        body, size = self.world_view.courier[1], legible(size, self.game, self.view)
        self.world_view.effects.word(
            text, body.x + 2 * size, body.y + body.height + drop, size, colour, body.vx * 0.9
        )

    def _cut(self, cut: Cut) -> None:
        self.ticker.freeze(freeze_ms(cut))

    def _scored(self, scored: components.Scored) -> None:
        points, size = f"+{scored.points:,}", 17 + min(6, scored.points / 40)
        cut = next((cut for cut in self.world.events(Cut) if cut.cube.x == scored.x), None)
        if cut is None:
            self._say(points, size + 3, GOLD, -84)
        elif cut.cube.kind != "double" or cut.grade == "graze":  # its core's word would be on top of it
            word, colour = _GRADES[cut.grade]
            self._say(word.format(points), size, colour, 52)

    def _landed(self, _: Landed) -> None:
        if self._is_newcomer and self.world.single(Tally).cuts:
            self.game.profile.achieve(learnt=frozenset({"run"}))
            self.hud.announce("Deliver by dawn", "Three postboxes to go")

    def _chain_broken(self, broken: components.ChainBroken) -> None:
        if broken.length >= 3 and broken.slip.how in _BREAKS:
            self._say(_BREAKS[broken.slip.how], 18, MIST, -70)
            self.game.sound("miss", 0.6)

    def _rescue_earned(self, _: components.RescueEarned) -> None:
        self.game.sound("combo")

    def _delivered(self, delivery: components.Delivered) -> None:
        number = delivery.postbox.number
        if number % DISTRICTS:
            self.hud.announce(look_of(number).name, f"Postbox {number % DISTRICTS} of {DISTRICTS} done")
        else:
            self.hud.announce("Delivered by dawn", "" if self.daily else "Round again, and harder")

    def _meet_goal(self, goal: records.Goal) -> None:
        """The next one follows at once, so that the card never asks for what this run has just done."""
        self._earned += (goal,)
        self._scarf_news.append(goal)
        self.game.profile.achieve(learnt=frozenset({records.scarf_name(goal)}))
        self.goal = records.next_goal(self.game.profile.save)
        self.game.change_setting("scarf", goal.scarf)
        self._wear_scarf()
        self.game.sound("prize")
