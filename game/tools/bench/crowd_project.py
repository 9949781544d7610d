"""The files of the project in `crowds`."""

import base64
import struct
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pygame

from game.tools.bench import crowds
from game.tools.bench.crowds import SIDE
from game.tools.bench.headless import png

MAP_SIDE = 500  # tiles
_COLOURS = ("#ffd166", "#ef476f", "#06d6a0", "#4cc9f0")
_GROUND, _SHINE, _WALL, _WATER = 1, 2, 3, 4
_TILESET = f"""<tileset firstgid="1" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}">
<image source="../art/tiles.png"/>
<tile id="3"><animation>
<frame tileid="3" duration="200"/><frame tileid="1" duration="200"/>
</animation></tile>
</tileset>"""


@cache
def project_files() -> dict[str, bytes]:
    balls, tiles = (pygame.Surface((4 * SIDE, SIDE), pygame.SRCALPHA) for _ in range(2))
    for number, colour in enumerate(_COLOURS):
        pygame.draw.aacircle(balls, colour, (number * SIDE + SIDE // 2, SIDE // 2), SIDE // 2 - 1)
        tiles.fill(colour, (number * SIDE, 0, SIDE, SIDE))
    return {
        "main.py": Path(crowds.__file__).read_bytes(),
        "pyproject.toml": b'[project]\nname = "crowds"\ndependencies = ["numpy"]\n',
        "assets/art/balls.png": png(balls),
        "assets/art/tiles.png": png(tiles),
        "assets/maps/wide.tmx": _map(MAP_SIDE),
        "assets/maps/open.tmx": _map(200),
    }


def _map(side: int) -> bytes:
    """Ground, walls and a scatter of animated water."""
    half = side // 2

    def layer(name: str, tile_at: Callable[[int, int], int]) -> str:
        cells = [tile_at(x, y) for y in range(-half, half) for x in range(-half, half)]
        data = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells))).decode()
        data = f'<data encoding="base64" compression="zlib">{data}</data>'
        return f'<layer name="{name}" width="{side}" height="{side}">{data}</layer>'

    def is_wall(x: int, y: int) -> bool:
        return max(abs(x), abs(y)) >= half - 1 or (7 * x + 31 * y) % 149 == 70

    layers = (
        layer("Ground", lambda x, y: _SHINE if (x + 3 * y) % 7 == 0 else _GROUND),
        layer("Walls", lambda x, y: _WALL if is_wall(x, y) else 0),
        layer("Water", lambda x, y: _WATER if (3 * x + 7 * y) % 20 == 0 else 0),
    )
    size = f'width="{side}" height="{side}" tilewidth="{SIDE}" tileheight="{SIDE}"'
    return f'<map orientation="orthogonal" {size}>{_TILESET}{"".join(layers)}</map>'.encode()
