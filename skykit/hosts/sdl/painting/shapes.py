"""Smooth, translucent shapes in device pixels, built from pygame's hard-edged and opaque ones."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, ceil, cos, floor, hypot, pi, sin

import pygame
from pygame import Rect, Surface

from skykit.engine.graphics.draw_list import mix
from skykit.hosts.sdl.painting.cache import BRIEF, LINGERING, SurfaceCache
from skykit.hosts.sdl.painting.surfaces import blank, decode, opacity, rgb, snap

Point = tuple[float, float]  # whole numbers are the centres of pixels, as `aalines` has them
Colour = tuple[int, int, int]

VEIL_PIXELS = 40_000  # a translucent box is one small sheet, repeated
KEPT_PIXELS = 40_000  # a rounded box up to this size is kept whole, and is one blit
FAR = 20_000  # px; pygame walks every pixel of an edge, even off the surface
LARGEST_RADIUS = 2048  # px


def fill_box(target: Surface, box: Rect, colour: Colour, alpha: float) -> None:
    box = box.clip(target.get_clip())
    if not box:
        return
    if alpha >= 1:
        target.fill(colour, box)
        return
    veil = blank(box.width, min(box.height, VEIL_PIXELS // box.width + 1))
    veil.fill((*colour, opacity(alpha)))
    for top in range(box.top, box.bottom, veil.height):
        target.blit(veil, (box.left, top), (0, 0, box.width, box.bottom - top))


def fill_gradient(target: Surface, box: Rect, top: int, bottom: int) -> None:
    clip = target.get_clip()
    for start, end, colour in _bands(box.height, top, bottom):
        if visible := clip.clip(box.left, box.top + start, box.width, end - start):
            target.fill(colour, visible)


@lru_cache(maxsize=32)
def _bands(height: int, top: int, bottom: int) -> list[tuple[int, int, Colour]]:
    """One solid band for each step that the colour takes: where it starts and ends, and its colour."""
    steps = max(abs(a - b) for a, b in zip(rgb(top), rgb(bottom), strict=True))
    count = min(height, steps + 1)
    return [
        (height * band // count, height * (band + 1) // count, rgb(mix(top, bottom, (band + 0.5) / count)))
        for band in range(count)
    ]


def fill_rounded(
    target: Surface, cache: SurfaceCache, box: Rect, radius: float, outline: int, colour: Colour, alpha: float
) -> None:
    """With an `outline`, only a band that wide."""
    style = (radius, outline, colour, alpha)
    if box.width * box.height > KEPT_PIXELS:
        _fill_in_parts(target, cache, box, *style)
        return

    def whole() -> Surface:
        sheet = blank(*box.size)
        _fill_in_parts(sheet, cache, sheet.get_rect(), *style)
        return sheet

    target.blit(cache.get((box.size, style), whole, BRIEF), box)


def _fill_in_parts(
    target: Surface, cache: SurfaceCache, box: Rect, radius: float, outline: int, colour: Colour, alpha: float
) -> None:
    """Four corners and the straight parts between them."""
    x, y, width, height = box
    radius = min(snap(radius * 2) / 2, width / 2, height / 2, LARGEST_RADIUS)
    if 2 * outline >= min(width, height):
        outline = 0
    size = max(ceil(radius), outline)
    left, top = min(size, width // 2), min(size, height // 2)
    right, bottom = min(size, width - left), min(size, height - top)
    across, down = width - left - right, height - top - bottom
    if size:
        corners = cache.get((radius, outline), lambda: _corners(size, radius, outline), LINGERING).copy()
        corners.fill((*colour, opacity(alpha)), special_flags=pygame.BLEND_RGBA_MULT)
        for to_x, from_x, columns in (x, 0, left), (box.right - right, 2 * size - right, right):
            for to_y, from_y, rows in (y, 0, top), (box.bottom - bottom, 2 * size - bottom, bottom):
                target.blit(corners, (to_x, to_y), (from_x, from_y, columns, rows))
    straights = [
        (x + left, y, across, outline or top),
        (x + left, box.bottom - (outline or bottom), across, outline or bottom),
        (x, y + top, outline or width, down),
        (box.right - outline, y + top, outline, down),
    ]
    for straight in straights:
        if straight[2] and straight[3]:
            fill_box(target, Rect(straight), colour, alpha)


def _corners(size: int, radius: float, outline: int) -> Surface:
    """The four corners of a white box, side by side."""

    def edge(inset: int) -> str:
        bend, far = max(radius - inset, 0), size + 1
        arc = f"A{bend} {bend} 0 0 1 {inset + bend} {inset}" if bend else ""
        return f"M{inset} {far}V{inset + bend}{arc}H{far}V{far}Z"

    path = f'<path fill="#fff" fill-rule="evenodd" d="{edge(0)}{edge(outline) if outline else ""}"/>'
    corner = decode(f'<svg width="{size}" height="{size}">{path}</svg>'.encode(), ".svg").convert_alpha()
    corners = blank(2 * size, 2 * size)
    for column, row in (0, 0), (1, 0), (0, 1), (1, 1):
        corners.blit(pygame.transform.flip(corner, bool(column), bool(row)), (column * size, row * size))
    return corners


def fill_shapes(target: Surface, shapes: Sequence[Sequence[Point]], colour: Colour, alpha: float) -> None:
    """Fill polygons as one shape, so that where they overlap it is no darker."""
    xs = [x for shape in shapes for x, _ in shape]
    ys = [y for shape in shapes for _, y in shape]
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    clip = target.get_clip()
    if left > clip.right or top > clip.bottom or right < clip.left - 1 or bottom < clip.top - 1:
        return
    box = clip.clip(floor(left) - 1, floor(top) - 1, ceil(right - left) + 4, ceil(bottom - top) + 4)
    if right - left > FAR or bottom - top > FAR:
        shapes = [cut for shape in shapes if len(cut := _cut_to(shape, clip.inflate(8, 8))) > 2]
    if alpha >= 1:
        for shape in shapes:
            _fill_polygon(target, shape, colour)
    elif box:
        sheet = blank(*box.size)
        sheet.fill((*colour, 0))
        for shape in shapes:
            _fill_polygon(sheet, [(x - box.x, y - box.y) for x, y in shape], colour)
        sheet.set_alpha(opacity(alpha))
        target.blit(sheet, box)


def _fill_polygon(target: Surface, points: Sequence[Point], colour: Colour) -> None:
    """A smooth outline, and a hard fill drawn half a pixel inside it so that its steps do not show."""
    normals = []
    area = perimeter = 0.0
    last_x, last_y = points[-1]
    for x, y in points:
        length = hypot(x - last_x, y - last_y) or 1.0
        normals.append(((last_y - y) / length, (x - last_x) / length))
        perimeter += length
        area += last_x * y - x * last_y
        last_x, last_y = x, y
    inward = 0.5 if area > 0 else -0.5
    inner, seam = [], []
    next_x, next_y = normals[0]
    for (x, y), (normal_x, normal_y) in zip(reversed(points), reversed(normals), strict=True):
        mitre = inward / max(1 + normal_x * next_x + normal_y * next_y, 0.25)
        inset_x, inset_y = (normal_x + next_x) * mitre, (normal_y + next_y) * mitre
        inner.append((x + inset_x + 0.5, y + inset_y + 0.5))
        seam.append((x + 2 * inset_x, y + 2 * inset_y))
        next_x, next_y = normal_x, normal_y
    if abs(area) > 2:
        pygame.draw.polygon(target, colour, inner)
    if abs(area) > 1.4 * perimeter:  # the fill's corners are whole pixels, which leaves specks
        pygame.draw.aalines(target, colour, True, seam)
    pygame.draw.aalines(target, colour, True, points)


def _cut_to(points: Sequence[Point], box: Rect) -> Sequence[Point]:
    """The part of a polygon inside a box, cut along one side at a time."""
    for axis, limit, sign in (0, box.left, 1), (0, box.right, -1), (1, box.top, 1), (1, box.bottom, -1):
        kept = []
        for start, end in pairwise([*points, *points[:1]]):
            before, after = (start[axis] - limit) * sign, (end[axis] - limit) * sign
            if before >= 0:
                kept.append(start)
            if (before >= 0) != (after >= 0):
                part = before / (before - after)
                kept.append((start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part))
        points = kept
    return points


def stroke(target: Surface, points: Sequence[Point], width: float, colour: Colour, alpha: float) -> None:
    """A line as a run of capsules."""
    radius = max(width - 1, 0) / 2  # their smooth outline adds half a pixel
    steps = min(2 + int(radius / 1.5), 12)
    capsules = []
    for (x0, y0), (x1, y1) in pairwise(points):
        side = atan2(y1 - y0, x1 - x0) - pi / 2
        turns = [side + pi * step / steps for step in range(steps + 1)]
        cap = [(radius * cos(turn), radius * sin(turn)) for turn in turns]
        capsules.append([(x1 + x, y1 + y) for x, y in cap] + [(x0 - x, y0 - y) for x, y in cap])
    fill_shapes(target, capsules, colour, alpha * min(width, 1))
