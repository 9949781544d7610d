"""Easings: curves from (0, 0) to (1, 1), by their usual names."""

from collections.abc import Callable

Easing = Callable[[float], float]


def _clamped(curve: Easing) -> Easing:
    return lambda t: curve(min(1.0, max(0.0, t)))


def _family(name: str, power: int) -> dict[str, Easing]:
    return {
        f"easeIn{name}": _clamped(lambda t: t**power),
        f"easeOut{name}": _clamped(lambda t: 1 - (1 - t) ** power),
        f"easeInOut{name}": _clamped(
            lambda t: (2 * t) ** power / 2 if t < 0.5 else 1 - (2 - 2 * t) ** power / 2
        ),
    }


EASINGS: dict[str, Easing] = {
    "linear": _clamped(lambda t: t),
    **_family("Quad", 2),
    **_family("Cubic", 3),
    **_family("Quart", 4),
    **_family("Quint", 5),
}
