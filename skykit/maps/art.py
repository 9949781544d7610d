"""A map's tiles and images as pictures."""

from unicodedata import normalize

from skykit.engine.graphics.draw_list import Picture
from skykit.engine.platform import Platform, RegisterImage
from skykit.engine.sprites.animation import Animation
from skykit.maps.images import image_format
from skykit.maps.pieces import Piece
from skykit.maps.tiled import Cell, Rect, Region


class MapArt:
    """Makes pictures of a map's tiles and images, in each layer's tint."""

    def __init__(self, platform: Platform, warnings: list[str]) -> None:
        self._platform, self._warnings = platform, warnings
        self._registered: set[str] = set()
        self._shown: dict[object, Picture | Animation] = {}

    def piece(self, tile: Cell, tint: int, box: Rect, alpha: float = 1.0) -> Piece:
        key = (id(tile), tint)
        if key not in self._shown:
            self._shown[key] = self._picture_or_animation(tile, tint)
        return Piece(self._shown[key], box, tile.mirror, tile.swap_axes, alpha=alpha)

    def picture(self, region: Region, tint: int) -> Picture:
        return Picture(self._image(region, tint), region.x, region.y, region.width, region.height)

    def _picture_or_animation(self, tile: Cell, tint: int) -> Picture | Animation:
        frames = [(self.picture(region, tint), ms) for region, ms in tile.frames if ms > 0]
        if len(frames) < 2:
            return self.picture(tile.frames[0][0] if tile.frames else tile.region, tint)
        pictures, delays_ms = zip(*frames, strict=True)
        return Animation(pictures, range(len(pictures)), delays_ms=delays_ms)

    def _image(self, region: Region, tint: int) -> str:
        """The name that the host knows it by. One that is recoloured, a GIF or a BMP is registered first."""
        path, key, kind = normalize("NFC", region.path), region.colour_key, image_format(region.data)
        is_recoloured = tint != 0xFFFFFF or key is not None
        if kind in ("gif", "bmp") or (kind and is_recoloured):
            name = f"{path} {tint:06x} {key}"
            if name not in self._registered:
                self._registered.add(name)
                self._platform.request(RegisterImage(name, region.data, tint, key))
            return name
        warning = f"{path} is not tinted or keyed; save it as a PNG"
        if is_recoloured and warning not in self._warnings:
            self._warnings.append(warning)
        return path.removeprefix("art/").rpartition(".")[0] if path.startswith("art/") else path
