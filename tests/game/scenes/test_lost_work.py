"""Ordinary ways to lose work, each played through the whole game."""

import json
from dataclasses import replace

import pytest

from game.formats.link import read_link, write_link
from game.formats.replay import read_replay
from game.formats.save import Save, Settings, write_save
from game.formats.sky import read_level, write_level
from game.formats.tiled.exporter import export_level
from game.play.journey.campaign import LEVELS
from game.play.replays import run_replay
from game.play.settings import settings_of
from game.scenes.style import clock_text
from game.scenes.workshop.menus.thumbnail import draw_thumbnail
from skykit import (
    Bookmark,
    ComposeImage,
    CopyLink,
    DrawList,
    FocusLost,
    Key,
    LinkOpened,
    Pointer,
    Reloadable,
    SaveFile,
    Store,
    TextEntered,
    Wheel,
)
from skykit.maps.tiled import zip_files
from tests.fakes import FakePlatform, ListingPlatform, export_of, read_asset, skyslice, stored_levels
from tests.game.scenes.test_modes import cut_a_cube, play_recording, with_save
from tests.game.scenes.test_workshop import FLAT, Builder, saved_builder

BROWSER_QUOTA = 5 << 20


def beside(player, *scene, **options):
    """Another tab, or the same one after a kill, which gives it no last chance to save."""
    return skyslice(*scene, platform=FakePlatform(player.platform.storage, player.platform.date), **options)


def my_levels(storage, kind=FakePlatform, **options):
    return Builder(None, platform=kind(storage), variant="menu", **options)


def tap(player, *labels):
    for label in labels:
        player.tap(label)
    player.frame()


def texts(player):
    return [level.text for level in stored_levels(player.platform.storage)]


def journey_sized(count):
    levels = [read_level(read_asset(f"levels/{name}.sky")) for name in LEVELS]
    return [write_level(replace(levels[n % 12], name=f"Level {n}")) for n in range(count)]


def save_of(levels):
    contents = {f"level.{number:05}-000000": text for number, text in enumerate(levels)}
    return write_save(Save(), contents).encode()


def win(player):
    player.frame(Key("ArrowRight", True))
    player.until(lambda state: state["outcome"] == "won")
    ticks = player.state["tick"]
    player.frame(Key("ArrowRight", False))
    player.until(lambda _: player.labels)
    return ticks


def run_until_the_fall(player):
    player.key("Space")
    player.until(lambda _: "Again" in player.labels)
    return player.state["score"]


@pytest.mark.parametrize("taps", [0, 1], ids=["list", "card"])
def test_a_list_left_open_opens_the_level_as_another_tab_left_it(taps):
    editing = saved_builder()
    listing, way_in = my_levels(editing.platform.storage), ("Flat", "Edit")
    tap(listing, *way_in[:taps])
    editing.poke(7, 5)
    tap(listing, *way_in[taps:])
    listing.poke(9, 5)
    assert [level.rows[5] for level in listing.stored()] == [".....#.#.#.........."]


def test_a_card_left_open_neither_renames_away_nor_deletes_another_tabs_work():
    editing = saved_builder()
    listing = my_levels(editing.platform.storage)
    tap(listing, "Flat")
    editing.poke(7, 5)
    tap(listing, "Delete")
    assert "not deleted" in listing.state["message"]
    tap(listing, "Flat", "Rename")
    editing.poke(9, 5)
    listing.frame(TextEntered("Steep"))
    assert listing.stored() == [replace(editing.level, name="Steep")]


def test_no_import_replaces_a_level_that_differs_and_copies_are_named_and_counted():
    source, here = saved_builder(), skyslice()
    here.drop("save.json", export_of(source.stage))
    source.poke(7, 5)
    changed = export_of(source.stage)
    here.drop("save.json", changed)
    here.frame()
    assert here.state["message"].startswith(
        'Imported, with 1 new level. 1 shares a name, so it is the copy "Flat (2)".'
    )
    editing = my_levels(here.platform.storage)
    tap(editing, "Flat (2)", "Edit")
    editing.poke(9, 5)
    for _ in range(2):
        here.drop("save.json", changed)
    here.frame()
    assert "0 new levels" in here.state["message"]
    found = {
        level.label: read_level(level.text).rows[5].count("#")
        for level in stored_levels(here.platform.storage)
    }
    assert found == {"Flat": 1, "Flat (2)": 3, "Flat (3)": 2}


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
@pytest.mark.parametrize("frames_apart", [0, 12])
def test_a_double_click_does_only_what_its_first_click_does(size, frames_apart):
    def double_click(player, label):
        button = next(each for each in player.state["buttons"] if each["label"] == label)
        x, y = button["x"] + button["w"] / 2, button["y"] + button["h"] / 2
        player.wait(30)
        click = (Pointer("down", 1, x, y), Pointer("up", 1, x, y))
        if frames_apart:
            player.frame(*click)
            player.wait(frames_apart)
        player.frame(*click * (1 if frames_apart else 2))
        player.wait(30)

    owner = skyslice()
    owner.drop("save.json", save_of([write_level(replace(FLAT, name=f"Level {n}")) for n in range(8)]))
    before = dict(owner.platform.storage)
    for number in range(8):
        player = my_levels(owner.platform.storage, size=size)
        double_click(player, f"Level {number}")
        assert "Duplicate" in player.labels
        double_click(player, "Edit")
        assert player.level == replace(FLAT, name=f"Level {number}")
    assert owner.platform.storage == before


def test_a_deleted_level_can_be_restored_after_a_restart():
    builder = saved_builder()
    level = builder.level
    tap(builder, "Menu", "My levels", "Flat", "Delete")
    assert (builder.stored(), builder.state["message"]) == ([], '"Flat" is in the bin.')
    later = my_levels(builder.platform.storage)
    tap(later, "Menu", "My levels", "Bin", "Flat", "Restore", "Flat", "Edit")
    assert (later.level, later.stored()) == (level, [level])


def test_quick_edits_are_all_kept():
    builder = Builder()
    builder.tap("Gem")
    for column in range(3, 17):
        builder.wait(17)
        builder.poke(column, 4)
    assert builder.stored()[0].rows[4].count("o") == 14


class SlowPlatform(FakePlatform):
    def now_ms(self):
        self.clock_ms += 100
        return self.clock_ms


def test_where_saving_is_slow_it_rests_between_edits_and_hiding_stores_the_rest():
    builder = Builder(platform=SlowPlatform())
    for column in range(3, 17):
        builder.wait(17)
        builder.poke(column, 4)
    assert 1 < len(builder.platform.asked(Store)) < 5 and not builder.state["editing"]["saved"]
    assert builder.app.flush()
    assert builder.stored() == [builder.level]


@pytest.mark.parametrize("mode", ["run", "daily", "slice"])
@pytest.mark.parametrize("interruption", ["pause", "lose focus", "close"])
def test_a_best_is_kept_though_its_game_never_ends(mode, interruption):
    player = skyslice(platform=with_save(bests={"run-2": 1, "daily-2.2026-12-25": 1, "slice-3": 1}))
    tap(player, *(("Slice", "Ranked") if mode == "slice" else (mode.title(),)))
    cut_a_cube(player) if mode == "slice" else player.wait(60)
    score = player.state["score"]
    if interruption == "pause":
        player.tap("Pause")
    elif interruption == "lose focus":
        player.frame(FocusLost())
    else:
        player.app.flush()
    later = beside(player)
    assert score > 1 and later.out.texts[later.out.texts.index(mode.title()) + 1] == f"Best {score}"


def test_a_best_kept_at_a_pause_is_still_a_new_best_at_the_end():
    player = skyslice("slice", platform=with_save(bests={"slice-3": 5}), seed=1)
    cut_a_cube(player)
    tap(player, "Pause", "Resume")
    player.until(lambda _: "Again" in player.labels)
    assert "New best!" in player.frame().texts


def test_an_import_into_full_storage_says_what_was_not_stored_and_marks_it_until_it_is():
    player = skyslice()
    player.platform.quota = 100_000
    player.drop("save.json", save_of(journey_sized(200)))
    player.frame()
    missing = 200 - len(texts(player))
    assert 0 < missing < 200
    assert player.state["message"].startswith(f"Storage refused {missing} of this file's 200 levels.")
    assert "Not saved" in player.labels and not player.app.flush()
    assert len(json.loads(export_of(player.stage))["contents"]) == 200
    tap(player, "Workshop")
    assert "Not saved" in player.out.texts
    player.platform.quota = None
    player.wait(150)
    assert "Not saved" not in player.out.texts
    assert sorted(texts(player)) == sorted(journey_sized(200))


def test_a_window_with_unsaved_work_closes_only_at_the_second_try():
    builder = saved_builder()
    assert builder.app.may_close()
    builder.platform.full = True
    builder.poke(7, 5)
    assert not builder.app.may_close()
    builder.wait(2)
    assert "close again" in builder.state["message"] and builder.app.may_close()


@pytest.mark.parametrize("quota", [BROWSER_QUOTA, 100_000], ids=["room", "full"])
def test_five_hundred_levels_fit_and_an_import_costs_the_same_for_each(quota):
    def characters_moved(count):
        player, moved = skyslice(), []
        player.platform.quota, load = quota, player.platform.load
        player.platform.load = lambda key: moved.append(len(load(key) or "") + 100) or load(key)
        player.drop("save.json", save_of(journey_sized(count)))
        assert player.stage.profile.store.has_unsaved or len(texts(player)) == count
        assert player.stage.profile.store.has_unsaved == (quota < BROWSER_QUOTA)
        return sum(moved) + sum(len(each.text or "") for each in player.platform.asked(Store))

    assert characters_moved(500) < 2.1 * characters_moved(250)


@pytest.mark.parametrize("kind", [FakePlatform, ListingPlatform])
def test_levels_and_bests_are_found_without_the_save(kind):
    player = skyslice()
    player.drop("save.json", save_of(journey_sized(6)))
    player.stage.profile.achieve(bests={"run": 70})
    player.platform.storage["save"] = ""
    later = my_levels(player.platform.storage, kind)
    assert {f"Level {number}" for number in range(6)} <= set(later.labels)
    assert later.stage.profile.save.bests == {"run": 70}


def test_the_first_releases_levels_are_found_without_its_save():
    storage = {f"level.{number:05}-000000": text for number, text in enumerate(journey_sized(6))}
    later = my_levels(storage | {"save": ""}, ListingPlatform)
    assert {f"Level {number}" for number in range(6)} <= set(later.labels)


def test_a_daily_played_on_a_wrong_clock_does_not_hide_todays():
    ahead = skyslice(platform=FakePlatform(date="2036-12-25"))
    tap(ahead, "Daily")
    run_until_the_fall(ahead)
    ahead.platform.date = "2026-12-25"
    today = beside(ahead)
    tap(today, "Daily")
    today.wait(60)
    tap(today, "Pause", "Main menu")
    later = beside(today)
    score = later.stage.profile.save.bests["daily-2.2026-12-25"]
    assert score > 0 and f"Best {score}" in later.out.texts
    tap(later, "Daily")
    assert later.scene.ghost.recording.score == score


def bind(player, action, code):
    player.tap(action)
    player.key(code)


@pytest.mark.parametrize("own", [Settings(), Settings(music=90, keys={"a": ("KeyJ",)})], ids=["usual", "own"])
def test_a_phones_save_brings_its_progress_and_the_desktop_keeps_its_settings(own):
    phones = Settings(10, 0, "on", "on", "both", {"left": ("KeyQ",)}, scarf="sunset")
    desktop = skyslice(platform=with_save(settings=own))
    desktop.drop("save.json", write_save(Save(phones, {"slice": 70})).encode())
    desktop.frame()
    assert "keeps its own settings" in desktop.state["message"]
    for game in desktop.stage, beside(desktop).stage:
        assert (game.profile.save.bests, settings_of(game)) == ({"slice": 70}, replace(own, scarf="sunset"))
    tap(desktop, "Settings", "Saves", "Use the file's settings")
    assert settings_of(beside(desktop).stage) == replace(phones, keys=phones.keys | own.keys)
    assert desktop.stage.music_volume == 0 and "Use the file's settings" not in desktop.labels


def test_keys_bound_in_two_tabs_and_in_a_file_are_all_kept():
    one, elsewhere = skyslice(), skyslice()
    two = beside(one)
    for player in one, two, elsewhere:
        tap(player, "Settings", "Keys")
    bind(one, "Left", "KeyJ")
    bind(two, "Right", "KeyL")
    bind(elsewhere, "Jump", "KeyA")  # which Left had by default
    one.drop("save.json", export_of(elsewhere.stage))
    tap(one, "Back", "Saves", "Use the file's settings")
    later = beside(one)
    assert [later.stage.key_name(action) for action in ("left", "right", "a")] == ["J", "L", "A"]
    tap(later, "Settings", "Keys", "Use the defaults")
    assert settings_of(beside(one).stage) == Settings()


def test_a_file_of_the_first_release_that_changed_only_jump_changes_only_jump():
    player = skyslice()
    tap(player, "Settings", "Keys")
    bind(player, "Left", "KeyJ")
    every_key = skyslice().stage.input.bindings.keys | {"a": ("KeyK",)}
    player.drop("save.json", write_save(Save(Settings(keys=every_key))).encode())
    tap(player, "Back", "Saves", "Use the file's settings")
    assert [player.stage.key_name(action) for action in ("left", "a")] == ["J", "K"]


@pytest.mark.parametrize(("mode", "table"), [("run", "run-2"), ("slice", "slice-3")])
def test_a_score_is_no_new_best_if_another_tab_has_just_done_better(mode, table):
    player = skyslice(mode, platform=with_save(bests={table: 1}, learnt=frozenset({"run"})), seed=1)
    cut_a_cube(player) if mode == "slice" else player.wait(60)
    beside(player).stage.profile.achieve(bests={table: 9000})
    player.until(lambda _: "Again" in player.labels)
    assert "Your best is 9,000" in player.frame().texts


def test_an_opened_map_and_a_remixed_link_are_kept_once_each():
    player = skyslice()
    for news in 'Kept in My levels as "Flat".', "This is a copy. The one in My levels stays as it is.":
        player.drop("map.sky", write_level(replace(FLAT, name="Map")).encode())
        player.frame(LinkOpened(write_link(FLAT, None)))
        tap(player, "Remix")
        assert player.state["message"] == news
    assert [level.label for level in stored_levels(player.platform.storage)] == ["Map", "Flat"]


@pytest.mark.parametrize("way_in", ["link", "sky", "tmx", "tmj", "replay", "file in the Workshop"])
def test_a_copy_of_your_own_level_is_a_new_level(way_in):
    builder = saved_builder()
    original = builder.level
    if way_in == "file in the Workshop":
        builder.drop("flat.sky", write_level(original).encode())
    else:
        tap(builder, "Menu", "Main menu")
        if way_in in ("link", "replay"):
            builder.frame(LinkOpened(write_link(original, None)))
        elif way_in == "sky":
            builder.drop("flat.sky", write_level(original).encode())
        else:
            builder.drop("flat.zip", zip_files(export_level(original, f".{way_in}", read_asset)))
        if way_in == "replay":
            win(builder)
            tap(builder, "Watch replay")
        tap(builder, "Pause", "Edit a copy")
    builder.poke(5, 5)
    tap(builder, "Menu", "Rename")
    builder.frame(TextEntered("Changed"))
    assert builder.stored() == [original, replace(FLAT, name="Changed")]


def test_a_reload_returns_to_the_remix_and_a_host_that_cannot_reload_is_asked_nothing_new():
    players = Builder(), Builder()
    players[0].frame(Reloadable())
    for player in players:
        player.frame(LinkOpened(write_link(FLAT, None)))
        player.tap("Remix")
        player.poke(5, 5)
    assert not players[1].platform.asked(Bookmark)
    later = beside(players[0])
    later.frame(Reloadable(players[0].platform.asked(Bookmark)[-1].text))
    assert later.scene.draft.level == players[0].level != FLAT
    tap(later, "Menu", "Main menu")
    assert later.platform.asked(Bookmark) == [Bookmark("")]


@pytest.mark.parametrize(
    "taps", [("Size", *["Narrower"] * 4, "Wider"), ("Start over", "Start over")], ids=lambda taps: taps[0]
)
def test_work_that_is_cut_away_is_warned_of_and_can_be_brought_back_after_a_restart(taps):
    builder = Builder(None)
    builder.poke(30, 8)
    whole = builder.level
    tap(builder, "Menu", taps[0])
    assert builder.stored() == [whole] and {"bin,", "cut"} & set(" ".join(builder.out.texts).split())
    tap(builder, *taps[1:])
    assert builder.stored() != [whole] and "the bin brings it back" in " ".join(builder.frame().texts)
    later = my_levels(builder.platform.storage)
    tap(later, "Bin", "My level", "Restore", "My level (2)", "Edit")
    assert later.level == whole
    assert not stored_levels(later.platform.storage, binned=True)


def test_with_no_room_in_the_bin_a_cut_says_that_only_undo_brings_it_back():
    builder = saved_builder()
    builder.platform.quota = builder.platform.used
    tap(builder, "Menu", "Size", "Narrower")
    assert "only Undo" in " ".join(builder.out.texts)


def test_the_authors_time_outlives_restarts_and_escape_and_shows_in_play_until_the_level_changes():
    builder = saved_builder()
    builder.tap("Play")
    ticks = win(builder)
    builder.key("Escape")
    assert "Solve" in builder.labels
    later = my_levels(builder.platform.storage)
    tap(later, "Flat", "Rename")
    later.frame(TextEntered("Renamed"))
    tap(later, "Edit", "Play", "Pause", "Restart")
    assert f"Beat {clock_text(ticks)}" in later.out.texts
    tap(later, "Edit", "Menu", "Copy link", "Back")
    later.poke(7, 5)
    tap(later, "Menu", "Copy link")
    assert [read_link(each.fragment)[1] for each in later.platform.asked(CopyLink)] == [ticks, None]


def test_a_recipient_keeps_the_time_to_beat_through_watching_and_again():
    friend = skyslice()
    friend.frame(LinkOpened(write_link(FLAT, 60)))
    win(friend)
    tap(friend, "Watch replay")
    friend.until(lambda _: "Again" in friend.labels)
    tap(friend, "Again")
    assert (friend.scene.watching, "Beat 0:01.0" in friend.out.texts) == (None, True)


def test_the_last_replay_is_the_last_real_game_even_after_a_restart():
    player = skyslice("run", seed=1)
    score = run_until_the_fall(player)
    tap(player, "Again")
    player.key("Space")
    tap(player, "Pause", "Main menu")
    for each in player, beside(player):
        tap(each, "Last replay", "Save as a file")
        saved = read_replay(each.platform.asked(SaveFile)[0].data)
        assert (saved.outcome, saved.score) == ("lost", score)


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_journeys_result_can_be_saved(size):
    player = skyslice("journey", level="1-1", size=size)
    play_recording(player, "1-1")
    player.until(lambda _: "Next" in player.labels)
    for each in player.state["buttons"]:
        assert each["w"] >= 44 and each["x"] + each["w"] < size[0] and each["y"] + each["h"] < size[1]
    player.tap("Save replay")
    assert run_replay(read_replay(player.platform.asked(SaveFile)[0].data), read_asset)["outcome"] == "won"


def from_part_way(assist="off"):
    long = replace(FLAT, rows=tuple(row[:4] + row[4] * 80 + row[4:] for row in FLAT.rows))
    builder = Builder(long, platform=with_save(settings=Settings(assist=assist)))
    builder.tap("Pan")
    for _ in range(2):
        builder.drag((1200, 300), (100, 300))
    builder.tap("Play")
    assert builder.state["hero"]["x"] > 40 * 32
    return builder


@pytest.mark.parametrize("how", ["part way", "no damage", "slower"])
def test_only_a_plain_win_from_the_start_proves_a_level(how):
    if how == "part way":
        builder = from_part_way()
    else:
        builder = Builder(platform=with_save(settings=Settings(assist=how)))
        builder.tap("Play")
    win(builder)
    assert "It can be beaten" not in builder.frame().texts
    assert any(text.endswith("to prove it") for text in builder.out.texts)
    builder.tap("Copy link")
    assert read_link(builder.platform.asked(CopyLink)[0].fragment)[1] is None


@pytest.mark.parametrize("assist", ["off", "no damage"])
def test_the_recording_of_a_playtest_from_part_way_plays_the_same_game(assist):
    builder = from_part_way(assist)
    builder.frame(Key("ArrowRight", True), Key("Space", True))
    builder.wait(50)
    assert builder.stage.replay(builder.stage.recording())["digest"] == builder.scene.world.digest()


def test_each_of_my_levels_has_a_picture_a_date_and_a_name_of_its_own():
    storage = {}
    for column, date in (8, "2026-12-24"), (9, "2027-01-02"):
        Builder(None, platform=FakePlatform(storage, date)).poke(column, 8)
    listing = my_levels(storage)
    assert listing.out.texts[:4] == ["My level (2)", "2 Jan 2027", "My level", "24 Dec 2026"]
    composed = {each.name: each.drawing.numbers for each in listing.platform.asked(ComposeImage)}
    first, second = (
        composed[picture.image] for picture in listing.out.pictures if "Library" in picture.image
    )
    assert first != second


def test_a_levels_picture_is_of_what_is_built_however_much_sky_lies_round_it():
    pictures = DrawList(), DrawList()
    for out, sky in zip(pictures, (8, 40), strict=True):
        rows = ("." * 20,) * sky + FLAT.rows
        draw_thumbnail(out, replace(FLAT, rows=tuple(row + "." * sky for row in rows)), 160, 80)
    assert pictures[0].numbers == pytest.approx(pictures[1].numbers)


def test_levels_that_are_slow_to_read_get_their_pictures_one_a_frame():
    player = skyslice(platform=SlowPlatform())
    player.drop("save.json", save_of(journey_sized(4)))
    player.tap("Workshop")
    for painted in 1, 2, 3, 4, 4:
        assert sum("Library" in each.name for each in player.platform.asked(ComposeImage)) == painted
        player.frame()


@pytest.mark.parametrize("size", [(320, 480), (568, 320), (390, 844), (1280, 720)])
def test_every_page_of_my_levels_fits_and_together_they_hold_every_level(size):
    owner = skyslice()
    owner.drop("save.json", save_of(journey_sized(25)))
    listing, seen = my_levels(owner.platform.storage, size=size), []
    while len(seen) < 25:
        boxes = [(b["x"], b["y"], b["x"] + b["w"], b["y"] + b["h"]) for b in listing.state["buttons"]]
        for left, top, right, bottom in boxes:
            assert 0 < left < right - 43.9 < size[0] - 44 and 0 < top < bottom - 43.9 < size[1] - 44
            assert sum(b[0] < right and left < b[2] and b[1] < bottom and top < b[3] for b in boxes) == 1
        seen += [label for label in listing.labels if label.startswith("Level")]
        listing.frame(Wheel(0, 0, 100)) if size[0] > 1000 else listing.tap("Next page")
    assert seen == [f"Level {number}" for number in range(24, -1, -1)]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("me.png", read_asset("tiled/tiles.png"), "me.png is a picture. Choose a level, a Tiled map"),
        ("song.ogg", b"OggS\0\2\xff\xfe\x80", "song.ogg: This is not a Skyslice file."),
    ],
    ids=["picture", "sound"],
)
def test_a_file_chosen_by_mistake_is_refused_in_plain_words(name, data, words):
    builder = Builder()
    builder.drop(name, data)
    assert builder.state["message"].startswith(words)
