"""The run's rules. `python -m game.tools.fairness` measures at full size what the last tests sample."""

import pytest

from game.formats.replay import Setup
from game.play.courier import JUMP_SPEED, MISS_TICKS, SWING_TICKS, Cube, Cut, Jumped, Landed, Slashed
from game.play.modes import Result
from game.play.run import rules
from game.play.run.components import ChainBroken, Cue, Debut, Delivered, Roof, Slipped, SpikedRobot, Tally
from game.play.run.course.builder import Course
from game.play.run.course.route import TWISTS, daily_setup, route_of
from game.play.run.cutting import GOOD_TICKS, grace_ticks
from game.play.run.mistakes import MistakeFinder
from game.play.run.moving import ticks_until
from game.play.run.pilot import Pilot
from game.tools.fairness import fly
from skykit import A, Body, Controls, FormatError, Hero, Rng

PRESS, HOLD, IDLE = Controls(A, A), Controls(A), Controls()


class Flyer:
    """A run that a perfect pilot plays, until the test takes the button."""

    def __init__(self, seed=3, road="high", setup=None):
        self.world = rules.build(setup or Setup("run", seed, variant="quick"), None)
        self.pilot, self.finder = Pilot(road=road), MistakeFinder(self.world)
        self.tally, self.result, self.body = map(self.world.single, (Tally, Result, Body))
        self.slips = []
        self.world.subscribe(Slipped, lambda slip: self.slips.append(slip.how))

    def step(self, controls=None, ticks=1):
        for _ in range(ticks):
            self.world.step(self.pilot.controls(self.world) if controls is None else controls)
            self.finder.update()

    def until(self, condition, controls=None):
        for _ in range(9000):
            if found := condition():
                return found
            assert self.result.outcome == "open", self.slips
            self.step(controls)
        raise AssertionError("it never came")

    def until_event(self, kind, controls=None):
        self.step(controls)
        return self.until(lambda: self.world.events(kind), controls)[0]

    def ahead(self, kind, ticks, test=lambda thing: True):
        return next(
            (t for _, t in self.world.query(kind) if test(t) and 0 < ticks_until(self.world, t.x) < ticks),
            None,
        )

    def approach(self, what):
        self.until(lambda: self.ahead(Debut, 2, lambda debut: debut.what == what))

    def cut(self, late):
        """Press for the next cube so many ticks late."""
        self.until(lambda: not self.world.single(Hero).grounded and self.body.vy > -100)
        cue = self.until(lambda: self.ahead(Cue, 18, lambda cue: cue.move == "cut"))
        self.until(lambda: ticks_until(self.world, cue.x) + late < 0.5, HOLD)
        self.step(PRESS)
        return self.world.events(Cut)

    def fall(self):
        self.until(lambda: self.result.outcome == "lost", IDLE)
        return self.finder.mistake()


@pytest.mark.parametrize(
    ("late", "grade", "points"),
    [
        (-5, "good", 10),
        (-3, "good", 10),
        (-2, "perfect", 20),
        (2, "perfect", 20),
        (3, "good", 10),
        (4, "graze", 10),
    ],
)
def test_a_cut_is_graded_by_its_timing_and_launches_in_the_same_tick(late, grade, points):
    run = Flyer()
    assert [cut.grade for cut in run.cut(late)] == [grade]
    assert run.body.vy == pytest.approx(-JUMP_SPEED, abs=40)
    assert (run.tally.bonus, run.tally.chain) == (points, 0 if grade == "graze" else 1)


@pytest.mark.parametrize("late", [-6, 0, 9])
def test_an_early_or_late_cut_rejoins_the_line(late):
    run = Flyer()
    [cut] = run.cut(late)
    cue = run.world.get(cut.entity, Cue)
    run.until_event(Landed, IDLE)
    assert run.body.feet() == pytest.approx((cue.to_x, cue.to_y), abs=10)


def test_the_grace_for_a_late_cut_shrinks_along_the_course_and_never_closes():
    graces = [grace_ticks(x) for x in (0, 8000, 16_000, 40_000, 1e7)]
    assert graces == sorted(graces, reverse=True) and graces[0] > 10 and graces[-1] == GOOD_TICKS + 1
    run = Flyer()
    run.until(lambda: run.tally.postboxes == 2)
    run.until_event(Cut)
    assert not run.cut(6) and run.slips == ["skip"]


def test_there_is_no_other_air_jump_and_a_miss_costs_a_quarter_of_a_second():
    run, slashes = Flyer(), []
    run.step(PRESS)
    while len(slashes) < 2:
        run.step(Controls(A, A))
        assert not run.world.events(Jumped)
        slashes += [run.world.tick] * len(run.world.events(Slashed))
    assert slashes[1] - slashes[0] == SWING_TICKS + MISS_TICKS and MISS_TICKS == 15


def test_a_press_just_before_landing_is_a_jump_not_a_slash():
    run = Flyer()
    run.step(PRESS)
    run.step(HOLD, 30)
    run.until(lambda: run.body.feet()[1] > -25, IDLE)
    run.step(PRESS)
    assert not run.world.events(Slashed)
    assert any(run.step(HOLD) or run.world.events(Jumped) for _ in range(6))


def test_the_chain_lasts_across_roofs_multiplies_up_to_ten_and_breaks_on_a_whiff():
    run = Flyer()
    run.until(lambda: run.tally.chain == 33)
    assert run.tally.multiplier == 10 and not run.slips
    bonus = run.tally.bonus
    run.until_event(Cut)
    assert run.tally.bonus == bonus + 200
    run.until_event(Jumped)
    run.step(PRESS)
    assert run.until_event(ChainBroken, HOLD).slip.how == "whiff"
    assert (run.tally.chain, run.tally.multiplier) == (0, 1) and run.tally.best_chain >= 34


def test_the_low_road_of_a_fork_is_safe_but_costs_the_chain_and_the_parcel():
    high, low = Flyer(road="high"), Flyer(road="low")
    for run in (high, low):
        run.until(lambda run=run: run.tally.parcels + run.tally.parcels_missed)
        run.until(lambda run=run: run.world.single(Hero).grounded)
    assert (high.tally.parcels, high.slips) == (1, []) and high.tally.chain > 5
    assert (low.tally.parcels, set(low.slips), low.tally.chain) == (0, {"skip"}, 0)
    assert high.body.y == low.body.y


def flight_after(kind):
    """The ticks until the next cut, and how far the courier rose and went meanwhile."""
    run = Flyer()
    run.until(lambda: any(cut.cube.kind == kind for cut in run.world.events(Cut)))
    tick, (x, y), heights = run.world.tick, run.body.feet(), []
    while run.step() or not any((run.world.events(Cut), run.world.events(Landed))):
        heights.append(y - run.body.feet()[1])
    ticks = run.world.tick - tick
    return ticks, max(heights), (run.body.centre_x - x) / ticks, run.world.events(Cut)


def test_each_kind_of_cube_throws_the_courier_its_own_way():
    plain, high, dash, double = map(flight_after, ("plain", "high", "dash", "double"))
    assert 85 < plain[1] < 112 and high[1] > 170 and dash[1] < 8
    assert dash[2] > 1.25 * plain[2]
    assert 12 < double[0] < 24 and double[3][0].cube.kind == "core"


@pytest.mark.parametrize("what", ["high", "dash", "double", "robot"])
def test_a_new_thing_comes_first_over_a_roof_where_mistakes_cost_only_the_chain(what):
    run = Flyer()
    run.approach(what)
    assert all(cube.x > run.body.x for _, cube in run.world.query(Cube) if cube.kind == what)
    run.until_event(Cut)
    if what == "robot":
        run.until(lambda: run.ahead(SpikedRobot, 3), IDLE)
        run.step(PRESS)
    run.until_event(Landed, IDLE)
    run.step(IDLE, 6)
    assert run.slips[0] == ("robot" if what == "robot" else "skip") and not run.tally.chain
    run.until_event(Delivered)


def test_ten_perfects_earn_one_rescue_cube_which_puts_the_courier_back_on_the_line():
    run = Flyer()
    run.until(lambda: run.tally.perfects >= 20 and run.world.events(Landed))
    assert run.tally.charge == 10
    run.until(lambda: run.tally.rescues, IDLE)
    assert run.until_event(Cut).cube.kind == "rescue" and run.tally.charge == 0
    run.until_event(Landed)
    run.fall()
    assert run.tally.rescues == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_rescue_works_wherever_the_fall_is(seed):
    run, rng = Flyer(seed), Rng(seed)
    while run.tally.postboxes < 3:
        run.step(ticks=rng.integer(130, 260))
        run.tally.charge, rescues = 10, run.tally.rescues
        run.until(lambda rescues=rescues: run.tally.rescues > rescues, IDLE)
    assert run.tally.rescues > 12


@pytest.mark.parametrize(
    ("hazard", "controls", "advice"),
    [
        ("spikes", IDLE, "Jump before the spikes"),
        ("crate", HOLD, "Tap, don't hold, under cargo"),
        ("ice", IDLE, "Keep hopping on thin ice"),
    ],
)
def test_each_district_has_a_hazard_that_ends_a_run(hazard, controls, advice):
    run = Flyer()
    run.approach(hazard)
    assert run.tally.postboxes == ("spikes", "crate", "ice").index(hazard)
    run.tally.charge = 0
    if controls is HOLD:
        run.until_event(Jumped)
    run.until_event(Slipped, controls)
    assert run.slips == [hazard] and run.fall().advice == advice


@pytest.mark.parametrize("seed", range(30))
def test_advice_comes_from_what_happened_at_the_first_cube(seed):
    held, tapped = Flyer(seed), Flyer(seed)
    held.until_event(Jumped)
    held.step(HOLD, 30)
    assert held.fall()[:2] == ("Not cut", "Press again at a cube")
    tapped.until_event(Jumped)
    assert tapped.fall().advice == "Hold longer to jump higher"


def test_a_fall_says_by_how_much():
    early, late, ran_off = Flyer(), Flyer(), Flyer()
    assert not early.cut(-15) and early.fall()[:2] == ("250 ms early", "Wait for the ring to close")
    assert not late.cut(13) and late.fall()[:2] == ("220 ms late", "Cut just as the ring closes")
    assert ran_off.fall()[:2] == ("No jump", "Jump before the edge")


def test_the_score_stops_at_the_fall():
    run = Flyer()
    run.fall()
    score = run.result.score
    run.step(PRESS, 60)
    assert run.result.score == score


def test_three_districts_of_about_forty_seconds_lead_to_dawn_and_then_round_again():
    run, seconds = Flyer(), []
    for number in range(1, 5):
        assert run.until_event(Delivered).postbox.number == number
        seconds.append(run.world.tick / 60 - sum(seconds))
        assert run.world.query(Roof)[-1][1].district == number % 3
    assert seconds == pytest.approx([40] * 4, abs=5) and run.result.outcome == "open"
    assert len(run.world) < 150  # what is behind is let go


def test_the_lesson_is_left_out_of_a_quick_run():
    taught, quick = Flyer(setup=Setup("run", 3)), Flyer()
    for run in (taught, quick):
        run.until_event(Cut)
    assert taught.world.tick > 400 and quick.world.tick < 150


@pytest.mark.parametrize("x", [2e5, 1e7])
def test_it_can_still_be_cleared_at_top_speed_far_from_the_start(x):
    run = Flyer()
    for entity, _ in (*run.world.query(Roof), *run.world.query(Cue)):
        run.world.despawn(entity)
    course = run.world.single(Course)
    course.roof_left, course.x, course.y, course.postboxes = x - 100, x, 0.0, int(x / 15_400) + 1
    course.known = ("high", "dash", "double", "robot")
    run.body.x = x
    rules.extend_course(run.world)
    run.step(ticks=3000)
    assert (run.result.outcome, run.slips) == ("open", [])


def test_mashing_and_every_fixed_rhythm_fall_within_thirty_seconds():
    rng = Rng(1)
    for period in range(2, 80):
        run, hold, phase = Flyer(period), rng.integer(1, period - 1), rng.integer(0, period)
        while run.result.outcome == "open":
            beat = (run.world.tick + phase) % period
            run.world.step(Controls(A if beat < hold else 0, A if beat == 0 else 0))
            assert run.world.tick < 1800, (period, hold)


def test_seeds_give_different_courses_and_one_seed_the_same():
    digests = [Flyer(seed).world.digest() for seed in (1, 2, 1)]
    assert digests[0] == digests[2] != digests[1]


@pytest.mark.parametrize("day", range(21, 28))
def test_each_weekday_has_its_twist_and_a_perfect_pilot_delivers_it(day):
    setup = daily_setup(f"2026-12-{day}")
    assert route_of(setup).twist == TWISTS[day - 21]
    flown = fly(setup, road="high" if day % 2 else "low")
    assert (flown.outcome, flown.tally.rescues) == ("won", 0) and 100 < flown.seconds < 135
    assert (flown.tally.parcels_missed if day % 2 else flown.tally.parcels) == 0
    assert (flown.tally.charge == 0) == (route_of(setup).twist.name == "No net")


def test_a_daily_of_a_day_that_does_not_exist_is_refused():
    with pytest.raises(FormatError, match="day that does not exist"):
        rules.build(Setup("run", 20261345, variant="daily"), None)


def test_a_sharper_player_gets_further_and_scores_far_more():
    def flights(error, postboxes):
        return [fly(Setup("run", seed, variant="quick"), error, postboxes=postboxes) for seed in range(8)]

    sharp, fair, rough = flights(1, 1), flights(3, 1), flights(5, 3)
    assert sum(run.score for run in sharp) > 2 * sum(run.score for run in fair)
    assert all(run.tally.postboxes == 1 for run in sharp) and sum(run.outcome == "lost" for run in rough) > 5
    assert sorted(run.seconds for run in rough)[4] >= 30
