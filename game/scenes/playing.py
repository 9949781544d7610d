"""What the modes share: a recorded world, pausing, restarting, and watching or racing a recording."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.formats.replay import Recording, Setup
from game.play.modes import Result, rules_of
from game.play.replays import Recorder
from game.scenes.game import Game, GameScene
from game.scenes.menus.pause import Pause
from game.scenes.menus.results import Results
from game.scenes.style import EDGE, FINGER, NIGHT, icon_button
from skykit import IDLE, Button, Controls, Element, Event, FocusLost, Pressed, Signal, World

_SHORTEST_GAME = 180  # ticks; one that is left sooner was only begun


class PlayScene(GameScene):
    """A mode fills in `new_setup`, `started`, `keep` and `finish`, and draws."""

    music = "music-dusk"
    pause_card = Pause
    recorded = True  # False for a game that is only a backdrop

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._own_results: Results | None = None  # to come back to, after watching the player's own game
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

    def finish(self, recording: Recording) -> None:
        """The game is won or lost, or the recording being watched has run out."""

    def pause_buttons(self) -> list[Button]:
        """The mode's own additions to the pause menu."""
        return []

    def new_world(self) -> World:
        return rules_of(self.setup.mode, self.rules).build(self.setup, self.game.platform.read_asset)

    def seed(self) -> int:
        seed = self.game.launch.seed
        return self.game.new_seed() if seed is None else abs(seed)

    @property
    def is_open(self) -> bool:
        return not self._ended

    def begin(self) -> None:
        launch = self.game.launch
        self.watching = launch.watch
        self.setup = launch.watch.setup if launch.watch else self.new_setup()
        self.rules = rules_of(
            self.setup.mode, launch.watch.rules if launch.watch else self.new_rules()
        ).VERSION
        self.world = self.new_world()
        self.world.stopwatch = self.game.debug.lap
        self.recorder = Recorder(self.setup, self.world, self.rules)
        self._script = launch.watch.controls() if launch.watch else None
        self._script_ticks = launch.watch.ticks if launch.watch else 0
        self._ended = False
        self._kept_tick = self._kept_score = 0
        self.game.profile.reload()
        self.best_score = self.stored_best()  # of every other game, in any tab
        self.started()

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
        self._end()
        while self.game.scenes[-1] is not self:
            self.game.pop()
        self.game.launch = replace(self.game.launch, level=self.setup.level or None, watch=watch)
        self.begin()
        self.refresh()

    def attach(self) -> None:
        self.game.play_music(self.music)

    def detach(self) -> None:
        self._end()

    def save_progress(self) -> None:
        if not self.recorded or self.watching or self._ended or self.world.tick == self._kept_tick:
            return
        profile, whole = self.game.profile, self._whole_game()
        profile.reload()
        if self.stored_best() > self._kept_score:
            self.best_score = max(self.best_score, self.stored_best())
        self._kept_tick, self._kept_score = self.world.tick, max(self._kept_score, whole.score)
        self.keep(whole)
        if _was_played(whole):
            profile.keep_last_replay(self.recorder.recording())

    def layout(self) -> None:
        left, top, right, bottom = self.game.ui.safe
        self.gui.add(icon_button("Pause", "pause", self.pause, right - EDGE - FINGER, top + EDGE))
        if self.watching:
            badge = Element((left + right) / 2 - 50, bottom - EDGE - 32, 100, 32, "Replay", 16, radius=16)
            badge.fill, badge.fill_alpha = NIGHT, 0.8
            self.gui.add(badge)

    def pause(self) -> None:
        if self.game.scenes[-1] is self:
            self.save_progress()
            again = partial(self._start_over, self.watching) if self.watching else self.restart
            card = self.pause_card(self.game, again, self.pause_buttons())
            card.title = "Replay paused" if self.watching else card.title
            self.game.push(card)

    def intercept(self, event: Event) -> bool:
        if isinstance(event, FocusLost) and self.is_open:
            self.pause()
        return False

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and "pause" in signal.actions:
            self.pause()

    def rules_input(self, controls: Controls) -> Controls:
        """The part of the player's input that this mode's rules use, and that is therefore recorded."""
        return Controls(controls.held, controls.pressed)

    def tick(self, controls: Controls) -> None:
        scripted = next(self._script, None) if self._script else self.rules_input(controls)
        had_room = not self.recorder.is_full
        self.recorder.step(IDLE if scripted is None else scripted)
        if had_room and self.recorder.is_full and self.recorded and not self.watching:
            self.game.say(
                f"This game's replay is full. It keeps the first {self.world.tick // 3600} minutes."
            )
        self.game.debug.values["entities"] = len(self.world)
        has_run_out = self.watching is not None and self.world.tick >= self._script_ticks
        if not self._ended and (has_run_out or self.world.single(Result).outcome != "open"):
            self._end()
            self.finish(self._whole_game())

    def report(self) -> dict[str, Any]:
        result = self.world.single(Result)
        return {"tick": self.world.tick, "score": result.score, "outcome": result.outcome}

    def _end(self) -> None:
        self.save_progress()
        self._ended = True

    def _whole_game(self) -> Recording:
        """The recording with the game's own result, whatever a file that is being watched claims."""
        result = self.world.single(Result)
        return replace(self.watching or self.recorder.recording(), score=result.score, outcome=result.outcome)


def _was_played(recording: Recording) -> bool:
    touched = any(each.pressed or each.strokes for _, each in recording.input)
    return touched and (recording.outcome != "open" or recording.ticks >= _SHORTEST_GAME)
