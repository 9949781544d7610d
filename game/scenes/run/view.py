"""Shows a run's world, and plays effects and sounds for its events. The title scene uses it too."""

from collections import deque
from math import exp

from game.formats.level import Point
from game.graphics.city.life import RoofLife
from game.graphics.courier import SCARF_LINKS
from game.graphics.courier_effects import CUT_FREEZE_MS, CourierEffects
from game.graphics.sounds import WorldSounds
from game.play.cargo import CARGO, COLOURS, DASH_BOOST, DASH_TICKS
from game.play.courier import HEIGHT, Cube, Cut, Landed
from game.play.modes import Result
from game.play.run import components
from game.play.run.components import Cue, Flight, Roof, Tally
from game.play.run.course.route import TOP_PACE
from game.play.run.moving import ICE_TICKS
from game.play.run.rules import WIDEST_VIEW
from game.scenes.run.drawing import items
from game.scenes.run.drawing.roofs import ICE, Roofs, draw_ice
from game.scenes.run.drawing.sky import RunSkyline
from game.scenes.style import GOLD, PINK, WHITE
from skykit import TICK, Camera, DrawList, Platform, Resized, Viewport, World

SECONDS_AHEAD = 1.2  # that the narrowest view shows, at top speed and with a dash to come
SIGHT = TOP_PACE * (SECONDS_AHEAD + DASH_TICKS * TICK * DASH_BOOST)  # px
_LEAST_BEHIND = 76.0  # px
_LEAST_X_SCALE = 0.72
_HEADROOM = 185.0  # px over the courier's feet, so that a high launch stays clear of the score
_FREEZES_MS = {"perfect": 95.0, "good": CUT_FREEZE_MS, "graze": 0.0}


def x_scale_for(screen: Resized) -> float:
    """A tall screen draws the course's distances shorter, and so has room to draw everything on it larger."""
    return max(_LEAST_X_SCALE, min(1.0, 1.15 * screen.width / screen.height))


def fit_run(screen: Resized) -> Viewport:
    return Viewport.fit(
        screen, (SIGHT + _LEAST_BEHIND) * x_scale_for(screen), 430, grid=32, widest=WIDEST_VIEW
    )


def freeze_ms(cut: Cut) -> float:
    """How long a cut holds the game still. A cage's is short, so that two taps keep their rhythm."""
    return _FREEZES_MS[cut.grade] / (2 if cut.cube.kind == "double" else 1)


class RunView(CourierEffects):
    """Its view is true to the world at the courier. Anything further off is drawn at `shown_x`."""

    def __init__(self, platform: Platform, world: World, sounds: WorldSounds) -> None:
        super().__init__(world, sounds)
        self.skyline, self.roofs = RunSkyline(), Roofs(platform, world, 1.0)
        self._platform = platform
        self._true_x = 0.0  # the one x that is shown where it is
        self.camera = Camera(lag_y=0.35)
        self.view: Viewport | None = None
        self.flag_x: float | None = None
        self.broken_ice: Roof | None = None
        self._ground = 0.0  # the height of the last roof or cube that the courier left
        self._flag_y: float | None = None
        self._blend = 1.0
        self._cage: tuple[Cube, int] | None = None
        self._wake: deque[tuple[float, float]] = deque(maxlen=12)  # behind a dash or a high launch
        self._wake_colour, self._wake_until = 0, 0.0
        world.subscribe(components.GemTaken, lambda taken: self.take_gem(taken.gem.x, taken.gem.y))
        world.subscribe(components.ParcelTaken, self._take_parcel)
        world.subscribe(components.Delivered, self._deliver)
        world.subscribe(components.HitWall, self._hit_wall)
        world.subscribe(components.Slipped, self._slipped)
        world.subscribe(components.IceBroke, self._ice_broke)

    def follow(
        self, view: Viewport, seconds: float, blend: float, ground_share: float | None = None
    ) -> Viewport:
        """Animate, and return the view placed. `ground_share` is how far down the screen the roofs are."""
        self._blend = blend
        self.sprite.scarf_links = SCARF_LINKS + min(14, self.world.single(Tally).chain // 2)
        self.animate(seconds, blend)
        self._trail_wake(seconds)
        courier, x = self.courier[0], self.sprite.x
        if courier.grounded:
            won = self.world.single(Result).outcome == "won" and self.courier[1].vx < 40
            self._ground, self.sprite.pose = self.sprite.y, "cheer" if won else None
        # Lean toward what comes next, so that a drop is never blind and a fork shows both its roads.
        coming = [cue.y for _, cue in self.world.query(Cue) if x < cue.x < x + 420] or [self._ground]
        level = (self._ground + (min(coming) + max(coming)) / 2) / 2
        self._true_x, x_scale = x, self._fit_roofs(view)
        behind = min(view.width * 0.24, view.width - SIGHT * x_scale)
        above = view.height * (ground_share or (0.64 if x_scale == 1 else 0.6))
        # In a fall it follows the courier down, with room below for a rescue cube.
        falling = self.sprite.y > self._ground + 60 and self.courier[1].vy > 0
        below = 250 if falling else 130
        framed = min(
            max(level, self.sprite.y - (view.height - above) + below), self.sprite.y + above - _HEADROOM
        )
        if self.world.single(Result).outcome == "won":  # it stops, to keep the postbox in view
            x = min(x, self.skyline.postbox.x + 20) if self.skyline.postbox else x
        self.camera.margins = (behind, above, view.width - behind, view.height - above)
        self.camera.lag_y = 0.35 if framed == level else 0.13
        settled = self.view is not None and self.view.screen == view.screen
        course = self.camera.follow(view, x * x_scale, framed, seconds if settled else None)
        self.view = course.at(course.x + self.shown_x(0), course.y)
        self.skyline.follow(x, self.seconds)
        self._light(course)
        return self.view

    def shown_x(self, x: float) -> float:
        return x + (x - self._true_x) * (self.roofs.x_scale - 1)

    def hold_still(self) -> None:
        """Stop the courier where it is, for a look at what went wrong."""
        self.sprite.pose = "hurt"
        self.animate(1e-6, 1.0)

    def dwell(self, view: Viewport, seconds: float, centre: Point, feet: Point) -> Viewport:
        """Hold the courier at `feet`, with its scarf in the wind, and glide to a new centre."""
        x, y = centre
        self._fit_roofs(view)
        self.sprite.follow(*feet, 0, 0, False, seconds)
        self.seconds += seconds
        self.skyline.seconds = self.seconds
        self.effects.update(seconds)
        keep = exp(-seconds / 0.16)
        self.view = view.at(x + (view.x - x) * keep, y + (view.y - y) * keep)
        self._light(self._course_view(self.view))
        return self.view

    def draw_world(self, out: DrawList, view: Viewport, *, steady: bool) -> None:
        """Leaves the view's space."""
        world, x_scale = self.world, self.roofs.x_scale
        self.skyline.draw(out, view.screen, view.x)
        view = self.effects.shaken(view, steady)
        course = self._course_view(view)
        course.enter(out)
        self._draw_flag(out, course)
        self.roofs.draw(out, course)
        self.life.draw(out, course)
        self.lighting.draw(out, course, steady=steady, raining=self.skyline.is_raining)
        for _, roof in world.query(Roof):
            if roof.ice:
                draw_ice(out, course, roof, x_scale, self.sprite.x, world.single(Flight).on_ice / ICE_TICKS)
        items.draw_fixtures(out, course, x_scale, world, self.seconds)
        items.draw_gems(out, course, x_scale, world, self.seconds)
        items.draw_cubes(out, course, x_scale, world, self.seconds, self._blend, self._cage)
        if not steady:
            self.skyline.draw_weather(out, course, view.x)
        view.enter(out)
        self._draw_wake(out)

    def _course_view(self, view: Viewport) -> Viewport:
        """The same view, for what is drawn at its x times the roofs' `x_scale`."""
        return view.at(view.x - self.shown_x(0), view.y)

    def _fit_roofs(self, view: Viewport) -> float:
        x_scale = x_scale_for(view.screen)
        if x_scale != self.roofs.x_scale:
            self.roofs, self.life = Roofs(self._platform, self.world, x_scale), RoofLife()
            self.lighting.x_scale = x_scale
        return x_scale

    def _light(self, course: Viewport) -> None:
        self.light_up(course, self.roofs.rooftops_near(course), self.skyline.light.dark)

    def _draw_flag(self, out: DrawList, view: Viewport) -> None:
        x = self.flag_x
        if x is not None and view.sees(x * self.roofs.x_scale, view.y, 200):
            if self._flag_y is None:
                nearest = min(self.world.query(Cue), key=lambda row: abs(row[1].x - x), default=None)
                self._flag_y = nearest[1].y if nearest else self._ground
            items.draw_flag(out, view, x * self.roofs.x_scale, self._flag_y, self.seconds)

    def _trail_wake(self, seconds: float) -> None:
        if seconds and self.seconds < self._wake_until:
            self._wake.append((self.sprite.x, self.sprite.y - HEIGHT / 2))
        elif seconds and self._wake:
            self._wake.popleft()

    def _draw_wake(self, out: DrawList) -> None:
        points = [value for point in self._wake for value in point]
        for start, width, alpha in (
            (0, 6, 0.35),
            (len(self._wake) // 3, 14, 0.3),
            (len(self._wake) * 2 // 3, 22, 0.25),
        ):
            if len(points) - 2 * start >= 4:
                out.line(points[2 * start :], width, self._wake_colour, alpha)

    def _landed(self, landing: Landed) -> None:
        super()._landed(landing)
        self._tune_to_chain()

    def _cut(self, cut: Cut) -> None:
        cube, body = cut.cube, self.courier[1]
        self._tune_to_chain()
        super()._cut(cut)
        self.sprite.pose = None
        self._ground = (
            self.world.get(cut.entity, Cue).y if self.world.has(cut.entity, Cue) else cube.y + HEIGHT / 2
        )
        gap_x, gap_y = cube.x - body.centre_x, cube.y - body.centre_y
        if gap_x * gap_x + gap_y * gap_y > 62 * 62:  # the blade had to stretch
            self.effects.streak(cube.x - gap_x * 0.4, cube.y - gap_y * 0.4, gap_x * 0.6, gap_y * 0.6, 4)
        if cube.kind == "double":
            self._cage = (cube, self.world.tick)
        elif cube.kind in ("high", "dash", "rescue"):
            self._wake.clear()
            self._wake_colour, self._wake_until = CARGO[cube.kind].colour, self.seconds + 0.3
            self.sounds.play("whoosh")

    def _tune_to_chain(self) -> None:
        self.cuts_in_a_row = self.world.single(Tally).chain

    def _take_parcel(self, taken: components.ParcelTaken) -> None:
        self.effects.ring(taken.parcel.x, taken.parcel.y, 70, GOLD)
        self.effects.sparks(taken.parcel.x, taken.parcel.y, 12, 560, GOLD)
        self.sounds.play("parcel", side=self.side_of(taken.parcel.x))

    def _deliver(self, delivery: components.Delivered) -> None:
        self.skyline.postbox = delivery.postbox
        x, y = delivery.postbox.x, delivery.postbox.y - 46
        self.effects.ring(x, y, 110, GOLD)
        self.effects.confetti(x, y, [*COLOURS, GOLD, WHITE], self.courier[1].vx * 0.6)
        self.sounds.play("checkpoint" if delivery.postbox.number % 3 else "goal", side=self.side_of(x))

    def _hit_wall(self, _: components.HitWall) -> None:
        body = self.courier[1]
        self._hurt(body.x + body.width, body.centre_y, 0xFFCF8A, "bump")

    def _slipped(self, slip: components.Slipped) -> None:
        if slip.how in ("spikes", "crate", "robot"):
            self._hurt(slip.x, slip.y, PINK, "hurt")

    def _ice_broke(self, broken: components.IceBroke) -> None:
        effects, roof = self.effects, broken.roof
        self.broken_ice = roof
        for x in range(
            int(max(roof.left, self.sprite.x - 120)), int(min(roof.right, self.sprite.x + 480)), 60
        ):
            effects.shatter(self.shown_x(x), roof.top, (0.2, 0.3, 0), 36, ICE, (0, 1), every=6)
        effects.shake(4)
        self.sounds.play("crumble", side=self.side_of((roof.left + roof.right) / 2))

    def _hurt(self, x: float, y: float, colour: int, sound: str) -> None:
        self.sprite.pose = "hurt"
        self.effects.sparks(x, y, 8, 440, colour)
        self.effects.shake(5)
        self.sounds.play(sound, side=self.side_of(x))
