"""What can be done with a recording: watch it, race it or save it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.formats.replay import Recording, write_replay
from game.identity import SLUG
from game.play.replays import is_playable
from game.play.run.records import course_name
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.scenes.menus.menu import Menu
from game.scenes.style import ICONS, clock_text
from skykit import Button, SaveFile


def watch(game: Game, recording: Recording, *, is_own: bool = False) -> None:
    """Afterwards the card that offered it is shown again."""
    card = game.scenes[-1]

    def go_back() -> None:
        game.go_home()
        if isinstance(card, Menu):
            game.push(card)

    setup, launch = recording.setup, game.launch
    variant = setup.variant if setup.variant in ("daily", "casual") else ""  # a file must not choose a menu
    author_ticks = launch.author_ticks if launch.level == setup.level else None
    watching = Launch(setup.mode, setup.level or None, variant=variant, author_ticks=author_ticks)
    with game.saying_errors():
        game.go(replace(watching, watch=recording, is_own=is_own, after_watching=go_back))


def race(game: Game, recording: Recording, *, is_own: bool = False) -> None:
    with game.saying_errors():
        game.go(Launch(recording.setup.mode, race=recording, is_own=is_own))


def save_replay(game: Game, recording: Recording) -> None:
    name = f"{SLUG}-{recording.setup.mode}-{recording.score}.replay"
    game.platform.request(SaveFile(name, write_replay(recording).encode()))


def _game_name(recording: Recording) -> str:
    setup = recording.setup
    if setup.mode == "run":
        return course_name(setup, recording.rules)
    if setup.mode == "slice":
        return "Casual slice" if setup.variant == "casual" else "Ranked slice"
    if setup.mode != "journey":
        return setup.mode.title()
    return "A shared level" if setup.level.startswith("{") else f"Journey {setup.level[:12]}"


class ReplayMenu(Menu):
    def __init__(
        self,
        game: Game,
        recording: Recording,
        *,
        is_own: bool = False,
        share: Callable[[], None] | None = None,
    ) -> None:
        """Raises FormatError."""
        super().__init__(game)
        self.recording, self.playable = recording, is_playable(recording)
        self.title = "Your last game" if is_own else "Replay"
        self._name, self._is_own, self._share = _game_name(recording), is_own, share

    def note(self) -> str:
        facts = f"{self._name}, {clock_text(self.recording.ticks)} long"
        if self.playable:
            return facts  # not its score, which is only a number in a file until it has been played
        return f"{facts}\nThis game does not have its rules, so only its ghost can be shown."

    def rows(self) -> list[list[Button]]:
        game, recording = self.game, self.recording
        choices = (
            ("Watch", "watch", partial(watch, game, recording, is_own=self._is_own), self.playable),
            ("Race its ghost", "flag", partial(race, game, recording, is_own=self._is_own), recording.track),
            ("Save as a file", "download", partial(save_replay, game, recording), True),
            ("Share", "link", self._share, self._share and self.playable and not game.is_in_old_journal),
        )
        return [
            [Button(text=text, picture=ICONS[icon], on_tap=action)]
            for text, icon, action, possible in choices
            if possible
        ]
