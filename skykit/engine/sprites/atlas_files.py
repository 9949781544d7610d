"""Reads the files that say where each frame of a sheet is: the JSON of Aseprite and TexturePacker, and
Starling's XML."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple
from unicodedata import normalize

from skykit.engine.errors import FormatError
from skykit.engine.graphics.draw_list import Picture
from skykit.engine.platform import Platform
from skykit.engine.text import decode_text

EXPORT = "export it again"
_LARGEST = 2**24
_NOT_ZERO = 1e-9  # an anchor of exactly 0, 0 would count as none
_OFF_THE_IMAGE = -0.75  # a frame of one pixel that starts here is rounded to just outside, and paints nothing
_EXTENSION = re.compile(r"\.(png|jpe?g|webp|gif|bmp|svg|tga|tiff?|psd|ase|aseprite)$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?)[ _./#:(-]*(?<![0-9])([0-9]{1,9})\)?", re.DOTALL)

Point = tuple[float, float]


class AtlasFrame(NamedTuple):
    name: str
    picture: Picture  # anchored at the corner of the frame as it was before trimming
    size: Point  # before trimming
    pivot: Point | None  # from that corner
    delay_ms: float = 100.0

    def anchored(self, point: Point | None = None) -> Picture:
        """At a point of the untrimmed frame: by default its pivot, or else its middle."""
        x, y = point or self.pivot or (self.size[0] / 2, self.size[1] / 2)
        x, y = x + self.picture.anchor_x, y + self.picture.anchor_y
        return replace(self.picture, anchor_x=x, anchor_y=y if x or y else _NOT_ZERO)


class AtlasFile(NamedTuple):
    frames: list[AtlasFrame]
    meta: Any
    animations: Any  # lists of frames' names, which TexturePacker writes for PixiJS


def without_extension(name: str) -> str:
    return _EXTENSION.sub("", name)


def split_number(name: str) -> tuple[str, int | None]:
    """From "walk_03.png", "walk" and 3."""
    stem = without_extension(name)
    found = _NUMBERED.fullmatch(stem)
    return (found[1], int(found[2])) if found else (stem, None)


def files_named(platform: Platform, name: str) -> list[str]:
    """The paths under `assets` that a sheet's name may mean, of those that exist."""
    endings = [""] if name.endswith((".json", ".xml")) else [".json", ".xml"]
    return [path for ending in endings if _exists(platform, path := f"art/{name}{ending}")]


@contextmanager
def reading(path: str) -> Iterator[None]:
    """Puts the file's name before the reason that it is refused."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"assets/{path}: {error}") from None


def read_atlas(platform: Platform, path: str) -> AtlasFile:
    data = platform.read_asset(path)
    with reading(path):
        found = (_from_xml if path.endswith(".xml") else _from_json)(platform, path, data)
        if not found.frames:
            raise FormatError(f"it has no frames; {EXPORT}")
        return found


def part(record: Any, key: str, usual: Any = None) -> Any:
    found = record.get(key, usual) if isinstance(record, dict) else None
    if found is None:
        raise FormatError(f"{key!r} is missing; {EXPORT}")
    return found


def listed(record: Any, key: str) -> list[Any]:
    if not isinstance(found := part(record, key, []), list):
        raise FormatError(f"{key!r} is not a list; {EXPORT}")
    return found


def number(record: Any, key: str, usual: float | None = None) -> float:
    found = part(record, key, usual)
    with suppress(TypeError, ValueError, OverflowError):
        if abs(float(found)) <= _LARGEST:
            return float(found)
    raise FormatError(f"{key!r} is not a number of ordinary size; {EXPORT}")


def composed(name: object) -> str:
    """macOS spells an accent apart from its letter, and code does not."""
    return normalize("NFC", str(name))


class _Record(dict[str, Any]):
    """Frames in the hash form can share a name, and must all be kept."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _from_json(platform: Platform, path: str, data: bytes) -> AtlasFile:
    try:
        root = json.loads(decode_text(data), object_pairs_hook=_Record)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is not JSON ({error}); {EXPORT}") from None
    pages, frames = listed(root, "textures") if isinstance(root, dict) else [], []
    for page in pages or [root]:
        entries = part(page, "frames")
        named = part(page if pages else part(root, "meta", {}), "image", "")
        image = _image_name(platform, path, str(named), is_alone=len(pages) < 2)
        if isinstance(entries, _Record):
            pairs = entries.pairs
        else:
            pairs = [
                (part(each, "filename", "") or part(each, "name", ""), each)
                for each in listed(page, "frames")
            ]
        frames += [_json_frame(composed(name), image, entry) for name, entry in pairs]
    return AtlasFile(frames, part(root, "meta", {}), root.get("animations"))


def _json_frame(name: str, image: str, entry: Any) -> AtlasFrame:
    """The width and height of a rotated frame are those that it has when upright."""
    x, y, width, height = (number(part(entry, "frame"), key) for key in "xywh")
    if min(x, y) < 0 or min(width, height) <= 0:
        raise FormatError(f"the frame {name!r} has no size, or lies outside the image; {EXPORT}")
    if entry.get("triangles"):
        raise FormatError("its frames are packed as polygons, whose boxes overlap; pack them as rectangles")
    canvas, trimmed = part(entry, "sourceSize", {}), part(entry, "spriteSourceSize", {})
    size = number(canvas, "w", width), number(canvas, "h", height)
    # Inner padding makes a frame larger than what was trimmed, by the same amount on each side.
    corner_x = (width - number(trimmed, "w", width)) / 2 - number(trimmed, "x", 0)
    corner_y = (height - number(trimmed, "h", height)) / 2 - number(trimmed, "y", 0)
    shares = entry.get("anchor") or entry.get("pivot")
    pivot = (number(shares, "x") * size[0], number(shares, "y") * size[1]) if shares else None
    picture = Picture(image, x, y, width, height, corner_x, corner_y, rotated=_is_rotated(entry))
    return AtlasFrame(name, picture, size, pivot, max(1.0, number(entry, "duration", 100.0)))


def _from_xml(platform: Platform, path: str, data: bytes) -> AtlasFile:
    from xml.parsers import expat  # the page fetches it only if it is used

    elements: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: elements.append((tag, attributes))
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise FormatError(f"it is not XML ({error}); {EXPORT}") from None
    (tag, root), entries = elements[0], [entry for tag, entry in elements if tag == "SubTexture"]
    if tag != "TextureAtlas" or not entries:
        raise FormatError("it has no <SubTexture> in a <TextureAtlas>; export it as Sparrow / Starling")
    image = _image_name(platform, path, root.get("imagePath", ""), is_alone=True)
    frames = [_xml_frame(image, entry) for entry in entries]
    # Adobe Animate gives a pivot only to the first frame of an animation.
    pivots = {split_number(each.name)[0]: each.pivot for each in reversed(frames) if each.pivot}
    frames = [each._replace(pivot=each.pivot or pivots.get(split_number(each.name)[0])) for each in frames]
    return AtlasFile(frames, {}, None)


def _xml_frame(image: str, entry: dict[str, str]) -> AtlasFrame:
    """The width and height of a rotated frame are those that it has in the image."""
    name, rotated = composed(part(entry, "name")), _is_rotated(entry)
    x, y, width, height = (number(entry, key) for key in ("x", "y", "width", "height"))
    if min(x, y, width, height) < 0:
        raise FormatError(f"the frame {name!r} lies outside the image; {EXPORT}")
    if rotated:
        width, height = height, width
    size = number(entry, "frameWidth", 0) or width, number(entry, "frameHeight", 0) or height
    if not width or not height:  # an empty frame of an animation
        x, y, width, height, rotated = _OFF_THE_IMAGE, _OFF_THE_IMAGE, 1, 1, False
    corner = number(entry, "frameX", 0), number(entry, "frameY", 0)
    has_pivot = "pivotX" in entry or "pivotY" in entry
    pivot = (number(entry, "pivotX", 0), number(entry, "pivotY", 0)) if has_pivot else None
    return AtlasFrame(name, Picture(image, x, y, width, height, *corner, rotated=rotated), size, pivot)


def _is_rotated(entry: dict[str, Any]) -> bool:
    said = str(entry.get("rotated") or False).strip().lower()
    if said not in ("true", "1", "false", "0"):
        raise FormatError(f"'rotated' is {said[:20]!r}, and not true or false; {EXPORT}")
    return said in ("true", "1")


def _image_name(platform: Platform, path: str, named: str, *, is_alone: bool) -> str:
    """Some programs write the image's whole path on the artist's machine, and files get renamed in pairs."""
    folder, named = posixpath.dirname(path), composed(named).replace("\\", "/")
    own = posixpath.splitext(path)[0] + (posixpath.splitext(named)[1] or ".png")
    paths = [posixpath.normpath(f"{folder}/{each}") for each in (named, posixpath.basename(named)) if each]
    for each in [*paths, own] if is_alone else paths:
        if each.startswith("art/") and _exists(platform, each):
            return posixpath.splitext(each.removeprefix("art/"))[0]
    raise FormatError(f"its image {posixpath.basename(named or own)!r} is missing; put it beside this file")


def _exists(platform: Platform, path: str) -> bool:
    try:
        platform.read_asset(path)
    except (OSError, ValueError):
        return False
    return True
