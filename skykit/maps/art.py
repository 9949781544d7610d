"""A map's tiles and images as pictures."""

from math import cos, pi, sin
from typing import NamedTuple
from unicodedata import normalize

from skykit.engine.graphics.colours import as_number
from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.platform import Platform, RegisterImage
from skykit.engine.sprites.animation import Animation
from skykit.maps.tiled.flat import Box, FlatLayer, FlatMap, FlatTile, Sprite
from skykit.maps.tiled.images import extension_of

_WHITE = 0xFFFFFF


class Piece(NamedTuple):
    """A picture or an animation, which is mirrored and turned about its middle to fill a box."""

    shown: Picture | Animation
    box: Box
    across: int = 1  # -1 mirrors
    down: int = 1
    is_swapped: bool = False  # a quarter turn follows the mirrors

    def draw(
        self,
        out: DrawList,
        x: float,
        y: float,
        size: tuple[float, float],
        time_ms: float,
        alpha: float,
        angle: float = 0.0,
    ) -> None:
        """With its top-left corner at (x, y), which is also what `angle` turns it about."""
        picture = self.shown if isinstance(self.shown, Picture) else self.shown.picture_at(time_ms)
        width, height = size
        scale_x = self.across * (height if self.is_swapped else width) / picture.width
        scale_y = self.down * (width if self.is_swapped else height) / picture.height
        if scale_x == scale_y == alpha == 1 and not angle and not self.is_swapped:
            out.picture(picture, x, y)
            return
        x += width / 2 * cos(angle) - height / 2 * sin(angle)
        y += width / 2 * sin(angle) + height / 2 * cos(angle)
        region = picture.image, picture.x, picture.y, picture.width, picture.height
        centred = Picture(*region, picture.width / 2, picture.height / 2)
        angle += pi / 2 if self.is_swapped else 0
        out.picture(centred, x, y, scale_x=scale_x, scale_y=scale_y, angle=angle, alpha=alpha)


class Art:
    def __init__(self, platform: Platform, flat: FlatMap) -> None:
        self._platform, self._map = platform, flat
        self._registered: set[str] = set()
        self._shown: dict[object, Picture | Animation] = {}

    def piece(self, tile: FlatTile, layer: FlatLayer, box: Box) -> Piece:
        across, down = -1 if tile.flip_x else 1, -1 if tile.flip_y else 1
        if tile.swap_axes:
            across, down = down, -across
        key = (id(tile), layer.tint)
        if key not in self._shown:
            self._shown[key] = self._picture_or_animation(tile, layer)
        return Piece(self._shown[key], box, across, down, tile.swap_axes)

    def picture(self, sprite: Sprite, layer: FlatLayer) -> Picture:
        return Picture(self._image(sprite, layer), sprite.x, sprite.y, sprite.width, sprite.height)

    def _picture_or_animation(self, tile: FlatTile, layer: FlatLayer) -> Picture | Animation:
        frames = [(self.picture(sprite, layer), ms) for sprite, ms in tile.animation if ms > 0]
        if len(frames) < 2:
            return self.picture(tile.animation[0][0] if tile.animation else tile.sprite, layer)
        pictures, delays_ms = zip(*frames, strict=True)
        return Animation(pictures, range(len(pictures)), delays_ms=delays_ms)

    def _image(self, sprite: Sprite, layer: FlatLayer) -> str:
        """The name that the host knows it by. One that is recoloured, or of an old kind, is handed over."""
        path, data = normalize("NFC", sprite.image), self._map.images[sprite.image].data
        tint = as_number([round(255 * share) for share in layer.tint])
        key = as_number(sprite.colour_key) if sprite.colour_key else None
        is_recoloured, kind = tint != _WHITE or key is not None, extension_of(data)
        if kind in ("gif", "bmp") or (kind and is_recoloured):
            name = f"{path} {tint:06x} {key}"
            if name not in self._registered:
                self._registered.add(name)
                self._platform.request(RegisterImage(name, data, tint, key))
            return name
        warning = f"{path} is not tinted or keyed; save it as a PNG"
        if is_recoloured and warning not in self._map.warnings:
            self._map.warnings.append(warning)
        return path.removeprefix("art/").rpartition(".")[0] if path.startswith("art/") else path
