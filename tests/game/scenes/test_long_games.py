"""An hour of any input fits in a replay, and an hour of two thumbs in a browser's storage too."""

import math
from itertools import islice
from random import Random

import pytest

from game.formats.replay import MAX_BYTES, MAX_TICKS, read_replay, write_replay
from game.play.replays import run_replay
from game.play.slice.components import Round
from skykit import Controls, Stroke
from tests.fakes import FakePlatform, read_asset, skyslice

BROWSER_QUOTA = 5_000_000  # characters


def scribbling(fingers, samples):
    """Each tick's input. Every finger sweeps the view with an unsteady hand, and lifts once a second."""
    rng, places = Random(1), [()] * fingers
    for tick in range(MAX_TICKS):
        strokes = []
        for finger in range(fingers):
            second, age = divmod(tick + 7 * finger, 60)
            points = places[finger] if age else ()
            for sample in range(samples):
                turn = (tick + sample / samples) / 60 * (3 + finger / 2)
                x, y = 700 * math.sin(turn), 400 * math.sin(1.17 * turn)
                points += (round(x + rng.uniform(-2, 2)), round(y + rng.uniform(-2, 2)))
            places[finger] = points[-2:]
            strokes.append(Stroke(second * fingers + finger, points, rng.choice((16, 17, 17))))
        yield Controls(strokes=tuple(strokes))


def swipe_for(player, ticks, hands):
    for controls in islice(hands, ticks):
        player.scene.tick(controls)
        if player.scene.world.tick % 60 == 0:
            player.scene.animate(1)
            player.platform.requests.clear()


def check_that_its_replay_is_whole(scene):
    played = run_replay(read_replay(write_replay(scene.recorder.recording())), read_asset)
    assert (played["ticks"], played["digest"]) == (scene.world.tick, scene.world.digest())
    assert scene.world.single(Round).smashed and not scene.recorder.is_full


@pytest.mark.parametrize(
    ("fingers", "samples"), [(2, 2), (10, 4), (1, 133)], ids=["two thumbs", "ten fingers", "a mouse at 8 kHz"]
)
def test_half_a_minute_of_any_swiping_takes_less_than_its_share_of_a_replay(fingers, samples):
    player = skyslice("slice", variant="casual", seed=1)
    swipe_for(player, 1800, scribbling(fingers, samples))
    check_that_its_replay_is_whole(player.scene)
    assert len(write_replay(player.scene.recorder.recording())) < 0.8 * MAX_BYTES * 1800 / MAX_TICKS


@pytest.mark.parametrize("ticks", [1800, pytest.param(MAX_TICKS - 60, marks=pytest.mark.slow)])
def test_an_hour_of_two_thumbs_is_recorded_and_continued_from_a_browsers_storage(ticks):
    """The pause stores a last replay, which then has to give way."""
    device, hands = FakePlatform(), scribbling(2, 2)
    device.quota = BROWSER_QUOTA * ticks // MAX_TICKS
    player = skyslice("slice", variant="casual", seed=1, platform=device)
    swipe_for(player, ticks * 2 // 3, hands)
    player.key("Escape", "Escape")
    assert "spare.replay" in device.storage
    swipe_for(player, ticks // 3, hands)
    player.key("Escape")
    check_that_its_replay_is_whole(player.scene)
    later = skyslice(platform=FakePlatform(device.storage))
    later.tap("Continue")
    later.until(lambda _: "Resume" in later.labels)
    assert later.scene.world.digest() == player.scene.world.digest()
