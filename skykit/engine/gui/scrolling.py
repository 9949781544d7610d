"""The part of the screen through which a long list is seen."""

from collections.abc import Sequence

from skykit.engine.events import Pointer
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.gui.elements import Element, Measure, Theme

INSET = 8.0  # round what it holds, for the ring of the focus
_SLOP = 8.0  # that a finger may stray and still be pressing a button
_PEEK = 22.0  # of the next row, shown beyond the focus
_GLIDE_MS, _SLOWEST = 300.0, 0.02  # a flick's time constant, and the units a millisecond at which it stops


class ScrollArea(Element):
    """It moves its `members`, which the gui clips to it."""

    def __init__(
        self, box: tuple[float, float, float, float], members: Sequence[Element], length: float
    ) -> None:
        super().__init__(*box)
        self.members, self.offset, self._most = members, 0.0, max(0.0, length - self.height)
        self._pointer: int | None = None
        self._last = (0.0, 0.0)
        self._is_dragging = self._holds_bar = False
        self._speed = self._dragged = 0.0
        for member in members:
            member.area = self

    def scroll_by(self, distance: float) -> bool:
        """Returns whether it moved."""
        earlier, self.offset = self.offset, min(self._most, max(0.0, self.offset + distance))
        for member in self.members:
            member.y -= self.offset - earlier
        return self.offset != earlier

    def distance_to(self, member: Element) -> float:
        """How far to scroll to show it."""
        margin = min(INSET + _PEEK, max(0.0, self.height - member.height) / 2)
        below = member.y + member.height + margin - self.y - self.height
        return min(member.y - margin - self.y, max(0.0, below))

    def shows(self, member: Element) -> bool:
        return self.y - member.height < member.y < self.y + self.height

    def point(self, event: Pointer, x: float, y: float) -> bool:
        """Follow a pointer. Returns whether it is scrolling, and so is not pressing a button."""
        if event.phase == "down" and not event.button and self.contains(x, y) and self._most:
            self._holds_bar = not event.touch and x > self.x + self.width - 2 * INSET
            self._is_dragging = self._holds_bar or abs(self._speed) > 10 * _SLOWEST  # a touch stops a flick
            self._pointer, self._last, self._speed = event.id, (x, y), 0.0
        if event.id != self._pointer:
            return False
        across, down = x - self._last[0], y - self._last[1]
        if event.phase != "cancel":
            self._is_dragging |= abs(down) > max(_SLOP, abs(across))
            if self._is_dragging and self._holds_bar:
                self.scroll_by(down * (self._most + self.height) / self.height)
            elif self._is_dragging:
                self.scroll_by(-down)
                self._dragged -= down
        if self._is_dragging:
            self._last = (x, y)
        if event.phase in ("up", "cancel") or (abs(across) > 3 * _SLOP and not self._is_dragging):
            self._pointer = None
        return self._is_dragging

    def is_following(self, pointer: int) -> bool:
        return self._pointer == pointer

    def let_go(self) -> None:
        self._pointer, self._speed = None, 0.0

    def update(self, ms: float) -> None:
        if self._pointer is not None and ms:
            self._speed = (self._speed + self._dragged / ms) / 2
        elif self._speed and ms:
            has_moved = abs(self._speed) > _SLOWEST and self.scroll_by(self._speed * ms)
            self._speed *= has_moved * _GLIDE_MS / (_GLIDE_MS + ms)
        self._dragged = 0.0

    def draw(self, out: DrawList, measure: Measure, theme: Theme) -> None:
        if self._most:
            x, top, track = self.x + self.width - INSET - 4, self.y + INSET, self.height - 2 * INSET
            thumb = min(track, max(24.0, track * self.height / (self.height + self._most)))
            out.rect(x, top, 5, track, theme.ink, 0.12, radius=2.5)
            out.rect(x, top + (track - thumb) * self.offset / self._most, 5, thumb, theme.accent, radius=2.5)
