"""Depth and repetition for rules: far things move less, and a cyclic pattern never runs out."""

from dataclasses import dataclass
from math import floor

from skykit.engine.collision.position import Position
from skykit.engine.ecs.systems import Module, each
from skykit.engine.ecs.world import World
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.sprites.components import Cyclic, Depth, Sprite

_FLAT = Depth(0.0)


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


def wrap(position: float, camera: float, period: float) -> float:
    """The repeat of a position that is nearest the camera, however far that has jumped."""
    return position - period * floor((position - camera + period / 2) / period) if period else position


@each(Position, Cyclic)
def wrap_cyclic(world: World, entity: int, position: Position, cyclic: Cyclic) -> None:
    view = world.service(Viewport)
    x, y = wrap(position.x, view.x, cyclic.width), wrap(position.y, view.y, cyclic.height)
    if (x, y) != (position.x, position.y):
        world.teleport(entity, x, y)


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
