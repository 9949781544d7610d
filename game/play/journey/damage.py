"""How a robot, or the courier, comes to harm."""

from game.play.journey.assist import NO_DAMAGE
from game.play.journey.components import Awake, Happened, Progress, Vitals, with_flag
from game.play.journey.robot_components import Active, Collides, KnockedOut, State, become
from skykit import Body, Hero, World, launch

KNOCKED_OUT_SPEED = 420.0  # px/s upward
HURT_SPEED, HURT_PUSH = 420.0, 150.0  # up, and away
STUNNED_TICKS, SHIELDED_TICKS = 16, 90
DOWN_TICKS = 40  # from a fall to standing at the checkpoint


def retire(world: World, entity: int, state: State) -> None:
    """The robot plays out this last state, and does not wake again."""
    become(world, entity, state)
    world.remove(entity, Active)
    progress = world.single(Progress)
    progress.defeated = with_flag(progress.defeated, world.get(entity, Awake).item)


def knock_out(world: World, entity: int, direction: int) -> None:
    body = world.get(entity, Body)
    retire(world, entity, KnockedOut())
    world.remove(entity, Collides)
    body.vx, body.vy = direction * 110.0, -KNOCKED_OUT_SPEED
    world.emit(Happened("defeat", body.centre_x, body.centre_y))


def hurt(world: World, courier: Hero, body: Body, vitals: Vitals, direction: int) -> None:
    if vitals.shielded or vitals.down:
        return
    if not (vitals.unbreakable or world.controls.held & NO_DAMAGE):
        vitals.health -= 1
    vitals.stunned, vitals.shielded = STUNNED_TICKS, SHIELDED_TICKS
    launch(courier, body, HURT_SPEED)
    body.vx = direction * HURT_PUSH
    world.emit(Happened("hurt", body.centre_x, body.centre_y))
    if vitals.health <= 0:
        go_down(world, body, vitals)


def go_down(world: World, body: Body, vitals: Vitals) -> None:
    if not vitals.down:
        vitals.down = DOWN_TICKS
        world.single(Progress).falls += 1
        world.emit(Happened("fall", body.centre_x, body.centre_y))
