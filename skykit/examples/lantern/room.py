"""What every place has: a lit map, and a hero who walks about it, uses things and goes through doors."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass

import art
from menus import Bag
from progress import Progress, embers, new_progress

import skykit as sk

WALK_SPEED, REACH, EARSHOT = 72.0, 8.0, 170.0  # units/s, and units twice
LANTERN_REACH = 70.0
NIGHT = "#140f26"


@dataclass(frozen=True)
class Door:
    room: str


@dataclass(frozen=True)
class Usable:
    name: str


@dataclass(frozen=True)
class Ember:
    name: str


COMPONENTS = {"door": Door, "usable": Usable, "ember": Ember}  # by an object's class in Tiled


class Place(sk.Scene):
    """A map at night, with a camera on its `subject`."""

    area, background = (180, 180), NIGHT
    name = ""
    ambient: int
    subject: int

    def __init__(self, stage: sk.Stage) -> None:
        super().__init__(stage)
        self.map = sk.Map(stage, self.name)
        self.world = sk.World(seed=stage.new_seed())
        self.camera = sk.Camera(margins=None, bounds=self.map.bounds, lag_x=0.2, lag_y=0.2)
        self.sparks, self.shake = sk.Particles(), sk.Shake(stage)
        for thing in self.map.objects():
            own = [COMPONENTS[thing.kind](thing.name)] if thing.kind in COMPONENTS else []
            self.map.spawn(self.world, thing, *own)

    def point(self, name: str) -> sk.Position:
        return sk.Position(self.map.named(name).x, self.map.named(name).y)

    def light_beacon(self) -> tuple[int, int]:
        """Returns the flame and its beam."""
        light = sk.PointLight(125, "#ffb060", flicker=0.03)
        flame = self.world.spawn(self.point("beacon"), sk.Sprite(art.FLAME, order=2), light)
        beam = self.world.spawn(self.point("beacon"), sk.Sprite(art.BEAM, order=1), look := sk.Look())
        self.run(self.sweep(look))
        return flame, beam

    async def sweep(self, beam: sk.Look) -> None:
        while True:
            await self.tween(beam, 1800, "easeInQuad", scale_x=0.1)
            await self.tween(beam, 1800, "easeOutQuad", scale_x=1)

    def tick(self, controls: sk.Controls) -> None:
        self.world.step(controls)

    def animate(self, seconds: float) -> None:
        self.sparks.update(seconds)
        self.shake.update(seconds)
        self.view = self.camera.follow(
            self.view, *self.world.drawn_at(self.subject, self.ticker.blend), seconds
        )

    def draw(self, out: sk.DrawList, blend: float) -> None:
        view = self.shake.apply(self.view)
        self.map.draw(out, view, self.world.time_ms, layers="Terrain")
        sk.draw_sprites(self.world, out, view, blend, by_y=True)
        sk.draw_lights(self.world, out, view, blend, ambient=self.ambient)
        self.sparks.draw(out)


class Room(Place):
    touch = ("move", "use", "bag")
    step_pitch = 1.0

    def __init__(self, stage: sk.Stage, progress: Progress | None = None, door: str = "start") -> None:
        super().__init__(stage)
        if progress is None:  # opened by `?scene=`, to try it out; nothing is saved
            progress = new_progress("Robin")
            progress["bag"], progress["done"] = {"lantern": 1, "sock": 3}, ["theft"]
        progress["room"], progress["door"] = self.name, door
        self.progress, self.bag, self.done = progress, progress["bag"], progress["done"]
        start = self.point(door)
        self.body, self.look, self.facing = sk.Body(start.x - 4, start.y - 3, 8, 6), sk.Look(), art.DOWN
        self.lamp = sk.PointLight(LANTERN_REACH if "lantern" in self.bag else 30, "#e8a858", flicker=0.03)
        self.hero = self.subject = self.world.spawn(self.body, self.look, self.lamp)
        self.uses: dict[str, Callable[[], Coroutine[None, None, None]]] = {}  # a script for each `Usable`
        self.walk(0, 0)
        self.run(self.footsteps())

    def layout(self) -> None:
        stage, _ = self.stage, self.stage.gettext
        icons = [sk.Icon(art.ITEMS[name], 32) for name in embers(self.progress)]
        goal = sk.Label(self.goal(), 17, colour=stage.theme.note, outline=2.5, outline_colour=NIGHT)
        self.arrange(sk.Column(goal, sk.Row(*icons, gap=0, width=96), gap=4, align=0, width=270), at=(0, 0))
        if stage.device != "touch":
            keys = _("{use}: use    {bag}: bag").format(use=stage.key_name("use"), bag=stage.key_name("bag"))
            self.arrange(sk.Row(sk.Label(keys, 14, outline=2, outline_colour=NIGHT)), at=(0, 1))

    def goal(self) -> str:
        _, missing = self.stage.gettext, 3 - len(embers(self.progress))
        if "home" in self.done:
            return _("All is well")
        if "lantern" not in self.bag:
            return _("Find Gran in the cottage")
        if missing:
            words = self.stage.ngettext("Find {n} ember in the cave", "Find {n} embers in the cave", missing)
            return words.format(n=missing)
        return _("Light the lighthouse")

    def tick(self, controls: sk.Controls) -> None:
        super().tick(controls)
        self.walk(*controls.move)
        if doors := self.world.touching(self.hero, Door):
            room = self.world.get(doors[0], Door).room
            self.stage.open(room, self.progress, f"from {self.name}", transition=sk.Fade(500, NIGHT))
        elif controls.was_pressed("use") and (name := self.within_reach()):
            self.run(self.uses[name]())
        elif controls.was_pressed("bag"):
            self.stage.push(Bag(self.stage, self.bag, self.use_item))

    def walk(self, x: float, y: float) -> None:
        self.body.vx, self.body.vy = WALK_SPEED * x, WALK_SPEED * y
        self.map.move(self.body)
        if x or y:
            self.facing = art.SIDE if abs(x) >= abs(y) else art.DOWN if y > 0 else art.UP
            self.look.flip = self.facing == art.SIDE and x < 0
        row = self.facing + art.WITH_LANTERN * ("lantern" in self.bag)
        self.world.show(self.hero, art.WALKS[row] if x or y else art.HERO[4 * row])

    async def footsteps(self) -> None:
        while True:
            await self.until(lambda: self.body.vx or self.body.vy)
            self.stage.sound("step", 0.4, pitch=self.step_pitch * self.world.rng.uniform(0.85, 1.15))
            await self.wait(240)

    def hear_from(self, sound: sk.Sound, place: sk.Position) -> None:
        """Have a sound come from the side that a place is on, and be fainter the farther off that is."""
        across, down = (place.x - self.body.x) / EARSHOT, (place.y - self.body.y) / EARSHOT
        sound.pan, sound.volume = 1.5 * across, max(0, 1 - abs(across) - abs(down))

    def within_reach(self) -> str:
        x, y = self.body.centre_x - REACH, self.body.centre_y - REACH
        found = self.world.at(x, y, Usable, width=2 * REACH, height=2 * REACH)
        return self.world.get(found[0], Usable).name if found else ""

    def use_item(self, name: str) -> None:
        self.stage.say(self.stage.gettext("That is no use just now."))

    def give(self, name: str, count: int = 1) -> None:
        self.bag[name] = count
        self.stage.sound("chime", pitch=1 + len(embers(self.progress)) / 8)
        self.sparks.burst(
            self.body.centre_x, self.body.y - 8, 24, ["#ffdd66", "#ffffff"], shape="square", size=2
        )
        self.refresh()

    def draw(self, out: sk.DrawList, blend: float) -> None:
        super().draw(out, blend)
        if self.within_reach() and self.stage.scenes[-1] is self:
            x, y = self.world.drawn_at(self.hero, blend)
            out.picture(art.BUBBLE.picture_at(self.world.time_ms), x, y - 25)

    def report(self) -> dict[str, object]:
        return {"at": (self.body.centre_x, self.body.centre_y), "bag": dict(self.bag), "goal": self.goal()}
