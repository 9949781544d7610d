import pytest

from game.formats.replay import Setup
from game.play.courier import JUMP_SPEED, MISS_TICKS, SWING_TICKS, Cube, Cut, Jumped, Slashed
from game.play.modes import Result
from game.play.run import rules
from game.play.run.parts import ComboBanked, Course, Roof, Tally
from game.play.run.pilot import Pilot
from skykit import A, Body, Controls, Hero, Rng

PRESS, HOLD = Controls(A, A), Controls(A)


def new_run(seed=1):
    return rules.build(Setup("run", seed), None)


def play(world, controls_for, ticks):
    while world.tick < ticks and world.single(Result).outcome == "open":
        world.step(controls_for(world))
    return world.single(Result).outcome


def in_the_air(ticks=12):
    world = new_run()
    world.step(PRESS)
    play(world, lambda _: HOLD, ticks)
    return world, world.single(Body)


def test_cutting_a_cube_in_mid_air_launches_like_a_fresh_jump_in_the_same_tick():
    world, body = in_the_air(30)
    world.spawn(Cube(body.centre_x + 64, body.centre_y, 0))
    start = body.y
    world.step(Controls(0, A))
    assert world.events(Cut) and body.vy == pytest.approx(-JUMP_SPEED, abs=40)
    heights = [world.step() or start - body.y for _ in range(30)]
    assert 3 * 32 <= max(heights) <= 3.5 * 32


def test_there_is_no_other_air_jump_and_a_miss_costs_a_quarter_of_a_second():
    world, _ = in_the_air(2)
    slashes = []
    while len(slashes) < 2:
        world.step(PRESS)
        assert not world.events(Jumped)
        slashes += [world.tick] * len(world.events(Slashed))
    assert slashes[1] - slashes[0] == SWING_TICKS + MISS_TICKS and MISS_TICKS == 15


def test_a_press_just_before_landing_is_a_jump_not_a_slash():
    world, body = in_the_air(30)
    while body.y + body.height < -25:
        world.step()
    world.step(PRESS)
    assert not world.events(Slashed)
    assert any(world.step(HOLD) or world.events(Jumped) for _ in range(6))


def test_a_chain_multiplies_its_cuts_until_the_landing():
    world, body = in_the_air()
    for _ in range(3):
        world.spawn(Cube(body.centre_x, body.centre_y, 0))
        world.step(PRESS)
    while not world.single(Hero).grounded:
        world.step()
    assert world.events(ComboBanked) == [ComboBanked(3)]
    assert (world.single(Tally).bonus, world.single(Tally).combo) == (10 + 20 + 30, 0)


def test_the_score_stops_at_the_fall():
    world = new_run()
    assert play(world, lambda _: Controls(), 600) == "lost"
    score = world.single(Result).score
    for _ in range(60):
        world.step(PRESS)
    assert world.single(Result).score == score


@pytest.mark.parametrize("seed", range(8))
def test_every_course_can_be_cleared_with_each_press_up_to_three_ticks_off(seed):
    world, rng = new_run(seed), Rng(seed)
    assert play(world, Pilot(lambda: rng.integer(-3, 3)).controls, 60 * 100) == "open"
    assert world.single(Course).stretches > 14 and world.single(Body).vx > 400
    assert len(world) < 150  # what is behind is let go


@pytest.mark.parametrize("x", [2e5, 1e7])
def test_it_can_still_be_cleared_at_top_speed_far_from_the_start(x):
    world = new_run(3)
    for entity, _ in world.query(Roof):
        world.despawn(entity)
    course = world.single(Course)
    course.roof_left, course.x, course.y, course.stretches = x - 100, x, 0.0, 50
    world.single(Body).x = x
    rules.extend_course(world)
    pilot = Pilot()
    assert play(world, pilot.controls, 3600) == "open"


@pytest.mark.parametrize("seed", range(3))
def test_mashing_and_every_fixed_rhythm_fall_within_thirty_seconds(seed):
    rng = Rng(seed)
    for period in range(2, 80):
        hold, phase = rng.integer(1, period - 1), rng.integer(0, period)

        def rhythm(world, period=period, hold=hold, phase=phase):
            beat = (world.tick + phase) % period
            return Controls(A * (beat < hold), A * (beat == 0))

        assert play(new_run(seed), rhythm, 1800) == "lost", (period, hold)
    assert play(new_run(seed), lambda _: PRESS if rng.chance(0.15) else Controls(), 1800) == "lost"


def test_seeds_give_different_courses_and_one_seed_the_same():
    digests = [new_run(seed).digest() for seed in (1, 2, 1)]
    assert digests[0] == digests[2] != digests[1]
