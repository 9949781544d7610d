"""Texture atlases, whose frames are found by name."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from itertools import count, takewhile

from skykit.engine.errors import FormatError, nearest
from skykit.engine.graphics.draw_list import Picture
from skykit.engine.platform import HasPlatform, Platform
from skykit.engine.sprites import atlas_files as files
from skykit.engine.sprites.animation import Animation


class Atlas:
    """Frames by name, from TexturePacker's JSON or Starling's XML: `Atlas(stage, "things")["coin"]`.

    It reads `assets/art/things.json` or `things.xml`. A name needs no extension; `in`, `len` and `for` work
    on the names. A frame is placed by its pivot in the file, or else by its middle. `pivot` replaces that for
    every frame, as a share of its untrimmed size: (0.5, 1) is the feet. A file that cannot be read, or can be
    read in two ways, raises a ValueError that says why.
    """

    def __init__(self, stage: HasPlatform, name: str, *, pivot: tuple[float, float] | None = None) -> None:
        paths = _first_files(stage.platform, name)
        self._path = paths[0]
        whole_names: dict[str, Picture] = {}
        self._listed: dict[str, list[str]] = {}
        for path in paths:
            file = files.read_atlas(stage.platform, path)
            with files.reading(path):
                for frame in file.frames:
                    if not frame.name:
                        raise FormatError("a frame has no name; `Aseprite` reads frames by their numbers")
                    picture = frame.anchored(pivot and (pivot[0] * frame.size[0], pivot[1] * frame.size[1]))
                    if whole_names.setdefault(frame.name, picture) != picture:
                        raise FormatError(f"two frames are called {frame.name!r}; give each its own name")
                for key in file.animations if isinstance(file.animations, dict) else ():
                    names = [files.composed(each) for each in files.listed(file.animations, key)]
                    self._listed[files.composed(key)] = names
                for other in files.listed(file.meta, "related_multi_packs"):
                    beside = posixpath.join(posixpath.dirname(path), files.composed(other))
                    if not files.files_named(stage.platform, beside.removeprefix("art/")):
                        raise FormatError(f"its other part {other!r} is missing; put it beside this file")
                    paths += [beside] * (beside not in paths)
        uses = Counter(map(files.without_extension, whole_names))
        self._frames = {
            short if uses[short := files.without_extension(whole)] == 1 else whole: picture
            for whole, picture in whole_names.items()
        }
        self._by_any_name = whole_names | self._frames
        self._numbered: dict[str, list[tuple[int, str]]] = {}
        for whole in whole_names:
            stem, number = files.split_number(whole)
            if number is not None:
                self._numbered.setdefault(stem, []).append((number, whole))
        self._animations: dict[tuple[str, float, bool], Animation] = {}

    def __len__(self) -> int:
        return len(self._frames)

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __contains__(self, name: object) -> bool:
        return name in self._by_any_name

    def __getitem__(self, name: str) -> Picture:
        if name not in self._by_any_name:
            is_many = name in self._numbered
            hint = f": write .animation({name!r})" if is_many else nearest(name, self._frames)
            raise LookupError(f"assets/{self._path} has no frame {name!r}{hint}")
        return self._by_any_name[name]

    def animation(self, name: str, delay_ms: float = 100.0, *, loops: bool = True) -> Animation:
        """The frames that are called this and a number, such as "walk_1" to "walk_12", in that order.

        An animation that the file lists under this name comes first.
        """
        key = name, delay_ms, loops
        if key not in self._animations:
            frames = tuple(self[each] for each in self._listed.get(name) or self._in_order(name))
            self._animations[key] = Animation(frames, range(len(frames)), delay_ms, loops=loops)
        return self._animations[key]

    def _in_order(self, name: str) -> list[str]:
        stem = files.split_number(f"{name} 0")[0]  # "walk_" means "walk"
        if stem not in self._numbered:
            hint = nearest(name, [*self._numbered, *self._listed])
            raise LookupError(f"assets/{self._path} has no frames called {name!r} and a number{hint}")
        by_number: dict[int, str] = {}
        for number, whole in sorted(self._numbered[stem]):
            if (other := by_number.setdefault(number, whole)) != whole:
                both = f"{other!r} and {whole!r} are both frame {number} of {name!r}"
                raise FormatError(f"assets/{self._path}: {both}; rename one")
        return list(by_number.values())


def _first_files(platform: Platform, name: str) -> list[str]:
    """The file of that name, or else the parts of a multipack: "things-0", "things-1" and so on."""
    if whole := _file(platform, name):
        return [whole]
    for first in 0, 1:
        if parts := list(takewhile(bool, (_file(platform, f"{name}-{part}") for part in count(first)))):
            return parts
    return [f"art/{name}" if name.endswith((".json", ".xml")) else f"art/{name}.json"]  # which is missing


def _file(platform: Platform, name: str) -> str:
    found = files.files_named(platform, name)
    if len(found) > 1:
        raise FormatError(f"assets/art has both {name}.json and {name}.xml: give the extension too")
    return found[0] if found else ""
