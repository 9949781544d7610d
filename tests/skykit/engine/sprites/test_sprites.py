from skykit import Animation, DrawList, Picture, Pose, Sheet, World
from skykit.engine.app.debug_panel import DebugPanel
from skykit.engine.graphics.draw_list import PICTURE
from skykit.engine.sprites.animation import Playhead
from tests.drawn import commands

SHEET = Sheet("robots", 32, 64, columns=4, origin=(10, 20), gap=2)


def drawn(animation, count):
    out = DrawList()
    animation.draw(out, count, 100, 100)
    return [(out.pictures[number], *rest[:4]) for number, *rest in commands(out, PICTURE)]


def test_frames_are_cut_row_by_row():
    assert SHEET[6] == Picture("robots", 10 + 2 * 34, 20 + 66, 32, 64)


def test_a_steps_scales_are_independent_and_about_the_centre():
    animation = Animation(SHEET, [0, Pose(1, y=-8, scale_x=0.5)], scale_x=-1, scale_y=2)
    assert drawn(animation, 2) == [(SHEET[0], 132, 68, -1, 2)]
    assert drawn(animation, 3) == [(SHEET[1], 108, 60, 0.5, 2)]
    assert drawn(Animation(SHEET, []), 3) == []


def test_a_playhead_carries_its_remainder_and_reports_each_end():
    ends, walk = [], Animation(SHEET, [0, 1, 2], delay_ms=100)
    playhead = Playhead(on_end=lambda: ends.append(1))
    for _ in range(10):
        playhead.play(walk, 70)
    assert (playhead.count, len(ends)) == (1, 2)


def test_a_tile_that_joins_a_clock_late_shows_the_same_step():
    world, pulse = World(), Animation(SHEET, [0, 1, 2])
    world.clock("pulse")
    for _ in range(50):
        world.step()
    assert drawn(pulse, world.clock("pulse"))[0][0] == SHEET[50 // 12 % 3]


def test_the_log_skips_the_warm_up_then_reports_every_400_frames():
    now = [0.0]
    panel = DebugPanel(lambda: now[0])
    for frame in range(100 + 800):
        panel.begin_frame()
        now[0] += 3 if frame % 2 else 5
        panel.end_frame(40 if frame < 500 else 20)
    assert list(panel.log) == [
        "work 4.00 ± 1.00 ms, 25.0 ± 0.0 fps, slow",
        "work 4.00 ± 1.00 ms, 50.0 ± 0.0 fps",
    ]
    assert panel.lines()[:2] == ["fps 50", "work per frame 3.80 ms"]
