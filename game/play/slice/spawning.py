"""When a target is tossed, and which kind."""

from game.play.cargo import BLUE, GREEN, ORANGE, PINK
from game.play.modes import Result
from game.play.slice.components import SCENE_HEIGHT, Round, Spawner, Target, Tossed
from skykit import TICK_MS, World, each

TOSS_SPEED = 20.0
EXTRA_GAP_MS = 300.0
SLOW_FROM, STRONG_FROM, SPINNER_FROM = 10, 25, 25  # cubes smashed
SLOW_COOLDOWN_MS, STRONG_COOLDOWN_MS, SPINNER_COOLDOWN_MS = 10_000.0, 12_000.0, 10_000.0
SECOND_CHARGE_SCORE = 2000


def spawn_interval_ms(smashed: int) -> float:
    return max(550.0, 1400 - 3.1 * smashed)


@each(Spawner, Round)
def toss_targets(world: World, entity: int, spawner: Spawner, game: Round) -> None:
    ms = TICK_MS * world.speed
    spawner.wait_ms -= ms
    spawner.slow_cooldown_ms = max(0.0, spawner.slow_cooldown_ms - ms)
    spawner.strong_cooldown_ms = max(0.0, spawner.strong_cooldown_ms - ms)
    spawner.spinner_cooldown_ms = max(0.0, spawner.spinner_cooldown_ms - ms)
    if spawner.wait_ms > 0:
        return
    spawner.wait_ms += EXTRA_GAP_MS if spawner.extras else spawn_interval_ms(game.smashed)
    spawner.extras = max(0, spawner.extras - 1)
    target = _new_target(world, spawner, game)
    world.spawn(target)
    world.emit(Tossed(target.x))


def _new_target(world: World, spawner: Spawner, game: Round) -> Target:
    rng, spread = world.rng, min(0.8 * game.half_width, 450)
    x, z = rng.uniform(-spread, spread), rng.uniform(-40, 40)
    lean = -x / 60 * rng.random()
    target = Target(x, SCENE_HEIGHT / 2 + 100, z, lean, -TOSS_SPEED, rng.choice((BLUE, GREEN, ORANGE)))

    spare_charge_ms = STRONG_COOLDOWN_MS if world.single(Result).score > SECOND_CHARGE_SCORE else 0.0
    if game.smashed >= SLOW_FROM and not spawner.slow_cooldown_ms and rng.chance(0.5):
        spawner.slow_cooldown_ms = SLOW_COOLDOWN_MS
        target.kind, target.colour = "slow", BLUE
    elif game.smashed >= STRONG_FROM and spawner.strong_cooldown_ms <= spare_charge_ms and rng.chance(0.3):
        spawner.strong_cooldown_ms += STRONG_COOLDOWN_MS
        target.kind, target.colour, target.health = "strong", PINK, 3

    spin, axis = [rng.uniform(-0.05, 0.05) for _ in range(3)], rng.integer(0, 2)
    spin[axis] = 0.0
    if game.smashed >= SPINNER_FROM and not spawner.spinner_cooldown_ms and rng.chance(0.1):
        spawner.spinner_cooldown_ms = SPINNER_COOLDOWN_MS
        spin = [0.25 if other == axis else 0.0 for other in range(3)]
    target.spin = (spin[0], spin[1], spin[2])
    target.turn = (rng.uniform(0.3, 1.2), rng.uniform(0.3, 1.2), 0.0)
    return target
