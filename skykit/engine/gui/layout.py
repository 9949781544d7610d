"""Rows, columns, grids and lists, which give their elements places and sizes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.gui.elements import Button, Element, Measure, Slider, Theme, draw_fitted, wrap_text
from skykit.engine.gui.gui import Gui
from skykit.engine.gui.scrolling import INSET, ScrollArea

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

_FINGER, _BUTTON_HEIGHT, _SLIDER_WIDTH, _PANEL_PADDING = 44.0, 50.0, 220.0, 18.0
_SHORTEST_LIST, _BAR = 130.0, 14.0

# The size that each element had before it was first laid out, in case a scene keeps it for the next layout.
_asked: "WeakKeyDictionary[Element, tuple[float, float]]" = WeakKeyDictionary()


class Label(Element):
    """Text for a row or a column, at the left unless you give `align`. `options` are those of `Element`."""

    def __init__(self, text: object, size: float = 18, **options: Any) -> None:
        usual: dict[str, Any] = {"align": 0.0, "line_height": size * 4 / 3}
        super().__init__(text=str(text), size=size, **usual | options)


class Icon(Element):
    """A picture for a row or a column, fitted into a square of this `size`."""

    def __init__(self, picture: Picture, size: float = 32) -> None:
        super().__init__(width=size, height=size, picture=picture)

    def draw(self, out: DrawList, measure: Measure, theme: Theme) -> None:
        x, y, width, height = self._scaled_box(self.scale)
        if self.fill is not None:
            out.rect(x, y, width, height, self.fill, self.opacity * self.fill_alpha, radius=self.radius)
        if self.picture:
            side = min(width, height) - 2 * self.padding
            draw_fitted(out, self.picture, x + width / 2, y + height / 2, side, self.opacity)
        if self.on_draw:
            self.on_draw(out)


class Container(ABC):
    def __init__(
        self,
        *children: "Element | Container",
        gap: float = 12,
        padding: float | None = None,
        width: float = 0,
        height: float = 0,
        align: float = 0.5,
        panel: bool = False,
    ) -> None:
        _check_children(type(self).__name__, children)
        self.children, self.gap, self.align, self.panel = children, gap, align, panel
        self.width, self.height = width, height
        self.padding = _PANEL_PADDING * panel if padding is None else padding
        self._gaps = gap * max(0, len(children) - 1)

    def natural_width(self, stage: "Stage") -> float:
        return self.width or self._inner_width(stage) + 2 * self.padding

    def height_for(self, width: float, stage: "Stage", *, least: bool = False) -> float:
        # With `least`, its lists are as short as they can usefully be.
        inner = self._inner_height(width - 2 * self.padding, stage, least) + 2 * self.padding
        return min(self.height or inner, inner) if least else self.height or inner

    def arrange(self, gui: Gui, stage: "Stage", x: float, y: float, width: float, height: float) -> None:
        if self.panel:
            back = gui.add(Element(x, y, width, height))
            back.on_draw = lambda out: stage.draw_panel(out, back.x, back.y, width, height, back.opacity)
        padding = self.padding
        self._fill(gui, stage, x + padding, y + padding, width - 2 * padding, height - 2 * padding)

    @abstractmethod
    def _inner_width(self, stage: "Stage") -> float: ...

    @abstractmethod
    def _inner_height(self, width: float, stage: "Stage", least: bool) -> float: ...

    @abstractmethod
    def _fill(self, gui: Gui, stage: "Stage", x: float, y: float, width: float, height: float) -> None: ...


class Row(Container):
    """Elements, rows and columns side by side, for `Scene.arrange`. Those with no `width` share the room.

    `align` places those that are lower than the row: 0 at its top, and 1 at its bottom. With `panel`, it is
    drawn on the project's panel.
    """

    def _inner_width(self, stage: "Stage") -> float:
        return sum(_natural_width(child, stage) for child in self.children) + self._gaps

    def _inner_height(self, width: float, stage: "Stage", least: bool) -> float:
        pairs = zip(self.children, self._widths(width, stage), strict=False)
        return max((_height_for(c, _width_in(c, each), stage, least) for c, each in pairs), default=0.0)

    def _fill(self, gui: Gui, stage: "Stage", x: float, y: float, width: float, height: float) -> None:
        for child, each in zip(self.children, self._widths(width, stage), strict=False):
            across = _width_in(child, each)
            own = min(height, _height_for(child, across, stage, False))
            _place(child, gui, stage, x, y + (height - own) * self.align, across, own)
            x += each + self.gap

    def _widths(self, width: float, stage: "Stage") -> list[float]:
        return _share_width([[child] for child in self.children], width - self._gaps, stage)


class Column(Container):
    """Elements, rows and columns one under another, for `Scene.arrange`. It scrolls if the window is short.

    Those with no `width` fill it, and `align` places the rest: 0 at the left, and 1 at the right. With
    `panel`, it is drawn on the project's panel.
    """

    def _inner_width(self, stage: "Stage") -> float:
        return _widest(self.children, stage)

    def _inner_height(self, width: float, stage: "Stage", least: bool) -> float:
        return sum(self._heights(width, stage, least)) + self._gaps

    def _fill(self, gui: Gui, stage: "Stage", x: float, y: float, width: float, height: float) -> None:
        wanted, least = self._heights(width, stage, False), self._heights(width, stage, True)
        if sum(least) + self._gaps > height + 0.01:
            self._scroll(gui, stage, x, y, width, height)
            return
        squeeze = max(0.0, sum(wanted) + self._gaps - height) / (sum(wanted) - sum(least) or 1)
        heights = [most - (most - fewest) * squeeze for most, fewest in zip(wanted, least, strict=True)]
        self._stack(gui, stage, x, y, width, heights)

    def _scroll(self, gui: Gui, stage: "Stage", x: float, y: float, width: float, height: float) -> None:
        first, heights = len(gui.elements), self._heights(width - _BAR, stage, False)
        self._stack(gui, stage, x, y, width - _BAR, heights)
        box = (x - INSET, y - INSET / 2, width + 2 * INSET, height + INSET)
        gui.add_area(ScrollArea(box, gui.elements[first:], sum(heights) + self._gaps + 1.5 * INSET))

    def _stack(
        self, gui: Gui, stage: "Stage", x: float, y: float, width: float, heights: list[float]
    ) -> None:
        for child, height in zip(self.children, heights, strict=True):
            own = _width_in(child, width)
            _place(child, gui, stage, x + (width - own) * self.align, y, own, height)
            y += height + self.gap

    def _heights(self, width: float, stage: "Stage", least: bool) -> list[float]:
        return [_height_for(child, _width_in(child, width), stage, least) for child in self.children]


class ScrollList(Column):
    """A column that gives up its height to what is round it, and scrolls by wheel, finger, keys and pad."""

    def _inner_width(self, stage: "Stage") -> float:
        return super()._inner_width(stage) + _BAR

    def _inner_height(self, width: float, stage: "Stage", least: bool) -> float:
        whole = super()._inner_height(width, stage, False)
        return min(whole, _SHORTEST_LIST) if least else whole


class _GridRow(Row):
    widths: list[float]  # from its grid

    def _widths(self, width: float, stage: "Stage") -> list[float]:
        return self.widths


class GridLayout(Column):
    """Cells in rows of `columns` each, which line up: a table of scores, or an inventory."""

    def __init__(
        self,
        *cells: Element | Container,
        columns: int,
        gap: float = 12,
        padding: float | None = None,
        width: float = 0,
        height: float = 0,
        panel: bool = False,
    ) -> None:
        if columns < 1:
            raise ValueError(f"a GridLayout needs at least one column, not {columns}")
        _check_children("GridLayout", cells)
        self._rows = [_GridRow(*cells[n : n + columns], gap=gap) for n in range(0, len(cells), columns)]
        self._columns = [cells[n::columns] for n in range(min(columns, len(cells)))]
        self._gaps_across = gap * max(0, len(self._columns) - 1)
        super().__init__(*self._rows, gap=gap, padding=padding, width=width, height=height, panel=panel)

    def _inner_width(self, stage: "Stage") -> float:
        return sum(_widest(column, stage) for column in self._columns) + self._gaps_across

    def _heights(self, width: float, stage: "Stage", least: bool) -> list[float]:
        widths = _share_width(self._columns, width - self._gaps_across, stage)
        for row in self._rows:
            row.widths = widths
        return super()._heights(width, stage, least)


def _check_children(owner: str, children: Sequence[object]) -> None:
    for child in children:
        if not isinstance(child, Element | Container):
            hint = "put * before a list" if isinstance(child, list | tuple) else "text goes in a Label"
            raise TypeError(f"a {owner} cannot hold {child!r:.40}: {hint}")


def _share_width(
    columns: Sequence[Sequence[Element | Container]], room: float, stage: "Stage"
) -> list[float]:
    """Equal shares if each then fits, and otherwise by need. If room is short, only the widest give way."""
    needs = [_widest(column, stage) for column in columns]
    is_fixed = [all(_asked_size(child)[0] for child in column) for column in columns]
    fixed = sum(need for need, own in zip(needs, is_fixed, strict=True) if own)
    shared = [need for need, own in zip(needs, is_fixed, strict=True) if not own]
    spare = max(room - fixed, len(shared) * min(_FINGER, room / max(1, len(columns))))
    squeeze, equal = min(1.0, (room - spare) / (fixed or 1)), spare / max(1, len(shared))
    is_equal, total = max(shared, default=0) <= equal, sum(shared)
    kept = sum(min(need, equal) for need in shared)

    def share(need: float) -> float:
        if is_equal:
            return equal
        if total <= spare:
            return spare * need / total
        return min(need, equal) + (spare - kept) * max(0.0, need - equal) / (total - kept or 1)

    return [need * squeeze if own else share(need) for need, own in zip(needs, is_fixed, strict=True)]


def _widest(children: Sequence[Element | Container], stage: "Stage") -> float:
    return max((_natural_width(child, stage) for child in children), default=0.0)


def _asked_size(child: Element | Container) -> tuple[float, float]:
    size = child.width, child.height
    return size if isinstance(child, Container) else _asked.setdefault(child, size)


def _width_in(child: Element | Container, room: float) -> float:
    return min(room, _asked_size(child)[0] or room)


def _natural_width(child: Element | Container, stage: "Stage") -> float:
    if isinstance(child, Container):
        return child.natural_width(stage)
    if asked := _asked_size(child)[0]:
        return asked
    if isinstance(child, Slider):
        return _SLIDER_WIDTH
    words = max(stage.measure(line, child.size) for line in child.text.split("\n")) + 1
    picture = child.picture.width if child.picture else 0.0
    if not isinstance(child, Button):
        return max(words + 2 * child.padding, picture + 2 * child.margin)
    if child.style == "icon":
        return _BUTTON_HEIGHT
    words = max(words, stage.measure(child.detail, max(13, child.size * 0.6)))
    return max(_FINGER, words + 8 + _beside_text(child, stage))


def _beside_text(button: Button, stage: "Stage") -> float:
    """The width of its margins, its picture and its value."""
    picture = (button.picture_size or button.picture.width) if button.picture else 0
    return 24 + sum(extra + 8 for extra in (picture, stage.measure(button.value, button.size)) if extra)


def _height_for(child: Element | Container, width: float, stage: "Stage", least: bool) -> float:
    if isinstance(child, Container):
        return child.height_for(width, stage, least=least)
    if asked := _asked_size(child)[1]:
        return asked
    if isinstance(child, Button):
        room = width - _beside_text(child, stage) if child.wraps else 0
        words = len(wrap_text(child.text, room, child.size, stage.measure)) * 1.2 * child.size
        return max(_BUTTON_HEIGHT + 8 * bool(child.detail), child.picture_size + 12, words + 16)
    lines = wrap_text(child.text, width - 2 * child.padding, child.size, stage.measure) if child.text else []
    picture = child.picture.height + 2 * child.margin if child.picture else 0.0
    return max(picture, len(lines) * child.line_height + 2 * child.padding)


def _place(child: Element | Container, gui: Gui, stage: "Stage", *box: float) -> None:
    if isinstance(child, Container):
        child.arrange(gui, stage, *box)
    else:
        child.x, child.y, child.width, child.height = box
        child.area = None
        gui.add(child)
