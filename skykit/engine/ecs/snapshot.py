"""The rules' whole state as a value, to go back to or to compare."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from skykit.engine.ecs.entities import Kinds, field_names, is_mutable
from skykit.engine.sprites.animation import Animation
from skykit.engine.sprites.components import Sprite

Memo = dict[int, Any]  # of `deepcopy`

_PLAIN_ANNOTATION = re.compile(r"(\b(int|float|str|bool|bytes|None)\b|(tuple|frozenset)\[|[].,| ])+")
_IMMUTABLE = frozenset((int, float, str, bool, bytes, type(None), Sprite, Animation))


class Snapshot(NamedTuple):
    """A world's whole state, from `World.snapshot`, to give to `World.restore`."""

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


def pack(kind: type, store: dict[int, Any], memo: Memo) -> dict[int, Any]:
    """The components of one kind, in a form that no later change to them can reach."""
    if not is_mutable(kind):
        return _copied_store(kind, store, memo)
    if read := _quick_reader(kind):
        return {entity: read(each) for entity, each in store.items()}
    names = field_names(kind)
    return {  # `...` stands for a field that is not set
        entity: tuple([copied(getattr(each, name, ...), memo) for name in names])
        for entity, each in store.items()
    }


def unpack(kind: type, packed: dict[int, Any], memo: Memo) -> dict[int, Any]:
    if not is_mutable(kind):
        return _copied_store(kind, packed, memo)
    if _quick_reader(kind):
        return {entity: kind(*values) for entity, values in packed.items()}
    return {entity: _remade(kind, values, memo) for entity, values in packed.items()}


def copied(value: Any, memo: Memo) -> Any:
    """The value itself if nothing in it can change, and otherwise a deep copy."""
    return value if type(value) in _IMMUTABLE or _is_immutable(value) else deepcopy(value, memo)


def _is_immutable(value: Any) -> bool:
    kind: type = type(value)
    if kind in _IMMUTABLE:
        return True
    if isinstance(value, tuple | frozenset):
        return all(map(_is_immutable, value))
    if is_dataclass(kind):
        return not is_mutable(kind) and (
            _has_plain_fields(kind) or all(_is_immutable(getattr(value, name)) for name in field_names(kind))
        )
    return callable(value)


def _copied_store(kind: type, store: dict[int, Any], memo: Memo) -> dict[int, Any]:
    if kind in _IMMUTABLE or _has_plain_fields(kind):
        return store.copy()
    return {entity: copied(each, memo) for entity, each in store.items()}


@cache
def _has_plain_fields(kind: Any) -> bool:
    """Whether they are all declared as numbers, strings, None or tuples of them, which need no copying."""
    declared = (each.type.__name__ if isinstance(each.type, type) else each.type for each in fields(kind))
    return all(_PLAIN_ANNOTATION.fullmatch(str(each)) for each in declared)


@cache
def _quick_reader(kind: Any) -> Callable[[Any], tuple[Any, ...]] | None:
    """For the usual component, which has plain fields and is made again by passing its values in order."""
    names = field_names(kind)
    if getattr(kind, "__match_args__", ()) != names or hasattr(kind, "__post_init__"):
        return None
    if not kind.__dataclass_params__.init or not _has_plain_fields(kind):
        return None
    read = attrgetter(*names)
    return read if len(names) > 1 else lambda component: (read(component),)


def _remade(kind: Any, values: tuple[Any, ...], memo: Memo) -> object:
    component = object.__new__(kind)
    for name, value in zip(field_names(kind), values, strict=True):
        if value is not ...:
            setattr(component, name, copied(value, memo))
    return component
