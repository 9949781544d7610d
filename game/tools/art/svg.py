"""The little of SVG that both hosts draw alike: no filters, masks, text or `use`."""

from collections.abc import Iterable, Mapping, Sequence

from skykit import Picture

_ROUND = {"stroke_linecap": "round", "stroke_linejoin": "round"}


def tag(name: str, *children: str, **attributes: float | str) -> str:
    text = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else format(round(value, 2) + 0, "g")}"'
        for key, value in attributes.items()
    )
    return f"<{name}{text}>{''.join(children)}</{name}>" if children else f"<{name}{text}/>"


def document(width: int, height: int, parts: Iterable[str]) -> str:
    lines = "".join(f"\n{part}" for part in parts) + "\n"
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    return tag("svg", lines, xmlns="http://www.w3.org/2000/svg", **size) + "\n"  # type: ignore[arg-type]


def sheet_of(frames: Mapping[Picture, str]) -> str:
    """Each frame's shapes, with (0, 0) at its picture's anchor."""
    width = max(frame.x + frame.width for frame in frames)
    height = max(frame.y + frame.height for frame in frames)
    parts = (placed(at.x + at.anchor_x, at.y + at.anchor_y, shapes) for at, shapes in frames.items())
    return document(int(width), int(height), parts)


def rect(x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **({"rx": radius} if radius else {}))


def circle(x: float, y: float, radius: float, fill: str, opacity: float = 1) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **({"opacity": opacity} if opacity < 1 else {}))


def polygon(fill: str, *points: float) -> str:
    return tag("polygon", points=_numbers(points), fill=fill)


def line(colour: str, width: float, *points: float) -> str:
    return tag("polyline", points=_numbers(points), fill="none", stroke=colour, stroke_width=width, **_ROUND)


def path(outline: str, fill: str) -> str:
    return tag("path", d=outline, fill=fill)


def stroke(outline: str, colour: str, width: float) -> str:
    return tag("path", d=outline, fill="none", stroke=colour, stroke_width=width, **_ROUND)


def faded(opacity: float, *children: str) -> str:
    return tag("g", *children, opacity=opacity)


def placed(x: float, y: float, *children: str, turn: float = 0, scale: float = 1) -> str:
    transform = f"translate({_numbers((x, y))})"
    if turn:
        transform += f" rotate({turn:.1f})"
    if scale != 1:
        transform += f" scale({scale:g})"
    return tag("g", *children, transform=transform)


def fade(name: str, top: float, bottom: float, *colours: str) -> str:
    """A vertical gradient, to fill with as `url(#name)`."""
    stops = [tag("stop", offset=n / (len(colours) - 1), stop_color=each) for n, each in enumerate(colours)]
    return tag(
        "linearGradient", *stops, id=name, gradientUnits="userSpaceOnUse", x1=0, y1=top, x2=0, y2=bottom
    )


def radial(name: str, radius: float, colour: str, *opacities: float) -> str:
    """A gradient outward from (0, 0), to fill with as `url(#name)`."""
    stops = _stops(colour, opacities)
    return tag("radialGradient", *stops, id=name, gradientUnits="userSpaceOnUse", cx=0, cy=0, r=radius)


def beam(name: str, x: float, start: float, end: float, spread: float, colour: str, left: float) -> str:
    """A cone of light from one height to another, where the share `left` of it is left."""
    stops = _stops(colour, (0.3, 0.11 + 0.1 * left, 0.2 * left))
    paint = tag(
        "linearGradient", *stops, id=name, gradientUnits="userSpaceOnUse", x1=0, y1=start, x2=0, y2=end
    )
    return paint + "".join(
        polygon(f"url(#{name})", x - 7, start, x + 7, start, x + half, end, x - half, end)
        for half in (spread, spread * 0.8, spread * 0.55)
    )


def _stops(colour: str, opacities: Sequence[float]) -> list[str]:
    last = len(opacities) - 1
    return [
        tag("stop", offset=n / last, stop_color=colour, stop_opacity=each) for n, each in enumerate(opacities)
    ]


def hex_colour(colour: int) -> str:
    return f"#{colour:06x}"


def _numbers(values: Iterable[float]) -> str:
    return " ".join(format(round(value, 1) + 0, "g") for value in values)
