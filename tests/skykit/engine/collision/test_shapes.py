"""Circles and turned boxes in a world's overlaps."""

import random
from itertools import combinations
from math import cos, hypot, pi, sin

import pymunk
import pytest

from skykit import Body, CircleShape, Position, RectangleShape, World


def test_overlaps_agree_with_a_physics_library():
    chance, world, space, theirs = random.Random(3), World(), pymunk.Space(), {}
    for number in range(90):
        x, y, width, height = (chance.uniform(*span) for span in ((0, 250), (0, 250), (2, 70), (2, 20)))
        body = pymunk.Body(1, 1)
        body.position, body.angle = (x, y), chance.uniform(-7, 7) if number % 3 == 1 else 0
        shapes = [[CircleShape(height)], [RectangleShape(width, height, body.angle)], []][number % 3]
        side = (6, 4) if shapes else (width, height)
        entity = world.spawn(Body(x - side[0] / 2, y - side[1] / 2, *side), *shapes)
        theirs[entity] = (
            pymunk.Poly.create_box(body, (width, height)) if number % 3 else pymunk.Circle(body, height)
        )
        space.add(body, theirs[entity])
    near = {entity: [each.shape for each in space.shape_query(shape)] for entity, shape in theirs.items()}
    pairs = [(a, b) for a, b in combinations(theirs, 2) if theirs[b] in near[a]]
    assert len(pairs) > 50 and list(world.overlaps(Body, Body)) == pairs
    for entity in theirs:
        assert world.touching(entity) == [other for other in theirs if theirs[other] in near[entity]]
        point = chance.uniform(0, 250), chance.uniform(0, 250)
        assert world.at(*point) == [each for each in theirs if theirs[each].point_query(point).distance < 0]


def test_a_shape_lies_about_a_position_and_is_restored_with_it():
    world = World()
    blade = world.spawn(Position(0, 0), RectangleShape(100, 4))
    ball = world.spawn(Position(0, 40), CircleShape(5))
    snapshot = world.snapshot()
    world.get(blade, RectangleShape).angle = pi / 2
    assert list(world.overlaps(CircleShape, RectangleShape)) == [(ball, blade)]
    world.restore(snapshot)
    assert not world.overlaps(CircleShape, RectangleShape)
    assert (
        world.at(4, 44, CircleShape, width=9, height=9)
        == []
        != world.at(3, 43, CircleShape, width=9, height=9)
    )


@pytest.mark.parametrize("make", [lambda: CircleShape(-1), lambda: RectangleShape(4, float("nan"))])
def test_a_size_that_cannot_be_is_refused(make):
    with pytest.raises(ValueError, match="cannot be"):
        make()


def test_a_separation_ends_an_overlap_and_no_shorter_move_does():
    chance, overlapping = random.Random(5), 0
    for _ in range(150):
        world = World()
        for _ in range(2):
            x, y, width, height = (chance.uniform(2, 30) for _ in range(4))
            shapes = CircleShape(width / 2), RectangleShape(width, height, chance.uniform(-7, 7))
            world.spawn(Body(x, y, width, height), *chance.choice([shapes[:1], shapes[1:], ()]))
        (one, body), (other, _) = world.query(Body)
        (x, y), start = world.separation(one, other), (body.x, body.y)
        if not world.overlaps(Body, Body):
            assert (x, y) == (0, 0)
            continue
        overlapping += 1
        body.x, body.y = start[0] + x * 1.001, start[1] + y * 1.001
        assert not world.overlaps(Body, Body)
        for turn in range(24):
            less = hypot(x, y) * 0.99
            body.x, body.y = start[0] + less * cos(turn * pi / 12), start[1] + less * sin(turn * pi / 12)
            assert world.overlaps(Body, Body)
    assert overlapping > 50
