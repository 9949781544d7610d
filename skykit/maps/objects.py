"""What a map tells a game of the things on it."""

from dataclasses import dataclass, field
from typing import Any

from skykit.engine.graphics.draw_list import Picture
from skykit.engine.sprites.animation import Animation


@dataclass(frozen=True, slots=True, kw_only=True)
class MapObject:
    """An object or a painted tile of a `Map`. `x` and `y` are the top-left corner of the box around it."""

    x: float
    y: float
    width: float
    height: float
    kind: str
    """What Tiled calls its class, or in older versions its type."""
    layer: str
    """The name of its layer."""
    properties: dict[str, Any]
    """Its custom properties, with those of its template and its tile. An object property is an `id`."""
    name: str = ""
    id: int = 0
    """Tiled's number for an object. A painted tile has 0."""
    picture: Picture | Animation | None = None
    """Its tile, for a `Sprite`: at the tileset's size, and neither flipped nor turned."""
    flip: bool = False
    """Whether its tile is mirrored left to right."""
    angle: float = 0.0
    """In radians, clockwise."""
    points: tuple[tuple[float, float], ...] = ()
    """The corners of a polygon or a polyline, on the map."""
    text: str = ""
    """The words of a text object."""
    place: tuple[int, ...] = field(default=(), repr=False)  # its layer's index, and then where it is in that

    @property
    def centre_x(self) -> float:
        """The middle of its box."""
        return self.x + self.width / 2

    @property
    def centre_y(self) -> float:
        """The middle of its box."""
        return self.y + self.height / 2
