"""A screen's elements together: which is pressed, which has the focus, and the order that they are drawn."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from skykit.engine.events import Pointer
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.gui.elements import Button, Element, Measure, Slider, Theme

if TYPE_CHECKING:
    from skykit.engine.gui.scrolling import ScrollArea

E = TypeVar("E", bound=Element)
_GAP, _SCROLL_STEP = 10.0, 60.0
_STEPS = {"menu_left": (-1, 0), "menu_right": (1, 0), "menu_up": (0, -1), "menu_down": (0, 1)}


class Gui:
    """A scene's elements and buttons. They are drawn over it, and get the pointer before it does."""

    def __init__(self, play_sound: Callable[[str], object]) -> None:
        self.elements: list[Element] = []
        self.focus: Button | None = None  # with none, keys and pads are left to the game
        self._play_sound = play_sound
        self._pressed: dict[int, Button] = {}
        self._hovered: Button | None = None
        self._areas: list[ScrollArea] = []
        self._offsets: list[float] = []  # of the areas in the last layout

    @property
    def buttons(self) -> list[Button]:
        """Those that can be pressed."""
        return [
            each
            for each in self.elements
            if isinstance(each, Button) and each.visible and each.enabled and each.opacity > 0
        ]

    def add(self, element: E) -> E:
        """Put an element in front of the others, and return it."""
        if not isinstance(element, Element):
            raise TypeError(f"gui.add takes an Element, not a {type(element).__name__}: use self.arrange")
        self.elements.append(element)
        return element

    def add_row(
        self, row: Sequence[Element], x: float, y: float, width: float, height: float, *, size: float = 0
    ) -> None:
        """Add elements side by side, sharing this box equally. A `size` sets that of their text."""
        each = (width - _GAP * (len(row) - 1)) / max(1, len(row))
        for column, element in enumerate(row):
            element.x, element.y = x + column * (each + _GAP), y
            element.width, element.height, element.size = each, height, size or element.size
            self.add(element)

    def add_area(self, area: "ScrollArea") -> None:
        if len(self._areas) < len(self._offsets):
            area.scroll_by(self._offsets[len(self._areas)])
        self._areas.append(self.add(area))

    def scroll_to(self, element: Element) -> None:
        """Bring an element of a list into view."""
        if element.area:
            element.area.scroll_by(element.area.distance_to(element))

    def turn_wheel(self, x: float, y: float, distance: float) -> bool:
        under = [area for area in self._areas if area.contains(x, y)]
        for area in under:
            area.scroll_by(distance)
        return bool(under)

    def remove(self, element: Element) -> None:
        """Take an element away."""
        self.elements.remove(element)

    def clear(self) -> None:
        """Take every element away."""
        self._offsets = [area.offset for area in self._areas]
        self.elements, self.focus, self._areas = [], None, []

    def release(self) -> None:
        for button in self._pressed.values():
            button.pressed = False
        self._pressed.clear()
        for area in self._areas:
            area.let_go()

    def tap(self, button: Button) -> None:
        """Press a button, as a player would."""
        if button in self.buttons and button.on_tap:
            self._play_sound("tap")
            button.on_tap()

    def point(self, event: Pointer, x: float, y: float) -> bool:
        """Take a pointer sample at (x, y) in interface units. Returns whether a button has that pointer."""
        if any([area.point(event, x, y) for area in self._areas]):  # noqa: C419  each must hear it
            if lost := self._pressed.pop(event.id, None):
                lost.pressed = False
            return True
        under = next((button for button in reversed(self.buttons) if button.contains(x, y)), None)
        if event.phase == "move" and not event.touch:
            self._hovered = under
        if event.phase == "down":
            if lost := self._pressed.pop(event.id, None):
                lost.pressed = False
            if under and not event.button:
                self._pressed[event.id] = under
                self.focus = self.focus and under
        button = self._pressed.get(event.id)
        if button is None:  # a press on a list is not for the scene either
            return any(area.is_following(event.id) for area in self._areas)
        is_held = event.phase in ("down", "move")
        if not is_held:
            del self._pressed[event.id]
        if isinstance(button, Slider):
            button.pressed = is_held  # it follows the pointer wherever that strays
            if event.phase != "cancel" and not (button.area and button.area.is_following(event.id)):
                button.slide_to(x)
            if event.phase == "up":
                self._play_sound("tap")
        else:
            button.pressed = is_held and button.contains(x, y)
            if event.phase == "up" and button.contains(x, y):
                self.tap(button)
        return True

    def navigate(self, actions: frozenset[str]) -> bool:
        """Move the focus or press the button that has it. Returns whether the actions did either."""
        focus = self.focus
        if focus is None:
            return False
        if "confirm" in actions:
            self.scroll_to(focus)
            self.tap(focus)
            return True
        step = next((step for action, step in _STEPS.items() if action in actions), None)
        if step is None:
            return False
        if step[0] and focus.on_adjust:
            focus.on_adjust(step[0])
            self._play_sound("tap")
            return True
        return self._move_focus(focus, *step)  # False lets a key which is also a jump still count as one

    def _move_focus(self, focus: Button, step_x: int, step_y: int) -> bool:
        """A list is gone through to its end before it is left. One with no buttons scrolls from anywhere."""
        buttons = self.buttons
        following = _neighbour(focus, [each for each in buttons if each.area is focus.area], step_x, step_y)
        if not (focus.area and following):
            used = {each.area for each in buttons} - {focus.area}
            if any(area.scroll_by(step_y * _SCROLL_STEP) for area in self._areas if area not in used):
                return True
            seen = [each for each in buttons if not each.area or each.area.shows(each)]
            following = _neighbour(focus, seen, step_x, step_y)
        if following:
            self.focus = following
            self.scroll_to(following)
            self._play_sound("focus")
        return following is not None

    def update(self, ms: float) -> None:
        for element in list(self.elements):
            element.update(ms)

    def draw(self, out: DrawList, measure: Measure, theme: Theme, show_focus: bool) -> None:
        clip = None
        for element in self.elements:
            if element.area is not clip:
                clip = element.area
                if clip:
                    out.clip(clip.x, clip.y, clip.width, clip.height)
                else:
                    out.unclip()
            if isinstance(element, Button):
                element.focused = element is (self.focus if show_focus and self.focus else self._hovered)
            if element.visible and element.opacity > 0 and (not clip or clip.shows(element)):
                element.draw(out, measure, theme)


def _neighbour(start: Button, buttons: list[Button], step_x: int, step_y: int) -> Button | None:
    """The nearest button that way, favouring those in line."""

    def cost(button: Button) -> float:
        gap_x = max(0.0, button.x - start.x - start.width, start.x - button.x - button.width)
        gap_y = max(0.0, button.y - start.y - start.height, start.y - button.y - button.height)
        along, across = (gap_x, gap_y) if step_x else (gap_y, gap_x)
        return along + 4 * across + (abs(button.x - start.x) + abs(button.y - start.y)) / 100

    def lies_that_way(button: Button) -> bool:
        ahead_x = button.x + button.width / 2 - start.x - start.width / 2
        ahead_y = button.y + button.height / 2 - start.y - start.height / 2
        return ahead_x * step_x + ahead_y * step_y > (start.width if step_x else start.height) / 2

    return min(filter(lies_that_way, buttons), key=cost, default=None)
