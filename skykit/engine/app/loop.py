"""The one main loop, which every host runs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from skykit.engine.events import Event, FocusLost
from skykit.engine.graphics.draw_list import DrawList


class Host(Protocol):
    async def next_frame(self) -> tuple[float, Sequence[Event]] | None:
        """Wait for the display. Gives the milliseconds and events since the last frame, or None to quit."""

    def present(self, out: DrawList) -> None: ...


async def main_loop(host: Host, frame: Callable[[float, Sequence[Event]], DrawList]) -> None:
    while (since_last := await host.next_frame()) is not None:
        host.present(frame(*since_last))
    frame(0.0, [FocusLost()])  # the game's cue to save
