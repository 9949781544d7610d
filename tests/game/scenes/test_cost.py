"""What a frame costs follows what is in view, whatever the level holds. Work is counted, and never timed."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pygame
import pytest

from game.formats.level import LEGEND, Solid, Thing
from game.formats.limits import Limits
from game.formats.link import write_link
from game.formats.replay import Recording, Setup
from game.formats.sky import write_level
from game.play.journey.components import Progress
from game.play.replays import run_replay
from game.scenes.menus.replay import watch
from skykit import Controls, Key, LinkOpened, RegisterImage
from tests.extremes import RECIPES, START, extreme, ground
from tests.fakes import read_asset, skyslice
from tests.painted import Viewer

MOST_LINES = 220_000  # of Python, in the game and the painter. An ordinary level takes about 20,000.
SCREEN = 640 * 360


@dataclass
class Work:
    lines: int = 0
    largest: int = 0  # pixels in one surface made
    pixels: int = 0  # in all of them


@contextmanager
def counting_surfaces(monkeypatch):
    work = Work()

    def counted(make):
        def made(*arguments):
            surface = make(*arguments)
            work.largest = max(work.largest, surface.width * surface.height)
            work.pixels += surface.width * surface.height
            return surface

        return made

    with monkeypatch.context() as patch:
        for name in ("scale", "smoothscale", "rotozoom"):
            patch.setattr(pygame.transform, name, counted(getattr(pygame.transform, name)))
        yield work


def lines_in(action):
    work = Work()

    def trace(frame, event, argument):
        work.lines += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(earlier)
    return work.lines


@pytest.mark.parametrize("scene", ["journey", "workshop"])
@pytest.mark.parametrize("name", RECIPES)
def test_an_extreme_level_takes_a_bounded_amount_of_work_a_frame(name, scene, monkeypatch):
    level = extreme(name, seed=len(scene), count=1500)
    with counting_surfaces(monkeypatch) as opening:
        viewer = Viewer(scene, level=write_level(level))
        viewer.wait(5)
    assert viewer.state["scene"] == scene
    viewer.frame(Key("ArrowRight", True))
    with counting_surfaces(monkeypatch) as moving:
        assert min(lines_in(viewer.frame) for _ in range(2)) < MOST_LINES
    assert opening.largest < 2 * SCREEN
    assert moving.pixels < 40 * SCREEN
    assert viewer.host.painter.cache.pixels < 80 * SCREEN


@pytest.mark.parametrize("scene", ["journey", "workshop"])
def test_what_is_out_of_view_costs_a_frame_nothing(scene):
    kinds = sorted(set(LEGEND.values()) - {"start"})
    far = [(3500 + n % 100 * 16, n // 100 * 32) for n in range(3000)]
    near, art = ground(), extreme("tiled_art", 0, 2000)
    full = replace(
        near,
        things=tuple(Thing(kinds[n % len(kinds)], *place) for n, place in enumerate(far) if n % 2),
        solids=tuple(Solid(*place, 8, 8) for place in far[::20]),
        layers=tuple(
            replace(each, pieces=tuple(p._replace(x=p.x + 3500) for p in each.pieces)) for each in art.layers
        ),
        images=art.images,
    )
    lines = []
    for level in near, full:
        player = skyslice(scene, level=write_level(level))
        player.wait(3)
        lines.append(lines_in(player.frame))
    assert lines[1] < lines[0] + 100


def test_a_pile_of_parcels_in_a_short_link_is_all_taken_with_a_few_sounds():
    player = skyslice()
    player.frame(LinkOpened(write_link(extreme("stacked", 0, kind="parcel"), None)))
    player.wait(3)
    assert player.scene.world.single(Progress).parcels.bit_count() == 31  # the most that are scored
    assert 0 < player.sounds.count("parcel") <= 8
    assert lines_in(player.frame) < 10_000


@pytest.mark.parametrize(
    ("things", "limit"),
    [
        ((Thing("brick", START[0], 900),) * 2001, "2,000 solids"),
        ((Thing("brick", START[0], 900),) * 101 + (Thing("walker", *START),) * 200, "20,000"),
    ],
    ids=["solids", "robots"],
)
def test_a_level_too_crowded_to_play_opens_whole_in_the_workshop_and_says_why(things, limit):
    level, player = replace(ground(), things=things), skyslice()
    player.frame(LinkOpened(write_link(level, None)))
    assert (player.scene.draft.level, limit in player.state["message"]) == (level, True)
    player.stage.message = None
    player.wait(30)
    player.tap("Play")
    assert ("editing" in player.state, limit in player.state["message"]) == (True, True)

    recording = Recording(Setup("journey", level=write_level(level)), 1, ((3, Controls()),))
    watch(player.stage, recording)
    assert "editing" in player.state
    assert run_replay(recording, read_asset)["outcome"] == "open"


def test_a_crowded_level_from_a_file_still_says_why_once_storage_has_answered():
    player = skyslice()
    player.drop("a.sky", write_level(replace(ground(), things=(Thing("brick", 0, 0),) * 2001)).encode())
    player.wait(5)
    assert (
        " ".join(player.out.texts).count("2,000 solids") == player.stage.scenes[-1].note().count("2,000") == 1
    )


def test_art_that_would_take_too_much_memory_is_kept_and_not_shown(monkeypatch):
    monkeypatch.setattr(Limits, "ART", Limits.ART._replace(most=64 * 64 + 250 * 100))
    level, player = extreme("turned_art", 0, count=101), skyslice()
    player.drop("a.sky", write_level(level).encode())
    player.wait(5)
    assert "kept but not shown" in " ".join(player.out.texts)
    assert player.scene.draft.level == level
    assert not [each for each in player.platform.asked(RegisterImage) if each.data]


def test_robots_far_from_a_crowd_of_solids_do_not_count_against_it():
    things = (Thing("brick", 100, 900),) * 101 + (Thing("walker", 4000, 900),) * 300
    assert (
        skyslice("journey", level=write_level(replace(ground(), things=things))).state["scene"] == "journey"
    )


def test_playing_from_the_editor_shares_the_level_and_reads_no_second_copy():
    player = skyslice("workshop", level=write_level(ground()))
    level = player.scene.draft.level
    player.key("KeyE")
    assert player.scene.level is level
