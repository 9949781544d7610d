"""The rules. A cell is one byte: its material in the high four bits, and its shade in the low four.

Nothing here loops over cells. Each step pairs every cell with a neighbour, and swaps the pairs that should.
"""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]

# From light to heavy, so that a higher number sinks through a lower one. From PLANT on, nothing moves.
FIRE, STEAM, SMOKE, AIR, OIL, WATER, LAVA, SAND, PLANT, WOOD, GLASS, STONE, EMBER = range(13)
ANYTHING = slice(None)
RIGHTWARD = 1  # the bit of a fluid's shade that says which way it flows


class Reaction(NamedTuple):
    material: int
    touching: int | slice | list[int]
    becomes: int
    chance: float  # in each step that pairs the two
    discovery: str = ""


HOT = [FIRE, LAVA, EMBER]
REACTIONS = (
    Reaction(FIRE, ANYTHING, AIR, 0.07),
    Reaction(SMOKE, ANYTHING, AIR, 0.012),
    Reaction(STEAM, ANYTHING, AIR, 0.004),
    Reaction(EMBER, ANYTHING, SMOKE, 0.012),
    Reaction(AIR, EMBER, FIRE, 0.2),
    Reaction(FIRE, WATER, SMOKE, 1),
    Reaction(EMBER, WATER, WOOD, 1),
    Reaction(WATER, HOT, STEAM, 0.5, "Steam"),
    Reaction(STEAM, [STONE, GLASS], WATER, 0.03, "Rain"),
    Reaction(LAVA, WATER, STONE, 0.8, "Rock"),
    Reaction(SAND, LAVA, GLASS, 0.08, "Glass"),
    Reaction(WATER, PLANT, PLANT, 0.05, "Growth"),
    Reaction(OIL, HOT, FIRE, 0.9, "A blaze"),
    Reaction(WOOD, HOT, EMBER, 0.12, "Embers"),
    Reaction(PLANT, HOT, EMBER, 0.5, "Embers"),
)
DISCOVERIES = list(dict.fromkeys(each.discovery for each in REACTIONS if each.discovery))

# For each material and neighbour, the reaction's place in REACTIONS, and its chance out of 256.
_REACTION, _CHANCE = np.zeros((2, 16, 16), np.uint8)
for _number, _each in enumerate(REACTIONS):
    _REACTION[_each.material, _each.touching] = _number
    _CHANCE[_each.material, _each.touching] = round(255 * _each.chance)
_BECOMES = np.array([each.becomes << 4 for each in REACTIONS], np.uint8)


class Grid:
    def __init__(self, width: int, height: int, seed: int) -> None:
        self.width, self.height, self.steps = width, height, 0
        self._rng = np.random.default_rng(seed)
        self._noise = self._rng.integers(0, 256, 2 * width * height, np.uint8)
        self.cells = self._new(AIR, (height, width))

    def paint(self, x: float, y: float, radius: float, material: int, density: float = 1.0) -> None:
        """Fill a disc. Only the eraser, which is AIR, replaces what is solid."""
        top, left = max(0, int(y - radius)), max(0, int(x - radius))
        part = self.cells[top : max(0, int(y + radius) + 1), left : max(0, int(x + radius) + 1)]
        rows, columns = np.ogrid[top : top + part.shape[0], left : left + part.shape[1]]
        inside = (columns + 0.5 - x) ** 2 + (rows + 0.5 - y) ** 2 <= radius**2
        inside &= self._random(part.shape) <= 255 * density
        if material != AIR:
            inside &= part >> 4 < (PLANT if material >= PLANT else OIL)
        np.copyto(part, self._new(material, part.shape), where=inside)

    def count(self, material: int) -> int:
        return int(np.count_nonzero(self.cells >> 4 == material))

    def step(self) -> set[str]:
        """Returns the discoveries that happened."""
        self.steps += 1
        for first in (0, 1) if self.steps % 2 else (1, 0):
            self._fall(first)
            self._slide(first, rightward=bool(self._rng.integers(2)))
        self._flow(self.steps % 2)
        return self._react()

    def _fall(self, first: int) -> None:
        upper, lower = self.cells[first:-1:2], self.cells[first + 1 :: 2]
        heavy, light, dice = upper >> 4, lower >> 4, self._random(upper.shape)
        is_quick = (light == AIR) & (dice < 200)  # things sink and rise more slowly than they drop
        _swap(upper, lower, (heavy > light) & (heavy < PLANT) & (is_quick | (dice < 80)))

    def _slide(self, first: int, *, rightward: bool) -> None:
        """What cannot fall straight down goes down and to one side."""
        here, beside = (np.s_[:-1], np.s_[1:]) if rightward else (np.s_[1:], np.s_[:-1])
        upper, lower = self.cells[first:-1:2], self.cells[first + 1 :: 2]
        mover, below = upper[:, here] >> 4, lower[:, here] >> 4
        is_open = (lower[:, beside] >> 4 < mover) & (upper[:, beside] >> 4 <= mover)
        is_resting = (mover < PLANT) & (below >= mover) & (self._random(mover.shape) < 170)
        _swap(upper[:, here], lower[:, beside], is_open & is_resting)

    def _flow(self, first: int) -> None:
        """A gas, or a liquid that rests on something, goes sideways until it meets something, and turns."""
        kinds, dice = self.cells >> 4, self._random(self.cells.shape)
        flows = (kinds > AIR) & (kinds < LAVA) | (kinds == LAVA) & (dice < 40)
        flows[:-1] &= kinds[1:] >= kinds[:-1]
        drifts = (kinds < AIR) & (dice < 70)
        near, far = np.s_[:, first:-1:2], np.s_[:, first + 1 :: 2]
        left, right = self.cells[near], self.cells[far]
        goes_right, goes_left = flows[near] & (left & RIGHTWARD > 0), flows[far] & (right & RIGHTWARD == 0)
        moves = goes_right & (kinds[far] < kinds[near]) | goes_left & (kinds[near] < kinds[far])
        left ^= goes_right & ~moves
        right ^= goes_left & ~moves
        moves |= drifts[near] & (kinds[far] == AIR) | drifts[far] & (kinds[near] == AIR)
        _swap(left, right, moves)
        self.cells[:, 0] |= flows[:, 0]
        self.cells[:, -1] &= ~flows[:, -1].astype(np.uint8)

    def _react(self) -> set[str]:
        """Each cell meets one neighbour: the one above, left, below and right in turn."""
        cells, axis = self.cells, self.steps % 2
        neighbours = np.roll(cells, 1 if self.steps % 4 < 2 else -1, axis) >> 4
        neighbours.swapaxes(0, axis)[0 if self.steps % 4 < 2 else -1] = AIR  # the edges do not meet
        pairs = (cells & 0xF0 | neighbours).ravel()
        places = np.flatnonzero(self._random(pairs.shape) < _CHANCE.take(pairs))
        reactions = _REACTION.take(pairs[places])
        cells.flat[places] = _BECOMES[reactions] | self._random(places.shape) & 15
        return {REACTIONS[number].discovery for number in set(reactions.tolist())} - {""}

    def _new(self, material: int, shape: tuple[int, ...]) -> Cells:
        return self._random(shape) & np.uint8(15) | np.uint8(material << 4)

    def _random(self, shape: tuple[int, ...]) -> Cells:
        """A stretch of ready-made noise, since making it afresh would cost more than the rules do."""
        start = self._rng.integers(self.width * self.height)
        return self._noise[start : start + prod(shape)].reshape(shape)


def _swap(one: Cells, other: Cells, where: NDArray[np.bool_]) -> None:
    difference = (one ^ other) * where
    one ^= difference
    other ^= difference
