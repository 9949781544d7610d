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


DUSK = Light(
    (0x2B2368, 0x74409A, 0xE86F8E, 0xFFB585),
    ((0xF98AA0, 0.82), (0xD56EA8, 0.66), (0x9550AA, 0.54)),
    *(0xFFC2C4, 0xFFB98A, 0.45, 0.42, -1.0),
)
TWILIGHT = Light(
    (0x171550, 0x3B2C82, 0x8D4499, 0xE9718C),
    ((0xB058A4, 0.76), (0x8546A0, 0.62), (0x5E3A9A, 0.50)),
    *(0xD98AC0, 0xFF93B0, 0.8, -0.45, 0.2),
)
HARBOUR = Light(
    (0x06122C, 0x0B2A4E, 0x14566E, 0x3C94A0),
    ((0x35889A, 0.78), (0x24698A, 0.66), (0x1B5078, 0.58)),
    *(0x5FB0BE, 0x9AF0F0, 0.5, -1.0, 0.75),
)
NIGHT = Light(
    (0x080B30, 0x121B58, 0x243A88, 0x3F6BB0),
    ((0x4470C0, 0.74), (0x3258AC, 0.60), (0x274698, 0.52)),
    *(0x7C9BE6, 0x8FD8FF, 1.0, -1.0, 1.25),
)
FIRST_LIGHT = Light(
    (0x14205C, 0x2F4796, 0x7A78BC, 0xF0A0A8),
    ((0x9488CC, 0.76), (0x6C72BC, 0.62), (0x4856A4, 0.52)),
    *(0xC4B0E8, 0xD8C4FF, 0.55, -0.45, 0.4),
)
DAWN = Light(
    (0x2F5CAE, 0x6C8FD0, 0xF2AEB4, 0xFFDF9E),
    ((0xF8BCB8, 0.82), (0xBC97CC, 0.66), (0x7C76C0, 0.58)),
    *(0xFFF0DC, 0xFFE3A0, 0.0, 0.62, -1.0),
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
    )
