from math import copysign, dist

import pytest
from room import Ember

from main import PROJECT
from skykit import Key, Pointer, PointLight
from skykit.testing import Player

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
THUMB = (150, 250)
FAST = 4  # ticks for each frame


class Keys:
    def __init__(self, scene="", **options):
        self.player = Player(PROJECT, scene, size=(844, 390), careful=False, **options)
        self.held = set()

    def steer(self, x, y):
        wanted = {key for key, (across, down) in ARROWS.items() if x * across + y * down > 0.38}
        self.player.frame(*[Key(key, key in wanted) for key in sorted(wanted ^ self.held)])
        self.held = wanted

    def press(self, action):
        self.player.key(action)

    def confirm(self):
        self.player.key("Enter")

    def choose(self, label):
        for _ in self.player.labels:
            if not self.player.stage.scenes[-1].gui.focus.text.startswith(label):
                self.press("down")
        self.confirm()

    def enter_name(self):
        self.player.answer("A")

    def read(self):
        """Press on through cutscenes and dialogue, as far as any choice."""
        stage = self.player.stage
        self.player.scene.ticker.rate = 4 * FAST
        self.player.wait(2)
        for _ in range(200):
            if not stage.is_in_cutscene or stage.scenes[-1].gui.focus:
                self.player.scene.ticker.rate = 1
                return
            self.confirm()
            self.player.wait(2)
        raise AssertionError(f"the talk does not end: {self.player.texts}")

    def walk_to(self, *goal):
        """It stops early at a door, or when somebody speaks."""
        player, room, here = self.player, self.player.scene, None
        room.ticker.rate = FAST
        for _ in range(300):
            before, here = here, player.state["at"]
            if player.stage.scene_change or player.stage.is_in_cutscene or dist(here, goal) < 4:
                break
            ahead = next((at for at in room.map.path(room.body, *goal) if dist(at, here) > 3), goal)
            way = [(to - at) / dist(ahead, here) for to, at in zip(ahead, here, strict=True)]
            self.steer(*([copysign(0.7, part) for part in way] if here == before else way))  # round a corner
        else:
            raise AssertionError(f"stuck at {here}")
        self.steer(0, 0)
        self.arrive()

    def arrive(self):
        while self.player.stage.scene_change:
            self.player.frame(ms=60)

    def visit(self, name):
        thing = self.player.scene.map.named(name)
        self.walk_to(thing.centre_x, thing.y + thing.height + 4 if thing.kind == "usable" else thing.centre_y)


class Pad(Keys):
    def steer(self, x, y):
        self.player.pad(stick=(x, y))

    def press(self, action):
        self.player.pad({"use": "PadA", "bag": "PadX"}.get(action, f"Pad{action.title()}"))
        self.player.pad()

    def confirm(self):
        self.press("use")

    def enter_name(self):
        self.player.wait(2)
        self.confirm()  # the first letter
        for way in ["down"] * 4 + ["right"] * 2:
            self.press(way)
        self.confirm()  # Done


class Touch(Keys):
    def steer(self, x, y):
        events = [] if self.held else [Pointer("down", 1, *THUMB, touch=True)]
        self.held = {"thumb"} if x or y else set()
        place = THUMB[0] + 44 * x, THUMB[1] + 44 * y
        self.player.frame(*events, Pointer("move" if self.held else "up", 1, *place, touch=True))

    def press(self, action):
        x, y, width, height = self.player.state["touch"][action]
        self.player.touch(x + width / 2, y + height / 2)

    def confirm(self):
        self.player.touch(420, 340)

    def choose(self, label):
        self.player.tap(label)


def restarted(player):
    player = player.restart()
    player.wait(1)
    return player


def start(hands):
    hands.player.wait(1)
    hands.choose("Play")
    hands.choose("New game")
    hands.enter_name()
    hands.player.until(lambda state: state["scene"] == "village", 60)
    hands.arrive()


@pytest.mark.parametrize(
    ("device", "offer", "ending"),
    [
        (Keys, "Come and live", "assistant"),
        (Pad, "The crystals", "Sunday"),
        (Touch, "Come and live", "assistant"),
    ],
)
def test_the_story_is_played_to_its_end(device, offer, ending):
    hands = device(touch_screen=device is Touch)
    player = hands.player
    start(hands)
    hands.read()
    hands.visit("cottage")
    hands.visit("gran")
    hands.press("use")
    hands.read()
    hands.choose("But it is dark")
    hands.read()
    assert player.state["bag"] == {"lantern": 1, "sock": 3}

    hands.visit("village")
    hands.visit("cave")
    hands.visit("red")
    hands.read()
    for ember in "blue", "green":
        hands.press("bag")
        hands.choose("Woolly sock")
        hands.visit(ember)
    hands.read()
    hands.choose(offer)
    hands.read()
    assert player.state["goal"] == "Light the lighthouse" and player.state["bag"]["sock"] == 1

    hands.visit("village")
    hands.visit("lighthouse")
    hands.press("use")
    hands.read()
    assert "The End" in player.texts and ending in " ".join(player.texts)
    again = restarted(player)
    again.tap("Play")
    assert {"A", "The End"} <= set(again.texts)


def test_the_moth_finds_a_hero_who_stands_still_and_the_ember_is_kept():
    hands = Keys("cave")
    player, cave = hands.player, hands.player.scene
    lights = [cave.world.drawn_at(entity, 1) for entity, _ in cave.world.query(PointLight)]
    assert sum(cave.view.sees(x, y) for x, y in lights) >= 8
    hands.visit("green")
    hands.read()
    player.wait(60)
    assert next(loop for loop in player.loops if loop.name == "wings").pan < 0
    assert player.read()[0].startswith("LAMP!")
    player.until(lambda _: player.scene is not cave)
    assert [ember.name for _, ember in player.scene.world.query(Ember)] == ["red", "blue"]


def test_a_slot_goes_on_from_its_room_in_german_and_can_be_erased():
    hands = Keys()
    start(hands)
    hands.player.wait(30)
    hands.player.tap("Skip")
    hands.read()
    hands.visit("cottage")

    player = restarted(hands.player)
    for label in "Language", "Deutsch", "Spielen", "A":
        player.tap(label)
    player.until(lambda state: state["scene"] == "cottage", 60)
    assert "Suche Oma im Häuschen" in player.texts

    player = restarted(player)
    for label in "Spielen", "Löschen", "Löschen":
        player.tap(label)
    assert player.labels.count("Neues Spiel") == 3
