"""What can be done with a recording: watch it, race it or save it."""

from dataclasses import replace
from functools import partial

from game.formats.replay import Recording, write_replay
from game.identity import SLUG
from game.play.replays import is_playable
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.scenes.menus.menu import Menu
from game.scenes.style import ICONS, clock_text
from skykit import Button, FormatError, SaveFile


def watch(game: Game, recording: Recording) -> None:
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
    _open(game, replace(watching, watch=recording, after_watching=go_back))


def race(game: Game, recording: Recording) -> None:
    _open(game, Launch(recording.setup.mode, race=recording))


def save_replay(game: Game, recording: Recording) -> None:
    name = f"{SLUG}-{recording.setup.mode}-{recording.score}.replay"
    game.platform.request(SaveFile(name, write_replay(recording).encode()))


def _open(game: Game, launch: Launch) -> None:
    try:
        game.go(launch)
    except FormatError as error:
        game.say(str(error))


class ReplayMenu(Menu):
    title = "Replay"

    def __init__(self, game: Game, recording: Recording) -> None:
        super().__init__(game)
        self.recording, self.playable = recording, is_playable(recording)

    def note(self) -> str:
        recording = self.recording
        facts = f"{recording.setup.mode.title()}, {clock_text(recording.ticks)} long"
        if self.playable:
            return facts  # not its score, which is only a number in a file until it has been played
        return f"{facts}\nThis game does not have its rules, so only its ghost can be shown."

    def rows(self) -> list[list[Button]]:
        game, recording = self.game, self.recording
        choices = (
            ("Watch", "watch", watch, self.playable),
            ("Race its ghost", "flag", race, bool(recording.track)),
            ("Save as a file", "download", save_replay, True),
        )
        return [
            [Button(text=text, picture=ICONS[icon], on_tap=partial(action, game, recording))]
            for text, icon, action, possible in choices
            if possible
        ]
