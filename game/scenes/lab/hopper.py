"""Another hero in the Journey's world: one system is swapped, and every piece of the editor still works.

Its level cannot be crossed until it is edited.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import pi, sin

from game.play.courier import Jumped, Slashed
from game.play.journey import rules
from game.play.journey.components import Happened, Vitals
from game.play.journey.courier import active_controls, dash, steer_courier
from game.play.journey.loading import load_terrain
from game.play.journey.terrain import Terrain
from game.scenes.game import Game
from game.scenes.journey.drawing.scenery import Scenery
from game.scenes.journey.drawing.sheets import ROBOTS
from game.scenes.journey.view import LevelView, fit_level
from game.scenes.lab.example import Playable
from game.scenes.launch import Launch
from game.scenes.my_levels import remix
from game.scenes.style import PINK, corner_button
from skykit import A, Body, Controls, DrawList, Hero, Pressed, Signal, Tuning, Viewport, World, each, leap

WIDTH, HEIGHT, HOP_SPEED = 50.0, 60.0, 200.0
TUNING = Tuning(jump_speed=550.0, run_up_share=0.0)
CHEER_MS = 2000.0  # from the goal to a fresh start
TONGUE_LENGTH, TONGUE_SECONDS = 50.0, 0.2


@dataclass(frozen=True, slots=True)
class Cheered:
    pass


@each(Hero, Body, Vitals)
def hop(world: World, entity: int, hero: Hero, body: Body, vitals: Vitals) -> None:
    controls = active_controls(world, vitals)
    vitals.recover()
    if dash(world, entity, hero, body, vitals):
        return
    if hero.grounded:
        hero.facing, body.vx = controls.direction or hero.facing, 0.0
    if leap(hero, body, TUNING, bool(controls.pressed & A), bool(controls.held & A)):
        body.vx = hero.facing * HOP_SPEED
        world.emit(Jumped())


SYSTEMS = tuple(hop if system is steer_courier else system for system in rules.SYSTEMS)


def build(terrain: Terrain) -> World:
    x, y = next((item.feet for item in terrain.all("hopper")), terrain.start)
    world = rules.enter(terrain, (x, y), systems=SYSTEMS)
    world.add(world.named("courier") or 0, Body(x - WIDTH / 2, y - HEIGHT, WIDTH, HEIGHT))
    return world


class HopperView(LevelView):
    _lashed_at = -TONGUE_SECONDS

    def lash(self, _: Slashed) -> None:
        self._lashed_at = self.seconds

    def draw_sprite(self, out: DrawList, alpha: float) -> None:
        """It has a tongue for a blade."""
        (hero, _), x, y = self.courier, self.sprite.x, self.sprite.y
        if (progress := (self.seconds - self._lashed_at) / TONGUE_SECONDS) < 1:
            tip = x + hero.facing * (20 + TONGUE_LENGTH * sin(pi * progress))
            out.line((x, y - 26, tip, y - 28), 4, PINK)
            out.circle(tip, y - 28, 5, PINK)
        out.picture(
            ROBOTS["frog" if hero.grounded else "frog-leaping"], x, y, scale_x=hero.facing, alpha=alpha
        )


def open_hopper(game: Game) -> "Hopper":
    """Each visit goes on with the bridge that the last one began."""
    if level := game.launch.level:
        return Hopper(game, level, partial(remix, game, level))
    begun = next((each for each in game.profile.store.all() if each.title == "Hopper"), None)
    level = begun.text if begun else "hopper"
    return Hopper(game, level, partial(game.go, Launch("workshop", level, document=begun)))


class Hopper(Playable):
    caption = "The pencil builds a bridge"
    hint = "Turn with {move}, hop with {jump}"

    def __init__(self, game: Game, level: str, edit: Callable[[], object]) -> None:
        super().__init__(game)
        self.terrain, self.edit = load_terrain(level, game.platform.read_asset), edit
        self.terrain.check_crowding()

    def attach(self) -> None:
        self.scenery = Scenery(self.game.platform, self.terrain.level)
        self._start()

    def detach(self) -> None:
        self.scenery.release()

    def fit(self) -> Viewport:
        return fit_level(self.game.screen)

    def layout(self) -> None:
        super().layout()
        self.gui.add(corner_button(self.game, "Edit", "pencil", self.edit))

    def hear(self, signal: Signal) -> None:
        super().hear(signal)
        if isinstance(signal, Pressed) and "edit" in signal.actions:
            self.edit()

    def tick(self, controls: Controls) -> None:
        self.world.step(controls)
        if self.world.events(Cheered):
            self._start()

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        self.view = self.world_view.follow(self.view, seconds, self.ticker.blend, self.hidden_height)

    def draw(self, out: DrawList, blend: float) -> None:
        self.world_view.draw_world(out, self.view, blend, steady=self.game.reduced_motion)
        self.world_view.draw_foreground(out, self.view, steady=self.game.reduced_motion)
        self.draw_controls(out)

    def report(self) -> dict[str, object]:
        return self.world_view.report(self.view)

    def _start(self) -> None:
        self.world = build(self.terrain)
        self.world_view = HopperView(self.world, self.scenery, self.game.world_sounds)
        self.world.subscribe(Slashed, self.world_view.lash)
        self.world.subscribe(Happened, self._comment)
        self.animate(0)

    def _comment(self, event: Happened) -> None:
        if event.what == "goal":
            self.game.say("Across!")
            self.world.after(CHEER_MS, Cheered())
        elif event.what == "fall":
            self.game.say("Sunk. The pencil opens the editor, to lay a bridge.")
