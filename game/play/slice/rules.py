"""The slicer's tick: game speed, flight, blades and the score."""

from collections.abc import Iterable
from typing import Any

from game.formats.replay import Setup
from game.play.modes import ReadAsset, Result
from game.play.slice.blades import swing_blades
from game.play.slice.components import (
    SCENE_HEIGHT,
    SIDE,
    Combo,
    NudgePaid,
    Round,
    ScoreChanged,
    Spawner,
    Streak,
    Target,
    TargetMissed,
    TargetStruck,
)
from game.play.slice.spawning import toss_targets
from skykit import TICK_MS, B, World, each

VERSION = 3

GRAVITY, REBOUND = 0.3, 0.4
CUT_POINTS, NUDGE_POINTS, MISS_COST = 10, 5, 25
COMBO_POINTS = 10  # for each cube of a combo
COMBO_TICKS = 22  # the longest wait between two of its cubes
SLOW_MS = 1500.0
FINISH = B  # the press that ends a casual game


def build(setup: Setup, read_asset: ReadAsset, systems: Iterable[Any] | None = None) -> World:
    world = World(systems or SYSTEMS, seed=setup.seed)
    world.spawn(Round(setup.variant), Spawner(), Result())
    return world


def is_scoring(world: World) -> bool:
    return world.single(Round).variant != "menu" and world.single(Result).outcome == "open"


@each(Round)
def follow_view(world: World, entity: int, game: Round) -> None:
    if view := world.controls.view:
        game.half_width = max(SIDE, view[0] / 2)


@each(Round)
def ease_speed(world: World, entity: int, game: Round) -> None:
    pressing, wanted = bool(world.controls.strokes), 1.0
    game.slow_ms = max(0.0, game.slow_ms - TICK_MS * world.speed)
    if game.slow_ms:
        wanted = 0.075 if pressing else 0.3
    elif pressing and not is_scoring(world):
        wanted = 0.025
    world.speed += (wanted - world.speed) / 22


@each(Target)
def fly(world: World, entity: int, target: Target) -> None:
    step, edge = world.speed, world.single(Round).half_width - SIDE / 2
    target.x += target.vx * step
    target.y += target.vy * step
    if abs(target.x) > edge:
        outward = 1 if target.x > 0 else -1
        target.x, target.vx = outward * edge, -outward * abs(target.vx) * REBOUND
    if target.y < -SCENE_HEIGHT / 2 - 120:
        target.y, target.vy = -SCENE_HEIGHT / 2 - 120, 0.0
    target.vy += GRAVITY * step
    (x, y, z), (by_x, by_y, by_z) = target.turn, target.spin
    target.turn = (x + by_x * step, y + by_y * step, z + by_z * step)
    if target.y > SCENE_HEIGHT / 2 + 100 and target.vy > 0:
        world.despawn(entity)
        if is_scoring(world):
            world.emit(TargetMissed(target.x))


@each(Round, Spawner)
def start_slow_motion(world: World, entity: int, game: Round, spawner: Spawner) -> None:
    if any(hit.target.kind == "slow" and hit.cut for hit in world.events(TargetStruck)):
        game.slow_ms, spawner.wait_ms, spawner.extras = SLOW_MS, 0.0, 2


def count_combos(world: World) -> None:
    streaks = {streak.swipe: streak for _, streak in world.query(Streak)}
    for hit in _bursts(world):
        if hit.swipe not in streaks:
            streaks[hit.swipe] = Streak(hit.swipe, 0, 0, 0.0, 0.0)
            world.spawn(streaks[hit.swipe])
        streak = streaks[hit.swipe]
        streak.count, streak.last_tick = streak.count + 1, world.tick
        streak.x, streak.y = hit.target.on_screen
    live = {stroke.swipe for stroke in world.controls.strokes}
    for entity, streak in world.query(Streak):
        if streak.swipe not in live or world.tick - streak.last_tick > COMBO_TICKS:
            world.despawn(entity)
            if streak.count > 1:
                world.emit(Combo(streak.count, COMBO_POINTS * streak.count, streak.x, streak.y))


def pay_for_hits(world: World) -> None:
    """Only a target's first nudge scores, so that no number of them is worth a cut."""
    for hit in world.events(TargetStruck) if is_scoring(world) else ():
        if hit.cut:
            world.emit(ScoreChanged(CUT_POINTS, *hit.target.on_screen))
            continue
        for entity, target in world.query(Target):
            if target is hit.target and not world.has(entity, NudgePaid):
                world.add(entity, NudgePaid())
                world.emit(ScoreChanged(NUDGE_POINTS, *target.on_screen))


@each(Round, Result)
def keep_score(world: World, entity: int, game: Round, result: Result) -> None:
    if not is_scoring(world):
        return
    game.smashed += len(_bursts(world))
    result.score += sum(scored.points for scored in world.events(ScoreChanged))
    for combo in world.events(Combo):
        result.score += combo.points
        game.best_combo = max(game.best_combo, combo.count)
    if game.variant == "casual" and world.controls.pressed & FINISH:
        result.outcome = "won"
    for missed in world.events(TargetMissed):
        if game.variant != "casual":
            result.outcome = "lost"
        elif cost := min(result.score, MISS_COST):
            result.score -= cost
            world.emit(ScoreChanged(-cost, missed.x, SCENE_HEIGHT / 2))


# Blades follow flight, so a cut is judged against this tick's positions.
SYSTEMS = (
    *(follow_view, ease_speed, toss_targets, fly),
    *(swing_blades, start_slow_motion, count_combos, pay_for_hits, keep_score),
)


def _bursts(world: World) -> list[TargetStruck]:
    """The last cut of each target that burst, so that two fingers through one count it once."""
    last = {id(hit.target): hit for hit in world.events(TargetStruck) if not hit.target.health}
    return list(last.values())
