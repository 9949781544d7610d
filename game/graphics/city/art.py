"""Where each picture of the buildings is in the art, and the room that it takes.

`game.tools.art` draws the sheets from these names.
"""

from typing import NamedTuple

from game.graphics.lighting import Lamp
from skykit import Animation, Picture, Sheet

AMBER, ROSE, CYAN, IVORY = 0xFFB054, 0xFF5C9E, 0x58D8FF, 0xFFE2B0

DARK_WINDOWS, LIT_WINDOWS = 2, 4  # frames of each kind, in this order
_ROW = DARK_WINDOWS + LIT_WINDOWS
_WINDOW_SHEET = Sheet("windows", 64, 64, _ROW, (32, 32))
_WINDOW_KINDS = ("arched", "shuttered", "balcony", "factory", "strip", "cargo", "lancet", "deco", "pane")
WINDOWS = {
    kind: [_WINDOW_SHEET[row * _ROW + frame] for frame in range(_ROW)]
    for row, kind in enumerate(_WINDOW_KINDS)
}
# Translucent, so that each suits a wall of any colour.
TEXTURES = {
    name: _WINDOW_SHEET[len(WINDOWS) * _ROW + frame] for frame, name in enumerate(("brick", "ribs", "stone"))
}


class Ornament(NamedTuple):
    """A sign, a clock or the like, which takes the place of some windows."""

    picture: Picture
    bays: int
    storeys: int
    glow: int | None = None


_ORNAMENT_SHEET = Sheet("ornaments", 128, 128, 4, (64, 64))
_ORNAMENTS: dict[str, tuple[int, int, int | None]] = {
    "hotel": (1, 2, ROSE),
    "noodles": (2, 1, AMBER),
    "jazz": (2, 1, CYAN),
    "cafe": (2, 1, AMBER),
    "floodlight": (2, 2, AMBER),
    "pier": (2, 1, AMBER),
    "fish": (2, 1, CYAN),
    "anchor": (1, 2, ROSE),
    "clock": (2, 2, IVORY),
    "rose-window": (2, 2, ROSE),
    "banner": (1, 2, None),
    "fire-escape": (2, 1, None),
}
ORNAMENTS = {
    name: Ornament(_ORNAMENT_SHEET[frame], *rest) for frame, (name, rest) in enumerate(_ORNAMENTS.items())
}

_MOVING_SHEET = Sheet("moving", 48, 64, 8, (24, 60))
SMOKE = Animation(_MOVING_SHEET, range(8), 130)
PENNANT = Animation(_MOVING_SHEET, range(8, 14), 110)
BIRD_SHEET = Sheet("moving", 32, 32, 4, (16, 32), (0, 128))  # standing, pecking, wings up and wings down


class Prop(NamedTuple):
    """Something that stands on a roof, behind the play. Places are from the middle of its foot."""

    picture: Picture
    width: float
    height: float
    lamp: Lamp | None = None
    moving: tuple[Animation, float, float] | None = None


PROP_SIDE = 160
_PROP_SHEET = Sheet("props", PROP_SIDE, PROP_SIDE, 5, (PROP_SIDE / 2, PROP_SIDE), gap=32)
_PROPS: dict[str, tuple[float, float, Lamp | None, tuple[Animation, float, float] | None]] = {
    "street-lamp": (56, 108, Lamp(10, -56, 96, AMBER), None),
    "tank": (60, 104, None, None),
    "washing": (124, 60, None, None),
    "festoon": (124, 80, Lamp(0, -48, 90, AMBER), None),
    "billboard": (92, 92, Lamp(0, -58, 104, ROSE), None),
    "garden": (92, 70, None, None),
    "chimney": (28, 56, None, (SMOKE, -4, -54)),
    "aerial": (30, 62, None, None),
    "plant": (28, 30, None, None),
    "dock-lamp": (56, 124, Lamp(0, -56, 108, AMBER), None),
    "derrick": (124, 126, None, None),
    "signal-mast": (120, 104, None, None),
    "nets": (92, 60, None, None),
    "cowl": (28, 44, None, (SMOKE, -10, -32)),
    "bollards": (56, 22, None, None),
    "flagpole": (30, 92, None, (PENNANT, -20, -64)),
    "bunting": (124, 84, None, None),
    "lanterns": (92, 84, Lamp(0, -52, 92, IVORY), None),
    "fir": (58, 92, None, None),
    "telescope": (56, 60, None, None),
    "vane": (30, 62, None, None),
    "balustrade": (60, 22, None, None),
    "downlight": (0, 0, Lamp(0, -104, 84, AMBER), None),  # hangs from the top of its frame
}
PROPS = {name: Prop(_PROP_SHEET[frame], *rest) for frame, (name, rest) in enumerate(_PROPS.items())}
