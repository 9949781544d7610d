"""The code that goes to pygbag asks for nothing that its runtime lacks."""

import codecs
import encodings
import sys
from base64 import b64encode

import pytest

from skykit.tools.contents.sources import outside_imports
from tests.fakes import read_asset
from tests.pygbag_window import our_page
from tests.rig.limits import has_module
from tests.rig.names import CHECKED, pygame_names, sent_to_pygbag

# Imported inside a `try`, with a clear message where they are missing.
OPTIONAL = ("compression",)


def lacking(tree):
    standard = (name for name in outside_imports(tree) if name.partition(".")[0] in sys.stdlib_module_names)
    return [name for name in standard if not has_module(name) and not name.startswith(OPTIONAL)]


def test_every_standard_module_that_it_imports_is_in_pygbags_python():
    assert lacking(sent_to_pygbag()) == []
    assert lacking({"a.py": b"import json, wave, lzma, xml.sax"}) == ["lzma", "wave", "xml.sax"]


def test_every_name_that_it_takes_from_pygame_has_been_seen_in_pygbags_wheel():
    assert pygame_names(sent_to_pygbag()) - set(CHECKED) == set()
    assert pygame_names({"a.py": b"import pygame\npygame.scrap.put_text('')"}) - set(CHECKED)


@pytest.fixture
def few_codecs():
    def search(name):
        module = encodings.normalize_encoding(name).lower()
        return encodings.search_function(name) if has_module(f"encodings.{module}") else None

    codecs.unregister(encodings.search_function)
    codecs.register(search)
    yield
    codecs.unregister(search)
    codecs.register(encodings.search_function)


def test_files_in_encodings_that_pygbag_has_no_files_for_open_or_get_a_message(few_codecs, under_pygbag):
    game = under_pygbag(our_page())

    def drop(name, data):
        game.window.skykitPage.emit("FilesOpened", files=[[name, b64encode(data).decode()]])
        game.step()
        return game.state

    for junk in b"\0\0\1\0\1\0", b"\0\0\0\1", b'{\0"\0a\0"\0', b"\xff\xfe\0\0{\0\0\0":
        assert "icon.ico" in drop("icon.ico", junk)["message"]
    level, _ = codecs.utf_16_le_encode(read_asset("levels/1-1.sky").decode())
    assert drop("level.sky", level)["scene"] == "journey"
