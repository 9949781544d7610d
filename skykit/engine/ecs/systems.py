"""Systems, the modules that bundle them, and the schedule that runs them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, Generic, TypeVar, TypeVarTuple, overload

from skykit.engine.ecs.entities import EntityStore, Kinds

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


class Schedule:
    """The part of a world that runs its systems in order, and calls their hooks."""

    def __init__(self, world: "World", entities: EntityStore) -> None:
        self._world, self._entities = world, entities
        self._systems: tuple[AnySystem, ...] = ()
        self._hooked: tuple[AnySystem, ...] = ()
        self._component_kinds: dict[str, type] = {}
        self._told_of_leaving: dict[int, set[AnySystem]] = {}

    def attach(self, system: Module | AnySystem | Step) -> None:
        """Add a system, or all of a module's, at the end of the tick."""
        if isinstance(system, Module):
            self._component_kinds |= {kind.__name__: kind for kind in system.components}
            for part in system.systems:
                self.attach(part)
            return
        if not isinstance(system, System) and not callable(system):
            raise TypeError(f"{system!r} is not a system or a module")
        added = system if isinstance(system, System) else System(system)
        self._set_systems((*self._systems, added))
        if added.enter:
            self._visit(added.enter, added.needs)

    def detach(self, system: Module | AnySystem | Step) -> None:
        """Remove a system, or all of a module's."""
        if isinstance(system, Module):
            for part in system.systems:
                self.detach(part)
            return
        for found in [each for each in self._systems if system in (each, each.update)]:
            self._set_systems(tuple(each for each in self._systems if each is not found))
            if found.leave:
                self._visit(found.leave, found.needs)

    def make(self, kind: str, **values: Any) -> Any:
        """A component by name, from those that the world's modules list."""
        if kind not in self._component_kinds:
            raise KeyError(f"no module of this world has a component named {kind!r}")
        return self._component_kinds[kind](**values)

    def run(self, stopwatch: Callable[[str], None] | None) -> None:
        """Every before-hook, then every update, then every after-hook."""
        world, systems = self._world, self._systems
        for system in systems:
            if system.before:
                system.before(world)
        for system in systems:
            if system.needs:
                self._visit(system.update, system.needs)
            else:
                system.update(world)
            if stopwatch:
                stopwatch(system.name)
        for system in systems:
            if system.after:
                system.after(world)

    def _set_systems(self, systems: tuple[AnySystem, ...]) -> None:
        self._systems = systems
        self._hooked = tuple(system for system in systems if system.enter or system.leave)
        if self._hooked:
            self._entities.on_gained, self._entities.on_losing = self._gained, self._losing

    def _visit(self, action: Callable[..., None], needs: Kinds) -> None:
        world, entities = self._world, self._entities
        rows: list[Any] = entities.query(*needs)
        if not rows:
            return
        changed: set[int] = set()
        entities.visits.append(changed)
        try:
            for row in rows:
                if row[0] in changed:  # by an earlier visit, so this row may be out of date
                    self._call_if_matching(action, row[0], needs)
                else:
                    action(world, *row)
        finally:
            entities.visits.pop()

    def _call_if_matching(self, action: Callable[..., None], entity: int, needs: Kinds) -> None:
        if all(self._entities.has(entity, kind) for kind in needs):
            action(self._world, entity, *(self._entities.get(entity, kind) for kind in needs))

    def _gained(self, entity: int, kind: type) -> None:
        for system in self._hooked:
            if system.enter and kind in system.needs:
                self._call_if_matching(system.enter, entity, system.needs)

    def _losing(self, entity: int, kinds: Kinds) -> None:
        # A hook may remove more of the entity, which comes back here. Each system is still told just once.
        is_outermost = entity not in self._told_of_leaving
        told = self._told_of_leaving.setdefault(entity, set())
        try:
            for kind, system in product(kinds, self._hooked):
                if system.leave and kind in system.needs and system not in told:
                    told.add(system)
                    self._call_if_matching(system.leave, entity, system.needs)
        finally:
            if is_outermost:
                del self._told_of_leaving[entity]
