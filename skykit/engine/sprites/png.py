"""Decodes a PNG in plain Python, so that every host and every replay reads the very same pixels.

A browser's canvas would not do: it rounds colours that are partly clear, and some add noise on purpose.
"""

import struct
import zlib
from functools import lru_cache
from itertools import accumulate

from skykit.engine.errors import FormatError

MOST_PIXELS = 2048 * 2048
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by colour type: grey, RGB, palette, grey and alpha, RGBA
_DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
# The left, top, step across and step down of each pass of an interlaced file.
_PASSES = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
_DAMAGED = "it is damaged or cut off; save it again"


@lru_cache(maxsize=4)  # each frame of a sheet asks for the whole
def decode_png(data: bytes) -> tuple[int, int, bytes]:
    """Its width, its height, and four bytes for each pixel."""
    if not data.startswith(b"\x89PNG\r\n\x1a\n"):
        raise FormatError("it is not a PNG, whatever its name says; save it as one")
    try:
        return _decoded(_chunks(data))
    except (struct.error, zlib.error, LookupError):
        raise FormatError(_DAMAGED) from None


def _chunks(data: bytes) -> dict[bytes, bytearray]:
    chunks: dict[bytes, bytearray] = {}
    at = 8
    while at < len(data) and b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks.setdefault(kind, bytearray()).extend(data[at + 8 : at + 8 + length])
        at += 12 + length
    return chunks


def _decoded(chunks: dict[bytes, bytearray]) -> tuple[int, int, bytes]:
    width, height, depth, kind, interlaced = struct.unpack(">IIBB2xB", chunks[b"IHDR"])
    if depth not in _DEPTHS[kind] or not width or not height:
        raise FormatError(_DAMAGED)
    if width * height > MOST_PIXELS:
        raise FormatError(f"it is {width:,} by {height:,}, and at most {MOST_PIXELS:,} pixels can be read")
    bits, at, rgba = depth * _CHANNELS[kind], 0, bytearray(4 * width * height)
    stream = zlib.decompressobj().decompress(chunks[b"IDAT"], 9 * width * height + 64)
    colours = _colours(chunks, kind, depth)
    for left, top, across, down in _PASSES if interlaced else [(0, 0, 1, 1)]:
        columns = len(range(left, width, across))
        row = bytes((columns * bits + 7) // 8)
        for y in range(top, height if columns else 0, down):
            end = at + 1 + len(row)
            if end > len(stream):
                raise FormatError(_DAMAGED)
            row, at = _unfiltered(stream[at], stream[at + 1 : end], row, max(1, bits // 8)), end
            if colours:
                pixels = b"".join([colours[byte] for byte in row])[: 4 * columns]
            else:
                pixels = _direct(row, _CHANNELS[kind], depth // 8, bytes(chunks.get(b"tRNS", b"")))
            start = 4 * y * width
            for channel in range(4):
                rgba[start + 4 * left + channel : start + 4 * width : 4 * across] = pixels[channel::4]
    return width, height, bytes(rgba)


def _colours(chunks: dict[bytes, bytearray], kind: int, depth: int) -> list[bytes]:
    """For a palette, or greys of up to a byte, the pixels that each value of a byte stands for."""
    clear, most = chunks.get(b"tRNS", bytearray()), (1 << depth) - 1
    if kind == 3:
        palette, alphas = chunks[b"PLTE"].ljust(768, b"\0"), clear.ljust(256, b"\xff")
        each = [bytes([*palette[3 * at : 3 * at + 3], alphas[at]]) for at in range(256)]
    elif kind == 0 and depth <= 8:
        key = int.from_bytes(clear) if clear else None
        each = [bytes([grey * 255 // most] * 3 + [255 * (grey != key)]) for grey in range(most + 1)]
    else:
        return []
    return [b"".join(each[byte >> by & most] for by in range(8 - depth, -1, -depth)) for byte in range(256)]


def _direct(row: bytes, channels: int, size: int, clear: bytes) -> bytes:
    """A row of samples of `size` bytes, as RGBA. `clear` is a colour that stands for nothing."""
    step = channels * size
    pixels = bytearray(b"\xff" * (4 * len(row) // step))
    for channel in range(3):
        pixels[channel::4] = row[channel * size * (channels > 2) :: step]
    if channels % 2 == 0:
        pixels[3::4] = row[step - size :: step]
    elif key := clear if size == 2 else clear[1::2]:
        pixels[3::4] = bytes(255 * (row[at : at + step] != key) for at in range(0, len(row), step))
    return bytes(pixels)


def _unfiltered(kind: int, line: bytes, above: bytes, step: int) -> bytes:
    """A row is stored as its difference from a guess, which is made from pixels `step` bytes apart."""
    if kind == 0:
        return line
    if kind == 2 or (kind == 4 and not any(line)):
        return bytes([(each + up) & 255 for each, up in zip(line, above, strict=True)])
    row = bytearray(line)
    for channel in range(step):
        if kind == 1:
            row[channel::step] = [total & 255 for total in accumulate(line[channel::step])]
        else:
            row[channel::step] = {3: _average, 4: _paeth}[kind](line[channel::step], above[channel::step])
    return bytes(row)


def _average(line: bytes, above: bytes) -> list[int]:
    left = 0
    return [left := (each + (left + up) // 2) & 255 for each, up in zip(line, above, strict=True)]


def _paeth(line: bytes, above: bytes) -> list[int]:
    row, left, corner = [], 0, 0
    for each, up in zip(line, above, strict=True):
        if up != corner:  # or else the guess is the pixel to the left
            from_left, from_up, from_corner = (
                abs(up - corner),
                abs(left - corner),
                abs(left + up - 2 * corner),
            )
            if from_left > from_up or from_left > from_corner:
                left = up if from_up <= from_corner else corner
        left, corner = (each + left) & 255, up
        row.append(left)
    return row
