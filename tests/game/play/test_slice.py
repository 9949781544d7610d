"""The slicer's rules."""

from itertools import pairwise

import pytest

from game.formats.replay import Setup
from game.play.cargo import BLUE, PINK
from game.play.modes import Result, rules_of
from game.play.slice import rules
from game.play.slice.components import Combo, Round, ScoreChanged, Spawner, Target, TargetStruck, Tossed
from game.play.slice.pilot import slice_controls
from game.play.slice.spawning import spawn_interval_ms
from skykit import Controls, Rng, Stroke
from tests.fakes import read_asset


def game(variant="", seed=1, quiet=True):
    world = rules.build(Setup("slice", seed, variant=variant), read_asset)
    if quiet:
        world.single(Spawner).wait_ms = 1e9
    return world


def hang(world, x=0.0, y=0.0, **more):
    target = Target(x, y, 0.0, 0.0, 0.0, BLUE, **more)
    world.spawn(target)
    return target


def swipe(world, *points, number=1, ms=17):
    world.step(Controls(strokes=(Stroke(number, points, ms),)))


def score(world):
    return world.single(Result).score


def test_a_swipe_with_one_sample_on_each_side_cuts_once():
    world = game()
    hang(world)
    swipe(world, -400, 0, 400, 0)
    assert (score(world), world.single(Round).smashed, world.query(Target)) == (10, 1, [])


def test_a_fast_curve_cuts_along_the_curve_and_not_its_chord():
    world = game()
    on_chord, on_curve = hang(world, 0, 0), hang(world, 0, -200)
    swipe(world, -200, 0, -140, -140, 0, -200, 140, -140, 200, 0)
    assert (on_chord.health, on_curve.health) == (1, 0)


def test_a_slow_touch_nudges_once_and_must_leave_before_it_nudges_again():
    world = game()
    target = hang(world)
    swipe(world, -55, 0, -45, 0)
    assert (score(world), target.health) == (5, 1)
    assert (target.vx, target.spin[1]) == pytest.approx((0.98, 0.0098), rel=0.01)
    swipe(world, -45, 0)
    swipe(world, -45, 0, -55, 0)
    assert not world.events(TargetStruck)
    swipe(world, -55, 0, -60, 0)
    swipe(world, -60, 0, -45, 0)
    assert world.events(TargetStruck)


@pytest.mark.parametrize(("version", "points"), [(2, 30), (3, 5)])
def test_six_clicks_on_a_cube_are_worth_less_than_a_cut_but_not_in_an_old_recording(version, points):
    world = rules_of("slice", version).build(Setup("slice"), read_asset)
    hang(world)
    for click in range(6):
        swipe(world, 0, 0, number=click)
    assert score(world) == points


@pytest.mark.parametrize("seed", range(3))
def test_every_change_of_score_is_announced(seed):
    world, rng = game("casual", seed, quiet=False), Rng(seed)
    for tick in range(2400):
        before, stroke = score(world), Stroke(tick // 9, (rng.integer(-400, 400), rng.integer(-100, 400)))
        world.step(Controls(strokes=(stroke,)) if tick // 300 % 3 == 2 else slice_controls(world))
        assert score(world) - before == sum(
            each.points for each in world.events(ScoreChanged) + world.events(Combo)
        )


def test_a_blade_that_stays_in_a_strong_cube_cuts_it_once():
    world = game()
    target = hang(world, health=3)
    swipe(world, -30, 0)
    for _ in range(3):
        swipe(world, -30, 0, 30, 0, -30, 0)
    assert target.health == 2


@pytest.mark.parametrize("frame_ms", [7, 17, 33])
@pytest.mark.parametrize(("heights_a_second", "cuts"), [(2, True), (0.6, False)])
def test_what_cuts_is_speed_and_not_the_displays_rate(frame_ms, heights_a_second, cuts):
    world = game()
    target = hang(world)
    swipe(world, -30, 0, -30 + round(heights_a_second * frame_ms), 0, ms=frame_ms)
    assert target.health == (0 if cuts else 1)


def test_each_finger_is_a_blade_and_none_joins_two():
    world = game()
    left, between, right = hang(world, -300), hang(world, 0), hang(world, 300)
    world.step(Controls(strokes=(Stroke(1, (-300, -90, -300, 90)), Stroke(2, (300, -90, 300, 90)))))
    world.step()
    assert [each.health for each in (left, between, right)] == [0, 1, 0]
    assert score(world) == 20  # and no combo


def test_two_fingers_through_one_cube_count_it_once():
    world = game()
    hang(world)
    world.step(Controls(strokes=(Stroke(1, (-90, 0, 90, 0)), Stroke(2, (0, -90, 0, 90)))))
    assert (score(world), world.single(Round).smashed) == (10, 1)


def test_three_cubes_in_one_stroke_are_a_combo():
    world = game()
    for x in (-200, 0, 200):
        hang(world, x)
    swipe(world, -300, 0, 60, 0)
    swipe(world, 60, 0, 300, 0)
    world.step()
    assert [combo.count for combo in world.events(Combo)] == [3]
    assert score(world) == 60


def test_a_strong_cube_takes_three_cuts():
    world = game()
    target = hang(world, kind="strong", health=3)
    for number in (1, 2, 3):
        assert world.query(Target)
        swipe(world, round(target.x), -100, round(target.x), 100, number=number)
    assert (score(world), world.single(Round).smashed) == (30, 1)


def test_a_toss_rises_about_667_and_a_miss_ends_a_ranked_game():
    world, heights = game(quiet=False), []
    while world.single(Result).outcome == "open" and world.tick < 400:
        world.step()
        heights += [target.y for _, target in world.query(Target)[:1]]
    assert 600 - min(heights) == pytest.approx(667, abs=12)
    assert world.single(Result).outcome == "lost"


def test_a_casual_miss_costs_25_but_never_goes_below_nothing():
    world, scores = game("casual"), []
    world.single(Result).score = 30
    for _ in range(2):
        hang(world, y=601).vy = 1.0
        world.step()
        scores.append(score(world))
    assert (scores, world.single(Result).outcome) == ([5, 0], "open")


def test_a_cube_rebounds_from_the_side_of_the_view():
    world = game()
    target = hang(world, 180)
    target.vx = 20.0
    world.step(Controls(view=(460, 1000)))
    assert (target.x, target.vx) == (190, -8)


def test_a_wireframe_slows_time_and_brings_three_targets():
    world, tosses = game(), []
    world.subscribe(Tossed, lambda _: tosses.append(world.time_ms))
    hang(world, kind="slow")
    swipe(world, -90, 0, 90, 0)
    for _ in range(150):
        world.step()
    assert world.speed == pytest.approx(0.3, abs=0.01)
    assert [when - tosses[0] for when in tosses] == pytest.approx([0, 300, 600], abs=20)
    for _ in range(120):
        swipe(world, 900, 900, number=2)
    assert world.speed == pytest.approx(0.075, abs=0.01)


def test_behind_a_menu_cuts_score_nothing_and_a_press_nearly_stops_time():
    world = game("menu")
    hang(world)
    swipe(world, -90, 0, 90, 0)
    assert world.events(TargetStruck)
    for _ in range(200):
        swipe(world, 90, 0)
    assert (score(world), round(world.speed, 3)) == (0, 0.025)


def test_targets_come_faster_as_cubes_are_smashed():
    assert [spawn_interval_ms(count) for count in (0, 100, 400)] == [1400, 1090, 550]


@pytest.mark.parametrize("seed", range(3))
def test_special_targets_wait_for_their_count_and_their_cooldown(seed):
    world, seen = game("casual", seed, quiet=False), {"slow": [], "strong": [], "plain": []}
    for _ in range(7200):
        world.step(slice_controls(world))
        if world.events(Tossed) and world.query(Target):
            target = world.query(Target)[-1][1]
            seen[target.kind].append((world.single(Round).smashed, world.time_ms))
            assert (target.colour == PINK) == (target.kind == "strong")
    for kind, least, cooldown in (("slow", 10, 10_000), ("strong", 25, 12_000)):
        assert seen[kind][0][0] >= least
        assert all(later[1] - each[1] >= cooldown - 1 for each, later in pairwise(seen[kind]))


@pytest.mark.parametrize("seed", range(3))
def test_a_restored_snapshot_plays_on_alike(seed):
    world, rng = game("casual", seed, quiet=False), Rng(seed)
    strokes = [Stroke(tick // 9, tuple(rng.integer(-400, 400) for _ in range(4))) for tick in range(600)]
    digests, start = [], world.snapshot()
    for _ in range(2):
        world.restore(start)
        for stroke in strokes:
            world.step(Controls(strokes=(stroke,)))
        digests.append((world.digest(), score(world)))
    assert digests[0] == digests[1]
    assert score(world) > 0
