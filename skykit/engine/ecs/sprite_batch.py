"""A world's sprites in drawing order, kept up to date as entities come, go and change."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from math import ceil
from operator import attrgetter

from skykit.engine.collision.bodies import Body
from skykit.engine.collision.position import Position
from skykit.engine.ecs.previous_positions import PreviousPositions
from skykit.engine.ecs.world import World
from skykit.engine.graphics.batch import Column
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.sprites.components import Cyclic, Depth, Look, Sprite
from skykit.engine.sprites.frames import FrameCache, SpriteFrame, SpriteFrames

_NO_BODY, _NO_LOOK, _NO_DEPTH, _NO_REPEAT = Body(0.0, 0.0, 0.0, 0.0), Look(), Depth(0.0), Cyclic()
_DRAWN_BY = (Sprite, Position, Body, Look, Depth, Cyclic)
_RANK = attrgetter("rank")


@dataclass(slots=True)
class BatchedSprite:
    """One copy of a sprite. A cyclic entity has as many as it takes to cover the view."""

    rank: tuple[float, float, int]  # its parallax, its order and its entity
    position: Position
    previous_row: int
    body: Body
    look: Look
    frames: SpriteFrames
    offset: tuple[float, float]  # of this copy
    period: tuple[float, float]  # of all the copies together
    needs: tuple[str, ...]  # what it has that a plain sprite lacks


class SpriteBatch:
    def __init__(
        self, world: World, out: DrawList, size: tuple[float, float], previous: PreviousPositions | None
    ) -> None:
        self.sprites: list[BatchedSprite] = []
        self.positions: list[Position] = []  # of those, since every frame reads them all
        self.needs: Counter[str] = Counter()
        self.columns: dict[str, Column] = {}  # those that change only when `sprites` does
        self._world, self._out, self._size, self._previous = world, out, size, previous
        self._frames = FrameCache(out)
        self._copies: dict[int, list[BatchedSprite]] = {}

    @classmethod
    def of(
        cls, world: World, out: DrawList, view: Viewport, previous: PreviousPositions | None
    ) -> "SpriteBatch":
        """The world's batch. It costs only what has changed since the last call."""
        cached = world.cache_for("sprite batch", _DRAWN_BY)
        batch: SpriteBatch | None = cached.value
        if batch is None or not batch._suits(out, view, previous):
            batch = cached.value = cls(world, out, (view.width, view.height), previous)
            cached.changed.update(entity for entity, _ in world.query(Sprite))
        batch._frames.seek(world.time_ms)
        batch._size = max(batch._size[0], view.width), max(batch._size[1], view.height)
        for entity in sorted(cached.changed):
            batch._update(entity)
        cached.changed.clear()
        return batch

    def _suits(self, out: DrawList, view: Viewport, previous: PreviousPositions | None) -> bool:
        """A smaller view of the same world, such as a minimap, can share it."""
        is_smaller = view.width <= self._size[0] and view.height <= self._size[1]
        is_covered = is_smaller or not self.needs["repeats"]
        return out is self._out and previous in (None, self._previous) and is_covered

    def _update(self, entity: int) -> None:
        if old := self._copies.pop(entity, None):
            start = bisect_left(self.sprites, old[0].rank, key=_RANK)
            del self.sprites[start : start + len(old)], self.positions[start : start + len(old)]
            self.needs.subtract(old[0].needs)
        if new := self._copies_of(entity):
            start = bisect_left(self.sprites, new[0].rank, key=_RANK)
            self.sprites[start:start], self.positions[start:start] = new, [new[0].position] * len(new)
            self.needs.update(new[0].needs)
            self._copies[entity] = new
        if old or new:
            self.columns.clear()

    def _copies_of(self, entity: int) -> list[BatchedSprite]:
        find = self._world.find
        sprite, position, look = find(entity, Sprite), find(entity, Position), find(entity, Look)
        body = None if position else find(entity, Body)
        position = position or body
        frames = sprite and self._frames.of(sprite, "centre" if body else "turning" if look else "corner")
        if not sprite or not position or not frames:
            return []
        cyclic, parallax = find(entity, Cyclic) or _NO_REPEAT, (find(entity, Depth) or _NO_DEPTH).basis
        across = down = 1
        if cyclic is not _NO_REPEAT:
            margin = 2 * max(map(_reach, frames.frames))
            across = ceil((self._size[0] + margin) / parallax / cyclic.width) if cyclic.width else 1
            down = ceil((self._size[1] + margin) / parallax / cyclic.height) if cyclic.height else 1
        has = {
            "body": body,
            "look": look or any(each.scale_x != 1 or each.scale_y != 1 for each in frames.frames),
            "animation": frames.animation,
            "offset": body or look or across * down > 1,
            "parallax": parallax != 1,
            "repeats": cyclic is not _NO_REPEAT,
        }
        rank, needs = (parallax, sprite.order, entity), tuple(name for name in has if has[name])
        row = self._previous.rows.get(entity, 0) if self._previous else 0
        parts = (rank, position, row, body or _NO_BODY, look or _NO_LOOK, frames)
        period = across * cyclic.width, down * cyclic.height
        return [
            BatchedSprite(*parts, (x * cyclic.width, y * cyclic.height), period, needs)
            for x in range(across)
            for y in range(down)
        ]


def _reach(frame: SpriteFrame) -> float:
    """The farthest that it gets from its anchor."""
    picture = frame.picture
    across = max(abs(picture.anchor_x), abs(picture.width - picture.anchor_x)) * abs(frame.scale_x)
    down = max(abs(picture.anchor_y), abs(picture.height - picture.anchor_y)) * abs(frame.scale_y)
    return max(across, down)
