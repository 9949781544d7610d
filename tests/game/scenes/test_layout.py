"""Every screen at every size, with the real font: nothing overlaps, is cut off, or is too small."""

import pkgutil
from importlib import import_module
from itertools import combinations
from typing import NamedTuple

from game import scenes as package
from game.formats.challenge import write_challenge
from game.formats.level import Thing
from game.formats.link import write_link
from game.formats.save import LevelBest, Save, write_save
from game.formats.sky import write_level
from game.play.journey.campaign import LEVELS
from game.play.run.components import Delivered
from game.play.run.course.route import daily_setup
from game.play.run.pilot import Pilot
from game.scenes.journey.story.scene import Story
from game.scenes.launch import Launch
from game.scenes.menus.notes import ImportNotes
from game.tools.bench.stretches import piloted
from skykit import Button, DrawList, Key, LinkOpened, Preferences, Resized, Scene, UpdateReady
from skykit.engine.graphics import draw_list as drawlist
from tests.drawn import with_codes
from tests.fakes import FakePlatform, read_asset, skyslice
from tests.levels import level_of

NONE = (0, 0, 0, 0)
SIZES = [
    (320, 480, NONE),
    (320, 568, NONE),
    (375, 553, NONE),
    (390, 844, (0, 47, 0, 21)),
    (480, 320, NONE),
    (568, 320, NONE),
    (667, 375, NONE),
    (844, 390, (47, 0, 47, 21)),
    (768, 1024, NONE),
    (960, 940, NONE),
    (1280, 720, NONE),
    (3840, 1080, NONE),
]
SMALLEST_TEXT, SMALLEST_BUTTON = 11, 44  # CSS px
LONG_NAME = "The Windmill Warehouse Wharf at Midnight"
SHORT = level_of(
    ". . . .@.oP..G. #########",
    Thing("sign", 32, 96, properties={"text": "Jump with {jump}. Then cut the cube with {cut}."}),
    name=LONG_NAME,
)
VETERAN = Save(
    learnt=frozenset({"scarf.sunset"}),
    bests={"run": 3456, "run-2": 28_456, "slice": 98_765, "slice-3": 87_650, "casual-3": 12_345},
    levels=dict.fromkeys(LEVELS, LevelBest(9000, 20, 5)),
    last_mode="journey",
)


def wait_for(label):
    return lambda player: player.until(lambda _: label in player.labels)


def walk_to_the_goal(player):
    player.frame(Key("ArrowRight", True))
    player.until(lambda _: len(player.stage.scenes) > 1)
    player.frame(Key("ArrowRight", False))
    player.wait(120)


def wait(frames):
    return lambda player: player.wait(frames)


def open_link(player):
    player.frame(LinkOpened(write_link(SHORT, 4321)))
    player.wait(30)


def open_level(player):
    player.drop("long.sky", write_level(SHORT).encode())


def open_replay(player):
    player.drop("1-1.replay", read_asset("replays/1-1.replay"))


def open_challenge(player):
    player.frame(LinkOpened(write_challenge(piloted(daily_setup("2026-12-25"), Pilot().controls, 200))))


def offer_update(player):
    player.frame(UpdateReady())


def show_notes(player):
    note = "The layer with a rather long name holds tiles that stand for nothing in this game. " * 2
    player.stage.push(ImportNotes(player.stage, [note] * 4))


def clash_keys(player):
    player.tap("Jump")
    player.key("ShiftRight")


def stand_by_the_goal(player):
    _, body = player.scene.world_view.courier
    x, y = player.scene.world_view.terrain.goals[0].feet
    body.x, body.y = x - 60, y - body.height


def fly_far(player):
    """Far enough that continuing it outlasts a step of a tour. It stops on a long roof."""
    scene, pilot = player.scene, Pilot()
    while scene.world.tick < 4400 or not scene.world.events(Delivered):
        scene.tick(pilot.controls(scene.world))
        if scene.world.tick % 30 == 0:
            scene.animate(0.1)


def show_the_story(player):
    player.stage.show(Story(player.stage, "dusk", Launch("journey")))


def tap_the_sky(player):
    player.touch(640, 250)


def remove_the_goal(player):
    player.scene.draft.commit(level_of(". .@. ###"))


# Each step is a button to tap, or something to do. The screen is checked after every one.
TOURS = {
    "title": [offer_update, "Credits", "Back", open_replay, "Watch", wait(30), "Pause"],
    "settings": ["Settings", "Keys", clash_keys, "Back", "Journey assist", "Back", "Saves"],
    "run": ["Run", wait(30), "Pause", "Resume", wait_for("Again"), wait(30)],
    "continue": [
        "Run",
        fly_far,
        "Pause",
        "Main menu",
        "Continue",
        wait_for("Resume"),
        "Main menu",
        offer_update,
        "Last replay",
        "Share",
        "Back",
        "Back",
        "Your bests",
    ],
    "daily": ["Daily", wait(30), wait_for("Again"), wait(30)],
    "challenge": [open_challenge, "Race", wait_for("Again"), open_challenge, "Watch", wait_for("Back")],
    "slice": ["Slice", "Ranked", "Pause", "Resume", wait_for("Again"), wait(40)],
    "casual": ["Slice", "Casual", "Pause"],
    "journey": ["Journey", "1-1", wait(30), "Pause", "Levels", "Ending", wait(240)],
    "story": [show_the_story, wait(60)],
    "win": ["Journey", "2-2", stand_by_the_goal, walk_to_the_goal],
    "platform": ["Workshop", "Platform", tap_the_sky, "Speed"],
    "solver": ["Workshop", "Menu", "My levels", "Remix", "2-4", "Solve"],
    "unfinished": ["Workshop", remove_the_goal, "Menu", "Copy link"],
    "shared level": [open_link, "Pause", "Resume", walk_to_the_goal],
    "editor": ["Workshop", "Select", "Menu", "Look", "Back", "Size", "Narrower", "Back", "Files", show_notes],
    "playtest": ["Workshop", open_level, "Play", walk_to_the_goal, "Edit", "Menu", "Start over"],
    "library": [
        "Workshop",
        open_level,
        "Menu",
        "My levels",
        "Remix",
        "Back",
        LONG_NAME,
        "Delete",
        "Bin",
        LONG_NAME,
    ],
    **{name: ["Lab", name, wait(45)] for name in ("Ball", "Lanterns", "Sandbox", "Hopper", "Field")},
    "Layers": ["Lab", "Layers", "Pull apart", wait(60)],
    "Gui": ["Lab", "Gui", wait(45), lambda player: player.key("Enter"), wait(45)],
}


class Box(NamedTuple):
    name: str
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0

    def meets(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return min(across, min(self.bottom, other.bottom) - max(self.top, other.top)) > 0.5

    def holds(self, other):
        margins = other.left - self.left, other.top - self.top, self.right - other.right
        return min(*margins, self.bottom - other.bottom) > -0.5


def box_of(element, scale):
    x, y = element.x * scale, element.y * scale
    return Box(element.text, x, y, x + element.width * scale, y + element.height * scale)


def texts_in(out, stage):
    """Those of the interface. Words that fly about in the world may go anywhere."""
    interface, found = DrawList(), {}
    stage.ui.enter(interface)
    for code, operands in with_codes(out):
        if code == drawlist.SPACE:
            scale, _, top = operands
            is_interface = operands[:2] == interface.numbers[1:3]
        elif code == drawlist.TEXT and is_interface and operands[6] > 0.05:
            text, (x, y, size) = out.texts[operands[0]], (value * scale for value in operands[1:4])
            width = stage.measure(text, size)
            x, y = x - operands[4] * width, y + top
            bearing = 0.02 * size  # the blank at each side of a letter
            box = Box(text, x + bearing, y - 0.4 * size, x + width - bearing, y + 0.48 * size, size)
            # A text drawn twice in one place has a shadow.
            found = {each: 0 for each in found if each.name != text or not each.meets(box)} | {box: 0}
    return [each for each in found if each.name.strip()]


def faults_of(player):
    game = player.stage
    ui, elements = game.ui, game.scenes[-1].gui.elements
    safe = Box("the safe area", *(edge * ui.scale for edge in ui.safe))
    buttons = [box_of(each, ui.scale) for each in elements if isinstance(each, Button) and each.visible]
    game.message = None
    texts = texts_in(player.frame(ms=0), game)
    game.say(game.copied_message)
    message, game.message = box_of(game.message, ui.scale), None

    for box in (*buttons, *texts, message):
        if not safe.holds(box):
            yield f"{box.name!r} is cut off"
    for one, other in (*combinations([*buttons, message], 2), *combinations(texts, 2)):
        if one.meets(other):
            yield f"{one.name!r} overlaps {other.name!r}"
    for button in buttons:
        if min(button.right - button.left, button.bottom - button.top) < SMALLEST_BUTTON - 0.01:
            yield f"{button.name!r} is too small for a finger"
        for text in texts:
            if button.meets(text) and not button.holds(text):
                yield f"{text.name!r} crosses the edge of {button.name!r}"
    for text in texts:
        if text.size < SMALLEST_TEXT:
            yield f"{text.name!r} is only {text.size:.1f} px"


def every_screen():
    """The game's classes of scene, other than those that are only there to be inherited from."""
    classes = set()
    for found in pkgutil.walk_packages(package.__path__, "game.scenes."):
        members = vars(import_module(found.name)).values()
        classes |= {each for each in members if isinstance(each, type) and each.__module__ == found.name}
    scenes = {each for each in classes if issubclass(each, Scene)}
    return scenes - {base for each in scenes for base in each.__bases__}


def test_on_no_screen_does_anything_overlap_or_get_cut_off():
    faults, seen = [], set()
    for tour, steps in TOURS.items():
        player = skyslice(platform=FakePlatform({"save": write_save(VETERAN)}))
        player.frame(Preferences(touch_screen=True))
        for number, step in enumerate(steps):
            player.tap(step) if isinstance(step, str) else step(player)
            player.wait(15)  # for the button to settle
            screen = type(player.stage.scenes[-1])
            seen.add(screen)
            for width, height, insets in SIZES:
                player.stage.resize(Resized(width, height, 1, insets))
                player.stage.debug.visible = False
                place = f"{tour}, step {number}, {screen.__name__}, {width}x{height}"
                faults += [f"{place}: {fault}" for fault in faults_of(player)]
            player.stage.resize(Resized(1280, 720))
    assert not faults, "\n".join(faults)
    assert [screen.__name__ for screen in every_screen() - seen] == [], "each of these needs a tour"


def test_a_message_too_long_for_any_clear_place_takes_the_tap_that_it_would_hide():
    player = skyslice(size=(320, 480))
    player.tap("Settings")
    player.stage.say("A very long message. " * 12)
    message = box_of(player.stage.message, 1)
    covered = [
        box_of(each, 1) for each in player.stage.scenes[-1].gui.buttons if box_of(each, 1).meets(message)
    ]
    labels = player.labels
    player.touch(covered[-1].left + 30, max(covered[-1].top, message.top) + 1)
    assert (player.state["message"], player.labels) == ("", labels)
