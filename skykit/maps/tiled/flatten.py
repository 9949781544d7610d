"""From the model to the flat view: groups combined, templates applied, gids looked up, images measured."""

import re
from bisect import bisect_right
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from skykit.engine.errors import FormatError
from skykit.maps.tiled import cells, flat, limits, model
from skykit.maps.tiled.files import Source
from skykit.maps.tiled.flat import Box, FlatLayer, FlatObject, FlatTile, Sprite
from skykit.maps.tiled.images import image_size
from skykit.maps.tiled.model import GID_MASK, Tileset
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
_UNGROUPED = FlatLayer(
    id=0,
    name="",
    groups=(),
    class_="",
    properties={},
    offset=(0, 0),
    parallax=(1, 1),
    opacity=1,
    tint=(1, 1, 1),
    visible=True,
)


def flatten(tiled: model.Map, source: Source) -> flat.FlatMap:
    """Resolve a map, reading from `source` each image that it uses."""
    resolver = _Resolver(tiled, source)
    left, top, columns, rows = cells.bounds(tiled)
    with inside(tiled.path or "map"):
        layers = list(resolver.layers(tiled.layers, _UNGROUPED))
    resolver.place = "the map"
    return flat.FlatMap(
        left=left,
        top=top,
        columns=columns,
        rows=rows,
        tile_width=tiled.tile_width,
        tile_height=tiled.tile_height,
        background=resolver.colour(tiled.background_colour)[0],
        parallax_origin=(tiled.parallax_origin_x, tiled.parallax_origin_y),
        class_=tiled.class_,
        properties=tiled.properties,
        layers=layers,
        images=resolver.images,
        warnings=[*tiled.warnings, *resolver.warnings.values()],
    )


class _Resolver:
    def __init__(self, tiled: model.Map, source: Source) -> None:
        self.map, self.source = tiled, source
        self.tilesets = sorted(tiled.tilesets, key=lambda tileset: tileset.first_gid)
        self.budget = limits.Budget()
        self.images: dict[str, flat.Image] = {}
        self.details: dict[int, dict[int, model.Tile]] = {}
        self.tiles: dict[tuple[int, int, int], FlatTile | None] = {}
        self.place = ""
        self.warnings: dict[tuple[str, str], str] = {}

    def warn(self, topic: str, message: str) -> None:
        """Once a layer for each topic, however many cells share the fault."""
        self.warnings.setdefault((self.place, topic), f"{self.place}: {message}")

    def colour(self, text: str) -> tuple[flat.Colour | None, float]:
        if match := _COLOUR.fullmatch(text):
            red, green, blue = bytes.fromhex(match[2])
            return (red, green, blue), int(match[1] or "ff", 16) / 255
        if text:
            self.warn("colour", f"the colour {shown(text)} is ignored; write it as #RRGGBB or #AARRGGBB")
        return None, 1

    def layers(self, layers: list[model.Layer], outer: FlatLayer) -> Iterator[FlatLayer]:
        for layer in layers:
            self.place = f"layer {shown(layer.name)}"
            shared = self.combine(layer, outer)
            if isinstance(layer, model.Group):
                yield from self.layers(layer.layers, replace(shared, groups=(*outer.groups, layer.name)))
            else:
                with inside(self.place):
                    yield self.fill(layer, vars(shared))

    def combine(self, layer: model.Layer, outer: FlatLayer) -> FlatLayer:
        if layer.mode != "normal":
            self.warn("mode", f"the blend mode {shown(layer.mode)} is drawn as normal")
        tint, alpha = self.colour(layer.tint_colour)
        red, green, blue = (a * b / 255 for a, b in zip(outer.tint, tint or (255, 255, 255), strict=True))
        x, y = outer.offset[0] + layer.offset_x, outer.offset[1] + layer.offset_y
        if isinstance(layer, model.TileLayer):
            x, y = x + layer.x * self.map.tile_width, y + layer.y * self.map.tile_height
        return FlatLayer(
            id=layer.id,
            name=layer.name,
            groups=outer.groups,
            class_=layer.class_,
            properties=layer.properties,
            offset=(x, y),
            parallax=(outer.parallax[0] * layer.parallax_x, outer.parallax[1] * layer.parallax_y),
            opacity=outer.opacity * min(max(layer.opacity, 0), 1) * alpha,
            tint=(red, green, blue),
            visible=outer.visible and layer.visible,
        )

    def fill(self, layer: model.Layer, shared: dict[str, Any]) -> FlatLayer:
        if isinstance(layer, model.TileLayer):
            gids: set[int] = set()
            for chunk in layer.chunks:
                gids.update(chunk.data)
                limits.TILE_KINDS.check(len(gids))
            tiles = {gid: tile for gid in sorted(gids) if (tile := self.tile(gid, self.owner(gid)))}
            order = self.map.render_order
            return flat.FlatTileLayer(**shared, chunks=layer.chunks, tiles=tiles, render_order=order)
        if isinstance(layer, model.ObjectLayer):
            objects = [self.object(item) for item in layer.objects]
            if layer.draw_order != "index":
                objects.sort(key=lambda item: item.y)
            return flat.FlatObjectLayer(**shared, objects=objects)
        assert isinstance(layer, model.ImageLayer)
        sprite = self.whole_image(layer) if layer.image else None
        return flat.FlatImageLayer(**shared, sprite=sprite, repeat_x=layer.repeat_x, repeat_y=layer.repeat_y)

    def object(self, item: model.MapObject, with_tile: bool = True) -> FlatObject:
        inherited: model.Properties = {}
        tileset = self.owner(item.gid or 0)
        if item.template:
            template = self.map.templates[item.template]
            inherited = template.object.properties
            item = replace(
                item, **{key: getattr(template.object, key) for key in model.INHERITED - item.overrides}
            )
            tileset = tileset if "gid" in item.overrides else template.tileset
        tile = self.tile(item.gid, tileset) if item.gid and with_tile else None
        box, picture = Box(0, 0, item.width, item.height), None
        if tile and tileset:
            width, height = item.width or tile.sprite.width, item.height or tile.sprite.height
            across, down = _ANCHORS.get(tileset.object_alignment, _ANCHORS["bottomleft"])
            box = Box(-across * width, -down * height, width, height)
            picture = _placed(tile.sprite, tileset, box, tile.swap_axes)
        return FlatObject(
            id=item.id,
            name=item.name,
            type=item.type or (tile.type if tile else ""),
            properties=ChainMap(item.properties, inherited, tile.properties if tile else {}),
            shape="tile" if tile else item.shape,
            x=item.x,
            y=item.y,
            rotation=item.rotation,
            box=box,
            points=item.points,
            text=item.text,
            tile=tile,
            picture=picture,
            opacity=item.opacity,
            visible=item.visible,
        )

    def owner(self, gid: int) -> Tileset | None:
        index = bisect_right(self.tilesets, gid & GID_MASK, key=lambda tileset: tileset.first_gid)
        return self.tilesets[index - 1] if index else None

    def tile(self, gid: int, tileset: Tileset | None) -> FlatTile | None:
        if not gid & GID_MASK:
            return None
        tile = None
        if tileset:
            local = (gid & GID_MASK) - tileset.first_gid
            key = (id(tileset), local, gid & ~GID_MASK)
            if key not in self.tiles:
                self.budget.spend(limits.TILE_KINDS)
                self.tiles[key] = self.new_tile(gid, local, tileset)
            tile = self.tiles[key]
        if not tile:
            self.warn(
                "gid", f"tiles that no tileset has a picture for, such as {gid & GID_MASK}, are left empty"
            )
        return tile

    def new_tile(self, gid: int, local: int, tileset: Tileset) -> FlatTile | None:
        sprite = self.sprite(tileset, local)
        if not sprite:
            return None
        detail = self.detail(tileset, local)
        shapes = detail.object_group.objects if detail.object_group else []
        self.budget.spend(limits.ELEMENTS, len(shapes) + len(detail.animation))
        frames = [(self.sprite(tileset, frame.tile_id), frame.duration) for frame in detail.animation]
        cell = Box(0, 0, self.map.tile_width, self.map.tile_height)
        if tileset.tile_render_size != "grid":
            cell = Box(0, cell.height - sprite.height, sprite.width, sprite.height)
        return FlatTile(
            tileset=tileset.name,
            id=local,
            sprite=sprite,
            animation=tuple((frame, duration) for frame, duration in frames if frame),
            swap_axes=bool(gid & model.SWAP_AXES),
            flip_x=bool(gid & model.FLIP_X),
            flip_y=bool(gid & model.FLIP_Y),
            box=_placed(sprite, tileset, cell, bool(gid & model.SWAP_AXES)),
            type=detail.type,
            properties=detail.properties,
            collision=tuple(self.object(shape, with_tile=False) for shape in shapes),
        )

    def detail(self, tileset: Tileset, local: int) -> model.Tile:
        key = id(tileset.tiles)  # shared by every use of one external tileset
        if key not in self.details:
            self.details[key] = {tile.id: tile for tile in tileset.tiles}
        return self.details[key].get(local) or model.Tile(id=local)

    def sprite(self, tileset: Tileset, local: int) -> Sprite | None:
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

    def whole_image(self, part: model.Pictured) -> Sprite:
        if part.image not in self.images:
            with inside(f"image {part.image}"):
                data = self.source.read(part.image)
                self.budget.spend(limits.FILES)
                self.budget.spend(limits.BYTES, len(data))
                # As in Tiled, the image itself outranks the size that was noted when the map was saved.
                width, height = image_size(data) or (part.image_width or 0, part.image_height or 0)
                if width < 1 or height < 1:
                    raise FormatError("its size cannot be read; save it as a PNG")
                self.budget.spend(limits.PIXELS, width * height)
                self.images[part.image] = flat.Image(data, width, height)
        image = self.images[part.image]
        return Sprite(part.image, 0, 0, image.width, image.height, self.colour(part.transparent_colour)[0])


def _placed(sprite: Sprite, tileset: Tileset, into: Box, swap_axes: bool) -> Box:
    """Where a sprite lands when it is drawn into a box."""
    scale_x, scale_y = into.width / sprite.width, into.height / sprite.height
    if tileset.fill_mode == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    width, height = sprite.width * scale_x, sprite.height * scale_y
    offset = tileset.tile_offset or model.Offset()
    centre_x = into.x + into.width / 2 + offset.x * scale_x
    centre_y = into.y + into.height / 2 + offset.y * scale_y
    if swap_axes:  # turned on its side, the box keeps its bottom-left corner
        shift = (into.height - into.width) / 2
        centre_x, centre_y, width, height = centre_x + shift, centre_y + shift, height, width
    return Box(centre_x - width / 2, centre_y - height / 2, width, height)
