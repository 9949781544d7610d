"""The twelve levels, their winning recordings, and the solver that found them."""

import json
import re
from itertools import pairwise, product
from pathlib import Path

import pytest

from game.formats.level import DISTRICTS, EMPTY, TILE, Thing
from game.formats.replay import Setup, read_replay
from game.formats.sky import read_level, write_level
from game.play.journey import rules
from game.play.journey.campaign import LEVELS, medal_ticks
from game.play.journey.components import Progress, Vitals
from game.play.journey.loading import load_terrain
from game.play.journey.solver.search import HOLD_TICKS, Solver
from game.play.modes import Result
from game.play.replays import is_playable, run_replay
from game.tools.cli import main
from skykit import RIGHT, A, Body, Controls, Hero
from tests.fakes import read_asset
from tests.levels import level_of

BRIDGE = ". . . . ......C...C @...............G ###...........### ###...........###"


@pytest.mark.parametrize("name", LEVELS)
def test_the_recording_wins_with_every_parcel_and_no_fall_at_a_persons_pace(name):
    recording = read_replay(read_asset(f"replays/{name}.replay"))
    assert recording.setup == Setup("journey", level=name)
    assert is_playable(recording)
    world, changes, held = rules.build(recording.setup, read_asset), [], 0
    for controls in recording.controls():
        if controls.held != held:
            changes.append(world.tick)
        assert controls == Controls(controls.held, controls.held & ~held)
        held = controls.held
        world.step(controls)
    progress = world.single(Progress)
    assert (world.single(Result).outcome, progress.parcels, progress.falls) == ("won", 0b111, 0)
    assert min(later - each for each, later in pairwise(changes)) >= HOLD_TICKS
    assert 45 <= recording.ticks / 60 <= 120


@pytest.mark.parametrize("name", LEVELS)
def test_the_medal_can_be_won_with_seconds_to_spare_and_hardly_a_wait(name):
    recording = read_replay((Path(__file__).with_name("medals") / f"{name}.replay").read_bytes())
    world, standing = rules.build(Setup("journey", level=name), read_asset), 0
    for controls in recording.controls():
        world.step(controls)
        _, courier, body = world.query(Hero, Body)[0]
        if courier.grounded and body.vx == 0:
            standing += 1
    assert world.single(Result).outcome == "won"
    assert 4 <= (medal_ticks(name) - world.tick) / 60 <= 9
    assert standing / world.tick < 0.1


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_is_whole(name):
    text = read_asset(f"levels/{name}.sky").decode()
    level, terrain = read_level(text), load_terrain(name, read_asset)
    assert write_level(level) == text
    assert level.district == DISTRICTS[int(name[0]) - 1]
    assert [len(terrain.all(kind)) for kind in ("start", "goal", "parcel")] == [1, 1, 3]
    for post in (*terrain.all("checkpoint"), *terrain.all("start"), *terrain.all("sign")):
        assert terrain.tiles.at_point(*post.feet) in "#="


def test_one_level_is_212_tiles_long_with_800_sprites():
    level = read_level(read_asset("levels/1-3.sky"))
    assert len(level.rows[0]) >= 212
    assert sum(tile != EMPTY for row in level.rows for tile in row) >= 800


@pytest.mark.parametrize("name", LEVELS[1:])
def test_holding_right_and_jumping_in_a_rhythm_does_not_win(name):
    """A rhythm has failed when it has got no further for ten seconds."""
    for period, held in product((20, 47), (6, 19)):
        world = rules.build(Setup("journey", level=name), read_asset)
        furthest = gained_at = 0
        while world.tick - gained_at < 600:
            beat = world.tick % period
            world.step(Controls(RIGHT | A * (beat < held), A * (beat == 0)))
            if (x := world.get(world.named("courier"), Body).x) > furthest + TILE:
                furthest, gained_at = x, world.tick
        assert world.single(Result).outcome == "open"


def solve(level, **options):
    solver = Solver(Setup("journey", level=write_level(level)), read_asset, **options)
    while not solver.work(100):
        assert 0 <= solver.progress <= 1
    return solver


@pytest.mark.parametrize(
    "level",
    [
        level_of(BRIDGE),
        level_of(". . ....G ....## ....## ....## ....## @.J.## ######"),
        level_of(". . G " + "#|| " * 7 + "#||..@ ######"),
        level_of(". ..### ..B @.B.x..G ########"),
        level_of(
            ". . . @.................G ##...............## . .",
            Thing("platform", 64, 128, 96, 12, ((380, 0),), {"phase": 0.4}),
        ),
        level_of(". . .....G .....## .....## .....## ...H.## .....## .....## @....## #######"),
        level_of(". . . ......D......... . @..............G ###..........### ."),
        level_of(". . . ......T...... . @...........G ###.......### ."),
    ],
    ids=["cubes", "spring", "updraft", "bricks", "platform", "high cube", "dash cube", "double cube"],
)
def test_the_solver_wins_with_each_means(level):
    assert run_replay(solve(level).recording, read_asset)["outcome"] == "won"


def test_the_solver_passes_a_waypoint():
    recording = solve(level_of(". . . ..........@...G ###############"), waypoints=[(48, 110)]).recording
    assert min(x for x, _ in recording.track) < 100


def test_the_solver_says_where_it_got_stuck(tmp_path, capsys):
    (tmp_path / "gap.sky").write_text(write_level(level_of(BRIDGE.replace("C", "."))))
    arguments = [
        "solve",
        str(tmp_path / "gap.sky"),
        "--out",
        str(tmp_path / "gap.replay"),
        "--patience",
        "150",
    ]
    assert main(arguments) == 1
    assert (
        2
        <= int(
            re.fullmatch(r"skyslice: no way found past column (\d+), row \d+: .*\n", capsys.readouterr().err)[
                1
            ]
        )
        < 14
    )
    assert not (tmp_path / "gap.replay").exists()


def test_what_solve_writes_replay_reads(tmp_path, capsys):
    (tmp_path / "bridge.sky").write_text(write_level(level_of(BRIDGE)))
    assert main(["solve", str(tmp_path / "bridge.sky"), "--out", str(tmp_path / "bridge.replay")]) == 0
    capsys.readouterr()
    assert main(["replay", str(tmp_path / "bridge.replay")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (list(printed), printed["outcome"]) == (["ticks", "outcome", "score", "digest"], "won")


@pytest.mark.parametrize("name", LEVELS)
def test_a_player_who_waits_at_the_start_or_a_checkpoint_comes_to_no_harm(name):
    terrain = load_terrain(name, read_asset)
    for post in (*terrain.all("start"), *terrain.all("checkpoint")):
        world = rules.enter(terrain, post.feet)
        for _ in range(720):
            world.step()
        assert (world.single(Vitals).health, world.single(Progress).falls) == (3, 0), post.x / TILE
