"""The gids of a tile layer, in each of Tiled's encodings."""

import base64
import importlib
import json
import sys
import zlib
from array import array
from collections.abc import Iterable
from typing import Any

from skykit.engine.errors import FormatError
from skykit.maps.tiled.model import Chunk, Gids, TiledMap, TileLayer, walk
from skykit.maps.tiled.values import RESAVE, shown

_WINDOW_BITS = {"zlib": 15, "gzip": 31}
_OTHER_FORMAT = "in Tiled's Map Properties, set Tile Layer Format to CSV or Base64 (zlib) and save again"


def _zstd() -> Any:
    """In the standard library from Python 3.14. Before that it is a package, which pygbag lacks."""
    try:
        return importlib.import_module(
            "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
        )
    except ImportError:
        raise FormatError(f"this Python cannot handle zstd compression; {_OTHER_FORMAT}") from None


def _unpack(packed: bytes, compression: str, length: int) -> bytes:
    """At most one byte more than `length`, however much the data would give."""
    if not compression:
        return packed
    if compression in _WINDOW_BITS:
        unpacker, fault = zlib.decompressobj(_WINDOW_BITS[compression]), zlib.error
    elif compression == "zstd":
        unpacker, fault = _zstd().ZstdDecompressor(), _zstd().ZstdError
    else:
        raise FormatError(f"unknown compression {shown(compression)}; {_OTHER_FORMAT}")
    try:
        raw = unpacker.decompress(packed, length + 1)
    except fault:
        raise FormatError(f"its {compression} data is damaged; {RESAVE}") from None
    if len(raw) <= length and not unpacker.eof:
        raise FormatError(f"its {compression} data is cut off; {RESAVE}")
    return raw


def decode(data: Any, encoding: str, compression: str, width: int, height: int) -> Gids:
    if encoding not in ("csv", "base64", "xml"):
        raise FormatError(f"unknown encoding {shown(encoding)}; {_OTHER_FORMAT}")

    def expect(count: float) -> None:
        if count != width * height:
            amount = "many" if count > width * height else "few"
            raise FormatError(f"its data has too {amount} cells for {width}x{height} tiles; {RESAVE}")

    try:
        if not isinstance(data, str):
            expect(len(data))
            return array("I", map(int, data) if encoding == "xml" else data)
        if encoding == "base64":
            raw = _unpack(base64.b64decode(data), compression, 4 * width * height)
            expect(len(raw) / 4)
            return array("I", raw)  # little-endian, as WebAssembly and every platform of pygame-ce are
        expect(data.count(",") + 1 if data.strip() else 0)
        if "[" in data or "{" in data:
            raise ValueError
        return array("I", json.loads(f"[{data}]"))
    except FormatError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise FormatError(f"its data is not a {encoding} list of tile numbers; {RESAVE}") from None


def to_base64(cells: Gids, compression: str) -> str:
    raw = cells.tobytes()
    if compression == "zstd":
        raw = _zstd().compress(raw)
    elif compression:
        raw = zlib.compress(raw, wbits=_WINDOW_BITS[compression])
    return base64.b64encode(raw).decode()


def extent(chunks: Iterable[Chunk]) -> tuple[int, int, int, int]:
    """The left, top, width and height that these chunks cover, in tiles."""
    return _union([(c.x, c.y, c.x + c.width, c.y + c.height) for c in chunks])


def bounds(tiled: TiledMap) -> tuple[int, int, int, int]:
    """A map's left, top, width and height in tiles. An infinite one reaches as far as it is painted."""
    painted = [
        (layer.x + left, layer.y + top, layer.x + right, layer.y + bottom)
        for layer in (walk(tiled.layers) if tiled.infinite else [])
        if isinstance(layer, TileLayer)
        for left, top, right, bottom in filter(None, map(_painted, layer.chunks))
    ]
    return _union(painted) if painted else (0, 0, tiled.width, tiled.height)


def _painted(chunk: Chunk) -> tuple[int, int, int, int] | None:
    raw, width, row_bytes = chunk.data.tobytes(), chunk.width, 4 * chunk.width
    end = len(raw.rstrip(b"\0"))
    if not end:
        return None
    top, bottom = (len(raw) - len(raw.lstrip(b"\0"))) // row_bytes, (end - 1) // row_bytes + 1
    left = next(x for x in range(width) if any(chunk.data[x::width]))
    right = next(x for x in range(width, 0, -1) if any(chunk.data[x - 1 :: width]))
    return chunk.x + left, chunk.y + top, chunk.x + right, chunk.y + bottom


def _union(boxes: list[tuple[int, int, int, int]]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 0, 0)], strict=True)
    return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)
