"""The story. A grandmother's parcel is nearly lost in the rain, and reaches a cold child at dawn."""

from collections.abc import Callable, Coroutine
from math import tau
from typing import Any, Literal, NamedTuple

from game.formats.level import Point
from game.graphics.cargo import CUBE_SIDE, tumble
from game.graphics.sounds import WorldSounds
from game.play.cargo import BLUE, COLOURS
from game.play.courier import HEIGHT, Cube
from game.scenes.journey.story.cast import Figure, Gift, Neighbour, ThoughtBubble
from game.scenes.journey.story.location import Location, Plan, hands_of
from game.scenes.style import GOLD, WHITE
from skykit import TICK_MS, Scene


class Director:
    """The moves that the scripts are made of. Times are in ms."""

    def __init__(self, scene: Scene, location: Location, sounds: WorldSounds) -> None:
        self.location, self._sounds = location, sounds
        self.wait, self.tween, self.meanwhile = scene.wait, scene.tween, scene.run

    def sound(self, name: str, x: float, volume: float = 1.0) -> None:
        self._sounds.play(name, volume, self.location.side_of(x))

    def enter(self, x: float) -> Figure:
        courier = self.location.courier
        courier.x, courier.y = self.location.plan.on_roof(x)
        return courier

    async def run_to(self, x: float, speed: float = 250) -> None:
        courier = self.location.courier
        await self.tween(courier, 1000 * abs(x - courier.x) / speed, x=x)

    async def arc(self, thing: Figure | Gift, to: Point, rise: float, ms: float) -> None:
        """`rise` is its height over the straight line, half way along."""
        x, y, ticks = thing.x, thing.y, round(ms / TICK_MS)
        for tick in range(1, ticks + 1):
            await self.wait()
            done = tick / ticks
            thing.x, thing.y = x + (to[0] - x) * done, y + (to[1] - y) * done - 4 * rise * done * (1 - done)

    def take_off(self) -> None:
        courier = self.location.courier
        courier.is_in_air = True
        self.location.sprite.squash.jump()
        self.location.effects.dust(courier.x, courier.y, 4, 90)
        self.sound("jump", courier.x, 0.7)

    async def land_at(self, x: float, rise: float, ms: float) -> None:
        location, courier = self.location, self.location.courier
        await self.arc(courier, location.plan.on_roof(x), rise, ms)
        courier.is_in_air = False
        location.sprite.squash.land(0.5)
        location.effects.dust(courier.x, courier.y, 6, 140)
        self.sound("land", x, 0.7)

    async def leap_to(self, x: float, rise: float, ms: float) -> None:
        self.take_off()
        await self.land_at(x, rise, ms)

    async def fly_to_cut(self, link: int, rise: float, ms: float) -> None:
        """The first of the cubes."""
        location, cube = self.location, self.location.cubes[0]
        await self.arc(location.courier, (cube.x - 24, cube.y + HEIGHT / 2), rise, ms)
        location.cubes.remove(cube)
        location.sprite.flip()
        turn = tumble(cube, location.seconds)
        location.effects.shatter(cube.x, cube.y, turn, CUBE_SIDE, cube.colour, (2, -0.5), 1.5)
        location.effects.ring(cube.x, cube.y, 62, cube.colour)
        self._sounds.cut(link, location.side_of(cube.x))

    def conjure(self, cube: Cube, link: int) -> None:
        self.location.cubes.append(cube)
        self.location.effects.ring(cube.x, cube.y, 46, cube.colour)
        self._sounds.gem(link, self.location.side_of(cube.x))

    async def hand_to(self, holder: Figure) -> None:
        gift = self.location.gift
        gift.holder = None
        self.sound("toss", gift.x)
        await self.arc(gift, hands_of(holder), 26, 450)
        gift.holder = holder

    async def think(self, thinker: Figure, subject: Literal["child", "heart", "alarm"], ms: float) -> None:
        self.location.bubble = bubble = ThoughtBubble(thinker, subject)
        await self.tween(bubble, 250, "easeOutBack", size=1)
        await self.wait(ms - 400)
        await self.tween(bubble, 150, "easeInQuad", size=0)


async def _dusk(act: Director) -> None:
    """The grandmother thinks of the child in the snow, and hands over her parcel."""
    location, courier = act.location, act.enter(330)
    location.neighbour = sender = Neighbour(*location.plan.on_roof(610), facing=-1)
    location.gift.holder, location.focus = sender, (575, sender.y)
    act.meanwhile(act.tween(location, 6500, hour=0.45))
    await act.run_to(540)
    await act.wait(200)
    act.sound("gust", sender.x)
    await act.think(sender, "child", 1900)
    await act.hand_to(courier)
    act.sound("parcel", courier.x)
    location.effects.sparks(location.gift.x, location.gift.y, 8, 260, GOLD)
    await act.think(sender, "heart", 800)
    location.focus = 670, sender.y
    await act.leap_to(675, 72, 620)
    sender.facing, sender.is_waving = 1, True
    await act.run_to(752)
    location.focus = 715, sender.y
    await act.leap_to(880, 60, 560)
    await act.run_to(1130)


async def _rain(act: Director) -> None:
    """A gust takes the parcel, and the courier dives after it."""
    location, courier, gift = act.location, act.enter(330), act.location.gift
    await act.run_to(560)
    act.sound("gust", courier.x - 150)
    gift.holder, location.focus = None, (665, courier.y)
    act.meanwhile(act.tween(gift, 2000, "easeOutQuad", angle=2 * tau))
    act.meanwhile(act.arc(gift, (712, 214), 125, 2000))
    location.sprite.pose = "skid"
    await act.tween(courier, 350, "easeOutQuad", x=596)
    location.sprite.pose = "hurt"
    act.sound("miss", courier.x, 0.7)
    await act.think(courier, "alarm", 1000)
    location.sprite.pose, location.focus = None, (700, 236)
    act.conjure(Cube(752, 214, BLUE), 0)
    act.take_off()
    await act.arc(courier, (696, 231), 52, 670)
    gift.holder, gift.angle = courier, 0.0
    act.sound("parcel", courier.x)
    location.effects.sparks(gift.x, gift.y, 8, 300, GOLD)
    await act.fly_to_cut(0, -5, 200)
    location.effects.sparks(courier.x, 262, 12, 420, 0xA8ECFF)
    location.focus = location.plan.on_roof(860)
    await act.land_at(850, 105, 800)
    await act.run_to(885, 110)
    await act.think(courier, "heart", 1200)
    await act.run_to(1130)


async def _climb(act: Director) -> None:
    """Worn out under the Spires, the courier remembers who is waiting."""
    location, courier, gift = act.location, act.enter(430), act.location.gift
    location.focus = 560, courier.y
    act.meanwhile(act.tween(location, 7000, hour=0.3))
    act.meanwhile(act.tween(gift, 1300, glow=0.1))
    await act.tween(courier, 1200, "easeOutQuad", x=520)
    location.sprite.pose = "tuck"
    await act.tween(courier, 250, y=courier.y + 5)
    act.sound("bump", courier.x, 0.6)
    await act.wait(300)
    await act.think(courier, "child", 1500)
    location.sprite.pose, courier.y = None, courier.y - 5
    location.focus = 600, courier.y - 25
    act.meanwhile(act.tween(gift, 600, glow=1))
    for link, colour in enumerate(COLOURS[:3]):
        act.conjure(Cube(650 + 78 * link, 205 - 76 * link, colour), link)
        await act.wait(200)
    await act.run_to(566)
    location.focus = None
    act.take_off()
    for link in range(3):
        await act.fly_to_cut(link, 40, 480)
    await act.land_at(890, 55, 560)
    location.focus = 960, courier.y
    await act.run_to(1130)


async def _dawn(act: Director) -> None:
    """The parcel holds a scarf."""
    location, gift = act.location, act.location.gift
    act.enter(380)
    child = Neighbour(*location.plan.on_roof(700), facing=-1, is_child=True, cold=1.0)
    location.neighbour, location.focus = child, (640, child.y)
    act.meanwhile(act.tween(location, 6000, "easeInOutQuad", hour=1))
    await act.run_to(430)
    await act.leap_to(535, 70, 600)
    location.focus = 680, child.y
    await act.run_to(635, 170)
    await act.think(child, "alarm", 700)
    await act.hand_to(child)
    for angle in (0.3, -0.3, 0.3, -0.3, 0.0):
        await act.tween(gift, 110, angle=angle)
    await act.tween(gift, 220, "easeInBack", size=0, glow=0)
    act.sound("goal", child.x)
    location.effects.confetti(gift.x, gift.y, [*COLOURS, GOLD, WHITE])
    await act.tween(child, 900, "easeOutQuad", cold=0, scarf=1)
    child.is_waving, location.sprite.pose = True, "cheer"
    act.meanwhile(act.think(child, "heart", 2000))
    for _ in range(3):
        await act.arc(child, (child.x, child.y), 14, 380)
        act.sound("land", child.x, 0.4)
        await act.wait(120)
    await act.wait(900)


class Chapter(NamedTuple):
    script: Callable[[Director], Coroutine[Any, Any, None]]
    description: str  # for a screen reader
    plan: Plan
    zoom: float = 1.0


CHAPTERS = {
    "dusk": Chapter(
        _dusk,
        "At dusk, a grandmother gives the courier a parcel for a child far off in the snow.",
        Plan(
            "old-town",
            0.0,
            ((0, 4), (24, 0), (26, 5)),
            (
                *(("washing", 270), ("tank", 385), ("street-lamp", 468), ("plant", 655), ("chimney", 715)),
                *(("festoon", 925), ("garden", 1060)),
            ),
            birds=(736, 754, 975, 994),
        ),
        zoom=1.2,
    ),
    "rain": Chapter(
        _rain,
        "A gust blows the parcel off the docks. The courier dives, and catches it just over the water.",
        Plan(
            "docks",
            0.3,
            ((0, 4), (19, 0), (25, 4)),
            (
                *(("derrick", 300), ("nets", 430), ("dock-lamp", 545), ("dock-lamp", 885), ("cowl", 960)),
                ("signal-mast", 1060),
            ),
            has_water=True,
        ),
    ),
    "climb": Chapter(
        _climb,
        "The tired courier remembers the child, and climbs a chain of cubes into the Spires.",
        Plan(
            "spires",
            0.0,
            ((0, 9), (18, 0), (26, 1)),
            (("fir", 320), ("lanterns", 430), ("vane", 860), ("bunting", 990), ("fir", 1110)),
            birds=(935, 953, 972),
        ),
    ),
    "dawn": Chapter(
        _dawn,
        "At dawn, the child opens the parcel. It holds a long, warm scarf.",
        Plan(
            "spires",
            0.25,
            ((0, 6), (14, 0), (16, 4), (27, 0), (29, 7)),
            (("bunting", 340), ("lanterns", 565), ("fir", 815), ("flagpole", 970)),
            birds=(596, 614),
        ),
        zoom=1.4,
    ),
}
