"""A card of stored levels, a page at a time, each with its picture, name and date."""

from functools import partial
from math import ceil

from game.formats.sky import read_level
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.my_levels import label_of
from game.scenes.style import EDGE, FINGER, GAP, MIST, NIGHT, PADDING, PINK, VIOLET, WHITE, icon_button
from game.scenes.workshop.menus.thumbnail import draw_thumbnail
from skykit import (
    Button,
    ComposeImage,
    Document,
    DrawList,
    Element,
    Event,
    FormatError,
    Picture,
    RegisterImage,
    Wheel,
)

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WIDEST, _WIDE = 820.0, 540.0  # of the card; a wide one has its actions beside its title
_TILE_WIDTH, _TILE_HEIGHTS = 158.0, (92.0, 124.0)
_INSET, _CAPTION = 5.0, 40.0  # round a tile's picture, and under it
_ACTION_WIDTH = 104.0
_PAINTING_MS = 8.0  # of a frame; a large level takes long to read, so its neighbours wait for the next
_WHEEL_PAGE = 100.0  # CSS px


def date_text(date: str) -> str:
    """2026-12-25 21:04 as 25 Dec 2026, 21:04."""
    try:
        day = f"{int(date[8:10])} {_MONTHS[int(date[5:7]) - 1]} {date[:4]}"
    except (ValueError, IndexError):
        return "No date"
    return f"{day}, {date[11:16]}" if date[11:] else day


class Gallery(Menu):
    """A subclass gives its `levels`, its `actions`, a `note` for when it is empty, and `choose`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._levels: list[Document] | None = None
        self._page, self._pages = 0, 1
        self._wheeled = 0.0
        self._painted: dict[str, tuple[Picture, str]] = {}  # each of the host's images, and the level in it
        self._unpainted: dict[Picture, Document] = {}

    def levels(self) -> list[Document]:
        raise NotImplementedError

    def actions(self) -> list[Button]:
        return []

    def choose(self, level: Document) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.game.scenes[-1] is self:
            self._levels = None
        super().refresh()

    def detach(self) -> None:
        for name in self._painted:
            self.game.platform.request(RegisterImage(name, None))

    def intercept(self, event: Event) -> bool:
        if isinstance(event, Wheel):
            self._wheeled += event.amount
            if abs(self._wheeled) >= _WHEEL_PAGE:
                step, self._wheeled = (1 if self._wheeled > 0 else -1), 0.0
                if 0 <= self._page + step < self._pages:
                    self._turn(step)
        return False

    def animate(self, seconds: float) -> None:
        now_ms = self.game.platform.now_ms
        deadline = now_ms() + _PAINTING_MS
        for picture in list(self._unpainted):
            self._paint(picture, self._unpainted.pop(picture))
            if now_ms() > deadline:
                break

    def layout(self) -> None:
        self._unpainted.clear()
        if self._levels is None:
            self._levels = self.levels()
        levels, actions = self._levels, self.actions()
        left, top, right, bottom = self.game.ui.safe
        width = min(right - left - 2 * EDGE, _WIDEST if len(levels) > 3 else _WIDE + 40)
        inner = width - 2 * PADDING
        heading = GAP + FINGER + GAP
        if actions and width < _WIDE:
            heading += FINGER + GAP + 4

        columns = max(2, int((inner + GAP) // (_TILE_WIDTH + GAP)))
        room = bottom - top - EDGE - heading - (PADDING - GAP)
        rows_needed = max(1, ceil(len(levels) / columns))
        footing = 0.0 if rows_needed * (_TILE_HEIGHTS[0] + GAP) <= room else FINGER + 4
        rows = min(rows_needed, max(1, int((room - footing) // (_TILE_HEIGHTS[0] + GAP))))
        tile_height = min(_TILE_HEIGHTS[1], (room - footing) / rows - GAP)
        height = heading + rows * (tile_height + GAP) + footing + PADDING - GAP
        x, y = (left + right - width) / 2, (top + bottom - height) / 2
        self.box = (x, y, width, height)

        x += PADDING
        self._pages = max(1, ceil(len(levels) / (rows * columns)))
        self._page %= self._pages
        tile_width = (inner + GAP) / columns - GAP
        for number, level in enumerate(levels[self._page * rows * columns :][: rows * columns]):
            row, column = divmod(number, columns)
            tile_x, tile_y = x + column * (tile_width + GAP), y + heading + row * (tile_height + GAP)
            self._add_tile(number, level, Button(tile_x, tile_y, tile_width, tile_height))
        if not levels:
            self.gui.add(Element(x, y + heading, inner, tile_height, self.note(), 16, MIST, line_height=22))
        self._add_heading(actions, x, y + GAP, inner, beside=width >= _WIDE)
        if footing:
            self._add_footing(x + inner / 2, y + height - FINGER - GAP)
        self.gui.focus = self.gui.buttons[0]

    def _add_heading(self, actions: list[Button], x: float, y: float, width: float, *, beside: bool) -> None:
        each = _ACTION_WIDTH if beside else (width + GAP) / max(1, len(actions)) - GAP
        span = len(actions) * (each + GAP) - GAP
        self.gui.add_row(actions, x + width - span, y if beside else y + FINGER + GAP, span, FINGER, size=16)
        for button in actions if each < _ACTION_WIDTH - 10 else ():
            button.picture = None
        if beside:
            self.add_title(Element(x + FINGER + 12, y, 0, FINGER, self.title, 24, align=0))
        else:
            self.add_title(Element(x, y, width, FINGER, self.title, 26))
        self.gui.add(self.back_button(x, y))

    def _add_footing(self, middle: float, y: float) -> None:
        self.gui.add(Element(middle - 50, y, 100, FINGER, f"{self._page + 1} of {self._pages}", 16, MIST))
        earlier = icon_button("Previous page", "back", partial(self._turn, -1), middle - 50 - FINGER, y)
        later = icon_button("Next page", "next", partial(self._turn, 1), middle + 50, y)
        for button in earlier, later:
            self.gui.add(button).fill = VIOLET

    def _turn(self, step: int) -> None:
        self._page += step
        super().refresh()  # with the levels as they were listed

    def _add_tile(self, number: int, level: Document, tile: Button) -> None:
        tile.text, tile.detail = level.label, date_text(level.date)
        tile.style, tile.fill, tile.radius = "tile", VIOLET, 10
        tile.on_tap = partial(self._open, level)
        width, height = tile.width - 2 * _INSET, tile.height - _INSET - _CAPTION
        picture = Picture(f"{type(self).__name__}.{number}", 0, 0, round(width), round(height))
        if self._painted.get(picture.image) != (picture, level.packed):
            self._unpainted[picture] = level
        length = 28
        while length > 8 and self.game.measure(label_of(level, length), 12) > width - 6:
            length -= 1
        name = label_of(level, length)
        tile.on_draw = partial(self._draw_tile, tile, level, picture, name)
        self.gui.add(tile)

    def _open(self, level: Document) -> None:
        """The list may have been open for days, so it is the stored level that is chosen."""
        latest = self.game.profile.store.latest(level)
        if latest and latest.binned == level.binned:
            self.choose(latest)
        else:
            self.game.say(f'"{label_of(level)}" is no longer here. Another tab has moved it.')
            self.refresh()

    def _paint(self, picture: Picture, level: Document) -> None:
        drawing, width, height = DrawList(), picture.width, picture.height
        try:
            draw_thumbnail(drawing, read_level(level.text), width, height)
        except FormatError:
            drawing.rect(0, 0, width, height, NIGHT)
            drawing.text("?", width / 2, height / 2, 30, MIST, 1, 0.5)
        self.game.platform.request(ComposeImage(picture.image, width, height, drawing))
        self._painted[picture.image] = (picture, level.packed)

    def _draw_tile(self, tile: Button, level: Document, picture: Picture, name: str, out: DrawList) -> None:
        x, y, bottom = tile.x + _INSET, tile.y + _INSET, tile.y + tile.height
        if picture in self._unpainted:
            out.rect(x, y, picture.width, picture.height, NIGHT)
        else:
            out.picture(picture, x, y)
        for text, size, colour, up in (name, 15.0, WHITE, 28), (tile.detail, 12.0, MIST, 11):
            fitted = size * min(1.0, (picture.width - 6) / max(1.0, self.game.measure(text, size)))
            out.text(text, x + 3, bottom - up, fitted, colour)
        if self.game.profile.store.has_failed(level):
            out.rect(x + 4, y + 4, 78, 22, PINK, radius=11)
            out.text("Not saved", x + 43, y + 15, 13, WHITE, 1, 0.5)
