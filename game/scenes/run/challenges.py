"""Sending a run to a friend, and taking up one that a friend has sent."""

from functools import partial
from itertools import islice

from game.formats.challenge import write_challenge
from game.formats.document import NewerVersionError
from game.formats.replay import Recording, Setup
from game.identity import NAME
from game.play.modes import Result, rules_of
from game.play.replays import Recorder, is_playable
from game.play.run.components import Tally
from game.play.run.course.route import DISTRICTS, day_of, route_of
from game.play.run.records import MEDALS, medal_for
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.menus.replay import race, watch
from game.scenes.run.drawing.sky import district_name
from game.scenes.style import ICONS
from skykit import Button, CopyLink, FormatError

_TICKS_A_FRAME = 240  # of a challenge that are checked, so that even an hour's never stalls the page


def course_name(setup: Setup, rules: int) -> str:
    if setup.variant != "daily":
        return "Run"
    return f"Daily {day_of(setup)}" + (f": {route_of(setup).twist.name}" if rules > 1 else "")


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


def share(game: Game, recording: Recording, tally: Tally) -> None:
    course = course_name(recording.setup, recording.rules)
    text = f"{NAME} {course}. {recording.score:,} points, {feat(recording, tally)}. Race me:"
    try:
        game.platform.request(CopyLink(write_challenge(recording), text, share=True))
    except FormatError as error:
        game.say(str(error))


def offer_challenge(game: Game, claimed: Recording) -> None:
    """Raises FormatError, having changed nothing."""
    if not is_playable(claimed):
        raise NewerVersionError("This challenge is from a newer Skyslice. Update the game to open it.")
    card = ChallengeCard(game, claimed)
    game.go_home()
    game.push(card)


class ChallengeCard(Menu):
    """Plays a link's input with no picture, and then offers the run that came of it."""

    title = "A challenge"
    pauses_below = False
    dimming = 0.0

    def __init__(self, game: Game, claimed: Recording) -> None:
        super().__init__(game)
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
            self.title = f"Beat {self.recording.score:,}"
            self.gui.focus = None  # or it would stay on Back, which was all that could be pressed
            self.refresh()

    def note(self) -> str:
        result = (
            feat(self.recording, self._world.single(Tally)) if self.recording else "Counting its score..."
        )
        return f"A challenge in {self._course}\n{result}"

    def rows(self) -> list[list[Button]]:
        buttons = [
            Button(text="Race", picture=ICONS["flag"], style="primary", enabled=False),
            Button(text="Watch", picture=ICONS["watch"], enabled=False),
        ]
        if self.recording:
            for button, action in zip(buttons, (race, watch), strict=True):
                button.enabled, button.on_tap = True, partial(action, self.game, self.recording)
        return [[button] for button in buttons]
