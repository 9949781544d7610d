"""What a font's header says, read without fontTools, which a built game lacks."""

import struct
from contextlib import suppress

NORMAL_WEIGHT = 400  # a browser asks a variable font for this, and SDL takes the font's default


def tables_in(data: bytes) -> dict[bytes, int]:
    """Where each table of a TTF or OTF file starts."""
    with suppress(struct.error):
        entries = range(12, 12 + 16 * struct.unpack_from(">H", data, 4)[0], 16)
        return dict(struct.unpack_from(">4s4xI", data, at) for at in entries)
    return {}


def needs_converting(data: bytes) -> bool:
    """Whether it is packed for the web, has SVG glyphs, or is a variable font of another weight."""
    tables = tables_in(data)
    if data.startswith((b"wOFF", b"wOF2")) or b"SVG " in tables:
        return True
    with suppress(KeyError, struct.error):
        first, count, step = struct.unpack_from(">4xH2xHH", data, tables[b"fvar"])
        axes = (struct.unpack_from(">4s4xi", data, tables[b"fvar"] + first + n * step) for n in range(count))
        return any(tag == b"wght" and default != NORMAL_WEIGHT << 16 for tag, default in axes)
    return False
