"""What the courier picks up and delivers, the chain, and the score."""

from game.play.courier import Cut
from game.play.modes import Result
from game.play.run import components
from game.play.run.components import Flight, Gem, Parcel, Postbox, Slipped, Tally
from game.play.run.course.route import DISTRICTS, METRE, Route
from skykit import Body, World, each

GEM_POINTS = 2
CUT_POINTS, PARCEL_POINTS, POSTBOX_POINTS = 10, 50, 100  # these are multiplied by the chain
CUTS_A_STEP, TOP_MULTIPLIER = 3, 10
RESCUE_PERFECTS = 10
_REACH_X, _REACH_Y = 26.0, 36.0
_PARCEL_REACH_Y = 64.0  # wide enough for the flight after any cut but a late Graze


@each(Body, Flight)
def collect(world: World, entity: int, body: Body, flight: Flight) -> None:
    if flight.tumbling or world.single(Result).outcome != "open":
        return
    tally, x, y = world.single(Tally), body.centre_x, body.centre_y
    left, right = x - _REACH_X, x + _REACH_X
    for found, gem in world.query(Gem):
        if left < gem.x < right and abs(gem.y - y) < _REACH_Y:
            world.despawn(found)
            tally.gems += 1
            world.emit(components.GemTaken(gem))
    for found, parcel in world.query(Parcel):
        if left < parcel.x < right and abs(parcel.y - y) < _PARCEL_REACH_Y:
            world.despawn(found)
            tally.parcels += 1
            world.emit(components.ParcelTaken(parcel))
            _award(world, PARCEL_POINTS, parcel.x, parcel.y)
        elif parcel.x <= left and not world.has(found, components.Missed):
            world.add(found, components.Missed())
            tally.parcels_missed += 1
    for _, postbox in world.query(Postbox):
        if postbox.x <= x and postbox.number > tally.postboxes:
            _deliver(world, postbox)


def keep_score(world: World) -> None:
    result, tally = world.single(Result), world.single(Tally)
    if result.outcome != "open":
        return
    for slip in world.events(Slipped):
        length, tally.chain, tally.multiplier = tally.chain, 0, 1
        if length:
            world.emit(components.ChainBroken(length, slip))
    for cut in world.events(Cut):
        if cut.cube.kind != "rescue":
            _count_cut(world, tally, cut)
    tally.metres = int(world.single(Body).centre_x / METRE)
    result.score = tally.metres + GEM_POINTS * tally.gems + tally.bonus
    if world.single(Route).ends_at_dawn and tally.postboxes == DISTRICTS:
        result.outcome = "won"


def _count_cut(world: World, tally: Tally, cut: Cut) -> None:
    tally.cuts += 1
    if cut.grade != "graze":
        tally.chain += 1
        tally.best_chain = max(tally.best_chain, tally.chain)
        tally.multiplier = min(TOP_MULTIPLIER, 1 + tally.chain // CUTS_A_STEP)
    _award(world, 2 * CUT_POINTS if cut.grade == "perfect" else CUT_POINTS, cut.cube.x, cut.cube.y)
    if cut.grade == "perfect":
        tally.perfects += 1
        if world.single(Route).twist.rescues and tally.charge < RESCUE_PERFECTS:
            tally.charge += 1
            if tally.charge == RESCUE_PERFECTS:
                world.emit(components.RescueEarned())


def _deliver(world: World, postbox: Postbox) -> None:
    world.single(Tally).postboxes = postbox.number
    world.emit(components.Delivered(postbox))
    _award(world, POSTBOX_POINTS, postbox.x, postbox.y - 90)


def _award(world: World, points: int, x: float, y: float) -> None:
    tally = world.single(Tally)
    tally.bonus += points * tally.multiplier
    world.emit(components.Scored(points * tally.multiplier, x, y))
