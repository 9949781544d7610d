"""A slip of the hand destroys nothing: what it would cut is refused, or is in the bin."""

import random
from dataclasses import replace

import pytest

from game.formats.level import TILE, Solid, Thing
from game.formats.sky import LONGEST_PATH, MAX_NAME, read_level, write_level
from game.scenes.journey.signs import LONGEST_TEXT
from game.scenes.launch import Launch
from game.scenes.workshop.editing.edits import count_pieces
from skykit import AskText, Pointer, TextEntered
from tests.fakes import skyslice, stored_levels
from tests.game.formats.sample_levels import imported
from tests.game.scenes.test_editing import WIDE, control, select
from tests.game.scenes.test_lost_work import my_levels, save_of, tap
from tests.game.scenes.test_workshop import FLAT, Builder, saved_builder
from tests.maps import tile_layer


def boxes(player):
    return {
        each["label"]: (each["x"], each["y"], each["x"] + each["w"], each["y"] + each["h"])
        for each in player.state["buttons"]
    }


def middle_of_overlap(one, other):
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return ((left + right) / 2, (top + bottom) / 2) if right - left > 4 and bottom - top > 4 else None


def click(player, place, then_ms):
    player.frame(Pointer("down", 1, *place), Pointer("up", 1, *place))
    player.wait(round(then_ms * 0.06))


def with_many_levels(size):
    owner = skyslice()
    owner.drop("save.json", save_of([write_level(replace(WIDE, name=f"Level {n}")) for n in range(12)]))
    owner.stage.bind_keys("a", ["KeyK"])
    return my_levels(owner.platform.storage, size=size)


@pytest.mark.parametrize("gap_ms", [450, 2000])
@pytest.mark.parametrize("size", [(1280, 720), (844, 390), (390, 844)])
def test_a_slow_double_click_on_a_level_deletes_nothing_and_a_third_click_does(size, gap_ms):
    player = with_many_levels(size)
    tiles = [box for label, box in boxes(player).items() if label.startswith("Level")]
    player.tap("Level 11")
    place = next(filter(None, (middle_of_overlap(boxes(player)["Delete"], tile) for tile in tiles)))
    player.key("Escape")
    player.wait(30)
    click(player, place, gap_ms)
    click(player, place, gap_ms)
    assert len(player.stored()) == 12 and "Click again" in player.state["message"]
    click(player, place, 0)
    assert len(player.stored()) == 11


def opened_by(player, label):
    """The boxes of a button, and of those on the card that it opens. The card is closed again."""
    opener = boxes(player)[label]
    player.tap(label)
    inner = boxes(player)
    player.key("Escape")
    player.wait(30)
    return opener, inner


@pytest.mark.parametrize(
    ("way_in", "destroyers"),
    [
        (("Menu", "Size"), ("Narrower", "Shorter")),
        (("Menu", "Start over"), ("Start over",)),
        (("Menu", "Main menu", "Settings", "Keys"), ("Use the defaults",)),
    ],
    ids=lambda words: words[-1],
)
def test_no_menu_destroys_at_a_second_click_or_a_second_enter(way_in, destroyers):
    tried = 0
    for size in (1280, 720), (844, 390), (390, 844), (568, 320), (320, 568):
        player = with_many_levels(size)
        tap(player, "Level 11", "Edit")
        player.poke(3, 5)
        tap(player, *way_in[:-1])
        before = dict(player.platform.storage)
        opener, inner = opened_by(player, way_in[-1])
        for place in filter(None, (middle_of_overlap(opener, inner[label]) for label in destroyers)):
            click(player, place, 600)
            click(player, place, 600)
            player.key("Escape")
            tried += 1
        player.tap(way_in[-1])
        assert player.stage.scenes[-1].gui.focus.text not in destroyers
        assert player.platform.storage == before
    assert tried


def test_the_second_click_on_edit_leaves_no_mark_on_the_level():
    player = with_many_levels((1280, 720))
    tap(player, "Level 11")
    player.wait(30)
    place = middle_of_overlap(*[boxes(player)["Edit"]] * 2)
    click(player, place, 600)
    click(player, place, 600)
    assert player.level.rows == WIDE.rows
    click(player, place, 0)
    assert player.level.rows != WIDE.rows


@pytest.mark.parametrize("seed", range(4))
def test_a_selection_stops_at_the_levels_edges(seed):
    things = (Thing("sign", 5 * TILE + 9, 3 * TILE), Thing("platform", 6 * TILE, 5 * TILE, 96, 16))
    rows = ("." * 20,) * 4 + ("....ooo" + "." * 13,) + ("." * 20,) * 6
    level = replace(FLAT, rows=rows, things=things, solids=(Solid(4 * TILE, 2 * TILE, 40, 10),))
    builder, rng = Builder(level), random.Random(seed)
    select(builder, (2, 1), (9, 6))
    for _ in range(6):
        held = builder.scene.tools.selection.area
        builder.stroke((held.left + 4, held.top + 3), (rng.choice((-2, 21)), rng.choice((-1, 5, 11))))
        assert count_pieces(builder.level) == 6
        assert all(0 <= each.x < level.width and 0 <= each.y < level.height for each in builder.level.things)
    assert builder.stored() == [builder.level] != [level]


def test_a_selection_reaches_the_very_edge_whatever_empty_space_its_box_holds():
    builder = Builder()
    select(builder, (0, 6), (5, 8))
    builder.stroke((4, 7), (-1, 7))
    assert builder.level.rows[8].startswith("@.")


def test_a_level_grows_to_hold_a_paste_and_one_undo_takes_both_back():
    builder = Builder(WIDE)
    control(builder, "a")
    control(builder, "c")
    empty = replace(FLAT, rows=("." * 16,) * 2)
    builder.stage.go(Launch("workshop", write_level(empty)))
    control(builder, "v")
    assert count_pieces(builder.level) == count_pieces(WIDE)
    control(builder, "z")
    assert builder.level == empty


@pytest.mark.parametrize("how", ["delete", "cut", "erase", "cover"])
def test_one_step_that_takes_most_of_a_level_leaves_it_in_the_bin(how):
    builder = saved_builder()
    whole = builder.level
    builder.poke(5, 5)
    builder.poke(5, 5)
    assert not stored_levels(builder.platform.storage, binned=True)
    if how in ("delete", "cut"):
        control(builder, "a")
        builder.tap(how.title())
    else:
        tap(builder, "Fill", "Eraser" if how == "erase" else "Gem")
        builder.stroke((0, 0), (19, 10))
    builder.wait(2)
    assert "the bin brings it back" in builder.state["message"]
    assert [read_level(each.text) for each in stored_levels(builder.platform.storage, binned=True)] == [whole]


@pytest.mark.parametrize(("what", "most"), [("sign", LONGEST_TEXT), ("name", MAX_NAME)])
def test_a_text_that_is_too_long_comes_back_whole_to_be_shortened(what, most):
    builder = Builder()
    if what == "sign":
        builder.tap("Sign")
        builder.poke(5, 5)
    else:
        tap(builder, "Menu", "Rename")
    builder.frame(TextEntered("é" * 200))
    assert builder.platform.asked(AskText)[-1] == AskText(
        f"Shorten this to {most} characters. It has 200", "é" * 200
    )
    assert builder.level == FLAT
    builder.frame(TextEntered("é" * most))
    assert (
        builder.level.things[0].properties["text"] if what == "sign" else builder.level.name
    ) == "é" * most


def test_a_sign_from_a_file_is_offered_whole_and_keeps_its_place_and_properties():
    sign = Thing("sign", 165, 150, 40, 40, properties={"text": "a" * 200, "author": "Zoë"})
    builder = Builder(replace(FLAT, things=(sign,)))
    builder.tap("Sign")
    builder.poke(5, 5)
    assert builder.platform.asked(AskText)[-1].text == "a" * 200
    builder.frame(TextEntered("b"))
    assert builder.level.things == (replace(sign, properties={"text": "b", "author": "Zoë"}),)


def test_a_path_with_no_room_for_another_leg_keeps_its_last():
    path = ((0, 32), (0, 0)) * (LONGEST_PATH // 2 - 1) + ((0, 32), (128, 0))
    level = replace(FLAT, things=(Thing("platform", 128, 128, 96, path=path),))
    builder = Builder(level)
    builder.tap("Platform")
    builder.stroke((9, 4), (9, 2))
    assert builder.level == level and f"{LONGEST_PATH} points" in builder.state["message"]


def test_an_import_says_that_it_shortened_a_name():
    name = f'<properties><property name="name" value="{"n" * 99}"/></properties>'
    level, notes = imported(name + tile_layer(*[[1] * 4] * 3))
    assert level.name == "n" * MAX_NAME and "Shortened the map's name to 80 characters." in notes
