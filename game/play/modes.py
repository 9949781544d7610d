"""The modes whose games can be recorded, and what their rules have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from game.formats.replay import Setup
from skykit import FormatError, World

ReadAsset = Callable[[str], bytes]

RULES = {
    "run": "game.play.run.rules",
    "slice": "game.play.slice.rules",
    "journey": "game.play.journey.rules",
}
# By mode and version: what has been replaced, and is kept so that its recordings still play.
EARLIER_RULES = {
    ("run", 1): "game.play.run.first.rules",
    ("slice", 1): "game.play.slice.first",
    ("slice", 2): "game.play.slice.second",
    ("journey", 1): "game.play.journey.first",
}


@dataclass(slots=True)
class Result:
    """Every mode's world has one. A mode with a courier also names that entity "courier"."""

    score: int = 0
    outcome: str = "open"  # or "won" or "lost"


class Rules(Protocol):
    VERSION: int  # raise it with any change that makes old input play differently

    def build(self, setup: Setup, read_asset: ReadAsset) -> World: ...


def rules_of(mode: str, version: int | None = None) -> Rules:
    """The rules of that version if the game still has them, and otherwise today's."""
    if mode not in RULES:
        raise FormatError(f'This replay is of a mode that this game does not have: "{mode[:20]}".')
    return cast(Rules, import_module(EARLIER_RULES.get((mode, version or 0), RULES[mode])))
