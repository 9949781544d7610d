"""Shows a level's world, and plays effects and sounds for its events. The title scene uses it too."""

from math import hypot

from game.formats.level import TILE
from game.graphics.cargo import draw_cube
from game.graphics.courier_effects import GEMS, CourierEffects
from game.graphics.sounds import WorldSounds
from game.play.cargo import COLOURS
from game.play.courier import Cube, in_reach
from game.play.journey.components import Awake, Happened, Regrowing, Vitals
from game.play.journey.terrain import Terrain
from game.play.journey.waking import CARGO_OF, REGROW_TICKS, TALLEST_VIEW, WIDEST_VIEW, cube_of
from game.play.modes import Result
from game.scenes.journey.drawing.items import ItemPainter
from game.scenes.journey.drawing.robots import draw_robots
from game.scenes.journey.drawing.scenery import Scenery
from game.scenes.journey.drawing.sheets import THINGS
from game.scenes.style import GOLD, PINK, TEAL, WHITE
from skykit import EASINGS, Animation, Camera, DrawList, Pose, Resized, Viewport, World

_POP_HEIGHTS = (32, 64, 90, 128, 128, 112, 90, 80, 80)
POPPED_GEM = Animation(
    GEMS, [Pose(2, 0, -y / 2 - 8, 0.5 if n % 3 else 1) for n, y in enumerate(_POP_HEIGHTS)]
)
_MOST_SOLID_CUBES = 12
_FLAT_CUBES = {kind: name for name, kind in CARGO_OF.items()} | {"core": "double-cube"}
# A pile of things can all happen in one tick. These many get effects at once, and then so many a second.
_MOST_EFFECTS, _EFFECTS_A_SECOND = 8.0, 24.0
_MOST_FRAGMENTS = 40  # past which nothing more falls apart
_ALWAYS_SHOWN = ("hurt", "fall", "respawn")
_DEBRIS = {"break": 0xD9704E, "crumble": 0xB4DCFF}
_FLASHES = {  # the colour of the ring and sparks, and the shake
    "stomp": (WHITE, 2.0),
    "kick": (WHITE, 2.0),
    "defeat": (0xFFCF8A, 3.0),
    "clang": (0xFFE9A0, 2.0),
    "hurt": (PINK, 6.0),
    "spring": (TEAL, 0.0),
    "checkpoint": (TEAL, 0.0),
    "respawn": (TEAL, 0.0),
    "parcel": (GOLD, 0.0),
    "goal": (GOLD, 3.0),
}


def fit_level(screen: Resized) -> Viewport:
    widest = min(WIDEST_VIEW, TALLEST_VIEW * screen.width / screen.height)
    return Viewport.fit(screen, 540, 430, grid=TILE, widest=widest)


class LevelView(CourierEffects):
    def __init__(self, world: World, scenery: Scenery, sounds: WorldSounds) -> None:
        super().__init__(world, sounds)
        self.terrain, self.scenery, self.items = world.service(Terrain), scenery, ItemPainter(world)
        self.camera = Camera(lag_x=0.07, lag_y=0.16)
        self.view: Viewport | None = None
        self._popped: list[tuple[float, float, float]] = []  # x, y and when
        self._effects_left = _MOST_EFFECTS
        world.subscribe(Happened, self._happened)

    def follow(self, view: Viewport, seconds: float, blend: float, hidden: float = 0.0) -> Viewport:
        """Animate, and return the view placed. `hidden` is how much of its bottom something else covers."""
        (courier, body), vitals, level = self.courier, self.world.single(Vitals), self.terrain.level
        won = self.world.single(Result).outcome == "won" and courier.grounded and not body.vx
        self.sprite.pose = "hurt" if vitals.stunned or vitals.down else "cheer" if won else None
        self.animate(seconds, blend)
        self._effects_left = min(_MOST_EFFECTS, self._effects_left + _EFFECTS_A_SECOND * seconds)
        self.scenery.skyline.seconds += seconds
        if vitals.down and self.view and self.view.screen == view.screen:
            return self._light(self.view)

        width, height, camera = view.width, view.height - hidden, self.camera
        # From a girder, and in a long fall, it matters more what is below.
        perched = courier.grounded and self.terrain.tiles.at_point(*body.feet()) == "="
        resting = height * (0.62 if height > width else 0.44 if perched or body.vy > 535 else 0.66)
        above = resting if courier.grounded else min(resting, max(height * 0.44, resting - 110))
        camera.margins = (width * 0.46, above, width * 0.46, view.height - resting)
        camera.look_ahead = (126 if height > width else 64) + 0.04 * width
        camera.lag_y = 0.16 if body.vy > 500 else 0.22
        spare = max(0.0, width - level.width) / 2
        camera.bounds = (-spare, -1e6, level.width + spare, level.height + hidden)
        settled = self.view is not None and self.view.screen == view.screen
        # However far it lags, as after a spring, the courier stays clear of the top.
        camera.top = min(camera.top, self.sprite.y - height * 0.38)
        self.view = camera.follow(
            view, self.sprite.x, self.sprite.y, seconds if settled else None, courier.facing
        )
        return self._light(self.view)

    def _light(self, view: Viewport) -> Viewport:
        self.light_up(view, self.scenery.rooftops_near(view), self.scenery.skyline.light.dark)
        return view

    def draw_world(self, out: DrawList, view: Viewport, blend: float, *, steady: bool) -> None:
        view = self.effects.shaken(view, steady)
        self.scenery.draw_behind(out, view)
        self.life.draw(out, view)
        self.lighting.draw(out, view, steady=steady, raining=self.scenery.is_raining)
        self.items.draw(out, view, blend)
        self._draw_cubes(out, view)
        for _, regrowing, awake in self.world.query(Regrowing, Awake):
            cube, grown = cube_of(self.terrain.items[awake.item]), 1 - regrowing.ticks / REGROW_TICKS
            if view.sees(cube.x, cube.y, 48):
                out.circle(cube.x, cube.y, 6 + 14 * grown, WHITE, 0.35, outline=1.5)
                if grown > 0.88:
                    draw_cube(out, cube, self.seconds, size=EASINGS["easeOutQuad"]((grown - 0.87) / 0.13))
        draw_robots(self.world, out, view, blend)
        for x, y, when in self._popped:
            if (step := int((self.seconds - when) / 0.05)) < len(POPPED_GEM.steps):
                POPPED_GEM.draw(out, step, x, y)

    def _draw_cubes(self, out: DrawList, view: Viewport) -> None:
        """A cube takes dozens of polygons, so in a crowd those far from the courier are flat pictures."""
        courier, body = self.courier
        cubes = [cube for _, cube in self.world.query(Cube) if view.sees(cube.x, cube.y, 48)]
        if len(cubes) > _MOST_SOLID_CUBES:
            cubes.sort(key=lambda cube: hypot(cube.x - body.centre_x, cube.y - body.centre_y))
            flats = {kind: out.picture_id(THINGS[name]) for kind, name in _FLAT_CUBES.items()}
            far = cubes[_MOST_SOLID_CUBES:]
            out.stamps([value for cube in far for value in (flats[cube.kind], cube.x, cube.y)])
        for cube in cubes[:_MOST_SOLID_CUBES]:
            draw_cube(
                out,
                cube,
                self.seconds,
                ready=not courier.grounded and in_reach(courier, body, cube.x, cube.y),
                facing=courier.facing,
            )

    def draw_foreground(self, out: DrawList, view: Viewport, *, steady: bool) -> None:
        vitals = self.world.single(Vitals)
        self.effects.draw(out, steady=steady)
        is_faint = vitals.shielded if steady else vitals.shielded // 5 % 2  # a blink is a flash
        self.draw_sprite(out, 0.45 if is_faint else 1.0)
        self.scenery.draw_in_front(out, view, weather=not steady)
        self.effects.draw_words(out)

    def draw_sprite(self, out: DrawList, alpha: float) -> None:
        self.sprite.draw(out, alpha=alpha)

    def _happened(self, event: Happened) -> None:
        what, x, y, effects = event.what, event.x, event.y, self.effects
        if event.item:
            self.items.jolt(event.item)
        if what not in _ALWAYS_SHOWN:
            if self._effects_left < 1 or (self.view and not self.view.sees(x, y, 200)):
                return
            self._effects_left -= 1
        if what == "gem":
            self.take_gem(x, y)
            return
        self.sounds.play(what, side=self.side_of(x))
        has_room = len(effects.fragments) < _MOST_FRAGMENTS
        if what in _FLASHES:
            colour, shake = _FLASHES[what]
            y -= {"checkpoint": 62 - TILE / 2, "respawn": 20}.get(what, 0)
            effects.ring(x, y, 44, colour)
            effects.sparks(x, y, 8, 480, colour)
            effects.shake(shake)
        if what in _DEBRIS and has_room:
            effects.shatter(x, y, (0.2, 0.3, 0), TILE, _DEBRIS[what], (0, -1), every=2)
            if what == "break":
                effects.shake(2)
        elif what == "prize":
            self._popped = [*self._popped[-3:], (x, y, self.seconds)]
        elif what == "goal" and has_room:
            for number, colour in enumerate(COLOURS):
                effects.shatter(x, y - 30, (0.4, 0.7, 0), 22, colour, (number * 1.6 - 2.4, -6.5), every=2)
        elif what == "parcel":
            effects.word("Parcel!", x, y - 24, 20, GOLD)
        elif what == "fall":
            effects.sparks(x, y, 12, 520, 0xA8ECFF)
            effects.shake(5)
        elif what == "respawn":
            self.view = None  # so that the camera cuts to the checkpoint
