"""What a run is made of, and what can happen in one."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Roof:
    left: float
    right: float
    top: float
    look: int  # seeds its facade and what stands on it
    district: int = 0  # Old Town, the Docks or the Spires
    ice: bool = False  # a thin span, which gives way under a courier that stays on it
    bare: bool = False  # something that matters stands on it, so nothing else may


@dataclass(frozen=True, slots=True)
class Gem:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Parcel:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Postbox:
    x: float
    y: float
    number: int  # from 1; every third is reached at dawn


@dataclass(frozen=True, slots=True)
class Hazard:
    """A box that knocks the courier off the roofs."""

    kind: str  # "spikes" or "crate"
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class SpikedRobot:
    """It hovers where a cube might be. Slashing it ends the courier's flight."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Cue:
    """Where the courier's feet are when a perfect player presses. The course is built round these.

    A cut's cue shares an entity with its `Cube`.
    """

    x: float
    y: float
    move: str  # "hop" (a tap), "jump" (held) or "cut"
    lesson: bool = False  # a newcomer is coached through it
    road: str = ""  # "high" or "low" within a fork
    launch: float = 1.0  # of a cut, as a share of a jump's speed
    to_x: float = 0.0  # where its arc ends: at a cube's cue, or on a roof
    to_y: float = 0.0


@dataclass(frozen=True, slots=True)
class Missed:
    """Marks a cube that has gone by."""


@dataclass(frozen=True, slots=True)
class Debut:
    """Marks where something appears for the first time in a course."""

    x: float
    what: str  # a kind of cube, a hazard, "robot" or "fork"


@dataclass(slots=True)
class Flight:
    """What the run adds to the courier's ordinary movement."""

    ticks: int = 0  # left until the end of the arc that a cut began
    lift: float = 0.0  # px/s added meanwhile, which takes out the error of a cut that was early or late
    dash: int = 0  # ticks left
    aloft: bool = False  # it has cut a cube since it last landed
    rescued: bool = False  # on its way back to the line, in front of the buildings
    tumbling: bool = False  # knocked off the roofs
    on_ice: int = 0  # ticks


@dataclass(slots=True)
class Tally:
    metres: int = 0
    gems: int = 0
    cuts: int = 0
    perfects: int = 0
    chain: int = 0
    best_chain: int = 0
    multiplier: int = 1
    charge: int = 0  # Perfects toward a rescue cube
    rescues: int = 0  # used
    parcels: int = 0
    parcels_missed: int = 0
    postboxes: int = 0
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class GemTaken:
    gem: Gem


@dataclass(frozen=True, slots=True)
class ParcelTaken:
    parcel: Parcel


@dataclass(frozen=True, slots=True)
class Delivered:
    postbox: Postbox


@dataclass(frozen=True, slots=True)
class Scored:
    points: int
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Slipped:
    """Something that breaks the chain, if there is one."""

    how: str  # "whiff", "graze", "skip", "robot", "spikes", "crate", "ice" or "fall"
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class ChainBroken:
    length: int
    slip: Slipped


@dataclass(frozen=True, slots=True)
class RescueEarned:
    pass


@dataclass(frozen=True, slots=True)
class IceBroke:
    roof: Roof


@dataclass(frozen=True, slots=True)
class HitWall:
    pass
