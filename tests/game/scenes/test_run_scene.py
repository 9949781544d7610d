"""Run and Daily, played through the whole app."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from game.formats.challenge import read_challenge, write_challenge
from game.formats.replay import Setup, read_replay, write_replay
from game.graphics.effects import Effects
from game.graphics.halves import Half
from game.play.courier import Cut, Jumped
from game.play.replays import run_replay
from game.play.run.components import Cue, Flight, Tally
from game.play.run.course.route import TOP_PACE, Route, Twist, daily_setup
from game.play.run.pilot import Pilot
from game.play.run.records import GOALS
from game.scenes.menus.replay import race
from game.scenes.run.view import SIGHT
from game.tools.bench.stretches import piloted
from skykit import TICK, Body, CopyLink, DrawList, FocusLost, FormatError, LinkOpened, PlayMusic, Resized
from skykit.engine.graphics import draw_list as drawlist
from tests.drawn import with_codes
from tests.fakes import FakePlatform, read_asset, skyslice
from tests.game.formats.test_released import RELEASED
from tests.game.scenes.test_layout import SIZES, SMALLEST_TEXT, faults_of
from tests.game.scenes.test_modes import with_save

LEARNT = frozenset({"run"})


def runner(**options):
    return skyslice("run", platform=with_save(learnt=LEARNT), seed=3, **options)


def fly(player, until, pilot=None):
    """A pilot plays, tick by tick, with a frame now and then."""
    scene, pilot = player.scene, pilot or Pilot()
    while not until(scene.world):
        assert scene.is_open
        scene.tick(pilot.controls(scene.world))
        if scene.world.tick % 50 == 0:
            player.frame(ms=0)


def chain_of(length):
    return lambda world: world.single(Tally).chain >= length


def fall(player):
    player.until(lambda _: "Save replay" in player.labels)
    return player.frame().texts


@cache
def daily_run(ticks):
    return piloted(daily_setup("2026-12-25"), Pilot().controls, ticks)


def test_a_perfect_cut_halves_the_cube_with_a_longer_freeze_and_a_brighter_note():
    frozen = []
    for late in (0, 3):
        player, pilot = runner(), Pilot(lambda late=late: late)
        fly(player, lambda world: world.events(Cut), pilot)
        tick, effects = player.state["tick"], player.scene.world_view.effects
        assert (len(effects.world.query(Half)), "perfect" in player.sounds) == (
            (0, False) if late else (2, True)
        )
        frozen.append(sum(player.frame() and player.state["tick"] == tick for _ in range(10)))
    assert frozen[0] > frozen[1] > 1


def test_the_music_builds_with_the_chain_changes_with_the_district_and_the_scarf_grows():
    player = runner()
    links = player.scene.world_view.sprite.scarf_links
    fly(player, lambda world: world.single(Tally).postboxes)
    player.frame()
    asked = [(music.name, *dict(music.layers).values()) for music in player.platform.asked(PlayMusic)]
    assert asked[0] == ("music-old-town", 0, 0) and ("music-old-town", 1, 0) in asked
    assert asked[-1] == ("music-docks", 1, 1) and player.scene.world_view.sprite.scarf_links > 2 * links


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (768, 1024), (844, 390)])
def test_any_screen_sees_a_second_and_a_fifth_ahead_at_every_speed(size):
    player = runner(size=size, ratio=3)
    player.wait(5)
    view = player.scene.view
    furthest = player.state["hero"]["x"] + SIGHT - 6  # the picture is a tick behind
    assert player.scene.world_view.shown_x(furthest) <= view.left + view.width
    assert Route(Twist(head_start=1e9)).pace(1e9) < TOP_PACE

    world, pilot, places = player.scene.world, Pilot(), []
    world.add(world.query(Route)[0][0], Route(Twist(favourite="dash", head_start=1e9)))
    world.single(Flight).dash = 15
    for _ in range(73):
        places.append(world.single(Body).x)
        world.step(pilot.controls(world))
    assert SIGHT - 20 < places[-1] - places[0] <= SIGHT


def test_on_a_short_screen_a_high_launch_stays_under_the_score_and_the_next_cue_in_view():
    player, pilot = runner(size=(640, 360)), Pilot()
    scene, world = player.scene, player.scene.world
    while not world.single(Tally).parcels:
        scene.tick(pilot.controls(world))
        scene.animate(TICK)
        body = world.single(Body)
        assert scene.view.to_css(body.x, body.y)[1] > 75
        coming = [cue for _, cue in world.query(Cue) if 0 < cue.x - body.x < 150 and cue.road != "low"]
        assert all(scene.view.sees(cue.x, cue.y) for cue in coming)


@pytest.mark.parametrize("interruption", [FocusLost(), Resized(390, 844)], ids=["focus", "turn"])
def test_an_interruption_five_ticks_into_a_held_jump_costs_nothing(interruption):
    plain, player = runner(size=(844, 390)), runner(size=(844, 390))
    player.stage.input.device = "touch"
    for each in (plain, player):
        pilot = Pilot()
        fly(each, lambda world: world.events(Jumped), pilot)
        tick = each.state["tick"]
        fly(each, lambda world, tick=tick: world.tick == tick + 5, pilot)
    fly(plain, lambda world: world.tick == tick + 30, pilot)
    player.frame(interruption, ms=0)
    x, y = player.scene.view.to_css(*player.state["hero"].values())
    left, top, width, height = (edge * player.stage.ui.scale for edge in player.stage.scenes[-1].box)
    assert not (left < x < left + width and top < y < top + height), "the card hides the courier"
    player.tap("Resume")
    player.until(lambda state: state["tick"] == tick + 30)
    assert player.state["hero"] == pytest.approx(plain.state["hero"], abs=2)


@pytest.mark.parametrize(
    ("seed", "error", "label", "advice"),
    [
        (3, None, "270 ms early", "Wait for the ring to close"),
        (57, 4, "Spiked!", "Never slash a spiked robot"),
    ],
)
def test_a_fall_shows_the_courier_and_what_was_missed_beside_the_card(seed, error, label, advice):
    player, chance = skyslice("run", platform=with_save(learnt=LEARNT), seed=seed), Random(seed)
    if error:
        fly(player, lambda _: not player.scene.is_open, Pilot(lambda: round(chance.gauss(0, error))))
    else:
        fly(player, lambda world: world.tick > 125, Pilot(lambda: -16))
    assert {label, advice} <= set(fall(player))
    for width, height, insets in SIZES:
        player.frame(Resized(width, height, 1, insets))
        player.wait(70)
        left, top, right, bottom = (
            edge * player.stage.ui.scale for edge in player.stage.scenes[-1].clear_area
        )
        mistake, courier = player.scene.aftermath.mistake, player.scene.world_view.sprite
        for place in (mistake.x, mistake.y), (courier.x, courier.y), (courier.x, courier.y - 50):
            x, y = player.scene.view.to_css(*place)
            assert left < x < right and top < y < bottom, (width, height)


def test_on_an_upright_phone_a_grade_and_a_ghosts_name_are_large_enough_and_whole():
    player = skyslice(size=(390, 844), ratio=3)
    race(player.stage, daily_run(900))
    pilot = Pilot()
    while not player.scene.world.events(Cut):
        player.scene.tick(pilot.controls(player.scene.world))
        player.scene.animate(TICK)
    out, view = player.frame(ms=0), player.scene.view
    places = {out.texts[text[0]]: text[1:4] for code, text in with_codes(out) if code == drawlist.TEXT}
    for word in "Perfect +20", "Rival":
        x, _, size = places[word]
        assert size * view.scale >= SMALLEST_TEXT and x - player.stage.measure(word, size) / 2 > view.left


def test_a_word_takes_the_place_of_one_that_it_would_be_written_over():
    effects, out = Effects(), DrawList()
    for text, y in ("Perfect +80", 0), ("+200", -100), ("+50", 10):
        effects.word(text, 0, y, 20, 0)
    effects.draw_words(out)
    assert set(out.texts) == {"+200", "+50"}


def test_mashing_through_a_fall_does_not_skip_the_result():
    player = runner()
    world = player.scene.world
    for _ in range(50):
        player.key("Space")
        player.wait(12)
    assert player.scene.world is world and player.state["outcome"] == "lost"
    player.wait(30)
    player.key("Space")
    assert player.state["outcome"] == "open"


def test_the_lesson_is_skipped_once_learnt_and_a_new_thing_is_named_until_it_is_passed():
    player, hint = skyslice("run", seed=3), "Cut upward for a parcel, or keep to the roofs"
    assert player.scene.setup.variant == ""
    for named in (True, False):
        pilot = Pilot()
        fly(
            player,
            lambda world: any(
                c.road == "high" and c.x < world.single(Body).x + 200 for _, c in world.query(Cue)
            ),
            pilot,
        )
        assert (hint in player.frame(ms=0).texts) == named
        fly(player, lambda world: world.single(Tally).parcels, pilot)
        player.tap("Pause")
        player.tap("Restart")
        assert player.scene.setup.variant == "quick" and player.scene.world_view.flag_x > 1000


def test_a_goal_earns_a_scarf_and_the_card_offers_the_next():
    player = runner()
    assert "0/5" in fall(player)
    player.tap("Again")
    fly(player, chain_of(5))
    assert {"Sunset scarf earned!", "Next: Reach the first postbox"} <= set(fall(player))
    later = skyslice("run", platform=FakePlatform(player.platform.storage))
    assert later.scene.world_view.sprite.scarf_bands
    later.tap("Pause")
    later.tap("Scarf: Sunset")
    assert "Scarf: Teal" in later.labels and not later.scene.world_view.sprite.scarf_bands


def test_a_daily_ends_at_dawn_with_a_medal_a_stamp_a_ghost_and_a_short_link():
    player = skyslice()
    player.frame()
    assert "Rush hour" in player.out.texts
    player.tap("Daily")
    fly(player, lambda _: not player.scene.is_open)
    texts = set(fall(player))
    assert {"Delivered by dawn", "Gold: every parcel delivered"} <= texts
    assert not any(goal.task in text for goal in GOALS[:7] for text in texts), (
        "it asks for what was just done"
    )
    score, save = player.state["score"], player.stage.profile.save
    assert (save.bests["medal.2026-12-25"], save.bests["daily-2.2026-12-25"]) == (3, score)
    for width, height, insets in SIZES:
        player.stage.resize(Resized(width, height, 1, insets))
        assert not list(faults_of(player))

    player.tap("Share")
    [link] = player.platform.asked(CopyLink)
    assert link.share and f"{score:,} points" in link.text and "gold medal" in link.text
    assert len(link.text + link.fragment) < 1000 and re.fullmatch("run=[A-Za-z0-9]+", link.fragment)
    assert run_replay(read_challenge(link.fragment), read_asset)["score"] == score
    player.tap("Again")
    assert (player.scene.ghost.name, player.scene.ghost.final_score) == ("Your best", score)


def test_whoever_opens_a_challenge_sees_the_score_that_its_input_plays_to_and_races_it():
    sent = daily_run(900)
    friend = skyslice(platform=FakePlatform(date="2027-01-05"))
    friend.frame(LinkOpened(write_challenge(replace(sent, score=999_999))))
    friend.until(lambda _: "Race" in friend.labels)
    assert f"Beat {sent.score:,}" in friend.frame().texts
    assert friend.stage.scenes[-1].gui.focus.text == "Race"
    friend.tap("Watch")
    friend.tap("Pause")
    friend.tap("Restart")
    assert friend.scene.watching
    friend.until(lambda _: "Back" in friend.labels)
    assert (
        "Replay: Daily 2026-12-25: Rush hour" in friend.frame().texts and not friend.stage.profile.save.bests
    )
    friend.tap("Back")
    friend.tap("Race")
    assert (friend.scene.setup, friend.scene.ghost.recording.track) == (sent.setup, sent.track)
    texts = fall(friend)
    assert f"{sent.score - friend.state['score']:,} behind your rival" in texts
    assert (
        "run-2" not in friend.stage.profile.save.bests
        and "daily-2.2026-12-25" in friend.stage.profile.save.bests
    )


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda sent: write_challenge(sent)[:-9], "cut off"),
        (lambda sent: write_challenge(sent)[:20] + "xx" + write_challenge(sent)[22:], "damaged|cut off"),
        (lambda sent: write_challenge(sent).replace("run=1", "run=2"), "newer Skyslice"),
        (lambda sent: write_challenge(replace(sent, rules=3)), "newer Skyslice"),
        (
            lambda sent: write_challenge(replace(sent, setup=Setup("run", 5, variant="daily"))),
            "does not exist",
        ),
        (lambda sent: write_challenge(replace(sent, input=sent.input * 300)), "one hour"),
    ],
)
def test_a_bad_challenge_says_why_and_leaves_the_game_as_it_was(spoil, words):
    player = runner()
    player.frame(LinkOpened(spoil(daily_run(900))))
    assert re.search(words, player.state["message"]) and player.state["scene"] == "run"


def test_a_challenge_survives_a_mail_program_and_no_mangling_crashes_its_reader():
    sent, link = daily_run(900), write_challenge(daily_run(900))
    wrapped = link[:30] + "%0D%0A" + link[30:].replace("=", "%3D") + "). See you!"
    assert read_challenge(wrapped).input == sent.input
    for length in range(len(link) - 1):
        with pytest.raises(FormatError):
            read_challenge(link[:length])


def test_watching_ones_own_run_comes_back_to_its_card():
    player = runner()
    fly(player, chain_of(3))
    texts, score = fall(player), player.state["score"]
    player.tap("Watch replay")
    assert "Replay" in player.frame().texts
    assert (fall(player), player.state["score"]) == (texts, score)
    player.tap("Again")
    assert not player.scene.watching


def test_a_replay_with_an_edited_score_shows_the_score_that_was_played():
    sent, player = daily_run(300), skyslice()
    player.drop("edited.replay", write_replay(replace(sent, score=987_654)).encode())
    seen = {*player.frame().texts}
    player.tap("Watch")
    seen |= {*fall(player)}
    assert str(sent.score) in seen and not any("987" in text for text in seen)


def test_a_released_run_is_watched_and_raced_under_its_own_rules_and_its_best_is_kept_apart():
    player, data = skyslice(platform=with_save(bests={"run": 5})), (RELEASED / "1-run.replay").read_bytes()
    assert "Old best 5" in player.frame().texts
    player.drop("old.replay", data)
    player.tap("Watch")
    player.until(lambda state: state["tick"] == 900)
    assert tuple(map(round, player.state["hero"].values())) == read_replay(data).track[300]
    player.drop("old.replay", data)
    player.tap("Race")
    fall(player)
    old = player.state["score"]
    player.tap("Main menu")
    player.tap("Run")
    fall(player)
    new = player.state["score"]
    player.tap("Main menu")
    assert f"Best {new} (old {old})" in player.frame().texts and old > 5


def test_a_title_left_open_over_midnight_offers_the_new_days_course():
    player = skyslice()
    player.platform.date = "2026-12-26"
    player.frame(ms=60_000)
    player.wait(2)
    assert "No net" in player.out.texts
    player.tap("Daily")
    assert player.scene.setup.seed == 20261226
