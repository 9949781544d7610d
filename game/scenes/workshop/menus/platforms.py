"""The card for a platform's speed, width and timing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.formats.level import TILE, Thing
from game.play.journey.terrain import PLATFORM_SPEED, setting
from game.scenes.game import Game
from game.scenes.workshop.editing import edits
from game.scenes.workshop.editing.draft import Draft
from game.scenes.workshop.menus.cards import EditorCard
from skykit import Button

SPEEDS = (20, 35, 50, 70, 90, 120, 160, 200, 240)  # px/s
WIDTHS = tuple(range(2 * TILE, 9 * TILE, TILE))
# Each way to start, with its `phase` and whether it `waits`.
STARTS = {"At once": (0.0, False), "At the far end": (0.5, False), "When boarded": (0.0, True)}


class PlatformMenu(EditorCard):
    title = "Platform"
    dimming = 0.0
    place = (1.0, 1.0)

    def __init__(self, game: Game, draft: Draft, platform: Thing, changed: Callable[[Thing], None]) -> None:
        super().__init__(game, draft)
        self._platform, self._changed = platform, changed

    def note(self) -> str:
        motion = (
            f"{self._speed / TILE:.1f} tiles a second"
            if self._platform.path
            else "Drag from it to make it move"
        )
        return f"{self._platform.width / TILE:g} tiles wide. {motion}."

    def rows(self) -> list[list[Button]]:
        speed, width = self._speed, self._platform.width
        return [
            _steps("Slower", "Faster", SPEEDS, speed, lambda to: self._set(speed=to)),
            _steps("Narrower", "Wider", WIDTHS, width, self._set_width),
            [Button(text="Starts", value=self._start, on_tap=self._next_start)],
        ]

    @property
    def _speed(self) -> float:
        return setting(self._platform.properties, "speed", PLATFORM_SPEED, 1, 240)

    @property
    def _start(self) -> str:
        properties = self._platform.properties
        timing = setting(properties, "phase", 0, 0, 1), bool(properties.get("waits"))
        return next((name for name, each in STARTS.items() if each == timing), "Part way")

    def _next_start(self) -> None:
        names = list(STARTS)
        following = names[(names.index(self._start) + 1) % len(names)] if self._start in names else names[0]
        phase, waits = STARTS[following]
        self._set(phase=phase, waits=waits)

    def _set(self, **properties: float) -> None:
        """What is 0 or false is left out, as it is in a new platform."""
        kept = {name: value for name, value in self._platform.properties.items() if name not in properties}
        given = {name: value for name, value in properties.items() if value}
        self._swap(replace(self._platform, properties=kept | given))

    def _set_width(self, width: float) -> None:
        self._swap(replace(self._platform, width=width))

    def _swap(self, platform: Thing) -> None:
        old, self._platform = self._platform, platform
        self.change(edits.swap_thing(self.draft.level, old, platform))
        self._changed(platform)


def _steps(
    less: str, more: str, options: Sequence[float], now: float, choose: Callable[[float], None]
) -> list[Button]:
    """Two buttons, for the next option down and the next one up. At the last, a tap changes nothing."""
    below = max((each for each in options if each < now), default=now)
    above = min((each for each in options if each > now), default=now)
    return [
        Button(text=text, on_tap=partial(choose, to), opacity=0.45 if to == now else 1.0)
        for text, to in ((less, below), (more, above))
    ]
