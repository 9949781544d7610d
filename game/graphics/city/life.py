"""What moves on the roofs: smoke, pennants, and birds that scatter as the courier comes."""

from collections.abc import Sequence

from game.formats.level import Point
from game.graphics.city.art import BIRD_SHEET
from game.graphics.city.props import Rooftop
from game.graphics.lighting import Lamp
from skykit import Animation, DrawList, Viewport

_STANDING, _PECKING, *_FLYING = (BIRD_SHEET[frame] for frame in range(4))
_STARTLE_DISTANCE = 105.0
_FLIGHT_SECONDS = 3.0
_MOST = 24  # of each sort of thing, whatever a level holds


class RoofLife:
    def __init__(self) -> None:
        self.lamps: list[Lamp] = []
        self.perched: list[Point] = []
        self.startled: list[float] = []  # in the last update: how far each was to the courier's right
        self._flying: dict[Point, tuple[float, int]] = {}  # by perch: when it left, and which way
        self._moving: list[tuple[Animation, float, float]] = []
        self._rooftops: Sequence[Rooftop] = ()
        self._seconds = 0.0

    def update(self, rooftops: Sequence[Rooftop], courier: Point, seconds: float) -> None:
        """`rooftops` are those near the view, as the same list for as long as they are the same."""
        self._seconds, self.startled = seconds, []
        if rooftops is not self._rooftops:
            self._show(rooftops)
        x, y = courier
        for perch in self.perched:
            if abs(perch[0] - x) < _STARTLE_DISTANCE and abs(perch[1] - y) < _STARTLE_DISTANCE:
                self._flying[perch] = (seconds, 1 if perch[0] > x else -1)
                self.startled.append(perch[0] - x)
                self.perched = [each for each in self.perched if each != perch]

    def draw(self, out: DrawList, view: Viewport) -> None:
        seconds, stamps = self._seconds, list[float]()
        for animation, x, y in self._moving:
            stamps += (out.picture_id(animation.picture_at(1000 * seconds + 7 * abs(x))), x, y)
        for x, y in self.perched:
            stamps += (out.picture_id(_PECKING if (seconds + x * 0.37) % 2.3 < 0.4 else _STANDING), x, y)
        out.stamps(stamps)
        for (x, y), (left_at, way) in self._flying.items():
            if (age := seconds - left_at) < _FLIGHT_SECONDS:
                climb = 0.5 + x * 0.13 % 0.6
                x, y = x + way * age * 330 * (1.4 - climb), y - age * climb * (170 + 190 * age)
                if view.sees(x, y, 32):
                    out.picture(_FLYING[int(age * 14 + climb * 9) % 2], x, y, scale_x=way)

    def _show(self, rooftops: Sequence[Rooftop]) -> None:
        self._rooftops = rooftops
        props = [placed for rooftop in rooftops for placed in rooftop.props]
        self.lamps = [lamp for placed in props if (lamp := placed.lamp)][:_MOST]
        self._moving = [
            (moving[0], x + moving[1], y + moving[2]) for prop, x, y, _ in props if (moving := prop.moving)
        ][:_MOST]
        perches = [perch for rooftop in rooftops for perch in rooftop.birds][:_MOST]
        self._flying = {  # a bird comes back once its roof is out of sight
            perch: flight
            for perch, flight in self._flying.items()
            if perch in perches or self._seconds - flight[0] < _FLIGHT_SECONDS
        }
        self.perched = [perch for perch in perches if perch not in self._flying]
