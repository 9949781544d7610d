"""Boxes that are fixed to the screen: elements, which can be animated, buttons and sliders."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Literal
from unicodedata import category

from skykit.engine.easing import EASINGS, Easing
from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import CENTRE, DrawList, Picture, mix

if TYPE_CHECKING:
    from skykit.engine.gui.scrolling import ScrollArea

Measure = Callable[[str, float], float]  # the width of a text at a size
Then = Callable[[], None] | None
PRESS_GROWTH, PRESS_MS = 0.1, 200.0
_TRACK_INSET = 20.0  # from each end of a slider
# Chinese and Japanese break between any two characters, but keep punctuation and small kana with their word.
_UNSPACED = "[\u2e80-\u30ff\u3190-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
_OPENING = "(\\[\u2018“「『【〈《\u3014\uff08\uff3b"
_CLOSING = (
    ")\\].,!?:;\u2019”」』】〉》\u3015\uff09\uff3d、。\uff0c\uff0e\uff01\uff1f\uff1a\uff1b…・ー々\u3099\u309a"
    "ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
)
_BREAK = f"(?<=[^{_OPENING}])(?:(?<={_UNSPACED})|(?={_UNSPACED}))(?=[^{_CLOSING}])"


@dataclass(frozen=True, slots=True)
class Theme:
    """A project's colours: text, panels, buttons, what matters most, and notes."""

    ink: int = 0xFFFFFF
    panel: int = 0x1D1640
    button: int = 0x4B3A94
    accent: int = 0x35E0C8
    note: int = 0xFFCF8A

    def __post_init__(self) -> None:
        for name in self.__match_args__:
            object.__setattr__(self, name, as_number(getattr(self, name)))


@dataclass(slots=True)
class _Tween:
    spans: dict[str, tuple[float, float]]
    duration_ms: float
    easing: Easing
    then: Then
    elapsed_ms: float = 0.0


@dataclass(eq=False)
class Element:
    """A box with text or a picture, fixed to the screen in `stage.ui`'s units. Add it to a scene's `gui`."""

    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0
    text: str = ""  # wraps to the width, and breaks at "\n"
    size: float = 20.0
    colour: Colour | None = None  # the theme's ink, by default
    align: float = CENTRE  # 0 left, 0.5 centre, 1 right
    valign: float = CENTRE  # 0 top, 0.5 middle, 1 bottom
    padding: float = 0.0
    line_height: float = 30.0
    fill: Colour | None = None
    fill_alpha: float = 1.0
    radius: float = 5.0
    picture: Picture | None = None
    margin: float = 0.0  # from the corner to the picture
    opacity: float = 1.0
    scale: float = 1.0
    visible: bool = True
    on_update: Callable[[float], None] | None = None
    """Called on each frame, with the milliseconds that have passed."""
    on_draw: Callable[[DrawList], None] | None = None
    """Called after it is drawn, to draw more on it."""
    destructive: bool = field(default=False, kw_only=True)
    """Whether a press on it destroys something. The second half of a slow double click then misses it."""
    outline: float = field(default=0.0, kw_only=True)
    """How far an outline reaches from each letter, so that the text can be read over anything."""
    outline_colour: Colour = field(default=0, kw_only=True)
    revealed: float = field(default=inf, kw_only=True)
    """How many of its letters are drawn. Each is where it is in the whole text."""
    area: "ScrollArea | None" = field(default=None, init=False, repr=False)
    _tween: _Tween | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        x: object = self.x
        if isinstance(x, str):
            raise TypeError(f"a place comes first: write {type(self).__name__}(text={x!r})")
        if any(isinstance(each, str) for each in (self.align, self.valign)):
            raise TypeError("an alignment is a number: 0 for the left or top, 0.5 for the middle, or 1")

    def contains(self, x: float, y: float) -> bool:
        """Whether a point is inside it."""
        if self.area and not self.area.contains(x, y):
            return False
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def animate(self, ms: float = 1000, easing: str = "linear", then: Then = None, **targets: float) -> None:
        """Take any number properties to their targets, in place of the running animation."""
        spans = {name: (getattr(self, name), target) for name, target in targets.items()}
        self._tween = _Tween(spans, ms, EASINGS[easing], then)

    def move_to(
        self, x: float, y: float, ms: float = 1000, easing: str = "linear", then: Then = None
    ) -> None:
        """Slide its corner to a place, and call `then` on arriving."""
        self.animate(ms, easing, then, x=x, y=y)

    def fade_in(self, ms: float = 1000, easing: str = "linear", then: Then = None) -> None:
        """Go from clear to solid."""
        self.opacity = 0.0
        self.animate(ms, easing, then, opacity=1.0)

    def fade_out(self, ms: float = 1000, easing: str = "linear", then: Then = None) -> None:
        """Go from solid to clear."""
        self.opacity = 1.0
        self.animate(ms, easing, then, opacity=0.0)

    def reveal(self, speed: float = 45, then: Then = None) -> None:
        """Show its text letter by letter, at `speed` letters a second."""

        def finish() -> None:
            self.revealed = inf
            if then:
                then()

        self.revealed = 0.0
        self.animate(1000 * len(self.text) / speed, then=finish, revealed=len(self.text))

    def wait(self, ms: float = 1000, then: Then = None) -> None:
        """Call `then` after a time, in place of the running animation."""
        self.animate(ms, then=then)

    def update(self, ms: float) -> None:
        """Let time pass. A `gui` does this for its elements."""
        if tween := self._tween:
            tween.elapsed_ms += ms
            done = tween.elapsed_ms >= tween.duration_ms
            amount = 1.0 if done else tween.easing(tween.elapsed_ms / tween.duration_ms)
            for name, (start, end) in tween.spans.items():
                setattr(self, name, end if done else start + (end - start) * amount)
            if done:
                self._tween = None
                if tween.then:
                    tween.then()
        if self.on_update:
            self.on_update(ms)

    def draw(self, out: DrawList, measure: Measure, theme: Theme) -> None:
        """Draw it. A `gui` does this for its elements."""
        x, y, width, height = self._scaled_box(self.scale)
        scale, alpha = self.scale, self.opacity
        if self.fill is not None:
            out.rect(x, y, width, height, self.fill, alpha * self.fill_alpha, radius=self.radius * scale)
        if picture := self.picture:
            left, top = (self.margin + picture.anchor_x) * scale, (self.margin + picture.anchor_y) * scale
            out.picture(picture, x + left, y + top, scale_x=scale, scale_y=scale, alpha=alpha)
        if self.text:
            lines = wrap_text(self.text, self.width - 2 * self.padding, self.size, measure)
            padding, step = self.padding * scale, self.line_height * scale
            x += padding + (width - 2 * padding) * self.align
            y += padding + (height - 2 * padding - len(lines) * step) * self.valign + step / 2
            colour = theme.ink if self.colour is None else self.colour
            size, letters = self.size * scale, self.revealed
            write = partial(out.text, outline=self.outline * scale, outline_colour=self.outline_colour)
            for number, line in enumerate(lines):
                if letters >= len(line):
                    write(line, x, y + number * step, size, colour, alpha, self.align)
                elif letters >= 1:
                    start = x - measure(line, size) * self.align
                    write(line[: int(letters)], start, y + number * step, size, colour, alpha)
                letters -= len(line)
        if self.on_draw:
            self.on_draw(out)

    def _scaled_box(self, scale: float) -> tuple[float, float, float, float]:
        width, height = self.width * scale, self.height * scale
        return self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height


@dataclass(eq=False)
class Button(Element):
    """Its `text` is its label, which screen readers get even where only the icon (`picture`) is drawn."""

    on_tap: Callable[[], object] | None = None
    """Called when it is pressed, by pointer, key, pad or screen reader."""
    on_adjust: Callable[[int], object] | None = None  # left or right, while it has the focus
    detail: str = ""  # a second, smaller line
    value: str = ""  # a setting's state, at the right
    style: Literal["plain", "primary", "icon", "tile"] = "plain"  # a tile is left for `on_draw` to fill
    radius: float = 16.0
    enabled: bool = True
    pressed: bool = False
    focused: bool = False
    picture_size: float = field(default=0.0, kw_only=True)
    """With this, its picture keeps its own colours and is fitted into a square, as for an inventory."""
    wraps: bool = field(default=False, kw_only=True)
    """Whether a long text takes more lines, and is not shrunk. In a row or a column, the button grows."""
    _press_ms: float = field(default=0.0, init=False, repr=False)

    @property
    def label(self) -> str:
        """Its text and its value, as screen readers and tests see it."""
        return f"{self.text}: {self.value}" if self.value else self.text

    @property
    def growth(self) -> float:
        """How much larger it is drawn for being pressed."""
        if not self._press_ms:
            return 1.0
        return 1 + PRESS_GROWTH * EASINGS["easeOutCubic"](self._press_ms / PRESS_MS)

    def update(self, ms: float) -> None:
        if self.pressed or self._press_ms:
            self._press_ms = min(PRESS_MS, max(0.0, self._press_ms + (ms if self.pressed else -ms)))
        super().update(ms)

    def draw(self, out: DrawList, measure: Measure, theme: Theme) -> None:
        scale = self.scale * self.growth
        x, y, width, height = self._scaled_box(scale)
        alpha = self.opacity * (1.0 if self.enabled else 0.45)
        fill, ink = (theme.accent, theme.panel) if self.style == "primary" else (theme.button, theme.ink)
        fill = fill if self.fill is None else as_number(self.fill)
        radius = min(self.radius * scale, height / 2)
        flat = self.style in ("icon", "tile")
        if flat:
            radius = height / 2 if self.style == "icon" else radius
            out.rect(
                x, y, width, height, theme.panel if self.fill is None else fill, alpha * 0.7, radius=radius
            )
        else:
            out.rect(x, y + 4, width, height, mix(fill, theme.panel, 0.6), alpha, radius=radius)
            out.rect(x, y, width, height, mix(fill, theme.ink, 0.12 * self.focused), alpha, radius=radius)
        if self.focused:
            lip = 0 if flat else 4
            out.rect(
                x - 4, y - 4, width + 8, height + 8 + lip, theme.ink, alpha, radius=radius + 4, outline=2
            )

        inset = (12 if self.width >= 44 else 4) * scale
        middle, left, right = y + height / 2, x + inset, x + width - inset
        if picture := self.picture:
            side = (self.picture_size or picture.width) * scale
            icon_x = x + width / 2 if self.style == "icon" else left + side / 2
            if self.picture_size:
                draw_fitted(out, picture, icon_x, middle, side, alpha)
            else:
                out.picture(
                    picture,
                    icon_x,
                    middle,
                    scale_x=scale,
                    scale_y=scale,
                    alpha=alpha,
                    wash=ink,
                    wash_amount=1,
                )
            left += side + 8 * scale
        if self.value:
            out.text(self.value, right, middle, self.size * scale, theme.accent, alpha, 1.0)
            right -= (measure(self.value, self.size) + 8) * scale
        if not flat:
            align = 0.0 if self.picture or self.value else CENTRE
            lines = [(self.text, self.size, 0.0, 1.0)]
            if self.detail:
                lines = [
                    (self.text, self.size, -0.42, 1.0),
                    (self.detail, max(13, self.size * 0.6), 0.62, 0.8),
                ]
            elif self.wraps:
                parts = wrap_text(self.text, (right - left) / scale, self.size, measure)
                middle_line = (len(parts) - 1) / 2
                lines = [(part, self.size, 1.2 * (n - middle_line), 1.0) for n, part in enumerate(parts)]
            for line, size, drop, strength in lines:
                fitted = size * min(scale, (right - left) / max(1.0, measure(line, size)))
                line_y = middle + drop * self.size * scale
                out.text(line, left + (right - left) * align, line_y, fitted, ink, alpha * strength, align)
        if self.on_draw:
            self.on_draw(out)


@dataclass(eq=False)
class Slider(Button):
    """A number from 0 to `most`, such as a volume, which is set by a tap, a drag, or left and right.

    Slider(20, 20, 280, 50, "Music", amount=60, on_change=set_music_volume)
    """

    amount: int = 0
    most: int = 100
    step: int = 10
    unit: str = "%"
    on_change: Callable[[int], object] | None = None
    """Called with each new amount."""
    size: float = 18.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.on_adjust = lambda direction: self.set(self.amount + direction * self.step)
        # Enter and screen readers can only press it, so a press goes up and then round.
        self.on_tap = lambda: self.set(self.amount + self.step if self.amount < self.most else 0)

    @property
    def label(self) -> str:
        """Its text and its amount, as screen readers and tests see it."""
        return f"{self.text}: {self.amount}{self.unit}"

    def set(self, amount: int) -> None:
        """Change the amount, within its limits, and tell `on_change`."""
        earlier, self.amount = self.amount, min(self.most, max(0, amount))
        if self.on_change and self.amount != earlier:
            self.on_change(self.amount)

    def slide_to(self, x: float) -> None:
        """Set the amount that lies under a pointer at this x."""
        share = (x - self.x - _TRACK_INSET) / (self.width - 2 * _TRACK_INSET)
        self.set(round(share * self.most / self.step) * self.step)

    def draw(self, out: DrawList, measure: Measure, theme: Theme) -> None:
        x, y, width, height = self.x, self.y, self.width, self.height
        alpha = self.opacity * (1.0 if self.enabled else 0.45)
        out.rect(x, y, width, height + 4, mix(theme.button, theme.panel, 0.5), alpha, radius=self.radius)
        if self.focused:
            out.rect(
                x - 4, y - 4, width + 8, height + 12, theme.ink, alpha, radius=self.radius + 4, outline=2
            )
        words_y, track_y = y + height * 0.33, y + height * 0.8
        out.text(self.text, x + 12, words_y, self.size, theme.ink, alpha, 0.0)
        out.text(f"{self.amount}{self.unit}", x + width - 12, words_y, self.size, theme.accent, alpha, 1.0)
        left, right = x + _TRACK_INSET, x + width - _TRACK_INSET
        knob = left + (right - left) * self.amount / self.most
        out.rect(left - 3, track_y - 3, right - left + 6, 6, theme.panel, alpha, radius=3)
        out.rect(left - 3, track_y - 3, knob - left + 6, 6, theme.accent, alpha, radius=3)
        out.circle(knob, track_y, 9 if self.pressed else 7.5, theme.ink, alpha)
        if self.on_draw:
            self.on_draw(out)


def draw_fitted(out: DrawList, picture: Picture, x: float, y: float, side: float, alpha: float) -> None:
    """In a square about (x, y), whatever its anchor. Enlarged pixels are kept square."""
    scale, ratio = side / max(picture.width, picture.height), out.pixel_scale()
    if scale * ratio > 2:
        scale = int(scale * ratio + 0.3) / ratio
    x, y = (
        x + (picture.anchor_x - picture.width / 2) * scale,
        y + (picture.anchor_y - picture.height / 2) * scale,
    )
    out.picture(picture, x, y, scale_x=scale, scale_y=scale, alpha=alpha)


def wrap_text(text: str, width: float, size: float, measure: Measure) -> list[str]:
    """Break text in any script into lines no wider than `width`. Give `stage.measure` as `measure`."""
    lines = []
    for paragraph in text.split("\n"):
        if width <= 0 or measure(paragraph, size) <= width:
            lines.append(paragraph)
            continue
        line = ""
        for word in paragraph.split(" "):
            for number, piece in enumerate([word] if word.isascii() else re.split(_BREAK, word)):
                longer = f"{line} {piece}" if line and not number else line + piece
                if line and measure(longer, size) > width:
                    lines.append(line)
                    longer = piece
                line = longer
                while len(line) > 1 and measure(line, size) > width:  # a long file name or link
                    fits = max(1, int(len(line) * width / measure(line, size)) - 1)
                    while fits > 1 and (category(line[fits])[0] == "M" or measure(line[:fits], size) > width):
                        fits -= 1  # an accent stays with its letter
                    lines.append(line[:fits])
                    line = line[fits:]
        lines.append(line)
    return lines
