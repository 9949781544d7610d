"""Entities, their components, and cached queries over them."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

C = TypeVar("C")
C2 = TypeVar("C2")
C3 = TypeVar("C3")
C4 = TypeVar("C4")

Kinds = tuple[type, ...]


class Entities:
    """An entity is an int with at most one component of each kind. A component is any dataclass."""

    def __init__(self) -> None:
        self._stores: dict[type, dict[int, Any]] = {}
        self._kinds_of: dict[int, Kinds] = {}
        self._names: dict[str, int] = {}
        self._last_id = 0
        self._rows: dict[Kinds, list[Any]] = {}
        self._queries_with: dict[type, list[Kinds]] = {}
        self._derived: dict[object, tuple[list[Any], object, Any]] = {}
        self._owned: set[int] = set()  # the id() of each mutable component in use

    def __len__(self) -> int:
        return len(self._kinds_of)

    def __contains__(self, entity: int) -> bool:
        return entity in self._kinds_of

    def spawn(self, *components: object, name: str | None = None) -> int:
        if name in self._names:
            raise ValueError(f"there is already an entity named {name!r}")
        entity = self._last_id = self._last_id + 1
        self._kinds_of[entity] = ()
        if name is not None:
            self._names[name] = entity
        for component in components:
            self.add(entity, component)
        return entity

    def despawn(self, entity: int) -> None:
        """Safe to repeat."""
        for kind in self._kinds_of.get(entity, ()):
            self.remove(entity, kind)
        self._kinds_of.pop(entity, None)
        if entity in self._names.values():
            self._names = {name: other for name, other in self._names.items() if other != entity}

    def clear(self) -> None:
        for entity in list(self._kinds_of):
            self.despawn(entity)

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any of the same kind."""
        kind = type(component)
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
        self._forget_queries(kind)
        if replaced is None:
            self._kinds_of[entity] += (kind,)
            self._gained(entity, kind)

    def remove(self, entity: int, kind: type) -> None:
        """Safe to repeat."""
        if kind not in self._kinds_of.get(entity, ()):
            return
        self._losing(entity, kind)
        self._kinds_of[entity] = tuple(other for other in self._kinds_of[entity] if other is not kind)
        self._owned.discard(id(self._stores[kind].pop(entity)))
        self._forget_queries(kind)

    def named(self, name: str) -> int | None:
        return self._names.get(name)

    def has(self, entity: int, kind: type) -> bool:
        return entity in self._stores.get(kind, ())

    def find(self, entity: int, kind: type[C]) -> C | None:
        store = self._stores.get(kind)
        return None if store is None else store.get(entity)

    def get(self, entity: int, kind: type[C]) -> C:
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
        component: C = next(iter(store.values()))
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
        rows = self._rows.get(kinds)
        if rows is None:
            stores = [self._stores.get(kind, {}) for kind in kinds]
            smallest = min(stores, key=len)
            entities = sorted(smallest)
            for store in stores if len(stores) > 1 else ():
                entities = [entity for entity in entities if entity in store]
            columns = [[store[entity] for entity in entities] for store in stores]
            rows = self._rows[kinds] = list(zip(entities, *columns, strict=True))
            for kind in kinds:
                if kinds not in (queries := self._queries_with.setdefault(kind, [])):
                    queries.append(kinds)
        return rows

    def derive(self, rows: list[C], build: Callable[[list[C], C2], C3], setting: C2) -> C3:
        """`build(rows, setting)`, worked out again only when a query's rows or the setting change."""
        kept = self._derived.get(build)
        if kept is None or kept[0] is not rows or kept[1] != setting:
            kept = self._derived[build] = (rows, setting, build(rows, setting))
        result: C3 = kept[2]
        return result

    def _forget_queries(self, kind: type) -> None:
        for kinds in self._queries_with.get(kind, ()):
            self._rows.pop(kinds, None)

    def _gained(self, entity: int, kind: type) -> None:
        """For `World`, which tells its systems."""

    def _losing(self, entity: int, kind: type) -> None:
        """For `World`, which tells its systems."""


def is_mutable(kind: Any) -> bool:
    """Frozen dataclasses and markers can be shared between entities, and between snapshots."""
    try:
        return bool(kind.__match_args__) and not kind.__dataclass_params__.frozen
    except AttributeError:
        raise TypeError(f"{kind.__name__} is not a dataclass, so it cannot be a component") from None
