"""Shows a slicer's world over the skyline, with fragments, sparks and sounds for its events."""

from math import copysign
from operator import attrgetter

from game.graphics.cubes import Axes, Fragment, burst, corners_of, draw_block, draw_sponge, turned
from game.graphics.effects import Effects
from game.graphics.lighting import draw_glow
from game.graphics.skyline import Skyline
from game.graphics.sounds import WorldSounds
from game.play.slice.components import (
    SCENE_HEIGHT,
    SIDE,
    Combo,
    Round,
    ScoreChanged,
    Target,
    TargetMissed,
    TargetStruck,
    Tossed,
)
from game.play.slice.rules import is_scoring
from game.play.space import EYE, Vector, projected
from game.scenes.slice.outlines import WALL_Z, draw_outline, draw_shadow, draw_wireframe
from game.scenes.slice.trails import COLOUR, BladeTrails
from game.scenes.style import GOLD, PINK, WHITE
from skykit import DrawList, Viewport, World

FADE_FROM_Z, GONE_Z = 405.0, 585.0
HALO_SIZE = 2.3
HALF_SPEED = 4.5  # units a tick
MOST_FRAGMENTS = 100
_RISING_PITCH_TICKS = 50


class SliceView:
    def __init__(self, world: World, sounds: WorldSounds) -> None:
        self.world, self.sounds = world, sounds
        self.skyline, self.effects, self.trails = Skyline(phase=0.23), Effects(), BladeTrails()
        self.fragments: list[Fragment] = []
        self.blade_speed = self.blade_side = 0.0  # of the quickest, in units a tick
        self._swishing: set[int] = set()
        self._cuts = self._last_cut = 0
        world.subscribe(Tossed, lambda tossed: sounds.play("toss", 0.7, self._side_of(tossed.x)))
        world.subscribe(TargetStruck, self._struck)
        world.subscribe(ScoreChanged, self._scored)
        world.subscribe(Combo, self._combo)
        world.subscribe(TargetMissed, self._missed)

    def tick(self) -> None:
        strokes = self.world.controls.strokes
        self.trails.tick(strokes)
        quickest = max(strokes, key=lambda stroke: self.trails.speed(stroke.swipe), default=None)
        self.blade_speed = self.trails.speed(quickest.swipe) if quickest else 0.0
        if quickest:
            self.blade_side = self._side_of(quickest.points[-2])
        fast = {stroke.swipe for stroke in strokes if self.trails.speed(stroke.swipe) > 22}
        if fast - self._swishing:
            self.sounds.play("slash", 0.6, self.blade_side)
        self._swishing = fast

    def animate(self, seconds: float) -> None:
        game, slowed = self.world.single(Round), seconds * self.world.speed
        self.skyline.seconds += slowed
        self.skyline.phase += slowed / 260
        self.effects.update(max(slowed, seconds * 0.35))
        for part in self.fragments:
            part.fly(slowed * 60)
            if part.z < WALL_Z + part.side:
                part.z, part.vz = WALL_Z + part.side, abs(part.vz) * 0.4
        self.fragments = [
            part
            for part in self.fragments[-MOST_FRAGMENTS:]
            if part.z < GONE_Z
            and abs(part.x) < 2 * game.half_width
            and projected(0, part.y - part.side, part.z)[1] < SCENE_HEIGHT / 2
        ]

    def draw(self, out: DrawList, view: Viewport, blend: float, *, steady: bool) -> None:
        self.skyline.draw(out, view.screen, self.skyline.seconds * 24)
        shaken = self.effects.shaken(view, steady)
        shaken.enter(out)
        back = (1 - blend) * self.world.speed
        poses = sorted((_pose(target, back) for _, target in self.world.query(Target)), key=lambda p: p[1][2])
        for _, centre, axes in poses:
            draw_shadow(out, corners_of(centre, axes, SIDE))
        out.space(view.pixel_scale * HALO_SIZE, -view.left * view.pixel_scale, -view.top * view.pixel_scale)
        for target, centre, _ in poses:  # in a larger space, since a scaled picture is slow to draw
            x, y = projected(*centre)
            draw_glow(out, x / HALO_SIZE, y / HALO_SIZE, target.colour)
        shaken.enter(out)
        parts = sorted(self.fragments, key=attrgetter("z"))
        _draw_fragments(out, [part for part in parts if part.z < 0])
        for target, centre, axes in poses:
            _draw_target(out, target, centre, axes)
        _draw_fragments(out, [part for part in parts if part.z >= 0])
        self.effects.draw(out, steady=steady)
        self.trails.draw(out)
        self.effects.draw_words(out)

    def _side_of(self, x: float) -> float:
        return x / self.world.single(Round).half_width

    def _struck(self, hit: TargetStruck) -> None:
        target, effects, tick = hit.target, self.effects, self.world.tick
        (x, y), centre = target.on_screen, (target.x, target.y, target.z)
        speed = 60 * (7 + 0.125 * min(hit.push, 200))
        effects.sparks(x, y, 8 if hit.cut else 3, speed, COLOUR, 3.4)
        if not hit.cut:
            self.sounds.play("nudge", side=self._side_of(x))
        elif target.health:
            for corner in corners_of(centre, turned(*target.turn), SIDE):
                if effects.rng.chance(0.4):
                    effects.sparks(*projected(*corner), 3, 400, 0xFFD0E0, 3.4)
            effects.shake(6)
            self.sounds.play("clang", side=self._side_of(x))
        else:
            moving = (target.vx, target.vy, 0.0)
            parts = burst(
                effects.rng, centre, target.turn, SIDE, target.colour, moving, hit.force, target.spin
            )
            along_x, along_y = hit.heading
            for part in parts:  # the two halves go their own ways
                side = copysign(
                    HALF_SPEED * hit.force, (part.y - target.y) * along_x - (part.x - target.x) * along_y
                )
                part.vx, part.vy = part.vx - along_y * side, part.vy + along_x * side
            self.fragments += parts
            effects.streak(x, y, along_x * 190, along_y * 190, 13)
            effects.ring(x, y, 150, target.colour)
            effects.shake(5)
            self._cuts = self._cuts + 1 if tick - self._last_cut < _RISING_PITCH_TICKS else 0
            self._last_cut = tick
            if target.kind == "slow":
                self.sounds.play("slow", side=self._side_of(x))
            else:
                self.sounds.cut(self._cuts, self._side_of(x))

    def _scored(self, scored: ScoreChanged) -> None:
        y = min(scored.y - 70, SCENE_HEIGHT / 2 - 150)
        self.effects.word(f"{scored.points:+}", scored.x, y, 44, WHITE if scored.points > 0 else PINK)

    def _combo(self, combo: Combo) -> None:
        if is_scoring(self.world):
            room = max(0.0, self.world.single(Round).half_width - 200)
            x, y = max(-room, min(room, combo.x)), max(-300, combo.y - 60)
            self.effects.word(f"Combo of {combo.count}  +{combo.points}", x, y, 46, GOLD)
            self.sounds.play("combo", side=self._side_of(x))

    def _missed(self, missed: TargetMissed) -> None:
        self.effects.ring(missed.x, SCENE_HEIGHT / 2, 220, PINK)
        self.effects.word("Miss", missed.x, SCENE_HEIGHT / 2 - 250, 54, PINK)
        self.effects.shake(9)
        self.sounds.play("miss", side=self._side_of(missed.x))


def _pose(target: Target, back: float) -> tuple[Target, Vector, Axes]:
    """Where a target was, `back` of a step ago."""
    centre = (target.x - target.vx * back, target.y - target.vy * back, target.z)
    return target, centre, turned(*(a - b * back for a, b in zip(target.turn, target.spin, strict=True)))


def _draw_target(out: DrawList, target: Target, centre: Vector, axes: Axes) -> None:
    if target.kind == "slow":
        draw_wireframe(out, corners_of(centre, axes, SIDE / 3), target.colour)
        draw_wireframe(out, corners_of(centre, axes, SIDE), target.colour)
        return
    if target.health > 1:
        draw_outline(out, corners_of(centre, axes, SIDE), 8 * (target.health - 1), 0xFFE3EE)
    draw_sponge(out, centre, axes, SIDE, target.colour)


def _draw_fragments(out: DrawList, parts: list[Fragment]) -> None:
    for part in parts:
        nearness = EYE / (EYE - part.z)
        alpha = 1.0 if part.z < FADE_FROM_Z else (GONE_Z - part.z) / (GONE_Z - FADE_FROM_Z)
        # They shrink a little as they go, so that the next target stands out among them.
        side = part.side * nearness * max(0.7, 1 - part.age / 120)
        axes = turned(part.turn_x, part.turn_y)
        draw_block(out, part.x * nearness, part.y * nearness, axes, side, part.colour, alpha)
