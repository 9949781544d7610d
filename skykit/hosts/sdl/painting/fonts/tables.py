"""What a font's tables say, read without fontTools, which a built game lacks."""

import struct
from contextlib import suppress

NORMAL_WEIGHT = 400  # a browser asks a variable font for this, and SDL takes the font's default
_TEXT_COLOUR = b"\xff\xff"  # in place of an index into the palette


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


def _layers_in_the_texts_colour(data: bytes) -> list[int]:
    """Where each such layer of a COLR table's flat colours has its index. resvg and SDL paint them black."""
    start = tables_in(data)[b"COLR"]
    offset, count = struct.unpack_from(">8xIH", data, start)
    indexes = range(start + offset + 2, start + offset + 4 * count, 4)
    return [at for at in indexes if data[at : at + 2] == _TEXT_COLOUR]


def with_text_colour(data: bytes, colour: tuple[int, int, int]) -> bytes:
    """The font with a new CPAL table: its first palette, and then this colour, which those layers now use."""
    start, font = tables_in(data)[b"CPAL"], bytearray(data)
    entries, offset, first = struct.unpack_from(">2xH4xIH", data, start)
    for at in _layers_in_the_texts_colour(data):
        struct.pack_into(">H", font, at, entries)
    palette = struct.unpack_from(f"{4 * entries}s", data, start + offset + 4 * first)[0]
    table = (
        struct.pack(">4HIH", 0, entries + 1, 1, entries + 1, 14, 0) + palette + bytes((*colour[::-1], 255))
    )
    struct.pack_into(">II", font, data.index(b"CPAL") + 8, len(data), len(table))
    return bytes(font + table)
