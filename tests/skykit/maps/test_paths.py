"""Paths, rays and followers, against slow and plain ways of finding the same."""

import random
from itertools import pairwise, product
from math import dist, nan

import pytest

from skykit import Body, PathFollower, World
from skykit.maps.navigation.grid import NavigationGrid
from tests.atlas import opened
from tests.maps import tile_layer


def level_of(*rows, more=""):
    walls = tile_layer(*([int(each == "#") for each in row] for row in rows), name="Walls")
    return opened(walls + more, "Walls", width=len(rows[0]), height=len(rows), side=16)[0]


def scattered(chance, density):
    return ["".join("#" if chance.random() < density else "." for _ in range(14)) for _ in range(12)]


def body_at(x, y, side=12):
    return Body(x - side / 2, y - side / 2, side, side)


def places(rows, tiles):
    """The top-left tile of each free square that is so many tiles wide."""
    corners = product(range(len(rows[0]) - tiles + 1), range(len(rows) - tiles + 1))
    return [(x, y) for x, y in corners if all("#" not in row[x : x + tiles] for row in rows[y : y + tiles])]


def steps_from(start, free):
    steps, edge = {start: 0}, [start]
    for x, y in edge:
        for each in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}.intersection(free) - steps.keys():
            steps[each] = steps[x, y] + 1
            edge.append(each)
    return steps


def walk(level, body, goal, ticks=1500):
    follower = PathFollower(speed=200)
    return any(follower.move(level, body, *goal) for _ in range(ticks))


@pytest.mark.parametrize(
    ("side", "tiles", "density"), [(5, 1, 0.35), (12, 1, 0.3), (16, 1, 0.3), (27, 2, 0.08)]
)
def test_a_body_walks_to_every_place_that_it_can_reach_and_to_no_other(side, tiles, density):
    chance, outcomes = random.Random(side), set()
    for _ in range(40):
        rows = scattered(chance, density)
        level, free = level_of(*rows), places(rows, tiles)
        start, end = chance.sample(free, 2)
        steps = steps_from(start, free).get(end)
        here, goal = (tuple(16 * at + 8 * tiles for at in place) for place in (start, end))
        path = level.path(body_at(*here, side), *goal)
        outcomes.add(steps is None)
        if steps is None:
            assert path is None or (tiles > 1 and path[-1] != goal)
            continue
        assert path[-1] == goal and sum(dist(*leg) for leg in pairwise([here, *path])) <= 1.2 * 16 * steps
        for (x, y), (to_x, to_y) in pairwise([here, *path]):
            for part in range(21):
                body = body_at(x + (to_x - x) * part / 20, y + (to_y - y) * part / 20, side - 0.01)
                assert not level.solids(body.x, body.y, body.width, body.height)
        body = body_at(*here, side)
        assert walk(level, body, goal) and (body.centre_x, body.centre_y) == pytest.approx(goal)
    assert outcomes == {True, False}


DOOR = ("...#...", "...#...", ".......", "...#...", "...#...")


def test_paths_follow_what_is_dug_and_filled():
    chance = random.Random(1)
    rows = [list(row) for row in scattered(chance, 0.3)]
    rows[0][:2], rows[-1][-1] = ".#", "."
    level, body = level_of(*rows), body_at(8, 8)
    rock = level.tile_at(24, 8)
    for _ in range(40):
        x, y = chance.randrange(1, 13), chance.randrange(12)
        if rows[y][x] == "#":
            level.remove(level.tile_at(16 * x, 16 * y))
        else:
            level.paint(rock, 16 * x, 16 * y)
        rows[y][x] = "." if rows[y][x] == "#" else "#"
        goal = [16 * at + 8 for at in chance.choice(places(rows, 1))]
        assert level.path(body, *goal) == level_of(*rows).path(body, *goal)


def test_a_follower_waits_at_a_locked_door_and_goes_through_once_it_opens():
    door = '<object id="1" name="door" type="solid" x="54" y="32" width="3" height="16"/>'
    level, body = level_of(*DOOR, more=f"<objectgroup>{door}</objectgroup>"), body_at(8, 8)
    follower = PathFollower(100)
    assert not any(follower.move(level, body, 100, 8) for _ in range(30)) and follower.path is None
    assert level.path(body, 100, 8, layers="Walls")
    level.remove(level.named("door"))
    assert any(follower.move(level, body, 100, 8) for _ in range(200))
    body.x = 2
    assert not follower.move(level, body, 100, 8)
    assert any(follower.move(level, body, 100, 8) for _ in range(200))


def test_a_large_foe_catches_a_small_hero_in_a_corner_but_not_through_a_narrow_door():
    level, foe = level_of(*DOOR), body_at(20, 60, 28)
    assert level.path(foe, 100, 8) is None
    assert walk(level, foe, (45, 3)) and foe.overlaps(42, 0, 6, 6)
    assert [level.path(foe, *goal) for goal in ((56, 8), (-5, 8), (1e300, 0))] == [None] * 3


def test_a_slow_follower_keeps_on_after_a_goal_that_never_stays_still():
    level, body, follower = level_of(*DOOR), body_at(42, 6), PathFollower(10)
    for tick in range(900):
        follower.move(level, body, 90 + tick % 2, 8)
    assert dist((body.centre_x, body.centre_y), (90, 8)) < 2


def test_a_follower_is_part_of_a_snapshot():
    level, world = level_of(*DOOR), World()
    foe = world.spawn(body_at(8, 8), PathFollower(60))

    def digest_after(ticks):
        for tick in range(ticks):
            world.get(foe, PathFollower).move(level, world.get(foe, Body), 100, 8 + tick)
        return world.digest()

    digest_after(20)
    snapshot = world.snapshot()
    first = digest_after(40)
    world.restore(snapshot)
    assert digest_after(40) == first != snapshot.digest()


def test_a_ray_stops_at_the_first_solid_point_along_it():
    chance = random.Random(2)
    level = level_of(*scattered(chance, 0.1))
    for _ in range(100):
        x, y, to_x, to_y = (chance.uniform(-20, 220) for _ in range(4))
        hit, length = level.ray(x, y, to_x, to_y), dist((x, y), (to_x, to_y))
        reach = hit.distance / length if hit else 1
        along = [(x + (to_x - x) * reach * n / 200, y + (to_y - y) * reach * n / 200) for n in range(200)]
        assert reach == 0 or not any(level.solids(*point) for point in along)
        assert not hit or hit.box in level.solids(hit.x - hit.normal[0] / 1e6, hit.y - hit.normal[1] / 1e6)


def test_a_ray_finds_no_seam_and_may_be_of_any_length():
    level = level_of(*DOOR)
    assert level.ray(0, 16, 1e12, 16)[:4] == (pytest.approx(48), 16, pytest.approx(48), (-1, 0))
    assert level.ray(0, 40, 1e12, 40) is None and level.ray(48, 8, 0, 8) is None
    assert level.ray(50, 8, 50, 8)[:4] == (50, 8, 0, (0, 0))
    assert level_of(".#", "#.").ray(8, 8, 24, 24)[:2] == (16, 16)


def test_misuse_is_named():
    level = level_of(*DOOR)
    with pytest.raises(TypeError, match="needs a Body"):
        level.path((8, 8), 20, 20)
    with pytest.raises(ValueError, match="finite numbers"):
        level.ray(0, 0, nan, 0)
    with pytest.raises(LookupError, match="did you mean 'Walls'"):
        level.path(body_at(8, 8), 20, 20, layers="Wall")


def test_the_grid_blocks_just_the_places_where_a_body_would_meet_a_solid():
    chance = random.Random(3)
    for _ in range(8):
        places = (f'x="{chance.uniform(-90, 220)}" y="{chance.uniform(-30, 200)}"' for _ in range(5))
        boxes = "".join(f'<object type="solid" {place} width="70" height="9"/>' for place in places)
        level = level_of(*scattered(chance, 0.08), more=f"<objectgroup>{boxes}</objectgroup>")
        across, down = chance.randint(1, 5), chance.randint(1, 5)
        grid = NavigationGrid(level, across, down, None)
        for column, row in product(range(len(grid.columns)), range(len(grid.rows))):
            x, y, width, height = 8 * column - 4 * across, 8 * row - 4 * down, 8 * across, 8 * down
            is_inside = 0 <= x <= level.width - width and 0 <= y <= level.height - height
            is_blocked = not is_inside or bool(level.solids(x, y, width, height))
            assert grid.rows[row] >> column & 1 == grid.columns[column] >> row & 1 == is_blocked
