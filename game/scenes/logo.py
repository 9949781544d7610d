"""The game's name, which a blade cuts in two."""

from math import cos, sin

from skykit import EASINGS, DrawList, Picture, Viewport

WIDTH, HEIGHT, _CUT = 384, 80, 44
_TILT = -0.05
_HALVES = (
    Picture("logo", 0, 0, WIDTH, _CUT, WIDTH / 2, _CUT),
    Picture("logo", 0, _CUT, WIDTH, HEIGHT - _CUT, WIDTH / 2, 0),
)


def draw_logo(out: DrawList, ui: Viewport, x: float, y: float, width: float, seconds: float) -> None:
    """Centred on (x, y) in interface units. It leaves the space its own."""
    out.space(ui.pixel_scale * width / WIDTH, x * ui.pixel_scale, y * ui.pixel_scale)
    along_x, along_y = cos(_TILT), sin(_TILT)
    parted = EASINGS["easeOutQuint"]((seconds - 0.55) / 0.7)
    for half, side in zip(_HALVES, (1, -1), strict=True):
        slide, lift = side * 3 * parted, side * 1.3 * parted
        out.picture(half, slide * along_x, slide * along_y - lift, angle=_TILT)
    tip = WIDTH * (1.1 * EASINGS["easeOutCubic"]((seconds - 0.4) / 0.25) - 0.55)
    if seconds > 0.4:
        tail, belly = -WIDTH * 0.55, 1.1 + 4 * (1 - parted)
        middle = (tail + 3 * tip) / 4
        points = ((tail, 0.0), (middle, -belly), (tip, 0.0), (middle, belly))
        out.polygon([value for a, b in points for value in (a * along_x, a * along_y + b)], 0xFFE9B8)
