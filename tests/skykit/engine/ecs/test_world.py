from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import pytest

from skykit import ClockTicked, Look, Module, Position, Rng, Sheet, System, World, each
from skykit.engine.ecs.world import RunningChanged


@dataclass(slots=True)
class Place:
    x: float = 0.0


@dataclass(slots=True)
class Speed:
    x: float = 1.0


@dataclass(slots=True)
class Kick:
    pass


@dataclass(frozen=True)
class Rang:
    bell: str


@each(Place, Speed)
def move(world, entity, place, speed):
    place.x += speed.x


def test_a_system_visits_exactly_the_entities_with_its_components_even_older_ones():
    world = World()
    mover, still = world.spawn(Place(), Speed(3), name="mover"), world.spawn(Place())
    world.attach(move)
    world.step()
    assert (world.get(mover, Place).x, world.get(still, Place).x) == (3, 0)
    assert world.named("mover") == mover
    world.despawn(mover)
    assert world.named("mover") is None


def test_adding_a_kind_again_replaces_it():
    world = World([move])
    entity = world.spawn(Place(), Speed(1))
    world.step()
    world.add(entity, Speed(10))
    world.step()
    assert world.get(entity, Place).x == 11


def test_entities_cannot_share_mutable_data():
    world, place = World(), Place()
    world.spawn(place)
    with pytest.raises(ValueError, match="Place belongs to another entity"):
        world.spawn(place)


def test_a_tick_runs_before_hooks_then_updates_then_after_hooks():
    log = []

    def system(name):
        def note(step, world):
            log.append(f"{step} {name}")

        return System(partial(note, "update"), before=partial(note, "before"), after=partial(note, "after"))

    World([Module("first", (system("a"),)), system("b")]).step()
    assert log == ["before a", "before b", "update a", "update b", "after a", "after b"]


def test_enter_and_leave_fire_once_and_the_leaving_component_is_readable():
    log = []
    watcher = System(
        lambda *_: None,
        (Place, Speed),
        enter=lambda world, entity, place, speed: log.append(("enter", speed.x)),
        leave=lambda world, entity, place, speed: log.append(("leave", world.get(entity, Speed).x)),
    )
    world = World()
    early = world.spawn(Place(), Speed(1))
    world.attach(watcher)
    late = world.spawn(Place())
    world.add(late, Speed(2))
    world.add(late, Speed(3))
    world.despawn(late)
    world.detach(watcher)
    world.despawn(early)
    assert log == [("enter", 1), ("enter", 2), ("leave", 3), ("leave", 1)]


@pytest.mark.parametrize("seed", range(20))
def test_changes_during_an_update_skip_nobody_and_visit_nobody_twice(seed):
    rng, visited, removed_unvisited = Rng(seed), [], set()

    @each(Place)
    def meddle(world, entity, place):
        visited.append(entity)
        victim = rng.choice(originals)
        if victim not in visited:
            removed_unvisited.add(victim)
        rng.choice((world.despawn, partial(world.remove, kind=Place)))(victim)
        world.spawn(Place())

    world = World([meddle])
    originals = [world.spawn(Place()) for _ in range(30)]
    world.step()
    assert visited == [entity for entity in originals if entity not in removed_unvisited]


def test_a_one_shot_marker_asks_for_work_once():
    @each(Kick, Speed)
    def kick(world, entity, _, speed):
        speed.x += 5
        world.remove(entity, Kick)

    world = World([kick])
    entity = world.spawn(Speed(0), Kick())
    world.step()
    world.step()
    assert world.get(entity, Speed).x == 5


def test_unknown_names_fail_at_once_and_name_the_culprit():
    world = World([Module("motion", (move,), (Place, Speed))])
    assert world.make("Speed", x=4) == Speed(4)
    with pytest.raises(KeyError, match="Sped"):
        world.make("Sped")
    with pytest.raises(KeyError, match="Rng service"):
        world.service(Rng)
    with pytest.raises(TypeError, match="gravity"):
        World(["gravity"])
    with pytest.raises(TypeError, match="dict is not a dataclass"):
        world.spawn({})


def test_a_query_is_kept_until_one_of_its_own_kinds_changes():
    world = World()
    world.spawn(Place(), Speed())
    rows = world.query(Place, Speed)
    world.spawn(Kick())
    assert world.query(Place, Speed) is rows
    world.spawn(Place(), Speed())
    assert (len(rows), len(world.query(Place, Speed))) == (1, 2)


def test_a_stopped_world_keeps_its_time_and_timers_but_can_be_stepped_by_hand():
    world, changes = World(), []
    world.subscribe(RunningChanged, changes.append)
    world.after(10, Rang("door"))
    world.stop()
    world.stop()
    world.update()
    assert (world.tick, world.events(Rang)) == (0, [])
    world.step()
    assert world.events(Rang) == [Rang("door")]
    world.toggle()
    assert changes == [RunningChanged(False), RunningChanged(True)]


def test_clocks_carry_their_remainder_and_follow_game_speed():
    world, counts = World(), []
    world.subscribe(ClockTicked, lambda ticked: counts.append(ticked.count))
    world.clock("pulse", 70)
    for _ in range(420):
        world.step()
    assert counts == list(range(1, 101))
    world.speed = 0.5
    for _ in range(84):
        world.step()
    assert world.clock("pulse") == 110


def test_a_timer_fires_once_on_time_unless_cancelled():
    world, rung = World(), []
    world.subscribe(Rang, lambda rang: rung.append((world.tick, rang.bell)))
    world.after(200, Rang("kept"))
    world.cancel(world.after(100, Rang("cancelled")))
    for _ in range(40):
        world.step()
    assert rung == [(12, "kept")]


def test_a_restored_world_goes_on_exactly_as_it_did():
    def churn(world):
        world.spawn(Place(world.rng.random()), Speed(world.rng.random()))
        world.after(world.rng.uniform(0, 300), Rang("gone"))
        for _ in world.events(Rang):
            world.despawn(world.query(Place)[0][0])

    def digests():
        return [world.step() or world.digest() for _ in range(30)]

    world = World([churn, move], seed=5)
    digests()
    snapshot, first = world.snapshot(), digests()
    for _ in range(2):
        world.restore(snapshot)
        assert digests() == first
    assert len(set(first)) == 30


def test_shuffling_keeps_everything_and_follows_the_seed():
    orders = [World(seed=seed).rng.shuffled(range(20)) for seed in (1, 1, 2)]
    assert orders[0] == orders[1] != orders[2] and sorted(orders[2]) == list(range(20))


def test_a_leave_hook_sees_all_of_an_entity_that_is_despawned():
    seen = []
    system = System(print, (Look,), leave=lambda world, entity, _: seen.append(world.components(entity)))
    world = World([system])
    world.despawn(world.spawn(Position(3, 4), Look()))
    assert seen == [[Position(3, 4), Look()]] and not len(world)


@dataclass(frozen=True)
class Route:
    stops: list[int]


@dataclass
class Pack:
    counts: Counter = field(default_factory=Counter)
    speed: Speed = field(default_factory=Speed)
    routes: tuple = ()
    luck: Rng = field(default_factory=lambda: Rng(1))
    map: object = None


def test_restoring_brings_back_whatever_a_component_or_a_timer_holds_however_often():
    class Atlas:
        pass

    world = World(services=[Atlas()])
    entity = world.spawn(Pack(routes=(Route([1]),), map=world.service(Atlas)), Route([2]))
    world.after(1, Route([3]))
    before, rolls = world.snapshot(), set()
    for _ in range(3):
        world.step()
        pack, (event,) = world.get(entity, Pack), world.events(Route)
        assert (pack.counts, pack.speed, pack.routes) == ({}, Speed(), (Route([1]),))
        assert (world.get(entity, Route), event) == (Route([2]), Route([3]))
        assert pack.map is world.service(Atlas)
        rolls.add(pack.luck.integer(0, 10**6))
        pack.counts["gem"] += 1
        pack.speed.x += 1
        for route in pack.routes[0], world.get(entity, Route), event:
            route.stops.append(9)
        world.restore(before)
    assert len(rolls) == 1


@pytest.mark.parametrize("blue", [0x0000FF, "#0000ff", (0, 0, 255)])
@pytest.mark.parametrize("easing", ["linear", "easeOutBack"])
def test_a_tweened_colour_goes_from_red_to_blue_through_no_green(blue, easing):
    world = World()
    entity = world.spawn(Look(wash=0xFF0000))
    world.tween(entity, 500, easing, wash=blue)
    seen = []
    while world.is_tweening():
        world.step()
        seen.append(world.get(entity, Look).wash)
    assert len(set(seen)) > 8
    assert not any(colour & ~0xFF00FF for colour in seen)
    assert seen[-1] == 0x0000FF


def test_timers_that_were_not_cancelled_ring_in_order():
    world, rng, rung = World(), Rng(4), []
    world.subscribe(Rang, rung.append)
    delays = {world.after(ms, Rang(str(ms))): ms for ms in [rng.integer(0, 900) for _ in range(20_000)]}
    for timer in [timer for timer in delays if timer % 50]:
        world.cancel(timer)
        del delays[timer]
    for _ in range(60):
        world.step()
    assert rung == [Rang(str(ms)) for ms in sorted(delays.values())]


def test_a_sheet_refuses_to_be_listed_since_it_has_no_end():
    with pytest.raises(TypeError, match="how many frames"):
        list(Sheet("hero", 16, 16))
