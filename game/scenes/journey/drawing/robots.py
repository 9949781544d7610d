"""Draws the robots, with a function for each state that one can be in."""

from collections.abc import Callable
from math import pi, sin

from game.graphics.courier import feet_at
from game.play.journey.robot_components import (
    Flattened,
    KnockedOut,
    Robot,
    Sliding,
    State,
    Stirring,
    Walking,
    Withdrawn,
)
from game.scenes.journey.drawing.sheets import ROBOTS, WALKS
from game.scenes.style import WHITE
from skykit import TICK_MS, Body, DrawList, Viewport, World


def draw_robots(world: World, out: DrawList, view: Viewport, blend: float) -> None:
    for state, draw in POSES.items():
        for entity, _, robot, body in world.query(state, Robot, Body):
            if view.sees(body.x, body.y, 64):
                draw(out, robot, *feet_at(world, entity, blend))


def _walking(out: DrawList, robot: Robot, x: float, y: float) -> None:
    out.picture(WALKS[robot.kind].picture_at(robot.ticks * TICK_MS), x, y, scale_x=robot.facing)


def _withdrawn(out: DrawList, robot: Robot, x: float, y: float) -> None:
    out.picture(ROBOTS["shell"], x, y, scale_x=robot.facing)


def _stirring(out: DrawList, robot: Robot, x: float, y: float) -> None:
    out.picture(ROBOTS["stir"], x + 1.2 * sin(robot.ticks * 0.9), y, scale_x=robot.facing)


def _sliding(out: DrawList, robot: Robot, x: float, y: float) -> None:
    out.line((x - robot.facing * 18, y - 7, x - robot.facing * 40, y - 7), 3, WHITE, 0.4)
    out.picture(ROBOTS["shell"], x, y, scale_x=1 if robot.ticks // 3 % 2 else -1)


def _flattened(out: DrawList, robot: Robot, x: float, y: float) -> None:
    out.picture(ROBOTS["flat"], x, y, scale_x=robot.facing, alpha=min(1.0, 6 - robot.ticks / 20))


def _knocked_out(out: DrawList, robot: Robot, x: float, y: float) -> None:
    angle = pi + robot.facing * robot.ticks / 14
    out.picture(ROBOTS[f"{robot.kind}-0"], x, y - 26, scale_x=robot.facing, angle=angle)


# From the back to the front.
POSES: dict[type[State], Callable[[DrawList, Robot, float, float], None]] = {
    Flattened: _flattened,
    Withdrawn: _withdrawn,
    Stirring: _stirring,
    Walking: _walking,
    Sliding: _sliding,
    KnockedOut: _knocked_out,
}
