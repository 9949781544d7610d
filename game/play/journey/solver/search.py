"""Searches the real rules for a way to win, with buttons only and no faster than a person can press them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf

from game.formats.kinds import CUBE, PLATFORM, kind_named
from game.formats.level import TILE, Point
from game.formats.replay import Recording, Setup
from game.play.courier import TUNING, Blade, Cube, in_reach
from game.play.journey import rules
from game.play.journey.blocks import BLOCKS, CRUMBLE_TICKS, is_breakable, platform_place
from game.play.journey.components import FULL_HEALTH, Awake, Crumbling, Progress, Vitals, flagged
from game.play.journey.robot_components import Robot
from game.play.journey.solver.routes import Cell, Routes, cell_of
from game.play.journey.terrain import Item, Terrain
from game.play.modes import ReadAsset, Result
from game.play.replays import Recorder
from skykit import LEFT, RIGHT, A, B, Body, Controls, Hero, Snapshot, World

HOLD_TICKS = 6  # the least that any input lasts
WAIT_TICKS = 30
# Of the patience, where the route estimate shows no way: a long search seldom finds one.
_UNGUIDED_SHARE = 1 / 60
# What makes one state less promising than another, all in tiles.
_PER_MOVE, _PER_WAIT, _PER_CHANGE, _PER_VISIT, _PER_WOUND, _LOST = 0.22, 0.05, 0.06, 0.05, 25.0, 14.0


@dataclass(slots=True)
class _Node:
    before: "_Node | None"
    held: int
    ticks: int
    cost: float  # of the way here
    distance: float  # still to go, as last known


@dataclass(frozen=True, slots=True)
class _Leg:
    """One part of the way: to any of some cells, until something is true."""

    cells: list[Cell]
    done: Callable[[World], bool]


class Solver:
    """Call `work` until it returns True. Giving up proves nothing: the search is a guided guess."""

    def __init__(
        self,
        setup: Setup,
        read_asset: ReadAsset,
        *,
        waypoints: Sequence[Point] = (),
        parcels: bool = False,
        running: bool = True,
        patience: int = 6000,
    ) -> None:
        """`waypoints` are px to pass on the way. It gives up after `patience` states with no progress."""
        self.recording: Recording | None = None
        self.progress = 0.0  # from 0 to 1
        self.states = 0
        self._setup, self._read_asset, self._running, self._patience = setup, read_asset, running, patience
        self._world = rules.build(setup, read_asset)
        self._terrain = self._world.service(Terrain)
        self.furthest = self._terrain.start  # the feet of the most promising state so far
        self._routes = Routes(self._terrain, (TUNING.run_speed if running else TUNING.walk_speed) / TILE)
        self._legs = [_through(point) for point in waypoints]
        self._legs += [_to_parcel(parcel) for parcel in self._terrain.parcels if parcels]
        self._legs.append(_Leg([cell_of(goal) for goal in self._terrain.goals], _has_won))
        self._steps = self._solve()

    def work(self, steps: int = 1) -> bool:
        """Do a slice of the search; a step is about six ticks' work. Returns whether it is over."""
        return any(next(self._steps, True) for _ in range(steps))

    def _solve(self) -> Iterator[None]:
        if not self._terrain.goals:
            return
        yield from self._routes.survey()
        node: _Node | None = _Node(None, 0, 0, 0.0, inf)
        for number, leg in enumerate(self._legs):
            found: list[_Node] = []
            assert node is not None
            start = self._world.snapshot()
            yield from self._search(node, leg, number, found)
            if not found:
                self._world.restore(start)
                yield from self._search_from_nearest(node, leg, number, found)
            if not found:
                return
            node = found[0]
        holds = []
        while node and node.before:
            holds.append((node.held, node.ticks))
            node = node.before
        world = rules.build(self._setup, self._read_asset)
        recorder, earlier = Recorder(self._setup, world), 0
        for held, ticks in reversed(holds):
            _hold(recorder.step, earlier, held, ticks)
            earlier = held
            yield None
        self.recording, self.progress = recorder.recording(), 1.0

    def _search_from_nearest(
        self, start: _Node, leg: _Leg, number: int, found: list[_Node]
    ) -> Iterator[None]:
        """Where the estimate shows no way, go to its place nearest the target, and try from there."""
        if self._shows_a_way():
            return
        x, y = self._knees()
        reached: list[Cell] = []
        yield from self._routes.explore((int(x // TILE), int(y // TILE)), reached)
        column, row = min(reached, key=lambda cell: _tiles_apart(cell[0], cell[1], leg.cells))
        nearest: list[_Node] = []
        yield from self._search(start, _through(((column + 0.5) * TILE, (row + 0.5) * TILE)), number, nearest)
        if nearest:
            yield from self._search(nearest[0], leg, number, found)

    def _search(self, start: _Node, leg: _Leg, number: int, found: list[_Node]) -> Iterator[None]:
        """Best first. A place grows less promising each time it is tried, which leads out of dead ends."""
        yield from self._routes.aim(leg.cells)
        world, courier = self._world, self._world.named("courier") or 0
        start.distance = self._distance(leg, None)
        whole, nearest, stalled = max(1.0, start.distance), inf, 0
        queue: list[tuple[float, int, int, Cell, _Node, Snapshot]] = [
            (0.0, 0, 0, (0, 0), start, world.snapshot())
        ]
        seen: set[tuple[object, ...]] = set()
        visits: Counter[Cell] = Counter()
        patience = self._patience * (1 if self._shows_a_way() else _UNGUIDED_SHARE)
        while queue and stalled < patience:
            rank, order, tried, place, node, snapshot = heappop(queue)
            if visits[place] > tried + 4:
                heappush(
                    queue,
                    (
                        rank + _PER_VISIT * (visits[place] - tried),
                        order,
                        visits[place],
                        place,
                        node,
                        snapshot,
                    ),
                )
                continue
            visits[place] += 1
            stalled += 1
            self.progress += (1 - self.progress) / (1 + patience)  # giving up is an answer too
            world.restore(snapshot)
            for count, (held, ticks) in enumerate(self._choices()):
                if count:
                    world.restore(snapshot)
                _hold(world.step, node.held, held, ticks)
                self.states += 1
                yield None
                body, vitals = world.get(courier, Body), world.get(courier, Vitals)
                cost = node.cost + (_PER_WAIT if ticks > HOLD_TICKS else _PER_MOVE)
                cost += _PER_CHANGE * (held ^ node.held).bit_count()
                child = _Node(node, held, ticks, cost, self._distance(leg, node))
                if leg.done(world):
                    found.append(child)
                    return
                if vitals.down or _has_won(world) or (key := self._key(held)) in seen:
                    continue
                seen.add(key)
                if child.distance < nearest - 0.5:
                    nearest, stalled, self.furthest = child.distance, 0, body.feet()
                    done = max(0.0, 1 - nearest / whole) if leg in self._legs else 0.0  # not on a detour
                    self.progress = max(self.progress, (number + done) / len(self._legs))
                place = (int(body.x // TILE), int(body.y // TILE))
                rank = (
                    child.distance
                    + cost
                    + _PER_WOUND * (FULL_HEALTH - vitals.health)
                    + _PER_VISIT * visits[place]
                )
                heappush(queue, (rank, -self.states, visits[place], place, child, world.snapshot()))

    def _distance(self, leg: _Leg, before: _Node | None) -> float:
        world = self._world
        _, courier, body = world.query(Hero, Body)[0]
        x, y = self._knees()
        rise = (
            3 if courier.grounded else int(max(0.0, -body.vy) ** 2 / (2 * TUNING.held_gravity) / TILE + 0.5)
        )
        if not courier.grounded and not world.single(Blade).rest:
            cubes = [
                awake
                for _, cube, awake in world.query(Cube, Awake)
                if in_reach(courier, body, cube.x, cube.y)
            ]
            rise = max((kind_named(self._terrain.items[each.item].kind).lift for each in cubes), default=rise)
        waiting = courier.grounded and world.single(Vitals).riding < 0
        distance = self._routes.distance(x, y, rise, None if waiting else self._is_at)
        if distance < inf:
            return distance
        straight = _tiles_apart(x / TILE, y / TILE, leg.cells)
        if (
            before is None or courier.grounded
        ):  # the route estimate knows no way from here, but there may be one
            return (
                2 * straight + 4 * _LOST
                if before is None
                else max(2 * straight + 4 * _LOST, before.distance - _LOST)
            )
        return before.distance + _LOST

    def _shows_a_way(self) -> bool:
        return self._routes.distance(*self._knees(), 3, None) < inf

    def _knees(self) -> Point:
        x, y = self._world.query(Hero, Body)[0][2].feet()
        return x, y - 8

    def _is_at(self, platform: Item, cell: Cell) -> bool:
        x, y = platform_place(self._world, platform, 12)
        return (
            x - 8 < (cell[0] + 0.5) * TILE < x + platform.width + 8 and abs((cell[1] + 1) * TILE - y) < TILE
        )

    def _choices(self) -> list[tuple[int, int]]:
        """The inputs worth trying now, and for how long. A and B are left up where they could do nothing."""
        world = self._world
        _, courier, body = world.query(Hero, Body)[0]
        x, y = body.centre_x, body.centre_y
        robots = any(
            abs(other.x - x) < 90 and abs(other.y - y) < 110 for _, _, other in world.query(Robot, Body)
        )
        cuttable = (
            robots
            or any(abs(cube.x - x) < 110 and abs(cube.y - y) < 130 for _, cube in world.query(Cube))
            or any(is_breakable(item) for item in self._terrain.around(x, y)[1])
        )
        jumps = (0, A) if courier.grounded or courier.coyote or courier.jumping or robots else (0,)
        slashes = (0, B) if cuttable or (self._running and courier.grounded) else (0,)
        ways = (RIGHT, LEFT, 0)
        moves = [(way | jump | slash, HOLD_TICKS) for way in ways for jump in jumps for slash in slashes]
        return [*moves, (0, WAIT_TICKS)] if courier.grounded else moves

    def _key(self, held: int) -> tuple[object, ...]:
        """States with equal keys are too alike to try twice. Time counts only near something that moves."""
        world = self._world
        _, courier, body, vitals, blade = world.query(Hero, Body, Vitals, Blade)[0]
        x, y = body.centre_x, body.centre_y
        nearby = self._terrain.seen.find(x - 160, y - 192, 320, 384)
        spent = world.single(Progress).spent
        changing = any(map(_changes_with_time, nearby)) or any(
            abs(other.x - x) < 160 and abs(other.y - y) < 200 for _, _, other in world.query(Robot, Body)
        )
        blocks = sum(flagged(spent, item.number) for item in nearby if item.kind in BLOCKS)
        motion = (x // 8, y // 8, body.vx // 90, body.vy // 120, courier.grounded, courier.facing)
        return (
            *motion,
            held & (A | B),
            blade.rest > 0,
            vitals.health,
            blocks,
            sum(each.ticks > CRUMBLE_TICKS for _, each in world.query(Crumbling)),
            len(world.query(Crumbling)),
            world.tick // WAIT_TICKS if changing else 0,
        )


def _changes_with_time(item: Item) -> bool:
    gives_way = item.kind in BLOCKS and BLOCKS[item.kind].trodden is not None
    return gives_way or kind_named(item.kind).family in (PLATFORM, CUBE)


def _hold(step: Callable[[Controls], None], earlier: int, held: int, ticks: int) -> None:
    step(Controls(held, held & ~earlier))
    steady = Controls(held)
    for _ in range(ticks - 1):
        step(steady)


def _tiles_apart(x: float, y: float, cells: list[Cell]) -> float:
    return min(abs(x - column) + abs(y - row) for column, row in cells)


def _has_won(world: World) -> bool:
    return world.single(Result).outcome == "won"


def _through(point: Point) -> _Leg:
    def done(world: World) -> bool:
        body = world.query(Hero, Body)[0][2]
        return abs(body.centre_x - point[0]) < 1.5 * TILE and abs(body.centre_y - point[1]) < 1.5 * TILE

    return _Leg([(int(point[0] // TILE), int(point[1] // TILE))], done)


def _to_parcel(parcel: Item) -> _Leg:
    def done(world: World) -> bool:
        """Taking it in a fall would not do, since the next leg starts from here."""
        courier = world.single(Hero)
        return flagged(world.single(Progress).spent, parcel.number) and (courier.grounded or courier.boosted)

    return _Leg([cell_of(parcel)], done)
