"""Paper lanterns, to show more of what a world can do: modules, hooks, timers and clocks."""

from dataclasses import dataclass

from game.graphics.cargo import HALO
from game.graphics.skyline import Skyline
from game.scenes.game import Game
from game.scenes.lab.example import Example
from game.scenes.style import EDGE, FINGER, GOLD
from skykit import (
    TICK,
    Button,
    ClockTicked,
    Controls,
    DrawList,
    Module,
    Position,
    Signal,
    System,
    Tap,
    Viewport,
    World,
    each,
    mix,
)

BURN_MS, LAUNCH_MS, FLICKER_MS = 5000.0, 600.0, 140.0
RISE_SPEED, FALL_SPEED, WIND_SPEED = 62.0, 110.0, 45.0  # units/s
PAPER, COLD_PAPER = 0xFF8A4A, 0x6A4A8C


@dataclass(slots=True)
class Lantern:
    speed: float = 0.0  # downward
    lean: float = 0.0  # of its top, in units


@dataclass(frozen=True, slots=True)
class Flame:
    pass


@dataclass(frozen=True, slots=True)
class BurntOut:
    lantern: int


def release(world: World, x: float, y: float) -> None:
    lantern = world.spawn(Position(x, y), Lantern(), Flame())
    world.after(BURN_MS, BurntOut(lantern))  # a timer: the world emits this event when the time has passed


def launch_on_the_beat(world: World) -> None:
    world.clock("launch", LAUNCH_MS)  # a clock: it ticks for as long as the world runs
    view = world.service(Viewport)
    for beat in world.events(ClockTicked):
        if beat.name == "launch":
            release(world, world.rng.uniform(-0.45, 0.45) * view.width, view.height / 2 + 30)


def burn_out(world: World) -> None:
    for event in world.events(BurntOut):
        world.remove(event.lantern, Flame)


@each(Position, Lantern)
def float_or_fall(world: World, entity: int, position: Position, lantern: Lantern) -> None:
    is_lit = world.has(entity, Flame)
    lantern.speed += ((-RISE_SPEED if is_lit else FALL_SPEED) - lantern.speed) * TICK
    position.y += lantern.speed * TICK
    if not is_lit and position.y > world.service(Viewport).height / 2 + 60:
        world.despawn(entity)


def blow(world: World, entity: int, position: Position, lantern: Lantern) -> None:
    position.x += WIND_SPEED * TICK


def lean_over(world: World, entity: int, position: Position, lantern: Lantern) -> None:
    lantern.lean = 7.0


def stand_up(world: World, entity: int, position: Position, lantern: Lantern) -> None:
    lantern.lean = 0.0


# A module is one feature, which is attached or detached whole.
FLIGHT = Module("flight", (launch_on_the_beat, burn_out, float_or_fall))
# Hooks run as a lantern comes under a system or leaves it: when it is made, or when the wind starts or drops.
WIND = Module("wind", (System(blow, (Position, Lantern), enter=lean_over, leave=stand_up),))


class Lanterns(Example):
    caption = "Tap to light a lantern"
    area = (420, 420)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.world, self.skyline = World([FLIGHT], seed=game.new_seed()), Skyline(phase=0.4)
        self.is_windy, self.flicker = False, 0

    def layout(self) -> None:
        super().layout()
        self.world.provide(self.view)
        _, _, right, bottom = self.game.ui.safe
        button = Button(right - EDGE - 150, bottom - EDGE - FINGER - 4, 150, FINGER, "Wind", 18)
        button.value, button.on_tap = "On" if self.is_windy else "Off", self.switch_wind
        self.gui.focus = self.gui.add(button)

    def switch_wind(self) -> None:
        self.is_windy = not self.is_windy
        if self.is_windy:
            self.world.attach(WIND)
        else:
            self.world.detach(WIND)
        self.refresh()

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Tap):
            release(self.world, signal.world_x, signal.world_y)
            self.game.sound("gust", 0.5)
        super().hear(signal)

    def tick(self, controls: Controls) -> None:
        self.world.step(controls)
        self.flicker = self.world.clock("flicker", FLICKER_MS)  # every flame reads the same count

    def animate(self, seconds: float) -> None:
        self.skyline.seconds += seconds

    def draw(self, out: DrawList, blend: float) -> None:
        self.skyline.draw(out, self.game.screen, 0)
        self.view.enter(out)
        for entity, lantern in self.world.query(Lantern):
            x, y = self.world.drawn_at(entity, blend)
            top = x + lantern.lean
            is_lit, glow = self.world.has(entity, Flame), (self.flicker + entity) % 3 / 8
            if is_lit:
                out.picture(HALO, x, y - 4)
            colour = mix(PAPER, GOLD, 0.25 + glow) if is_lit else COLD_PAPER
            shape = (x - 8, y + 14, top - 14, y - 12, top - 8, y - 20, top + 8, y - 20, top + 14, y - 12)
            out.polygon((*shape, x + 8, y + 14), colour)
            if is_lit:
                out.circle(x, y + 8, 4 + 4 * glow, 0xFFF8DC)
