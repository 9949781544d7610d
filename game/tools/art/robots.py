"""The four robots, standing on (0, 0) and facing right. Each has a silhouette and a colour of its own."""

from math import cos, radians, sin, tau

from game.scenes.journey.drawing.sheets import ROBOTS
from game.tools.art.svg import circle, line, placed, polygon, rect, sheet_of, tag

VISOR, EYE, STEEL = "#1d1640", "#fff3b0", "#c9c2f2"


def sheet() -> str:
    return sheet_of({ROBOTS[name]: shapes for name, shapes in frames().items()})


def frames() -> dict[str, str]:
    drawn = {
        "flat": rect(-17, -8, 34, 8, "#b8384e", 4)
        + rect(-16, -9, 32, 6, "#ff6b5c", 3)
        + rect(2, -7, 10, 2.4, VISOR, 1),
        "shell": placed(0, 6, _dome()),
        "stir": placed(0, 3, _dome()) + circle(8, -1.5, 1.8, EYE) + circle(3, -1.5, 1.8, EYE),
    }
    drawn |= {"frog": _frog(0), "frog-leaping": _frog(1)}
    for frame in range(4):
        phase = tau * frame / 4
        drawn |= {
            f"walker-{frame}": _walker(phase),
            f"shelled-{frame}": _shelled(phase),
            f"winged-{frame}": _shelled(0) + _wings(phase),
            f"spiked-{frame}": _spiked(phase),
        }
    return drawn


def _feet(phase: float, spread: float) -> str:
    return "".join(
        placed(
            side * spread + 3.5 * cos(phase) * side,
            -max(0.0, 2.5 * sin(phase) * side),
            rect(-1.6, -9, 3.2, 7, "#8f86cf") + rect(-4, -4, 9, 4, STEEL, 2),
        )
        for side in (-1, 1)
    )


def _walker(phase: float) -> str:
    body = (
        line(STEEL, 1.6, -5, -20, -7, -26) + circle(-7, -26.5, 2.2, EYE),
        rect(-13, -21, 26, 21, "#b8384e", 6) + rect(-11.5, -21, 24.5, 18, "#ff6b5c", 6),
        rect(-4, -16.5, 16, 9, VISOR, 4),
        polygon(EYE, -1, -14.6, 3.6, -12.6, 3.6, -9.6, -1, -9.6)
        + polygon(EYE, 10, -14.6, 5.8, -12.6, 5.8, -9.6, 10, -9.6),
    )
    return _feet(phase, 5.5) + placed(0, -6 - abs(sin(phase)), *body, turn=3 * cos(phase))


def _dome() -> str:
    """Armour in hinged bands, like a woodlouse's."""
    bands = "".join(
        tag("path", d=f"M{x} -7A{width} 20 0 0 1 {x + 2 * width} -7Z", fill=colour)
        for x, width, colour in (
            (-15, 15, "#5aa83c"),
            (-10, 12.5, "#86cc42"),
            (-3, 9, "#b4ec58"),
            (5, 5, "#e0ff9a"),
        )
    )
    return (
        bands
        + rect(-15.5, -9.5, 31, 3.5, "#3a6e40", 1.7)
        + circle(0, -9, 3.4, STEEL)
        + circle(0, -9, 1.3, VISOR)
    )


def _shelled(phase: float) -> str:
    stalk = (
        line(STEEL, 2.4, 10, -9, 16, -12, 17, -19) + circle(17, -21, 5, VISOR) + circle(18.4, -21, 2.4, EYE)
    )
    wheels = "".join(
        placed(x, -4, circle(0, 0, 4, STEEL), line(VISOR, 1.2, -2.4, 0, 2.4, 0), turn=phase / tau * 180)
        for x in (-9, 0, 9)
    )
    return placed(0.8 * cos(phase), 0, stalk) + wheels + placed(-1, 0, _dome())


def _wings(phase: float) -> str:
    blade = polygon("#d8fbff", 0, 0, -12, -5, -25, -2, -12, 3) + line("#7ac8e8", 1, -2, 0, -22, -1.5)
    beat = 24 + 22 * sin(phase)
    return placed(
        -2, -27, placed(0, 0, blade, turn=beat), placed(0, 0, blade, turn=180 - beat), circle(0, 0, 3, STEEL)
    )


def _spiked(phase: float) -> str:
    spikes = "".join(
        placed(
            12 * sin(radians(angle)),
            -15 - 11 * cos(radians(angle)),
            polygon("#ffd6dc", -4, 1, 0, -9.5, 4, 1) + polygon("#ff4d6a", 0, -9.5, 4, 1, 0.6, 1),
            turn=angle,
        )
        for angle in (-80, -40, 0, 40, 80)
    )
    body = circle(0, -15, 12.5, "#8a2ca8") + circle(0.8, -16, 11.4, "#d04ee0")
    face = rect(-2, -19, 14, 8, VISOR, 4) + polygon("#ff8a9c", 1, -17.4, 9.6, -15.4, 9.6, -13, 1, -13)
    return _feet(phase, 5) + placed(0, -abs(sin(phase)), spikes, body, face)


def _frog(stretch: float) -> str:
    """The Lab's hopper."""
    leg = line(
        "#1a9e94",
        6,
        -10,
        -16,
        2 - 20 * stretch,
        -13 + 4 * stretch,
        -16 - 6 * stretch,
        -3,
        -2 - 24 * stretch,
        -3,
    )
    body = (
        rect(-21, -38, 44, 30, "#35e0c8", 14) + rect(-2, -22, 22, 13, "#d8fff8", 6.5),
        circle(10, -39, 10, "#35e0c8") + circle(11, -40, 7, VISOR) + circle(13, -40, 3, EYE),
        line(VISOR, 1.8, 8, -25, 21, -27),
    )
    return (
        line("#1a9e94", 5, 10, -14, 13, -3 - 6 * stretch, 19, -3 - 8 * stretch)
        + placed(0, 0, *body, turn=-10 * stretch)
        + leg
    )
