"""Entities, their components, and cached queries over them."""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar, overload

C = TypeVar("C")
C2 = TypeVar("C2")
C3 = TypeVar("C3")
C4 = TypeVar("C4")

Kinds = tuple[type, ...]
_ENTITY = itemgetter(0)
_MOST_PATCHED = 1 / 8  # of a query's rows; when more have changed, it is quicker to start again
_SWEEP_EVERY = 1024  # entities


@dataclass(slots=True)
class TrackedCache:
    """A cache of something worked out from a few kinds of component, and the entities changed since."""

    value: Any = None  # None when it has to be worked out afresh
    changed: set[int] = field(default_factory=set)

    def forget(self) -> None:
        self.value = None
        self.changed.clear()


class EntityStore:
    """A world's entities. Each is an int, with at most one component of each kind: any dataclass."""

    def __init__(self) -> None:
        self.on_change: dict[type, Callable[[int], None]] = {}  # when one is added, replaced or removed
        self.on_gained: Callable[[int, type], None] | None = None  # after an entity gains a kind
        self.on_losing: Callable[[int, Kinds], None] | None = None  # before it loses some
        self.visits: list[set[int]] = []  # for each loop under way, the entities changed since it began
        self.last_id = 0
        self._stores: dict[type, dict[int, Any]] = {}
        self._kinds_of: dict[int, Kinds] = {}
        self._names: dict[str, int] = {}
        self._name_of: dict[int, str] = {}
        self._caches: dict[Hashable, TrackedCache] = {}
        self._changes_to: dict[type, list[set[int]]] = {}  # for each kind, its caches' `changed`
        self._owned: set[int] = set()  # the id() of each mutable component in use

    def __len__(self) -> int:
        return len(self._kinds_of)

    def __contains__(self, entity: int) -> bool:
        return entity in self._kinds_of

    def spawn(self, *components: object, name: str | None = None) -> int:
        """Make an entity with these components, and return it. With a `name`, `named` finds it again."""
        if name in self._names:
            raise ValueError(f"there is already an entity named {name!r}")
        entity = self.last_id = self.last_id + 1
        self._kinds_of[entity] = ()
        if name is not None:
            self._names[name], self._name_of[entity] = entity, name
        if not entity % _SWEEP_EVERY:
            self._forget_idle_caches()
        for component in components:
            if entity in self._kinds_of:  # a hook may have despawned it already
                self.add(entity, component)
        return entity

    def despawn(self, entity: int) -> None:
        """Remove an entity. It is safe to repeat, and to do in the middle of a loop."""
        if self.on_losing:
            self.on_losing(entity, self._kinds_of.get(entity, ()))  # hooks see it whole
        for kind in self._kinds_of.pop(entity, ()):
            self._drop(entity, kind)
        if entity in self._name_of:
            del self._names[self._name_of.pop(entity)]

    def clear(self) -> None:
        """Despawn every entity."""
        for entity in list(self._kinds_of):
            self.despawn(entity)

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any of the same kind."""
        kind: type = type(component)
        if entity not in self._kinds_of:
            raise KeyError(f"there is no entity {entity} to give a {kind.__name__}")
        store = self._stores.setdefault(kind, {})
        replaced = store.get(entity)
        if is_mutable(kind) and component is not replaced:
            if id(component) in self._owned:
                raise ValueError(f"this {kind.__name__} belongs to another entity; make a new one")
            self._owned.add(id(component))
            self._owned.discard(id(replaced))
        store[entity] = component
        self._changed(entity, kind)
        if replaced is None:
            self._kinds_of[entity] += (kind,)
            if self.on_gained:
                self.on_gained(entity, kind)

    def remove(self, entity: int, kind: type) -> None:
        """Take a component from an entity. It is safe to repeat."""
        if self.on_losing and self.has(entity, kind):
            self.on_losing(entity, (kind,))
        if self.has(entity, kind):  # a hook may have removed it already
            self._kinds_of[entity] = tuple(other for other in self._kinds_of[entity] if other is not kind)
            self._drop(entity, kind)

    def components(self, entity: int) -> list[Any]:
        """All that an entity has, in the order that it was given them."""
        if entity not in self._kinds_of:
            raise KeyError(f"there is no entity {entity}")
        return [self._stores[kind][entity] for kind in self._kinds_of[entity]]

    def named(self, name: str) -> int | None:
        """The entity that was spawned with this name, if it is still there."""
        return self._names.get(name)

    def has(self, entity: int, kind: type) -> bool:
        """Whether an entity has a component of this kind."""
        return entity in self._stores.get(kind, ())

    def find(self, entity: int, kind: type[C]) -> C | None:
        """An entity's component of this kind, or None."""
        store = self._stores.get(kind)
        return None if store is None else store.get(entity)

    def get(self, entity: int, kind: type[C]) -> C:
        """An entity's component of this kind. Raises KeyError if it has none."""
        try:
            component: C = self._stores[kind][entity]
        except KeyError:
            raise KeyError(f"entity {entity} has no {kind.__name__}") from None
        return component

    def single(self, kind: type[C]) -> C:
        """The component of a kind that the world has just one of, such as the score."""
        store = self._stores.get(kind, {})
        if len(store) != 1:
            raise KeyError(f"expected one {kind.__name__}, found {len(store)}")
        component: C
        (component,) = store.values()
        return component

    @overload
    def query(self, a: type[C], /) -> list[tuple[int, C]]: ...
    @overload
    def query(self, a: type[C], b: type[C2], /) -> list[tuple[int, C, C2]]: ...
    @overload
    def query(self, a: type[C], b: type[C2], c: type[C3], /) -> list[tuple[int, C, C2, C3]]: ...
    @overload
    def query(
        self, a: type[C], b: type[C2], c: type[C3], d: type[C4], /
    ) -> list[tuple[int, C, C2, C3, C4]]: ...
    def query(self, *kinds: type) -> list[Any]:
        """Each entity that has all these kinds, oldest first, with those components.

        The list is shared, so read it only. Changes to the world make a new list and leave this one as it
        is, which makes it safe to spawn and despawn while looping.
        """
        cached = self._caches.get(kinds) or self.cache_for(kinds, kinds)
        rows: list[Any] | None = cached.value
        if rows is None or cached.changed:
            stores = [self._stores.get(kind, {}) for kind in kinds]
            if rows is None or len(cached.changed) > len(rows) * _MOST_PATCHED:
                rows = _joined(stores)
            else:
                rows = _patched(rows, stores, cached.changed)
            cached.value = rows
            cached.changed.clear()
        return rows

    def cache_for(self, key: Hashable, kinds: Kinds) -> TrackedCache:
        """The cache with this key, which notes each entity that gains, replaces or loses one of these."""
        cached = self._caches.get(key)
        if cached is None:
            cached = self._caches[key] = TrackedCache()
            for kind in kinds:
                self._changes_to.setdefault(kind, []).append(cached.changed)
        return cached

    def of_kind(self, kind: type[C]) -> dict[int, C]:
        """Every component of a kind, by entity. It is the store's own dictionary, so read it only."""
        return self._stores.get(kind) or {}

    def contents(self) -> tuple[dict[int, Kinds], dict[str, int], dict[type, dict[int, Any]]]:
        """For a snapshot: each entity's kinds, the names, and the live components by kind."""
        return self._kinds_of.copy(), self._names.copy(), self._stores

    def replace_contents(
        self, kinds_of: dict[int, Kinds], names: dict[str, int], stores: dict[type, dict[int, Any]]
    ) -> None:
        """The reverse of `contents`. No hook runs."""
        for changed in self.visits:
            changed.update(self._kinds_of)
        self._kinds_of, self._names, self._stores = kinds_of.copy(), names.copy(), stores
        self._name_of = {entity: name for name, entity in names.items()}
        self._owned = {
            id(each) for kind, store in stores.items() if is_mutable(kind) for each in store.values()
        }
        for cached in self._caches.values():
            cached.forget()

    def _drop(self, entity: int, kind: type) -> None:
        self._owned.discard(id(self._stores[kind].pop(entity)))
        self._changed(entity, kind)

    def _changed(self, entity: int, kind: type) -> None:
        for changed in self._changes_to.get(kind, ()):
            changed.add(entity)
        for changed in self.visits:
            changed.add(entity)
        if kind in self.on_change:
            self.on_change[kind](entity)

    def _forget_idle_caches(self) -> None:
        """One that is never read again would collect despawned entities for ever."""
        for cached in self._caches.values():
            if len(cached.changed) > len(self) + _SWEEP_EVERY:
                cached.forget()


def _joined(stores: list[dict[int, Any]]) -> list[Any]:
    smallest = min(stores, key=len)
    entities = sorted(smallest)
    for store in stores if len(stores) > 1 else ():
        entities = [entity for entity in entities if entity in store]
    columns = [[store[entity] for entity in entities] for store in stores]
    return list(zip(entities, *columns, strict=True))


def _patched(rows: list[Any], stores: list[dict[int, Any]], changed: set[int]) -> list[Any]:
    rows = rows.copy()
    for entity in changed:
        start = bisect_left(rows, entity, key=_ENTITY)
        end = start + 1 if start < len(rows) and rows[start][0] == entity else start
        components = [store[entity] for store in stores if entity in store]
        rows[start:end] = [(entity, *components)] if len(components) == len(stores) else []
    return rows


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


@cache
def is_mutable(kind: Any) -> bool:
    """Frozen dataclasses and markers can be shared between entities, and between snapshots."""
    if kind is type:
        raise TypeError("a component is an instance of its class: write Enemy(), not Enemy")
    if not hasattr(kind, "__dataclass_params__"):
        raise TypeError(f"{kind.__name__} is not a dataclass, so it cannot be a component")
    return bool(field_names(kind)) and not kind.__dataclass_params__.frozen
