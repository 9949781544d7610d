"""The rules' whole state as a value, to go back to or to compare."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from skykit.engine.ecs.entities import Kinds, field_names, is_mutable

_CONTAINER = re.compile(r"\b(list|dict|set|deque|bytearray)\b", re.IGNORECASE)


class Snapshot(NamedTuple):
    counters: tuple[Any, ...]
    kinds_of: dict[int, Kinds]
    names: dict[str, int]
    stores: dict[type, dict[int, Any]]  # a frozen component as itself, a mutable one as its values

    def digest(self) -> str:
        from hashlib import blake2b  # slow to import in the browser, and play never needs it

        stores = sorted(
            (kind.__name__, [(entity, _in_full(each)) for entity, each in sorted(store.items())])
            for kind, store in self.stores.items()
            if store
        )
        text = repr((_in_full(self.counters), sorted(self.kinds_of), sorted(self.names.items()), stores))
        return blake2b(text.encode(), digest_size=8).hexdigest()


def _in_full(value: Any) -> Any:
    """With a `repr` that hides no field, and is the same in every process."""
    if type(value) is tuple:
        return tuple(map(_in_full, value))
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    if is_dataclass(value) and not isinstance(value, type) and _hides_fields(type(value)):
        return type(value).__name__, *(_in_full(getattr(value, each.name, None)) for each in fields(value))
    return value


@cache
def _hides_fields(kind: Any) -> bool:
    return not kind.__dataclass_params__.repr or not all(each.repr for each in fields(kind))


@cache
def _quick_reader(kind: Any) -> Callable[[Any], tuple[Any, ...]] | None:
    """For the usual component, which holds no container and is made again by passing its values in order."""
    names = field_names(kind)
    if getattr(kind, "__match_args__", ()) != names or hasattr(kind, "__post_init__"):
        return None
    if not kind.__dataclass_params__.init or any(_CONTAINER.search(str(each.type)) for each in fields(kind)):
        return None
    read = attrgetter(*names)
    return read if len(names) > 1 else lambda component: (read(component),)


def pack(kind: type, store: dict[int, Any]) -> dict[int, Any]:
    """Fields must be numbers, strings, None or tuples of them, or be declared as lists, dicts or sets."""
    if not is_mutable(kind):
        return store.copy()
    if read := _quick_reader(kind):
        return {entity: read(each) for entity, each in store.items()}
    return {
        entity: tuple(_copied(getattr(each, name, ...)) for name in field_names(kind))  # `...` for one unset
        for entity, each in store.items()
    }


def unpack(kind: type, packed: dict[int, Any]) -> dict[int, Any]:
    if not is_mutable(kind):
        return packed.copy()
    if _quick_reader(kind):
        return {entity: kind(*values) for entity, values in packed.items()}
    return {entity: _remade(kind, values) for entity, values in packed.items()}


def _remade(kind: Any, values: tuple[Any, ...]) -> object:
    component = object.__new__(kind)
    for name, value in zip(field_names(kind), values, strict=True):
        if value is not ...:
            setattr(component, name, _copied(value))
    return component


def _copied(value: Any) -> Any:
    return deepcopy(value) if _CONTAINER.fullmatch(type(value).__name__) else value
