"""All of a level that play does not change: its skyline, buildings, water, wind and weather."""

import re
from bisect import bisect_left
from math import floor, inf

from game.formats.level import TILE, Edges, Level, reach_of
from game.graphics.city.props import Rooftop
from game.graphics.draw_index import DrawIndex
from game.graphics.weather import draw_weather
from game.scenes.journey.drawing.buildings import REACH, WIDEST, Buildings
from game.scenes.journey.drawing.districts import LOOKS, skyline_of
from game.scenes.journey.drawing.own_art import OwnArt
from game.scenes.journey.drawing.sheets import GUST, WAVE
from game.scenes.journey.drawing.tiles import paint_chunk, tile_at
from game.scenes.journey.drawing.tracks import paint_tracks, track_edges
from skykit import Chunks, DrawList, Platform, Viewport

_FLOWING = re.compile("[~|]")
_LOOKUP_STEP = 128  # px that the view moves between one search for rooftops and the next


class Scenery:
    def __init__(self, platform: Platform, level: Level) -> None:
        self.level, self.skyline = level, skyline_of(level)
        self._chunks = Chunks(platform, "level", self._paint_chunk)
        self._own_art = OwnArt(platform, level)
        self._tracks = DrawIndex(self._chunks.forget, track_edges, most=300)
        self._objects = DrawIndex(self._chunks.forget, reach_of, most=8, reach=REACH)
        self._index_objects()
        self.buildings = Buildings(level, self._objects.within)
        self._near: tuple[Edges, list[Rooftop]] | None = None

    def release(self) -> None:
        self._own_art.release()

    def change(self, level: Level) -> None:
        """Show an edit of the level, painting again only what it touched."""
        old, self.level, seconds = self.level, level, self.skyline.seconds
        self.skyline = skyline_of(level)
        self.skyline.seconds = seconds
        self._own_art.change(level)
        if level.things is not old.things:
            self._index_objects()
        before, self.buildings, self._near = self.buildings, Buildings(level, self._objects.within), None
        if (old.district, old.hour, old.width, old.height) != (
            level.district,
            level.hour,
            level.width,
            level.height,
        ):
            self._chunks.forget()
            return
        if repainted := retiled(old, level):
            left, top, right, bottom = repainted
            # Buildings go on below the level, as its last rows have them.
            bottom = inf if bottom > level.height - 6 * TILE else bottom + TILE + REACH
            self._chunks.forget(left - REACH, top - REACH, right + REACH, bottom)
            around = left - WIDEST, top - REACH, right + WIDEST, bottom
            for each in {*before.within(around)} ^ {*self.buildings.within(around)}:
                self._chunks.forget(each.left - REACH, each.top - REACH, each.right + REACH, inf)

    def rooftops_near(self, view: Viewport) -> list[Rooftop]:
        left, top = view.left // _LOOKUP_STEP * _LOOKUP_STEP, view.top // _LOOKUP_STEP * _LOOKUP_STEP
        area = left, top, left + view.width + _LOOKUP_STEP, top + view.height + _LOOKUP_STEP
        if self._near is None or self._near[0] != area:
            near = self.buildings.rooftops_near(area)
            shown = [Rooftop([each for each in props if each.shows_in(area)], birds) for props, birds in near]
            self._near = area, shown
        return self._near[1]

    @property
    def is_raining(self) -> bool:
        return LOOKS[self.level.district].weather.is_rain and not self.level.layers

    def draw_behind(self, out: DrawList, view: Viewport) -> None:
        """Leaves the view's space."""
        self.skyline.draw(out, view.screen, view.x)
        self._own_art.draw_behind(out, view, self.skyline.seconds)
        self._chunks.draw(out, view)

    def draw_in_front(self, out: DrawList, view: Viewport, *, weather: bool) -> None:
        self._draw_water_and_wind(out, view)
        self._own_art.draw_in_front(out, view)
        if weather and not self.level.layers:
            draw_weather(out, view, LOOKS[self.level.district].weather, self.skyline.seconds)

    def _paint_chunk(self, out: DrawList, left: int, top: int) -> None:
        paint_chunk(self.level, self.buildings, out, left, top)
        paint_tracks(out, self._tracks, left, top)

    def _index_objects(self) -> None:
        self._objects.update(self.level.things)
        self._tracks.update([each for each in self.level.things if each.kind == "platform" and each.path])

    def _draw_water_and_wind(self, out: DrawList, view: Viewport) -> None:
        level, ms = self.level, 1000 * self.skyline.seconds
        wave, gust = out.picture_id(WAVE.picture_at(ms)), out.picture_id(GUST.picture_at(ms))
        first, last = max(0, floor(view.left / TILE)), floor((view.left + view.width) / TILE) + 1
        stamps: list[float] = []
        for row in range(max(0, floor(view.top / TILE)), floor((view.top + view.height) / TILE) + 1):
            for found in _FLOWING.finditer(level.rows[min(row, len(level.rows) - 1)], first, last):
                if found[0] == "|" or tile_at(level, found.start(), row - 1) != "~":
                    picture = gust if found[0] == "|" else wave
                    stamps += (picture, (found.start() + 0.5) * TILE, (row + 0.5) * TILE)
        out.stamps(stamps)


def retiled(old: Level, new: Level) -> Edges | None:
    """The box round every cell that differs between two levels of one size."""
    pairs = {row: pair for row, pair in enumerate(zip(old.rows, new.rows, strict=True)) if pair[0] != pair[1]}
    if not pairs:
        return None
    left = min(_alike_for(before, after) for before, after in pairs.values())
    right = min(_alike_for(before[::-1], after[::-1]) for before, after in pairs.values())
    return left * TILE, min(pairs) * TILE, new.width - right * TILE, (max(pairs) + 1) * TILE


def _alike_for(one: str, other: str) -> int:
    """How many characters two texts of one length begin with in common."""
    return bisect_left(range(len(one)), True, key=lambda last: one[: last + 1] != other[: last + 1])
