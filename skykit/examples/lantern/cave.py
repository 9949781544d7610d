"""The cave: three embers to find, and a moth that cannot leave a lantern alone."""

import art
from progress import Progress, embers
from room import NIGHT, Ember, Room

import skykit as sk

MOTH_SPEED, CHEWING_MS = 46.0, 7000


class Cave(Room):
    name, ambient, step_pitch = "cave", 0x262246, 1.4

    def __init__(self, stage: sk.Stage, progress: Progress | None = None, door: str = "start") -> None:
        super().__init__(stage, progress, door)
        nest = self.point("nest")
        self.moth_body, self.follower = sk.Body(nest.x - 6, nest.y - 6, 12, 12), sk.PathFollower(MOTH_SPEED)
        self.moth = self.world.spawn(
            self.moth_body, sk.Sprite(art.SLEEPING_MOTH), sk.PointLight(40, "#a078e0")
        )
        self.prey: sk.Body | None = None  # the hero or a sock, while the moth is after one
        self.socks: list[int] = []
        for entity, ember in self.world.query(Ember):
            if ember.name in self.bag or "lantern" not in self.bag:
                self.world.despawn(entity)
        stage.play_music("hollow", 0.7)
        stage.sound("draught", 0.4, loop=True)
        self.wings = stage.sound("wings", 0, loop=True)
        self.run(self.drip())
        self.run(self.story())

    def tick(self, controls: sk.Controls) -> None:
        super().tick(controls)
        for entity in self.world.touching(self.hero, Ember):
            self.give(self.world.get(entity, Ember).name)
            self.world.despawn(entity)
        if self.prey and not self.stage.is_in_cutscene:
            self.follower.move(self.map, self.moth_body, self.prey.centre_x, self.prey.centre_y)
            self.hear_from(self.wings, self.moth_body)
        else:
            self.wings.volume = 0

    async def drip(self) -> None:
        rng = self.world.rng
        while True:
            await self.wait(rng.uniform(900, 3200))
            self.stage.sound("drip", 0.35, pitch=rng.uniform(0.7, 1.4), pan=rng.uniform(-1, 1))

    async def story(self) -> None:
        if "lantern" not in self.bag:
            await self.wait(400)
            await self.stage.talk(self.stage.gettext("It is far too dark to go on without a lantern."))
            self.stage.open("village", self.progress, "from cave", transition=sk.Fade(500, NIGHT))
        elif not {"invited", "comforted"} & set(self.done):
            await self.until(lambda: embers(self.progress))
            if "woken" not in self.done:
                self.done.append("woken")
                await self.run(self.waking(), cutscene=True)
                self.subject = self.hero
            self.world.show(self.moth, art.MOTH)
            hunt = self.run(self.hunt())
            await self.until(lambda: len(embers(self.progress)) == 3)
            hunt.cancel()
            self.prey = None
            await self.make_friends()
        elif "invited" in self.done:
            self.world.despawn(self.moth)

    async def say(self, text: str, *choices: str) -> int | None:
        return await self.stage.talk(text, self.stage.gettext("Moth"), art.MOTH_FACE, choices=choices)

    async def waking(self) -> None:
        await self.wait(500)
        self.subject = self.moth
        await self.wait(900)
        self.world.show(self.moth, art.MOTH)
        self.shake.start(2)
        await self.say(self.stage.gettext("Who moved my night light? Ooh. Is that a LANTERN?"))

    async def hunt(self) -> None:
        while True:
            await self.wait()
            target = self.socks[0] if self.socks else self.hero
            self.prey = self.world.get(target, sk.Body)
            if target not in self.world.touching(self.moth):
                continue
            self.prey = None
            if target == self.hero:
                break
            crumbs = ["#e04b4f", "#fff3c9"]
            for _ in range(CHEWING_MS // 500):
                self.sparks.burst(
                    *self.world.drawn_at(target, 1), 5, crumbs, shape="square", size=2, speed=40
                )
                self.hear_from(self.stage.sound("step", pitch=2.2), self.moth_body)
                await self.wait(500)
            self.world.despawn(self.socks.pop(0))
        self.stage.sound("whump")
        self.shake.start(4, 400)
        await self.say(
            self.stage.gettext("LAMP! Oh, sorry. I seem to have flapped you all the way to the door.")
        )
        self.stage.open("cave", self.progress, "from village", transition=sk.Wipe(700, NIGHT, "down"))

    def use_item(self, name: str) -> None:
        if name == "sock" and 0 < len(embers(self.progress)) < 3:
            self.bag["sock"] -= 1
            place = sk.Body(self.body.x, self.body.y, self.body.width, self.body.height)
            self.socks.append(
                self.world.spawn(place, sk.Sprite(art.ITEMS["sock"]), sk.PointLight(24, "#ff9d8f"))
            )
        else:
            super().use_item(name)

    async def make_friends(self) -> None:
        _ = self.stage.gettext
        await self.run(self.approach(), cutscene=True)
        plea = _("Please do not take the last one. I know it is silly, for a moth. I am afraid of the dark.")
        if await self.say(
            plea, _("Come and live in the lighthouse."), _("The crystals will keep you company.")
        ):
            await self.say(_("They do twinkle. I shall name them all. Will you visit, and bring socks?"))
            self.done.append("comforted")
        else:
            await self.say(_("With the big lamp? Every night? I shall pack my sock!"))
            self.done.append("invited")
            self.world.tween(self.moth, 900, "easeInBack", y=self.moth_body.y - 60, alpha=0, energy=0)

    async def approach(self) -> None:
        self.follower.speed = 3 * MOTH_SPEED
        while not self.moth_body.overlaps(self.body.x - 20, self.body.y - 20, 48, 46):
            self.follower.move(self.map, self.moth_body, self.body.centre_x, self.body.centre_y)
            await self.wait()
