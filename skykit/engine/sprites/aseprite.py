"""Sprite sheets from Aseprite: an image, and a JSON file that lists its frames and tags."""

import json
import posixpath
from collections.abc import Iterator
from typing import Any, overload
from unicodedata import normalize

from skykit.engine.errors import FormatError, nearest
from skykit.engine.graphics.draw_list import Picture
from skykit.engine.platform import HasPlatform
from skykit.engine.sprites.animation import Animation

_EXPORT = "export it again with File > Export Sprite Sheet"
_USUAL_DELAY_MS = 100.0
_MOST_STEPS = 100_000  # in all the tags, with their repeats
_LARGEST = 2**24
_NOT_ZERO = 1e-9  # an anchor of exactly 0, 0 would count as none


class Aseprite:
    """A sheet from Aseprite: `Aseprite(stage, "hero")` reads `assets/art/hero.json`.

    `sheet[0]` is a frame, `sheet["walk"]` is the animation with that tag, and `len(sheet)` counts the frames.
    `anchor` is the point of the sprite's canvas that lands where it is drawn, by default its middle. A file
    that cannot be read raises a ValueError that says why.
    """

    animation: Animation
    """All the frames in order, as a loop."""
    tags: dict[str, Animation]
    """Each tag's animation, by name."""

    def __init__(self, stage: HasPlatform, name: str, *, anchor: tuple[float, float] | None = None) -> None:
        self._path = f"art/{name.removesuffix('.json')}.json"
        data = stage.platform.read_asset(self._path)
        try:
            frames, meta = _parse(data)
            image = _image_name(stage, self._path, meta)
            self._frames = tuple(_picture(image, frame, anchor) for frame in frames)
            delays_ms = tuple(max(1.0, _number(each, "duration", _USUAL_DELAY_MS)) for each in frames)
            self.animation = Animation(self._frames, range(len(frames)), delays_ms=delays_ms)
            self.tags = _tags(meta, self.animation)
        except FormatError as error:
            raise FormatError(f"assets/{self._path}: {error}") from None

    def __len__(self) -> int:
        return len(self._frames)

    def __iter__(self) -> Iterator[Picture]:
        return iter(self._frames)

    @overload
    def __getitem__(self, key: int) -> Picture: ...
    @overload
    def __getitem__(self, key: str) -> Animation: ...
    def __getitem__(self, key: int | str) -> Picture | Animation:
        if not isinstance(key, str):
            if not -len(self) <= key < len(self):
                raise IndexError(f"assets/{self._path} has frames 0 to {len(self) - 1}, and no frame {key}")
            return self._frames[key]
        if key not in self.tags:
            hint = nearest(key, self.tags) or ": tick Tags when you export it"
            raise LookupError(f"assets/{self._path} has no tag {key!r}{hint}")
        return self.tags[key]


class _Record(dict[str, Any]):
    """Frames in the hash form can share a name, and must all be kept."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.every_value = [value for _, value in pairs]


def _parse(data: bytes) -> tuple[list[Any], Any]:
    try:
        root = json.loads(data, object_pairs_hook=_Record)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is not JSON ({error}); {_EXPORT}") from None
    frames = _part(root, "frames")
    frames = frames.every_value if isinstance(frames, _Record) else frames
    if not frames or not isinstance(frames, list):
        raise FormatError(f"it has no frames; {_EXPORT}")
    return frames, _part(root, "meta", {})


def _part(record: Any, key: str, usual: Any = None) -> Any:
    found = record.get(key, usual) if isinstance(record, dict) else None
    if found is None:
        raise FormatError(f"{key!r} is missing; {_EXPORT}")
    return found


def _number(record: Any, key: str, usual: float | None = None) -> float:
    found = _part(record, key, usual)
    try:
        if abs(float(found)) <= _LARGEST:
            return float(found)
    except (TypeError, ValueError, OverflowError):
        pass
    raise FormatError(f"{key!r} is not a number of ordinary size; {_EXPORT}")


def _image_name(stage: HasPlatform, path: str, meta: Any) -> str:
    """Some versions write the image's whole path on the artist's machine, and files get renamed in pairs."""
    folder, named = posixpath.dirname(path), str(_part(meta, "image", "")).replace("\\", "/")
    own = path.removesuffix(".json") + (posixpath.splitext(named)[1] or ".png")
    paths = [posixpath.normpath(f"{folder}/{each}") for each in (named, posixpath.basename(named)) if each]
    for each in (*paths, own):
        try:
            if each.startswith("art/") and stage.platform.read_asset(each):
                return posixpath.splitext(each.removeprefix("art/"))[0]
        except (OSError, ValueError):
            continue
    raise FormatError(f"its image {posixpath.basename(named or own)!r} is missing; put it beside this file")


def _picture(image: str, frame: Any, anchor: tuple[float, float] | None) -> Picture:
    x, y, width, height = (_number(_part(frame, "frame"), key) for key in "xywh")
    if frame.get("rotated"):
        raise FormatError("it has rotated frames; pack it without rotation")
    if min(x, y) < 0 or min(width, height) <= 0:
        raise FormatError(f"a frame has no size, or lies outside the image; {_EXPORT}")
    canvas, trimmed = _part(frame, "sourceSize", {}), _part(frame, "spriteSourceSize", {})
    anchor_x, anchor_y = anchor or (_number(canvas, "w", width) / 2, _number(canvas, "h", height) / 2)
    # Inner padding makes a frame larger than what was trimmed, by the same amount on each side.
    anchor_x += (width - _number(trimmed, "w", width)) / 2 - _number(trimmed, "x", 0)
    anchor_y += (height - _number(trimmed, "h", height)) / 2 - _number(trimmed, "y", 0)
    return Picture(image, x, y, width, height, anchor_x, anchor_y if anchor_x or anchor_y else _NOT_ZERO)


def _tags(meta: Any, whole: Animation) -> dict[str, Animation]:
    found, steps_left = _part(meta, "frameTags", []), _MOST_STEPS
    if not isinstance(found, list):
        raise FormatError(f"'frameTags' is not a list; {_EXPORT}")
    tags: dict[str, Animation] = {}
    for tag in found:
        name = normalize("NFC", str(_part(tag, "name")))
        first, last = int(_number(tag, "from")), int(_number(tag, "to"))
        if not 0 <= first <= last < len(whole.steps):
            raise FormatError(f"the tag {name!r} has frames that are not in it; export all, with empty ones")
        repeats = max(0, int(_number(tag, "repeat", 0)))
        steps_left -= (last - first + 1) * (repeats or 2)
        if steps_left < 0:
            raise FormatError(f"its tags are over the limit of {_MOST_STEPS:,} steps; repeat them less")
        steps = _steps(list(range(first, last + 1)), str(tag.get("direction", "forward")), repeats)
        delays_ms = tuple(whole.delays_ms[step] for step in steps)
        tags.setdefault(name, Animation(whole.sheet, tuple(steps), loops=not repeats, delays_ms=delays_ms))
    return tags


def _steps(frames: list[int], direction: str, repeats: int) -> list[int]:
    """With no `repeats`, one round of a loop. In a ping-pong, each way counts as a repeat."""
    if direction not in ("forward", "reverse", "pingpong", "pingpong_reverse"):
        raise FormatError(f"a tag has the unknown direction {direction[:40]!r}; {_EXPORT}")
    if direction.endswith("reverse"):
        frames.reverse()
    if not direction.startswith("pingpong") or len(frames) == 1:
        return frames * (repeats or 1)
    there_and_back = frames + frames[-2:0:-1]
    return (there_and_back * repeats)[: repeats * (len(frames) - 1) + 1] if repeats else there_and_back
