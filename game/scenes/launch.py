"""Which scene to open, and with what."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from game.formats.replay import Recording
from game.play.autosave import ContinuedGame
from game.scenes import SCENES
from skykit import Document, LaunchOptions


@dataclass(frozen=True, slots=True)
class Launch:
    scene: str | None = None  # None opens the title
    level: str | None = None  # an id, or a whole `.sky` text
    seed: int | None = None  # None gives a new one for each game
    density: int = 1  # of the Lab's field
    variant: str = ""  # such as "daily" or "casual"; "menu" asks a mode for its own menu first
    watch: Recording | None = None
    after_watching: Callable[[], None] | None = None  # goes back to where watching began
    race: Recording | None = None
    is_own: bool = False  # whether the player made the recording that is watched or raced
    continued: ContinuedGame | None = None
    author_ticks: int | None = None  # the time to beat in a shared level
    document: Document | None = None  # where `level` is stored, for the Workshop
    tells_story: bool = False  # a scene of the Journey's story comes first, if one is due

    @classmethod
    def parse(cls, parameters: Mapping[str, str]) -> "Launch":
        """From a page's address. A value that makes no sense is left out."""

        def matching(name: str, pattern: str) -> str | None:
            value = parameters.get(name, "")
            return value if re.fullmatch(pattern, value) else None

        scene, level = parameters.get("scene"), matching("level", "[A-Za-z0-9_-]{1,40}")
        return cls(
            scene if scene in SCENES else "journey" if level else None,
            level,
            LaunchOptions(parameters).seed,
            int(matching("density", "[1-4]") or 1),
        )
