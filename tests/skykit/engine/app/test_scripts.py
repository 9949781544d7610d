"""Scripts, cutscenes and dialogue, as a player meets them."""

import asyncio
import random

import pytest

from skykit import (
    Activated,
    Announce,
    AskText,
    Card,
    Fade,
    FocusLost,
    Key,
    Project,
    Resized,
    Scene,
    Sheet,
    Wipe,
)
from skykit.runtime.diagnostics import describe
from skykit.testing import Player
from tests.projects import SHOOTER, line_of, main_py

LONG = " ".join(f"word{number}" for number in range(150))


class Field(Scene):
    touch, background = ("move", "a"), "#ff0000"

    def __init__(self, stage, name="first"):
        super().__init__(stage)
        self.name, self.log, self.x, self.presses = name, [], 0.0, 0

    def tick(self, controls):
        self.presses += controls.was_pressed("a")


def playing(story=None, cutscene=False, **options):
    player = Player(Project(name="Story", start=Field, origin=SHOOTER.origin), **options)
    script = story and player.scene.run(story(player.scene), cutscene=cutscene)
    player.frame()
    return player, script


def test_a_script_waits_on_game_time_and_stands_still_under_a_menu():
    player, script = playing(lambda scene: scene.wait(500))
    player.wait(10)
    player.stage.pause()
    player.wait(100)
    player.stage.pop()
    player.wait(19)
    assert not script.done
    player.frame()
    assert script.done and not script.cancelled


def test_a_script_awaits_another_and_gets_its_result():
    async def walk(scene):
        await scene.tween(scene, 100, x=60)
        return "there"

    async def story(scene):
        other = scene.run(walk(scene))
        scene.log.append(await scene.until(lambda: scene.x > 25 and scene.x))
        scene.log += [await other, scene.x]

    player, _ = playing(story)
    player.wait(8)
    assert player.scene.log == [30, "there", 60]


def test_a_script_ends_with_its_scene_even_if_it_opens_the_next_itself():
    async def story(scene):
        try:
            scene.stage.open(Field, "second")
            await scene.stage.talk("Never seen")
            scene.log.append("went on")
        finally:
            scene.log.append("ended")

    player, _ = playing()
    first = player.scene
    waiting = first.run(first.wait(9999))
    first.run(story(first))
    player.wait(3)
    assert first.log == ["ended"] and waiting.cancelled
    assert [scene.name for scene in player.stage.scenes] == ["second"]


@pytest.mark.parametrize("press", ["tap", "key", "pad"])
@pytest.mark.parametrize("is_talking", [False, True])
def test_one_press_skips_a_cutscene_with_all_that_it_started(press, is_talking):
    async def cutscene(scene):
        scene.run(scene.tween(scene, 9000, x=900))
        await (scene.stage.talk("Hello") if is_talking else scene.wait(9000))
        scene.log.append("watched")

    async def story(scene):
        scene.log.append(await scene.run(cutscene(scene), cutscene=True))

    player, _ = playing(story)
    player.key("KeyZ")
    assert player.stage.is_in_cutscene and player.scene.presses == 0
    {
        "tap": lambda: player.tap("Skip"),
        "key": lambda: player.key("Escape"),
        "pad": lambda: player.pad("PadB"),
    }[press]()
    x = player.scene.x
    player.wait(5)
    assert player.stage.scenes == [player.scene] and player.scene.log == [None] and player.scene.x == x > 0


@pytest.mark.parametrize("has_loop", [False, True])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("await asyncio.sleep(1)", "TypeError: a script runs on game time, and cannot use asyncio"),
        ("await asyncio.sleep(0)", "TypeError: a script runs on game time, and cannot use asyncio"),
        ("await self.until(lambda: 1 / 0)", "ZeroDivisionError"),
        ("await self.until(3 > 2)", "TypeError: until needs a function"),
        ("self.run(self.story)", "TypeError: run needs the call of an `async def`"),
        ("await self.stage.talk('Hi', choices='Yes')", "TypeError: choices must be a list"),
        ("self.stage.open(Meadow, transition='fade')", "TypeError: a transition is Fade() or Wipe()"),
    ],
)
def test_a_mistake_in_a_script_is_reported_at_its_line(maker, line, words, has_loop):
    source = main_py(
        f"def attach(self):\n    self.run(self.story())\nasync def story(self):\n    {line}  # here"
    )
    player = Player(maker.project({"main.py": source}))

    async def in_the_window():
        player.wait(2)

    with pytest.raises((TypeError, ZeroDivisionError)) as raised:
        asyncio.run(in_the_window()) if has_loop else player.wait(2)
    assert describe(raised.value, maker.folder).startswith(
        f"main.py, line {line_of(source, '# here')}: {words}"
    )


async def offer(scene):
    await scene.stage.talk("Hello there.", "Ada")
    scene.log.append(await scene.stage.talk("Which?", choices=[f"Door {number}" for number in range(12)]))


@pytest.mark.parametrize("device", ["keys", "pad", "touch", "mouse", "reader"])
def test_every_device_goes_through_a_dialogue_and_none_of_it_reaches_the_game(device):
    player, _ = playing(offer, size=(568, 320))
    press = {
        "keys": lambda: player.key("Space"),
        "pad": lambda: (player.pad("PadA"), player.pad()),
        "touch": lambda: player.touch(50, 100),
        "mouse": lambda: player.click(284, 280),
        "reader": lambda: player.frame(Activated("Next")),
    }[device]
    assert (
        "Hello there." not in player.texts and player.platform.asked(Announce)[0].text == "Ada: Hello there."
    )
    press()
    assert "Hello there." in player.texts
    press()
    player.until(lambda _: "Door 0" in player.labels)
    if device in ("keys", "pad"):
        player.key(*["ArrowDown"] * 9)
        assert "Door 9" in player.texts and "Door 0" not in player.texts
        press()
    else:
        player.frame(Activated("Door 9")) if device == "reader" else player.tap("Door 9")
    player.wait(2)
    assert (player.scene.log, player.scene.presses, player.stage.is_in_cutscene) == ([9], 0, False)


@pytest.mark.parametrize("size", [(320, 568), (844, 390)])
def test_four_choices_are_all_in_view_on_a_phone_and_a_long_one_wraps(size):
    choices = ["Yes", "No", "Perhaps", "Tell me first what it is that lives down there in the cave"]
    player, script = playing(lambda scene: scene.stage.talk("Well?", choices=choices), size=size)
    player.read()
    assert " ".join(player.texts[1:]) == " ".join(choices)
    assert (choices[3] in player.texts) == (size[0] > 320)
    assert not any(button.area for button in player.stage.scenes[-1].gui.buttons)
    player.tap("Tell")
    assert script.done


@pytest.mark.parametrize("seed", range(4))
def test_a_long_speech_shows_every_word_on_the_screen_however_the_window_changes(seed):
    face, rng, seen = Sheet("cast", 16, 16)[0], random.Random(seed), set()
    player, script = playing(lambda scene: scene.stage.talk(LONG, "Ada", face))
    while not script.done:
        player.frame(Resized(*rng.choice([(320, 568), (568, 320), (844, 390), (3840, 1080)])))
        for each in player.stage.scenes[-1].gui.elements:
            assert 0 <= each.x <= player.stage.ui.width - each.width
            assert 0 <= each.y <= player.stage.ui.height - each.height
        player.key("Enter")
        seen.update(" ".join(player.texts).split())
        player.key("Enter")
    assert seen >= set(LONG.split())


def test_two_scripts_take_turns_to_talk_and_a_box_over_a_menu_still_closes():
    async def over_a_card(scene):
        scene.stage.push(Card(scene.stage))
        await scene.stage.talk("Three")

    player, _ = playing(lambda scene: scene.stage.talk("One"))
    player.scene.run(player.stage.talk("Two"))
    assert player.read() == ["One", "Two"]
    script = player.scene.run(over_a_card(player.scene))
    assert player.read() == ["Three"]
    player.tap("Back")
    assert script.done


async def naming(scene):
    scene.log.append(await scene.stage.ask_text("Name?"))


@pytest.mark.parametrize("answer", ["Zoë", None])
def test_the_game_goes_straight_on_after_the_hosts_text_box(answer):
    player, _ = playing(naming)
    player.key("KeyQ")
    player.frame(FocusLost())  # as the box takes the keyboard
    player.answer(answer)
    assert player.scene.log == [answer] and player.platform.asked(AskText) == [AskText("Name?")]


def test_a_pad_picks_letters():
    player, _ = playing(size=(568, 320))
    player.pad("PadX")
    player.scene.run(naming(player.scene))
    player.pad()
    for button in [
        "PadA",
        "PadRight",
        "PadA",
        "PadA",
        "PadDown",
        "PadDown",
        "PadDown",
        "PadDown",
        "PadRight",
        "PadA",
        "PadRight",
        "PadA",
    ]:
        player.pad(button)
        player.pad()
    assert player.scene.log == ["Ab"] and not player.platform.asked(AskText)


@pytest.mark.parametrize("transition", [Fade(500, "#0000ff"), Wipe(500, "#0000ff", "up")])
def test_a_transition_covers_a_still_scene_and_uncovers_the_next(transition):
    player, _ = playing(size=(80, 60))
    first = player.scene
    player.stage.open(Field, name="second", transition=transition)
    player.key("Space", "Escape")
    player.frame(Key("ArrowRight", True))
    assert player.stage.scenes == [first] and first.presses == 0
    player.until(lambda _: player.scene.name == "second", frames=12)
    assert player.picture().get_at((40, 30))[:3] == (0, 0, 255)
    player.wait(16)
    assert player.picture().get_at((40, 30))[:3] == (255, 0, 0)
    assert player.stage.is_held("right") and player.scene.presses == 0


def test_a_cut_overrules_a_transition_and_a_player_who_left_during_one_finds_the_game_paused():
    player, _ = playing()
    player.stage.open(Field, "faded", transition=Fade())
    player.stage.open(Field, "cut")
    player.key("KeyQ")
    player.wait(40)
    assert player.scene.name == "cut"
    player.stage.open(Field, "faded", transition=Fade())
    player.frame(FocusLost())
    player.wait(40)
    assert player.scene.name == "faded" and player.state["paused"]
