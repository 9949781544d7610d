"""An image's kind and size, from its first bytes."""

import re
import struct

# No dots: pygbag rewrites them in the code that it packs.
_DRAWABLE = {b"\x89PNG": "png", b"\xff\xd8": "jpg", b"GIF8": "gif", b"BM": "bmp"}
_SVG_TAG = rb"<svg\b[^>]{0,4096}"
_SVG_SIDE = rb"""\s%b\s*=\s*["'](\d{1,9}(?:\.\d+)?)(?:px)?["']"""
_SVG_VIEW = rb"""viewBox\s*=\s*["'](?:[-\d.]+[ ,]+){2}(\d{1,9})[.\d]*[ ,]+(\d{1,9})"""


def image_format(data: bytes) -> str | None:
    """The format of an image file's bytes, if `RegisterImage` takes it: "png", "jpg", "gif" or "bmp"."""
    return next((name for mark, name in _DRAWABLE.items() if data.startswith(mark)), None)


def image_size(data: bytes) -> tuple[int, int] | None:
    """The width and height of a PNG, JPEG, GIF, BMP, WebP or SVG file, from its bytes. Otherwise None."""
    try:
        width, height = _size(data)
    except struct.error:
        return None
    return (width, height) if width > 0 and height > 0 else None


def _size(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"GIF8"):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"BM"):
        return tuple(map(abs, struct.unpack_from("<ii", data, 18)))  # a negative height means top row first
    if data.startswith(b"\xff\xd8"):
        return _jpeg(data)
    if data.startswith(b"WEBPVP8 ", 8):
        return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    if data.startswith(b"WEBPVP8L", 8):
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if data.startswith(b"WEBPVP8X", 8):
        return tuple(int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", data, 24))
    if tag := re.search(_SVG_TAG, data[:16384]):
        width, height = (re.search(_SVG_SIDE % side, tag[0]) for side in (b"width", b"height"))
        if width and height:
            return round(float(width[1])), round(float(height[1]))
        if view := re.search(_SVG_VIEW, tag[0]):
            return int(view[1]), int(view[2])
    return 0, 0


def _jpeg(data: bytes) -> tuple[int, int]:
    at = 2
    for _ in range(1000):  # real files have a few dozen segments before the frame's header
        marker, length, height, width = struct.unpack_from(">xBHxHH", data, at)
        if 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC):
            return width, height
        at += 2 + length
    return 0, 0
