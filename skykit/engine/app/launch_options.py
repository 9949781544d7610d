"""How a game was asked to start."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class LaunchOptions:
    """How the game was asked to start, in `stage.opening`."""

    parameters: Mapping[str, str] = field(default_factory=dict)  # the page's query, or the command's options
    entropy: int = 0  # from the host, and new at every start

    @property
    def seed(self) -> int | None:
        """The one that was asked for, if it makes sense."""
        text = self.parameters.get("seed", "")
        return int(text) if re.fullmatch(r"-?[0-9]{1,15}", text) else None
