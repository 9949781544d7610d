"""The buildings that the courier runs on, what stands on them, and the birds that it puts up."""

from functools import lru_cache
from typing import NamedTuple

from game.play.run.parts import Roof
from skykit import Animation, DrawList, Picture, Rng, Sheet, Viewport, mix

PROPS = Sheet("rooftop", 96, 128, 8, (48, 128))
WINDOWS = Sheet("rooftop", 32, 48, 12, origin=(0, 128))
BIRDS = Sheet("rooftop", 32, 32, 3, (16, 32), (384, 128))
FLAPPING = Animation(BIRDS, (1, 2))
WALLS = (0x1D1640, 0x241540, 0x151A42)  # of flats, lofts and offices
_FLOORS = 8  # after which a facade repeats
_STARTLE_DISTANCE = 110.0


class _Facade(NamedTuple):
    wall: int
    left: float  # of the first column of windows
    columns: list[list[int]]
    props: list[tuple[Picture, float]]
    birds: list[tuple[float, float]]  # where each sits, and how steeply it climbs


def draw_roof(out: DrawList, view: Viewport, roof: Roof, rim: int, courier_x: float) -> None:
    facade, top, bottom = _facade(roof), roof.top, view.top + view.height + 2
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
    if right - left < 10:
        return
    out.rect(left + 3, top + 4, right - left - 6, max(0, bottom - top), facade.wall)
    out.rect(right - 7, top + 4, 4, max(0, bottom - top), mix(facade.wall, rim, 0.14))
    out.rect(left, top, right - left, 13, mix(facade.wall, 0x5644A4, 0.45), radius=3)
    out.rect(left, top, right - left, 3.5, rim, radius=1.75)

    windows = [out.picture_id(picture) for picture in _WINDOW_PICTURES]
    floors = range(int((bottom - top - 20) // 48) + 1)
    stamps: list[float] = []
    first, last = int((left - facade.left) // 32), int((right - facade.left) // 32)
    for column in range(max(0, first), min(len(facade.columns), last + 1)):
        x, panes = facade.left + 32 * column, facade.columns[column]
        for floor in floors:
            stamps += (windows[panes[floor % _FLOORS]], x, top + 20 + 48 * floor)
    out.stamps(stamps)


_WINDOW_PICTURES = [WINDOWS[frame] for frame in range(12)]


@lru_cache(maxsize=32)
def _facade(roof: Roof) -> _Facade:
    rng, width = Rng(roof.look), roof.right - roof.left
    style, count = rng.integer(0, 2), int((width - 20) // 32)
    columns = [
        [4 * style + (2 if rng.chance(0.17) else 0) + (1 if rng.chance(0.3) else 0) for _ in range(_FLOORS)]
        for _ in range(count)
    ]
    props, x, frame = [], roof.left + rng.uniform(70, 150), rng.integer(0, 7)
    while x < roof.right - 75:
        frame = (frame + rng.integer(1, 3)) % 8
        props.append((PROPS[frame], x))
        x += rng.uniform(140, 280)
    perch = roof.left + width * rng.uniform(0.5, 0.8)
    flock = rng.integer(3, 5) if width > 300 and rng.chance(0.55) else 0
    birds = [(perch - 19 * bird + rng.uniform(-5, 5), rng.uniform(0.5, 1.1)) for bird in range(flock)]
    return _Facade(WALLS[style], roof.left + (width - 32 * count) / 2, columns, props, birds)
