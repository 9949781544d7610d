"""What stands on the roofs, each with its foot at (0, 0), and the smoke, pennants and birds among them."""

from collections.abc import Sequence
from math import pi, sin, tau

from game.graphics.city.art import BIRD_SHEET, PENNANT, PROP_SIDE, PROPS, SMOKE
from game.tools.art.ornaments import bowl, neon_word
from game.tools.art.svg import beam, circle, faded, line, path, placed, polygon, rect, sheet_of, stroke

_INK, _PLUM, _STEEL, _STONE = "#20164a", "#4a3480", "#48689c", "#3c4090"
_WARM, _BULB, _SNOW = "#ffc470", "#fff4d0", "#dfe4ff"
_CLOTHS = ("#f0789c", "#f4dcd8", "#5aa8e0", "#f0b060", "#68c0a8")


def sheet() -> str:
    frames = _old_town() | _docks() | _spires()
    frames["downlight"] = (
        beam("down", 0, 4 - PROP_SIDE, -20, 56, _WARM, 0)
        + rect(-10, -PROP_SIDE, 20, 4, _STEEL)
        + rect(-7, 4 - PROP_SIDE, 14, 2.6, _BULB, 1.3)
    )
    return sheet_of({PROPS[name].picture: shapes for name, shapes in frames.items()})


def moving() -> str:
    frames = {}
    for step in range(8):
        ages = [(puff + step / 8) / 4 for puff in range(4)]
        frames[SMOKE.pictures[step]] = "".join(
            circle(-12 * age * age + 2 * sin(9 * age), -48 * age, 3 + 8 * age, "#e8dcf8", 0.4 * (1 - age))
            for age in ages
        )
    for step in range(6):
        waves = [(20 - 6 * n, n * 0.55 * sin(n * 1.1 - tau * step / 6), 7 - n) for n in range(7)]
        upper = [value for x, y, half in waves for value in (x, y - 19 - half)]
        lower = [value for x, y, half in waves[::-1] for value in (x, y - 19 + half)]
        frames[PENNANT.pictures[step]] = polygon("#c88a6c", *upper, *lower)
    birds = (
        "M-9 -5L-3 -10Q1 -11 2 -14Q5 -17 7 -14L9 -13L7 -12Q8 -3 1 -3V0H0V-3Z",
        "M-9 -11L-2 -10Q3 -10 5 -7Q9 -7 8 -3L9 -1L6 -3Q3 -3 1 -3V0H0V-3Q-5 -4 -9 -11Z",
        "M-10 -8L-3 -10L-7 -22Q1 -19 2 -11Q6 -14 8 -11L10 -10L7 -9Q3 -3 -10 -8Z",
        "M-10 -10L2 -12Q6 -15 8 -12L10 -11L7 -10Q5 -7 2 -7Q0 -2 -5 0L-3 -8Z",
    )
    return sheet_of(frames | {BIRD_SHEET[n]: path(bird, "#b8b0dc") for n, bird in enumerate(birds)})


def _along(
    start: tuple[float, float], end: tuple[float, float], sag: float, count: int
) -> list[tuple[float, float]]:
    """Points on a hanging line, with both its ends."""
    shares = [n / (count + 1) for n in range(count + 2)]
    return [
        (start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t + sag * sin(pi * t))
        for t in shares
    ]


def _cord(points: Sequence[tuple[float, float]], ink: str) -> str:
    return line(ink, 1.1, *(value for point in points for value in point))


def _flags(points: Sequence[tuple[float, float]], ink: str, first: int = 0) -> str:
    return _cord(points, ink) + "".join(
        rect(x - 4, y, 8, 10, _CLOTHS[(n + first) % 5]) for n, (x, y) in enumerate(points[1:-1])
    )


def _bulbs(points: Sequence[tuple[float, float]]) -> str:
    colours = (_BULB, "#ff9cc0", _BULB, "#9ce0ff")
    return _cord(points, _INK) + "".join(
        circle(x, y + 3, 6, colours[n % 4], 0.22) + circle(x, y + 3, 2.2, colours[n % 4])
        for n, (x, y) in enumerate(points[1:-1])
    )


def _old_town() -> dict[str, str]:
    clothes = (
        "M-50 -53l20 4l-1 30l-21 -3Z",
        "M-23 -48h20l4 8l-5 2v16h-18v-16l-5 -2Z",
        "M7 -47l15 -1l3 28h-6l-4 -18l-2 19h-6Z",
        "M32 -50l9 -2l1 8l7 17l-19 3l3 -17Z",
    )
    leaves = (
        circle(-30, -40, 15, "#276060") + circle(-21, -31, 10, "#348074") + circle(-37, -28, 8, "#20505c")
    )
    return {
        "street-lamp": beam("street", 12, -94, 0, 52, _WARM, 0.3)
        + stroke("M-16 0V-88Q-16 -105 -2 -105T12 -100", _INK, 3.2)
        + rect(-20, -16, 8, 16, _INK, 2)
        + circle(12, -93, 4.6, _BULB)
        + path("M1 -93Q12 -110 23 -93Z", _INK),
        "tank": stroke("M-21 0L-17 -38M21 0L17 -38M-19 -18L17 -36M19 -18L-17 -36M-19 -17H19", _INK, 2.8)
        + rect(-24, -82, 48, 46, "#6a3858", 4)
        + rect(10, -82, 14, 46, "#a05868", 4)
        + faded(0.3, stroke("M-14 -80V-38M-4 -80V-38M6 -80V-38M16 -80V-38", _INK, 1))
        + stroke("M-24 -68H24M-24 -50H24", _INK, 2)
        + polygon(_INK, -29, -80, 0, -103, 29, -80)
        + polygon(_PLUM, 0, -103, 29, -80, 11, -80),
        "washing": stroke("M-59 0V-58M59 0V-58", _INK, 2.8)
        + _cord(_along((-59, -56), (59, -56), 9, 7), _INK)
        + "".join(path(cloth, _CLOTHS[(n + 1) % 5]) for n, cloth in enumerate(clothes)),
        "festoon": stroke("M-59 0V-78M59 0V-78", _INK, 2.8)
        + _bulbs(_along((-59, -76), (59, -76), 17, 8))
        + stroke("M-11 -21H11M0 -21V0M-30 -28V0M-30 -12H-19V0M30 -28V0M30 -12H19V0", _INK, 2.4)
        + rect(-2, -30, 3.4, 8, "#68c0a8", 1),
        "billboard": stroke("M-28 0V-44M28 0V-44M-28 -6L28 -38M28 -6L-28 -38", _INK, 2.4)
        + stroke("M-44 -44H44M-44 -84H44M-40 -90V-44M0 -90V-44M40 -90V-44", _INK, 1.8)
        + faded(0.6, rect(-44, -84, 88, 40, _INK))
        + placed(-25, -63, bowl())
        + neon_word("HOT", 17, -64, 4.6, "#ff5c9e"),
        "garden": leaves
        + stroke("M-30 -28V-10M16 0V-66M4 -18H28", _INK, 2.4)
        + polygon("#8a4858", -39, -12, -21, -12, -24, 0, -36, 0)
        + path("M-12 -50Q16 -84 44 -50Z", "#d8607c")
        + path("M5 -50Q16 -84 27 -50Z", "#f0d0d0"),
        "chimney": path("M-9 0L-8 -50H0L1 0ZM3 0L4 -34H11L12 0Z", "#6a3050")
        + path("M-3 0V-50H0L1 0ZM8 0V-34H11L12 0Z", "#a05060")
        + rect(-10, -54, 12, 5, _INK, 2)
        + rect(2, -38, 11, 5, _INK, 2),
        "aerial": stroke(
            "M0 0V-60M-13 -50L13 -56M-9 -56v10M-3 -58v11M4 -59v10M10 -60v9M-9 -36H9", _PLUM, 1.8
        ),
        "plant": circle(-4, -20, 8, "#276060")
        + circle(5, -18, 7, "#348074")
        + polygon("#8a4858", -8, -11, 8, -11, 6, 0, -6, 0),
    }


def _docks() -> dict[str, str]:
    lattice = "".join(f"M-40 {-y}l12 -8l-12 -8" for y in range(0, 80, 16))
    mesh = "".join(f"M{x} -52Q{x + 8} -30 {x * 0.7:g} {-8 - abs(x) / 3:.0f}" for x in range(-36, 37, 9))
    mesh += "".join(f"M-38 {y}Q0 {y + 16} 38 {y}" for y in range(-54, -20, 8))
    return {
        "dock-lamp": beam("dock", 0, -110, 0, 72, _WARM, 0.4)
        + stroke("M-22 0V-110Q-22 -121 -11 -121H0V-116M-22 -100L-8 -120", "#34507c", 3.2)
        + rect(-26, -14, 8, 14, "#34507c", 2)
        + circle(0, -109, 13, _WARM, 0.3)
        + circle(0, -109, 5.4, _BULB)
        + path("M-14 -109Q0 -127 14 -109Z", "#48689c"),
        "derrick": stroke("M-40 0V-84M-28 0V-84M-56 -76L56 -122M-34 -72L56 -118", "#a87c3c", 2.6)
        + stroke(lattice + "M-56 -76L-34 -112L56 -122M-34 -112V-84", "#a87c3c", 1.3)
        + rect(-60, -78, 14, 12, _STEEL, 2)
        + stroke("M52 -118V-72q-7 3 -4 9q5 4 8 -2", _STEEL, 1.6),
        "signal-mast": stroke("M0 0V-102M-14 -82H14", _STEEL, 2.8)
        + _flags(_along((0, -100), (-58, -4), 8, 5), _STEEL)
        + _flags(_along((0, -100), (58, -4), 8, 5), _STEEL, 2),
        "nets": stroke("M-40 0V-58M40 0V-58", _STEEL, 2.8)
        + stroke(mesh, "#4c8c98", 1)
        + "".join(rect(x - 2, y - 2, 5, 8, "#b06a50", 2.5) for x, y in ((-24, -48), (0, -45), (24, -48))),
        "cowl": path("M0 0V-24H-8V-42H0Q12 -42 12 -28V0Z", _STEEL)
        + rect(-12, -43, 7, 20, "#1a2848", 3.5)
        + stroke("M0 -10H12", "#1a2848", 1.6),
        "bollards": path("M-24 0V-14H-27V-19H-13V-14H-16V0ZM16 0V-14H13V-19H27V-14H24V0Z", _STEEL)
        + stroke("M-18 -11Q0 0 18 -11", "#a08860", 2),
        "flagpole": stroke("M0 0V-90M-9 0L0 -22L9 0", "#56609c", 2.2),
    }


def _spires() -> dict[str, str]:
    lanterns = "".join(
        circle(x, y + 10, 13, "#ffb890", 0.22)
        + rect(x - 6, y + 3, 12, 15, ("#ffd8b0", "#ffa8a8")[n % 2], 5)
        + stroke(f"M{x - 3:.1f} {y + 3:.1f}h6m-6 15h6m-3 0v4", "#2c2c70", 1.5)
        for n, (x, y) in enumerate(_along((-43, -80), (43, -80), 12, 3)[1:-1])
    )
    boughs = "".join(
        path(f"M0 {top}Q{half * 0.5} {top + 24} {half} {top + 32}Q0 {top + 40} {-half} {top + 32}"
             f"Q{-half * 0.5} {top + 24} 0 {top}Z", "#28587c")
        + stroke(f"M{3 - half} {top + 31}Q0 {top + 38} {half - 3} {top + 31}", _SNOW, 2.6)
        for top, half in ((-50, 28), (-70, 21), (-90, 14))
    )  # fmt: skip
    return {
        "bunting": stroke("M-59 0V-82M59 0V-64", _STONE, 2.8)
        + _flags(_along((-59, -80), (59, -62), 10, 9), _STONE)
        + _flags(_along((-59, -60), (59, -40), 12, 9), _STONE, 3),
        "lanterns": stroke("M-43 0V-82M43 0V-82", "#2c2c70", 2.8)
        + _cord(_along((-43, -80), (43, -80), 12, 7), "#2c2c70")
        + lanterns
        + stroke("M-20 -11H20M-20 -19H20M-16 -19V0M16 -19V0", "#2c2c70", 2.6),
        "fir": rect(-3, -16, 6, 16, _STONE) + boughs,
        "telescope": stroke("M-13 0L0 -32L13 0M0 -32V0", _STONE, 2.4)
        + placed(
            0,
            -37,
            rect(-24, -2.5, 14, 5, _STONE) + rect(-13, -5, 32, 10, "#a87c68", 1),
            rect(17, -6.5, 7, 13, _STONE, 1),
            turn=-32,
        ),
        "vane": stroke("M0 0V-48M-9 -30H9M-13 -42H13", _STONE, 2)
        + path("M-11 -58Q-5 -58 -3 -52H2L4 -60H8L10 -57L7 -56Q8 -45 0 -45T-11 -58Z", "#8c6878"),
        "balustrade": stroke("M-28 -19H28M-28 -19V0M28 -19V0", _STONE, 3)
        + stroke("".join(f"M{x} 0V-9q7 -12 14 0V0" for x in range(-28, 28, 14)), _STONE, 1.6),
    }
