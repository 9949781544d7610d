import itertools

import pytest

from skykit import (
    Cyclic,
    Depth,
    DrawList,
    Layer,
    Picture,
    Position,
    Resized,
    Rng,
    Sheet,
    Sprite,
    Viewport,
    World,
    draw_sprites,
)
from skykit.engine.ecs.parallax import PARALLAX, ViewCrossed, Watched, wrap
from skykit.engine.graphics.draw_list import PICTURE, SPACE
from tests.drawn import commands, stamps
from tests.reference import GROUPS, cases, near

DOT = Picture("dots", 0, 0, 14, 14)


def view_of(width, height, x=0, y=0, ratio=1):
    return Viewport.fit(Resized(width, height, ratio), width, height).at(x, y)


def on_screen(view, *components):
    """Where `draw_sprites` puts one entity, and any repeats of it."""
    world, out = World(), DrawList()
    world.spawn(Sprite(DOT), *components)
    draw_sprites(world, out, view)
    return pixels_of(out)


def pixels_of(out):
    scale, left, top = commands(out, SPACE)[0]
    return [[x * scale + left, y * scale + top] for _, x, y in stamps(out)]


def project(position, camera, basis):
    return camera + basis * (position - camera)


def expect_drawn_if_visible(places, screen):
    if -14 < screen[0] < 654 and -14 < screen[1] < 494:
        assert any(place == pytest.approx(screen, abs=1e-4) for place in places)


@cases("parallax_projection")
def test_projection(given, right):
    (*position, z), camera = given["position"], given["camera"]
    projected = [project(value, at, Depth(z).basis) for value, at in zip(position, camera, strict=True)]
    view = view_of(640, 480, *camera)
    assert (Depth(z).basis, *projected) == near((right["basis"], *right["projected"]))
    assert view.to_css(*projected) == near(right["screen"])
    expect_drawn_if_visible(on_screen(view, Position(*position), Depth(z)), right["screen"])


@cases("cyclic_wrap")
def test_wrap(given, right):
    (*position, z), camera, period = given["position"], given["camera"], given["period"]
    wrapped = list(map(wrap, position, camera, period))
    view = view_of(640, 480, *camera)
    assert wrapped == near(right["wrapped"])
    assert view.to_css(*map(project, wrapped, camera, [Depth(z).basis] * 2)) == near(right["screen"])
    expect_drawn_if_visible(on_screen(view, Position(*position), Depth(z), Cyclic(*period)), right["screen"])


@cases("cyclic_jumps")
def test_one_update_is_enough_after_any_camera_jump(given, right):
    world, position = World([PARALLAX]), Position(*given["position"])
    world.spawn(position, Cyclic(*given["period"]))
    for camera, wrapped in zip(given["cameras"], right["wrapped"], strict=True):
        world.provide(view_of(640, 480, *camera))
        world.step()
        assert [position.x, position.y] == near(wrapped)
    assert len(world) == 1


@cases("six_layers")
def test_six_layers(given, right):
    view, seconds = view_of(960, 540, *given["camera"]), given["seconds"]
    assert view.top == right["world_y"]
    for number, spec in enumerate(GROUPS["six_layers"]["layers"]):
        # The sky is a layer that stands still; half a view's drift stands for its fixed offset.
        drift, time = (-480, 1) if spec["name"] == "sky" else (spec["drift"], seconds)
        layer = Layer(Sheet("strip", spec["strip_width"], 100), spec["divisor"], drift)
        assert layer.world_x(view.x, time) == near(right["world_x"][number])
        assert layer.world_x(view.x, time) - view.left == near(right["screen_x"][number])
        assert layer.first_x(view, time) == near(right["first_tile_x"][number])


def test_impossible_depths_and_divisors_are_refused():
    assert Depth.from_basis().basis == 0.5
    for make in (lambda: Depth(-1), lambda: Depth.from_basis(0), lambda: Layer(Sheet("strip", 8, 8), 0)):
        with pytest.raises(ValueError, match="must be above"):
            make()


def test_sprites_are_drawn_far_to_near_and_follow_a_change_of_depth():
    world, out, view = World(), DrawList(), view_of(640, 480)
    first = world.spawn(Position(100, 0), Sprite(DOT), Depth(0))
    world.spawn(Position(100, 0), Sprite(DOT), Depth(1))
    draw_sprites(world, out, view)
    assert [x - 320 for x, _ in pixels_of(out)] == [50, 100]
    world.add(first, Depth(3))
    out.clear()
    draw_sprites(world, out, view)
    assert [x - 320 for x, _ in pixels_of(out)] == [25, 50]


@pytest.mark.parametrize("seed", range(20))
def test_every_repeat_that_reaches_the_view_is_drawn_once(seed):
    rng, world, out, expected = Rng(seed), World(), DrawList(), []
    view = view_of(640, 480, rng.uniform(-3000, 3000), rng.uniform(-3000, 3000))
    for _ in range(12):
        x, y, depth = rng.uniform(-900, 900), rng.uniform(-900, 900), Depth(rng.choice((-0.5, 0, 1, 3)))
        cyclic = Cyclic(rng.choice((0, 300, 2000)), rng.choice((0, 300, 2000)))
        world.spawn(Position(x, y), Sprite(DOT), depth, cyclic)
        xs, ys = (
            [
                side / 2 + offset
                for place in {at + repeat * period for repeat in range(-20, 21)}
                if abs(offset := (place - camera) * depth.basis) < side / 2 + 14
            ]
            for at, period, camera, side in ((x, cyclic.width, view.x, 640), (y, cyclic.height, view.y, 480))
        )
        expected += itertools.product(xs, ys)
    draw_sprites(world, out, view)

    def rounded(places):
        return sorted((round(x, 3), round(y, 3)) for x, y in places)

    near_the_view = [(x, y) for x, y in pixels_of(out) if abs(x - 320) < 334 and abs(y - 240) < 254]
    assert expected and rounded(near_the_view) == rounded(expected)


def test_at_one_depth_a_later_sprite_covers_an_earlier_one_in_every_repeat():
    world, out, sign = World(), DrawList(), Picture("sign", 0, 0, 14, 14)
    world.spawn(Position(95, 0), Sprite(DOT), Cyclic(100, 0))
    world.spawn(Position(5, 0), Sprite(sign), Cyclic(100, 0))
    draw_sprites(world, out, view_of(640, 480))
    assert [picture for picture, _ in itertools.groupby(stamp[0] for stamp in stamps(out))] == [DOT, sign]


def test_a_pattern_repeats_to_cover_a_wide_window():
    xs = sorted(x for x, _ in on_screen(view_of(3840, 1080, -5000), Position(), Depth(1), Cyclic(200, 0)))
    assert xs[0] < 100 - 14 and xs[-1] > 3840 - 100
    assert {round(b - a) for a, b in itertools.pairwise(xs)} == {100}


def test_an_entity_is_told_when_it_leaves_and_enters_the_view():
    world, told = World([PARALLAX]), []
    world.subscribe(ViewCrossed, lambda crossed: told.append((crossed.axis, crossed.entered)))
    world.spawn(Position(), Depth(1), Watched())
    for camera in ((600, 0), (700, 0), (700, 500), (0, 500)):
        world.provide(view_of(640, 480, *camera))
        world.step()
    assert told == [("x", False), ("y", False), ("x", True)]


@pytest.mark.parametrize("size", [(3840, 1080), (2520, 1080), (360, 800)])
@pytest.mark.parametrize("ratio", [1, 1.25, 2.625])
@pytest.mark.parametrize("start", [-40, 10_000_000])
def test_a_strip_covers_any_screen_with_no_gap_overlap_or_jump(size, ratio, start):
    layer, firsts = Layer(Sheet("strip", 128, 64, 2), 2), []
    for step in range(80):
        out, view = DrawList(), view_of(*size, start + step, 0, ratio)
        layer.draw(out, view, 0, 0)
        edge = None
        for number, x, *_ in commands(out, PICTURE):
            picture, pixel = out.pictures[number], round(x * ratio)
            assert pixel <= 0 if edge is None else pixel == edge
            edge = pixel + int((picture.x + 128) * ratio + 0.5) - int(picture.x * ratio + 0.5)
        assert edge >= size[0] * ratio
        firsts.append(layer.first_x(view, 0))
    assert {round((a - b) % 256, 6) for a, b in itertools.pairwise(firsts)} == {0.5}


def test_a_long_drift_still_starts_within_one_strip_of_the_edge():
    view = view_of(960, 540)
    for drift in (-12, 9):
        layer = Layer(Sheet("strip", 256, 64), 1.5, drift)
        assert all(-256 < layer.first_x(view, 10.0**power) <= 0 for power in range(9))


@pytest.mark.parametrize("start", [-5, 10_000_000])
def test_sprites_scroll_as_smoothly_far_out_and_across_zero(start):
    def xs(camera):
        return sorted(
            x for x, _ in on_screen(view_of(640, 480, camera), Position(), Depth(1), Cyclic(256, 0))
        )

    for step in range(100):
        before, after = xs(start + step / 10), xs(start + step / 10 + 0.1)
        assert (before[0] - after[0]) % 128 == pytest.approx(0.05, abs=1e-6)
