"""The endless run: one button, which jumps from a roof and slashes in the air."""

from game.formats.replay import Setup
from game.play.courier import (
    TUNING,
    Blade,
    Cube,
    Cut,
    Jumped,
    Landed,
    in_reach,
    slash,
    spawn_courier,
    swing_blade,
)
from game.play.modes import ReadAsset, Result
from game.play.run.components import Cue, Gem, GemTaken, HitWall, Roof, Scored, Tally
from game.play.run.course.route import METRE
from game.play.run.first.builder import FirstCourse, FirstCourseBuilder, pace
from game.play.run.first.patterns import build_stretch
from game.play.run.moving import is_about_to_land, roofs_near
from game.play.run.rules import WIDEST_VIEW, clear_behind
from skykit import A, Body, Hero, World, each, leap, travel

VERSION = 1
GEM_POINTS, CUT_POINTS = 2, 10  # a cut's points are multiplied by its place in the chain
GEM_REACH_X, GEM_REACH_Y = 26.0, 36.0
FATAL_DROP = 200.0  # px below anything nearby that could be landed on or cut


def build(setup: Setup, read_asset: ReadAsset) -> World:
    world = World(SYSTEMS, seed=setup.seed)
    world.spawn(FirstCourse(-WIDEST_VIEW), Tally(), Result())
    spawn_courier(world, 0.0, 0.0)
    extend_course(world)
    return world


def extend_course(world: World) -> None:
    course, x = world.single(FirstCourse), world.single(Body).x
    while course.roof_left < x + WIDEST_VIEW:
        build_stretch(FirstCourseBuilder(world, course))


@each(Hero, Body, Blade)
def slash_in_the_air(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    """A press just before a landing is an early jump, unless there is a cube to cut."""
    if world.controls.pressed & A and not courier.can_jump and world.single(Result).outcome == "open":
        at_cube = any(in_reach(courier, body, cube.x, cube.y) for _, cube in world.query(Cube))
        if at_cube or not is_about_to_land(world, courier, body):
            slash(world, blade)


@each(Hero, Body)
def run_and_jump(world: World, entity: int, courier: Hero, body: Body) -> None:
    if world.single(Result).outcome != "open":
        body.vx *= 0.95
        travel(courier, body, TUNING, roofs_near(world, body))
        return
    controls, was_moving = world.controls, body.vx > 0
    body.vx = pace(body.centre_x)
    if leap(
        courier, body, TUNING, bool(controls.pressed & A) and not world.events(Cut), bool(controls.held & A)
    ):
        world.emit(Jumped())
    courier.wall_memory = 0  # its speed comes from the course, so there is none to give back
    contacts = travel(courier, body, TUNING, roofs_near(world, body))
    if contacts.impact:
        world.emit(Landed(contacts.impact))
    if contacts.wall and was_moving:
        world.emit(HitWall())


@each(Hero, Body)
def collect_gems(world: World, entity: int, courier: Hero, body: Body) -> None:
    x, y = body.centre_x, body.centre_y
    for found, gem in world.query(Gem):
        if gem.x > x + GEM_REACH_X:
            break  # they were made from left to right
        if gem.x > x - GEM_REACH_X and abs(gem.y - y) < GEM_REACH_Y:
            world.despawn(found)
            world.emit(GemTaken(gem))


def keep_score(world: World) -> None:
    if world.single(Result).outcome != "open":
        return
    tally = world.single(Tally)
    tally.metres = int(world.single(Body).centre_x / METRE)
    tally.gems += len(world.events(GemTaken))
    for cut in world.events(Cut):
        world.despawn(cut.entity)
        tally.cuts += 1
        tally.chain += 1
        tally.best_chain = max(tally.best_chain, tally.chain)
        tally.bonus += CUT_POINTS * tally.chain
        world.emit(Scored(CUT_POINTS * tally.chain, cut.cube.x, cut.cube.y))
    if world.events(Landed):
        tally.chain = 0
    world.single(Result).score = tally.metres + GEM_POINTS * tally.gems + tally.bonus


@each(Hero, Body)
def end_on_a_fall(world: World, entity: int, courier: Hero, body: Body) -> None:
    if body.vy >= TUNING.fall_speed:
        heights = [roof.top for _, roof in world.query(Roof) if roof.left - 300 < body.x < roof.right + 300]
        heights += [cue.y for _, cue in world.query(Cue) if abs(cue.x - body.x) < 400]
        if body.y > max(heights, default=body.y - FATAL_DROP - 1) + FATAL_DROP:
            world.single(Result).outcome = "lost"


# The blade comes before movement, so a cut launches the courier in the tick of the press.
SYSTEMS = (
    slash_in_the_air,
    swing_blade,
    run_and_jump,
    collect_gems,
    keep_score,
    end_on_a_fall,
    extend_course,
    clear_behind,
)
