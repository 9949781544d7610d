"""The platformer's rules, each on a level of a few tiles."""

import pytest

from game.formats.level import TILE, Thing
from game.play.courier import TUNING, Cube
from game.play.journey.robot_components import Flattened, KnockedOut, Robot, Stirring, Walking, Withdrawn
from game.play.journey.terrain import Terrain
from skykit import LEFT, RIGHT, A, B, Body, Rng
from tests.levels import Trial

SKY = ". " * 8


def test_the_courier_is_at_full_speed_within_a_fifth_of_a_second():
    assert Trial(". .@........ ##########").hold(RIGHT, 12).body.vx == TUNING.walk_speed
    assert Trial(". .@........ ##########").hold(RIGHT | B, 12).body.vx == TUNING.run_speed


def test_a_cut_in_mid_air_is_a_fresh_jump_and_the_cube_comes_back():
    trial = Trial(SKY + ".C . . .@ ###").hold(A, 20)
    height = trial.body.y
    trial.hold(B, 21)
    assert height - trial.body.y == pytest.approx(3.2 * TILE, abs=6)
    assert not trial.world.query(Cube)
    assert trial.hold(0, 90).world.query(Cube)


def test_a_high_cube_throws_the_courier_six_tiles_up():
    trial = Trial(SKY + ".H . . .@ ###").hold(A, 20)
    height = trial.body.y
    assert height - min(trial.hold(B, 1).body.y for _ in range(40)) == pytest.approx(6 * TILE, abs=8)


@pytest.mark.parametrize(("row", "tiles"), [(".D........", 5), (".D.#......", 1.2)])
def test_a_dash_cube_carries_the_courier_level_for_five_tiles_or_to_a_wall(row, tiles):
    trial = Trial(SKY + f"{row} {row.replace('D', '.')} . .@ ###").hold(A, 20)
    x, y = trial.body.feet()
    trial.hold(B, 1).until(lambda: trial.body.vy)
    assert trial.body.feet() == pytest.approx((x + tiles * TILE, y), abs=8)
    assert abs(trial.hold(0, 1).body.vx) <= 280


def test_a_double_cube_takes_two_cuts_and_comes_back_whole():
    trial = Trial(SKY + ".T . . .@ ###").hold(A, 20)
    height = trial.body.y
    trial.hold(B, 1).hold(0, 12)
    assert trial.world.single(Cube).kind == "core" and height - trial.body.y < TILE
    assert height - trial.hold(B, 21).body.y > 3 * TILE and not trial.world.query(Cube)
    assert trial.hold(0, 90).world.single(Cube).kind == "double"


def test_there_is_no_other_air_jump():
    trial = Trial(SKY + ".@ ###").hold(A, 22).hold(0, 2)
    height = trial.body.y
    assert trial.hold(A | B, 8).body.y > height


@pytest.mark.parametrize("floor", ["#", "="])
def test_no_speed_passes_through_a_floor_or_a_wall(floor):
    for offset in range(100):
        trial = Trial(f".@..# {'....# ' * 9} {floor * 4}# . . .")
        trial.body.x += offset * 0.31
        trial.body.y -= offset * 0.37
        trial.hold(RIGHT | B, 70)
        assert (trial.body.feet()[1], trial.body.x + trial.body.width) == (10 * TILE, 4 * TILE)


def test_two_hundred_tiles_each_way_with_no_stall_or_flicker():
    trial = Trial(f". .@{'.' * 208} {'#' * 210}").hold(RIGHT | B, 12)
    for way in (RIGHT, LEFT):
        trial.hold(way | B, 30)
        for _ in range(1340):
            trial.hold(way | B, 1)
            assert trial.courier.grounded
            assert abs(trial.body.vx) == TUNING.run_speed


def test_a_girder_lets_the_courier_up_through_it_and_then_holds():
    assert Trial(SKY + "=== .@ ###").hold(A, 60).body.feet()[1] == 8 * TILE


@pytest.mark.parametrize("path", [((160, 0),), ((0, -128),), ((0, 128),), ((96, -64), (192, 0))])
def test_a_platform_carries_its_rider(path):
    platform = Thing("platform", 32, 9 * TILE, 96, 12, path, {"speed": 120})
    trial = Trial(SKY + "..@......... " + SKY, platform).hold(0, 5)
    terrain, places = trial.world.service(Terrain), set()
    for _ in range(500):
        trial.hold(0, 1)
        x, y = terrain.platform_at(terrain.items[-1], trial.world.tick)
        assert trial.body.feet() == pytest.approx((x + 48, y), abs=0.01)
        places.add(round(x + y))
    assert len(places) > 50


def test_a_ferry_waits_to_be_boarded_and_comes_back():
    ferry = Thing("platform", 96, 2 * TILE, 96, 12, ((256, 0),), {"waits": True})
    trial = Trial(". .@.............. ### . . .", ferry).hold(0, 200).hold(RIGHT, 30).hold(0, 10)
    start = trial.body.x
    trial.until(lambda: trial.body.x > start + 255).until(lambda: trial.body.x < start + 1)
    assert "fall" not in trial.happened


def test_a_walker_hurts_from_the_side_and_knocks_back():
    trial = Trial(SKY + "...@..w ########").until("hurt")
    assert (trial.vitals.health, trial.body.vx < 0, trial.body.vy < 0) == (2, True, True)
    assert trial.hold(RIGHT, 60).vitals.health == 2  # shielded for a while


def test_a_stomp_flattens_a_walker_and_bounces():
    trial = Trial(SKY + "@....w. #######").drop_on_robot()
    assert (trial.state, trial.body.vy < 0, trial.vitals.health) == (Flattened, True, 3)
    assert not trial.hold(0, 125).robots


def test_a_slash_defeats_a_walker_but_rings_off_a_spiked_robot():
    assert Trial(". @.w ####").hold(0, 10).hold(B, 3).state == KnockedOut
    trial = Trial(". @.x ####").hold(0, 10).hold(B, 3)
    assert (trial.state, trial.happened) == (Walking, ["clang"])


def test_landing_on_a_spiked_robot_hurts():
    assert Trial(SKY + "@....x. #######").drop_on_robot().vitals.health == 2


def test_a_stomped_shell_stirs_after_five_seconds_and_walks_after_ten():
    trial = Trial(SKY + "@.......s. ##########").drop_on_robot().hold(LEFT, 40)
    assert [trial.hold(0, ticks).state for ticks in (250, 20, 280, 20)] == [
        Withdrawn,
        Stirring,
        Stirring,
        Walking,
    ]


def test_a_sliding_shell_fells_robots_breaks_a_brick_and_comes_back_to_hurt():
    trial = Trial(". . @.s....w..x..B. ###############").hold(0, 10).hold(B, 1).until("hurt")
    assert [what for what in trial.happened if what != "bump"] == [
        "kick",
        "defeat",
        "defeat",
        "break",
        "hurt",
    ]


def test_a_winged_robot_leaps_until_a_stomp_takes_its_wings():
    trial = Trial(SKY + "@.....f... ##########").hold(0, 28)
    assert trial.world.query(Robot, Body)[0][2].y < 5 * TILE
    assert trial.drop_on_robot().robots[0].kind == "shelled"


@pytest.mark.parametrize(("reckless", "left"), [(False, 1), (True, 0)])
def test_a_robot_turns_at_a_ledge_unless_it_is_reckless(reckless, left):
    robot = Thing("walker", 5 * TILE, TILE, properties={"reckless": reckless})
    assert len(Trial(". @....... #...###.", robot).hold(0, 400).robots) == left


def test_a_distant_robot_sleeps_until_the_courier_is_near():
    trial = Trial(f". @{'.' * 70}w.. {'#' * 74}").hold(0, 60)
    assert not trial.robots
    trial.until(lambda: trial.robots, RIGHT)
    assert trial.world.query(Robot, Body)[0][2].x - trial.body.x > 900


@pytest.mark.parametrize("block", "?!")
def test_a_prize_block_gives_one_gem_and_stays_solid(block):
    trial = Trial(f". . .{block} . .@ ###").hold(A, 50).hold(0, 1).hold(A, 10)
    assert (trial.progress.gems, trial.happened) == (1, ["prize"])
    assert trial.body.y >= 3 * TILE


def test_a_hidden_block_is_not_there_from_the_side():
    assert Trial(". @.!.. #####").hold(RIGHT, 40).body.x > 3 * TILE


def test_bumping_a_brick_fells_what_stands_on_it_and_a_slash_breaks_one():
    assert Trial(". .w .B . .@ ###").hold(A, 10).state == KnockedOut
    assert Trial(". @B... #####").hold(B, 1).hold(RIGHT, 30).body.x > 2 * TILE


def test_a_spring_throws_the_courier_over_six_tiles():
    trial = Trial(SKY + "@J ##").until("spring", RIGHT).hold(0, 31)
    assert 6 * TILE < 9 * TILE - trial.body.feet()[1] < 7.2 * TILE


def test_an_updraft_lifts_to_its_top():
    trial = Trial(". . . " + ".| " * 7 + "@| ##").hold(RIGHT, 20).hold(0, 120)
    assert trial.body.y < 4 * TILE


def test_ice_gives_way_and_comes_back():
    trial = Trial(". .@ .% . . ###").until("crumble").hold(0, 40)
    assert trial.body.feet()[1] == 5 * TILE
    trial.hold(0, 120).hold(A, 12)
    assert trial.body.y >= 3 * TILE
    trial.until("crumble")  # from below, so that it cannot shut anyone in


@pytest.mark.parametrize("pit", [".", "~"])
def test_a_fall_returns_to_the_checkpoint_in_under_a_second(pit):
    trial = Trial(f". @.K.o.... #####{pit * 4} #####{pit * 4}").until("fall", RIGHT)
    fell = trial.world.tick
    trial.until("respawn")
    assert trial.world.tick - fell < 60
    assert (trial.body.feet(), trial.progress.gems) == ((2.5 * TILE, 2 * TILE), 1)


def test_a_hopeless_fall_between_towers_ends_early_but_a_long_safe_one_does_not():
    towers = ". .@...... " + "##....## " * 60
    assert Trial(towers).until("fall", RIGHT).body.y < 10 * TILE
    trial = Trial(towers + "########").hold(RIGHT, 20).hold(0, 300)
    assert (trial.happened, trial.body.feet()[1]) == ([], 62 * TILE)


def test_three_wounds_are_a_fall_unless_the_assist_is_on():
    spikes = ". . . @^^^^ #####"
    assert Trial(spikes).until("fall", RIGHT).happened == ["hurt", "hurt", "hurt", "fall"]
    trial = Trial(spikes, unbreakable=True).hold(RIGHT, 600)
    assert (trial.vitals.health, set(trial.happened)) == (3, {"hurt"})


def test_a_lantern_that_is_already_lit_heals():
    trial = Trial(". . . @K...^ ######").until("hurt", RIGHT)
    assert trial.vitals.health == 2
    assert trial.hold(LEFT, 70).vitals.health == 3


def test_parcels_are_numbered_from_the_left_and_the_goal_wins():
    trial = Trial("P . . . .@.P.G ######").until("goal", RIGHT)
    assert (trial.progress.parcels, trial.outcome) == (0b10, "won")


@pytest.mark.parametrize("seed", range(12))
def test_in_any_level_any_play_stays_out_of_the_walls_and_replays_from_a_snapshot(seed):
    rng = Rng(seed)
    rows = ["".join(rng.choice("." * 26 + "###=B?!%^|JoCKwsfx") for _ in range(40)) for _ in range(12)]
    rows[:3] = ["." * 40, "." * 40, "." * 20 + "@"]
    platform = Thing("platform", 500, 150, 96, 12, ((rng.integer(-200, 200), rng.integer(-90, 200)),))
    trial = Trial(" ".join([*rows, "#" * 40]), platform)
    presses = [(rng.integer(0, 15), rng.integer(1, 25)) for _ in range(60)]
    start, digests, tiles = trial.world.snapshot(), set(), trial.world.service(Terrain).tiles
    for _ in range(2):
        trial.world.restore(start)
        for buttons, ticks in [(0, 1), *presses]:
            body = trial.hold(buttons, ticks).body
            assert trial.vitals.down or tiles.at_point(body.centre_x, body.centre_y) != "#"
        digests.add(trial.world.digest())
    assert len(digests) == 1
