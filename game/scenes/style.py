"""The interface's colours and icons, and the pieces that many scenes draw."""

from collections.abc import Callable

from game import identity
from skykit import Button, DrawList, Picture, Sheet, Stage, Viewport, Zone

NIGHT, VIOLET, TEAL = identity.NIGHT, identity.VIOLET, identity.ACCENT
WHITE, MIST, GOLD, PINK = 0xFFFFFF, 0xCFC6F5, 0xFFCF5A, 0xFF5C93
FINGER = 44  # interface units: the least that anything pressable measures
A_ANYWHERE = Zone("a", -1e6, -1e6, 2e6, 2e6)
GAP, PADDING = 10, 16  # between buttons, and inside a card
EDGE = 12  # kept clear inside the safe area

_ICON_NAMES = (
    "pause back gear play again watch download home flask info calendar blade flag pencil upload star "
    "lock undo redo brush box select hand eraser link check more trash copy plus next layers"
)
ICONS = {
    name: Sheet("icons", 24, 24, 8, (12, 12), (4, 4), 8)[n] for n, name in enumerate(_ICON_NAMES.split())
}


def icon_button(label: str, icon: str, on_tap: Callable[[], object], x: float = 0, y: float = 0) -> Button:
    return Button(x, y, FINGER, FINGER, label, picture=ICONS[icon], style="icon", on_tap=on_tap)


def corner_button(
    stage: Stage, label: str, icon: str, on_tap: Callable[[], object], place: int = 0
) -> Button:
    """At the top right, with `place` others between it and the corner."""
    _, top, right, _ = stage.ui.safe
    return icon_button(label, icon, on_tap, right - EDGE - FINGER - place * (FINGER + 8), top + EDGE)


def shadowed_text(
    out: DrawList,
    text: str,
    x: float,
    y: float,
    size: float,
    colour: int,
    alpha: float = 1,
    align: float = 0.5,
) -> None:
    """Readable over any sky."""
    out.text(text, x, y + size * 0.08, size, NIGHT, alpha * 0.55, align)
    out.text(text, x, y, size, colour, alpha, align)


def draw_counter(
    out: DrawList,
    digits: str,
    x: float,
    y: float,
    size: float,
    colour: int = WHITE,
    icon: Picture | None = None,
) -> float:
    """A number on a dark pill whose left end is at (x, y). Returns the pill's width."""
    height, inset = size * 1.2 + 10.4, size * 0.6 + (22 if icon else 0)
    steps = [size * (0.6 if digit.isdigit() else 0.3) for digit in digits]  # so that it does not shiver
    width, left = inset + size * 0.6 + sum(steps), x + inset
    out.rect(x, y - height / 2, width, height, NIGHT, 0.7, radius=height / 2)
    if icon:
        out.picture(icon, x + 18, y)
    for digit, step in zip(digits, steps, strict=True):
        out.text(digit, left + step / 2, y, size, colour, 1, 0.5)
        left += step
    return width


def draw_best(out: DrawList, best: int, x: float, y: float) -> None:
    if best:
        out.picture(ICONS["star"], x + 20, y, scale_x=0.6, scale_y=0.6, wash=GOLD, wash_amount=1)
        shadowed_text(out, f"Your best {best:,}", x + 32, y, 15, MIST, align=0)


def draw_progress(out: DrawList, x: float, y: float, width: float, done: float) -> None:
    out.rect(x, y, width, 6, VIOLET, radius=3)
    out.rect(x, y, max(6, width * min(1.0, done)), 6, TEAL, radius=3)


def draw_hint(out: DrawList, stage: Stage, text: str, y: float, alpha: float = 1, size: float = 20) -> None:
    """One line on a dark pill, centred, and shrunk if the screen is narrow."""
    left, _, right, _ = stage.ui.safe
    natural = stage.measure(text, size)
    shrink = min(1.0, (right - left - 2 * EDGE - 2 * size) / max(1.0, natural))
    middle, width, height = (left + right) / 2, natural * shrink + 2 * size, size * 2.1
    pill = middle - width / 2, y - height / 2, width, height
    out.rect(*pill, NIGHT, 0.9 * alpha, radius=height / 2)
    out.rect(*pill, WHITE, 0.25 * alpha, radius=height / 2, outline=1.5)  # the walls are as dark as it is
    out.text(text, middle, y, size * shrink, WHITE, alpha, 0.5)


def legible(size: float, stage: Stage, view: Viewport) -> float:
    """A size for words in the world, made larger where the world is shown small, as on an upright phone."""
    return size * max(1.0, 0.85 * stage.ui.scale / view.scale)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 3].rstrip()}..."


def clock_text(ticks: int) -> str:
    minutes, tenths = divmod(ticks // 6, 600)
    return f"{minutes}:{tenths // 10:02}.{tenths % 10}"
