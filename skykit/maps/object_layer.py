"""An object layer: pictures, words and shapes that lie anywhere."""

from collections.abc import Iterator
from math import radians

from skykit.engine.collision.bodies import Box
from skykit.engine.collision.spatial_index import IndexedBox, SpatialIndex
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.gui.elements import Measure, wrap_text
from skykit.maps.art import MapArt
from skykit.maps.layer import MapLayer
from skykit.maps.objects import MapObject
from skykit.maps.pieces import Edges
from skykit.maps.tiled import ObjectLayer, Rect, TiledMap, TiledObject
from skykit.maps.tiled.geometry import Point
from skykit.maps.tiled.model import Text

_ALIGNMENTS = {"center": 0.5, "right": 1.0, "bottom": 1.0}
_LINE_HEIGHT = 1.2  # of the text's size


class MapObjectLayer(MapLayer):
    def __init__(
        self, index: int, tiled: ObjectLayer, owner: TiledMap, art: MapArt, measure: Measure
    ) -> None:
        super().__init__(index, tiled, owner)
        self._measure = measure
        self._objects = dict(enumerate(tiled.objects))  # by their number in drawing order, as are the others
        self._pieces = {
            number: art.piece(item.tile, tiled.tint, item.picture, tiled.opacity * item.opacity)
            for number, item in self._objects.items()
            if item.tile and item.picture
        }
        self._corners: dict[int, Point] = {}
        self._drawn: SpatialIndex[int] = SpatialIndex()
        self._solid: SpatialIndex[Box] = SpatialIndex()
        self._drawn_entries: dict[int, IndexedBox[int]] = {}
        self._solid_entries: dict[int, list[IndexedBox[Box]]] = {}
        for number, item in self._objects.items():
            if item.visible and (item.picture or item.text):
                corners = item.to_layer((item.picture or item.box).corners())
                self._corners[number] = corners[0]
                self._drawn_entries[number] = self._drawn.add(number, *Rect.around(corners))

    def draw(self, out: DrawList, view: Viewport, time_ms: float) -> None:
        view.enter(out)
        for entry in self._drawn.entries(view.left, view.top, view.width, view.height):
            item, (x, y) = self._objects[entry.value], self._corners[entry.value]
            if piece := self._pieces.get(entry.value):
                piece.draw(out, x, y, piece.box[2:], time_ms, radians(item.rotation))
            elif item.text:
                self._write(out, item, item.text, self.tiled.opacity * item.opacity)

    def has_solids(self) -> bool:
        for number, item in self._objects.items():
            if number not in self._solid_entries:
                self._solid_entries[number] = [
                    self._solid.add(box, box.left, box.top, box.right - box.left, box.bottom - box.top)
                    for box in self._boxes_of(item)
                ]
        return any(self._solid_entries.values())

    def solids(self, left: float, top: float, right: float, bottom: float) -> list[Box]:
        return [entry.value for entry in self._solid.entries(left, top, right - left, bottom - top)]

    def objects(self, kind: str | None) -> Iterator[MapObject]:
        offset_x, offset_y = self.offset
        for number, item in sorted(self._objects.items(), key=lambda pair: pair[1].id):
            if kind in (None, item.type):
                x, y, width, height = (round(length, 3) for length in item.bounds())
                points = item.to_layer(item.points)
                yield MapObject(
                    x=x + offset_x,
                    y=y + offset_y,
                    width=width,
                    height=height,
                    kind=item.type,
                    layer=self.tiled.name,
                    properties={name: each.plain for name, each in item.properties.items()},
                    name=item.name,
                    id=item.id,
                    picture=self._pieces[number].shown if number in self._pieces else None,
                    flip=bool(item.tile and item.tile.flip_x),
                    angle=radians(item.rotation),
                    points=tuple((round(x + offset_x, 3), round(y + offset_y, 3)) for x, y in points),
                    text=item.text.text if item.text else "",
                    place=(self.index, number),
                )

    def remove(self, thing: MapObject) -> Edges | None:
        _, number = thing.place
        self._objects.pop(number, None)
        self._solid.remove_all(solids := self._solid_entries.pop(number, []))
        if entry := self._drawn_entries.pop(number, None):
            self._drawn.remove(entry)
        if not solids:
            return None
        lefts, tops, rights, bottoms = zip(*(each.value[:4] for each in solids), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def _boxes_of(self, item: TiledObject) -> list[Box]:
        has_shapes = bool(item.tile and item.tile.collision)
        if item.shape in ("point", "text") or not self._stops_bodies(item.type, item.properties, has_shapes):
            return []
        return [
            box._replace(owner=item.id) for box in self._filled(item.outlines(), item.type, item.properties)
        ]

    def _write(self, out: DrawList, item: TiledObject, text: Text, alpha: float) -> None:
        size, align = text.pixel_size, _ALIGNMENTS.get(text.h_align, 0.0)
        lines = wrap_text(text.text, item.box.width if text.wrap else 0, size, self._measure)
        spare = item.box.height - len(lines) * size * _LINE_HEIGHT
        x, top = item.x + item.box.width * align, item.y + spare * _ALIGNMENTS.get(text.v_align, 0.0)
        for number, line in enumerate(lines):
            y = top + (number + 0.5) * size * _LINE_HEIGHT
            out.text(line, x, y, size, "#" + text.colour[-6:], alpha, align)
