"""How the courier runs, jumps and flies, and what on the roofs can trip it."""

from copy import copy

from game.play.cargo import DASH_BOOST
from game.play.courier import TUNING, Cut, Jumped, Landed
from game.play.modes import Result
from game.play.run.components import Cue, Flight, Hazard, HitWall, IceBroke, Roof, Slipped
from game.play.run.course.route import Route
from skykit import TICK, A, Body, Box, Hero, World, each, launch, leap, travel

ICE_TICKS = 26  # that thin ice bears the courier
_SOON_TICKS = 6  # a press this long before a landing is remembered, and jumps
_FORGIVEN = 5.0  # px of overlap with a hazard that do no harm
_SOLID_AGAIN_TICKS = 3  # before the end of a rescue


def ticks_until(world: World, x: float) -> float:
    """Until the courier's middle is at x, or since it was, as a negative number."""
    here = world.single(Body).centre_x
    return (x - here) / (world.single(Route).pace(here) * TICK) - world.single(Flight).dash * DASH_BOOST


@each(Hero, Body, Flight)
def run_and_jump(world: World, entity: int, courier: Hero, body: Body, flight: Flight) -> None:
    is_open, was_moving = world.single(Result).outcome == "open", body.vx > 0
    if is_open and not flight.tumbling:
        body.vx = world.single(Route).pace(body.centre_x) * (1 + DASH_BOOST if flight.dash else 1)
    else:
        body.vx *= 0.93
    pressed = is_open and bool(world.controls.pressed & A) and not world.events(Cut)
    if flight.dash:
        flight.dash -= 1
    elif leap(courier, body, TUNING, pressed, bool(world.controls.held & A)):
        world.emit(Jumped())
    courier.wall_memory = 0  # its speed comes from the course, so there is none to give back

    falling_speed = body.vy
    if flight.ticks:
        flight.ticks -= 1
        body.vy += flight.lift
    flight.rescued = flight.rescued and flight.ticks > _SOLID_AGAIN_TICKS
    in_front = flight.rescued or flight.tumbling
    contacts = travel(courier, body, TUNING, [] if in_front else roofs_near(world, body))
    if contacts.floor:
        flight.ticks, flight.dash, flight.aloft = 0, 0, False
    else:
        body.vy = falling_speed
    if contacts.impact:
        world.emit(Landed(contacts.impact))
    if contacts.wall and was_moving:
        world.emit(HitWall())


@each(Hero, Body, Flight)
def touch_hazards(world: World, entity: int, courier: Hero, body: Body, flight: Flight) -> None:
    if flight.rescued or flight.tumbling:
        return
    for _, hazard in world.query(Hazard):
        across = hazard.left + _FORGIVEN - body.width < body.x < hazard.right - _FORGIVEN
        if across and hazard.top + _FORGIVEN - body.height < body.y < hazard.bottom - _FORGIVEN:
            flight.tumbling, flight.ticks = True, 0
            launch(courier, body, 260.0 if hazard.kind == "spikes" else 0.0)
            x = min(max(body.centre_x, hazard.left), hazard.right)
            world.emit(Slipped(hazard.kind, x, hazard.top if hazard.kind == "spikes" else hazard.bottom))
            return


@each(Hero, Body, Flight)
def break_thin_ice(world: World, entity: int, courier: Hero, body: Body, flight: Flight) -> None:
    spans = world.query(Roof) if courier.grounded else ()
    under = [(span, roof) for span, roof in spans if roof.ice and roof.left < body.centre_x < roof.right]
    flight.on_ice = flight.on_ice + 1 if under else 0
    if flight.on_ice > ICE_TICKS:
        [(span, roof)] = under
        world.despawn(span)
        for found, cue in world.query(Cue):
            if roof.left < cue.to_x < roof.right:  # so that no rescue aims at it
                world.despawn(found)
        world.emit(IceBroke(roof))
        world.emit(Slipped("ice", *body.feet()))


def is_about_to_land(world: World, courier: Hero, body: Body) -> bool:
    """The first rules use this and `roofs_near` too, so neither may change its results."""
    courier, body, roofs = copy(courier), copy(body), roofs_near(world, body)
    for _ in range(_SOON_TICKS):
        leap(courier, body, TUNING, False, True)
        if travel(courier, body, TUNING, roofs).floor:
            return True
    return False


def roofs_near(world: World, body: Body) -> list[Box]:
    x = body.x
    return [
        Box(roof.left, roof.top, roof.right, roof.top + 4000)
        for _, roof in world.query(Roof)
        if roof.left - 100 < x < roof.right + 100
    ]
