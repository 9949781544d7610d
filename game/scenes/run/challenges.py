"""Sending a run to a friend, and taking up one that a friend has sent."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from game.formats.challenge import write_challenge
from game.formats.document import NewerVersionError
from game.formats.replay import Recording
from game.identity import NAME
from game.play.modes import Result, rules_of
from game.play.replays import Recorder, is_playable
from game.play.run.components import Tally
from game.play.run.course.route import DISTRICTS, daily_setup
from game.play.run.records import MEDALS, course_name, medal_for
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.menus.replay import race, watch
from game.scenes.run.drawing.sky import district_name
from game.scenes.style import ICONS
from skykit import Button, CopyLink

_TICKS_A_FRAME = 240  # of a challenge that are checked, so that even an hour's never stalls the page


def feat(recording: Recording, tally: Tally) -> str:
    """Such as "812 m, into the Docks"."""
    nights, district = divmod(tally.postboxes, DISTRICTS)
    facts = [f"{tally.metres:,} m"]
    if nights:
        facts.append("delivered by dawn" if nights == 1 else f"{nights} dawns")
    elif district:
        facts.append(f"into {district_name(district)}")
    if recording.setup.variant == "daily" and (medal := medal_for(tally)):
        facts.append(f"{MEDALS[medal]} medal")
    return ", ".join(facts)


def share(game: Game, recording: Recording, tally: Tally, *, is_own: bool) -> None:
    course = course_name(recording.setup, recording.rules)
    result = f"{recording.score:,} points, {feat(recording, tally)}"
    text = f"{NAME} {course}. " + (f"{result}. Race me:" if is_own else f"Someone got {result}. Race them:")
    with game.saying_errors():
        game.platform.request(CopyLink(write_challenge(recording), text, share=True))


def offer_challenge(game: Game, claimed: Recording) -> None:
    """Raises FormatError, having changed nothing."""
    if not is_playable(claimed):
        raise NewerVersionError("This challenge is from a newer Skyslice. Update the game to open it.")
    card = ChallengeCard(game, claimed)
    game.go_home()
    game.push(card)


def offer_own_run(game: Game, recording: Recording) -> None:
    with game.saying_errors():
        game.push(ChallengeCard(game, recording, is_own=True))


class ChallengeCard(Menu):
    """Plays a run's input with no picture, and then offers the run that came of it."""

    pauses_below = False
    dimming = 0.0

    def __init__(self, game: Game, claimed: Recording, *, is_own: bool = False) -> None:
        super().__init__(game)
        self.title, self._is_own, self._setup = "Your run" if is_own else "A challenge", is_own, claimed.setup
        self._course = course_name(claimed.setup, claimed.rules)
        self._world = rules_of("run", claimed.rules).build(claimed.setup, game.platform.read_asset)
        self._recorder = Recorder(claimed.setup, self._world, claimed.rules)
        self._script = claimed.controls()
        self.recording: Recording | None = None

    def animate(self, seconds: float) -> None:
        if self.recording:
            return
        batch = list(islice(self._script, _TICKS_A_FRAME))
        for controls in batch:
            self._recorder.step(controls)
        if not batch or self._world.single(Result).outcome != "open":
            self.recording = self._recorder.recording()
            self.title = f"{'You scored' if self._is_own else 'Beat'} {self.recording.score:,}"
            self.gui.focus = None  # or it would stay on Back, which was all that could be pressed
            self.refresh()

    def note(self) -> str:
        result = (
            feat(self.recording, self._world.single(Tally)) if self.recording else "Counting its score..."
        )
        lines = [self._course if self._is_own else f"A challenge in {self._course}", result]
        is_late = self._setup.variant == "daily" and self._setup != daily_setup(self.game.today)
        if is_late and not self.game.is_in_old_journal:
            lines.append("Not today's course, so it wins no stamp")
        return "\n".join(lines)

    def rows(self) -> list[list[Button]]:
        actions: list[tuple[str, str, Callable[..., None]]] = [
            ("Race", "flag", race),
            ("Watch", "watch", watch),
        ]
        if self._is_own:
            actions.insert(0, ("Share", "link", partial(share, tally=self._world.single(Tally))))
        buttons = [
            Button(
                text=text,
                picture=ICONS[icon],
                enabled=bool(self.recording),
                on_tap=partial(action, self.game, self.recording, is_own=self._is_own),
            )
            for text, icon, action in actions
        ]
        buttons[0].style = "primary"
        return [[button] for button in buttons]
