"""The run: one button, which jumps from a roof and slashes in the air."""

from game.formats.replay import Setup
from game.play.courier import Cube, spawn_courier
from game.play.modes import ReadAsset, Result
from game.play.run import cutting, falling, moving, scoring
from game.play.run.components import (
    Cue,
    Debut,
    Flight,
    Gem,
    Hazard,
    Parcel,
    Postbox,
    Roof,
    SpikedRobot,
    Tally,
)
from game.play.run.course.builder import Course, CourseBuilder
from game.play.run.course.planner import build_stretch
from game.play.run.course.route import route_of
from skykit import Body, World

VERSION = 2
WIDEST_VIEW = 1600.0  # px; the course exists at least this far ahead, and half as far behind


def build(setup: Setup, read_asset: ReadAsset) -> World:
    world = World(SYSTEMS, seed=setup.seed)
    world.spawn(route_of(setup), Course(-WIDEST_VIEW), Tally(), Result())
    spawn_courier(world, 0.0, 0.0, Flight())
    extend_course(world)
    return world


def extend_course(world: World) -> None:
    course, x = world.single(Course), world.single(Body).x
    while course.roof_left < x + WIDEST_VIEW:
        build_stretch(CourseBuilder(world, course))


def clear_behind(world: World) -> None:
    """The first rules use this too, so it may not change its results."""
    if world.tick % 60 == 0:
        behind = world.single(Body).x - WIDEST_VIEW / 2
        passed = [entity for entity, roof in world.query(Roof) if roof.right < behind]
        passed += [entity for entity, hazard in world.query(Hazard) if hazard.right < behind]
        for kind in (Cue, Cube, Gem, Parcel, Postbox, SpikedRobot, Debut):
            passed += [entity for entity, thing in world.query(kind) if thing.x < behind]  # type: ignore[attr-defined]
        for entity in passed:
            world.despawn(entity)


# The blade comes before movement, so a cut launches the courier in the tick of the press.
SYSTEMS = (
    cutting.let_cubes_go_by,
    cutting.slash_in_the_air,
    cutting.swing_blade,
    cutting.meet_robots,
    moving.run_and_jump,
    moving.touch_hazards,
    moving.break_thin_ice,
    scoring.collect,
    falling.catch_or_end_a_fall,
    scoring.keep_score,
    extend_course,
    clear_behind,
)
