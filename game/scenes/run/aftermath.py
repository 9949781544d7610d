"""The still picture of a fall: the courier's path, the moment of its press, and what it missed."""

from collections.abc import Sequence

from game.pictures.courier import FRAMES, GHOST, SHEET
from game.play.courier import HEIGHT
from game.play.run.mistakes import Mistake
from game.scenes.game import Game
from game.scenes.style import PINK, WHITE
from skykit import EASINGS, DrawList, Viewport

Box = tuple[float, float, float, float]  # left, top, right, bottom
_LABEL_RISE = 52.0  # px above what was missed


class Aftermath:
    def __init__(self, mistake: Mistake, path: Sequence[tuple[float, float]]) -> None:
        """`path` is the courier's feet at each of the last ticks."""
        self.mistake, self._path = mistake, list(path)[::-3]
        self.seconds = 0.0

    def view_centre(self, view: Viewport, game: Game, clear: Box) -> tuple[float, float]:
        """Where to centre the view so that the fall is in the part of the interface that is `clear`."""
        left, top, right, bottom = (edge * game.ui.scale / view.scale for edge in clear)
        mistake, (x, y) = self.mistake, self._path[0]
        spare_x, spare_y = max(0.0, (right - left) / 2 - 50), max(0.0, (bottom - top) / 2 - 80)
        # Between the courier and the miss. If both will not fit, the miss comes first.
        middle_x = mistake.x + max(-spare_x, min(spare_x, (x - mistake.x) / 2))
        middle_y = mistake.y + max(-spare_y, min(spare_y, (y - mistake.y - _LABEL_RISE) / 2))
        return middle_x + (view.width - left - right) / 2, middle_y + (view.height - top - bottom) / 2

    def draw(self, out: DrawList, game: Game, view: Viewport) -> None:
        mistake, shown = self.mistake, EASINGS["easeOutCubic"](self.seconds / 0.35)
        for number, (x, y) in enumerate(self._path[2:]):
            out.circle(x, y - HEIGHT / 2, 2.6, WHITE, shown * 0.9 * (1 - number / len(self._path)))
        if mistake.pressed_at:
            pose = SHEET[FRAMES["float"][0]]
            out.picture(pose, *mistake.pressed_at, alpha=0.55 * shown, wash=GHOST, wash_amount=0.7)
        out.circle(mistake.x, mistake.y, 70 - 38 * shown, PINK, shown, outline=4)
        size = 17 * game.ui.scale / view.scale  # as large on a phone held upright as anywhere
        width, y = game.measure(mistake.label, 17) * size / 17 + 1.3 * size, mistake.y - 38 - size
        x = max(mistake.x, view.left + width / 2 + 4)
        out.rect(x - width / 2, y - 0.85 * size, width, 1.7 * size, PINK, shown, radius=0.85 * size)
        out.text(mistake.label, x, y, size, WHITE, shown, 0.5)
