"""Each swipe is a blade. It is judged along its whole path, so no speed steps over a target."""

from itertools import pairwise
from math import sqrt

from game.play.slice.components import Round, Target, TargetStruck
from skykit import TICK_MS, Stroke, World

REACH = 50.0  # from a target's middle


def swing_blades(world: World) -> None:
    strokes = world.controls.strokes
    for entity, target in world.query(Target):
        x, y = target.on_screen
        still_inside = []
        for stroke in strokes:
            points = list(zip(stroke.points[::2], stroke.points[1::2], strict=True))
            movement = _movement_at(x, y, points, stroke)
            if movement is None:
                continue
            if target.health:
                _strike(world, target, stroke.swipe, *movement)
            still_inside.append(stroke.swipe)
        target.touched_by = tuple(still_inside)
        target.cut_by = tuple(swipe for swipe in target.cut_by if swipe in still_inside)
        if not target.health:
            world.despawn(entity)


def _movement_at(
    x: float, y: float, points: list[tuple[int, int]], stroke: Stroke
) -> tuple[float, float] | None:
    """How far the blade goes in a sixtieth of a second, and which way, where it first comes in reach."""
    length, heading = 0.0, None
    for (from_x, from_y), (to_x, to_y) in pairwise(points if len(points) > 1 else points * 2):
        across, down = to_x - from_x, to_y - from_y
        squared = across * across + down * down
        length += sqrt(squared)
        along = min(1.0, max(0.0, ((x - from_x) * across + (y - from_y) * down) / (squared or 1)))
        gap_x, gap_y = from_x + across * along - x, from_y + down * along - y
        if heading in (None, (0.0, 0.0)) and gap_x * gap_x + gap_y * gap_y <= REACH * REACH:
            heading = (across / sqrt(squared or 1), down / sqrt(squared or 1))
    if heading is None:
        return None
    speed = length * TICK_MS / stroke.ms
    return heading[0] * speed, heading[1] * speed


def _strike(world: World, target: Target, swipe: int, move_x: float, move_y: float) -> None:
    """A blade is judged on each tick inside a target. It counts once as a nudge, and once as a cut."""
    game, force = world.single(Round), 1 / (0.25 + 0.75 * world.speed)
    push_x, push_y = force * move_x, force * move_y
    push = sqrt(push_x * push_x + push_y * push_y)
    cut = push > game.cut_speed
    if swipe in target.touched_by and (not cut or swipe in target.cut_by or game.judges_once):
        return
    target.vx += 0.1 * push_x
    target.vy += 0.1 * push_y
    target.spin = (target.spin[0] + 0.001 * push_y, target.spin[1] + 0.001 * push_x, target.spin[2])
    if cut:
        target.cut_by += (swipe,)
        target.health -= 1
    world.emit(TargetStruck(target, swipe, push, (push_x / (push or 1), push_y / (push or 1)), force, cut))
