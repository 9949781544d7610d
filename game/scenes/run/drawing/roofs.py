"""The buildings that the courier runs on, and the spans of ice between them."""

from math import ceil, floor, sin

from game.formats.level import DISTRICTS, TILE, Edges
from game.graphics.city.buildings import Building
from game.graphics.city.facades import paint_buildings
from game.graphics.city.props import Rooftop, furnish
from game.play.courier import Cube
from game.play.run.components import Hazard, Parcel, Postbox, Roof, SpikedRobot
from game.scenes.journey.drawing.sheets import WALLS
from game.scenes.run.drawing.sky import light_along
from skykit import CHUNK, Chunks, DrawList, Platform, Rng, Viewport, World, mix

ICE = 0xB4DCFF
_PLOT = 235  # px: a building's width, on average
_LIGHT_REACH = 130  # px beyond a roof's ends
_BERTH = 44  # px that a prop keeps from anything that matters


class Roofs:
    """Each is a row of buildings. Here and in the view, an x is the world's times `x_scale`."""

    def __init__(self, platform: Platform, world: World, x_scale: float) -> None:
        self.x_scale, self._world = x_scale, world
        self._chunks = Chunks(platform, "roofs", self._paint_chunk)
        self._rows: dict[Roof, list[tuple[Building, Rooftop]]] = {}
        self._near: tuple[int, list[Rooftop]] | None = None

    def draw(self, out: DrawList, view: Viewport) -> None:
        self._chunks.draw(out, view)

    def rooftops_near(self, view: Viewport) -> list[Rooftop]:
        step = floor(view.left / 128)
        if self._near is None or self._near[0] != step:
            left, right = step * 128 - 64, step * 128 + view.width + 192
            rows = [self._row(roof) for roof in self._between(left, right)]
            near = [top for row in rows for each, top in row if each.right > left and each.left < right]
            self._near = step, near
            self._rows = {roof: row for roof, row in self._rows.items() if row[-1][0].right > left - 1000}
        return self._near[1]

    def _between(self, left: float, right: float) -> list[Roof]:
        left, right = left / self.x_scale, right / self.x_scale
        roofs = self._world.query(Roof)
        return [roof for _, roof in roofs if not roof.ice and roof.right > left and roof.left < right]

    def _row(self, roof: Roof) -> list[tuple[Building, Rooftop]]:
        if roof not in self._rows:
            left, right = round(roof.left * self.x_scale), round(roof.right * self.x_scale)
            rng, count = Rng(roof.look), max(1, round((right - left) / _PLOT))
            joins = (left + (right - left) * each // count + rng.integer(-24, 24) for each in range(1, count))
            ends, look = (left, *joins, right), (DISTRICTS[roof.district], light_along(roof.left))
            row = [Building(ends[n], ends[n + 1], roof.top, roof.look + n, *look) for n in range(count)]
            self._rows[roof] = [
                (each, Rooftop([], []) if roof.bare else furnish(each, self._is_clear)) for each in row
            ]
        return self._rows[roof]

    def _is_clear(self, box: Edges) -> bool:
        left, right = (box[0] - _BERTH) / self.x_scale, (box[2] + _BERTH) / self.x_scale
        top, world = box[1] - _BERTH, self._world
        things: tuple[tuple[int, Cube | Parcel | Postbox | SpikedRobot], ...]
        things = *world.query(Cube), *world.query(Parcel), *world.query(Postbox), *world.query(SpikedRobot)
        return not (
            any(left < thing.x < right and thing.y > top for _, thing in things)
            or any(left < hazard.right and hazard.left < right for _, hazard in world.query(Hazard))
        )

    def _paint_chunk(self, out: DrawList, left: int, top: int) -> None:
        area = left, top, right, bottom = left, top, left + CHUNK, top + CHUNK
        rows = [self._row(roof) for roof in self._between(left - _LIGHT_REACH, right + _LIGHT_REACH)]
        props = [each for row in rows for _, rooftop in row for each in rooftop.props if each.shows_in(area)]
        walls = [
            (each, (max(left, each.left), max(top, each.top), min(right, each.right), bottom))
            for row in rows
            for each, _ in row
            if each.left < right and each.right > left and each.top < bottom
        ]
        if props or walls:
            out.space(1, -left, -top)
            paint_buildings(out, area, walls, props)
            for row in rows:
                _paint_edges(out, row[0][0], row[-1][0].right, area)


def _paint_edges(out: DrawList, first: Building, right: float, area: Edges) -> None:
    """The Journey's own edging. A roof is not a whole number of tiles, so the last overlaps."""
    art, left, top = WALLS[first.district], first.left, max(first.top, area[1])
    for x in (left, right - 2.5) if top < area[3] else ():
        out.rect(x, top, 2.5, area[3] - top, mix(first.light.rim, 0x282860, 0.5))
    if area[1] - TILE < first.top < area[3]:
        last = right - TILE
        for tile in range(max(1, int((area[0] - left) // TILE)), ceil((min(area[2], last) - left) / TILE)):
            out.picture(art["cap"], left + tile * TILE, first.top)
        out.picture(art["cap-left"], left, first.top)
        out.picture(art["cap-right"], last, first.top)


def draw_ice(
    out: DrawList, view: Viewport, roof: Roof, x_scale: float, courier_x: float, strain: float
) -> None:
    """`strain` runs from 0 to 1 as it cracks under the courier."""
    start, end, courier_x = roof.left * x_scale, roof.right * x_scale, courier_x * x_scale
    left, right = max(start, view.left - 20), min(end, view.left + view.width + 20)
    if right <= left:
        return
    top = roof.top + strain * 1.6 * sin(courier_x * 0.9)
    teeth: list[float] = [right, top + 2, left, top + 2]
    for at in range(int(start), int(end) - 12, 18):
        if left - 18 < at < right:
            teeth += (at + 2, top + 11, at + 7, top + 16 + at * 7 % 17, at + 12, top + 11)
    out.polygon([*teeth, right, top + 11], ICE, 0.8)
    out.rect(left, top, right - left, 4, 0xFFFFFF)
    for crack in range(int(strain * 7)):
        x = courier_x - courier_x % 22 - 22 * crack + 12
        if start < x - 8:
            out.line((x, top, x - 5, top + 5, x + 2, top + 8, x - 3, top + 13), 1.8, 0x3F4CA0)
