"""What the slicer is made of."""

from dataclasses import dataclass

from game.play.space import Vector, projected

SIDE = 80.0
SCENE_HEIGHT = 1000


@dataclass(slots=True)
class Target:
    x: float
    y: float
    z: float
    vx: float
    vy: float
    colour: int
    kind: str = "plain"  # or "slow" or "strong"
    health: int = 1
    turn: Vector = (0.0, 0.0, 0.0)
    spin: Vector = (0.0, 0.0, 0.0)
    touched_by: tuple[int, ...] = ()  # swipes that must leave it before they nudge it again
    cut_by: tuple[int, ...] = ()  # and before they cut it again

    @property
    def on_screen(self) -> tuple[float, float]:
        return projected(self.x, self.y, self.z)


@dataclass(slots=True)
class Round:
    variant: str  # "" is ranked, "casual" never ends, and "menu" never scores
    half_width: float = 500.0
    cut_speed: float = 18.0  # about one screen height a second, which a thumb or a trackpad manages easily
    smashed: int = 0
    best_combo: int = 0
    slow_ms: float = 0.0
    judges_once: bool = False  # in the first rules, a swipe that began as a nudge could not go on to cut


@dataclass(slots=True)
class Spawner:
    wait_ms: float = 500.0
    extras: int = 0  # targets that slow motion still owes
    slow_cooldown_ms: float = 0.0
    strong_cooldown_ms: float = 0.0
    spinner_cooldown_ms: float = 0.0


@dataclass(slots=True)
class Streak:
    """Cubes that one swipe has burst in quick succession."""

    swipe: int
    count: int
    last_tick: int
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class NudgePaid:
    """Marks a target whose one paid nudge is spent."""


@dataclass(frozen=True, slots=True)
class ScoreChanged:
    """The score changes for a cut, a nudge or a miss. A `Combo` has points of its own."""

    points: int
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Tossed:
    x: float


@dataclass(frozen=True, slots=True)
class TargetStruck:
    """A blade met a target. If that burst it, the target has left the world."""

    target: Target
    swipe: int
    push: float
    heading: tuple[float, float]  # of the blade, one unit long unless it stood still
    force: float
    cut: bool


@dataclass(frozen=True, slots=True)
class TargetMissed:
    x: float


@dataclass(frozen=True, slots=True)
class Combo:
    count: int
    points: int
    x: float
    y: float
