"""Plays the slicer by itself, for the tests and the benchmark."""

from game.play.slice.components import Target
from skykit import Controls, Stroke, World

_SWIPE_TICKS = 4


def slice_controls(world: World) -> Controls:
    """A quick swipe through the lowest target that has stopped rising, with a rest after each."""
    swipe, tick = divmod(world.tick, 3 * _SWIPE_TICKS)
    ripe = [target for _, target in world.query(Target) if target.vy > -3]
    if not ripe or tick >= _SWIPE_TICKS:
        return Controls()
    x, y = map(round, max(ripe, key=lambda target: target.y).on_screen)
    start, end, way = 70 * tick - 140, 70 * tick - 70, 1 if swipe % 2 else -1
    return Controls(strokes=(Stroke(swipe, (x + way * start, y - start // 3, x + way * end, y - end // 3)),))
