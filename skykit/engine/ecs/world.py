"""The world: entities, the systems that act on them, and game time."""

from bisect import insort
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, TypeVar

from skykit.engine.controls import IDLE, Controls
from skykit.engine.easing import EASINGS
from skykit.engine.ecs.entities import is_mutable
from skykit.engine.ecs.snapshot import Snapshot, pack, unpack
from skykit.engine.ecs.spatial_queries import Places
from skykit.engine.ecs.systems import AnySystem, Module, Step, System
from skykit.engine.ecs.tweens import Lifetime, Tween, Tweens, begin, end_lifetimes, run_tweens, spans_to
from skykit.engine.graphics.draw_list import Picture
from skykit.engine.rng import Rng
from skykit.engine.sprites.animation import Animation
from skykit.engine.sprites.components import Sprite
from skykit.engine.timing import ROUNDING_MS, TICK_MS

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class RunningChanged:
    running: bool


@dataclass(frozen=True, slots=True)
class ClockTicked:
    """The event that a clock of `World.clock` emits on each beat, with its name and its new count."""

    name: str
    count: int


class World(Places):
    """Entities, the systems that act on them in order, and game time. Call `step` from `Scene.tick`."""

    rng: Rng
    """Chance for the rules. It is part of a snapshot."""
    controls: Controls
    """What was given to the last `step`, for systems to read."""
    tick: int
    """How many steps have been taken."""
    time_ms: float
    """Game time, which timers, tweens and animations follow."""
    speed: float
    """Scales game time, and any motion that multiplies by it."""

    def __init__(
        self,
        systems: Iterable[Module | AnySystem | Step] = (),
        *,
        seed: int = 0,
        services: Iterable[object] = (),
    ) -> None:
        """`seed` starts `rng`. `services` are shared things that are not state, such as a `Map`."""
        super().__init__()
        self.rng = Rng(seed)
        self.controls = IDLE
        self.tick = 0
        self.time_ms = 0.0
        self.speed = 1.0
        self.running = True
        self.stopwatch: Callable[[str], None] | None = None  # told each system's name as it finishes
        self._services = {type(service): service for service in services}
        self._systems: tuple[AnySystem, ...] = ()
        self._hooked: tuple[AnySystem, ...] = ()
        self._component_kinds: dict[str, type] = {}
        self._events: dict[type, list[Any]] = {}
        self._listeners: dict[type, tuple[Callable[[Any], None], ...]] = {}
        self._on_change[Sprite] = self._start_if_played_once
        self._told_of_leaving: dict[int, set[AnySystem]] = {}
        self._timers: list[tuple[float, int, object]] = []  # the soonest first
        self._last_timer = 0
        self._clocks: tuple[tuple[str, float], ...] = ()
        for system in systems:
            self.attach(system)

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

    def service(self, kind: type[T]) -> T:
        """The service of this class, such as the `Map`."""
        found = self._services.get(kind)
        if not isinstance(found, kind):
            raise KeyError(f"this world has no {kind.__name__} service")
        return found

    def provide(self, service: object) -> None:
        """Add a service, in place of any of the same class."""
        self._services[type(service)] = service

    def start(self) -> None:
        """Have `update` step again."""
        self._set_running(True)

    def stop(self) -> None:
        """Have `update` do nothing. `step` still works."""
        self._set_running(False)

    def toggle(self) -> None:
        """Stop if running, and otherwise start."""
        self._set_running(not self.running)

    def update(self, controls: Controls = IDLE) -> None:
        """One tick, unless the world is stopped."""
        if self.running:
            self.step(controls)
        else:
            self._events = {}
            self._remember_positions()

    def step(self, controls: Controls = IDLE) -> None:
        """One tick, stopped or not: timers and tweens, every before-hook, every update, every after-hook."""
        self.controls = controls
        self._events = {}
        self._remember_positions()
        self._pass_time()
        systems, stopwatch = self._systems, self.stopwatch
        for system in systems:
            if system.before:
                system.before(self)
        for system in systems:
            if system.needs:
                self._visit(system.update, system.needs)
            else:
                system.update(self)
            if stopwatch:
                stopwatch(system.name)
        for system in systems:
            if system.after:
                system.after(self)

    def emit(self, event: object) -> None:
        """Announce something, as an instance of any class: at once to subscribers, and then in `events`."""
        self._events.setdefault(type(event), []).append(event)
        for listener in self._listeners.get(type(event), ()):
            listener(event)

    def events(self, kind: type[T]) -> list[T]:
        """Those emitted so far in this tick, or in the last one once it is over."""
        return self._events.get(kind) or []

    def subscribe(self, kind: type[T], listener: Callable[[T], None]) -> None:
        """For effects and sound. Rules read `events` instead, so that they stay in the systems' order."""
        self._listeners[kind] = (*self._listeners.get(kind, ()), listener)

    def after(self, ms: float, event: object) -> int:
        """Emit a frozen event once this much game time has passed. Returns a number for `cancel`."""
        self._last_timer += 1
        insort(self._timers, (self.time_ms + ms, self._last_timer, event))
        return self._last_timer

    def cancel(self, timer: int) -> None:
        """Stop a timer that `after` began."""
        self._timers = [entry for entry in self._timers if entry[1] != timer]

    def despawn_after(self, entity: int, ms: float) -> None:
        """Despawn an entity once this much game time has passed, in place of any time set before."""
        self.add(entity, Lifetime(self.time_ms + ms))

    def show(self, entity: int, picture: Picture | Animation, *, restart: bool = False) -> None:
        """Change an entity's sprite, keeping its order. An animation plays from its first step.

        Asking for the one that it already shows does nothing without `restart`, so call it on every tick.
        """
        sprite = self.find(entity, Sprite)
        if sprite is None or restart or sprite.picture != picture:
            self.add(entity, Sprite(picture, order=sprite.order if sprite else 0, start_ms=self.time_ms))

    def tween(
        self,
        entity: int,
        ms: float,
        easing: str = "easeOutQuad",
        *,
        delay_ms: float = 0.0,
        then: object = None,
        **targets: float,
    ) -> None:
        """Move numbers to targets over `ms` of game time, as in `world.tween(card, 300, x=40, scale=2)`.

        Each name is a field of one of the entity's components, or of a `Look`, which it is given if need be.
        `easing` is a key of `EASINGS`. When it ends, the frozen event `then` is emitted. When it begins,
        after `delay_ms`, it takes its fields over from any other tween; one left with none emits nothing.
        """
        if easing not in EASINGS:
            raise ValueError(f"there is no easing {easing!r}; choose from {', '.join(EASINGS)}")
        if callable(then):
            raise TypeError("`then` is an event, such as Landed(), which a system or a subscriber answers")
        tween = Tween(spans_to(self, entity, targets), self.time_ms + delay_ms, ms, easing, then)
        others = (self.find(entity, Tweens) or Tweens(())).each
        self.add(entity, Tweens((*others, tween) if delay_ms > 0 else begin(self, entity, tween, others)))

    def is_tweening(self, entity: int | None = None) -> bool:
        """Whether a tween is running or waiting on this entity or, given none, on any."""
        return bool(self._stores.get(Tweens)) if entity is None else self.has(entity, Tweens)

    def stop_tweens(self, entity: int) -> None:
        """Leave an entity's numbers where they are."""
        self.remove(entity, Tweens)

    def clock(self, name: str, interval_ms: float = 200.0) -> int:
        """The count of a shared clock, which is made on first use and then emits `ClockTicked`."""
        known = dict(self._clocks).get(name)
        if known is None:
            self._clocks += ((name, interval_ms),)
        return int((self.time_ms + ROUNDING_MS) // (known or interval_ms))

    def snapshot(self) -> Snapshot:
        """The whole state, for `restore`."""
        counters = (
            *(self.tick, self.time_ms, self.speed, self.rng.state),
            *(self._last_id, tuple(self._timers), self._last_timer, self._clocks),
        )
        stores = {kind: pack(kind, store) for kind, store in self._stores.items() if store}
        return Snapshot(counters, self._kinds_of.copy(), self._names.copy(), stores)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. No hook runs, and components fetched before this are stale."""
        self.tick, self.time_ms, self.speed, self.rng.state = snapshot.counters[:4]
        self._last_id, timers, self._last_timer, self._clocks = snapshot.counters[4:]
        for changed in self._visits:
            changed.update(self._kinds_of)
        self._kinds_of, self._names = snapshot.kinds_of.copy(), snapshot.names.copy()
        self._name_of = {entity: name for name, entity in self._names.items()}
        self._stores = {kind: unpack(kind, packed) for kind, packed in snapshot.stores.items()}
        self._owned = {
            id(each) for kind, store in self._stores.items() if is_mutable(kind) for each in store.values()
        }
        self._timers, self._events, self._trails = list(timers), {}, None
        for follower in self._followers.values():
            follower.forget()

    def digest(self) -> str:
        """A short text that is equal for equal states, on every runtime."""
        return self.snapshot().digest()

    def _set_systems(self, systems: tuple[AnySystem, ...]) -> None:
        self._systems = systems
        self._hooked = tuple(system for system in systems if system.enter or system.leave)

    def _set_running(self, running: bool) -> None:
        if running != self.running:
            self.running = running
            self.emit(RunningChanged(running))

    def _pass_time(self) -> None:
        earlier = self.time_ms + ROUNDING_MS
        self.tick += 1
        self.time_ms += TICK_MS * self.speed
        now = self.time_ms + ROUNDING_MS
        for name, interval in self._clocks:
            for count in range(int(earlier // interval), int(now // interval)):
                self.emit(ClockTicked(name, count + 1))
        while self._timers and self._timers[0][0] <= now:
            self.emit(self._timers.pop(0)[2])
        if self._stores.get(Tweens):
            run_tweens(self)
        if self._stores.get(Lifetime):
            end_lifetimes(self)

    def _visit(self, action: Callable[..., None], needs: tuple[type, ...]) -> None:
        rows: list[Any] = self.query(*needs)
        if not rows:
            return
        changed: set[int] = set()
        self._visits.append(changed)
        try:
            for row in rows:
                if row[0] in changed:  # by an earlier visit, so this row may be out of date
                    self._call_if_matching(action, row[0], needs)
                else:
                    action(self, *row)
        finally:
            self._visits.pop()

    def _start_if_played_once(self, entity: int) -> None:
        sprite = self._stores[Sprite].get(entity)
        shown = sprite and sprite.start_ms is None and sprite.picture
        if sprite and isinstance(shown, Animation) and not shown.loops:
            self._stores[Sprite][entity] = replace(sprite, start_ms=self.time_ms)

    def _call_if_matching(self, action: Callable[..., None], entity: int, needs: tuple[type, ...]) -> None:
        if all(self.has(entity, kind) for kind in needs):
            action(self, entity, *(self._stores[kind][entity] for kind in needs))

    def _gained(self, entity: int, kind: type) -> None:
        for system in self._hooked:
            if system.enter and kind in system.needs:
                self._call_if_matching(system.enter, entity, system.needs)

    def _losing(self, entity: int, kinds: tuple[type, ...]) -> None:
        if not self._hooked:
            return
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
