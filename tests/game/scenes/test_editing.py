"""Copying, erasing and the other edits that an evening's work depends on."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pygame
import pytest

from game.formats.level import TILE, ArtImage, ArtLayer, ArtPiece, Level, Solid, Thing
from game.formats.pieces import edges_of
from game.formats.sky import read_level, write_level
from game.formats.tiled.exporter import export_level
from game.formats.tiled.opening import import_level
from game.scenes.launch import Launch
from game.scenes.workshop.editing import edits
from game.tools.level_files import open_level
from skykit import CopyLink, Key, Pointer
from tests.fakes import read_asset
from tests.game.scenes.test_workshop import FLAT, Builder
from tests.levels import level_of
from tests.maps import noise, sample

WIDE = level_of(". " * 7 + "..ooo" + "." * 22 + "CCC " + ".@" + "." * 45 + "G " + "#" * 48)
GROUND = ArtPiece("a", 0, 0, 16, 8, 0, 288, 256, 64)
BACKDROP = ArtPiece("a", 0, 0, 16, 16, 0, 0, 640, 352)
DRAWN = Level(
    (*FLAT.rows[:9], "." * 20, "." * 20),
    solids=(Solid(0, 288, 256, 64),),
    layers=(ArtLayer("wall", (BACKDROP,)), ArtLayer("ground", (GROUND,))),
    images={"a": ArtImage(noise(16, 16))},
)


def control(builder, letter, label=None):
    code = f"Key{letter.upper()}"
    builder.frame(Key("ControlLeft", True), Key(code, True, label or letter))
    builder.frame(Key(code, False), Key("ControlLeft", False))


def select(builder, *corners):
    builder.tap("Select")
    builder.stroke(*corners)


def count(level, tile):
    return "".join(level.rows).count(tile)


def cells_of(boxes):
    """The cells whose middles are in any of them."""
    return {
        (column, row)
        for left, top, right, bottom in boxes
        for column in range(int(left // TILE), int(right // TILE) + 1)
        for row in range(int(top // TILE), int(bottom // TILE) + 1)
        if left < (column + 0.5) * TILE < right and top < (row + 0.5) * TILE < bottom
    }


def solid_cells(level):
    return cells_of((x, y, x + width, y + height) for x, y, width, height, _ in level.solids)


def drawn_cells(level, *names):
    return cells_of(
        edges_of(piece) for layer in level.layers if layer.name in names for piece in layer.pieces
    )


def test_copying_changes_nothing_and_a_wide_paste_lands_inside_the_level():
    builder = Builder(WIDE)
    select(builder, (0, 7), (29, 8))
    control(builder, "c")
    assert builder.level == WIDE
    builder.frame(Pointer("move", 0, *builder.at(1, 2)))
    control(builder, "v")
    assert builder.level.rows[1:3] == (WIDE.rows[7], "." * 48)  # the level keeps its one start
    control(builder, "z")
    assert builder.level == WIDE


def test_a_paste_floats_so_that_dragging_it_on_gives_back_what_it_covered():
    builder = Builder(WIDE)
    select(builder, (2, 7), (4, 7))
    control(builder, "c", label="\N{CYRILLIC SMALL LETTER ES}")
    builder.frame(Pointer("move", 0, *builder.at(10, 9)))
    control(builder, "v")
    assert builder.level.rows[9].startswith("#########ooo#")
    builder.stroke((10, 9), (10, 4))
    assert (builder.level.rows[9], builder.level.rows[4][9:12]) == (WIDE.rows[9], "ooo")


@pytest.mark.parametrize("size", [(1280, 720), (844, 390), (390, 844), (320, 568)])
def test_cut_and_paste_by_touch_carry_tiles_and_objects_to_another_level(size):
    sign = Thing("sign", 96, 256, properties={"text": "Hello"})
    builder = Builder(replace(FLAT, things=(sign,)), size=size)
    select(builder, (2, 8), (4, 9))
    builder.tap("Cut")
    assert (count(builder.level, "@"), count(builder.level, "#"), builder.level.things) == (0, 37, ())
    builder.stage.go(Launch("workshop", write_level(level_of(". " * 11 + "." * 16))))
    builder.wait(30)
    builder.tap("Select")
    builder.tap("Paste")
    level, (column, row) = builder.level, builder.scene.tools.selection.corner
    assert [line[column : column + 3] for line in level.rows[row : row + 2]] == ["@..", "###"]
    assert level.things == (replace(sign, x=(column + 1) * TILE, y=row * TILE),)
    x, y = builder.at(column, row)
    assert 0 < x < size[0] and 0 < y < size[1]


def test_select_all_takes_the_whole_level_and_escape_lets_go_before_it_opens_the_menu():
    builder = Builder()
    control(builder, "a")
    control(builder, "x")
    assert set("".join(builder.level.rows)) == {"."}
    control(builder, "v")
    assert builder.level == FLAT
    builder.key("Escape")
    assert ("Cut" in builder.labels, "Play" in builder.labels) == (False, True)


def test_a_paste_that_would_pass_a_limit_is_refused_and_changes_nothing():
    level = replace(FLAT, things=(Thing("platform", 96, 128, 96),) * 151)
    builder = Builder(level)
    for letter in "acv":
        control(builder, letter)
    assert (builder.level, "300 platforms" in builder.state["message"]) == (level, True)


def test_a_box_dragged_to_the_edge_of_the_screen_pans_and_grows():
    builder = Builder(WIDE, size=(390, 844))
    builder.tap("Select")
    x, y = builder.at(2, 7)
    builder.frame(Pointer("down", 1, x, y, True), Pointer("move", 1, 385, y, True))
    builder.wait(90)
    builder.frame(Pointer("up", 1, 385, y, True))
    assert builder.scene.tools.selection.area == (2, 7, 47, 7)


def test_the_goal_moves_and_leaves_no_gap_where_it_is_dragged_over():
    builder = Builder(replace(FLAT, things=(Thing("goal", 50, 50),)))
    builder.tap("Goal")
    builder.poke(8, 8), builder.poke(8, 8)
    builder.stroke((5, 8), (5, 9), (7, 9), (9, 4))
    level = builder.level
    assert (count(level, "G"), level.rows[4][9], level.things, level.rows[9]) == (1, "G", (), FLAT.rows[9])


def test_a_level_whose_start_and_goal_are_painted_over_is_shared_only_after_a_warning():
    builder = Builder()
    builder.stroke((1, 8), (16, 8))
    assert "The level now has no start and no goal" in builder.frame().texts
    for label in ("Menu", "Copy link"):
        builder.wait(30)
        builder.tap(label)
    assert "no start and no goal" in " ".join(builder.frame().texts)
    assert not builder.platform.asked(CopyLink)
    builder.wait(30)
    builder.tap("Copy anyway")
    assert builder.platform.asked(CopyLink)


def test_solve_gets_past_the_ferry_that_is_the_hardest_part_of_the_journey():
    level = read_level(read_asset("levels/2-4.sky"))
    rows = [row[62:114].replace("K", "G") for row in level.rows]
    rows[20] = ".@" + rows[20][2:]
    ferry = replace(level.things[-4], x=level.things[-4].x - 62 * TILE)
    builder = Builder(Level(tuple(rows), things=(ferry,)))
    builder.tap("Solve")
    builder.until(lambda state: state["message"], frames=20_000)
    assert builder.state["message"].startswith("It can be beaten")


def test_erasing_a_cell_of_drawn_ground_takes_its_solid_and_its_art_and_leaves_the_backdrop():
    builder = Builder(DRAWN)
    builder.tap("Eraser")
    builder.poke(4, 9)
    level = builder.level
    assert solid_cells(level) == drawn_cells(level, "ground") == solid_cells(DRAWN) - {(4, 9)}
    assert level.layers[0] == DRAWN.layers[0]
    assert import_level(list(export_level(level, ".tmx", read_asset).items()))[0].solids == level.solids
    builder.poke(4, 9)  # nothing else is left there
    assert drawn_cells(builder.level, "wall") == drawn_cells(DRAWN, "wall") - {(4, 9)}


def test_a_level_drawn_as_one_picture_loses_the_erased_cell_of_that():
    level = edits.tap(replace(DRAWN, layers=DRAWN.layers[:1]), (4, 9), ".")
    assert drawn_cells(level, "wall") == drawn_cells(DRAWN, "wall") - {(4, 9)}


def test_every_solid_cell_of_someone_elses_map_can_be_erased_by_itself():
    level = open_level(sample("sticker-knight/map/sandbox.tmx"))[0]
    bare = [tuple(piece for piece in layer.pieces if "Decor" not in piece.image) for layer in level.layers]
    level = replace(
        level,
        layers=tuple(replace(each, pieces=pieces) for each, pieces in zip(level.layers, bare, strict=True)),
    )
    solid, drawn = solid_cells(level), drawn_cells(level, "ground")
    for cell in Random(1).sample(sorted(solid & drawn), 25):
        erased = edits.tap(level, cell, ".")
        assert (solid_cells(erased), drawn_cells(erased, "ground")) == (solid - {cell}, drawn - {cell})


def test_drawn_ground_is_moved_and_pasted_with_its_solid_and_its_image():
    builder = Builder(DRAWN)
    select(builder, (4, 9), (5, 10))
    builder.stroke((4, 9), (12, 5))
    moved = solid_cells(DRAWN) - cells_of([(128, 288, 192, 352)]) | cells_of([(384, 160, 448, 224)])
    assert solid_cells(builder.level) == drawn_cells(builder.level, "ground") == moved
    builder.tap("Copy")
    other = ArtImage(noise(16, 16, seed=1))
    builder.stage.go(Launch("workshop", write_level(replace(FLAT, images={"a": other}))))
    control(builder, "v")
    level = read_level(write_level(builder.level))
    assert len(solid_cells(level)) == 4 and solid_cells(level) == drawn_cells(level, "ground")
    assert (level.images["a"], level.images[level.layers[0].pieces[0].image]) == (other, DRAWN.images["a"])


@pytest.mark.parametrize(
    "content",
    [
        {"rows": ("." * 100,) * 20 + ("." * 70 + "######" + "." * 24,) + ("." * 100,) * 79},
        {"solids": (Solid(70 * TILE, 20 * TILE, 192, 32),)},
        {"things": (Thing("gem", 72 * TILE, 20 * TILE),) * 2 + (Thing("gem", 0, 3000),)},
        {"layers": (ArtLayer("", (GROUND._replace(x=70 * TILE, y=20 * TILE),)),), "images": DRAWN.images},
    ],
    ids=["tiles", "solids", "objects", "art"],
)
def test_a_level_with_no_start_opens_on_its_content(content):
    builder = Builder(replace(Level(("." * 100,) * 100), **content), size=(844, 390))
    x, y = builder.at(72, 20)
    assert 100 < x < 744 and 80 < y < 310


def test_a_platforms_card_sets_its_speed_width_and_start():
    builder = Builder()
    builder.tap("Platform")
    builder.stroke((5, 6), (9, 6))
    builder.tap("Speed")
    builder.wait(30)
    for label in ("Faster", "Faster", "Wider", "Starts", "Starts", "Back"):
        builder.tap(label)
    assert builder.level.things == (
        Thing("platform", 128, 192, 128, 32, ((128, 0),), {"speed": 120, "waits": True}),
    )
    builder.wait(30)
    builder.tap("Select")
    builder.poke(7, 6)
    for label in ("Speed", "Slower"):
        builder.tap(label)
        builder.wait(30)
    assert builder.level.things[0].properties["speed"] == 90


@pytest.mark.parametrize(
    "size", [(1280, 800), (844, 390), (667, 375), (568, 320), (390, 844), (320, 568), (960, 940)]
)
def test_with_every_action_showing_no_button_overlaps_another_or_is_too_small(size):
    builder = Builder(replace(FLAT, things=(Thing("platform", 96, 192, 96),)), size=size)
    for letter in "ac":
        control(builder, letter)
    boxes = {
        each["label"]: pygame.FRect(*(each[side] for side in "xywh")) for each in builder.state["buttons"]
    }
    assert {"Copy", "Cut", "Paste", "Delete", "Speed", "Play"} <= boxes.keys()
    assert not [pair for pair in combinations(boxes, 2) if boxes[pair[0]].colliderect(boxes[pair[1]])]
    assert all(min(box.size) >= 44 and pygame.FRect(0, 0, *size).contains(box) for box in boxes.values())


def test_a_mouse_over_a_piece_is_told_what_it_is():
    builder = Builder()
    cube = next(each for each in builder.state["buttons"] if each["label"] == "Cube")
    assert (
        "Cube: cut it in mid-air to jump again"
        in builder.frame(Pointer("move", 0, cube["x"] + 9, cube["y"] + 9)).texts
    )
