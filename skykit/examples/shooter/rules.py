"""What happens on the island. It draws nothing and plays nothing: it emits events, which main.py answers."""

from dataclasses import dataclass
from math import atan2, cos, hypot, sin

import skykit as sk

WALK = 84  # px/s
BOLT_SPEED = 260  # px/s
RELOAD_MS = 170
MAGNET = 36  # px, for loot
SAFE_MS = 1400  # after a bite
STAR_MS = 8000  # of triple shots
HEARTS = 5

NEST_MS = 1500  # between rifts
WARNING_MS = 800  # from a rift to its foe
NESTS_A_WAVE = 10
MOST_FOES = 24


@dataclass
class Wizard:
    hearts: int = HEARTS
    score: int = 0
    wave: int = 1
    loaded_at_ms: float = 0.0
    safe_until_ms: float = 0.0
    star_timer: int = 0  # 0 while there is no star


@dataclass
class Foe:
    health: int
    speed: float  # px/s
    flies: bool = False
    detour: float = 0.0  # s left of going round something


@dataclass
class Bolt:
    pass


@dataclass
class Loot:
    kind: str  # "coin", "heart" or "star"


# The kinds of foe, which the map's nests name in their property `foe`.
@dataclass
class Slime:
    size = 10
    health = 2
    speed = 30


@dataclass
class Bat:
    size = 10
    health = 1
    speed = 50


@dataclass
class King:
    size = 18
    health = 10
    speed = 20


@dataclass(frozen=True)
class Happened:
    what: str  # also the name of its sound
    x: float
    y: float


@dataclass(frozen=True)
class Hatched:
    foe: str
    x: float
    y: float


@dataclass(frozen=True)
class StarFaded:
    pass


def place(world: sk.World, tag: str, x: float, y: float, size: float, *components: object) -> int:
    """Spawn a square body about a point, with the animation that has this tag in cast.json."""
    sprite = sk.Sprite(world.service(sk.Aseprite)[tag])
    return world.spawn(sk.Body(x - size / 2, y - size / 2, size, size), sprite, *components)


def announce(world: sk.World, what: str, body: sk.Body) -> None:
    world.emit(Happened(what, body.centre_x, body.centre_y))


@sk.each(Wizard, sk.Body, sk.Look)
def walk(world: sk.World, entity: int, wizard: Wizard, body: sk.Body, look: sk.Look) -> None:
    x, y = world.controls.move
    body.vx, body.vy = x * WALK, y * WALK
    if x or y:
        world.service(sk.Map).move(body)
    world.show(entity, world.service(sk.Aseprite)["walk" if x or y else "stand"])
    look.flip = x < 0 if x else look.flip
    look.alpha = 0.35 if world.time_ms < wizard.safe_until_ms and world.clock("blink", 90) % 2 else 1.0


def aim(controls: sk.Controls, body: sk.Body) -> tuple[float, float]:
    """By the mouse, the arrow keys or the right stick. (0, 0) holds fire."""
    if controls.is_held("fire"):
        return controls.pointer[0] - body.centre_x, controls.pointer[1] - body.centre_y
    x = controls.is_held("fire_right") - controls.is_held("fire_left")
    y = controls.is_held("fire_down") - controls.is_held("fire_up")
    return (x, y) if x or y else controls.aim


@sk.each(Wizard, sk.Body, sk.Look)
def shoot(world: sk.World, entity: int, wizard: Wizard, body: sk.Body, look: sk.Look) -> None:
    x, y = aim(world.controls, body)
    look.flip = x < 0 if x else look.flip
    if (x or y) and world.time_ms >= wizard.loaded_at_ms:
        wizard.loaded_at_ms = world.time_ms + RELOAD_MS
        for turn in (-0.2, 0, 0.2) if wizard.star_timer else (0,):
            across, down = cos(atan2(y, x) + turn), sin(atan2(y, x) + turn)
            bolt = place(world, "bolt", body.centre_x + 8 * across, body.centre_y + 8 * down, 8, Bolt())
            flight = world.get(bolt, sk.Body)
            flight.vx, flight.vy = across * BOLT_SPEED, down * BOLT_SPEED
            world.despawn_after(bolt, 650)
        announce(world, "shoot", body)


def fly_bolts(world: sk.World) -> None:
    island = world.service(sk.Map)
    for bolt, _, body in world.query(Bolt, sk.Body):
        body.move()
        if island.solids(body.centre_x, body.centre_y, layers="ruins"):
            announce(world, "hit", body)
            world.despawn(bolt)


def collect(world: sk.World) -> None:
    for _, wizard, hero in world.query(Wizard, sk.Body):
        if world.events(StarFaded):
            wizard.star_timer = 0
        for entity, loot, body in world.query(Loot, sk.Body):
            x, y = hero.x - body.x, hero.y - body.y
            distance = hypot(x, y)
            if distance < 8:
                take(world, wizard, loot.kind)
                announce(world, "coin" if loot.kind == "coin" else "power", body)
                world.despawn(entity)
            elif distance < MAGNET:
                body.vx, body.vy = 130 * x / distance, 130 * y / distance
                body.move()


def take(world: sk.World, wizard: Wizard, kind: str) -> None:
    if kind == "coin":
        wizard.score += 25
    elif kind == "heart":
        wizard.hearts = min(HEARTS, wizard.hearts + 1)
    else:
        world.cancel(wizard.star_timer)  # a second star starts the time again
        wizard.star_timer = world.after(STAR_MS, StarFaded())


def open_nests(world: sk.World) -> None:
    """On each beat of a clock, rifts open. A timer brings a foe out of each."""
    beat = world.clock("nests", NEST_MS)
    if any(ticked.name == "nests" for ticked in world.events(sk.ClockTicked)):
        wave = world.single(Wizard).wave = 1 + beat // NESTS_A_WAVE
        nests = [nest for nest in world.service(sk.Map).objects("nest") if nest.properties["wave"] <= wave]
        for nest in world.rng.shuffled(nests)[: 1 + wave // 3]:
            world.despawn_after(place(world, "rift", nest.x, nest.y, 1), WARNING_MS + 200)
            world.after(WARNING_MS, Hatched(nest.properties["foe"], nest.x, nest.y))
    for hatched in world.events(Hatched):
        if len(world.query(Foe)) < MOST_FOES:
            kind = world.make(hatched.foe)
            foe = Foe(kind.health, kind.speed * world.rng.uniform(0.8, 1.2), flies=isinstance(kind, Bat))
            place(world, hatched.foe.lower(), hatched.x, hatched.y, kind.size, sk.Look(), kind, foe)


def chase(world: sk.World) -> None:
    island = world.service(sk.Map)
    for _, _, hero in world.query(Wizard, sk.Body):
        hero_x, hero_y = hero.centre_x, hero.centre_y
        for _, foe, body, look in world.query(Foe, sk.Body, sk.Look):
            x, y = hero_x - body.centre_x, hero_y - body.centre_y
            look.flip = x < 0
            if foe.detour > 0:
                foe.detour -= sk.TICK
                x, y = -y, x
            pace = foe.speed / max(1.0, hypot(x, y))
            body.vx, body.vy = x * pace, y * pace
            if foe.flies:
                body.move()
            elif island.move(body) and hypot(body.vx, body.vy) < foe.speed / 3:
                foe.detour = 0.0 if foe.detour > 0 else 0.7


def strike(world: sk.World) -> None:
    for bolt, entity in world.overlaps(Bolt, Foe):
        foe, body = world.get(entity, Foe), world.get(entity, sk.Body)
        world.despawn(bolt)
        foe.health -= 1
        announce(world, "hit" if foe.health else "pop", body)
        if foe.health:
            world.get(entity, sk.Look).wash_amount = 1.0
            world.tween(entity, 160, wash_amount=0)
        else:
            world.single(Wizard).score += 100 if world.has(entity, King) else 10
            kind = "star" if world.has(entity, King) else "heart" if world.rng.chance(0.06) else "coin"
            world.despawn_after(place(world, kind, body.centre_x, body.centre_y, 10, Loot(kind)), 9000)
            world.despawn(entity)


@sk.each(Wizard, sk.Body)
def bite(world: sk.World, entity: int, wizard: Wizard, body: sk.Body) -> None:
    if world.time_ms >= wizard.safe_until_ms and (foes := world.touching(entity, Foe)):
        wizard.hearts -= 1
        wizard.safe_until_ms = world.time_ms + SAFE_MS
        announce(world, "hurt" if wizard.hearts else "over", body)
        if not world.has(foes[0], King):
            announce(world, "pop", world.get(foes[0], sk.Body))
            world.despawn(foes[0])


HERO = sk.Module("hero", (walk, shoot, collect))
BOLTS = sk.Module("bolts", (fly_bolts, strike))
FOES = sk.Module("foes", (open_nests, chase, bite), components=(Slime, Bat, King))
