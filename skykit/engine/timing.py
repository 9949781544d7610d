"""Turns the display's uneven frames into the rules' even ticks."""

from dataclasses import dataclass

TICK_RATE = 60
TICK = 1 / TICK_RATE
"""The length of a tick, in seconds: a sixtieth."""
TICK_MS = 1000 / TICK_RATE
"""The length of a tick, in milliseconds."""
ROUNDING_MS = 1e-6  # twelve sixtieths of a second must count as 200 ms
LONGEST_FRAME_MS = 68.0  # after a stall the rest of the time is let go


def clamp_frame(raw_ms: float) -> float:
    return 17.0 if raw_ms < 0 else min(raw_ms, LONGEST_FRAME_MS)


@dataclass(slots=True)
class Ticker:
    """A scene's clock, which turns frames into ticks."""

    rate: float = 1.0  # game time per real time; it changes how often ticks come, never what one does
    _owed_ms: float = 0.0
    _frozen_ms: float = 0.0

    @property
    def blend(self) -> float:
        """How far the picture is from the last tick but one to the last."""
        return min(1.0, max(0.0, self._owed_ms / TICK_MS))

    @property
    def is_due(self) -> bool:
        return self._owed_ms >= TICK_MS - ROUNDING_MS

    def advance(self, frame_ms: float) -> float:
        """Let a frame pass. Returns the game milliseconds that it was worth."""
        frozen = min(frame_ms, self._frozen_ms)
        self._frozen_ms -= frozen
        game_ms = (frame_ms - frozen) * self.rate
        self._owed_ms += game_ms
        return game_ms

    def take_tick(self) -> bool:
        """Whether a tick is due; if so it counts as run."""
        if not self.is_due:
            return False
        self._owed_ms -= TICK_MS
        return True

    def freeze(self, ms: float) -> None:
        """Hold the game still for a moment, to give a blow weight."""
        self._frozen_ms = max(self._frozen_ms, ms)
