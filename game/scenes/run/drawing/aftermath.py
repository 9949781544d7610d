"""The freeze frame after a fall: the courier's path, the moment of its press, and what it missed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist

from game.formats.level import Edges, Point
from game.graphics.courier import FRAMES, GHOST, SHEET
from game.play.courier import HEIGHT
from game.play.run.components import Roof
from game.play.run.mistakes import PlayerMistake
from game.scenes.game import Game
from game.scenes.run.drawing.roofs import ICE
from game.scenes.style import PINK, WHITE
from skykit import EASINGS, DrawList, Viewport

PATH_TICKS = 120  # more than the longest tumble after a blow
_RING, _MARGIN = 32.0, 36.0  # px
_DOTS, _TICKS_A_DOT = 24, 3
_REWIND_SECONDS = 0.45


class Aftermath:
    """The miss is always in view. So is the courier, which is wound back up its path if it fell too far."""

    def __init__(
        self,
        game: Game,
        mistake: PlayerMistake,
        path: Sequence[Point],
        ice: Roof | None,
        shown_x: Callable[[float], float],
    ) -> None:
        """`path` is the courier's feet at each of the last ticks, and `ice` the last span that broke."""
        self._game, self._shown_x, self._in_world = game, shown_x, (mistake, list(path)[::-1], ice)
        self._seconds = self._rewound = 0.0
        self._place()

    def _place(self) -> None:
        """From the world to the view, which changes when a phone is turned."""
        (mistake, path, ice), shown_x = self._in_world, self._shown_x
        press = mistake.pressed_at
        self.mistake = mistake._replace(
            x=shown_x(mistake.x), pressed_at=press and (shown_x(press[0]), press[1])
        )
        self._path = [(shown_x(x), y) for x, y in path]
        self._ice = ice and replace(ice, left=shown_x(ice.left), right=shown_x(ice.right))

    @property
    def feet(self) -> Point:
        """Where to show the courier."""
        return self._path[round(self._rewound)]

    def frame(self, view: Viewport, clear: Edges, seconds: float) -> Point:
        """Where to centre the view so that the fall is in the part of the interface that is `clear`."""
        self._place()
        left, top, right, bottom = (edge * self._game.ui.scale / view.scale for edge in clear)

        def fits(box: Edges) -> bool:
            return box[2] - box[0] <= right - left - _MARGIN and box[3] - box[1] <= bottom - top - _MARGIN

        mistake = self.mistake
        shown = _joined(self._label_box(view), _around((mistake.x, mistake.y), _RING, _RING, _RING))
        if mistake.pressed_at and fits(with_press := _joined(shown, _courier_at(mistake.pressed_at))):
            shown = with_press
        ticks = range(len(self._path))
        nearest = min(ticks, key=lambda tick: dist(self._path[tick], (mistake.x, mistake.y)))
        rewind = next(
            (tick for tick in ticks if fits(_joined(shown, _courier_at(self._path[tick])))), nearest
        )
        shown = _joined(shown, _courier_at(self._path[rewind]))

        self._seconds += seconds
        self._rewound = rewind * EASINGS["easeOutCubic"](self._seconds / _REWIND_SECONDS)
        return (
            (shown[0] + shown[2] + view.width - left - right) / 2,
            (shown[1] + shown[3] + view.height - top - bottom) / 2,
        )

    def draw(self, out: DrawList, view: Viewport) -> None:
        mistake, shown = self.mistake, EASINGS["easeOutCubic"](self._seconds / 0.35)
        if ice := self._ice:
            for dash in range(int(ice.left), int(ice.right) - 12, 22):
                out.rect(dash, ice.top, 14, 4, ICE, 0.8 * shown, radius=2)
        dots = self._path[round(self._rewound) :: _TICKS_A_DOT][2:_DOTS]
        for number, (x, y) in enumerate(dots):
            out.circle(x, y - HEIGHT / 2, 2.6, WHITE, shown * 0.9 * (1 - number / _DOTS))
        if mistake.pressed_at:
            pose = SHEET[FRAMES["float"][0]]
            out.picture(pose, *mistake.pressed_at, alpha=0.55 * shown, wash=GHOST, wash_amount=0.7)
        out.circle(mistake.x, mistake.y, 70 - (70 - _RING) * shown, PINK, shown, outline=4)
        left, top, right, bottom = self._label_box(view)
        out.rect(left, top, right - left, bottom - top, PINK, shown, radius=(bottom - top) / 2)
        out.text(mistake.label, mistake.x, (top + bottom) / 2, self._label_size(view), WHITE, shown, 0.5)

    def _label_size(self, view: Viewport) -> float:
        """As large on a phone held upright as anywhere."""
        return 17 * self._game.ui.scale / view.scale

    def _label_box(self, view: Viewport) -> Edges:
        """Over the ring, or under it if the press was made up there."""
        mistake, size = self.mistake, self._label_size(view)
        half = self._game.measure(mistake.label, 17) * size / 34 + 0.65 * size
        is_under = mistake.pressed_at is not None and mistake.pressed_at[1] < mistake.y - 8
        rise = -(_RING + 6 + size) if is_under else _RING + 6 + size
        return _around((mistake.x, mistake.y - rise), half, 0.85 * size, 0.85 * size)


def _around(point: Point, aside: float, above: float, below: float) -> Edges:
    x, y = point
    return x - aside, y - above, x + aside, y + below


def _courier_at(feet: Point) -> Edges:
    return _around(feet, 30, HEIGHT + 24, 8)


def _joined(one: Edges, other: Edges) -> Edges:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])
