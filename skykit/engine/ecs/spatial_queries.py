"""Entities in space: where each is between two ticks, and which of them touch."""

from collections.abc import Callable, Iterator
from itertools import chain
from operator import itemgetter

from skykit.engine.collision.bodies import Body
from skykit.engine.collision.overlaps import Bounds, overlapping
from skykit.engine.collision.position import Position
from skykit.engine.collision.shapes import CircleShape, PlacedShape, RectangleShape
from skykit.engine.ecs.entities import EntityStore
from skykit.engine.ecs.previous_positions import PreviousPositions


class Pairs(list[tuple[int, int]]):
    """A loop over these skips any pair with an entity that has been despawned meanwhile."""

    exists: Callable[[int], bool]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return (pair for pair in super().__iter__() if self.exists(pair[0]) and self.exists(pair[1]))


class SpatialQueries:
    """The part of a world that answers where its entities are."""

    def __init__(self, entities: EntityStore) -> None:
        self._entities = entities
        self._previous: PreviousPositions | None = None  # a world that is never drawn blended keeps none
        self._blend_reached = 1.0  # so that a world that is never stepped is drawn as it stands

    def position(self, entity: int) -> Position:
        """An entity's `Position` or its `Body`, whichever it has."""
        found = self._entities.find(entity, Position) or self._entities.find(entity, Body)
        if found is None:
            raise KeyError(f"entity {entity} has no Position or Body")
        return found

    def drawn_at(self, entity: int, blend: float) -> tuple[float, float]:
        """Where an entity is, `blend` of the way through the last tick: for a `Body`, its middle.

        Use it in `Scene.draw`, to follow an entity with the camera or to draw shapes on it.
        """
        position, previous = self.position(entity), self.previous_positions()
        row, back = previous.rows[entity], 1 - self.steady_blend(blend)
        x = position.x + (previous.xs[row] - position.x) * back
        y = position.y + (previous.ys[row] - position.y) * back
        return (x + position.width / 2, y + position.height / 2) if isinstance(position, Body) else (x, y)

    def teleport(self, entity: int, x: float, y: float) -> None:
        """Set an entity's x and y, without its being drawn anywhere on the way."""
        position = self.position(entity)
        position.x, position.y = x, y
        if self._previous:
            self._previous.restart(entity, position)

    def overlaps(self, kind: type, other: type) -> list[tuple[int, int]]:
        """Each pair of an entity with the component `kind` and one with `other` that overlap, oldest first.

        A `Body` is a box and a `Position` is a point, unless it has a `CircleShape` or a `RectangleShape`.
        Only neighbours are compared. A loop over the pairs skips any with an entity that it has despawned,
        so one bullet destroys one enemy.
        """
        pairs = Pairs(self._pairs(self._bounds_of(kind), None if kind is other else self._bounds_of(other)))
        pairs.exists = self._entities.__contains__
        return pairs

    def touching(self, entity: int, kind: type = Body) -> list[int]:
        """The entities with the component `kind` that overlap this one, oldest first.

        It looks at each of them, so for many against many use `overlaps`.
        """
        return [other for _, other in self._pairs([self._bounds(entity)], self._bounds_of(kind))]

    def separation(self, entity: int, other: int) -> tuple[float, float]:
        """The shortest move, as an x and a y, that takes an entity out of another. It is (0, 0) if apart."""
        return self._placed(entity).separation(self._placed(other))

    def at(self, x: float, y: float, kind: type = Body, *, width: float = 0, height: float = 0) -> list[int]:
        """The entities with the component `kind` at a point, or overlapping a box, oldest first."""
        return [other for _, other in self._pairs([(0, x, y, x + width, y + height)], self._bounds_of(kind))]

    def previous_positions(self) -> PreviousPositions:
        """For drawing: where each entity was when the last tick began. They are kept from the first call."""
        if self._previous is None:
            self._previous = PreviousPositions()
            self._entities.on_change |= {Position: self._restart, Body: self._restart}
            for entity in (*self._entities.of_kind(Position), *self._entities.of_kind(Body)):
                self._restart(entity)
        return self._previous

    def steady_blend(self, blend: float) -> float:
        """For drawing: it never falls within a tick, so a world that is left unstepped does not tremble."""
        self._blend_reached = max(self._blend_reached, blend)
        return self._blend_reached

    def forget_positions(self) -> None:
        self._previous = None

    def remember_positions(self) -> None:
        """Call it as each tick begins."""
        self._blend_reached = 0.0
        if self._previous and self._previous.is_mostly_empty:
            self._previous = None
            self.previous_positions()
        elif self._previous:
            self._previous.remember()

    def _restart(self, entity: int) -> None:
        if self._previous is None:
            return
        if position := self._entities.find(entity, Position) or self._entities.find(entity, Body):
            self._previous.restart(entity, position)
        else:
            self._previous.drop(entity)

    def _pairs(self, firsts: list[Bounds], seconds: list[Bounds] | None) -> list[tuple[int, int]]:
        """Those that overlap: one from each list or, given only one list, any two in it."""
        circles, rectangles = self._entities.of_kind(CircleShape), self._entities.of_kind(RectangleShape)
        if not circles and not rectangles:
            return overlapping(firsts, seconds)
        shapes: dict[int, PlacedShape] = {}
        boxes: dict[int, Bounds] = {}
        for bounds in chain(firsts, seconds or ()):
            entity = bounds[0]
            if shape := circles.get(entity) or rectangles.get(entity):
                shapes[entity] = PlacedShape.of(shape, *bounds[1:])
                boxes[entity] = (entity, *shapes[entity].edges())
            else:
                boxes[entity] = bounds

        def around(some: list[Bounds]) -> list[Bounds]:
            return [boxes[each[0]] for each in some]

        def placed(entity: int) -> PlacedShape:
            return shapes.get(entity) or PlacedShape.box(*boxes[entity][1:])

        near = overlapping(around(firsts), seconds and around(seconds))
        return [(a, b) for a, b in near if not (a in shapes or b in shapes) or placed(a).overlaps(placed(b))]

    def _placed(self, entity: int) -> PlacedShape:
        shape = self._entities.find(entity, CircleShape) or self._entities.find(entity, RectangleShape)
        edges = self._bounds(entity)[1:]
        return PlacedShape.of(shape, *edges) if shape else PlacedShape.box(*edges)

    def _bounds(self, entity: int) -> Bounds:
        if body := self._entities.find(entity, Body):
            return entity, body.x, body.y, body.x + body.width, body.y + body.height
        position = self.position(entity)
        return entity, position.x, position.y, position.x, position.y

    def _bounds_of(self, kind: type[object]) -> list[Bounds]:
        boxes = [
            (entity, body.x, body.y, body.x + body.width, body.y + body.height)
            for entity, _, body in self._entities.query(kind, Body)
        ]
        bodies = self._entities.of_kind(Body)
        points = [
            (entity, position.x, position.y, position.x, position.y)
            for entity, _, position in self._entities.query(kind, Position)
            if entity not in bodies
        ]
        return sorted(boxes + points, key=itemgetter(0)) if points else boxes
