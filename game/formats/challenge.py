"""A run in a link's fragment: "run=", a version, then its course and its input, compressed.

It holds no score. Whoever opens it plays the input again to find that out.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from game.formats.document import NewerVersionError
from game.formats.limits import Limits
from game.formats.link import pack, unbroken, unpack
from game.formats.replay import MAX_TICKS, Recording, Setup
from skykit import A, Controls, FormatError

PREFIX = "run="
VERSION = 1
_VARIANTS = ("", "quick", "daily")
_STATES = (Controls(), Controls(A), Controls(0, A), Controls(A, A))  # of the one button
_MOST_BITS = 56  # in one number
_PARTS = re.compile(r"run(?:=|%3[Dd])(?:(\d{1,4})v?)?([A-Za-z0-9]*)", re.ASCII)
_CUT_OFF = "This challenge is cut off. Copy all of the link."
_DAMAGED = "This challenge is damaged. Copy the link again."


def write_challenge(recording: Recording) -> str:
    """The fragment, without its #."""
    setup = recording.setup
    variant = setup.variant if setup.variant in _VARIANTS else ""
    numbers = [recording.rules, _VARIANTS.index(variant), setup.seed % (1 << 32)]  # all that `Rng` reads
    for state, ticks in groupby(Controls(each.held & A, each.pressed & A) for each in recording.controls()):
        numbers.append(len(list(ticks)) * len(_STATES) + _STATES.index(state))
    fragment = f"{PREFIX}{VERSION}v{pack(bytes(byte for number in numbers for byte in _bytes_of(number)))}"
    if len(fragment) > Limits.LINK_LENGTH.most:
        raise FormatError("This run is too long for a link. Save it as a file instead.")
    return fragment


def is_challenge(fragment: str) -> bool:
    return _PARTS.match(fragment) is not None


def read_challenge(fragment: str) -> Recording:
    """A recording with no track and no result. Line breaks inside the link and text after it do no harm."""
    parts = _PARTS.match(unbroken(fragment[: 2 * Limits.LINK_LENGTH.most]))
    if not parts:
        raise FormatError("This link does not hold a challenge.")
    version, letters = parts.groups()
    if int(version or 0) > VERSION:
        raise NewerVersionError("This challenge is from a newer Skyslice. Update the game to open it.")
    data = unpack(letters, _CUT_OFF, _DAMAGED)
    if len(data) > 2 * MAX_TICKS:
        raise FormatError("This challenge is too long: the limit is one hour.")
    numbers = list(_numbers_in(data))
    if not version or len(numbers) < 3 or numbers[1] >= len(_VARIANTS):
        raise FormatError(_DAMAGED)
    rules, variant, seed, *rows = numbers
    played = tuple((row // len(_STATES), _STATES[row % len(_STATES)]) for row in rows)
    recording = Recording(Setup("run", seed, variant=_VARIANTS[variant]), rules, played)
    if not all(ticks for ticks, _ in played):
        raise FormatError(_DAMAGED)
    if recording.ticks > MAX_TICKS:
        raise FormatError("This challenge is too long: the limit is one hour.")
    return recording


def _bytes_of(number: int) -> Iterator[int]:
    """Seven bits at a time, lowest first. The eighth says that more follow."""
    while number > 127:
        yield number & 127 | 128
        number >>= 7
    yield number


def _numbers_in(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 127) << shift, shift + 7
        if shift > _MOST_BITS:
            raise FormatError(_DAMAGED)
        if byte < 128:
            yield number
            number = shift = 0
    if shift:
        raise FormatError(_DAMAGED)
