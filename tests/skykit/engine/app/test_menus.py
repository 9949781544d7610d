"""Cards, the pause menu and the keys menu, and the traps around a scene's hooks."""

from itertools import combinations

import pytest

from skykit import Button, Card, Element, Key, PauseMenu, Pointer, Project, Scene, Stage, Theme
from skykit.testing import Player


def project_of(scene, **options):
    return Project(name="Menus", start=scene, **options)


class Question(Card):
    title = "Sure?"
    answer = ""

    def rows(self):
        return [[Button(text="Yes", on_tap=lambda: setattr(self, "answer", "yes"))]]


@pytest.mark.parametrize("size", [(568, 320), (320, 568), (844, 390), (1280, 720)])
@pytest.mark.parametrize("count", [0, 4, 14])
def test_every_key_has_its_own_place_on_the_screen_however_many_actions_there_are(size, count):
    actions = {f"spell_{number}": (f"Key{chr(ord('E') + number)}",) for number in range(count)}
    player = Player(project_of(Scene, actions=actions), size=size)
    player.key("Escape")
    player.tap("Keys")
    boxes = [(b["x"], b["y"], b["x"] + b["w"], b["y"] + b["h"]) for b in player.state["buttons"]]
    assert len(boxes) == count + 7
    assert all(
        left >= 0 and top >= 0 and right <= size[0] and end <= size[1] for left, top, right, end in boxes
    )
    for one, other in combinations(boxes, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


def test_a_key_that_changes_hands_is_announced_stored_and_can_be_reset():
    player = Player(project_of(Scene, actions={"jump": ("Space",), "fire": ("KeyX",)}))
    player.key("Escape")
    for label in "Keys", "Jump":
        player.tap(label)
    player.key("KeyX")
    assert {"Jump is now X.", "Fire had it, and is now Space."} < set(player.texts)
    assert player.restart().stage.key_name("fire") == "Space"
    player.tap("Use the defaults")
    assert player.restart().stage.key_name("fire") == "X"


def test_the_pause_menu_has_a_music_slider_only_in_a_game_with_music(maker):
    code = "from skykit import Project, Scene\nPROJECT = Project(name='Tune', start=Scene)\n"
    player = Player(maker.project({"main.py": code.encode(), "assets/sound/tune.wav": b""}))
    player.key("Escape")
    assert "Sound: 100%" in player.labels and "Music: 100%" not in player.labels
    player.stage.play_music("tune")
    player.key("Escape", "Escape")
    assert "Music: 100%" in player.labels


def test_a_project_adds_to_the_pause_menu():
    class WithQuit(PauseMenu):
        def rows(self):
            return [*super().rows(), [Button(text="Quit", on_tap=lambda: self.stage.open(Question))]]

    player = Player(project_of(Scene, pause_menu=WithQuit))
    player.key("Escape")
    player.tap("Quit")
    player.key("Escape")  # the only scene stays
    assert player.labels == ["Yes", "Back"]


def test_the_background_and_an_elements_words_follow_the_theme():
    class Page(Scene):
        def layout(self):
            self.gui.add(Element(0, 0, 200, 40, "Hello"))

    numbers = Player(project_of(Page, colours=Theme(panel=0xFAF0E0, ink=0x302010))).out.numbers
    assert {0xFAF0E0, 0x302010} < set(numbers) and not {Theme().panel, Theme().ink} & set(numbers)


@pytest.mark.parametrize(("keeps", "answer"), [(Key, "yes"), (Pointer, "")])
def test_buttons_get_whatever_intercept_does_not_keep(keeps, answer):
    class Listening(Question):
        def intercept(self, event):
            return isinstance(event, keeps)

    player = Player(project_of(Listening))
    player.tap("Yes")
    assert player.scene.answer == answer


def test_a_stage_with_a_start_of_its_own_has_the_players_settings():
    class Own(Stage):
        def start(self):
            self.open(Scene)

    player = Player(project_of(Scene, stage=Own))
    player.stage.settings["effects"] = 0.3
    assert player.restart().stage.effects_volume == 0.3


class Door(Scene):
    def __init__(self, stage):
        super().__init__(stage)
        stage.open("question")

    def layout(self):
        raise AssertionError("a scene that has already led elsewhere may be half made")


@pytest.mark.parametrize("enter", [lambda stage: stage.open(Door), lambda stage: stage.show(Door(stage))])
def test_a_scene_opens_another_in_its_init(enter):
    player = Player(project_of(Scene, scenes={"question": Question}))
    enter(player.stage)
    assert (player.state["scene"], type(player.scene)) == ("question", Question)


def test_a_card_that_is_pushed_in_a_scenes_init_lies_over_that_scene():
    class Level(Scene):
        def __init__(self, stage):
            super().__init__(stage)
            stage.push(Question(stage))

    assert list(map(type, Player(project_of(Level)).stage.scenes)) == [Level, Question]


def test_a_scene_that_is_made_ahead_of_time_can_be_shown_after_another():
    player = Player(project_of(Scene))
    later = Question(player.stage)
    player.stage.open(Scene)
    player.stage.show(later)
    assert player.scene is later


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "meant"), [("update", "tick"), ("render", "draw")])
def test_another_engines_name_for_a_hook_is_answered_with_ours(name, meant):
    with pytest.warns(UserWarning, match=f"never calls Level.{name}: did you mean `def {meant}") as warnings:
        type("Level", (Scene,), {name: lambda self, dt: None})
    assert warnings[0].filename == __file__
    type("Level", (Scene,), {name: lambda self, dt: None, meant: lambda self, *given: None})  # a helper
