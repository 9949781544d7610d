"""Whatever stands taller than a tile: checkpoints and the goal."""

from game.scenes.journey.drawing.sheets import POSTS
from game.tools.art.courier import TEAL
from game.tools.art.svg import circle, line, polygon, rect, sheet_of, tag


def sheet() -> str:
    return sheet_of({POSTS[name]: shapes for name, shapes in frames().items()})


def frames() -> dict[str, str]:
    glow = "".join(circle(0, -62, radius, TEAL, 0.13) for radius in (30, 22, 15))
    return {
        "checkpoint": _lantern("#5c4a8e"),
        "checkpoint-lit": glow + _lantern("#a8fff0"),
        "goal": _postbox(),
    }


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
