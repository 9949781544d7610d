import pytest

from skykit import Body, Box, Hero, Rng, Tuning, leap, steer, sweep_x, sweep_y, travel
from skykit.engine.hero import Squash

SNAPPY = Tuning(
    run_start=100.0,
    run_speed=280.0,
    run_acceleration=1300.0,
    skid=2800.0,
    jump_speed=640.0,  # for 3.3 tiles in a third of a second
    run_up_share=0.0,
    held_gravity=1940.0,
    released_gravity=3000.0,
    release_keeps=0.4,
    fall_gravity=1700.0,
    fall_speed=540.0,
    ledge_nudge=10.0,
    turns_in_air=True,
)
FLOOR = Box(-1e5, 0, 1e5, 32)


class Runner:
    def __init__(self, *solids, tuning=None, x=0.0, feet=0.0):
        self.hero, self.body = Hero(grounded=feet == 0), Body(x, feet - 32, 32, 32)
        self.solids, self.tuning, self.was_held, self.jumps = solids or (FLOOR,), tuning or Tuning(), False, 0

    def tick(self, count=1, *, way=0, a=False, b=False):
        for _ in range(count):
            steer(self.hero, self.body, self.tuning, way, b)
            self.jumps += leap(self.hero, self.body, self.tuning, a and not self.was_held, a)
            travel(self.hero, self.body, self.tuning, self.solids)
            self.was_held = a

    def jump(self, held_ticks, **others):
        """The height reached, and the tick of reaching it."""
        heights = []
        for tick in range(70):
            self.tick(a=tick < held_ticks, **others)
            heights.append(-32 - self.body.y)
        return max(heights), heights.index(max(heights)) + 1


@pytest.mark.parametrize(
    ("run_up", "held", "height"), [(0, 1, 112), (0, 70, 175), (60, 1, 151), (60, 70, 235)]
)
def test_jump_heights_follow_the_tuning(run_up, held, height):
    runner = Runner()
    runner.tick(run_up, way=1, b=True)
    assert runner.jump(held, way=bool(run_up), b=True)[0] == pytest.approx(height, abs=5)


def test_walking_running_stopping_and_skidding():
    runner = Runner()
    runner.tick(way=1)
    assert runner.body.vx == 60
    runner.tick(20, way=1)
    assert runner.body.vx == pytest.approx(110)
    runner.tick(60, way=1, b=True)
    assert runner.body.vx == 220
    runner.tick(30, way=-1)
    assert runner.body.vx == pytest.approx(20)
    runner.tick(6)
    assert runner.body.vx == pytest.approx(0)
    runner.tick(5, way=1)
    runner.tick()
    assert runner.body.vx == pytest.approx(70 / 2 - 200 / 60)


def test_a_tuning_sets_the_speed_and_the_height_of_a_jump():
    runner = Runner(tuning=SNAPPY)
    runner.tick(12, way=1, b=True)
    assert runner.body.vx == SNAPPY.run_speed
    height, ticks = Runner(tuning=SNAPPY).jump(70)
    assert 3 * 32 <= height <= 3.5 * 32 and ticks / 60 == pytest.approx(0.35, abs=0.02)
    assert Runner(tuning=SNAPPY).jump(5)[0] < height / 2


@pytest.mark.parametrize(("late", "jumps"), [(1, 1), (6, 1), (7, 0)])
def test_a_jump_works_for_six_ticks_after_a_ledge_and_only_once(late, jumps):
    runner = Runner(Box(-100, 0, 40, 32))
    while runner.hero.grounded:
        runner.tick(way=1)
    runner.tick(late - 1, way=1)
    for a in (True, False, True):
        runner.tick(way=1, a=a)
    assert runner.jumps == jumps


@pytest.mark.parametrize(("early", "jumps"), [(0, 1), (5, 1), (6, 0)])
def test_a_press_just_before_landing_jumps_once(early, jumps):
    rehearsal, landing = Runner(feet=-200), 0
    while not rehearsal.hero.grounded:
        rehearsal.tick()
        landing += 1
    runner = Runner(feet=-200)
    runner.tick(landing - early - 1)
    runner.tick(200, a=True)
    assert runner.jumps == jumps


@pytest.mark.parametrize(("overlap", "way", "clears"), [(12, 0, True), (13, 0, False), (2, 1, False)])
def test_a_head_is_nudged_round_a_corner_but_never_against_its_motion(overlap, way, clears):
    runner = Runner(FLOOR, Box(32 - overlap, -80, 300, -48))
    assert (runner.jump(70, way=way)[0] > 100) == clears


@pytest.mark.parametrize(("wall_height", "kept"), [(30, True), (100, False)])
def test_speed_lost_to_a_wall_comes_back_if_it_clears_at_once(wall_height, kept):
    runner = Runner(FLOOR, Box(33, -wall_height, 200, 0))
    runner.body.vx = 220
    runner.tick(way=1, a=True, b=True)
    while runner.body.x <= 1:
        runner.tick(way=1, a=True, b=True)
    assert (runner.body.vx == 220) == kept


def test_a_slow_walker_keeps_its_fractions():
    body = Body(0, -32, 32, 32)
    for _ in range(60):
        sweep_x(body, 50 / 60, [FLOOR])
    assert body.x == pytest.approx(50)


def test_a_held_jump_hangs_under_half_gravity_near_its_top():
    runner = Runner()
    runner.tick(a=True)
    while runner.body.vy < -70:
        runner.tick(a=True)
    before = runner.body.vy
    runner.tick(a=True)
    assert runner.body.vy - before == pytest.approx(900 / 2 / 60)


def test_squash_returns_to_one():
    squash = Squash()
    squash.land(1)
    assert (squash.x, squash.y) == pytest.approx((1.6, 0.4))
    squash.relax(0.2)
    assert (squash.x, squash.y) == pytest.approx((1.25, 0.75))
    squash.relax(1)
    assert (squash.x, squash.y) == (1, 1)


def test_no_speed_passes_through_a_thin_wall_or_a_one_way_platform():
    rng = Rng(1)
    for _ in range(100):
        dasher, faller = Body(rng.uniform(-900, -21), 0, 20, 40), Body(0, rng.uniform(-900, -41), 20, 40)
        speed = rng.uniform(10, 2000)
        for _ in range(100):
            sweep_x(dasher, speed, [Box(0, 0, 32, 32)])
            sweep_y(faller, speed, [Box(0, 0, 32, 1, one_way=True)])
        assert (dasher.x, faller.y) == (-20, -40)
    assert sweep_y(Body(0, 10, 20, 40), -100, [Box(0, 0, 32, 1, one_way=True)]) is None


@pytest.mark.parametrize("way", [1, -1])
def test_seams_in_a_flat_floor_never_catch_or_flicker(way):
    runner = Runner(*(Box(32 * n, 0, 32 * n + 32, 32) for n in range(-202, 202)), tuning=SNAPPY, x=0.1)
    runner.tick(20, way=way, b=True)
    while abs(runner.body.x) < 6400:
        runner.tick(way=way, b=True)
        assert runner.hero.grounded and runner.body.vx == way * SNAPPY.run_speed


def test_pushing_into_a_tiled_wall_does_not_slow_a_fall():
    wall = [Box(32, -32 * n, 64, 32 - 32 * n) for n in range(20)]
    pusher, free = Runner(FLOOR, *wall, feet=-500, tuning=SNAPPY), Runner(feet=-500, tuning=SNAPPY)
    for _ in range(80):
        pusher.tick(way=1)
        free.tick()
        assert pusher.body.y == free.body.y


def test_landing_corner_on_corner_does_not_stick():
    runner = Runner(Box(32, 32, 640, 64), feet=31.999)
    runner.body.y, runner.body.vx = 0, 60
    runner.tick(30, way=1)
    assert runner.hero.grounded and runner.body.x > 30


def test_a_run_ten_million_pixels_out_matches_one_at_the_origin():
    def path(origin):
        runner = Runner(
            Box(origin - 50, 0, origin + 5000, 32), Box(origin + 300, -64, origin + 332, 0), x=origin
        )
        return [
            runner.tick(way=1, a=tick % 50 < 20) or (runner.body.x - origin, runner.body.y)
            for tick in range(600)
        ]

    for here, there in zip(path(0.0), path(1e7), strict=True):
        assert there == pytest.approx(here, abs=0.01)
