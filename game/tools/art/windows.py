"""The windows of the buildings in the foreground, dark and lit, and the textures of their walls."""

from collections.abc import Callable

from game.graphics.city.art import DARK_WINDOWS, TEXTURES, WINDOWS
from game.tools.art.svg import circle, faded, path, polygon, radial, rect, sheet_of, stroke

_INK, _WHITE = "#150f30", "#fff"
_DARK = ("#16133a", "#221f52")
_HOME = ("#ffcd80", "#ffb066", "#ffdfa4", "#f78fa0")
_WORKS = ("#ffb95e", "#f0a04c", "#86e0d0", "#ffd48c")
_TOWER = ("#ffd490", "#ffbc88", "#ffe6b4", "#a8d4ff")
# Who is at home, standing on y = 0: nobody, somebody, a cat and a lamp.
_FIGURES = (
    "",
    circle(2, -13, 3.4, _INK) + path("M-4 0V-5Q2 -12 8 -5V0Z", _INK),
    path("M-4 0Q-6 -5 -3 -7V-13L-1 -11H1L3 -13V-7Q6 -4 5 0Z", _INK),
    path("M-1 0V-2H2V-8H-2L0 -14H6L8 -8H4V-2H7V0Z", _INK),
)


def sheet() -> str:
    frames = {TEXTURES[name]: shapes for name, shapes in _textures().items()}
    for kind, (draw, lights) in _KINDS.items():
        for frame, glass in enumerate((*_DARK, *lights)):
            is_lit, name = frame >= DARK_WINDOWS, f"{kind}{frame}"
            glow = radial(name, 31, glass, 0.5, 0.36, 0.1, 0) + circle(0, 0, 31, f"url(#{name})")
            frames[WINDOWS[kind][frame]] = (glow if is_lit else "") + draw(glass, frame)
    return sheet_of(frames)


def _figure(frame: int, sill: float) -> str:
    shapes = _FIGURES[frame - DARK_WINDOWS] if frame > DARK_WINDOWS else ""
    return f'<g transform="translate(0 {sill})">{shapes}</g>' if shapes else ""


def _arched(glass: str, frame: int) -> str:
    curtains = path("M-10 -8Q-8 -16 -2 -17Q-3 -2 -10 4ZM10 -8Q8 -16 2 -17Q3 -2 10 4Z", "#d8506a")
    return (
        faded(0.17, path("M-13 16V-7A13 13 0 0 1 13 -7V16Z", _WHITE))
        + path("M-10 16V-7A10 10 0 0 1 10 -7V16Z", glass)
        + (faded(0.6, curtains) if frame in (1, 2) else _figure(frame, 16))
        + stroke("M0 -17V-5M-10 -5H10" + ("M0 -5V16" if frame < 3 else ""), _INK, 1.4)
        + faded(0.4, rect(-14, 16, 28, 3, "#ffd8d0", 1))
    )


def _shuttered(glass: str, frame: int) -> str:
    paint = ("#2f7a80", "#3a5a9c", "#a8485c")[frame % 3]
    slats = "".join(f"M{x} {y}h4" for x in (-16, 12) for y in range(-10, 13, 5))
    flowers = "".join(circle(x, 12 - x % 3, 3.2, "#2f7a5c") for x in (-8, -3, 3, 8)) + "".join(
        circle(x, 10 - x % 4, 1.5, "#ff8fb0") for x in (-7, 0, 6)
    )
    awning = polygon("#e8d0c8", -12, -19, 12, -19, 16, -9, -16, -9) + "".join(
        polygon("#c8485c", x * 0.75, -19, x * 0.75 + 3.4, -19, x + 4.6, -9, x, -9) for x in (-16, -7, 2, 11.4)
    )
    return (
        rect(-9, -14, 18, 29, glass)
        + _figure(frame, 15)
        + stroke("M-9 -4H9M0 -14V-4", _INK, 1.3)
        + rect(-18, -14, 8, 29, paint, 1)
        + rect(10, -14, 8, 29, paint, 1)
        + faded(0.4, stroke(slats, _INK, 1.2))
        + (flowers + rect(-12, 14, 24, 5, "#8a4a48", 1) if frame in (0, 2) else "")
        + (awning if frame == 3 else faded(0.25, rect(-12, -18, 24, 3, _WHITE)))
    )


def _balcony(glass: str, frame: int) -> str:
    rails = "M-18 7H18" + "".join(f"M{x} 7V19" for x in range(-18, 19, 6))
    towel = rect(3, 6, 10, 11, ("#5a9ad0", "#e07a8c")[frame % 2], 1) if frame in (1, 2) else ""
    return (
        faded(0.15, rect(-15, -19, 30, 38, _WHITE, 2))
        + rect(-13, -17, 26, 36, glass, 1)
        + faded(0.22, rect(-13, -17, 26, 6 + frame * 5 % 12, _INK))
        + _figure(frame, 12)
        + stroke("M-4 -17V19", _INK, 1.3)
        + stroke(rails, "#2a1c48", 1.5)
        + faded(0.4, rect(-20, 19, 40, 3, "#ffd8d0", 1))
        + towel
    )


def _factory(glass: str, frame: int) -> str:
    dim = "".join(rect(-16 + 8 * (n % 4), -16 + 11 * (n // 4), 8, 11, _INK) for n in (frame, frame * 5 % 12))
    bars = "M-8 -19V17M0 -20V17M8 -19V17M-16 -5H16M-16 6H16"
    return (
        path("M-16 17V-16Q0 -23 16 -16V17Z", glass)
        + faded(0.3, dim)
        + stroke(bars, "#101430", 1.5)
        + faded(0.25, rect(-18, 17, 36, 3, "#c8e0ff"))
    )


def _strip(glass: str, frame: int) -> str:
    if frame == 1:  # a fan
        blades = path("M0 0L-3 -10H4ZM0 0L10 -3V4ZM0 0L3 10H-4ZM0 0L-10 3V-4Z", "#4a6088")
        return rect(-14, -14, 28, 28, "#31446c", 3) + circle(0, 0, 11.5, "#0a0e24") + blades
    return (
        rect(-20, -11, 40, 21, "#31446c", 2)
        + rect(-18, -9, 36, 17, glass)
        + _figure(frame % 4, 10)
        + stroke("M-6 -9V8M7 -9V8", "#101430", 1.5)
    )


def _cargo(glass: str, frame: int) -> str:
    """A container has doors or a shipper's mark, or else somebody lives in it."""
    if frame == 0:
        return faded(0.3, stroke("M-12 -21V20M-5 -21V20M5 -21V20M12 -21V20M-12 5h5M7 5h5", "#dce8ff", 1.6))
    if frame == 1:
        waves = "M-14 -6q4.5 -6 9 0t9 0t9 0M-14 2q4.5 -6 9 0t9 0t9 0M-14 11H2M7 11H13"
        return faded(0.5, stroke(waves, "#dce8ff", 2.6))
    return rect(-15, -13, 30, 24, "#101430", 3) + rect(-13, -11, 26, 20, glass, 2) + _figure(frame, 9)


def _lancet(glass: str, frame: int) -> str:
    stained = polygon("#ff7aa0", 0, -13, 8, -4, 0, 4, -8, -4) + path("M-9 20V8L0 14L9 8V20Z", "#6a9cf0")
    return (
        faded(0.18, path("M-12 20V-6Q-12 -18 0 -25Q12 -18 12 -6V20Z", _WHITE))
        + path("M-9 20V-6Q-9 -15 0 -21Q9 -15 9 -6V20Z", glass)
        + (faded(0.75, stained) if frame in (3, 4) else "")
        + stroke("M0 -8V20M-9 -2Q-5 -12 0 -8Q5 -12 9 -2M-9 8H9", "#1c1c50", 1.3)
        + path("M-13 23V20Q-7 17 0 19.5Q7 17 13 20V23Z", "#c4ccf4")
    )


def _deco(glass: str, frame: int) -> str:
    return (
        path("M-12 15V-14H-8V-19H8V-14H12V15Z", glass)
        + _figure(frame % 4, 15)
        + stroke("M-4 -19V15M4 -19V15M-12 -8H12", "#1c1c50", 1.3)
        + faded(0.45, stroke("M-11 20L-5.5 24L0 20L5.5 24L11 20", "#f0c890", 1.5))
    )


def _pane(glass: str, frame: int) -> str:
    """Glass from floor to ceiling, with the sky in it."""
    pane = rect(-21, -23, 42, 45, glass if frame >= DARK_WINDOWS else "#9cc4ff", 1)
    glint = polygon(_WHITE, -21, 12, 8 - 6 * frame, -23, 21 - 6 * frame, -23, -21, 22)
    desk = rect(-16, 13, 14, 2, _INK) + rect(-13, 5, 8, 6, _INK, 1) + rect(-10, 11, 2, 11, _INK)
    return (
        faded(0.78 if frame >= DARK_WINDOWS else 0.14 + 0.1 * frame, pane)
        + faded(0.12, glint)
        + (faded(0.7, desk) if frame in (2, 5) else faded(0.7, _figure(frame, 22)))
        + faded(0.5, stroke("M-21 -12H21", "#1c1c50", 1.4))
    )


_KINDS: dict[str, tuple[Callable[[str, int], str], tuple[str, ...]]] = {
    "arched": (_arched, _HOME),
    "shuttered": (_shuttered, _HOME),
    "balcony": (_balcony, _HOME),
    "factory": (_factory, _WORKS),
    "strip": (_strip, _WORKS),
    "cargo": (_cargo, _WORKS),
    "lancet": (_lancet, _TOWER),
    "deco": (_deco, _TOWER),
    "pane": (_pane, _TOWER),
}


def _textures() -> dict[str, str]:
    def blocks(width: int, height: int, *corners: tuple[int, int]) -> str:
        return "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y in corners)

    pale = blocks(11, 4, (-28, -26), (-22, -20), (6, -6), (18, -6), (12, 0), (-18, 20))
    dark = blocks(11, 4, (10, -28), (-30, 2), (-24, 8), (14, 22), (2, 22), (-8, -14))
    joints = blocks(64, 1, *((-32, y) for y in range(-32, 32, 16))) + blocks(
        1, 15, *((x + y % 32, y + 1) for x in (-24, 8) for y in range(-32, 32, 16))
    )
    return {
        "brick": faded(0.07, path(pale, _WHITE)) + faded(0.16, path(dark, "#000")),
        "ribs": faded(0.17, path(blocks(3, 64, *((x, -32) for x in range(-30, 32, 8))), "#000")),
        "stone": faded(0.14, path(joints, "#000")),
    }
