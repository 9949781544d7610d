"""Turns the grid into pixels, with the light that fire and lava give."""

import numpy as np
from grid import AIR, EMBER, FIRE, GLASS, LAVA, OIL, PLANT, SAND, SMOKE, STEAM, STONE, WATER, WOOD, Cells

SHADES = {  # the darkest and the lightest of each
    FIRE: (0xFF5A1F, 0xFFE27A),
    STEAM: (0x8E9CC8, 0xC9D6F2),
    SMOKE: (0x3A3552, 0x57506E),
    OIL: (0x6B3F8F, 0x8352A8),
    WATER: (0x2478E0, 0x3C9BF5),
    LAVA: (0xE8340F, 0xFF9A28),
    SAND: (0xD9A552, 0xF7D98C),
    PLANT: (0x1F9450, 0x74DC5E),
    WOOD: (0x6B4226, 0x94623A),
    GLASS: (0x8FD8DC, 0xD8FBFA),
    STONE: (0x565A78, 0x777C9C),
    EMBER: (0x5A1A10, 0xFF7A28),
}
SKY, LIGHT = (0x120F2E, 0x3B2A63), 0xB4500F


def ramp(start: int, end: int, steps: int) -> Cells:
    """Colours as rows of red, green, blue and alpha."""
    ends = [[colour >> 16, colour >> 8 & 255, colour & 255, 255] for colour in (start, end)]
    return np.linspace(ends[0], ends[1], steps).astype(np.uint8)


# Each cell's colour under each level of light, as one number of four bytes, so that a frame is one lookup.
# The numbers after the last material are the sky's, from top to bottom.
_FIRST_SKY, _LEVELS = (EMBER + 1) << 4, 64
_UNLIT = [
    *(ramp(*SHADES.get(material, (0, 0)), 16) for material in range(EMBER + 1)),
    ramp(*SKY, 256 - _FIRST_SKY),
]
_LIT = np.concatenate(_UNLIT)[:, None].astype(int) + ramp(0, LIGHT, _LEVELS)
_PALETTE = np.minimum(_LIT, 255).astype(np.uint8).view(np.uint32).ravel()


class Colourist:
    def __init__(self, width: int, height: int) -> None:
        self._sky = np.linspace([_FIRST_SKY] * width, [255] * width, height).astype(np.uint8)
        self._light = np.zeros((height + 4, width + 4), np.uint16)  # with a dark margin

    def spread_light(self, cells: Cells) -> None:
        kinds, light = cells >> 4, self._light
        around = light[:-4, 2:-2] + light[4:, 2:-2] + light[2:-2, :-4] + light[2:-2, 4:]
        around += light[1:-3, 1:-3] + light[3:-1, 3:-1] + light[1:-3, 3:-1] + light[3:-1, 1:-3]
        is_hot = (kinds == FIRE) | (kinds == LAVA) | (kinds == EMBER)
        light[2:-2, 2:-2] = np.minimum((around >> 3) * 63 // 64 + is_hot * np.uint16(150), 1000)

    def pixels(self, cells: Cells) -> Cells:
        shown = np.where(cells >> 4 == AIR, self._sky, cells).astype(np.uint16)
        colours = _PALETTE.take(shown * _LEVELS + (self._light[2:-2, 2:-2] >> 4))
        return colours.view(np.uint8).reshape(*cells.shape, 4)
