"""Depth and repetition for entities: far things move less, and a cyclic pattern never runs out."""

from dataclasses import dataclass
from itertools import groupby, product
from math import ceil, floor

from skykit.engine.drawlist import DrawList, Picture
from skykit.engine.systems import Module, each
from skykit.engine.viewport import Viewport
from skykit.engine.world import World


@dataclass(slots=True)
class Position:
    x: float = 0.0
    y: float = 0.0


@dataclass(frozen=True, slots=True)
class Sprite:
    picture: Picture


@dataclass(frozen=True, slots=True)
class Depth:
    """0 moves with the terrain, 1 at half its speed, and below 0 is foreground. To change it, add another."""

    z: float = 1.0

    def __post_init__(self) -> None:
        if not self.z > -1:
            raise ValueError(f"depth must be above -1, not {self.z}")

    @classmethod
    def from_basis(cls, basis: float = 0.5) -> "Depth":
        if not basis > 0:
            raise ValueError(f"a basis must be above 0, not {basis}")
        return cls(1 / basis - 1)

    @property
    def basis(self) -> float:
        return 1 / (1 + self.z)


@dataclass(frozen=True, slots=True)
class Cyclic:
    """The size of the pattern that an entity repeats in; 0 does not repeat on that axis."""

    width: float = 0.0
    height: float = 0.0


@dataclass(slots=True)
class Watched:
    """Asks for `ViewCrossed` events, and says on which axes the entity is in view."""

    inside_x: bool = True
    inside_y: bool = True


@dataclass(frozen=True, slots=True)
class ViewCrossed:
    entity: int
    axis: str  # "x" or "y"
    entered: bool


def project(position: float, camera: float, basis: float) -> float:
    return camera + basis * (position - camera)


def wrap(position: float, camera: float, period: float) -> float:
    """The repeat of a position that is nearest the camera, however far that has jumped."""
    return position - period * floor((position - camera + period / 2) / period) if period else position


@each(Position, Cyclic)
def wrap_cyclic(world: World, entity: int, position: Position, cyclic: Cyclic) -> None:
    view = world.service(Viewport)
    position.x = wrap(position.x, view.x, cyclic.width)
    position.y = wrap(position.y, view.y, cyclic.height)


@each(Position, Watched)
def watch_view(world: World, entity: int, position: Position, watched: Watched) -> None:
    view, basis = world.service(Viewport), (world.find(entity, Depth) or _FLAT).basis
    inside_x = abs(position.x - view.x) * basis <= view.width / 2
    inside_y = abs(position.y - view.y) * basis <= view.height / 2
    if inside_x != watched.inside_x:
        world.emit(ViewCrossed(entity, "x", inside_x))
    if inside_y != watched.inside_y:
        world.emit(ViewCrossed(entity, "y", inside_y))
    watched.inside_x, watched.inside_y = inside_x, inside_y


# Only rules that read a wrapped position need this: `draw_sprites` wraps as it draws.
PARALLAX = Module("parallax", (wrap_cyclic, watch_view), (Position, Sprite, Depth, Cyclic, Watched))

_FLAT, _ONCE = Depth(0.0), Cyclic()
_NO_REPEAT = float(1 << 36)  # a period so long that wrapping by it changes nothing
_Rows = list[tuple[int, Position, Sprite]]
_Member = tuple[Position, float, float, float, float]  # with its picture, basis, and shift on each axis
_Batch = tuple[float, float, list[_Member]]  # with the period on each axis


def draw_sprites(world: World, out: DrawList, view: Viewport) -> None:
    """Wrap, project and draw every entity with a `Position` and a `Sprite`, far to near, in one pass."""
    setting = (world, out, view.width, view.height, world.query(Depth), world.query(Cyclic))
    batches, reach_x, reach_y = world.derive(world.query(Position, Sprite), _plan_batches, setting)
    width, height, camera_x, camera_y = 2 * reach_x, 2 * reach_y, float(view.x), float(view.y)
    stamps: list[float] = []
    # Measured from the corner of what can be seen, a wrapped place is never negative: one test culls it.
    for period_x, period_y, members in batches:
        for position, picture, basis, shift_x, shift_y in members:
            x = (position.x + shift_x - camera_x) % period_x * basis
            if x < width:
                y = (position.y + shift_y - camera_y) % period_y * basis
                if y < height:
                    stamps.append(picture)  # three of these beat one `+=` of a tuple
                    stamps.append(x)
                    stamps.append(y)
    scale = view.pixel_scale
    middle_x, middle_y = floor(0.5 + view.width / 2 * scale), floor(0.5 + view.height / 2 * scale)
    out.space(scale, middle_x - reach_x * scale, middle_y - reach_y * scale)
    out.stamps(stamps)
    view.enter(out)


def _plan_batches(
    rows: _Rows, setting: tuple[World, DrawList, float, float, object, object]
) -> tuple[list[_Batch], float, float]:
    """Sort by depth, and repeat each pattern as often as its depth and this view need."""
    world, out, width, height = setting[:4]
    reach_x = width / 2 + max((sprite.picture.width for _, _, sprite in rows), default=0)
    reach_y = height / 2 + max((sprite.picture.height for _, _, sprite in rows), default=0)

    def basis_of(entity: int) -> float:
        return (world.find(entity, Depth) or _FLAT).basis

    def layer_of(row: tuple[int, Position, Sprite]) -> tuple[float, Cyclic]:
        return basis_of(row[0]), world.find(row[0], Cyclic) or _ONCE

    batches: list[_Batch] = []
    for (basis, cyclic), layer in groupby(sorted(rows, key=lambda row: basis_of(row[0])), layer_of):
        period_x, shifts_x = _repeats(cyclic.width, reach_x / basis)
        period_y, shifts_y = _repeats(cyclic.height, reach_y / basis)
        if not batches or batches[-1][:2] != (period_x, period_y):
            batches.append((period_x, period_y, []))
        batches[-1][2].extend(
            (position, float(out.picture_id(sprite.picture)), basis, shift_x, shift_y)
            for _, position, sprite in layer
            for shift_x, shift_y in product(shifts_x, shifts_y)
        )
    return batches, reach_x, reach_y


def _repeats(period: float, reach: float) -> tuple[float, list[float]]:
    """Enough copies of a pattern to cover the view: their length in all, and each one's shift."""
    if not period:
        return _NO_REPEAT, [reach]
    count = ceil(2 * reach / period)
    return float(count * period), [reach + copy * period for copy in range(count)]
