"""Notices changes inside the plain lists and dictionaries that a game holds, at a bounded cost a frame."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import is_
from typing import Any

AT_EACH_WRITE = 2000  # items, of the smallest values: all of an ordinary save
EACH_FRAME = 250  # items, of the rest
_END = object()


class Watch:
    """A value, and every object that was in it."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self._containers, seen = [value], {id(value)}
        for container in self._containers:
            for item in _items(container):
                if type(item) in (list, dict, tuple) and id(item) not in seen:
                    seen.add(id(item))
                    self._containers.append(item)
        self._items = list(self._items_now())

    def __len__(self) -> int:
        return len(self._items)

    def has_changed(self) -> bool:
        return not all(map(is_, self._items_now(), self._items))

    def in_steps(self) -> Iterator[bool]:
        """`has_changed`, for a few items at a time."""
        alike = map(is_, self._items_now(), self._items)
        try:
            for _ in range(0, len(self), EACH_FRAME):
                yield not all(islice(alike, EACH_FRAME))
        except RuntimeError:  # a dictionary grew or shrank between two steps
            yield True

    def _items_now(self) -> Iterator[object]:
        return chain.from_iterable(map(_items, self._containers))


def _items(container: Any) -> Iterable[object]:
    return chain(container, container.values() if type(container) is dict else (), (_END,))


class Watches:
    """The watch of each key whose value the game may be holding."""

    def __init__(self) -> None:
        self._watches: dict[str, Watch] = {}
        self._small: list[str] | None = []  # None once it is out of date
        self._large: list[str] = []
        self._sweep: Iterator[str | None] = iter(())

    def get(self, key: str) -> Watch | None:
        return self._watches.get(key)

    def restart(self, key: str, value: object) -> None:
        """Watch this value from now on, in place of the key's last."""
        if self._watches.pop(key, None):
            self._small = None
        if type(value) in (list, dict, tuple):
            self._watches[key], self._small = Watch(value), None

    def changed(self) -> list[str]:
        return [key for key, watch in self._watches.items() if watch.has_changed()]

    def changed_small(self) -> list[str]:
        """Looks at the smallest values now, and has `step` go through the rest."""
        if self._small is None:
            self._small, self._large, total = [], [], 0
            for key in sorted(self._watches, key=lambda key: len(self._watches[key])):
                total += len(self._watches[key])
                (self._small if total <= AT_EACH_WRITE else self._large).append(key)
        return [key for key in self._small if self._watches[key].has_changed()]

    def step(self) -> str | None:
        """A frame's share of looking at the large values. Returns the key of one that has changed."""
        try:
            return next(self._sweep)
        except StopIteration:
            self._sweep = self._sweep_large()
            return None

    def _sweep_large(self) -> Iterator[str | None]:
        for key in self._large:
            watch = self._watches.get(key)
            for has_changed in watch.in_steps() if watch else ():
                if self._watches.get(key) is not watch:
                    break
                yield key if has_changed else None
