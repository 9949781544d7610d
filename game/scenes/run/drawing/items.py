"""What a run's course holds besides its roofs: cubes and their rings, hazards, parcels and postboxes.

Each is drawn at its own x times `x_scale`, in its true shape.
"""

from dataclasses import replace
from math import sin

from game.graphics.cargo import HALO, draw_cube, draw_solid
from game.graphics.courier_effects import GEMS
from game.graphics.lighting import draw_glow
from game.play.courier import Cube
from game.play.modes import Result
from game.play.run.components import Cue, Gem, Hazard, Missed, Parcel, Postbox, SpikedRobot
from game.play.run.cutting import PERFECT_TICKS
from game.play.run.moving import ticks_until
from game.scenes.journey.drawing.sheets import POSTS, ROBOTS, THINGS
from game.scenes.style import GOLD, MIST, NIGHT, PINK, WHITE, shadowed_text
from skykit import EASINGS, DrawList, Viewport, World

RING_TICKS = 36  # for which a ring closes on its cube
_RING, _RING_SPEED = 29.0, 1.7  # px when it has closed, and px a tick
_KNOCK_TICKS = 9  # for a core to fly from its cage to its own place


def draw_gems(out: DrawList, view: Viewport, x_scale: float, world: World, seconds: float) -> None:
    left, right = (view.left - 20) / x_scale, (view.left + view.width + 20) / x_scale
    frames, turn = [out.picture_id(frame) for frame in GEMS], seconds * 12
    stamps: list[float] = []
    for _, gem in world.query(Gem):
        if left < gem.x < right:
            stamps += (frames[int(turn + gem.x / 30) % len(frames)], gem.x * x_scale, gem.y)
    out.stamps(stamps)


def draw_cubes(
    out: DrawList,
    view: Viewport,
    x_scale: float,
    world: World,
    seconds: float,
    blend: float,
    cage: tuple[Cube, int] | None,
) -> None:
    """`cage` is the last one broken, with the tick of that."""
    is_open = world.single(Result).outcome == "open"
    for entity, cube in world.query(Cube):
        if not view.sees(cube.x * x_scale, cube.y, 90):
            continue
        cube, cue = Cube(cube.x * x_scale, cube.y, cube.colour, cube.kind), world.find(entity, Cue)
        if cube.kind == "core" and cage:
            flown = EASINGS["easeOutCubic"]((world.tick + blend - 1 - cage[1]) / _KNOCK_TICKS)
            x, y = cage[0].x * x_scale, cage[0].y
            x, y = x + (cube.x - x) * flown, y + (cube.y - y) * flown
            draw_glow(out, x, y, cube.colour)
            draw_solid(out, cube, x, y, seconds)
        else:
            draw_cube(out, cube, seconds, ready=cube.kind == "rescue")
        if cube.kind == "double" and cue:  # where its core will go
            x, y = cube.x + (cue.to_x - cue.x) * x_scale, cube.y + cue.to_y - cue.y
            out.circle(x, y, 13, cube.colour, 0.7, outline=2)
        if cue and is_open and cube.kind != "rescue" and not world.has(entity, Missed):
            _draw_ring(out, cube, ticks_until(world, cue.x) + 1 - blend)


def _draw_ring(out: DrawList, cube: Cube, ticks: float) -> None:
    """One ring closes on another, and they meet at the best moment to cut."""
    if not -PERFECT_TICKS - 6 < ticks < RING_TICKS:
        return
    alpha = min(1.0, (RING_TICKS - ticks) / 12)
    if abs(ticks) <= PERFECT_TICKS + 0.5:
        out.circle(cube.x, cube.y, _RING + 4, NIGHT, 0.5, outline=9)
        out.circle(cube.x, cube.y, _RING + 2.5, GOLD, outline=6)
    elif ticks > 0:
        radius = _RING + ticks * _RING_SPEED
        out.circle(cube.x, cube.y, _RING, WHITE, 0.6 * alpha, outline=1.6)
        out.circle(cube.x, cube.y, radius + 1.5, NIGHT, 0.35 * alpha, outline=6)  # to show against the sun
        out.circle(cube.x, cube.y, radius, WHITE, alpha, outline=3)
    else:
        out.circle(cube.x, cube.y, _RING + ticks, PINK, 0.8, outline=2.5)


def draw_fixtures(out: DrawList, view: Viewport, x_scale: float, world: World, seconds: float) -> None:
    for _, postbox in world.query(Postbox):
        if view.sees(x := postbox.x * x_scale, postbox.y, 130):
            out.picture(POSTS["goal"], x, postbox.y)
    for _, hazard in world.query(Hazard):
        if view.sees(x := hazard.left * x_scale, view.y, 130):
            draw = _draw_spikes if hazard.kind == "spikes" else _draw_crate
            draw(out, view, replace(hazard, left=x, right=hazard.right * x_scale))
    for _, parcel in world.query(Parcel):
        if view.sees(x := parcel.x * x_scale, parcel.y, 48):
            y = parcel.y + 3 * sin(seconds * 4)
            out.picture(HALO, x, y)
            out.picture(THINGS["parcel"], x, y, scale_x=1.3, scale_y=1.3, angle=0.14 * sin(seconds * 3))
    for _, robot in world.query(SpikedRobot):
        if view.sees(x := robot.x * x_scale, robot.y, 48):
            _draw_robot(out, x, robot.y, seconds)


def draw_flag(out: DrawList, view: Viewport, x: float, y: float, seconds: float) -> None:
    """The furthest that the player has been. Its pole goes down behind the roofs, or into a gap."""
    if view.sees(x, view.y, 80):
        top, wave = y - 150, 3 * sin(seconds * 7)
        out.rect(x - 1.5, top, 3, max(0, view.top + view.height + 8 - top), MIST, 0.8)
        upper = (x, top + 2, x + 22, top + wave, x + 44, top + 3 - wave, x + 66, top + 2 + wave)
        lower = (x + 66, top + 28 + wave, x + 44, top + 29 - wave, x + 22, top + 26 + wave, x, top + 28)
        out.polygon((*upper, x + 58, top + 15, *lower), PINK)
        out.circle(x, top - 2, 4, GOLD)
        shadowed_text(out, "Best", x + 29, top + 15, 18, WHITE)


def _draw_spikes(out: DrawList, view: Viewport, hazard: Hazard) -> None:
    count = max(1, round((hazard.right - hazard.left) / 32))
    step = (hazard.right - hazard.left) / count
    for each in range(count):
        x = hazard.left + step * (each + 0.5)
        out.circle(x, hazard.bottom - 8, 24, 0xFF2850, 0.2)
        out.picture(THINGS["spikes"], x, hazard.bottom - 22, scale_x=step / 32, scale_y=1.45)


def _draw_crate(out: DrawList, view: Viewport, crate: Hazard) -> None:
    left, top, right, bottom = crate.left, crate.top, crate.right, crate.bottom
    middle, hook = (left + right) / 2, top - 34
    out.rect(middle - 1.2, view.top - 8, 2.4, max(0, hook - view.top + 8), 0x9AB4E0)
    out.line((left + 10, top, middle, hook, right - 10, top), 2, 0x9AB4E0)
    out.rect(middle - 6, hook - 8, 12, 13, 0xE8B84A, radius=4)
    out.rect(left, top, right - left, bottom - top, 0xA82E48, radius=4)
    out.rect(left + 3, top + 3, right - left - 6, bottom - top - 14, 0xFF5C6C, radius=2)
    for x in range(int(left) + 11, int(right) - 10, 12):
        out.rect(x, top + 7, 4, bottom - top - 22, 0xD03E58, radius=2)
    out.rect(left, bottom - 9, right - left, 9, NIGHT)
    for x in range(int(left) + 2, int(right) - 12, 16):
        out.polygon((x + 4, bottom - 8, x + 12, bottom - 8, x + 8, bottom - 1, x, bottom - 1), 0xFFCF5A)


def _draw_robot(out: DrawList, x: float, y: float, seconds: float) -> None:
    y += 2 * sin(seconds * 5)
    out.circle(x, y, 30 + 2 * sin(seconds * 9), 0xFF2850, 0.22)
    flame = 30 + 4 * sin(seconds * 40)
    out.polygon((x - 7, y + 14, x + 7, y + 14, x, y + flame), 0xFFCF5A)
    out.picture(ROBOTS["spiked-0"], x, y + 17, scale_x=-1.15, scale_y=1.15)
