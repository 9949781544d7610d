"""The little of SVG that both hosts draw alike: no filters, masks, text or `use`."""

from collections.abc import Iterable, Mapping

from skykit import Picture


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
    return tag(
        "polyline",
        points=_numbers(points),
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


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


def hex_colour(colour: int) -> str:
    return f"#{colour:06x}"


def _numbers(values: Iterable[float]) -> str:
    return " ".join(format(round(value, 1) + 0, "g") for value in values)
