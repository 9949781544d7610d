"""A maker's mistakes are reported at the maker's own line."""

import json

import pytest

from skykit.runtime.diagnostics import describe
from skykit.testing import Player
from skykit.tools.cli import main
from tests.projects import chequers, line_of, main_py, picture_file, tone

ASSETS = {"assets/art/heroes/Knight.png": picture_file(chequers()), "assets/sound/jump.wav": tone("WAV")}
MISTAKES = {
    'out.picture(Sheet("heroes/knight", 16, 16)[0], 0, 0)': "did you mean 'heroes/Knight'?",
    'out.picture(Sheet("Knight", 16, 16)[0], 0, 0)': "did you mean 'heroes/Knight'?",
    'out.picture(Sheet("heroes/Knight.png", 16, 16)[0], 0, 0)': "did you mean 'heroes/Knight'?",
    'out.picture(Sheet("heroes/Knight", 8, 8, 2)[4], 0, 0)': "off the sheet: 'heroes/Knight' is 16 by 16",
    'out.picture("heroes/Knight", 0, 0)': "is not a picture",
    'out.rect(0, "0", 9, 9, 0xFF0000)': "out.rect needs a number for y, not '0'",
    "out.circle(0, 0, 9, 0xFF0000, None)": "out.circle needs a number for alpha, not None",
    "out.polygon([(0, 0), (9, 0), (9, 9), (0, 9), (4, 4), (1, None)], 0xFF0000)": "needs numbers or pairs",
    'out.rect(0, 0, 9, 9, "red")': "'red' is not a colour",
    "out.rect(0, 0, 9, 9, (255, 0, 0, 128))": "give any alpha apart",
    'out.text("a", 0, 0, 9, 0, font="Fredoka")': "there is no font 'Fredoka'",
    "out.pixels(bytes(30), 4, 2, 0, 0)": "needs 32 bytes for 4 by 2, and got 30",
    "out.pixels(bytes(8), 5000, 1, 0, 0)": "from 1 to 2,048 pixels a side",
    'out.pixels(__import__("numpy").zeros((4, 2, 4), "uint8"), 4, 2, 0, 0)': "the shape (2, 4, 4), not (4, 2",
    'out.pixels(__import__("numpy").zeros((2, 4, 4)), 4, 2, 0, 0)': "astype('uint8')",
    'out.batch(Sheet("heroes/Knight", 16, 16)[0], [1, 2], [1, 2], angles=[0])': "has 2 xs but 1 angles",
    'out.batch(Sheet("heroes/Knight", 16, 16)[0], [1], ["2"])': "ys holds '2' in place of a number",
    'out.batch(Sheet("heroes/Knight", 16, 16), [1], [2])': "is not a picture",
    'with out.blending("plus"): pass': "there is no blending 'plus'; choose from normal, add",
    'with out.layer("dark"): pass': "there is no blending 'dark'",
    "with out.layer(), out.layer(), out.layer(), out.layer(), out.layer(): pass": "nest only 4 deep",
    'self.stage.sound("jmup")': "there is no sound 'jmup' in assets/sound: did you mean 'jump'?",
    'self.stage.play_music("Jump")': "did you mean 'jump'?",
    'self.stage.open("ending")': "there is no scene 'ending'",
    'self.stage.saved["seen"] = {1, 2}': "can hold only numbers",
    "out.rect(0, 0, 9, 9, 0xFF0000, 128)": "`alpha` goes from 0 to 1, and cannot be 128",
    'self.stage.open(Scene, transition=__import__("skykit").Fade(0.5))': "0.5 looks like seconds",
}


def drawing(line):
    return main_py(f"def draw(self, out, blend):\n    {line}")


def command(maker, monkeypatch, capsys, *words):
    monkeypatch.chdir(maker.folder)
    status = main([str(word) for word in words])
    said = capsys.readouterr()
    return status, said.out + said.err


@pytest.mark.parametrize("line", MISTAKES)
def test_the_window_and_the_test_player_name_the_line_in_the_same_words(maker, monkeypatch, capsys, line):
    source = drawing(line)
    with pytest.raises(Exception, match=r".") as raised:
        Player(maker.project({"main.py": source} | ASSETS))
    words = describe(raised.value, maker.folder)
    assert words.startswith(f"main.py, line {line_of(source, line)}: ") and MISTAKES[line] in words
    status, said = command(maker, monkeypatch, capsys, "shot", "--size", "160x120", "--out", "a.png")
    assert status == 1 and said.startswith(f"skykit: {words}")


def test_colours_and_texts_may_be_written_as_a_pygame_programmer_would(maker):
    line = (
        'out.rect(0, 0, 9, 9, (255, 0, 0)); out.rect(9, 0, 9, 9, "#00f"); out.text(42, 0, -30, 9, [9, 9, 9])'
    )
    player = Player(maker.project({"main.py": drawing(line)}), size=(160, 120))
    picture = player.picture()
    assert [picture.get_at((x, 64))[:3] for x in (84, 93)] == [(255, 0, 0), (0, 0, 255)]
    assert player.texts == ["42"]


@pytest.mark.parametrize("call", ["out.line({}, 2, 0)", "out.polygon({}, 0)"])
def test_points_may_be_pairs_as_in_pygame_and_in_a_map(maker, call):
    flat, paired = (
        Player(maker.project({"main.py": drawing(call.format(points))})).out.numbers
        for points in ("[0, 1, 9, 2, 8, 7]", "[(0, 1), (9, 2), [8, 7]]")
    )
    assert paired == flat and "3, 0, 1, 9, 2, 8, 7" in str(flat)


@pytest.mark.parametrize("words", [["play"], ["build", "--out", "site", "--host", "pygbag"]])
def test_a_line_of_pygame_is_refused_before_anything_runs(maker, monkeypatch, capsys, words):
    maker.save(
        {"main.py": main_py("pass", "import rules"), "rules.py": "SPEED = 3\nfrom pygame import Rect\n"}
    )
    status, said = command(maker, monkeypatch, capsys, *words)
    assert status == 1 and said.startswith("skykit: rules.py, line 2: pygame cannot run in the page")


def test_a_syntax_error_and_a_missing_project_are_each_one_line(maker, monkeypatch, capsys):
    assert "make one with `skykit new DIR`" in command(maker, monkeypatch, capsys, "web")[1]
    maker.save({"main.py": "x = 1\ndef broken(:\n"})
    assert command(maker, monkeypatch, capsys, "web")[1].startswith("skykit: main.py, line 2: SyntaxError")
    maker.save({"main.py": "x = 1\n"})
    assert "main.py has no PROJECT" in command(maker, monkeypatch, capsys, "web")[1]


DOOMED = """
    def attach(self):
        self.luck, self.lives = 0, self.stage.saved.get("lives", 1)
    def tick(self, controls):
        self.luck += random.random() + controls.pointer[0]
        if controls.was_pressed("a"):
            self.lives -= 1
            self.stage.saved["lives"] = self.lives
            self.share = self.luck / (self.lives or {mend})
    def draw(self, out, blend):
        out.text(random.random(), 0, 0, 9, 0xFFFFFF)
    def report(self):
        return {{"score": self.luck}}
"""


def test_a_crash_is_a_recording_that_a_command_and_a_test_can_play(maker, monkeypatch, capsys):
    source = main_py(DOOMED.format(mend=0), "import random")
    project = maker.project({"main.py": source})
    first = Player(project, seed=4)
    first.stage.saved["lives"] = 3
    player = first.restart()
    player.point(700, 20)
    player.wait(300)
    player.key("Space", "Space")
    with pytest.raises(ZeroDivisionError):
        player.key("Space")
    maker.save({"crash.replay": player.recording()})

    status, said = command(maker, monkeypatch, capsys, "replay", "crash.replay")
    assert status == 1 and f"main.py, line {line_of(source, 'self.share')}: ZeroDivisionError" in said

    mended = maker.project({"main.py": main_py(DOOMED.format(mend=1), "import random")})
    again = Player.replay(mended, maker.folder / "crash.replay")
    assert (again.scene.luck, again.scene.lives) == (player.scene.luck, 0)
    assert not again.platform.storage
    assert (
        json.loads(command(maker, monkeypatch, capsys, "replay", "crash.replay")[1])["score"]
        == again.scene.luck
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"journal": 3}, "made by a newer Skykit"),
        ({"project": "other"}, "a recording of other, not of meadow"),
        ({"frames": ["AAAA"]}, "damaged"),
        ({"frames": []}, "damaged"),
        ({"storage": [[1]]}, "damaged"),
        ({"journal": None}, "not a recording of Meadow"),
    ],
)
def test_a_recording_that_cannot_be_played_says_why(maker, monkeypatch, capsys, change, words):
    recording = json.loads(Player(maker.project({"main.py": main_py("pass")})).recording())
    maker.save({"a.replay": json.dumps(recording | change)})
    status, said = command(maker, monkeypatch, capsys, "replay", "a.replay")
    assert status == 1 and words in said


@pytest.mark.parametrize(
    ("member", "words"),
    [
        ('background = "sky"', "'sky' is not a colour"),
        ("def draw(self, out): pass", "needs `def draw(self, out, blend)`"),
        ("def tick(self): pass", "needs `def tick(self, controls)`"),
    ],
)
def test_a_scene_that_could_never_be_shown_is_reported_where_it_is_written(maker, member, words):
    source = main_py(member)
    with pytest.raises((TypeError, ValueError)) as raised:
        maker.project({"main.py": source})
    said = describe(raised.value, maker.folder)
    assert said.startswith(f"main.py, line {line_of(source, '(Scene)')}: ") and words in said


def test_popping_the_only_scene_says_what_to_do(maker):
    with pytest.raises(IndexError, match=r"use stage\.open"):
        Player(maker.project({"main.py": main_py("def tick(self, controls): self.stage.pop()")})).wait(2)
