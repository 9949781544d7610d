"""The harbour, where the story begins and ends, and Gran's cottage."""

import art
from menus import TheEnd
from progress import Progress, embers
from room import LANTERN_REACH, Room

import skykit as sk


class Village(Room):
    name, ambient = "village", 0x484C96

    def __init__(self, stage: sk.Stage, progress: Progress | None = None, door: str = "start") -> None:
        super().__init__(stage, progress, door)
        self.uses = {"cat": self.stroke_cat, "sign": self.read_sign, "lighthouse": self.climb_lighthouse}
        stage.play_music("harbour", 0.6)
        stage.sound("surf", 0.35, loop=True)
        if "theft" not in self.done:
            self.run(self.opening())
        elif "home" in self.done:
            self.celebrate(self.point("mooring"))

    async def cat(self, text: str) -> None:
        await self.stage.talk(text.format(name=self.progress["name"]), "Bosun", art.CAT_FACE)

    async def opening(self) -> None:
        world, beacon = self.world, self.point("beacon")
        flame, beam = self.light_beacon()
        moth = world.spawn(sk.Position(beacon.x + 170, beacon.y - 70), sk.Sprite(art.MOTH, order=3))
        self.subject = world.spawn(sk.Position(beacon.x - 10, beacon.y + 30))
        await self.run(self.theft(moth, flame, beam), cutscene=True)
        for entity in moth, flame, beam:  # as the cutscene leaves things, even if it was skipped
            world.despawn(entity)
        self.subject = self.hero
        self.done.append("theft")
        await self.stroke_cat()

    async def theft(self, moth: int, flame: int, beam: int) -> None:
        stage, world, _ = self.stage, self.world, self.stage.gettext
        beacon, cave = self.point("beacon"), self.point("from cave")
        await self.wait(900)
        await stage.talk(
            _("Every night for a hundred years, the light at Wick Harbour had called the boats home.")
        )
        stage.sound("wings", pan=0.8)
        await self.tween(world.position(moth), 1800, "easeOutBack", x=beacon.x, y=beacon.y + 6)
        await self.wait(400)
        stage.sound("whump")
        self.shake.start(3, 400)
        self.sparks.burst(beacon.x, beacon.y, 40, ["#ff4d5e", "#2fd67b", "#3d9bff"], shape="square", size=3)
        world.add(moth, sk.PointLight(60, "#ffb060"))
        world.despawn(flame)
        world.despawn(beam)
        await self.wait(700)
        self.subject = moth
        stage.sound("wings", pan=-0.4)
        await self.tween(world.position(moth), 2000, "easeInOutQuad", x=cave.x, y=cave.y - 24)
        world.tween(moth, 500, scale=0.2, alpha=0, energy=0)
        await stage.talk(_("Tonight, somebody borrowed it."))

    async def stroke_cat(self) -> None:
        _ = self.stage.gettext
        self.hear_from(self.stage.sound("meow"), self.point("start"))
        if "home" in self.done:
            await self.cat(_("I supervised. You may thank me in herring."))
        elif "lantern" in self.bag:
            await self.cat(_("The cave is up the north road, {name}. I would come, but I am sitting down."))
        else:
            await self.cat(
                _("Mrrp. Your grandpa is still out at sea, {name}. With my dinner. Go and tell Gran!")
            )

    async def read_sign(self) -> None:
        await self.stage.talk(self.stage.gettext("GLIMMER CAVE. Mind your head. Mind your woollens."))

    async def climb_lighthouse(self) -> None:
        _ = self.stage.gettext
        if "home" in self.done:
            await self.stage.talk(_("The light hums to itself."))
        elif len(embers(self.progress)) < 3:
            await self.stage.talk(_("The great lamp is cold. It takes three embers to wake it."))
        else:
            await self.ending()

    async def ending(self) -> None:
        mooring = self.point("mooring")
        self.done.append("home")
        self.celebrate(boat := sk.Position(mooring.x - 60, mooring.y + 130))
        await self.run(self.homecoming(boat), cutscene=True)
        boat.x, boat.y, self.subject = mooring.x, mooring.y, self.hero
        self.stage.push(TheEnd(self.stage, self.progress))

    def celebrate(self, boat: sk.Position) -> None:
        self.ambient = 0x5C60A8
        self.light_beacon()
        self.world.spawn(boat, sk.Sprite(art.BOAT), sk.PointLight(70, "#e8a858"))
        if "invited" in self.done:
            self.run(self.flutter())

    async def flutter(self) -> None:
        beacon, moth = self.point("beacon"), self.point("beacon")
        self.world.spawn(moth, sk.Sprite(art.MOTH, order=3))
        while True:
            for across, down in (28, 14), (12, -16), (-28, 4), (-4, -20):
                await self.tween(moth, 1100, "easeInOutQuad", x=beacon.x + across, y=beacon.y + down)

    async def homecoming(self, boat: sk.Position) -> None:
        stage, _, beacon, mooring = (
            self.stage,
            self.stage.gettext,
            self.point("beacon"),
            self.point("mooring"),
        )
        self.subject = self.world.spawn(eye := sk.Position(beacon.x, beacon.y + 30))
        for pitch, colour in (1, "#ff4d5e"), (1.25, "#2fd67b"), (1.5, "#3d9bff"):
            stage.sound("chime", pitch=pitch)
            self.sparks.burst(beacon.x, beacon.y, 50, colour, shape="square", speed=150, life_ms=1300)
            await self.wait(600)
        if "invited" in self.done:
            await stage.talk(_("Oh! It is even bigger from the outside."), _("Moth"), art.MOTH_FACE)
        self.run(self.tween(eye, 2000, "easeInOutQuad", x=mooring.x, y=mooring.y))
        await self.tween(boat, 4000, "easeOutQuad", x=mooring.x, y=mooring.y)
        words = _("Ahoy, {name}! I saw that light from the far side of the fog. Have I missed anything?")
        await stage.talk(words.format(name=self.progress["name"]), _("Grandpa"), art.GRANDPA_FACE)
        await self.cat(_("Dinner. By two hours."))


class Cottage(Room):
    name, ambient, step_pitch = "cottage", 0x5E5278, 0.7

    def __init__(self, stage: sk.Stage, progress: Progress | None = None, door: str = "start") -> None:
        super().__init__(stage, progress, door)
        self.uses = {"gran": self.visit_gran, "shelf": self.browse}
        stage.play_music("harbour", 0.35)
        stage.sound("fire", 0.5, loop=True)

    async def gran(self, text: str, *choices: str) -> int | None:
        words = text.format(name=self.progress["name"])
        return await self.stage.talk(words, self.stage.gettext("Gran"), art.GRAN_FACE, choices=choices)

    async def visit_gran(self) -> None:
        _ = self.stage.gettext
        if "home" in self.done:
            await self.gran(_("That was well done, {name}. Now, who wants cocoa?"))
        elif "lantern" in self.bag:
            self.give("sock", 3)
            await self.gran(_("Three socks again, dear. I knit faster than any moth can chew."))
        else:
            question = _("A moth took the light? Then you must fetch its three embers from the cave, {name}.")
            if await self.gran(question, _("Leave it to me!"), _("But it is dark in there.")) == 1:
                await self.gran(_("So it is. Being brave is only being scared with a lantern."))
            self.lamp.radius = LANTERN_REACH
            self.bag["sock"] = 3
            self.give("lantern")
            await self.gran(
                _("Take my lantern, and three socks. If the moth gets close, drop one from your bag.")
            )

    async def browse(self) -> None:
        await self.stage.talk(
            self.stage.gettext("Knots for Beginners. Knots for Experts. Getting Knots Undone.")
        )
