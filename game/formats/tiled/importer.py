"""From any orthogonal map to a level, with a list of what had to be dropped."""

import posixpath
from collections import Counter
from math import ceil, floor
from typing import NamedTuple

from game.formats import limits
from game.formats.level import EMPTY, TILE, ArtPiece, Level, Solid, Thing
from game.formats.sky import MAX_NAME, read_level, write_level
from game.formats.tiled import exact, recognition, things
from game.formats.tiled.art_import import ArtImporter
from game.formats.tiled.own_tiles import WithOwnTiles, is_own
from game.formats.tiled.placing import Notes, Placement, rounded
from game.formats.tiled.recognition import ONE_WAY, SCENERY, SOLID
from game.formats.tiled.settings import Settings, take_settings
from skykit import FormatError
from skykit.maps.tiled import geometry
from skykit.maps.tiled.files import Source
from skykit.maps.tiled.flat import (
    Box,
    FlatImageLayer,
    FlatLayer,
    FlatMap,
    FlatObject,
    FlatObjectLayer,
    FlatTile,
    FlatTileLayer,
)
from skykit.maps.tiled.flatten import flatten
from skykit.maps.tiled.model import Map
from skykit.maps.tiled.reader import read_map
from skykit.maps.tiled.values import inside, shown

_VERBATIM = "="  # before a kind that is to be taken as it stands
_BATCH = 50_000  # boxes that are joined at a time, so that too many are noticed early
_STEP = 8  # px of the level, for slopes
_KEEP_THEIR_ART = (None, SCENERY, SOLID, ONE_WAY, "goal", "checkpoint")


class _Stamp(NamedTuple):
    """All that a tile adds to the level when it is painted in the cell at 0, 0."""

    piece: ArtPiece | None
    solids: list[Solid]
    thing: Thing | None
    letter: str | None


def import_map(source: Source, path: str) -> tuple[Level, list[str]]:
    source = WithOwnTiles(source)
    tiled = read_map(source, path)
    flat = flatten(tiled, source)
    with inside(path):
        importer = _Importer(tiled, flat)
        level = importer.level(posixpath.splitext(posixpath.basename(path))[0])
        read_level(write_level(level))  # whatever is imported can be saved and opened again
    return level, [*importer.notes.lines(), *(f"{line[0].upper()}{line[1:]}." for line in flat.warnings)]


class _Importer:
    def __init__(self, tiled: Map, flat: FlatMap) -> None:
        self.map, self.notes, self.budget = flat, Notes(), limits.Budget()
        mark = flat.properties.get(recognition.OWN_MAP)
        if mark and isinstance(mark.value, int) and mark.value > recognition.VERSION:
            raise FormatError("this map is from a newer Skyslice; update the game to open it")
        self.is_own = mark is not None
        self.objects = {item.id: item for _, item in _objects_of(flat)}
        self.lines = {id(things.line_of(item, self.objects)) for _, item in _objects_of(flat)}
        area, scale = self.area(tiled), TILE / flat.tile_height
        self.frame = Placement(area.x, area.y, scale)
        columns, rows = (max(1, ceil(side * scale / TILE - 1e-9)) for side in area[2:])
        limits.COLUMNS.check(columns)
        limits.ROWS.check(rows)
        self.rows = [[EMPTY] * columns for _ in range(rows)]
        self.things: list[Thing] = []
        self.solids: list[Solid] = []
        self.settings, kept = exact.unpack(flat.properties)
        self.art = ArtImporter(flat, self.frame, self.notes, kept.get("images"))
        self.in_front = False  # true once the layer that the courier is on has been passed

    def area(self, tiled: Map) -> Box:
        """In the map's pixels. An infinite map takes in its objects too, or the size it was exported at."""
        flat, width, height = self.map, self.map.tile_width, self.map.tile_height
        points = geometry.corners(Box(flat.left, flat.top, flat.columns, flat.rows))
        if tiled.infinite and self.is_own:
            points += [(0, 0), (tiled.width, tiled.height)]
        elif tiled.infinite:
            for layer, item in _objects_of(flat):
                if recognition.object_role(item) and not recognition.is_only_art(layer):
                    for x, y in geometry.corners(geometry.box_of(item)):
                        x, y = (x + layer.offset[0]) / width, (y + layer.offset[1]) / height
                        points += [(floor(x), floor(y)), (ceil(x), ceil(y))]
        left, top, columns, rows = geometry.bounding(points)
        return Box(left * width, top * height, columns * width, rows * height)

    def level(self, usual_name: str) -> Level:
        self.count_tiles()
        if self.map.background and not self.is_own:
            self.art.fill_background(self.map.background)
        guessed = self.guess_ground()
        for layer in self.map.layers:
            with inside(f"layer {shown(layer.name)}"):
                role = SOLID if layer is guessed else recognition.layer_role(layer)
                if isinstance(layer, FlatTileLayer):
                    self.add_tiles(layer, role)
                elif isinstance(layer, FlatObjectLayer):
                    self.add_objects(layer, role)
                elif isinstance(layer, FlatImageLayer):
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
        budget, cells = limits.Budget(), len(self.rows) * len(self.rows[0])
        for layer in self.map.layers:
            if isinstance(layer, FlatTileLayer):
                with inside(f"layer {shown(layer.name)}"):
                    for gid, amount in _census(layer).items():
                        role = recognition.tile_role(layer.tiles[gid])
                        if role in (SOLID, ONE_WAY) or (not role and recognition.layer_role(layer) == SOLID):
                            budget.spend(limits.SOLID_PARTS, amount)
                        if role not in _KEEP_THEIR_ART:
                            cells -= amount
                        elif layer.visible and not is_own(layer.tiles[gid]):
                            budget.spend(limits.PIECES, amount)
                    limits.OBJECTS.check(-cells)

    def guess_ground(self) -> FlatLayer | None:
        """In a map that calls nothing solid, the fullest tile layer that leaves room to move."""
        layers = [layer for layer in self.map.layers if not recognition.is_only_art(layer)]
        tiled = [layer for layer in layers if isinstance(layer, FlatTileLayer) and layer.tiles]
        roles = {recognition.layer_role(layer) for layer in layers}
        roles |= {recognition.tile_role(tile) for layer in tiled for tile in layer.tiles.values()}
        roles |= {recognition.object_role(item) for _, item in _objects_of(self.map)}
        if self.is_own or roles & {SOLID, ONE_WAY, "roof", "girder"}:
            return None
        room = 0.75 * self.map.columns * self.map.rows
        counts = [(_census(each).total(), each) for each in tiled if recognition.layer_role(each) is None]
        _, best = max(
            (pair for pair in counts if pair[0] <= room), key=lambda pair: pair[0], default=(0, None)
        )
        if best:
            self.notes.add("Nothing is marked as solid, so this layer is taken for the ground", best.name)
        return best

    def add_tiles(self, layer: FlatTileLayer, usual: str | None) -> None:
        stamps = {id(tile): self.stamp(tile, layer, usual) for tile in layer.tiles.values()}
        across = self.map.tile_width * self.frame.scale
        pieces, solids, rows = [], [], self.rows
        for column, row, tile in layer.cells():
            piece, boxes, thing, letter = stamps[id(tile)]
            x, y = column * across, float(row * TILE)
            if piece:
                place = rounded(piece.x + x), rounded(piece.y + y)
                pieces.append(ArtPiece(*piece[:5], *place, *piece[7:]))
            if boxes:
                self.budget.spend(limits.SOLID_PARTS, len(boxes))
                solids += [Solid(box.x + x, box.y + y, *box[2:]) for box in boxes]
                if len(solids) > _BATCH:
                    self.add_solids(geometry.merged(solids))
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
        self.add_solids(geometry.merged(solids))
        self.art.add_layer(layer, pieces, self.in_front)
        starts = any(stamp.thing and stamp.thing.kind == "start" for stamp in stamps.values())
        if starts or (self.is_own and layer.name == recognition.TERRAIN and usual != SCENERY):
            self.in_front = True

    def stamp(self, tile: FlatTile, layer: FlatTileLayer, usual: str | None) -> _Stamp:
        role = SCENERY if recognition.is_only_art(layer) else recognition.tile_role(tile) or usual
        if is_own(tile):
            role = recognition.tile_role(tile)
            if layer.parallax != (1, 1):
                self.notes.add("Dropped the parallax of the game's own tiles, in", layer.name)
        if role == SOLID and usual == ONE_WAY:
            role = ONE_WAY
        piece = self.art.cell(tile, layer) if role in _KEEP_THEIR_ART and not is_own(tile) else None
        box = self.frame.box(tile.box, layer)
        if not is_own(tile):
            self.notes.dropped_properties("tiles", sorted(tile.properties.keys() - {"facing", "reckless"}))
        if role in (SOLID, ONE_WAY):
            return _Stamp(piece, self.filled(geometry.tile_outlines(tile, box), role, layer), None, None)
        if role is None or role == SCENERY:
            return _Stamp(piece, [], None, None)
        self.note_redrawn(role, tile)
        thing = things.thing_of_tile(role, box, tile)
        return _Stamp(piece, [], thing, things.letter_of(thing))

    def add_objects(self, layer: FlatObjectLayer, usual: str | None) -> None:
        only_art = recognition.is_only_art(layer)
        roles = [None if only_art and not is_own(item.tile) else _role_of(item) for item in layer.objects]
        # Where some pictures are marked as solid, the others are decoration, whatever the layer is called.
        marked = any(role in (SOLID, ONE_WAY) for role in roles)
        pieces, in_front = [], self.in_front
        for item, role in zip(layer.objects, roles, strict=True):
            with inside(f"object {item.id}"):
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
        self.budget.spend(limits.PIECES, len(pieces))
        self.art.add_layer(layer, pieces, in_front)

    def add_object(self, item: FlatObject, role: str | None, layer: FlatLayer) -> None:
        box = self.frame.box(geometry.box_of(item), layer)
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
        self.add_thing(things.thing_of_object(role, box, item, line, self.frame.scale, keep_size))
        self.note_redrawn(role, item.tile)
        if item.rotation:
            self.notes.add("Dropped the rotation of", role)
        if item.name and item.type:
            self.notes.add("Dropped the names of objects", item.name)
        if role == "start":
            self.in_front = True

    def add_solid_object(self, item: FlatObject, role: str, layer: FlatLayer) -> None:
        if item.tile:
            shapes = geometry.tile_outlines(item.tile, item.picture or item.box)
            outlines = [geometry.placed(item, shape) for shape in shapes]
        else:
            outlines = [geometry.outline(item)]
        in_level = [[self.frame.box(Box(x, y, 0, 0), layer)[:2] for x, y in points] for points in outlines]
        values, kept = exact.unpack(item.properties)
        self.add_solids(self.filled(in_level, role, layer), kept.get("numbers"))
        self.notes.dropped_properties("solids", values)
        if str(values.get("bodyType")) in ("dynamic", "kinematic"):
            self.notes.add("Moving bodies stand still, in", layer.name)

    def filled(self, outlines: list[list[tuple[float, float]]], role: str, layer: FlatLayer) -> list[Solid]:
        if not all(map(geometry.is_upright, outlines)):
            self.notes.add("Slopes and curves became steps, in", layer.name)
        one_way = role == ONE_WAY
        return [box for points in outlines for box in geometry.boxes_of(points, one_way, _STEP, self.budget)]

    def add_solids(self, boxes: list[Solid], kept: object = None) -> None:
        self.budget.spend(limits.OBJECTS, len(boxes))
        for box in boxes:
            x, y, width, height = exact.restore(tuple(map(rounded, box[:4])), kept)
            self.solids.append(Solid(x, y, width, height, box.one_way))

    def add_thing(self, thing: Thing) -> None:
        self.budget.spend(limits.OBJECTS)
        self.things.append(thing)

    def note_redrawn(self, kind: str, tile: FlatTile | None) -> None:
        if tile and not is_own(tile) and kind not in _KEEP_THEIR_ART:
            self.notes.add("Dropped the pictures of what the game draws itself", kind)

    def note_unused(self, item: FlatObject, layer: FlatLayer) -> None:
        if not item.tile:
            self.notes.add("Dropped shapes that are neither solid nor of any class, in", layer.name)
            return
        if item.type:
            self.notes.add("Kept only the pictures of objects of class", item.type)
        self.notes.dropped_properties("scenery", item.properties)


def _role_of(item: FlatObject) -> str | None:
    if exact.KEPT in item.properties:
        with inside(f"object {item.id}"):
            kind = exact.unpack(item.properties)[1].get("kind")
        if isinstance(kind, list) and kind and item.type in ("", kind[0]):
            return f"{_VERBATIM}{kind[0]}"
    return recognition.object_role(item)


def _objects_of(flat: FlatMap) -> list[tuple[FlatLayer, FlatObject]]:
    return [
        (layer, item) for layer in flat.layers if isinstance(layer, FlatObjectLayer) for item in layer.objects
    ]


def _census(layer: FlatTileLayer) -> Counter[int]:
    """How often each tile is painted."""
    counts: Counter[int] = Counter()
    for chunk in layer.chunks:
        counts.update(filter(None, chunk.data))
    return Counter({gid: amount for gid, amount in counts.items() if gid in layer.tiles})
