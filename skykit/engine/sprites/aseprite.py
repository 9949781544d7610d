"""Sprite sheets from Aseprite: an image, and a JSON file that lists its frames and tags."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, overload

from skykit.engine.errors import FormatError, nearest
from skykit.engine.graphics.draw_list import Picture
from skykit.engine.platform import HasPlatform
from skykit.engine.sprites import atlas_files as files
from skykit.engine.sprites.animation import Animation

_MOST_STEPS = 100_000  # in all the tags, with their repeats
_EXPORT_ALL = "export all the frames, and untick Ignore Empty"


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
        found = files.files_named(stage.platform, name)
        self._path = found[0] if found else f"art/{name.removesuffix('.json')}.json"
        file = files.read_atlas(stage.platform, self._path)
        self._frames = tuple(frame.anchored(anchor) for frame in file.frames)
        delays_ms = tuple(frame.delay_ms for frame in file.frames)
        self.animation = Animation(self._frames, range(len(self._frames)), delays_ms=delays_ms)
        with files.reading(self._path):
            self.tags = _tags(file, self.animation)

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


class _Tag(NamedTuple):
    name: str
    frames: range  # as the sprite's timeline counts them
    repeats: int
    direction: str

    @classmethod
    def read(cls, tag: Any) -> "_Tag":
        name, first, last = files.part(tag, "name"), files.number(tag, "from"), files.number(tag, "to")
        repeats, direction = max(0, int(files.number(tag, "repeat", 0))), str(tag.get("direction", "forward"))
        return cls(files.composed(name), range(int(first), int(last) + 1), repeats, direction)


def _tags(file: files.AtlasFile, whole: Animation) -> dict[str, Animation]:
    found = [_Tag.read(tag) for tag in files.listed(file.meta, "frameTags")]
    if sum(len(tag.frames) * (tag.repeats or 2) for tag in found) > _MOST_STEPS:
        raise FormatError(f"its tags are over the limit of {_MOST_STEPS:,} steps; repeat them less")
    places = _places([frame.name for frame in file.frames], found) if found else {}
    tags: dict[str, Animation] = {}
    for tag in found:
        if not tag.frames or not all(frame in places for frame in tag.frames):
            raise FormatError(f"the tag {tag.name!r} has frames that are not in it; {_EXPORT_ALL}")
        steps = tuple(_steps([places[frame] for frame in tag.frames], tag.direction, tag.repeats))
        delays_ms = tuple(whole.delays_ms[step] for step in steps)
        tags.setdefault(tag.name, Animation(whole.sheet, steps, loops=not tag.repeats, delays_ms=delays_ms))
    return tags


def _places(names: list[str], tags: list[_Tag]) -> dict[int, int]:
    """For each frame of the timeline, its place in the file.

    Tags count along the timeline even if the export left frames out, or holds several sprites. Only the
    frames' names, such as "hero 3.aseprite", show that.
    """
    split = [files.split_number(name) for name in names]
    in_order = {place: place for place in range(len(names))}
    has_usual_names = all(name.lower().endswith((".ase", ".aseprite")) for name in names)
    numbers = [number for _, number in split if number is not None]
    if len(set(names)) == 1:
        return in_order
    if len(numbers) == len(names) and all(one < other for one, other in pairwise(numbers)):
        last = max(tag.frames.stop for tag in tags)
        fits = last == len(names) or (last < len(names) and not has_usual_names)
        counts_from_one = numbers == list(range(1, len(names) + 1)) and fits
        if len({stem for stem, _ in split}) == 1 or numbers[0] == 0:
            return in_order if counts_from_one else {number: place for place, number in enumerate(numbers)}
    if by_tag := _places_by_tag(split, tags):
        return by_tag
    starts = [
        place
        for place, ((stem, number), (next_stem, next_number)) in enumerate(pairwise(split), 1)
        if (has_usual_names and stem != next_stem) or (next_number or 0) < (number or 0)
    ]
    if place := next((place for place in starts if all(tag.frames.start != place for tag in tags)), None):
        raise FormatError(
            f"{names[place]!r} starts another sprite or layer, and nothing says which of them a tag is for;"
            " export one sprite to a sheet, with its layers merged"
        )
    return in_order


def _places_by_tag(split: list[tuple[str, int | None]], tags: list[_Tag]) -> dict[int, int]:
    """Where frames are named after their tags, as in "hero #walk 0.aseprite". Otherwise it is empty."""
    longest_first = sorted(tags, key=lambda tag: -len(tag.name))
    groups: dict[str, list[int]] = {}
    for place, (stem, _) in enumerate(split):
        if owner := next((tag for tag in longest_first if _ends_with_word(stem, tag.name)), None):
            groups.setdefault(owner.name, []).append(place)
    places: dict[int, int] = {}
    for tag in tags:
        holds_another = any(each is not tag and each.frames.start in tag.frames for each in tags)
        if len(group := groups.get(tag.name, [])) == len(tag.frames):
            places |= zip(tag.frames, group, strict=True)
        elif group and not holds_another:
            count = f"has {len(tag.frames)} frames, but {len(group)} are named after it"
            raise FormatError(f"the tag {tag.name!r} {count}; {_EXPORT_ALL}, with the layers merged")
        else:
            return {}
    return places if len(places) == sum(len(tag.frames) for tag in tags) else {}


def _ends_with_word(text: str, word: str) -> bool:
    return text.endswith(word) and not text.removesuffix(word)[-1:].isalnum()


def _steps(frames: list[int], direction: str, repeats: int) -> list[int]:
    """With no `repeats`, one round of a loop. In a ping-pong, each way counts as a repeat."""
    if direction not in ("forward", "reverse", "pingpong", "pingpong_reverse"):
        raise FormatError(f"a tag has the unknown direction {direction[:40]!r}; {files.EXPORT}")
    if direction.endswith("reverse"):
        frames.reverse()
    if not direction.startswith("pingpong") or len(frames) == 1:
        return frames * (repeats or 1)
    there_and_back = frames + frames[-2:0:-1]
    return (there_and_back * repeats)[: repeats * (len(frames) - 1) + 1] if repeats else there_and_back
