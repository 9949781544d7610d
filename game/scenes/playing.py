"""What the modes share: a recorded world, its autosave, pausing, restarting, and watching a recording."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from game.formats.autosave import GameStart, Standing
from game.formats.replay import Recording, Setup
from game.graphics.sounds import Wind
from game.play.autosave import DAMAGED, Autosave, has_stored_game
from game.play.modes import Result, rules_of
from game.play.replays import Recorder
from game.scenes.game import TITLE_BOOKMARK, Game, GameScene
from game.scenes.menus.pause import Pause
from game.scenes.menus.results import Results
from game.scenes.style import EDGE, NIGHT, corner_button
from skykit import (
    IDLE,
    TICK,
    Button,
    Controls,
    Element,
    Event,
    FormatError,
    Pointer,
)

_SHORTEST_GAME = 180  # ticks; one that is left sooner was only begun
_AUTOSAVE_TICKS = 60
_RHYTHM_TICKS = 120  # after a tap, in which the next is taken to be on its way
# Catching up plays this many ticks a frame, and animates only now and then. The last are played at the usual
# pace of animation, so that the camera settles and old sparks die.
_CATCH_UP_TICKS, _ANIMATE_EVERY, _SETTLING_TICKS = 240, 60, 120


class PlayScene(GameScene):
    """A mode fills in `new_setup`, `started`, `keep` and `finish`, and draws."""

    music = "music-dusk"
    pausable = has_pause_button = True
    pause_card = Pause
    recorded = True  # False for a game that is only a backdrop, or a playtest

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._own_results: Results | None = None  # to come back to, after watching the player's own game
        self._wind = Wind(game)
        self.begin()

    def new_setup(self) -> Setup:
        raise NotImplementedError

    def new_rules(self) -> int | None:
        """The version of the rules for a new game, if it is not today's."""
        return None

    def started(self) -> None:
        """There is a new `world`: make its picture, and subscribe to its events."""

    def keep(self, recording: Recording) -> None:
        """Store what the player achieved in a game that is over, left or interrupted."""

    def stored_best(self) -> int:
        """The score to beat, as the save has it."""
        return 0

    def score_to_keep(self) -> int:
        return self.world.single(Result).score

    def wind(self) -> tuple[float, float]:
        """The speed that the wind follows, in px/s, and the side that it is heard from."""
        return 0.0, 0.0

    def label(self) -> str:
        """The game and how far it has got, in a few words for the title's Continue."""
        return f"{self.setup.mode.title()} at {self.world.single(Result).score:,}"

    def game_start(self) -> GameStart | None:
        """What an autosave needs besides the input. None for a game that is not to be continued."""
        launch = self.game.launch
        return GameStart(self.setup, self.rules, self.date, launch.race, launch.is_own, launch.author_ticks)

    def standing(self) -> Standing:
        return Standing(self.label(), self.world.tick, self.best_score, self._kept_score)

    def finish(self, recording: Recording) -> None:
        """The game is won or lost, or the recording being watched has run out."""

    def pause_buttons(self) -> list[Button]:
        """The mode's own additions to the pause menu."""
        return []

    def seed(self) -> int:
        seed = self.game.launch.seed
        return self.game.new_seed() if seed is None else abs(seed)

    @property
    def is_open(self) -> bool:
        return not self._ended

    def begin(self) -> None:
        game, launch = self.game, self.game.launch
        self.watching, self.continued = launch.watch, launch.continued
        self.is_catching_up = self._is_touched = bool(launch.continued)
        self.date = game.today  # on which it began
        self._script: Iterator[Controls] | None = None
        self._script_ticks = 0
        rules: int | None
        if launch.continued:
            self.setup, rules, self.date, *_ = launch.continued.autosave.start
            self._script, self._script_ticks = launch.continued.controls, launch.continued.standing.ticks
        elif launch.watch:
            self.setup, rules = launch.watch.setup, launch.watch.rules
            self._script, self._script_ticks = launch.watch.controls(), launch.watch.ticks
        else:
            self.setup, rules = self.new_setup(), self.new_rules()
        self.rules = rules_of(self.setup.mode, rules).VERSION
        self.world = rules_of(self.setup.mode, rules).build(self.setup, game.platform.read_asset)
        self.world.stopwatch = game.debug.lap
        self.recorder = Recorder(self.setup, self.world, self.rules)
        self._ended = self._was_paused = False
        self._kept_tick = self._kept_score = 0
        self._tapped_at = -_RHYTHM_TICKS
        game.profile.reload()
        self.best_score = self.stored_best()  # of every other game, in any tab
        self._autosave: Autosave | None = None
        if launch.continued:
            self._autosave, standing, _ = launch.continued
            self._kept_score = standing.kept
            if self.best_score <= standing.kept:  # the best in the save is this game's own
                self.best_score = standing.best
        elif not (self.watching or game.is_in_old_journal) and (start := self.game_start()):
            self._autosave = Autosave(game.store, start)
        self.started()

    def catch_up(self) -> None:
        """Play a frame's share of a continued game's input, in silence. Raises FormatError."""
        game, work = self.game, 0
        volume, game.effects_volume = game.effects_volume, 0.0
        try:
            while work < _CATCH_UP_TICKS and self.is_open and self.world.tick < self._script_ticks:
                self.tick(IDLE)
                work += 1
                if self._script_ticks - self.world.tick < _SETTLING_TICKS:
                    self.animate(TICK)
                    work += 4
                elif self.world.tick % _ANIMATE_EVERY == 0:
                    self.animate(4 * TICK)
        finally:
            game.effects_volume = volume
        if self.world.tick >= self._script_ticks:
            self._script, self.is_catching_up = None, False

    def restart(self) -> None:
        """Play, from any menu that is open."""
        self._own_results = None
        self._start_over(None)

    def show_results(self, results: Results) -> None:
        """After a replay, the way on leads back to wherever watching began."""
        if self._own_results:
            results = self._own_results
        elif self.watching:
            results.mark_as_replay(self.game.launch.after_watching or self.game.go_home)
        results.watch = partial(self._watch, results)
        self.game.push(results)

    def _watch(self, results: Results) -> None:
        if not self.watching:
            self._own_results = results
        self._start_over(self.watching or results.recording)

    def _start_over(self, watch: Recording | None) -> None:
        self.discard_autosave()
        self._end()
        while self.game.scenes[-1] is not self:
            self.game.pop()
        level = self.setup.level or None
        self.game.launch = replace(self.game.launch, level=level, watch=watch, continued=None)
        self.begin()
        self.refresh()

    def attach(self) -> None:
        self.game.play_music(self.music)

    def detach(self) -> None:
        self._end()

    def save_progress(self) -> None:
        if self.watching or self.is_catching_up or self._ended or self.world.tick == self._kept_tick:
            return
        self._kept_tick = self.world.tick
        if self.recorded:
            profile, whole = self.game.profile, self._whole_game()
            profile.reload()
            if self.stored_best() > self._kept_score:
                self.best_score = max(self.best_score, self.stored_best())
            self._kept_score = max(self._kept_score, self.score_to_keep())
            self.keep(whole)
            if _was_played(whole):
                profile.keep_last_replay(self.recorder.recording())
        self._write_autosave()

    def discard_autosave(self) -> None:
        if self._autosave:
            self._autosave.discard()
        self._autosave = None

    @property
    def is_autosaved(self) -> bool:
        return bool(self._autosave and self._autosave.is_written)

    def reload_bookmark(self) -> str:
        return TITLE_BOOKMARK if self.is_autosaved else super().reload_bookmark()

    def layout(self) -> None:
        left, _, right, bottom = self.game.ui.safe
        self.gui.add(corner_button(self.game, "Pause", "pause", self.pause_game))
        if self.watching:
            badge = Element((left + right) / 2 - 50, bottom - EDGE - 32, 100, 32, "Replay", 16, radius=16)
            badge.fill, badge.fill_alpha = NIGHT, 0.8
            self.gui.add(badge)

    def pause_game(self, *, is_away: bool = False) -> None:
        if self.is_open or not is_away:
            card = self.pause_menu()
            self.game.push(card)
            if is_away and not self.game.is_in_old_journal:
                card.wait_for_quiet(is_tapping=self.world.tick - self._tapped_at < _RHYTHM_TICKS)

    def pause_menu(self) -> Pause:
        self.save_progress()
        again = partial(self._start_over, self.watching) if self.watching else self.restart
        card = self.pause_card(self.game, again, self.pause_buttons())
        card.title = "Replay paused" if self.watching else card.title
        card.words, self._was_paused = self.pause_note(), True
        return card

    def pause_note(self) -> str:
        if self._autosave and self._autosave.has_failed:
            return "This game could not be stored, so it ends if you close it."
        if self.continued and self.world.tick == self._script_ticks:
            return f"{self.label()}, where you left it"
        return ""

    def intercept(self, event: Event) -> bool:
        if isinstance(event, Pointer) and event.phase == "down":
            self._tapped_at = self.world.tick
        return False

    def rules_input(self, controls: Controls) -> Controls:
        """The part of the player's input that this mode's rules use, and that is therefore recorded."""
        return Controls(controls.held, controls.pressed)

    def tick(self, controls: Controls) -> None:
        if self._has_moved_away():
            return
        scripted = next(self._script, None) if self._script else self.rules_input(controls)
        if self.is_open:
            self._wind.follow(*self.wind())
        had_room = not self.recorder.is_full
        self.recorder.step(IDLE if scripted is None else scripted)
        if had_room and self.recorder.is_full:
            self.discard_autosave()
            if self.recorded and not self.watching:
                minutes = self.world.tick // 3600
                self.game.say(f"This game's replay is full. It keeps the first {minutes} minutes.")
        self.game.debug.values["entities"] = len(self.world)
        has_run_out = self.watching is not None and self.world.tick >= self._script_ticks
        if not self._ended and (has_run_out or self.world.single(Result).outcome != "open"):
            if self.is_catching_up:
                raise FormatError(DAMAGED)  # only a game that is still open is ever stored
            self.discard_autosave()
            self._end()
            self.finish(self._whole_game())
        elif self._is_autosave_due():
            self._write_autosave()

    def report(self) -> dict[str, Any]:
        result = self.world.single(Result)
        return {"tick": self.world.tick, "score": result.score, "outcome": result.outcome}

    def _has_moved_away(self) -> bool:
        """A game goes on in one tab only, or a fall in one could be undone in the other."""
        was_paused, self._was_paused = self._was_paused, False
        is_time = was_paused or (self.world.tick % _AUTOSAVE_TICKS == 0 and not self.game.project.store_url)
        if self.is_catching_up or not (is_time and self._autosave and self._autosave.has_moved()):
            return False
        self._autosave, self._ended = None, True
        self.game.go_home()
        self.game.say("That game was continued in another tab.")
        return True

    def _is_autosave_due(self) -> bool:
        """Storage that is slow, as a server is, or that has refused, is tried only at a pause."""
        controls, was_touched = self.world.controls, self._is_touched
        self._is_touched |= bool(controls.pressed or controls.strokes)
        if not self._autosave or self._autosave.has_failed or self.is_catching_up:
            return False
        is_time = self.world.tick % _AUTOSAVE_TICKS == 0 or self._is_touched != was_touched
        return is_time and not self.game.project.store_url

    def _write_autosave(self) -> None:
        """A game that was only opened does not take the place of another."""
        if not (autosave := self._autosave) or autosave.has_moved():
            return
        is_begun = self._is_touched or self.world.tick >= _SHORTEST_GAME or autosave.is_written
        if is_begun or not has_stored_game(self.game.store):
            autosave.write(self.recorder, self.standing())
            if autosave.has_failed and self.game.profile.remove_stored_replay():  # a long game needs its room
                autosave.write(self.recorder, self.standing())

    def _end(self) -> None:
        self.save_progress()
        self._wind.stop()
        self._ended = True

    def _whole_game(self) -> Recording:
        """The recording with the game's own result, whatever a file that is being watched claims."""
        result = self.world.single(Result)
        return replace(self.watching or self.recorder.recording(), score=result.score, outcome=result.outcome)


def _was_played(recording: Recording) -> bool:
    touched = any(each.pressed or each.strokes for each in recording.controls())
    return touched and (recording.outcome != "open" or recording.ticks >= _SHORTEST_GAME)
