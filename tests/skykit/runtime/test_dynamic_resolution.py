"""Dynamic resolution, on imagined devices whose frames cost what their pixels do."""

from itertools import groupby
from math import ceil
from random import Random

import pytest

from skykit import Resized, Viewport
from skykit.runtime.dynamic_resolution import DynamicResolution

PHONE, FOUR_K = Resized(844, 390, 3), Resized(3840, 2160, 1)


class Device:
    """`hidden_ms` is for each million pixels too, but is spent where the host cannot time it."""

    def __init__(self, screen, paint_ms, *, python_ms=3.0, hidden_ms=0.0, hertz=60, seed=0):
        self.paint_ms, self.python_ms, self.hidden_ms, self.hertz = paint_ms, python_ms, hidden_ms, hertz
        self.resolution, self._rng, self.ratios = DynamicResolution(), Random(seed), []
        self.resolution.fitted([screen])

    def play(self, seconds, hitch_every=0):
        """Returns the frames a second."""
        resolution, spent_ms, frames = self.resolution, 0.0, 0
        while spent_ms < seconds * 1000:
            millions = 0 if resolution.is_idling else resolution.pixels[0] * resolution.pixels[1] / 1e6
            busy_ms = (self.python_ms + self.paint_ms * millions) * self._rng.uniform(0.9, 1.1)
            frames += 1
            busy_ms += 300 if hitch_every and frames % hitch_every == 0 else 0
            refresh_ms = 1000 / self.hertz
            interval_ms = ceil((busy_ms + self.hidden_ms * millions) / refresh_ms) * refresh_ms
            resolution.record(interval_ms, self.python_ms, busy_ms)
            resolution.fitted([])
            self.ratios.append(resolution.view.pixel_ratio)
            spent_ms += interval_ms
        return frames / spent_ms * 1000

    @property
    def changes(self):
        return len(list(groupby(self.ratios))) - 1


@pytest.mark.parametrize("seed", range(12))
def test_a_slow_device_keeps_up_within_three_seconds_and_then_holds_still(seed):
    rng = Random(seed)
    screen, cost_ms = rng.choice((PHONE, FOUR_K)), rng.uniform(5, 14)
    hidden = rng.choice((0, 0.7))
    device = Device(screen, cost_ms * (1 - hidden), hidden_ms=cost_ms * hidden, seed=seed)
    device.play(3)
    assert device.play(2) > 58
    device.play(40)
    settled = device.changes
    assert device.play(120) > 58 and device.changes == settled


@pytest.mark.parametrize(
    "device",
    [
        Device(PHONE, 2),
        Device(PHONE, 2, hertz=144),
        Device(PHONE, 4, hertz=30),
        Device(PHONE, 1, python_ms=25),
    ],
    ids=["quick", "144 Hz", "saving power", "slow rules"],
)
def test_pixels_stay_where_taking_them_would_gain_nothing(device):
    device.play(60, hitch_every=90)
    assert set(device.ratios) == {3}


def test_with_no_gpu_the_frame_is_only_stretched_by_a_whole_number():
    smooth, whole = Device(PHONE, 5), Device(PHONE, 5)
    whole.resolution.has_gpu = lambda: False
    for device in smooth, whole:
        device.play(10)
    assert smooth.ratios[-1] == pytest.approx(2.4) and set(whole.ratios) == {3, 1.5}


@pytest.mark.parametrize(("busy_ms", "keeps_its_pixels"), [(15, False), (6, True)])
def test_one_late_frame_in_every_sample_counts_if_there_is_no_room_to_spare(busy_ms, keeps_its_pixels):
    resolution = DynamicResolution()
    for frame in range(23 * 6):
        resolution.fitted([PHONE])
        resolution.record((1 if frame % 23 else 2) * 1000 / 60, 3, busy_ms)
    assert (resolution.view == PHONE) == keeps_its_pixels


def test_a_device_that_crawls_is_relieved_in_one_step_but_a_slow_start_is_forgiven():
    crawling, warming = Device(PHONE, 100), Device(PHONE, 100)
    crawling.play(3)
    assert crawling.changes == 1 and crawling.ratios[-1] == 1
    warming.play(0.8)
    warming.paint_ms = 2
    warming.play(5)
    assert set(warming.ratios) == {3}


def test_the_pixels_come_back_when_the_device_has_cooled():
    device = Device(PHONE, 12)
    device.play(20)
    assert device.ratios[-1] < 2
    assert device.resolution.view.resolution_scale == pytest.approx(device.ratios[-1] / 3)
    device.paint_ms = 2
    device.play(30)
    assert (device.ratios[-1], device.resolution.view.resolution_scale) == (3, 1)


def test_the_setting_gives_every_pixel_back_at_once():
    device = Device(PHONE, 12)
    device.play(5)
    device.resolution.wants_all = lambda: True
    assert device.resolution.fitted([]) == [PHONE]
    assert device.play(5) < 30


@pytest.mark.parametrize("screen", [PHONE, FOUR_K, Resized(1280, 720), Resized(915, 412, 2.625)])
@pytest.mark.parametrize("paint_ms", [20, 40, 60])
def test_pixel_art_gets_fewer_pixels_and_still_shows_the_same_view(screen, paint_ms):
    device, whole = Device(screen, paint_ms), Viewport.fit(screen, 320, 200, grid=1)
    device.resolution.art_pixel = lambda screen: round(whole.pixel_scale)
    device.play(8)
    view = Viewport.fit(device.resolution.view, 320, 200, grid=1)
    assert view.width == pytest.approx(whole.width)
    assert 2 <= round(view.pixel_scale, 6) < whole.pixel_scale
