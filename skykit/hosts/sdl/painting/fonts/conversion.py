"""Converts the fonts that SDL cannot draw as a browser does. A built game has them converted already."""

import io
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

from fontTools.ttLib import TTFont

from skykit.hosts.sdl.cache_folder import cache_folder
from skykit.hosts.sdl.painting.fonts.tables import NORMAL_WEIGHT, needs_converting, tables_in

logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on much that does no harm


def plain_font(path: str, data: bytes, *, in_colour: bool = True) -> bytes:
    """Unpacked, at the normal weight, and without the SVG glyphs that Chromium ignores too.

    Unless it is `in_colour`, it also loses any colours that only resvg draws rightly.
    """
    if not needs_converting(data) and (in_colour or b"COLR" not in tables_in(data)):
        return data
    kept = cache_folder() / "fonts" / f"{sha256(data).hexdigest()[:32]}-{in_colour:d}"
    with suppress(OSError):  # fixing a large font's weight takes many seconds
        return kept.read_bytes()
    with _reading(path):
        plain = _converted(data, in_colour)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(plain)
        draft.replace(kept)
    return plain


def check_font(path: str, data: bytes) -> None:
    """Raises a ValueError that names a font which a browser would refuse."""
    with _reading(path):
        font = TTFont(io.BytesIO(data), fontNumber=0)
        for table in font.reader.keys():  # noqa: SIM118  it is no dictionary
            font.reader[table]
        font["cmap"]


def _converted(data: bytes, in_colour: bool) -> bytes:
    font, file = TTFont(io.BytesIO(data), fontNumber=0, recalcTimestamp=False), io.BytesIO()
    font.flavor = None
    if "SVG " in font:
        del font["SVG "]
    if not in_colour and "COLR" in font and (font["COLR"].version or _uses_the_texts_colour(font)):
        del font["COLR"], font["CPAL"]
    if "fvar" in font and any(each.axisTag == "wght" for each in font["fvar"].axes):
        from fontTools.varLib.instancer import instantiateVariableFont  # slow to import

        axes = {each.axisTag: None for each in font["fvar"].axes} | {"wght": NORMAL_WEIGHT}
        font = instantiateVariableFont(font, axes, inplace=True, optimize=False)
    font.save(file)
    return file.getvalue()


def _uses_the_texts_colour(font: TTFont) -> bool:
    return any(layer.colorID == 0xFFFF for layers in font["COLR"].ColorLayers.values() for layer in layers)


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # fontTools raises whatever a damaged table leads to
        raise ValueError(f"assets/{path} cannot be read as a font: {error}") from None
