"""Whatever stands taller than a tile: checkpoints, the goal, and the clutter of docks and spires."""

from game.scenes.journey.drawing.sheets import POSTS
from game.tools.art.courier import TEAL
from game.tools.art.svg import circle, line, polygon, rect, sheet_of, tag


def sheet() -> str:
    return sheet_of({POSTS[name]: shapes for name, shapes in frames().items()})


def frames() -> dict[str, str]:
    glow = "".join(circle(0, -62, radius, TEAL, 0.13) for radius in (30, 22, 15))
    drawn = {
        "checkpoint": _lantern("#5c4a8e"),
        "checkpoint-lit": glow + _lantern("#a8fff0"),
        "goal": _postbox(),
    }
    for district, props in (("docks", _docks("#16305a")), ("spires", _spires("#48509e"))):
        drawn |= {f"{district}-{frame}": prop for frame, prop in enumerate(props)}
    return drawn


def _lantern(glass: str) -> str:
    return (
        rect(-2, -54, 4, 54, "#cfc6f5")
        + rect(-7, -6, 14, 6, "#cfc6f5", 2)
        + polygon("#cfc6f5", -10, -72, 10, -72, 7, -51, -7, -51)
        + polygon(glass, -7.4, -69.5, 7.4, -69.5, 5, -54, -5, -54)
        + polygon(TEAL, -12, -71, 0, -80, 12, -71)
    )


def _postbox() -> str:
    letter = rect(-9, -33, 18, 12, "#fff", 2) + line("#1a9e94", 1.4, -8, -32, 0, -26, 8, -32)
    return "".join(
        (
            *(circle(0, -46, radius, TEAL, 0.09) for radius in (46, 36)),
            rect(17, -112, 3, 112, "#cfc6f5") + circle(18.5, -113, 3.4, "#ffcf5a"),
            tag("path", d="M20 -108Q32 -112 45 -105L38 -98L45 -89Q32 -95 20 -90Z", fill="#ff5c93"),
            rect(-17, -58, 34, 56, "#1a9e94", 5) + rect(-14, -58, 31, 52, TEAL, 5),
            tag("path", d="M-20 -55A20 15 0 0 1 20 -55Z", fill="#a8fff0")
            + rect(-20, -6, 40, 6, "#1a9e94", 2),
            rect(-10, -47, 21, 5, "#1d1640", 2.5) + letter,
        )
    )


def _docks(ink: str) -> list[str]:
    lamp = line(ink, 3, -8, 0, -8, -84, -2, -92, 14, -92) + rect(8, -92, 14, 5, ink, 2)
    beam = tag("g", polygon("#ffe3a8", 10, -87, 20, -87, 44, 0, -14, 0), opacity=0.07)
    return [
        beam + lamp + rect(10, -87, 10, 2, "#ffe3a8", 1),
        rect(-22, -16, 9, 16, ink)
        + rect(-25, -20, 15, 6, ink, 3)
        + rect(13, -16, 9, 16, ink)
        + rect(10, -20, 15, 6, ink, 3)
        + tag("path", d="M-16 -13Q0 0 16 -13", fill="none", stroke=ink, stroke_width=2),
        line(ink, 2.4, 0, 0, 0, -70)
        + line(ink, 1.2, -20, 0, 0, -62, 20, 0)
        + polygon(ink, 0, -70, 22, -64, 0, -57),
        line(ink, 2, -30, 0, -30, -20, 30, -20, 30, 0)
        + line(ink, 2, 0, 0, 0, -20)
        + line(ink, 1.4, -30, -10, 30, -10),
    ]


def _spires(ink: str) -> list[str]:
    return [
        polygon(ink, -7, 0, 0, -104, 7, 0)
        + rect(-10, -40, 20, 3, ink, 1.5)
        + circle(0, -104, 2.4, "#ff9ab4"),
        line(ink, 3, 0, 0, 0, -26)
        + tag("path", d="M-18 -46A22 22 0 0 0 14 -20Z", fill=ink)
        + line(ink, 1.4, -2, -33, 10, -48),
        line(ink, 2, 0, 0, 0, -62)
        + line(ink, 2, -14, -50, 14, -50)
        + polygon(ink, 12, -55, 21, -50, 12, -45)
        + polygon(ink, -20, -56, -12, -50, -20, -44),
        polygon(ink, -16, 0, -12, -26, 0, -58, 12, -26, 16, 0)
        + polygon("#dfe6ff", -5, -45, 0, -58, 5, -45, 0, -41),
    ]
