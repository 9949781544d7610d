"""Easings: curves from (0, 0) to (1, 1), by their usual names."""

from collections.abc import Callable
from math import prod

Easing = Callable[[float], float]


def _clamped(curve: Easing) -> Easing:
    return lambda t: curve(min(1.0, max(0.0, t)))


def _family(name: str, power: int) -> dict[str, Easing]:
    # Tweens are rules, and `**` can differ between runtimes where multiplying cannot.
    return _in_and_out(name, lambda t: prod((t,) * power))


def _in_and_out(name: str, rise: Easing) -> dict[str, Easing]:
    return {
        f"easeIn{name}": _clamped(rise),
        f"easeOut{name}": _clamped(lambda t: 1 - rise(1 - t)),
        f"easeInOut{name}": _clamped(lambda t: rise(2 * t) / 2 if t < 0.5 else 1 - rise(2 - 2 * t) / 2),
    }


def _back(t: float) -> float:
    """Draws back by a tenth before it sets off."""
    return t * t * (t + 1.70158 * (t - 1))


def _bounce(t: float) -> float:
    """Three arcs, each twice as long as the last, and then half of a fourth."""
    middle, height = next(arc[1:] for arc in _ARCS if 11 * t <= arc[0])
    return height - (11 * t - middle) * (11 * t - middle) / 16


# The end and the middle of each, in elevenths, and its height.
_ARCS = ((1, 0.5, 1 / 64), (3, 2, 1 / 16), (7, 5, 1 / 4), (11, 11, 1))


EASINGS: dict[str, Easing] = {
    "linear": _clamped(lambda t: t),
    **_family("Quad", 2),
    **_family("Cubic", 3),
    **_family("Quart", 4),
    **_family("Quint", 5),
    **_in_and_out("Back", _back),
    **_in_and_out("Bounce", _bounce),
}
"""Curves by name: "linear", or "easeIn", "easeOut" or "easeInOut" and then "Quad", "Cubic", "Quart", "Quint",
"Back" or "Bounce"."""
