"""The `.replay` file: how a game was set up, the input of every tick, the courier's track and the result."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, repeat
from typing import Any, NamedTuple

from game.formats.document import Fields, read_document, write_document
from game.formats.packed_input import unpack_rows
from skykit import Controls, FormatError

VERSION = 2  # only a file with packed input says so, and the rest still open in earlier releases
MAX_BYTES = 16 << 20
MAX_TICKS = 60 * 60 * 60
TRACK_EVERY = 3  # ticks between the points of a track
OUTCOMES = ("open", "won", "lost")

InputRows = tuple[tuple[int, Controls | str], ...]  # each a number of ticks, with a value or packed rows


class Setup(NamedTuple):
    """All that decides a game besides its input."""

    mode: str
    seed: int = 0
    level: str = ""
    variant: str = ""  # such as "casual"


@dataclass(frozen=True, slots=True)
class Recording:
    setup: Setup
    rules: int  # the version of the mode's rules that the input was played against
    input: InputRows
    track: tuple[tuple[int, int], ...] = ()  # the courier's feet from tick 0; it outlives a change of rules
    outcome: str = "open"
    score: int = 0

    @property
    def ticks(self) -> int:
        return sum(count for count, _ in self.input)

    def controls(self) -> Iterator[Controls]:
        return controls_in(self.input)


def controls_in(rows: Iterable[tuple[int, Controls | str]]) -> Iterator[Controls]:
    """Those of each tick."""
    for count, value in rows:
        yield from controls_in(unpack_rows(value, count)) if isinstance(value, str) else repeat(value, count)


def write_replay(recording: Recording) -> str:
    steps = zip(((0, 0), *recording.track), recording.track, strict=False)
    fields = {
        **recording.setup._asdict(),
        "rules": recording.rules,
        "outcome": recording.outcome,
        "score": recording.score,
        "input": write_input(recording.input),
        "track": [change for (x, y), (to_x, to_y) in steps for change in (to_x - x, to_y - y)],
    }
    is_packed = any(isinstance(value, str) for _, value in recording.input)
    return write_document("replay", VERSION if is_packed else 1, fields)


def read_replay(data: str | bytes) -> Recording:
    fields = read_document(data, "replay", VERSION, MAX_BYTES)
    played, changes = read_input(fields), fields.items("track", int)
    if len(changes) % 2 or any(abs(change) > 1 << 30 for change in changes):
        raise fields.damaged("track", "is not a list of points")
    return Recording(
        read_setup(fields),
        fields.number("rules"),
        played,
        tuple(zip(accumulate(changes[::2]), accumulate(changes[1::2]), strict=True)),
        fields.choice("outcome", OUTCOMES),
        fields.number("score"),
    )


def read_setup(fields: Fields) -> Setup:
    return Setup(
        fields.get("mode", str),
        fields.number("seed", -(1 << 53)),
        fields.get("level", str),
        fields.get("variant", str),
    )


def write_input(rows: InputRows) -> list[list[Any]]:
    return [[count, value] if isinstance(value, str) else [count, *value.to_data()] for count, value in rows]


def read_input(fields: Fields) -> InputRows:
    rows = fields.get("input", list)
    if any(type(row) is not list or not row or type(row[0]) is not int or row[0] < 1 for row in rows):
        raise fields.damaged("input", "has a row with no count of ticks")
    if sum(row[0] for row in rows) > MAX_TICKS:
        raise FormatError("This replay is too long: the limit is one hour.")
    try:
        return tuple((count, _value_of(count, data)) for count, *data in rows)
    except (TypeError, ValueError):
        raise fields.damaged("input", "has a row that is not input") from None


def _value_of(count: int, data: list[Any]) -> Controls | str:
    if len(data) == 1 and isinstance(data[0], str):
        unpack_rows(data[0], count)  # so that a fault shows now, and not in the middle of watching
        return data[0]
    return Controls.from_data(data)
