"""The `skyslice` command: `shot`, and the one line that each failure gives."""

import socket

import pygame
import pytest

from game.project import PROJECT
from game.tools.assets import read_asset
from game.tools.cli import main
from skykit.hosts.sdl.files import open_files
from skykit.tools.files import write_tree


def run(*words):
    try:
        return main([str(word) for word in words])
    except SystemExit as stop:
        return stop.code


def test_a_shot_has_size_times_ratio_pixels_and_follows_its_options(tmp_path):
    def shot(*options):
        assert run("shot", "--scene", "run", "--size", "400x240", "--out", tmp_path / "a.png", *options) == 0
        return (tmp_path / "a.png").read_bytes()

    shot("--dpr", 2.625)
    assert pygame.image.load(tmp_path / "a.png").size == (1050, 630)
    assert shot("--ticks", 30) == shot("--ticks", 30) != shot("--ticks", 31)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("dance", "invalid choice: 'dance'"),
        ("--scene nowhere", "invalid choice: 'nowhere'"),
        ("--seed soon", "--seed cannot be 'soon'"),
        ("--level missing.tmx", "missing.tmx cannot be read"),
        ("shot --scene journey --level 99-99 --out a.png", "99-99"),
        ("shot --level mine/index.html --out a.png", "index.html"),
        ("shot --size 12 --out a.png", "'12' is not a size"),
        ("shot --size 0x10 --out a.png", "outside the limit"),
        ("shot --size 99999x99999 --out a.png", "outside the limit"),
        ("shot --dpr nan --out a.png", "--dpr must be"),
        ("shot --ticks -1 --out a.png", "not a whole number"),
        ("shot --out a.gif", "a.gif does not end in .png"),
        ("shot --size 64x64 --out no/folder/a.png", "No such file"),
        ("build", "--out"),
        ("build --out site --host pygbag --zip a.tar", "a.tar does not end in .zip"),
        ("build --out site --address example.org", "is not an address"),
        ("build --out mine --host pygbag", "index.html was not made by a build"),
        ("build --out mine/index.html --host pygbag", "index.html"),
        ("web --port 70000", "not a whole number from 0 to 65535"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(command, words, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("mine")
    assert run(*command.split())
    errors = capsys.readouterr().err
    assert words in errors and errors.count("\n") == 1 and "TRACEBACK" not in errors
    assert [path.name for path in tmp_path.rglob("*")] == ["mine", "index.html"]


def test_web_says_when_its_port_is_taken(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run("web", "--no-open", "--port", taken.getsockname()[1]) == 1
    assert "choose another with --port" in capsys.readouterr().err


def test_no_display_is_explained(capsys, monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    monkeypatch.setattr(pygame, "quit", lambda: None)  # other tests' fonts outlive this one
    assert run() == 1
    assert "the window failed" in capsys.readouterr().err


def test_a_map_is_opened_with_the_tileset_in_another_folder(tmp_path, capsys):
    cell = 'tilewidth="32" tileheight="32"'
    tileset = f'<tileset name="t" {cell} tilecount="1" columns="1"><image source="t.png"/></tileset>'
    layer = '<layer name="ground" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>'
    size = f'orientation="orthogonal" width="4" height="2" {cell}'
    level = f'<map {size}><tileset firstgid="1" source="../art/t.tsx"/>{layer}</map>'
    write_tree(tmp_path, {"maps/a.tmx": level.encode(), "art/t.tsx": tileset.encode()})
    tile = pygame.Surface((32, 32))
    pygame.image.save(tile, tmp_path / "art/t.png")

    opened = open_files([tmp_path / "maps/a.tmx"], PROJECT.stage.gather)
    assert [name.rpartition("/")[2] for name, _ in opened.files] == ["a.tmx", "t.tsx", "t.png"]
    shot = ("shot", "--level", tmp_path / "maps/a.tmx", "--size", "400x240", "--out", tmp_path / "a.png")
    assert run(*shot) == 0
    (tmp_path / "art/t.tsx").unlink()
    assert run(*shot) == 1
    assert "t.tsx" in capsys.readouterr().err


def test_solve_does_not_write_its_recording_over_the_level(tmp_path, capsys):
    level, text = tmp_path / "mine.sky", read_asset("levels/1-1.sky")
    level.write_bytes(text)
    assert run("solve", level, "--out", level) == 1
    assert "is the level itself" in capsys.readouterr().err and level.read_bytes() == text
