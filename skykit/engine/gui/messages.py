"""Finding a place for a message, where it covers no button and as little else as it can."""

from collections.abc import Iterator, Sequence

from skykit.engine.gui.elements import Button, Element, Measure, wrap_text

Edges = tuple[float, float, float, float]  # left, top, right and bottom

_EDGE, _GAP, _WIDEST, _NARROWEST = 12.0, 4.0, 520.0, 150.0
_CORNER_WIDTH, _CORNER_HEIGHT = 120.0, 64.0  # where a game keeps its score
_STYLES = ((16.0, 21.0, 12.0), (13.0, 16.0, 7.0))  # size, line height and padding: usual, and when cramped


def place_message(
    message: Element, room: Edges, top_bar: float, others: Sequence[Element], measure: Measure
) -> None:
    """At the top of `room`, below any `top_bar`, unless `others` are in the way there."""
    buttons = [_edges(each) for each in others if each.visible and isinstance(each, Button)]
    words = [_edges(each) for each in others if each.visible and each.text and not isinstance(each, Button)]
    least = (float("inf"), 0.0)
    for style, box in _places(message.text, room, top_bar, buttons + words, measure):
        covered = (_area_covered(box, buttons), _area_covered(box, words))
        if covered < least:
            least = covered
            message.size, message.line_height, message.padding = style
            message.x, message.y = box[:2]
            message.width, message.height = box[2] - box[0], box[3] - box[1]
        if not any(covered):
            break


def _places(
    text: str, room: Edges, top_bar: float, obstacles: list[Edges], measure: Measure
) -> Iterator[tuple[tuple[float, float, float], Edges]]:
    """The best first: large before small, wide before narrow, and high before low."""
    left, top, right, bottom = room
    corners = [box for box in obstacles if box[1] < top + _CORNER_HEIGHT + _EDGE]
    starts = sorted({left + _EDGE, *(box[2] + _GAP for box in corners)})
    ends = sorted({right - _EDGE, *(box[0] - _GAP for box in corners)})
    spans = [(start, end) for start in starts for end in ends if end - start >= _NARROWEST]
    spans.sort(key=lambda span: span[0] - span[1])
    below = sorted({box[3] + 2 * _GAP for box in obstacles})
    for style in _STYLES:
        size, line_height, padding = style
        for start, end in spans or [(left, right)]:
            width = min(measure(text, size) + 3 * padding, end - start, _WIDEST)
            height = len(wrap_text(text, width - 2 * padding, size, measure)) * line_height + 2 * padding
            x = min(max(start, (left + right - width) / 2), end - width)
            usual = top + (_EDGE if right - left - width > 2 * _CORNER_WIDTH else _CORNER_HEIGHT)
            highest, lowest = max(top, top_bar) + _GAP, bottom - _GAP - height
            others = [y for y in (highest, *below, lowest) if highest <= y <= lowest]
            for y in (max(usual, highest + _GAP), *others):
                yield style, (x, y, x + width, y + height)


def _edges(element: Element) -> Edges:
    return element.x, element.y, element.x + element.width, element.y + element.height


def _area_covered(box: Edges, others: list[Edges]) -> float:
    area = 0.0
    for left, top, right, bottom in others:
        across, down = min(box[2], right) - max(box[0], left), min(box[3], bottom) - max(box[1], top)
        area += max(0.0, across) * max(0.0, down)
    return area
