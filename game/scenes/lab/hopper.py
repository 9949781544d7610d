"""A hero of another kind on the same controller, in a level that cannot be crossed until it is edited."""

from collections.abc import Callable

from game.formats.level import TILE
from game.play.journey.loading import load_terrain
from game.play.journey.terrain import Terrain
from game.scenes.game import Game
from game.scenes.journey.fittings import platform_stamps
from game.scenes.journey.scenery import Scenery
from game.scenes.journey.sheets import POSTS, ROBOTS
from game.scenes.keeping import remix
from game.scenes.lab.example import Playable
from game.scenes.style import EDGE, FINGER, icon_button
from skykit import (
    A,
    Body,
    Box,
    Camera,
    Controls,
    DrawList,
    Hero,
    Pressed,
    Signal,
    Tuning,
    World,
    each,
    leap,
    travel,
)

WIDTH, HEIGHT, HOP_SPEED = 50.0, 60.0, 200.0
MOST_DRAWN = 100  # platforms, and goals
TUNING = Tuning(jump_speed=550.0, run_up_share=0.0)


@each(Hero, Body)
def hop(world: World, entity: int, hero: Hero, body: Body) -> None:
    controls, terrain = world.controls, world.service(Terrain)
    if hero.grounded:
        hero.facing, body.vx = controls.direction or hero.facing, 0.0
    if leap(hero, body, TUNING, bool(controls.pressed & A), bool(controls.held & A)):
        body.vx = hero.facing * HOP_SPEED
    boxes, items = terrain.around(body.centre_x, body.centre_y)
    planks = [
        Box(each.x, each.y, each.x + each.width, each.y + TILE, True)
        for each in items
        if each.kind == "platform"
    ]
    travel(hero, body, TUNING, [*boxes, *planks])


class Hopper(Playable):
    caption = "The pencil builds a bridge"
    hint = "Turn with {move}, hop with {jump}"

    def __init__(self, game: Game, edit: Callable[[], object] | None = None) -> None:
        super().__init__(game)
        level = game.launch.level or "hopper"
        self.terrain = load_terrain(level, game.platform.read_asset)
        self.terrain.check_crowding()
        self._from_editor = edit is not None
        self.edit = edit or (lambda: remix(game, level))
        self.camera = Camera((200, 60, 240, 0))
        self._start()

    def attach(self) -> None:
        self.scenery = Scenery(self.game.platform, self.terrain.level)

    def detach(self) -> None:
        self.scenery.release()

    def leave(self) -> None:
        if self._from_editor:
            self.edit()
        else:
            super().leave()

    def layout(self) -> None:
        super().layout()
        _, top, right, _ = self.game.ui.safe
        self.gui.add(icon_button("Edit", "pencil", self.edit, right - EDGE - FINGER, top + EDGE))

    def hear(self, signal: Signal) -> None:
        super().hear(signal)
        if isinstance(signal, Pressed) and "edit" in signal.actions:
            self.edit()

    def tick(self, controls: Controls) -> None:
        self.world.step(controls)
        if self.body.vy < 0 and self.hero.jumping and controls.pressed & A:
            self.game.sound("spring", 0.6)
        body = self.body
        near = self.terrain.touchable.entries(
            body.x - TILE, body.y - TILE, body.width + TILE, body.height + TILE, most=64
        )
        goals = (entry.value for entry in near if entry.value.kind == "goal")
        across = any(body.overlaps(goal.x, goal.y, TILE, TILE) for goal in goals)
        if across or self.body.y > self.terrain.level.height:
            self.game.sound("goal" if across else "fall")
            self.game.say("Across!" if across else "Sunk. Lay some platforms in the editor.")
            self._start()

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        level = self.terrain.level
        self.scenery.skyline.seconds += seconds
        self.view = self.follow(self.camera, self.body.feet(self.ticker.blend)[0], level.width, level.height)

    def draw(self, out: DrawList, blend: float) -> None:
        self.scenery.draw_behind(out, self.view)
        left, right = self.view.left - 2 * TILE, self.view.left + self.view.width + 2 * TILE
        area = (left, self.view.top - TILE, right - left, self.view.height + 5 * TILE)
        for item in self.terrain.platforms.find(*area)[-MOST_DRAWN:]:
            out.stamps(platform_stamps(out, item.x, item.y, item.width, left, right))
        goals = [
            entry.value
            for entry in self.terrain.touchable.entries(*area, most=64)
            if entry.value.kind == "goal"
        ]
        for goal in goals[-MOST_DRAWN:]:
            out.picture(POSTS["goal"], *goal.feet)
        frog = ROBOTS["frog" if self.hero.grounded else "frog-leaping"]
        out.picture(frog, *self.body.feet(blend), scale_x=self.hero.facing)
        self.scenery.draw_in_front(out, self.view, weather=not self.game.reduced_motion)
        self.draw_controls(out)

    def report(self) -> dict[str, object]:
        return {"hero": dict(zip("xy", self.body.feet(), strict=True))}

    def _start(self) -> None:
        x, y = next((item.feet for item in self.terrain.all("hopper")), self.terrain.start)
        self.hero, self.body = Hero(), Body(x - WIDTH / 2, y - HEIGHT, WIDTH, HEIGHT)
        self.world = World([hop], services=[self.terrain])
        self.world.spawn(self.hero, self.body)
