"""From any orthogonal map to a level, with a list of what had to be dropped."""

import posixpath
from collections import Counter
from math import ceil, floor
from typing import NamedTuple

from game.formats.level import EMPTY, TILE, ArtPiece, Level, Solid, Thing
from game.formats.limits import Limits
from game.formats.sky import MAX_NAME, read_level, write_level
from game.formats.tiled import exact, recognition, things
from game.formats.tiled.art_import import ArtImporter
from game.formats.tiled.own_tiles import WithOwnTiles, is_own
from game.formats.tiled.placing import Notes, Placement, rounded
from game.formats.tiled.recognition import ONE_WAY, SCENERY, SOLID
from game.formats.tiled.settings import Settings, take_settings
from skykit import FormatError
from skykit.maps import tiled
from skykit.maps.tiled import (
    Cell,
    ImageLayer,
    ObjectLayer,
    Rect,
    TiledLayer,
    TiledMap,
    TiledObject,
    TileLayer,
)

_VERBATIM = "="  # before a kind that is to be taken as it stands
_BATCH = 50_000  # boxes that are joined at a time, so that too many are noticed early
_STEP = 8  # px of the level, for slopes
_KEEP_THEIR_ART = (None, SCENERY, SOLID, ONE_WAY, "goal", "checkpoint")


class _TileContents(NamedTuple):
    """All that a tile adds to the level when it is painted in the cell at 0, 0."""

    piece: ArtPiece | None
    solids: list[tiled.SolidRect]
    thing: Thing | None
    letter: str | None


def import_map(source: tiled.Source, path: str) -> tuple[Level, list[str]]:
    source = WithOwnTiles(source)
    flat = tiled.flatten(tiled.read_map(source, path), source)
    with tiled.inside(path):
        importer = _Importer(flat)
        level = importer.level(posixpath.splitext(posixpath.basename(path))[0])
        read_level(write_level(level))  # whatever is imported can be saved and opened again
    return level, [*importer.notes.lines(), *(f"{line[0].upper()}{line[1:]}." for line in flat.warnings)]


class _Importer:
    def __init__(self, flat: TiledMap) -> None:
        self.map, self.notes, self.budget = flat, Notes(), tiled.Budget()
        mark = flat.properties.get(recognition.OWN_MAP)
        if mark and isinstance(mark.value, int) and mark.value > recognition.VERSION:
            raise FormatError("this map is from a newer Skyslice; update the game to open it")
        self.is_own = mark is not None
        self.objects = {item.id: item for _, item in _objects_of(flat)}
        self.lines = {id(things.line_of(item, self.objects)) for _, item in _objects_of(flat)}
        area, scale = self.area(), TILE / flat.tile_height
        self.placement = Placement(area.x, area.y, scale)
        columns, rows = (max(1, ceil(side * scale / TILE - 1e-9)) for side in area[2:])
        Limits.COLUMNS.check(columns)
        Limits.ROWS.check(rows)
        self.rows = [[EMPTY] * columns for _ in range(rows)]
        self.things: list[Thing] = []
        self.solids: list[Solid] = []
        self.settings, kept = exact.unpack(flat.properties)
        self.art = ArtImporter(flat, self.placement, self.notes, kept.get("images"))
        self.in_front = False  # true once the layer that the courier is on has been passed

    def area(self) -> Rect:
        """In the map's pixels. An infinite map takes in its objects too, or the size it was exported at."""
        flat, width, height = self.map, self.map.tile_width, self.map.tile_height
        points = Rect(*flat.bounds).corners()
        if flat.infinite and self.is_own:
            points += [(0, 0), (flat.width, flat.height)]
        elif flat.infinite:
            for layer, item in _objects_of(flat):
                if recognition.object_role(item) and not recognition.is_only_art(layer):
                    for x, y in item.bounds().corners():
                        x, y = (x + layer.offset_x) / width, (y + layer.offset_y) / height
                        points += [(floor(x), floor(y)), (ceil(x), ceil(y))]
        left, top, columns, rows = Rect.around(points)
        return Rect(left * width, top * height, columns * width, rows * height)

    def level(self, usual_name: str) -> Level:
        self.count_tiles()
        if self.map.background is not None and not self.is_own:
            self.art.fill_background(self.map.background)
        guessed = self.guess_ground()
        for layer in self.map.layers:
            with tiled.inside(f"layer {layer.name!r:.62}"):
                role = SOLID if layer is guessed else recognition.layer_role(layer)
                if isinstance(layer, TileLayer):
                    self.add_tiles(layer, role)
                elif isinstance(layer, ObjectLayer):
                    self.add_objects(layer, role)
                elif isinstance(layer, ImageLayer):
                    self.art.backdrop(layer, self.in_front)
        name, district, hour, skyline = self.take_settings(usual_name)
        return Level(
            tuple(map("".join, self.rows)),
            name,
            district,
            hour,
            tuple(self.things),
            tuple(self.solids),
            skyline,
            tuple(self.art.layers),
            self.art.images,
        )

    def take_settings(self, usual_name: str) -> Settings:
        rest = dict(self.settings)
        try:
            settings = take_settings(rest, usual_name)
        except FormatError:
            if self.is_own:
                raise
            settings, rest = take_settings({}, usual_name), self.settings  # another game's "hour", say
        self.notes.dropped_properties("the map", rest)
        if len(settings[0]) > MAX_NAME:
            self.notes.add(f"Shortened the map's name to {MAX_NAME} characters")
        return (settings[0][:MAX_NAME], *settings[1:])

    def count_tiles(self) -> None:
        """Refuse too much before any of it is built."""
        budget, cells = tiled.Budget(), len(self.rows) * len(self.rows[0])
        for layer in self.map.layers:
            if isinstance(layer, TileLayer):
                with tiled.inside(f"layer {layer.name!r:.62}"):
                    for gid, amount in _tile_counts(layer).items():
                        role = recognition.tile_role(layer.tiles[gid])
                        if role in (SOLID, ONE_WAY) or (not role and recognition.layer_role(layer) == SOLID):
                            budget.spend(Limits.SOLID_PARTS, amount)
                        if role not in _KEEP_THEIR_ART:
                            cells -= amount
                        elif layer.visible and not is_own(layer.tiles[gid]):
                            budget.spend(Limits.PIECES, amount)
                    Limits.OBJECTS.check(-cells)

    def guess_ground(self) -> TiledLayer | None:
        """In a map that calls nothing solid, the fullest tile layer that leaves room to move."""
        layers = [layer for layer in self.map.layers if not recognition.is_only_art(layer)]
        painted = [layer for layer in layers if isinstance(layer, TileLayer) and layer.tiles]
        roles = {recognition.layer_role(layer) for layer in layers}
        roles |= {recognition.tile_role(tile) for layer in painted for tile in layer.tiles.values()}
        roles |= {recognition.object_role(item) for _, item in _objects_of(self.map)}
        if self.is_own or roles & {SOLID, ONE_WAY, "roof", "girder"}:
            return None
        room = 0.75 * self.map.bounds[2] * self.map.bounds[3]
        counts = [
            (_tile_counts(each).total(), each) for each in painted if recognition.layer_role(each) is None
        ]
        _, best = max(
            (pair for pair in counts if pair[0] <= room), key=lambda pair: pair[0], default=(0, None)
        )
        if best:
            self.notes.add("Nothing is marked as solid, so this layer is taken for the ground", best.name)
        return best

    def add_tiles(self, layer: TileLayer, usual: str | None) -> None:
        contents = {id(tile): self.contents_of(tile, layer, usual) for tile in layer.tiles.values()}
        across = self.map.tile_width * self.placement.scale
        pieces, solids, rows = [], [], self.rows
        for column, row, tile in layer.cells(self.map.render_order):
            piece, boxes, thing, letter = contents[id(tile)]
            x, y = column * across, float(row * TILE)
            if piece:
                place = rounded(piece.x + x), rounded(piece.y + y)
                pieces.append(ArtPiece(*piece[:5], *place, *piece[7:]))
            if boxes:
                self.budget.spend(Limits.SOLID_PARTS, len(boxes))
                solids += [tiled.SolidRect(box.x + x, box.y + y, *box[2:]) for box in boxes]
                if len(solids) > _BATCH:
                    self.add_solids(tiled.merge_solids(solids))
                    solids = []
            if thing:
                x, y = thing.x + x, thing.y + y
                at, line = int(x // TILE), int(y // TILE)
                fits = letter and not x % TILE and 0 <= line < len(rows) and 0 <= at < len(rows[0])
                if letter and fits and rows[line][at] in (EMPTY, letter):
                    rows[line][at] = letter
                else:
                    size = thing.width, thing.height
                    self.add_thing(
                        Thing(thing.kind, rounded(x), rounded(y), *size, (), dict(thing.properties))
                    )
        self.add_solids(tiled.merge_solids(solids))
        self.art.add_layer(layer, pieces, self.in_front)
        starts = any(each.thing and each.thing.kind == "start" for each in contents.values())
        if starts or (self.is_own and layer.name == recognition.TERRAIN and usual != SCENERY):
            self.in_front = True

    def contents_of(self, tile: Cell, layer: TileLayer, usual: str | None) -> _TileContents:
        role = SCENERY if recognition.is_only_art(layer) else recognition.tile_role(tile) or usual
        if is_own(tile):
            role = recognition.tile_role(tile)
            if layer.parallax != (1, 1):
                self.notes.add("Dropped the parallax of the game's own tiles, in", layer.name)
        if role == SOLID and usual == ONE_WAY:
            role = ONE_WAY
        piece = self.art.cell(tile, layer) if role in _KEEP_THEIR_ART and not is_own(tile) else None
        box = self.placement.box(tile.box, layer)
        if not is_own(tile):
            self.notes.dropped_properties("tiles", sorted(tile.properties.keys() - {"facing", "reckless"}))
        if role in (SOLID, ONE_WAY):
            return _TileContents(piece, self.filled(tile.outlines(box), role, layer), None, None)
        if role is None or role == SCENERY:
            return _TileContents(piece, [], None, None)
        self.note_redrawn(role, tile)
        thing = things.thing_of_tile(role, box, tile)
        return _TileContents(piece, [], thing, things.letter_of(thing))

    def add_objects(self, layer: ObjectLayer, usual: str | None) -> None:
        only_art = recognition.is_only_art(layer)
        roles = [None if only_art and not is_own(item.tile) else _role_of(item) for item in layer.objects]
        # Where some pictures are marked as solid, the others are decoration, whatever the layer is called.
        marked = any(role in (SOLID, ONE_WAY) for role in roles)
        pieces, in_front = [], self.in_front
        for item, role in zip(layer.objects, roles, strict=True):
            with tiled.inside(f"object {item.id}"):
                if role is None and not (item.tile and marked) and not (self.is_own and item.type):
                    role = usual
                if (
                    role in _KEEP_THEIR_ART
                    and not is_own(item.tile)
                    and (piece := self.art.object(item, layer))
                ):
                    pieces.append(piece)
                if id(item) not in self.lines:
                    self.add_object(item, role, layer)
        self.budget.spend(Limits.PIECES, len(pieces))
        self.art.add_layer(layer, pieces, in_front)

    def add_object(self, item: TiledObject, role: str | None, layer: TiledLayer) -> None:
        box = self.placement.box(item.bounds(), layer)
        if role in (SOLID, ONE_WAY):
            self.add_solid_object(item, role, layer)
            return
        if role is None or role == SCENERY:
            if item.tile or not item.type or recognition.is_only_art(layer):
                self.note_unused(item, layer)
                return
            self.notes.add("Kept, but with no effect, the objects of class", item.type)
            role = item.type
        elif role.startswith(_VERBATIM):
            role = role.removeprefix(_VERBATIM)
        line = things.line_of(item, self.objects)
        keep_size = is_own(item.tile) if item.tile else self.is_own
        self.add_thing(things.thing_of_object(role, box, item, line, self.placement.scale, keep_size))
        self.note_redrawn(role, item.tile)
        if item.rotation:
            self.notes.add("Dropped the rotation of", role)
        if item.name and item.type:
            self.notes.add("Dropped the names of objects", item.name)
        if role == "start":
            self.in_front = True

    def add_solid_object(self, item: TiledObject, role: str, layer: TiledLayer) -> None:
        in_level = [
            [self.placement.box(Rect(x, y, 0, 0), layer)[:2] for x, y in points] for points in item.outlines()
        ]
        values, kept = exact.unpack(item.properties)
        self.add_solids(self.filled(in_level, role, layer), kept.get("numbers"))
        self.notes.dropped_properties("solids", values)
        if str(values.get("bodyType")) in ("dynamic", "kinematic"):
            self.notes.add("Moving bodies stand still, in", layer.name)

    def filled(
        self, outlines: list[list[tuple[float, float]]], role: str, layer: TiledLayer
    ) -> list[tiled.SolidRect]:
        if not all(map(tiled.is_upright, outlines)):
            self.notes.add("Slopes and curves became steps, in", layer.name)
        one_way = role == ONE_WAY
        return [box for points in outlines for box in tiled.fill_outline(points, one_way, _STEP, self.budget)]

    def add_solids(self, boxes: list[tiled.SolidRect], kept: object = None) -> None:
        self.budget.spend(Limits.OBJECTS, len(boxes))
        for box in boxes:
            x, y, width, height = exact.restore(tuple(map(rounded, box[:4])), kept)
            self.solids.append(Solid(x, y, width, height, box.one_way))

    def add_thing(self, thing: Thing) -> None:
        self.budget.spend(Limits.OBJECTS)
        self.things.append(thing)

    def note_redrawn(self, kind: str, tile: Cell | None) -> None:
        if tile and not is_own(tile) and kind not in _KEEP_THEIR_ART:
            self.notes.add("Dropped the pictures of what the game draws itself", kind)

    def note_unused(self, item: TiledObject, layer: TiledLayer) -> None:
        if not item.tile:
            self.notes.add("Dropped shapes that are neither solid nor of any class, in", layer.name)
            return
        if item.type:
            self.notes.add("Kept only the pictures of objects of class", item.type)
        self.notes.dropped_properties("scenery", item.properties)


def _role_of(item: TiledObject) -> str | None:
    if exact.KEPT in item.properties:
        with tiled.inside(f"object {item.id}"):
            kind = exact.unpack(item.properties)[1].get("kind")
        if isinstance(kind, list) and kind and item.type in ("", kind[0]):
            return f"{_VERBATIM}{kind[0]}"
    return recognition.object_role(item)


def _objects_of(flat: TiledMap) -> list[tuple[TiledLayer, TiledObject]]:
    return [
        (layer, item) for layer in flat.layers if isinstance(layer, ObjectLayer) for item in layer.objects
    ]


def _tile_counts(layer: TileLayer) -> Counter[int]:
    """How often each tile is painted."""
    counts: Counter[int] = Counter()
    for chunk in layer.chunks:
        counts.update(filter(None, chunk.data))
    return Counter({gid: amount for gid, amount in counts.items() if gid in layer.tiles})
