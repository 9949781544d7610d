"""The components that say how `draw_sprites` draws an entity."""

from dataclasses import dataclass, field

from skykit.engine.graphics.colours import Colour
from skykit.engine.graphics.draw_list import Picture
from skykit.engine.sprites.animation import Animation


@dataclass(frozen=True, slots=True)
class Sprite:
    """The picture or animation that `draw_sprites` draws for an entity. To change it, call `World.show`.

    The picture's anchor lands on the entity's `Position`, or on the middle of its `Body`. With no anchor,
    it has its top-left corner on a `Position`, and is centred on a `Body`.

    A higher `order` is drawn in front. An animation counts from the world's time `start_ms`. By default,
    those that loop are all in step, and one that does not loop starts when the entity is given it.
    """

    picture: Picture | Animation
    order: float = field(default=0, kw_only=True)
    start_ms: float | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.picture, (Picture, Animation)):
            raise TypeError(
                f"a Sprite takes a picture, such as sheet[0], or an Animation, not {self.picture!r}"
            )


@dataclass(slots=True, kw_only=True)
class Look:
    """Turns, scales, mirrors, fades or flashes an entity's sprite. Change its fields freely, or tween them.

    It acts about the picture's anchor, or about its middle if it has none. `angle` is in radians, clockwise.
    `scale` multiplies `scale_x` and `scale_y`, and `flip` mirrors left and right. `wash_amount`, from 0 to
    1, moves the picture's colours toward the colour `wash`.
    """

    angle: float = 0.0
    scale: float = 1.0
    scale_x: float = 1.0
    scale_y: float = 1.0
    flip: bool = False
    alpha: float = 1.0
    wash: Colour = 0xFFFFFF
    wash_amount: float = 0.0


@dataclass(frozen=True, slots=True)
class Depth:
    """How far behind the terrain an entity is, which makes it scroll at `1 / (1 + z)` of the camera's speed.

    0 moves with the terrain, 1 at half its speed, and below 0 is foreground. To change it, add another.
    """

    z: float = 1.0

    def __post_init__(self) -> None:
        if not self.z > -1:
            raise ValueError(f"depth must be above -1, not {self.z}")

    @classmethod
    def from_basis(cls, basis: float = 0.5) -> "Depth":
        """The depth that scrolls at this share of the camera's speed."""
        if not basis > 0:
            raise ValueError(f"a basis must be above 0, not {basis}")
        return cls(1 / basis - 1)

    @property
    def basis(self) -> float:
        """The share of the camera's speed at which it scrolls."""
        return 1 / (1 + self.z)


@dataclass(frozen=True, slots=True)
class Cyclic:
    """The size of the pattern that an entity repeats in; 0 does not repeat on that axis."""

    width: float = 0.0
    height: float = 0.0
