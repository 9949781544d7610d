"""What every robot has, and the states that it can be in. A robot is in one state at a time."""

from dataclasses import dataclass
from typing import ClassVar

from skykit import World

SIZE = 26.0  # px, each way


@dataclass(slots=True)
class Robot:
    kind: str  # only drawing reads it
    facing: int
    careful: bool  # it turns at a ledge
    speed: float  # px/s, in this state
    ticks: int = 0  # in this state
    grounded: bool = False


@dataclass(frozen=True, slots=True)
class Active:
    """It has not been defeated, so it meets the courier, the blade and other robots."""


@dataclass(frozen=True, slots=True)
class Collides:
    """Walls and floors stop it."""


@dataclass(frozen=True, slots=True)
class State:
    speed: ClassVar[float] = 0.0


@dataclass(frozen=True, slots=True)
class Walking(State):
    speed = 50.0


@dataclass(frozen=True, slots=True)
class Withdrawn(State):
    """Into its shell."""


@dataclass(frozen=True, slots=True)
class Stirring(State):
    """About to come out of its shell."""


@dataclass(frozen=True, slots=True)
class Sliding(State):
    speed = 300.0


@dataclass(frozen=True, slots=True)
class Flattened(State):
    pass


@dataclass(frozen=True, slots=True)
class KnockedOut(State):
    pass


STATES = (Walking, Withdrawn, Stirring, Sliding, Flattened, KnockedOut)


def become(world: World, entity: int, state: State) -> None:
    for old in STATES:
        world.remove(entity, old)
    world.add(entity, state)
    robot = world.get(entity, Robot)
    robot.speed, robot.ticks = state.speed, 0


@dataclass(frozen=True, slots=True)
class Met:
    """The courier did something to a robot. What comes of it depends on the robot's traits."""

    robot: int
    direction: int  # away from the courier


class Stomped(Met):
    pass


class Struck(Met):
    """With the blade."""


class Nudged(Met):
    """From the side, while it lay harmless."""
