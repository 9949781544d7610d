"""A fall: the rescue cube that may catch it, and the end of the run if nothing does."""

from game.play.cargo import CARGO
from game.play.courier import HEIGHT, TUNING, Blade, Cube
from game.play.modes import Result
from game.play.run.components import Cue, Flight, Roof, Slipped, Tally
from game.play.run.cutting import cube_at_hand
from game.play.run.scoring import RESCUE_PERFECTS
from skykit import TICK, Body, Hero, World, each

_HOPELESS_DROP = 70.0  # px from anything nearby that could be landed on or cut, down to the courier's feet
_RESCUE_TICKS = 12  # from a rescue cube's appearing until the courier falls past it


@each(Hero, Body, Flight)
def catch_or_end_a_fall(world: World, entity: int, courier: Hero, body: Body, flight: Flight) -> None:
    result, tally = world.single(Result), world.single(Tally)
    if body.vy < TUNING.fall_speed or flight.ticks or result.outcome != "open":
        return
    feet_x, feet_y = body.feet()
    if feet_y < _lowest_nearby(world, feet_x, feet_y) + _HOPELESS_DROP or cube_at_hand(world):
        return
    world.emit(Slipped("fall", feet_x, feet_y))
    if tally.charge < RESCUE_PERFECTS:
        result.outcome = "lost"
        return
    tally.charge = 0
    tally.rescues += 1
    world.single(Blade).rest = 0
    flight.tumbling = True  # it slows, so the cube is straight ahead of it whether or not it has hit a wall
    x, y = feet_x + body.vx * TICK * _RESCUE_TICKS * 0.6, feet_y + body.vy * TICK * _RESCUE_TICKS
    cargo = CARGO["rescue"]
    world.spawn(Cue(x, y, "cut", launch=cargo.launch), Cube(x, y - HEIGHT / 2, cargo.colour, "rescue"))


def _lowest_nearby(world: World, x: float, y: float) -> float:
    """Of what the courier could still reach."""
    heights = [roof.top for _, roof in world.query(Roof) if roof.left - 200 < x < roof.right + 60]
    heights += [cue.y for _, cue in world.query(Cue) if -260 < cue.x - x < 200]
    return max(heights, default=y - _HOPELESS_DROP)
