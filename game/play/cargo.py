"""The kinds of cube, and what cutting each does to the courier."""

from typing import NamedTuple

# The rules deal these out, so that a replay shows the same cubes.
COLOURS = BLUE, GREEN, ORANGE, PINK = 0x67D7F0, 0xA6E02C, 0xFE9522, 0xFA2473
DASH_TICKS = 15
DASH_BOOST = 0.55  # the share of its speed that a dash adds


class Cargo(NamedTuple):
    colour: int
    launch: float  # the upward speed that it gives, as a share of a jump's
    dash_ticks: int = 0  # of level flight


CARGO = {
    "plain": Cargo(BLUE, 1.0),
    "high": Cargo(GREEN, 1.36),
    "dash": Cargo(ORANGE, 0.0, DASH_TICKS),
    "double": Cargo(PINK, 0.38),  # the first tap breaks its case, and leaves the core
    "core": Cargo(PINK, 1.0),
    "rescue": Cargo(0x35E0C8, 1.36),
}
