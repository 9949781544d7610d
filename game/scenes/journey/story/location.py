"""Where a scene of the story happens, with all that is in it. A script moves these things about."""

from math import exp, sin
from typing import NamedTuple

from game.formats.level import TILE, Edges, Level, Point
from game.graphics.cargo import draw_cube
from game.graphics.city.art import PROPS
from game.graphics.city.life import RoofLife
from game.graphics.city.props import PlacedProp, Rooftop
from game.graphics.courier import CourierSprite
from game.graphics.effects import Effects
from game.graphics.lighting import Lighting
from game.graphics.sounds import WorldSounds
from game.play.courier import Cube
from game.scenes.journey.drawing.buildings import Buildings
from game.scenes.journey.drawing.districts import LOOKS
from game.scenes.journey.drawing.scenery import Scenery
from game.scenes.journey.story.cast import Figure, Gift, Neighbour, ThoughtBubble
from skykit import TICK, DrawList, Platform, Viewport, World

_COLUMNS, _ROWS = 44, 11
_CAMERA_LAG = 0.28  # s
_EARSHOT = 200.0  # px


class Plan(NamedTuple):
    district: str
    hour: float
    roofs: tuple[tuple[int, int], ...]  # each one's first column and its row; a row of 0 is a gap
    props: tuple[tuple[str, float], ...]  # each one's name and x
    birds: tuple[float, ...] = ()
    has_water: bool = False

    def row_at(self, column: float) -> int:
        return next(row for first, row in reversed(self.roofs) if first <= column)

    def on_roof(self, x: float) -> Point:
        return x, self.row_at(x / TILE) * TILE

    def level(self) -> Level:
        def tile(column: int, row: int) -> str:
            if 0 < self.row_at(column) <= row:
                return "#"
            return "~" if self.has_water and row >= _ROWS - 3 else "."

        rows = ("".join(tile(column, row) for column in range(_COLUMNS)) for row in range(_ROWS))
        return Level(tuple(rows), district=self.district, hour=self.hour)


class _DressedBuildings(Buildings):
    """With chosen props, so that none stands behind the cast."""

    def __init__(self, level: Level, rooftop: Rooftop) -> None:
        super().__init__(level, lambda box: ())
        self._dressing = [rooftop]

    def rooftops_near(self, area: Edges) -> list[Rooftop]:
        return self._dressing


class Location:
    def __init__(self, platform: Platform, sounds: WorldSounds, plan: Plan) -> None:
        self.plan, self.hour = plan, plan.hour
        self.courier, self.sprite = Figure(0, 0), CourierSprite()
        self.gift = Gift(holder=self.courier)
        self.neighbour: Neighbour | None = None
        self.bubble: ThoughtBubble | None = None
        self.cubes: list[Cube] = []
        self.effects = Effects()
        self.focus: Point | None = None  # the ground that the camera looks at, if not the courier's
        self.seconds = 0.0
        level, light = plan.level(), LOOKS[plan.district].hours(plan.hour)
        props = [PlacedProp(PROPS[name], *plan.on_roof(x), light) for name, x in plan.props]
        self._rooftops = [Rooftop(props, [plan.on_roof(x) for x in plan.birds])]
        self._scenery = Scenery(platform, level)
        self._scenery.buildings = _DressedBuildings(level, self._rooftops[0])
        self._sounds, self._life, self._lighting = sounds, RoofLife(), Lighting(World(), self.sprite)
        self._camera: Point | None = None

    def side_of(self, x: float) -> float:
        return (x - self._camera[0]) / _EARSHOT if self._camera else 0.0

    def step(self) -> None:
        """Bring the rest into line with where the script has put the cast."""
        courier, sprite, gift = self.courier, self.sprite, self.gift
        self.seconds += TICK
        vx, vy = (courier.x - sprite.x) / TICK, (courier.y - sprite.y) / TICK
        sprite.facing = courier.facing
        sprite.follow(courier.x, courier.y, vx, vy, not courier.is_in_air, TICK)
        if sprite.footfall:
            self._sounds.step()
            self.effects.dust(courier.x - 6, courier.y, 1, 20)
        if gift.holder:
            gift.x, gift.y = hands_of(gift.holder)
            gift.y += 0.6 * sin(9 * self.seconds)
        self.effects.update(TICK)
        skyline = self._scenery.skyline
        skyline.seconds, skyline.phase = self.seconds, 0.99 * self.hour
        self._life.update(self._rooftops, (courier.x, courier.y), self.seconds)
        if self._life.startled:
            self._sounds.play("wings", side=self.side_of(courier.x + self._life.startled[0]))
        self._lighting.update(
            self.seconds, skyline.light.dark, (courier.x, courier.y), self._life.lamps, self.cubes
        )
        x, y = self.focus or (courier.x + 70, courier.y)
        (from_x, from_y), keep = self._camera or (x, y), exp(-TICK / _CAMERA_LAG)
        self._camera = x + (from_x - x) * keep, y + (from_y - y) * keep

    def draw(self, out: DrawList, view: Viewport, *, steady: bool) -> None:
        if self._camera is None:
            return
        x, ground = self._camera
        ground_share = 0.62 if view.height > view.width else 0.7
        view = self.effects.shaken(view.at(x, ground - view.height * (ground_share - 0.5)), steady)
        self._scenery.draw_behind(out, view)
        self._life.draw(out, view)
        self._lighting.draw(out, view, steady=steady, raining=self._scenery.is_raining)
        self.gift.draw_glow(out)
        for cube in self.cubes:
            draw_cube(out, cube, self.seconds)
        if self.neighbour:
            self.neighbour.draw(out, self.seconds, steady=steady)
        self.effects.draw(out, steady=steady)
        self.sprite.draw(out)
        self.gift.draw(out)
        self._scenery.draw_in_front(out, view, weather=not steady)
        if self.bubble:
            self.bubble.draw(out, self.seconds, steady=steady)


def hands_of(figure: Figure) -> Point:
    return figure.x + 18 * figure.facing, figure.y - 15
