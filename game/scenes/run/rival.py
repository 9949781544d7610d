"""The ghost in a run, with its score as it stood at this point."""

from game.formats.replay import Recording
from game.play.modes import ReadAsset, Result, rules_of
from game.play.replays import is_playable
from game.scenes.ghost import Ghost

# Every courier keeps the same pace, so a ghost that was level would be hidden behind the player.
TICKS_BEHIND = 9


class Rival(Ghost):
    def __init__(self, recording: Recording, name: str, read_asset: ReadAsset) -> None:
        """The name is "Rival", "Your best" or "Your earlier run"."""
        super().__init__(recording, name)
        self._script = recording.controls() if is_playable(recording) else iter(())
        self._world = rules_of("run", recording.rules).build(recording.setup, read_asset)

    @property
    def score(self) -> int:
        return self._world.single(Result).score

    @property
    def final_score(self) -> int:
        """As its input plays, whatever its file says."""
        for controls in self._script:
            self._world.step(controls)
        return self.score

    def step(self) -> None:
        if (controls := next(self._script, None)) is not None:
            self._world.step(controls)
