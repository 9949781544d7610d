"""The buildings that the courier runs on, what stands on them, and the birds that it puts up."""

from functools import lru_cache
from math import ceil, sin
from typing import NamedTuple

from game.formats.level import DISTRICTS, TILE
from game.play.run.components import Roof
from game.scenes.journey.drawing.sheets import WALLS
from game.scenes.run.drawing.sky import look_of
from skykit import Animation, DrawList, Picture, Rng, Sheet, Viewport, mix

WINDOWS = Sheet("rooftop", 32, 48, 12, origin=(0, 128))
BIRDS = Sheet("rooftop", 32, 32, 3, (16, 32), (384, 128))
FLAPPING = Animation(BIRDS, (1, 2))
ICE = 0xB4DCFF
_OLD_TOWN_WALLS = (0x1D1640, 0x241540, 0x151A42)  # of flats, lofts and offices
_FLOORS, _STOREY = 8, 48  # lit windows thin out over so many floors, so that the eye stays on the roofs
_STARTLE_DISTANCE = 110.0


class _Facade(NamedTuple):
    wall: int
    panes: list[Picture]  # two dark, then two lit
    left: float  # of the first column of windows
    step: int  # from one column to the next
    columns: list[list[int]]
    props: list[tuple[Picture, float]]
    birds: list[tuple[float, float]]  # where each sits, and how steeply it climbs


def draw_roof(out: DrawList, view: Viewport, roof: Roof, rim: int, courier_x: float) -> None:
    facade, top, bottom = _facade(roof), roof.top, view.top + view.height + 8
    view_right = view.left + view.width
    for prop, x in facade.props:
        if view.left - 48 < x < view_right + 48:
            out.picture(prop, x, top + 1, alpha=0.6)  # faint, or it would look like something to jump
    for x, climb in facade.birds:
        flown = max(0.0, courier_x + _STARTLE_DISTANCE - x)
        x, y = x + flown * (1.5 - climb), top - flown * climb * (0.5 + flown / 500)
        if not flown and view.sees(x, y, 16):
            out.picture(BIRDS[0], x, y)
        elif view.sees(x, y, 32):
            FLAPPING.draw(out, int(flown / 22 + climb * 9), x, y)

    left, right = max(roof.left, view.left - 20), min(roof.right, view_right + 20)
    if right - left < 10 or top > bottom:
        return
    out.rect(left, top + 4, right - left, bottom - top, facade.wall)
    out.rect(right - 3, top + 4, 3, bottom - top, mix(facade.wall, rim, 0.2))
    panes = [out.picture_id(picture) for picture in facade.panes]
    floors = range(int((bottom - top - 24) // _STOREY) + 1)
    stamps: list[float] = []
    first, last = int((left - facade.left) // facade.step), int((right - facade.left) // facade.step)
    for column in range(max(0, first), min(len(facade.columns), last + 1)):
        x, lights = facade.left + facade.step * column, facade.columns[column]
        for floor in floors:
            stamps += (panes[lights[min(floor, _FLOORS)]], x, top + 24 + _STOREY * floor)
    out.stamps(stamps + _caps(out, roof, left, right))


def draw_ice(out: DrawList, view: Viewport, roof: Roof, courier_x: float, strain: float) -> None:
    """`strain` runs from 0 to 1 as it cracks under the courier."""
    left, right = max(roof.left, view.left - 20), min(roof.right, view.left + view.width + 20)
    if right <= left:
        return
    top = roof.top + strain * 1.6 * sin(courier_x * 0.9)
    teeth: list[float] = [right, top + 2, left, top + 2]
    for at in range(int(roof.left), int(roof.right) - 12, 18):
        if left - 18 < at < right:
            teeth += (at + 2, top + 11, at + 7, top + 16 + at * 7 % 17, at + 12, top + 11)
    out.polygon([*teeth, right, top + 11], ICE, 0.8)
    out.rect(left, top, right - left, 4, 0xFFFFFF)
    for crack in range(int(strain * 7)):
        x = courier_x - courier_x % 22 - 22 * crack + 12
        if roof.left < x - 8:
            out.line((x, top, x - 5, top + 5, x + 2, top + 8, x - 3, top + 13), 1.8, 0x3F4CA0)


def _caps(out: DrawList, roof: Roof, left: float, right: float) -> list[float]:
    """The Journey's own edging. A roof is not a whole number of tiles, so the last overlaps."""
    art, last = WALLS[DISTRICTS[roof.district]], roof.right - TILE
    cap = out.picture_id(art["cap"])
    stamps: list[float] = []
    for tile in range(max(1, int((left - roof.left) // TILE)), ceil((min(right, last) - roof.left) / TILE)):
        stamps += (cap, roof.left + tile * TILE, roof.top)
    for name, x in (("cap-left", roof.left), ("cap-right", last)):
        if left - TILE < x < right:
            stamps += (out.picture_id(art[name]), x, roof.top)
    return stamps


@lru_cache(maxsize=32)
def _facade(roof: Roof) -> _Facade:
    rng, width, look = Rng(roof.look), roof.right - roof.left, look_of(roof.district)
    if roof.district:
        art = WALLS[DISTRICTS[roof.district]]
        wall, step, panes = look.wall, 44, [art[name] for name in ("dark-0", "dark-1", "lit-0", "lit-1")]
    else:
        style = rng.integer(0, 2)
        wall, step, panes = _OLD_TOWN_WALLS[style], 32, [WINDOWS[4 * style + pane] for pane in range(4)]
    count = int((width - 14) // step)
    lit_shares = [0.22 * (1 - floor / _FLOORS) ** 1.5 for floor in range(_FLOORS + 1)]
    columns = [
        [(2 if rng.chance(share) else 0) + (1 if rng.chance(0.3) else 0) for share in lit_shares]
        for _ in range(count)
    ]
    props, x, frame = [], roof.left + rng.uniform(70, 150), rng.integer(0, 7)
    while x < roof.right - 75 and not roof.bare:
        frame += rng.integer(1, 3)
        props.append((look.props[frame % len(look.props)], x))
        x += rng.uniform(140, 280)
    perch = roof.left + width * rng.uniform(0.5, 0.8)
    flock = rng.integer(3, 5) if width > 300 and not roof.bare and rng.chance(0.55) else 0
    birds = [(perch - 19 * bird + rng.uniform(-5, 5), rng.uniform(0.5, 1.1)) for bird in range(flock)]
    return _Facade(
        wall, panes, roof.left + (width - step * count + step - 32) / 2, step, columns, props, birds
    )
