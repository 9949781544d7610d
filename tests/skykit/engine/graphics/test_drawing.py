"""Sprites between ticks and under change, particles and shake."""

import random
from types import SimpleNamespace

import pytest

from skykit import (
    Animation,
    Body,
    Cyclic,
    Depth,
    DrawList,
    Look,
    Particles,
    Picture,
    Pose,
    Position,
    Preferences,
    Resized,
    Shake,
    Sheet,
    Sprite,
    Viewport,
    World,
    draw_sprites,
    each,
)
from skykit.engine.ecs import sprite_batch
from skykit.engine.graphics.draw_list import BATCH, PICTURE, RECT
from tests.drawn import as_sent, commands, placed

SHEET = Sheet("hero", 16, 16, 4)
WALK = Animation(SHEET, (0, 1, 2, 3), 100)
WALK_ONCE = Animation(SHEET, (3, 2, 1), 50, loops=False)
VIEW = Viewport.fit(Resized(640, 480), 640, 480).at(320, 240)


@each(Position)
def drift(world, entity, position):
    position.x += 10


def shown(world, blend=1.0, out=None, **options):
    """The column in its sheet, and the corner, of each picture."""
    out = out or DrawList()
    out.clear()
    draw_sprites(world, out, VIEW, blend, **options)
    return [(picture.x // 16, round(x, 3), round(y, 3)) for picture, x, y in placed(out)]


def test_a_sprite_is_drawn_between_ticks_unless_it_was_teleported():
    world, out = World([drift]), DrawList()
    hero = world.spawn(Position(100, 50), Sprite(SHEET[0]))
    assert shown(world, 0.5, out) == [(0, 100, 50)]
    world.step()
    assert shown(world, 0.5, out) == [(0, 105, 50)]
    assert world.drawn_at(hero, 0.5) == (105, 50)
    world.step()
    world.teleport(hero, 300, 60)
    assert shown(world, 0.5, out) == [(0, 300, 60)]


def test_a_world_that_is_no_longer_stepped_does_not_tremble():
    world, out = World([drift]), DrawList()
    world.spawn(Position(100, 50), Sprite(SHEET[0]))
    shown(world, 1, out)
    world.step()
    assert shown(world, 0.9, out) == shown(world, 0.2, out)


def test_a_world_that_is_never_stepped_is_drawn_as_it_stands():
    world, out = World(), DrawList()
    card = world.spawn(Position(100, 50), Sprite(SHEET[0]))
    shown(world, 0, out)
    world.position(card).x = 200
    assert shown(world, 0, out) == [(0, 200, 50)]


def test_a_sprite_is_centred_on_a_body_whether_or_not_it_is_mirrored():
    world = World()
    hero = world.spawn(Body(100, 100, 10, 12), Sprite(SHEET[1]))
    assert shown(world) == [(1, 97, 98)]
    world.add(hero, Look(flip=True, alpha=0.5))
    out = DrawList()
    assert shown(world, out=out) == [(1, 97, 98)]
    assert commands(out, PICTURE)[0][3:7] == [-1, 1, 0, 0.5]


def test_an_animation_plays_from_when_it_is_shown_and_may_stop_on_its_last_frame():
    world, out = World(), DrawList()
    hero = world.spawn(Position(), Sprite(SHEET[3]))
    for animation, right in ((WALK, "001122330011"), (Animation(SHEET, (2, 1), 100, loops=False), "221111")):
        seen = ""
        for _ in right:
            world.show(hero, animation)
            seen += str(shown(world, out=out)[0][0])
            for _ in range(3):
                world.step()
        assert seen == right


def test_sprites_are_in_order_of_depth_then_order_then_age_or_height():
    world = World()
    world.spawn(Position(0, 9), Sprite(SHEET[0], order=1))
    world.spawn(Position(0, 8), Sprite(SHEET[1]))
    world.spawn(Position(0, 7), Sprite(SHEET[2]))
    world.spawn(Position(0, 6), Sprite(SHEET[3], order=5), Depth(1))
    assert [column for column, *_ in shown(world)] == [3, 1, 2, 0]
    assert [column for column, *_ in shown(world, by_y=True)] == [3, 2, 1, 0]


@pytest.mark.parametrize("seed", range(6))
def test_a_world_that_keeps_changing_is_drawn_as_a_fresh_one_would_be(seed):
    rng, world, out = random.Random(seed), World([drift]), DrawList()
    pictures = (SHEET[0], SHEET[1], WALK, Animation(SHEET, (1, 2), scale_x=2), Picture("big", 0, 0, 300, 90))
    makers = (
        lambda: Position(rng.uniform(-50, 600), rng.uniform(0, 480)),
        lambda: Sprite(rng.choice(pictures), order=rng.choice((0, 0, 0, 1))),
        lambda: Sprite(rng.choice(pictures[:3])),
        lambda: Body(rng.uniform(0, 600), 40, 8, 8),
        lambda: Depth(rng.choice((0, 1))),
        lambda: Cyclic(700),
        lambda: Look(angle=rng.choice((0, 1))),
    )
    alive, kept = [world.spawn(makers[0](), makers[2]()) for _ in range(12)], world.snapshot()
    for _ in range(150):
        entity, component = rng.choice(alive), rng.choice(makers)()
        if rng.random() < 0.02:
            world.restore(kept)
            alive = list(range(1, 13))
        elif rng.random() < 0.2:
            world.despawn(entity)
            alive[alive.index(entity)] = world.spawn(makers[0](), makers[1]())
        elif rng.random() < 0.2:
            world.remove(entity, type(component))
        else:
            world.add(entity, component)
        world.step()
        fresh = World()
        fresh.restore(world.snapshot())
        kept_up, afresh = shown(world, out=out), shown(fresh)
        assert [each for each in kept_up if 0 < each[1] < 640] == [
            each for each in afresh if 0 < each[1] < 640
        ]


@pytest.mark.parametrize(("seed", "by_y"), [(0, False), (1, False), (2, True)])
def test_one_batch_holds_every_sprite_where_its_entity_is_drawn(seed, by_y):
    """They move, come and go, with a few turned or distant ones among them."""
    rng, world, out = random.Random(seed), World([drift]), DrawList()

    def place():
        return rng.uniform(-300, 700), rng.randrange(-50, 530)

    def spawn():
        where = rng.choice((Position(*place()), Body(*place(), 5, 9)))
        sprite = Sprite(rng.choice((SHEET[0], WALK, WALK_ONCE)), start_ms=world.time_ms - rng.uniform(0, 300))
        entity = world.spawn(where, sprite)
        if entity % 240 == 0:
            world.add(entity, Look(angle=1) if entity % 480 else Depth(1))
        return entity

    def corner(entity, blend):
        x, y = world.drawn_at(entity, blend)
        basis, inset = (world.find(entity, Depth) or Depth(0)).basis, 8 * world.has(entity, Body)
        return round(320 + (x - 320) * basis - inset, 3), round(240 + (y - 240) * basis - inset, 3)

    alive, kept = [spawn() for _ in range(700)], world.snapshot()
    for tick in range(30):
        if tick == 25:
            world.restore(kept)
            alive = list(range(1, 701))
        for _ in range(560 if tick == 15 else 3):
            world.despawn(alive.pop(rng.randrange(len(alive))))
        alive += [spawn() for _ in range(3)]
        world.step()
        world.show(rng.choice(alive), SHEET[2])
        world.teleport(rng.choice(alive), *place())
        for blend in 0.3, 0.8:
            world.position(rng.choice(alive)).y += 7  # as a card follows the pointer, between ticks
            places = [(x, y) for _, x, y in shown(world, blend, out, by_y=by_y)]
            assert sorted(places) == sorted(corner(entity, blend) for entity in alive)
            assert [code for code, _ in as_sent(out)].count(BATCH) == 1


@pytest.mark.parametrize("anchor", [(0, 0), (3, 14)])
def test_a_posed_step_lands_where_the_animation_itself_draws_it(anchor):
    def corners(out):
        (number, x, y, scale_x, scale_y, *_), *_ = commands(out, PICTURE)
        picture = out.pictures[number]
        return [x - picture.anchor_x * scale_x, y - picture.anchor_y * scale_y, scale_x, scale_y]

    squash = Animation(Sheet("hero", 16, 16, anchor=anchor), [Pose(0, 2, -3, -1.5, 0.5)])
    world, batched, direct = World(), DrawList(), DrawList()
    world.spawn(Position(100, 50), Sprite(squash), Look())
    draw_sprites(world, batched, VIEW)
    squash.draw(direct, 0, 100, 50)
    assert corners(batched) == pytest.approx(corners(direct))


def test_a_crowd_that_has_gone_leaves_nothing_to_pay_for():
    world, out = World(), DrawList()
    crowd = [world.spawn(Position(), Sprite(SHEET[0])) for _ in range(2000)]
    shown(world, out=out)
    for entity in crowd[100:]:
        world.despawn(entity)
    for _ in range(200):
        world.step()
        world.show(crowd[0], WALK_ONCE, restart=True)
        assert len(shown(world, out=out)) == 100
    assert 0 < len(out.tables) < 8 * 100 + 5


def test_a_place_that_is_no_number_is_named():
    world = World()
    hero = world.spawn(Position(), Sprite(SHEET[0]))
    shown(world)
    world.position(hero).x = (3, 4)
    with pytest.raises(TypeError, match=r"holds \(3, 4\) in place of a number"):
        world.step()


def test_a_spawn_and_a_despawn_leave_the_other_sprites_alone(monkeypatch):
    world, out, made = World(), DrawList(), []
    for x in range(200):
        world.spawn(Position(x, 0), Sprite(WALK))
    shown(world, out=out)
    member = sprite_batch.BatchedSprite
    monkeypatch.setattr(sprite_batch, "BatchedSprite", lambda *fields: made.append(fields) or member(*fields))
    world.despawn(7)
    world.spawn(Position(), Sprite(WALK))
    world.step()
    assert (len(shown(world, out=out)), len(made)) == (200, 1)


def test_particles_fly_the_same_at_any_frame_rate_and_then_are_gone():
    drawn = []
    for frames in (6, 30):
        particles, out = Particles(), DrawList()
        particles.burst(50, 50, 20, [0xFF0000, 0x00FF00], gravity=300, life_ms=500)
        for _ in range(frames):
            particles.update(0.2 / frames)
        particles.draw(out)
        drawn.append(out.numbers)
        assert len({tuple(command[:2]) for command in commands(out, RECT)}) == 20
        particles.update(0.3001)
        assert len(particles) == 0
    assert drawn[0] == pytest.approx(drawn[1])


def test_a_particle_plays_an_animation_over_its_life():
    particles, seen = Particles(), []
    particles.burst(0, 0, 1, shape=WALK)
    while particles:
        particles.draw(out := DrawList())
        seen += [picture.x // 16 for picture, _, _ in placed(out)]
        particles.update(0.02)
    assert seen == sorted(seen)
    assert set(seen) == {0, 1, 2, 3}


def test_a_shake_dies_away_and_spares_those_who_ask():
    stage = SimpleNamespace(preferences=Preferences())
    shake = Shake(stage)
    shake.start(8, 200)
    shake.update(0.1)
    assert 0 < max(map(abs, shake.offset)) <= 4
    stage.preferences = Preferences(reduced_motion=True)
    assert shake.apply(VIEW) == VIEW
    stage.preferences = Preferences()
    shake.update(0.1)
    assert shake.apply(VIEW) == VIEW
