"""A world's sprites in drawing order, kept up to date as entities come, go and change."""

from bisect import bisect_left
from functools import lru_cache
from itertools import count
from math import ceil
from operator import attrgetter

from skykit.engine.collision.bodies import Body
from skykit.engine.collision.position import Position
from skykit.engine.ecs.previous_positions import Trails
from skykit.engine.ecs.roll import Member, Roll
from skykit.engine.ecs.world import World
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.sprites.components import Cyclic, Depth, Look, Sprite
from skykit.engine.sprites.reels import Reel, Reels

NO_REPEAT = float(1 << 36)  # a period so long that wrapping by it changes nothing
_FLAT, _ONCE = Depth(0.0), Cyclic()
_PLACED_BY = (Position, Body, Look, Depth, Cyclic)
_RANK = attrgetter("rank")
_USES = count()


class Lineup:
    def __init__(
        self, world: World, out: DrawList, width: float, height: float, trails: Trails | None
    ) -> None:
        self.setting = (out, width, height, trails)
        self.last_used = 0
        self.reels = Reels(out)
        self._world, self._rows = world, trails.rows if trails else {}
        self._line_up_all()

    @classmethod
    def of(cls, world: World, out: DrawList, width: float, height: float, trails: Trails | None) -> "Lineup":
        """The lineup for a view of this size. It costs only what has changed since the last call."""
        # A second view of one world, such as a minimap, has a lineup of its own.
        slots = [
            (world.follow(("lineup", slot), _PLACED_BY), world.follow(("sprites", slot), (Sprite,)))
            for slot in range(2)
        ]
        for places, sprites in slots:
            lineup: Lineup | None = places.value
            if lineup and sprites.value and lineup.setting == (out, width, height, trails):
                lineup._update(places.changed | lineup._swap_reels(sprites.changed))
                break
        else:
            places, sprites = min(slots, key=lambda slot: slot[0].value.last_used if slot[0].value else -1)
            lineup = places.value = sprites.value = cls(world, out, width, height, trails)
        lineup.reels.wind_to(world.time_ms)
        places.changed.clear()
        sprites.changed.clear()
        lineup.last_used = next(_USES)
        return lineup

    def _line_up_all(self) -> None:
        sprites = self._world.query(Sprite)
        reels = [self.reels.of(sprite, self._is_on_body(entity)) for entity, sprite in sprites]
        self._side = max((reel.side for reel in reels if reel), default=0.0)
        # How far from the camera a sprite can be and still show.
        self.reach_x, self.reach_y = self.setting[1] / 2 + self._side, self.setting[2] / 2 + self._side
        self.are_all_plain = True
        self._copies = {entity: copies for entity, _ in sprites if (copies := self._copies_of(entity))}
        self.roll = Roll(sorted((member for copies in self._copies.values() for member in copies), key=_RANK))

    def _swap_reels(self, changed: set[int]) -> set[int]:
        """Give entities their new pictures. Returns those that need more than that."""
        others = set()
        reels: dict[tuple[int, bool], Reel | None] = {}  # a crowd often shares its sprites
        for entity in changed:
            copies, sprite = self._copies.get(entity), self._world.find(entity, Sprite)
            if copies and sprite and sprite.order == copies[0].rank[1]:
                key = (id(sprite), copies[0].body is not None)
                reel = reels.get(key) or reels.setdefault(key, self.reels.of(sprite, key[1]))
                if reel and reel.side <= self._side and not reel.is_posed:
                    for member in copies:
                        member.reel = reel
                    self.roll.forget_reels()
                    continue
            others.add(entity)
        return others

    def _update(self, changed: set[int]) -> None:
        roll = self.roll
        for entity in changed:
            if old := self._copies.pop(entity, None):
                start = bisect_left(roll.members, old[0].rank, key=_RANK)
                roll.remove(start, start + len(old))
            if new := self._copies_of(entity):
                start = bisect_left(roll.members, new[0].rank, key=_RANK)
                for index, member in enumerate(new, start):
                    roll.insert(index, member)
                self._copies[entity] = new
                if new[0].reel.side > self._side:
                    self._line_up_all()
                    return

    def _is_on_body(self, entity: int) -> bool:
        return not self._world.has(entity, Position)

    def _copies_of(self, entity: int) -> list[Member]:
        find = self._world.find
        sprite, position = find(entity, Sprite), find(entity, Position)
        body = None if position else find(entity, Body)
        position = position or body
        if not sprite or not position or not (reel := self.reels.of(sprite, body is not None)):
            return []
        look, cyclic, basis = (
            find(entity, Look),
            find(entity, Cyclic) or _ONCE,
            (find(entity, Depth) or _FLAT).basis,
        )
        period_x, shifts_x = _repeats(cyclic.width, self.reach_x / basis)
        period_y, shifts_y = _repeats(cyclic.height, self.reach_y / basis)
        rank, row = (basis, sprite.order, entity), self._rows.get(entity, 0)
        is_stamp, is_flat = not (look or reel.is_posed), basis == 1 and cyclic is _ONCE
        is_plain = is_stamp and not body
        self.are_all_plain &= is_plain
        traits = (is_plain, is_flat, is_stamp and is_flat)
        return [
            Member(rank, position, row, body, look, reel, *traits, basis, x, y, period_x, period_y)
            for x in shifts_x
            for y in shifts_y
        ]


@lru_cache(maxsize=4096)  # so that a crowd shares these numbers, and stays within the processor's cache
def _repeats(period: float, reach: float) -> tuple[float, list[float]]:
    """Enough copies of a pattern to cover the view: their length in all, and each one's shift."""
    if not period:
        return NO_REPEAT, [reach]
    copies = ceil(2 * reach / period)
    return float(copies * period), [reach + copy * period for copy in range(copies)]
