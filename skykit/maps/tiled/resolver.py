"""Resolves a map: groups are combined, templates applied, gids looked up and images measured."""

import re
from bisect import bisect_right
from collections import ChainMap
from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from skykit.engine.errors import FormatError
from skykit.engine.graphics.colours import as_number
from skykit.maps.images import image_size
from skykit.maps.limits import Budget, MapLimits
from skykit.maps.tiled import model
from skykit.maps.tiled.files import Source
from skykit.maps.tiled.geometry import Rect
from skykit.maps.tiled.model import GID_MASK, Cell, Region, TiledLayer, TiledMap, TiledObject, Tileset
from skykit.maps.tiled.values import inside, shown

_COLOUR = re.compile(r"#([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
# The point of a tile object that its x, y names, as fractions of its width and height.
_ANCHORS = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


def flatten(tiled: TiledMap, source: Source) -> TiledMap:
    """A copy of a map with no groups, its templates applied, and its tiles and images found in `source`."""
    resolver = _Resolver(tiled, source)
    with inside(tiled.path or "map"):
        layers = list(resolver.layers(tiled.layers, TiledLayer(), [1, 1, 1]))
    resolver.place = "the map"
    background = resolver.colour(tiled.background_colour)[0]
    warnings = [*tiled.warnings, *resolver.warnings.values()]
    return replace(tiled, layers=layers, background=background, warnings=warnings)


class _Resolver:
    def __init__(self, tiled: TiledMap, source: Source) -> None:
        self.map, self.source, self.budget = tiled, source, Budget()
        self.images: dict[str, tuple[bytes, int, int, int, int]] = {}
        self.details: dict[int, dict[int, model.Tile]] = {}
        self.tiles: dict[tuple[int, int, int], Cell | None] = {}
        self.place = ""
        self.warnings: dict[tuple[str, str], str] = {}

    def warn(self, topic: str, message: str) -> None:
        """Once a layer for each topic, however many cells share the fault."""
        self.warnings.setdefault((self.place, topic), f"{self.place}: {message}")

    def colour(self, text: str) -> tuple[int | None, float]:
        """As 0xRRGGBB, and its alpha."""
        if match := _COLOUR.fullmatch(text):
            return int(match[2], 16), int(match[1] or "ff", 16) / 255
        if text:
            self.warn("colour", f"the colour {shown(text)} is ignored; write it as #RRGGBB or #AARRGGBB")
        return None, 1

    def layers(self, layers: list[TiledLayer], group: TiledLayer, tint: list[float]) -> Iterator[TiledLayer]:
        """`tint` is the group's red, green and blue, from 0 to 1 and not yet rounded."""
        for own in layers:
            self.place = f"layer {shown(own.name)}"
            if own.mode != "normal":
                self.warn("mode", f"the blend mode {shown(own.mode)} is drawn as normal")
            colour, alpha = self.colour(own.tint_colour)
            channels = (0xFFFFFF if colour is None else colour).to_bytes(3)
            shares = [share * channel / 255 for share, channel in zip(tint, channels, strict=True)]
            layer = replace(
                own,
                groups=group.groups,
                offset_x=group.offset_x + own.offset_x,
                offset_y=group.offset_y + own.offset_y,
                parallax_x=group.parallax_x * own.parallax_x,
                parallax_y=group.parallax_y * own.parallax_y,
                opacity=group.opacity * min(max(own.opacity, 0), 1) * alpha,
                tint=as_number([round(255 * share) for share in shares]),
                visible=group.visible and own.visible,
            )
            if isinstance(layer, model.Group):
                layer.groups += (layer.name,)
                yield from self.layers(layer.layers, layer, shares)
            else:
                with inside(self.place):
                    self.fill(layer)
                yield layer

    def fill(self, layer: TiledLayer) -> None:
        if isinstance(layer, model.TileLayer):
            layer.offset_x += layer.x * self.map.tile_width
            layer.offset_y += layer.y * self.map.tile_height
            gids: set[int] = set()
            for chunk in layer.chunks:
                gids.update(chunk.data)
                MapLimits.TILE_KINDS.check(len(gids))
            layer.tiles = {gid: tile for gid in sorted(gids) if (tile := self.tile(gid, self.owner(gid)))}
        elif isinstance(layer, model.ObjectLayer):
            layer.objects = [self.object(item) for item in layer.objects]
            if layer.draw_order != "index":
                layer.objects.sort(key=lambda item: item.y)
        elif isinstance(layer, model.ImageLayer) and layer.image:
            layer.region = self.whole_image(layer)

    def object(self, own: TiledObject, with_tile: bool = True) -> TiledObject:
        """Its own properties outrank its template's, and those its tile's."""
        item, inherited, tileset = copy(own), [], self.owner(own.gid or 0)
        if own.template:
            template = self.map.templates[own.template]
            for key in model.INHERITED - own.overrides:
                setattr(item, key, getattr(template.object, key))
            inherited.append(template.object.properties)
            tileset = tileset if "gid" in own.overrides else template.tileset
        item.box = Rect(0, 0, item.width, item.height)
        item.tile = tile = self.tile(item.gid, tileset) if item.gid and with_tile else None
        if tile and tileset:
            width, height = item.width or tile.region.width, item.height or tile.region.height
            across, down = _ANCHORS.get(tileset.object_alignment, _ANCHORS["bottomleft"])
            item.box = Rect(-across * width, -down * height, width, height)
            item.picture = _placed(tile.region, tileset, item.box, tile.swap_axes)
            item.shape, item.type = "tile", item.type or tile.type
            inherited.append(tile.properties)
        item.properties = ChainMap(own.properties, *inherited)
        return item

    def owner(self, gid: int) -> Tileset | None:
        index = bisect_right(self.map.tilesets, gid & GID_MASK, key=lambda tileset: tileset.first_gid)
        return self.map.tilesets[index - 1] if index else None

    def tile(self, gid: int, tileset: Tileset | None) -> Cell | None:
        if not gid & GID_MASK:
            return None
        tile = None
        if tileset:
            local = (gid & GID_MASK) - tileset.first_gid
            key = (id(tileset), local, gid & ~GID_MASK)
            if key not in self.tiles:
                self.budget.spend(MapLimits.TILE_KINDS)
                self.tiles[key] = self.new_tile(gid, local, tileset)
            tile = self.tiles[key]
        if not tile:
            self.warn(
                "gid", f"tiles that no tileset has a picture for, such as {gid & GID_MASK}, are left empty"
            )
        return tile

    def new_tile(self, gid: int, local: int, tileset: Tileset) -> Cell | None:
        region = self.region(tileset, local)
        if not region:
            return None
        detail = self.detail(tileset, local)
        shapes = detail.object_group.objects if detail.object_group else []
        self.budget.spend(MapLimits.ELEMENTS, len(shapes) + len(detail.animation))
        frames = [(self.region(tileset, frame.tile_id), frame.duration) for frame in detail.animation]
        cell = Rect(0, 0, self.map.tile_width, self.map.tile_height)
        if tileset.tile_render_size != "grid":
            cell = Rect(0, cell.height - region.height, region.width, region.height)
        return Cell(
            region=region,
            frames=tuple((frame, duration) for frame, duration in frames if frame),
            swap_axes=bool(gid & Cell.SWAP_AXES),
            flip_x=bool(gid & Cell.FLIP_X),
            flip_y=bool(gid & Cell.FLIP_Y),
            box=_placed(region, tileset, cell, bool(gid & Cell.SWAP_AXES)),
            type=detail.type,
            properties=detail.properties,
            collision=tuple(self.object(shape, with_tile=False) for shape in shapes),
        )

    def detail(self, tileset: Tileset, local: int) -> model.Tile:
        key = id(tileset.tiles)  # shared by every use of one external tileset
        if key not in self.details:
            self.details[key] = {tile.id: tile for tile in tileset.tiles}
        return self.details[key].get(local) or model.Tile(id=local)

    def region(self, tileset: Tileset, local: int) -> Region | None:
        if not tileset.image:
            tile = self.detail(tileset, local)
            if not tile.image:
                return None
            whole = self.whole_image(tile)
            width, height = tile.width or whole.width, tile.height or whole.height
            cropped = whole._replace(x=tile.x or 0, y=tile.y or 0, width=width, height=height)
            return cropped if width > 0 and height > 0 else None
        sheet, margin, spacing = self.whole_image(tileset), tileset.margin, tileset.spacing
        step_x, step_y = tileset.tile_width + spacing, tileset.tile_height + spacing
        columns, rows = (
            (sheet.width - margin + spacing) // step_x,
            (sheet.height - margin + spacing) // step_y,
        )
        if columns < 1 or not 0 <= local < columns * rows:
            return None
        x, y = margin + local % columns * step_x, margin + local // columns * step_y
        return sheet._replace(x=x, y=y, width=tileset.tile_width, height=tileset.tile_height)

    def whole_image(self, part: model.Pictured) -> Region:
        if part.image not in self.images:
            with inside(f"image {part.image}"):
                data = self.source.read(part.image)
                self.budget.spend(MapLimits.FILES)
                self.budget.spend(MapLimits.BYTES, len(data))
                # As in Tiled, the image itself outranks the size that was noted when the map was saved.
                width, height = image_size(data) or (part.image_width or 0, part.image_height or 0)
                if width < 1 or height < 1:
                    raise FormatError("its size cannot be read; save it as a PNG")
                self.budget.spend(MapLimits.PIXELS, width * height)
                self.images[part.image] = data, 0, 0, width, height
        return Region(part.image, *self.images[part.image], self.colour(part.transparent_colour)[0])


def _placed(region: Region, tileset: Tileset, into: Rect, swap_axes: bool) -> Rect:
    """Where a region lands when it is drawn into a box."""
    scale_x, scale_y = into.width / region.width, into.height / region.height
    if tileset.fill_mode == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    width, height = region.width * scale_x, region.height * scale_y
    offset = tileset.tile_offset or model.Offset()
    centre_x = into.x + into.width / 2 + offset.x * scale_x
    centre_y = into.y + into.height / 2 + offset.y * scale_y
    if swap_axes:  # turned on its side, the box keeps its bottom-left corner
        shift = (into.height - into.width) / 2
        centre_x, centre_y, width, height = centre_x + shift, centre_y + shift, height, width
    return Rect(centre_x - width / 2, centre_y - height / 2, width, height)
