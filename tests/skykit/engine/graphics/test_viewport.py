import pytest

from skykit import TICK_MS, Camera, Resized, Ticker, Viewport
from skykit.engine.timing import clamp_frame
from tests.reference import GROUPS, cases, near


@cases("viewport_scaling")
def test_scaling(given, right):
    view = Viewport.fit(Resized(*given["window"], given["pixel_ratio"]), height=1000)
    assert (view.scale, view.width, view.height) == near((right["view_scale"], *right["scene"]))
    assert view.pixel_scale == near(right["draw_scale"])
    assert [view.width * view.pixel_scale, view.height * view.pixel_scale] == near(right["buffer"])


@cases("pointer_to_scene")
def test_pointer_to_scene(given, right):
    view = Viewport.fit(Resized(*given["window"], given["pixel_ratio"]), height=1000)
    assert view.to_scene(*given["pointer"]) == near(right["scene_point"])
    assert view.to_css(*right["scene_point"]) == near(given["pointer"])


@pytest.mark.parametrize("ratio", [0.75, 1, 1.25, 2.625])
def test_a_grid_is_whole_pixels_and_the_area_still_fits(ratio):
    view = Viewport.fit(Resized(1001, 701, ratio), 500, 400, grid=32)
    assert view.pixel_scale * 32 == pytest.approx(round(view.pixel_scale * 32))
    assert view.width >= 500 and 400 <= view.height < 420


@cases("frame_clamp")
def test_frame_clamp(given, right):
    frame_ms = clamp_frame(given["raw_ms"])
    sim_ms = Ticker(given["game_speed"]).advance(frame_ms)
    assert (frame_ms, sim_ms) == near((right["frame_ms"], right["sim_ms"]))
    # The table's tick is 16.6667 ms, where ours is an exact sixtieth.
    assert (frame_ms / TICK_MS, sim_ms / TICK_MS) == pytest.approx(
        (right["lag"], right["sim_speed"]), rel=3e-6
    )


def test_a_freeze_holds_ticks_back_and_owes_none_afterwards():
    ticker, ticks = Ticker(), []
    ticker.freeze(3 * TICK_MS)
    for _ in range(6):
        ticker.advance(TICK_MS)
        ticks.append(sum(iter(ticker.take_tick, False)))
    assert ticks == [0, 0, 0, 1, 1, 1]


def window_camera(**options):
    group = GROUPS["camera_window"]
    margins = tuple(group["margins"][side] for side in ("left", "top", "right", "bottom"))
    return Camera(margins, (0, 0, *group["world_pixels"]), **options), Viewport.fit(
        Resized(*group["view"]), 960
    )


@cases("camera_window")
def test_camera_window(given, right):
    camera, view = window_camera()
    camera.left, camera.top = given["view_origin"]
    view = camera.follow(view, *given["subject"], 1 / 60)
    assert [view.left, view.top] == near(right["view_origin"])


def test_a_world_smaller_than_the_view_does_not_scroll():
    camera, view = window_camera()
    camera.bounds = (0, 0, 640, 400)
    assert {(view.left, view.top) for view in (camera.follow(view, x, x) for x in (0, 300, 640))} == {(0, 0)}


def test_smoothing_and_look_ahead_do_not_depend_on_the_frame_rate():
    def left_after_three_seconds(rate):
        camera, view = window_camera(lag_x=0.3, look_ahead=80)
        camera.follow(view, 0, 300)
        for _ in range(3 * rate):
            view = camera.follow(view, 1560, 300, 1 / rate, facing=1)
        return view.left

    assert left_after_three_seconds(30) == pytest.approx(left_after_three_seconds(144), abs=0.2)
    assert left_after_three_seconds(60) == pytest.approx(1080, abs=2)


@pytest.mark.parametrize("size", [(160, 90), (90, 160), (320, 180), (1280, 720)])
@pytest.mark.parametrize("lag", [0, 0.5])
def test_a_cameras_subject_is_well_in_view_from_the_first_frame(size, lag):
    camera, view = Camera(lag_x=lag, lag_y=lag), Viewport.fit(Resized(*size), *size)
    for _ in range(3):
        view = camera.follow(view, 5000, -3000, 1 / 60)
        assert view.left + 20 < 5000 < view.left + view.width - 20
        assert view.top + 20 < -3000 < view.top + view.height - 20
    assert (camera.follow(view, 9000, -3000, 1 / 60).left < 6000) == bool(lag)
