"""A game in progress as it is stored: how it began, its earlier input in parts, and a checkpoint.

Only the checkpoint is ever rewritten, and it holds about one part's worth of input, so storing a game takes
no longer after an hour than after a minute. See docs/formats.md.
"""

from typing import NamedTuple

from game.formats import replay
from game.formats.document import read_document, write_document
from game.formats.packed_input import PART_ROWS
from game.formats.replay import MAX_BYTES, MAX_TICKS, InputRows, Recording, Setup

VERSION = 1


class GameStart(NamedTuple):
    """What stays the same throughout a game."""

    setup: Setup
    rules: int
    date: str  # on which it began
    race: Recording | None = None
    is_own_race: bool = False
    author_ticks: int | None = None
    draft: str | None = None  # in a playtest, the key of its level in My levels, or "" if that has none


class Standing(NamedTuple):
    """What the player had reached, and what playing the input again would not tell."""

    label: str = ""  # for the title, such as "Run at 1,234"
    ticks: int = 0
    best: int = 0  # of every other game
    kept: int = 0  # the highest score that this game has put in the save
    scarves: tuple[str, ...] = ()  # that it has earned


class Checkpoint(NamedTuple):
    """With no `parts`, it says that there is no game."""

    standing: Standing = Standing()
    parts: int = 0  # the start is the first
    checksum: int = 0  # of their texts, in order
    input: InputRows = ()  # since the last part
    continued: tuple[int, ...] = ()  # the checksums of the last checkpoints that were continued from


def write_start(start: GameStart) -> str:
    fields = {
        **start.setup._asdict(),
        "rules": start.rules,
        "date": start.date,
        "race": replay.write_replay(start.race) if start.race else "",
        "own_race": start.is_own_race,
        "author_ticks": start.author_ticks or 0,
        **({} if start.draft is None else {"draft": start.draft}),
    }
    return write_document("start", VERSION, fields)


def read_start(text: str) -> GameStart:
    fields = read_document(text, "start", VERSION, 3 * MAX_BYTES)
    race = fields.get("race", str)
    return GameStart(
        replay.read_setup(fields),
        fields.number("rules"),
        fields.get("date", str),
        replay.read_replay(race) if race else None,
        fields.get("own_race", bool),
        fields.number("author_ticks") or None,
        fields.get("draft", str) if "draft" in fields.values else None,
    )


def write_part(rows: InputRows) -> str:
    return write_document("input", VERSION, {"input": replay.write_input(rows)})


def read_part(text: str) -> InputRows:
    return replay.read_input(read_document(text, "input", VERSION, MAX_BYTES))


def write_checkpoint(checkpoint: Checkpoint) -> str:
    fields = {
        **checkpoint.standing._asdict(),
        "parts": checkpoint.parts,
        "checksum": checkpoint.checksum,
        "input": replay.write_input(checkpoint.input),
        "continued": checkpoint.continued,
    }
    return write_document("checkpoint", VERSION, fields)


def read_checkpoint(text: str) -> Checkpoint:
    fields = read_document(text, "checkpoint", VERSION, MAX_BYTES)
    standing = Standing(
        fields.get("label", str)[:40],
        fields.number("ticks", 0, MAX_TICKS),
        fields.number("best"),
        fields.number("kept"),
        tuple(fields.items("scarves", str)),
    )
    return Checkpoint(
        standing,
        fields.number("parts", 0, MAX_TICKS // PART_ROWS + 1),
        fields.number("checksum"),
        replay.read_input(fields),
        tuple(fields.items("continued", int)),
    )
