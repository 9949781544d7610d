"""Draws a world's sprites, as one batch."""

from collections import Counter
from collections.abc import Callable
from math import floor

from skykit.engine.ecs.sprite_batch import BatchedSprite, SpriteBatch
from skykit.engine.ecs.world import World
from skykit.engine.graphics.batch import Batch, Column, column
from skykit.engine.graphics.colours import as_number
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport

_READERS: dict[str, Callable[[list[BatchedSprite]], list[float]]] = {
    "picture": lambda sprites: [each.frames.now.picture_id for each in sprites],
    "previous_row": lambda sprites: [each.previous_row for each in sprites],
    "offset_x": lambda sprites: [
        each.offset[0] + each.body.width / 2 + each.frames.now.x / each.rank[0] for each in sprites
    ],
    "offset_y": lambda sprites: [
        each.offset[1] + each.body.height / 2 + each.frames.now.y / each.rank[0] for each in sprites
    ],
    "period_x": lambda sprites: [each.period[0] for each in sprites],
    "period_y": lambda sprites: [each.period[1] for each in sprites],
    "parallax": lambda sprites: [each.rank[0] for each in sprites],
}


def draw_sprites(
    world: World, out: DrawList, view: Viewport, blend: float | None = None, *, by_y: bool = False
) -> None:
    """Draw every entity that has a `Sprite`, and a `Position` or a `Body`. Leaves `out` in the view's space.

    Pass on the `blend` of `Scene.draw`, and what moved in the last tick is drawn on its way, smoothly on
    any display. Sprites are drawn from far to near by `Depth`, then by their `order`, then oldest first.
    With `by_y`, as in a game seen from above, one that stands lower covers another of the same order.
    """
    previous = None if blend is None else world.previous_positions()
    batch = SpriteBatch.of(world, out, view, previous)
    sprites, positions, kept = batch.sprites, batch.positions, batch.columns
    if by_y:
        sprites, kept = sorted(sprites, key=_footing), {}
        positions = [each.position for each in sprites]
    columns: dict[str, Column] = {
        "x": column([position.x for position in positions], "a Position or a Body"),
        "y": column([position.y for position in positions], "a Position or a Body"),
        **(_look_columns(sprites) if batch.needs["look"] else {}),
    }
    for name, may_change in _other_columns(batch.needs, is_blended=previous is not None).items():
        if may_change or name not in kept:
            kept[name] = column(_READERS[name](sprites), "a sprite")
        columns[name] = kept[name]

    scale = view.art_scale
    middle_x, middle_y = floor(0.5 + view.width / 2 * scale), floor(0.5 + view.height / 2 * scale)
    if previous is None or blend is None:  # a pattern of many depths glides best with the exact camera
        left, top, drawn = middle_x - view.x * scale, middle_y - view.y * scale, Batch(columns)
    else:  # on whole pixels, as `Viewport.enter` is, so that a sprite keeps its place on a scrolling map
        left, top = floor(0.5 - view.left * scale), floor(0.5 - view.top * scale)
        drawn = Batch(columns, (previous.xs, previous.ys), 1 - world.steady_blend(blend))
    drawn.camera = (middle_x - left) / scale, (middle_y - top) / scale
    out.space(scale, left, top, stretch=view.stretch)
    out.add_batch(drawn)
    view.enter(out)


def _other_columns(needs: Counter[str], *, is_blended: bool) -> dict[str, bool]:
    """Those that some sprite needs, and whether each can change while no component is added or removed."""
    wanted = {"picture": needs["animation"] > 0}
    if is_blended:
        wanted["previous_row"] = False
    if needs["offset"]:
        wanted["offset_x"] = wanted["offset_y"] = needs["body"] + needs["animation"] > 0
    if needs["repeats"]:
        wanted["period_x"] = wanted["period_y"] = False
    if needs["parallax"]:
        wanted["parallax"] = False
    return wanted


def _look_columns(sprites: list[BatchedSprite]) -> dict[str, Column]:
    looks = [each.look for each in sprites]
    posed = list(zip(looks, [each.frames.now for each in sprites], strict=True))
    values: dict[str, list[float]] = {
        "scale_x": [
            (-look.scale if look.flip else look.scale) * look.scale_x * frame.scale_x for look, frame in posed
        ],
        "scale_y": [look.scale * look.scale_y * frame.scale_y for look, frame in posed],
        "angle": [look.angle for look in looks],
        "alpha": [look.alpha for look in looks],
    }
    if any(amounts := [look.wash_amount for look in looks]):
        values |= {"wash_amount": amounts, "wash": [as_number(look.wash) for look in looks]}
    return {name: column(numbers, f"a Look's {name}") for name, numbers in values.items()}


def _footing(sprite: BatchedSprite) -> tuple[float, float, float]:
    frame = sprite.frames.now
    has_body = sprite.body is sprite.position
    height = sprite.body.height if has_body else frame.y + frame.picture.height - frame.picture.anchor_y
    return *sprite.rank[:2], sprite.position.y + height
