"""The light of each hour, from dusk through night to dawn and round again."""

from typing import NamedTuple

from skykit import mix


class Light(NamedTuple):
    sky: tuple[int, ...]  # four colours, from overhead to the horizon
    haze: tuple[tuple[int, float], ...]  # the wash over the far, middle and near buildings
    cloud: int
    rim: int  # on the edges of roofs
    stars: float  # 0 to 1
    sun: float  # its height above the horizon; 1 is well clear of the towers
    moon: float
    dark: float  # 0 to 1: how far walls and the courier fall into shadow, and lamps stand out


DUSK = Light(
    (0x2B2368, 0x74409A, 0xE86F8E, 0xFFB585),
    ((0xF98AA0, 0.82), (0xD56EA8, 0.66), (0x9550AA, 0.54)),
    *(0xFFC2C4, 0xFFB98A, 0.45, 0.42, -1.0, 0.1),
)
TWILIGHT = Light(
    (0x171550, 0x3B2C82, 0x8D4499, 0xE9718C),
    ((0xB058A4, 0.76), (0x8546A0, 0.62), (0x5E3A9A, 0.50)),
    *(0xD98AC0, 0xFF93B0, 0.8, -0.45, 0.2, 0.55),
)
HARBOUR = Light(
    (0x020614, 0x05122C, 0x0A2C44, 0x1E6070),
    ((0x184C60, 0.84), (0x0C3048, 0.78), (0x061A30, 0.76)),
    *(0x2E6478, 0x9AF0F0, 0.5, -1.0, 0.75, 1.0),
)
NIGHT = Light(
    (0x03051A, 0x080E34, 0x121F58, 0x28468C),
    ((0x223C80, 0.82), (0x142660, 0.76), (0x0A163E, 0.74)),
    *(0x445CA4, 0x8FD8FF, 1.0, -1.0, 1.25, 1.0),
)
FIRST_LIGHT = Light(
    (0x14205C, 0x2F4796, 0x7A78BC, 0xF0A0A8),
    ((0x9488CC, 0.76), (0x6C72BC, 0.62), (0x4856A4, 0.52)),
    *(0xC4B0E8, 0xF0C0E0, 0.55, -0.45, 0.4, 0.45),
)
DAWN = Light(
    (0x2C68C4, 0x7CA8E4, 0xFFBCA0, 0xFFE68C),
    ((0xFFB898, 0.8), (0xD084B4, 0.62), (0x8470C4, 0.54)),
    *(0xFFF0DC, 0xFFD08A, 0.0, 0.62, -1.0, 0.0),
)
Hours = tuple[tuple[float, Light], ...]  # each light with its phase of the day, from 0 to 1
_HOURS: Hours = (
    *((0.0, DUSK), (0.06, DUSK), (0.2, TWILIGHT), (0.34, NIGHT), (0.48, NIGHT)),
    *((0.62, FIRST_LIGHT), (0.76, DAWN), (0.86, DAWN), (1.0, DUSK)),
)


def light_at(phase: float, hours: Hours = _HOURS) -> Light:
    """0 is dusk, 0.4 the depth of night, 0.8 dawn, and 1 dusk again."""
    phase %= 1
    after = next((index for index, (hour, _) in enumerate(hours) if hour > phase), len(hours) - 1)
    (start, old), (end, new) = hours[after - 1 : after + 1]
    return blend_light(old, new, (phase - start) / (end - start))


def blend_light(old: Light, new: Light, amount: float) -> Light:
    def between(first: float, second: float) -> float:
        return first + (second - first) * amount

    return Light(
        tuple(mix(first, second, amount) for first, second in zip(old.sky, new.sky, strict=True)),
        tuple((mix(a, b, amount), between(x, y)) for (a, x), (b, y) in zip(old.haze, new.haze, strict=True)),
        mix(old.cloud, new.cloud, amount),
        mix(old.rim, new.rim, amount),
        *(between(old.stars, new.stars), between(old.sun, new.sun), between(old.moon, new.moon)),
        between(old.dark, new.dark),
    )
