"""Draws a world's sprites."""

from math import cos, floor, sin

from skykit.engine.ecs.lineup import NO_REPEAT, Lineup
from skykit.engine.ecs.previous_positions import Trails
from skykit.engine.ecs.roll import Member, Roll
from skykit.engine.ecs.world import World
from skykit.engine.graphics.draw_list import CROWD, STAMPS, DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.sprites.components import Look
from skykit.engine.sprites.reels import Reels

_AS_IT_IS = Look()
_Reach = tuple[float, float, float, float]  # left, top, right and bottom of where a sprite could show


def draw_sprites(
    world: World, out: DrawList, view: Viewport, blend: float | None = None, *, by_y: bool = False
) -> None:
    """Draw every entity that has a `Sprite`, and a `Position` or a `Body`. Leaves `out` in the view's space.

    Pass on the `blend` of `Scene.draw`, and what moved in the last tick is drawn on its way, smoothly on
    any display. Sprites are drawn from far to near by `Depth`, then by their `order`, then oldest first.
    With `by_y`, as in a game seen from above, one that stands lower covers another of the same order.
    """
    trails = None if blend is None else world.trails()
    lineup = Lineup.of(world, out, view.width, view.height, trails)
    scale, camera_x, camera_y, back = view.pixel_scale, float(view.x), float(view.y), 0.0
    middle_x, middle_y = floor(0.5 + view.width / 2 * scale), floor(0.5 + view.height / 2 * scale)
    if blend is not None:
        back = 1 - world.steady_blend(blend)
        # On whole pixels, as `Viewport.enter` is, so that a sprite keeps its place on a scrolling map.
        camera_x = (middle_x - floor(0.5 - view.left * scale)) / scale
        camera_y = (middle_y - floor(0.5 - view.top * scale)) / scale
    members = sorted(lineup.roll.members, key=_footing) if by_y else lineup.roll.members
    reach_x, reach_y = float(lineup.reach_x), float(lineup.reach_y)
    if blend is None and lineup.are_all_plain:
        out.space(scale, middle_x - reach_x * scale, middle_y - reach_y * scale)
        _stamp_members(out, members, camera_x, camera_y, 2 * reach_x, 2 * reach_y)
    else:
        out.space(scale, middle_x - camera_x * scale, middle_y - camera_y * scale)
        reach = (camera_x - reach_x, camera_y - reach_y, camera_x + reach_x, camera_y + reach_y)
        drawn = 0
        if trails and out.takes_crowds:
            roll = Roll(members) if by_y else lineup.roll
            crowds = roll.crowds()
            shared = (*_add_tables(out, trails, lineup.reels), back, *reach) if crowds else ()
            for start, end in crowds:
                _draw_members(out, members[drawn:start], camera_x, camera_y, reach, trails, back)
                _draw_crowd(out, roll, start, end, shared)
                drawn = end
        _draw_members(out, members[drawn:], camera_x, camera_y, reach, trails, back)
    view.enter(out)


def _stamp_members(
    out: DrawList, members: list[Member], camera_x: float, camera_y: float, width: float, height: float
) -> None:
    """Wrap, project and cull in one pass. For scenery, which needs no more, it saves a fifth of the time."""
    numbers, first = out.numbers, _begin_stamps(out)
    # Measured from the corner of what can be seen, a wrapped place is never negative: one test culls it.
    for member in members:
        x = (member.position.x + member.shift_x - camera_x) % member.period_x * member.basis
        if x < width:
            y = (member.position.y + member.shift_y - camera_y) % member.period_y * member.basis
            if y < height:
                numbers.append(member.reel.number)  # three of these beat one `+=` of a tuple
                numbers.append(x)
                numbers.append(y)
    _end_stamps(out, first)


def _add_tables(out: DrawList, trails: Trails, reels: Reels) -> tuple[int, int, int]:
    """What crowds share. Returns where the places start, how many there are, and where the pictures start."""
    places, columns = len(out.tables), trails.columns()
    for column in columns:
        out.tables += column
    pictures = len(out.tables)
    out.tables += reels.showing
    return places, len(columns[0]), pictures


def _draw_crowd(out: DrawList, roll: Roll, start: int, end: int, shared: tuple[float, ...]) -> None:
    """The painter does the sums, which in the page takes a fraction of the time that Python would."""
    out.numbers += (CROWD, len(out.tables), end - start, *shared)
    out.tables += roll.reels()[start:end]
    out.tables += roll.rows[start:end]


def _draw_members(
    out: DrawList,
    members: list[Member],
    camera_x: float,
    camera_y: float,
    reach: _Reach,
    trails: Trails | None,
    back: float,
) -> None:
    """Any sprites, in the world's own units. `back` is the part of the last tick still to be shown."""
    numbers, first = out.numbers, _begin_stamps(out)
    left, top, right, bottom = reach
    earlier_xs, earlier_ys = (trails.xs, trails.ys) if trails else ((), ())
    for member in members:
        position = member.position
        x = position.x
        y = position.y
        if back:
            x += (earlier_xs[member.row] - x) * back
            y += (earlier_ys[member.row] - y) * back
        if not member.is_plain:
            if body := member.body:
                x += body.width * 0.5
                y += body.height * 0.5
            if member.reel.is_posed or (member.look is not None and member.look != _AS_IT_IS):
                x, y = x + member.shift_x - camera_x, y + member.shift_y - camera_y
                first = _draw_posed(out, first, member, x, y, reach)
                continue
        if not member.is_flat:  # most are, and `%` is slow
            x = (x + member.shift_x - camera_x) % member.period_x * member.basis + left
            y = (y + member.shift_y - camera_y) % member.period_y * member.basis + top
        if x >= left and y >= top and x < right and y < bottom:
            numbers.append(member.reel.number)
            numbers.append(x)
            numbers.append(y)
    _end_stamps(out, first)


def _begin_stamps(out: DrawList) -> int:
    """Stamps go straight into the draw list, which saves copying them. Returns where the first will be."""
    out.numbers += (STAMPS, 0)
    return len(out.numbers)


def _end_stamps(out: DrawList, first: int) -> None:
    if count := (len(out.numbers) - first) // 3:
        out.numbers[first - 1] = count
    else:
        del out.numbers[-2:]


def _draw_posed(out: DrawList, first: int, member: Member, x: float, y: float, reach: _Reach) -> int:
    """Draw what a stamp cannot, between two runs of stamps. Returns the `first` of the run that is open."""
    look, frame, (left, top, right, bottom) = member.look or _AS_IT_IS, member.reel.frame, reach
    x = (x if member.period_x == NO_REPEAT else x % member.period_x) * member.basis + frame.x + left
    y = (y if member.period_y == NO_REPEAT else y % member.period_y) * member.basis + frame.y + top
    scale_x, scale_y = look.scale * (-look.scale_x if look.flip else look.scale_x), look.scale * look.scale_y
    if frame.pose_x or frame.pose_y:
        across, down = frame.pose_x * scale_x, frame.pose_y * scale_y
        x += across * cos(look.angle) - down * sin(look.angle)
        y += across * sin(look.angle) + down * cos(look.angle)
    margin = 1.5 * member.reel.side * max(abs(scale_x), abs(scale_y))  # a turned square reaches √2 as far
    if look.alpha > 0 and left - margin < x < right + margin and top - margin < y < bottom + margin:
        _end_stamps(out, first)
        out.picture(
            frame.picture,
            x,
            y,
            scale_x=scale_x * frame.scale_x,
            scale_y=scale_y * frame.scale_y,
            angle=look.angle,
            alpha=look.alpha,
            wash=look.wash,
            wash_amount=look.wash_amount,
        )
        return _begin_stamps(out)
    return first


def _footing(member: Member) -> tuple[float, float, float]:
    frame = member.reel.frame
    height = member.body.height if member.body else frame.y + frame.picture.height - frame.picture.anchor_y
    return member.basis, member.rank[1], member.position.y + height
