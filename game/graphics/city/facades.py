"""Paints buildings, with all their still light. It is too slow for every frame, so paint it into chunks."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, floor

from game.formats.level import Edges
from game.graphics.city.art import DARK_WINDOWS, LIT_WINDOWS, ORNAMENTS, TEXTURES, WINDOWS, Ornament
from game.graphics.city.buildings import Building, scatter
from game.graphics.city.props import PlacedProp, paint_prop
from skykit import DrawList, mix

Wall = tuple[Building, Edges]  # a solid box of a building
_BAY, _STOREY = 46, 56  # the least room for a window
_CORNICE, _CORNER = 24, 8  # left bare at the top, and at each side
_ORNAMENT_STOREYS = 4  # there is one ornament in so many
_SKY_REACH = 170  # how far down a wall the sky lights it
_SIGN_GLOW = 92
_SHADOW = 0x070A22


def paint_buildings(
    out: DrawList,
    area: Edges,
    walls: Sequence[Wall],
    props: Sequence[PlacedProp],
    is_wall: Callable[[Edges], bool] = lambda box: True,
) -> None:
    """`walls` lie within the area. A window or a sign goes only where `is_wall` says that it fits."""
    for placed in props:
        paint_prop(out, placed)
    lamps = [lamp for placed in props if (lamp := placed.lamp)]
    for building, (left, top, right, bottom) in walls:
        out.clip(left, top, right - left, bottom - top)
        _paint_surface(out, building, (left, top, right, bottom))
    out.unclip()
    glows = [glow for each in dict(walls) for glow in _paint_fittings(out, each, area, is_wall)]
    glows += [(lamp.x, lamp.y + 44, lamp.radius, lamp.colour) for lamp in lamps]  # a pool under each
    for building, (left, top, right, bottom) in walls:
        out.clip(left, top, right - left, bottom - top)
        for x, y, radius, colour in glows:
            reaches = left - radius < x < right + radius and top - radius < y < bottom + radius
            if reaches and (y < building.top + _CORNICE or building.left < x < building.right):
                out.glow(x, y, radius, colour, 0.1 + 0.2 * building.light.dark)
    out.unclip()


def _bays(building: Building) -> tuple[int, float]:
    """How many windows fit across it, and how far apart."""
    room = building.right - building.left - 2 * _CORNER
    count = int(room // _BAY)
    return count, room / max(1, count)


def _storeys(building: Building, top: float, bottom: float) -> range:
    first = building.top + _CORNICE
    return range(max(0, floor((top - first) / _STOREY)), ceil((bottom - first) / _STOREY))


def _paint_surface(out: DrawList, building: Building, box: Edges) -> None:
    (left, top, right, bottom), style, light = box, building.style, building.light
    wall, width = mix(style.wall, _SHADOW, 0.42 + 0.22 * light.dark), building.right - building.left
    lit = mix(mix(wall, style.wall, 0.85 - 0.4 * light.dark), light.rim, 0.1 * (1 - light.dark))
    out.rect(left, top, right - left, bottom - top, wall)
    if style.cargo:
        _paint_containers(out, building, box)
    elif top < building.top + _SKY_REACH:
        out.gradient(left, building.top, right - left, _SKY_REACH, lit, wall)
    if style.texture:
        for x in range(floor(left / 64) * 64, ceil(right), 64):
            for y in range(floor(top / 64) * 64, ceil(bottom), 64):
                out.picture(TEXTURES[style.texture], x + 32, y + 32)
    if style.cargo:
        return
    count, bay = _bays(building)
    for pier in range(count + 1) if style.has_piers else ():
        middle = building.left + _CORNER + pier * bay
        out.rect(middle - 4, top, 7, bottom - top, light.rim, 0.1)
        out.rect(middle + 3, top, 2, bottom - top, _SHADOW, 0.3)
    for storey in () if style.has_piers else _storeys(building, top - 4, bottom + 4):
        if storey % 2 == 0:
            ledge = building.top + _CORNICE + storey * _STOREY
            out.rect(left, ledge - 2, right - left, 3, light.rim, 0.13)
            out.rect(left, ledge + 1, right - left, 2, _SHADOW, 0.3)
    if top < building.top + _CORNICE:
        out.rect(left, building.top, right - left, 19, mix(lit, light.rim, 0.12))
        out.rect(left, building.top + 19, right - left, 5, _SHADOW, 0.4)
        for x in range(int(building.left) + 5, int(building.right) - 6, 14):
            out.rect(x, building.top + 19, 6, 4, lit)
    out.rect(building.left, top, 4, bottom - top, _SHADOW, 0.45)
    out.rect(building.right - 5, top, 5, bottom - top, light.rim, 0.14)
    if not style.has_piers and width > 60 and scatter(building.number, 1) % 3:  # a drainpipe
        out.rect(building.left + 6, top, 4, bottom - top, mix(wall, 0xB8C0F0, 0.26))
        for storey in _storeys(building, top - _STOREY, bottom):
            out.rect(building.left + 5, building.top + 60 + storey * _STOREY, 6, 3, _SHADOW, 0.6)


def _paint_containers(out: DrawList, building: Building, box: Edges) -> None:
    (count, bay), colours = _bays(building), building.style.cargo
    for storey in _storeys(building, box[1], max(box[3], building.top + _CORNICE + 1)):
        bottom = building.top + _CORNICE + (storey + 1) * _STOREY
        top = bottom - _STOREY if storey else building.top + 12
        joins = [building.left + _CORNER + bay * each for each in range(2 + storey % 2, count - 1, 2)]
        ends = (building.left, *joins, building.right)
        for place, (left, right) in enumerate(pairwise(ends)):
            colour = colours[(scatter(building.number, storey) + place) % len(colours)]
            colour = mix(colour, _SHADOW, 0.16 + 0.34 * building.light.dark + 0.05 * min(storey, 3))
            out.rect(left + 1, top + 1, right - left - 2, bottom - top - 3, mix(colour, 0xB8D0FF, 0.13))
            out.rect(left + 5, top + 5, right - left - 10, bottom - top - 11, colour)


def _ornament(building: Building, group: int, count: int) -> tuple[Ornament, int, int] | None:
    """The one in this group of storeys, with its first bay and storey."""
    names, chance = building.style.ornaments, scatter(building.number, group, 2)
    if not names or count < 2:
        return None
    ornament = ORNAMENTS[names[(building.number + group) % len(names)]]
    spare = count - ornament.bays - (2 if _has_fire_escape(building, count) else 0)
    storey = group * _ORNAMENT_STOREYS + (chance // 64 % 2 if group or ornament.storeys == 1 else 0)
    return ornament, chance % (spare + 1), storey


def _has_fire_escape(building: Building, count: int) -> bool:
    return building.style.has_fire_escape and count >= 4


def _paint_fittings(
    out: DrawList, building: Building, area: Edges, is_wall: Callable[[Edges], bool]
) -> list[tuple[float, float, float, int]]:
    """Windows, ornaments and a fire escape. Returns the glows that they cast."""
    (count, bay), style = _bays(building), building.style
    left, top = building.left + _CORNER, building.top + _CORNICE

    def middle(first_bay: int, storey: int, bays: int = 1, storeys: int = 1) -> tuple[float, float] | None:
        x, y = left + first_bay * bay, top + storey * _STOREY
        box = (x + 2, y + 4, x + bays * bay - 2, y + storeys * _STOREY - 4)
        return (round(x + bays * bay / 2), y + storeys * _STOREY / 2) if is_wall(box) else None

    near = _storeys(building, area[1] - _SIGN_GLOW, area[3] + _SIGN_GLOW)
    ornaments, taken = [], set[tuple[int, int]]()
    for group in range(near.start // _ORNAMENT_STOREYS, near.stop // _ORNAMENT_STOREYS + 1):
        if found := _ornament(building, group, count):
            ornament, first_bay, storey = found
            if place := middle(first_bay, storey, ornament.bays, ornament.storeys):
                ornaments.append((ornament, *place))
                taken |= {
                    (first_bay + across, storey + down)
                    for across in range(ornament.bays)
                    for down in range(ornament.storeys)
                }
    frames, lit_in_100 = WINDOWS[style.windows], 14 if style.cargo else 46
    for storey in _storeys(building, area[1] - 8, area[3] + 8):
        for each in range(count):
            is_near = area[0] - 32 < left + (each + 0.5) * bay < area[2] + 32
            if is_near and (each, storey) not in taken and (place := middle(each, storey)):
                variant, chance = divmod(scatter(building.number, each, storey + 9), 100)
                if chance < lit_in_100 * max(0.5, 1 - storey / 12):
                    out.picture(frames[DARK_WINDOWS + variant % LIT_WINDOWS], *place)
                elif not style.cargo or chance > 66:
                    out.picture(frames[variant % DARK_WINDOWS], *place)
        if _has_fire_escape(building, count) and (place := middle(count - 2, storey, 2)):
            out.picture(ORNAMENTS["fire-escape"].picture, *place)
    for ornament, x, y in ornaments:
        out.picture(ornament.picture, x, y)
    return [(x, y, _SIGN_GLOW, ornament.glow) for ornament, x, y in ornaments if ornament.glow]
