"""The rules' whole state as a value, to go back to or to compare."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from skykit.engine.entities import Kinds, is_mutable


class Snapshot(NamedTuple):
    counters: tuple[Any, ...]
    kinds_of: dict[int, Kinds]
    names: dict[str, int]
    stores: dict[type, dict[int, Any]]  # a frozen component as itself, a mutable one as its values

    def digest(self) -> str:
        from hashlib import blake2b  # slow to import in the browser, and play never needs it

        stores = sorted(
            (kind.__name__, sorted(store.items())) for kind, store in self.stores.items() if store
        )
        text = repr((self.counters, sorted(self.kinds_of), sorted(self.names.items()), stores))
        return blake2b(text.encode(), digest_size=8).hexdigest()


@cache
def _values_of(kind: Any) -> Callable[[Any], tuple[Any, ...]] | None:
    if not is_mutable(kind):
        return None
    read = attrgetter(*kind.__match_args__)
    return read if len(kind.__match_args__) > 1 else lambda component: (read(component),)


def pack(kind: type, store: dict[int, Any]) -> dict[int, Any]:
    """Copies one level deep, so fields must be numbers, strings, None or tuples of them."""
    values = _values_of(kind)
    return store.copy() if values is None else {entity: values(each) for entity, each in store.items()}


def unpack(kind: type, packed: dict[int, Any]) -> dict[int, Any]:
    if _values_of(kind) is None:
        return packed.copy()
    return {entity: kind(*values) for entity, values in packed.items()}
