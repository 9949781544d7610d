"""Systems, and the modules that bundle them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar, TypeVarTuple, overload

if TYPE_CHECKING:
    from skykit.engine.ecs.world import World

C = TypeVar("C")
C2 = TypeVar("C2")
C3 = TypeVar("C3")
Components = TypeVarTuple("Components")
Step = Callable[["World"], None]


@dataclass(eq=False)
class System(Generic[*Components]):
    """A step of the tick, with its hooks. A plain function of the world will do where there are none.

    With `needs`, `update`, `enter` and `leave` take the world, an entity and those components. Without,
    `update` takes the world alone and runs once a tick. Bind a system's settings with `functools.partial`.
    """

    update: Callable[..., None]
    needs: tuple[type, ...] = ()
    before: Step | None = None
    """Called with the world on each tick, before any system's `update`."""
    after: Step | None = None
    """Called with the world on each tick, after every system's `update`."""
    enter: Callable[["World", int, *Components], None] | None = None
    """Called when an entity comes to have all of `needs`. `spawn` gives it its components one by one."""
    leave: Callable[["World", int, *Components], None] | None = None
    """Called just before an entity loses one of `needs`, or is despawned. It is still whole."""

    @property
    def name(self) -> str:
        """Its function's name, as the debug panel shows it."""
        return str(getattr(self.update, "func", self.update).__name__)


AnySystem = System[*tuple[Any, ...]]


@overload
def each(a: type[C], /) -> Callable[[Callable[["World", int, C], None]], System[C]]: ...
@overload
def each(a: type[C], b: type[C2], /) -> Callable[[Callable[["World", int, C, C2], None]], System[C, C2]]: ...
@overload
def each(
    a: type[C], b: type[C2], c: type[C3], /
) -> Callable[[Callable[["World", int, C, C2, C3], None]], System[C, C2, C3]]: ...
def each(*kinds: type) -> Callable[[Any], Any]:
    """Decorates a function to make a system that visits each entity with these components."""
    return lambda update: System(update, kinds)


@dataclass(frozen=True)
class Module:
    """One feature: its systems in order, and its components, which `World.make` can then build by name."""

    name: str
    systems: tuple[AnySystem | Step, ...] = ()
    components: tuple[type, ...] = ()
