"""The entity world under change: snapshots, hooks, queries, overlaps and tweens."""

import random
from dataclasses import dataclass, field
from itertools import pairwise

import pytest

from skykit import EASINGS, Body, Box, Look, Position, System, World


@dataclass(slots=True)
class Odd:
    plain: int = 0
    named: int = field(default=0, kw_only=True)
    later: int = field(default=0, init=False)
    quiet: int = field(default=0, repr=False)
    bag: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Secret:
    value: int = field(repr=False)


@dataclass(frozen=True)
class Bullet: ...


@dataclass(frozen=True)
class Enemy: ...


@dataclass(frozen=True)
class Landed: ...


def wait(world, ticks):
    for _ in range(ticks):
        world.step()


@pytest.mark.parametrize("name", ["plain", "named", "later", "quiet"])
def test_every_sort_of_field_is_in_snapshots_and_digests(name):
    world = World()
    entity = world.spawn(Odd(), name="odd")
    setattr(world.get(entity, Odd), name, 3)
    kept, digest = world.snapshot(), world.digest()
    setattr(world.get(entity, Odd), name, 4)
    assert world.digest() != digest
    world.restore(kept)
    assert (getattr(world.get(entity, Odd), name), world.digest()) == (3, digest)
    world.despawn(entity)
    assert world.named("odd") is None


def test_a_snapshot_keeps_its_own_copy_of_a_list_however_often_it_is_restored():
    world = World()
    entity = world.spawn(Odd(bag=[1]))
    kept = world.snapshot()
    for _ in range(2):
        world.get(entity, Odd).bag.append(2)
        world.restore(kept)
        assert world.get(entity, Odd).bag == [1]


def test_a_frozen_field_that_its_repr_hides_is_in_the_digest():
    one, other = World(), World()
    one.spawn(Secret(1))
    other.spawn(Secret(2))
    assert one.digest() != other.digest()


@pytest.mark.parametrize("start", [lambda w, e: w.despawn(e), lambda w, e: w.remove(e, Enemy)])
def test_an_entity_despawned_in_its_own_leave_hook_leaves_once(start):
    left = []

    def leave(world, entity, *_):
        left.append(entity)
        world.despawn(entity)

    world = World([System(lambda *_: None, needs, leave=leave) for needs in ((Enemy, Position), (Position,))])
    entity = world.spawn(Position(), Enemy())
    start(world, entity)
    assert (left, len(world), world.query(Position)) == ([entity, entity], 0, [])


@pytest.mark.parametrize("seed", range(5))
def test_queries_follow_any_changes_and_leave_earlier_lists_alone(seed):
    rng, world = random.Random(seed), World()
    alive = [world.spawn(Position(), Enemy()) for _ in range(60)]
    for _ in range(200):
        earlier = world.query(Position, Enemy)
        copy = list(earlier)
        for _ in range(rng.choice((1, 1, 3, 20))):
            entity, kind = rng.choice(alive), rng.choice((Position, Enemy))
            match rng.randrange(3):
                case 0:
                    world.add(entity, kind())
                case 1:
                    world.remove(entity, kind)
                case 2:
                    world.despawn(entity)
                    alive.remove(entity)
                    alive.append(world.spawn(Position(rng.random()), Enemy()))
        rows = [(each, world.find(each, Position), world.find(each, Enemy)) for each in alive]
        assert world.query(Position, Enemy) == [row for row in rows if None not in row]
        assert earlier == copy


@pytest.mark.parametrize("seed", range(20))
def test_overlaps_are_those_found_by_comparing_all_pairs(seed):
    rng, world, bodies = random.Random(seed), World(), {}
    for _ in range(rng.choice((5, 40, 150))):
        width, height = (rng.choice((1, 8, 8, 8, 16, 400)) for _ in range(2))
        body = Body(rng.randint(-25, 25) * 4, rng.uniform(-100, 100), width, height)
        bodies[world.spawn(body, rng.choice((Bullet, Enemy))())] = body

    def all_pairs(kind, other):
        return [
            (a, b)
            for a, _ in world.query(kind)
            for b, _, body in world.query(other, Body)
            if a != b and bodies[a].overlaps(body.x, body.y, body.width, body.height)
        ]

    assert list(world.overlaps(Bullet, Enemy)) == all_pairs(Bullet, Enemy)
    assert list(world.overlaps(Enemy, Enemy)) == [(a, b) for a, b in all_pairs(Enemy, Enemy) if a < b]
    assert world.touching(1) == [b for a, b in all_pairs(Body, Body) if a == 1]


def test_one_bullet_destroys_one_of_two_enemies_and_a_position_is_a_point():
    world = World()
    first, second = (world.spawn(Body(x, 0, 10, 10), Enemy()) for x in (0, 4))
    world.spawn(Position(5, 5), Bullet())
    assert world.at(5, 5, Enemy) == [first, second]
    for bullet, enemy in world.overlaps(Bullet, Enemy):
        world.despawn(bullet)
        world.despawn(enemy)
    assert [entity for entity, _ in world.query(Enemy)] == [second]


def test_a_body_slides_along_a_wall_and_climbs_only_a_low_step():
    floor, step, wall = Box(0, 10, 99, 20), Box(20, 8, 99, 10), Box(40, 0, 50, 10)
    body = Body(0, 0, 10, 10)
    for climb, stop in ((0, step), (3, wall)):
        for _ in range(30):
            body.vx = body.vy = 120
            hits = body.move([floor, step, wall], climb=climb)
        assert (hits.wall, body.x + 10, body.vx) == (stop, stop.left, 0)
        assert hits.floor.top == body.y + 10


def test_a_tween_lands_exactly_and_says_so_once():
    world, heard = World(), []
    world.subscribe(Landed, heard.append)
    card = world.spawn(Position(0, 0))
    world.tween(card, 200, "linear", x=60, alpha=0, then=Landed())
    wait(world, 6)
    assert (world.position(card).x, world.get(card, Look).alpha) == pytest.approx((30, 0.5))
    wait(world, 6)
    assert (world.position(card).x, world.is_tweening(), heard) == (60, False, [Landed()])


def test_a_tween_takes_over_from_another_and_survives_a_snapshot():
    world = World()
    card = world.spawn(Position(0, 0))
    world.tween(card, 200, "linear", x=60, y=60)
    world.tween(card, 100, "linear", delay_ms=100, x=0)
    wait(world, 3)
    kept = world.snapshot()
    for _ in range(2):
        wait(world, 6)
        assert (world.position(card).x, world.position(card).y) == pytest.approx((15, 45))
        world.restore(kept)


def test_a_mistaken_tween_names_its_mistake():
    world = World()
    card = world.spawn(Position())
    with pytest.raises(TypeError, match=r"none of .*\(Position\).*'size'"):
        world.tween(card, 100, size=2)
    with pytest.raises(ValueError, match="no easing 'bouncy'"):
        world.tween(card, 100, "bouncy", x=2)


def test_an_entity_can_be_despawned_later():
    world = World()
    world.despawn_after(world.spawn(Bullet()), 100)
    wait(world, 5)
    assert len(world) == 1
    wait(world, 1)
    assert len(world) == 0


@pytest.mark.parametrize("name", EASINGS)
def test_an_easing_goes_from_0_to_1_with_no_jump(name):
    values = [EASINGS[name](step / 500) for step in range(501)]
    assert (values[0], values[-1]) == pytest.approx((0, 1))
    assert max(abs(a - b) for a, b in pairwise(values)) < 0.02
