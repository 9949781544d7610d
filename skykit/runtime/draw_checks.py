"""Finds a maker's mistakes in names and draw calls, in the same words for every host."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from numbers import Real
from typing import Any

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.platform import ComposeImage, PlayMusic, PlaySound, RegisterImage, Request
from skykit.runtime.assets import Assets

BUTTON_SOUNDS = ("tap", "focus", "back")  # buttons are silent in a project that lacks these


class DrawChecks:
    """Each picture is looked at once, so a frame that draws nothing new costs nothing."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._made: set[str] = set()
        self._pictures: list[Picture] = []
        self._count = 0

    def request(self, request: Request) -> None:
        match request:
            case PlaySound(name) if name not in BUTTON_SOUNDS:
                self._assets.sounds[name]
            case PlayMusic(name, _, layers) if name:
                for each in (name, *dict(layers)):
                    self._assets.sounds[each]
            case RegisterImage(name) | ComposeImage(name):
                self._made.add(name)

    def drawing(self, out: DrawList) -> None:
        if out.unentered:
            name = out.unentered[0]
            raise TypeError(f"out.{name} does nothing alone: draw within `with out.{name}(...):`")
        if out.pictures is not self._pictures:
            self._pictures, self._count = out.pictures, 0
        for picture in out.pictures[self._count :]:
            self.picture(picture)
        self._count = len(out.pictures)
        for font in out.fonts:
            self.font(font)

    def picture(self, picture: object) -> None:
        if not isinstance(picture, Picture):
            raise TypeError(
                f'{picture!r} is not a picture: take one from a sheet, as Sheet("hero", 16, 16)[0]'
            )
        if picture.image in self._made:
            return
        is_altered = picture.rotated or picture.colour_key is not None
        if is_altered and self._assets.pictures[picture.image].lower().endswith(".svg"):
            raise ValueError(f"{picture.image!r} is an SVG: only a bitmap has a colour key or rotated frames")
        width, height = self._assets.size(picture.image)
        if not (-picture.width < picture.x < width and -picture.height < picture.y < height):
            raise IndexError(
                f"this frame is at {picture.x:g}, {picture.y:g}, which is off the sheet:"
                f" {picture.image!r} is {width:g} by {height:g}"
            )

    def font(self, name: str) -> None:
        self._assets.fonts[name]


def careful_draw_list(checks: DrawChecks, kind: type[DrawList] = DrawList) -> DrawList:
    """A slow one, in which a mistake raises at once, and so from the line that made it."""
    out = kind()
    for name in (name for name in vars(DrawList) if not name.startswith("_")):
        setattr(out, name, _checked(getattr(out, name), checks))
    return out


def _checked(draw: Callable[..., Any], checks: DrawChecks) -> Callable[..., Any]:
    parameters = signature(draw).parameters

    @wraps(draw)
    def check_and_draw(*given: Any, **named: Any) -> Any:
        for name, value in (*zip(parameters, given, strict=False), *named.items()):
            if name == "picture":
                for each in value if isinstance(value, list | tuple) else [value]:
                    checks.picture(each)
            elif name == "font" and value:
                checks.font(value)
            elif name == "points":
                if not _are_points(value):
                    raise TypeError(f"out.{draw.__name__} needs numbers or pairs of them, not {value!r:.60}")
            elif name in parameters and parameters[name].annotation is float and not _is_number(value):
                raise TypeError(f"out.{draw.__name__} needs a number for {name}, not {value!r:.60}")
        return draw(*given, **named)

    return check_and_draw


def _are_points(points: Any) -> bool:
    return all(map(_is_number, points)) or all(
        hasattr(pair, "__len__") and len(pair) == 2 and all(map(_is_number, pair)) for pair in points
    )


def _is_number(value: object) -> bool:
    return isinstance(value, float | int | Real)
