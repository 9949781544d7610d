"""The editor, used as a player uses it."""

from dataclasses import replace

import pytest

from game.formats.level import ArtImage, Thing
from game.formats.link import read_link, write_link
from game.formats.sky import read_level, write_level
from game.scenes.style import clock_text
from game.scenes.workshop.hints import name_of
from game.scenes.workshop.toolbars import CHOICES
from skykit import (
    CopyLink,
    FilesOpened,
    Key,
    LinkOpened,
    Pointer,
    Preferences,
    RegisterImage,
    Rng,
    SaveFile,
    TextEntered,
    Wheel,
)
from skykit.engine.graphics.draw_list import TEXT
from skykit.testing import Player
from tests.drawn import commands, stamps
from tests.fakes import FakePlatform, ListingPlatform, launching, read_asset, skyslice, stored_levels
from tests.levels import level_of

FLAT = level_of(". " * 8 + "..@............G.... " + "#" * 20 + " " + "#" * 20, name="Flat")
GAP = replace(FLAT, rows=(*FLAT.rows[:-2], *("####..........######",) * 2))


class Builder(Player):
    def __init__(self, level=FLAT, *, size=(1280, 720), ratio=1, platform=None, **launch):
        text = level if isinstance(level, str | None) else write_level(level)
        project = launching("workshop", level=text, **launch)
        super().__init__(project, size=size, ratio=ratio, platform=platform or FakePlatform(), careful=False)

    @property
    def level(self):
        return self.scene.draft.level

    def at(self, column, row):
        grid = self.state["editing"]
        return grid["x"] + (column + 0.5) * grid["tile"], grid["y"] + (row + 0.5) * grid["tile"]

    def poke(self, column, row):
        self.touch(*self.at(column, row))
        return self.level.rows[row][column]

    def stroke(self, *cells):
        self.drag(*(self.at(*cell) for cell in cells))

    def stored(self):
        return [read_level(level.text) for level in stored_levels(self.platform.storage)]


def test_a_tap_places_replaces_and_removes():
    builder = Builder()
    assert [builder.poke(5, 5), builder.poke(5, 5), builder.poke(5, 5)] == ["#", ".", "#"]
    builder.tap("Walker")
    assert [builder.poke(5, 5), builder.poke(5, 5), builder.poke(5, 5)] == ["w", "W", "."]


def test_there_is_only_one_start():
    builder = Builder()
    builder.tap("Start")
    builder.stroke((5, 5), (9, 5))
    assert ("".join(builder.level.rows).count("@"), builder.level.rows[5][9]) == (1, "@")


def test_a_quick_drag_paints_an_unbroken_line_and_is_one_step_to_undo():
    builder = Builder()
    builder.stroke((3, 4), (12, 4))
    assert builder.level.rows[4] == "...##########......."
    builder.tap("Undo")
    assert builder.level == FLAT
    builder.frame(Key("ControlLeft", True), Key("KeyY", True, "y"))
    assert builder.level.rows[4].count("#") == 10


def test_fill_then_select_move_copy_and_delete():
    builder = Builder()
    builder.tap("Fill")
    builder.tap("Gem")
    builder.stroke((3, 3), (9, 6), (4, 4))
    assert builder.level.rows[3:6] == ("...oo" + "." * 15,) * 2 + ("." * 20,)
    builder.tap("Select")
    builder.stroke((3, 3), (4, 4))
    builder.stroke((3, 3), (3, 9), (6, 3))  # by way of the roof, which must survive
    assert (builder.level.rows[3], builder.level.rows[9]) == ("......oo" + "." * 12, "#" * 20)
    builder.tap("Copy")
    builder.tap("Paste")
    pasted = builder.scene.tools.selection.corner
    builder.stroke(pasted, (8, 3))
    assert builder.level.rows[3] == "......oooo" + "." * 10
    builder.tap("Delete")
    assert builder.level.rows[3] == "......oo" + "." * 12


def test_a_platform_takes_a_path_a_leg_at_a_time():
    builder = Builder()
    builder.tap("Platform")
    builder.stroke((5, 6), (9, 6))
    builder.stroke((9, 6), (9, 3))
    assert builder.level.things == (Thing("platform", 128, 192, 96, 32, ((128, 0), (128, -96))),)
    builder.poke(5, 6)
    assert not builder.level.things


def test_two_fingers_pan_and_pinch_and_leave_no_mark():
    builder = Builder("1-1", size=(390, 844))
    before, grid = builder.level, builder.state["editing"]
    builder.frame(Pointer("down", 1, 300, 300, True), Pointer("move", 1, 280, 300, True))
    builder.frame(Pointer("down", 2, 340, 300, True))
    for step in range(1, 11):
        builder.frame(
            Pointer("move", 1, 280 - 20 * step, 300, True), Pointer("move", 2, 340 - 14 * step, 300, True)
        )
    builder.frame(Pointer("up", 1, 80, 300, True), Pointer("up", 2, 200, 300, True))
    assert (builder.level, builder.scene.draft.can_undo) == (before, False)
    assert builder.state["editing"]["tile"] == 2 * grid["tile"]
    assert builder.state["editing"]["x"] < grid["x"] - 300


def test_the_wheel_zooms_about_the_pointer_and_the_middle_button_pans_within_the_level():
    builder = Builder("1-1")
    x, y = builder.at(12, 16)
    builder.frame(Wheel(x, y, -200))
    assert builder.state["editing"]["tile"] > 40
    assert builder.at(12, 16) == pytest.approx((x, y), abs=1)
    builder.frame(Pointer("down", 0, 600, 300, button=1), Pointer("move", 0, 9000, 300, button=1))
    assert builder.state["editing"]["x"] == pytest.approx(12)
    assert not builder.scene.draft.can_undo


def test_turning_the_palettes_page_clears_the_choice_and_a_drag_then_pans():
    builder = Builder("1-1", size=(320, 568))
    builder.tap("More pieces")
    builder.drag((250, 250), (50, 250))
    assert builder.state["editing"]["x"] < -150
    assert not builder.scene.draft.can_undo


def test_one_press_plays_from_where_the_editor_looks_and_one_brings_the_trail_back():
    builder = Builder("1-1")
    builder.tap("Pan")
    for _ in range(3):
        builder.drag((1200, 300), (100, 300))
    builder.key("KeyE")
    assert builder.state["hero"]["x"] > 80 * 32
    builder.frame(Key("ArrowRight", True))
    builder.wait(30)
    left_at = builder.state["hero"]["x"]
    builder.key("KeyE")
    assert builder.scene.draft.trail[-1][0] == pytest.approx(left_at, abs=15)
    builder.tap("Play")
    assert builder.state["hero"]["x"] == pytest.approx(left_at, abs=5)


def test_the_solver_marks_how_far_it_got_and_then_wins_once_the_gap_is_bridged():
    builder = Builder(GAP)
    builder.tap("Solve")
    builder.tap("Cancel")
    assert "Play" in builder.labels
    builder.tap("Solve")
    builder.until(lambda state: state["message"])
    assert "may have missed a way" in builder.state["message"]
    assert 3 * 32 < builder.scene.draft.stuck_at[0] < 14 * 32
    builder.tap("Cube")
    builder.poke(7, 7), builder.poke(11, 7)
    builder.tap("Solve")
    builder.until(lambda state: state.get("outcome") == "won")
    assert builder.scene.draft.author_ticks is None
    builder.until(lambda _: "Play" in builder.labels)
    builder.tap("Play")
    assert (builder.state["outcome"], builder.scene.watching) == ("open", None)


def test_the_solvers_mark_is_at_the_gap_that_stops_it_and_its_message_clears_the_tools():
    builder = Builder(level_of(". " * 8 + ".@" + "." * 30 + "G " + "####....#####...............#####"))
    builder.tap("Solve")
    builder.until(lambda state: state["message"])
    assert 12 * 32 < builder.scene.draft.stuck_at[0] < 28 * 32
    assert builder.stage.message.y > builder.scene.toolbars.top


def test_a_link_carries_the_authors_time_until_the_level_changes():
    builder = Builder()
    builder.tap("Play")
    builder.frame(Key("ArrowRight", True))
    builder.until(lambda state: state["outcome"] == "won")
    ticks = builder.state["tick"]
    builder.until(lambda _: "Copy link" in builder.labels)
    builder.tap("Copy link")
    builder.tap("Edit")
    builder.poke(5, 3)
    builder.tap("Menu")
    builder.tap("Copy link")
    first, second = (request.fragment for request in builder.platform.asked(CopyLink))
    assert [read_link(first), read_link(second)] == [(FLAT, ticks), (builder.level, None)]

    friend = skyslice()
    friend.frame(LinkOpened(first[:-9]))
    assert (friend.state["scene"], "cut off" in friend.state["message"]) == ("title", True)
    friend.frame(LinkOpened(first))
    assert friend.state["hero"] == {"x": 80, "y": 288}
    assert f"Flat: beat {clock_text(ticks)}" in friend.frame().texts
    friend.tap("Remix")
    assert friend.scene.draft.level == FLAT


def test_a_name_and_a_sign_are_only_text():
    words = '<b>{0} {jump.x} "%s"</b>'
    builder = Builder()
    builder.tap("Sign")
    builder.poke(3, 8)
    builder.frame(TextEntered(words))
    builder.tap("Menu")
    builder.tap("Rename")
    builder.frame(TextEntered(words))
    builder.tap("Back")
    builder.tap("Play")
    builder.wait(2)
    assert words in builder.out.texts
    assert builder.stored()[0].name == words


def test_a_level_with_its_own_art_says_that_it_travels_as_a_file():
    builder = Builder(replace(FLAT, images={"tiles.png": ArtImage(read_asset("tiled/tiles.png"))}))
    assert builder.platform.asked(RegisterImage)
    builder.tap("Menu")
    builder.tap("Copy link")
    assert "file" in builder.state["message"]
    assert not builder.platform.asked(CopyLink)


@pytest.mark.parametrize("button", ["Save as .sky", "Export .tmx", "Export .tmj"])
def test_a_saved_file_opens_again_and_a_broken_one_changes_nothing(button):
    builder = Builder("2-1")
    level = builder.level
    for label in ("Menu", "Files", button):
        builder.tap(label)
    saved = builder.platform.asked(SaveFile)[0]
    other = Builder()
    other.drop(saved.name, saved.data[:-200])
    assert (other.level, bool(other.state["message"])) == (FLAT, True)
    other.frame(FilesOpened(((saved.name, saved.data),)))
    assert other.level == level


def test_work_is_saved_as_it_goes_and_my_levels_copies_renames_and_deletes_with_undo():
    builder = Builder()
    builder.wait(40)
    assert not builder.stored()
    builder.poke(5, 5)
    builder.wait(40)
    assert (builder.stored(), builder.state["editing"]["saved"]) == ([builder.level], True)

    later = Builder(None, platform=FakePlatform(builder.platform.storage), variant="menu")
    for label in ("Flat", "Duplicate", "Flat copy", "Rename"):
        later.tap(label)
    later.frame(TextEntered("Second"))
    for label in ("Back", "Flat", "Delete"):
        later.tap(label)
    assert [level.name for level in later.stored()] == ["Second"]
    for label in ("Bin", "Flat", "Restore", "Flat", "Edit"):
        later.tap(label)
    assert later.level == builder.level


def test_with_storage_full_nothing_claims_to_be_saved():
    builder = Builder()
    builder.platform.full = True
    builder.poke(5, 5)
    builder.wait(40)
    assert (builder.state["editing"]["saved"], "Saved" in builder.out.texts) == (False, False)
    assert "export" in builder.state["message"]


@pytest.mark.parametrize("is_temporary", [False, True])
def test_a_level_is_not_called_saved_where_the_browser_will_forget_it(is_temporary):
    builder = Builder()
    builder.frame(Preferences(temporary_storage=is_temporary))
    builder.wait(600)  # for the first hint to go
    builder.poke(5, 5)
    builder.until(lambda _: {"Saved", "Lost when the browser closes"} & set(builder.out.texts))
    assert ("Saved" in builder.out.texts) == builder.state["editing"]["saved"] == (not is_temporary)
    assert builder.app.flush() != is_temporary
    builder.stage.go_home()
    assert ("Not saved" in builder.labels) == is_temporary
    if is_temporary:
        builder.tap("Not saved")
        assert "forgets your progress" in " ".join(builder.texts) and "Export" in builder.labels


def test_two_tabs_that_edit_one_level_keep_both_edits():
    first = Builder()
    first.poke(5, 5)
    first.wait(40)
    second = Builder(None, platform=FakePlatform(first.platform.storage), variant="menu")
    second.tap("Flat")
    second.tap("Edit")
    for builder, column in ((first, 7), (second, 9)):
        builder.poke(column, 5)
        builder.wait(40)
    assert first.stored() == [first.level, second.level]
    assert "copy" in second.state["message"]


def test_resizing_adds_rows_at_the_top_and_keeps_objects_on_their_roofs():
    builder = Builder(replace(FLAT, things=(Thing("sign", 96, 256),)))
    for label in ("Menu", "Size", "Taller", "Wider"):
        builder.tap(label)
    level = builder.level
    assert (len(level.rows), len(level.rows[0]), level.rows[12][2], level.things[0].y) == (15, 28, "@", 384)


def test_a_layers_depth_and_drift_show_at_once():
    builder = Builder()
    for label in ("Menu", "Look", "Depth", "Drift", "District"):
        builder.tap(label)
    layer = builder.scene.scenery.skyline.strips[-1].layer
    assert (layer.divisor, layer.drift, layer.strip.image) == (3, 9, "docks-near")


@pytest.mark.parametrize("seed", range(8))
def test_any_edits_can_be_stored_undone_and_redone(seed):
    builder, rng = Builder(), Rng(seed)
    for _ in range(40):
        builder.tap(rng.choice([name_of(choice) for choice in CHOICES]))
        builder.tap(rng.choice(("Paint", "Fill", "Select")))
        for _ in range(2):
            builder.stroke(*((rng.integer(-2, 21), rng.integer(1, 9)) for _ in range(rng.integer(1, 3))))
        for _ in range(2):
            if actions := [each for each in ("Copy", "Cut", "Paste", "Delete") if each in builder.labels]:
                builder.tap(rng.choice(actions))
    edited = builder.level
    assert read_level(write_level(edited)) == edited != FLAT
    while "Undo" in builder.labels:
        builder.tap("Undo")
    assert builder.level == FLAT
    while "Redo" in builder.labels:
        builder.tap("Redo")
    assert builder.level == edited


def saved_builder():
    builder = Builder()
    builder.poke(5, 5)
    builder.wait(40)
    return builder


def test_a_damaged_save_loses_no_level():
    builder = saved_builder()
    builder.stage.profile.achieve()
    storage = builder.platform.storage
    storage["save"] = storage["save"][:-5]
    assert "Flat" in Builder(None, platform=FakePlatform(storage), variant="menu").labels


def test_a_level_that_could_not_be_saved_says_so_until_storage_takes_it():
    builder = Builder()
    builder.platform.full = True
    builder.poke(5, 5)
    builder.wait(400)
    assert any(text.startswith("Not saved") for text in builder.out.texts)
    builder.platform.full = False
    builder.stage.profile.achieve()
    assert builder.stored() == [builder.level]


def test_renaming_and_deleting_the_open_level_act_on_the_editor_too():
    builder = saved_builder()
    for label in ("Menu", "My levels", "Flat", "Rename"):
        builder.tap(label)
    builder.frame(TextEntered("Steep"))
    builder.tap("Edit")
    builder.poke(6, 5)
    builder.wait(40)
    assert [(level.name, level.rows[5].count("#")) for level in builder.stored()] == [("Steep", 2)]
    for label in ("Menu", "My levels", "Steep", "Delete", "Back"):
        builder.tap(label)
    assert (builder.stored(), builder.level.name) == ([], "My level")
    for label in ("Menu", "My levels", "Bin", "Steep", "Restore"):
        builder.tap(label)
    assert builder.stored()[0].name == "Steep"


def test_a_name_too_long_for_the_library_shows_that_it_is_cut_and_is_stored_whole():
    builder = saved_builder()
    for label in ("Menu", "My levels", "Flat", "Rename"):
        builder.tap(label)
    builder.frame(TextEntered("The Wonderful Warehouse Walkabout"))
    assert "The Wonderful Warehouse W..." in builder.frame().texts
    builder.tap("Back")
    assert "The Wonderful Warehous..." in builder.frame().texts
    assert builder.stored()[0].name == "The Wonderful Warehouse Walkabout"


def test_a_stored_level_that_cannot_be_opened_can_still_be_saved_as_a_file():
    storage = saved_builder().platform.storage
    key = "level.00001-000042"
    storage[key] = write_level(FLAT)[:-9]
    damaged = storage[key]
    builder = Builder(None, platform=ListingPlatform(storage), variant="menu")
    builder.tap("Cannot be opened")
    builder.tap("Save as a file")
    assert builder.platform.asked(SaveFile)[0].data.decode() == damaged


def test_an_edit_that_could_not_be_opened_again_is_refused():
    level = replace(FLAT, things=(Thing("sign", 0, 199_990),))
    builder = Builder(level)
    for label in ("Menu", "Size", "Taller"):
        builder.tap(label)
    assert (builder.level, "200,000" in builder.state["message"]) == (level, True)


@pytest.mark.parametrize(
    "level",
    [replace(FLAT, rows=("o" * 2000,) * 500), replace(FLAT, things=(Thing("platform", 0, 0),) * 301)],
    ids=["gems", "platforms"],
)
def test_a_short_link_to_too_much_is_refused(level):
    player = skyslice()
    player.frame(LinkOpened(write_link(level, None)))
    assert (player.state["scene"], "over the limit" in player.state["message"]) == ("title", True)


@pytest.mark.parametrize("kind", ["roof", "girder", "water", "updraft", "spikes", "false-wall"])
def test_a_free_placed_stretch_is_drawn_where_it_is_in_view_and_no_further(kind):
    def pictures(*things):
        return len(stamps(skyslice("journey", level=write_level(replace(FLAT, things=things))).out))

    assert 15 < pictures(Thing(kind, 0, 96, 200_000, 32)) - pictures() < 40


def test_a_long_name_never_costs_the_results_the_authors_time():
    friend = skyslice()
    friend.frame(LinkOpened(write_link(replace(FLAT, name="The Wonderful Warehouse Walkabout"), 600)))
    assert "The Wonderful Warehou...: beat 0:10.0" in friend.frame(Key("ArrowRight", True)).texts
    friend.until(lambda _: "Again" in friend.labels)
    friend.wait(5)
    assert {"The Wonderful Warehouse Walkabout", "Author", "0:10.0"} <= set(friend.out.texts)


def test_on_a_tall_screen_a_sign_and_a_message_are_at_opposite_ends():
    builder = Builder(None, size=(390, 844))
    builder.tap("Play")
    builder.stage.say("Link copied.")
    out = builder.frame()
    heights = {out.texts[text]: y for text, _, y, *_ in commands(out, TEXT)}
    assert heights["Link copied."] < 200 < 600 < heights["Jump at the cube."]
