"""A gem that turns: an octahedron, a quarter turn over the sheet."""

from math import cos, pi, sin

from game.tools.art.svg import circle, document, hex_colour, placed, polygon
from skykit import mix

FRAMES = 8


def sheet() -> str:
    return document(
        32 * FRAMES, 32, (placed(32 * number + 16, 16, frame(number)) for number in range(FRAMES))
    )


def frame(number: int) -> str:
    parts = [circle(0, 0, 14, "#ffd76a", 0.1), circle(0, 0, 10.5, "#ffd76a", 0.14)]
    half = 8 * max(abs(sin((side + number / FRAMES + 0.5) * pi / 2)) for side in range(2)) + 1.5
    parts.append(polygon("#8c3b48", -half, 0, 0, -12.6, half, 0, 0, 12.6))  # a rim, to show against the sun
    for side in range(4):
        facing = (side + number / FRAMES) * pi / 2
        if cos(facing) > 0.01:
            left, right, light = 8 * sin(facing - pi / 4), 8 * sin(facing + pi / 4), (1 - sin(facing)) / 2
            parts.append(polygon(hex_colour(mix(0xFFB62E, 0xFFF8D0, light)), left, 0.3, 0, -10.5, right, 0.3))
            parts.append(polygon(hex_colour(mix(0xE07F1A, 0xFFD84E, light)), left, 0, 0, 10.5, right, 0))
    return "".join(parts)
