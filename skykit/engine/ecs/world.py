"""The world: entities, the systems that act on them, and game time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from skykit.engine.controls import IDLE, Controls
from skykit.engine.easing import EASINGS
from skykit.engine.ecs.entities import EntityStore
from skykit.engine.ecs.snapshot import Snapshot, copied, pack, unpack
from skykit.engine.ecs.spatial_queries import SpatialQueries
from skykit.engine.ecs.systems import AnySystem, Module, Schedule, Step
from skykit.engine.ecs.timers import Timers
from skykit.engine.ecs.tweens import Lifetime, Tween, Tweens, begin, end_lifetimes, run_tweens, spans_to
from skykit.engine.graphics.colours import Colour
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


class World:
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
        self.entities = entities = EntityStore()
        self._schedule = schedule = Schedule(self, entities)
        self._space = space = SpatialQueries(entities)
        # The parts' own methods are the world's. A wrapper would add a call to every lookup in every system.
        self.spawn, self.despawn, self.clear = entities.spawn, entities.despawn, entities.clear
        self.add, self.remove, self.components = entities.add, entities.remove, entities.components
        self.has, self.find, self.get = entities.has, entities.find, entities.get
        self.named, self.single, self.query = entities.named, entities.single, entities.query
        self.attach, self.detach, self.make = schedule.attach, schedule.detach, schedule.make
        self.position, self.drawn_at, self.teleport = space.position, space.drawn_at, space.teleport
        self.overlaps, self.touching, self.at = space.overlaps, space.touching, space.at
        self.separation = space.separation
        self.cache_for, self.steady_blend = entities.cache_for, space.steady_blend
        self.previous_positions = space.previous_positions

        self.rng = Rng(seed)
        self.controls = IDLE
        self.tick = 0
        self.time_ms = 0.0
        self.speed = 1.0
        self.running = True
        self.stopwatch: Callable[[str], None] | None = None  # told each system's name as it finishes
        self._services = {type(service): service for service in services}
        self._events: dict[type, list[Any]] = {}
        self._listeners: dict[type, tuple[Callable[[Any], object], ...]] = {}
        self._timers = Timers()
        entities.on_change[Sprite] = self._start_if_played_once
        self._clocks: tuple[tuple[str, float], ...] = ()
        for system in systems:
            self.attach(system)

    def __len__(self) -> int:
        return len(self.entities)

    def __contains__(self, entity: int) -> bool:
        return entity in self.entities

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
            self._space.remember_positions()

    def step(self, controls: Controls = IDLE) -> None:
        """One tick, stopped or not: timers and tweens, every before-hook, every update, every after-hook."""
        self.controls = controls
        self._events = {}
        self._space.remember_positions()
        self._pass_time()
        self._schedule.run(self.stopwatch)

    def emit(self, event: object) -> None:
        """Announce something, as an instance of any class: at once to subscribers, and then in `events`."""
        self._events.setdefault(type(event), []).append(event)
        for listener in self._listeners.get(type(event), ()):
            listener(event)

    def events(self, kind: type[T]) -> list[T]:
        """Those emitted so far in this tick, or in the last one once it is over."""
        return self._events.get(kind) or []

    def subscribe(self, kind: type[T], listener: Callable[[T], object]) -> None:
        """For effects and sound. Rules read `events` instead, so that they stay in the systems' order."""
        self._listeners[kind] = (*self._listeners.get(kind, ()), listener)

    def after(self, ms: float, event: object) -> int:
        """Emit a frozen event once this much game time has passed. Returns a number for `cancel`."""
        return self._timers.start(self.time_ms + ms, event)

    def cancel(self, timer: int) -> None:
        """Stop a timer that `after` began."""
        self._timers.cancel(timer)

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
        **targets: float | Colour,
    ) -> None:
        """Move numbers to targets over `ms` of game time, as in `world.tween(card, 300, x=40, scale=2)`.

        Each name is a field of one of the entity's components, or of a `Look`, which it is given if need be.
        A colour, such as `wash="#ff0000"`, is blended.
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
        return bool(self.entities.of_kind(Tweens)) if entity is None else self.has(entity, Tweens)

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
        kinds_of, names, stores = self.entities.contents()
        shared = self._not_state()
        counters = (
            *(self.tick, self.time_ms, self.speed, self.rng.state, self.entities.last_id),
            *(copied(self._timers.waiting(), shared), self._timers.last_number, self._clocks),
        )
        packed = {kind: pack(kind, store, shared) for kind, store in stores.items() if store}
        return Snapshot(counters, kinds_of, names, packed)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. No hook runs, and components fetched before this are stale."""
        self.tick, self.time_ms, self.speed, self.rng.state, self.entities.last_id = snapshot.counters[:5]
        timers, last_timer, self._clocks = snapshot.counters[5:]
        shared = self._not_state()
        stores = {kind: unpack(kind, packed, shared) for kind, packed in snapshot.stores.items()}
        self.entities.replace_contents(snapshot.kinds_of, snapshot.names, stores)
        self._timers, self._events = Timers(copied(timers, shared), last_timer), {}
        self._space.forget_positions()

    def digest(self) -> str:
        """A short text that is equal for equal states, on every runtime."""
        return self.snapshot().digest()

    def _not_state(self) -> dict[int, Any]:
        """What a component may refer to without its being copied, as the memo of `deepcopy`."""
        return {id(each): each for each in (self, self.rng, *self._services.values())}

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
        while timer := self._timers.take_due(now):
            self.emit(timer[2])
        if self.entities.of_kind(Tweens):
            run_tweens(self)
        if self.entities.of_kind(Lifetime):
            end_lifetimes(self)

    def _start_if_played_once(self, entity: int) -> None:
        sprite = self.find(entity, Sprite)
        shown = sprite and sprite.start_ms is None and sprite.picture
        if sprite and isinstance(shown, Animation) and not shown.loops:
            self.add(entity, replace(sprite, start_ms=self.time_ms))
