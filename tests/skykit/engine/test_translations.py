"""Languages: `.po` files as tools save them, and which one a player gets."""

import pytest

from skykit import FormatError
from skykit.engine.translations import Catalog, best_language
from skykit.testing import Player
from skykit.tools.cli import main
from skykit.tools.contents.selection import PublishedFiles
from tests.projects import main_py

POLISH = r"""# A comment
#, fuzzy
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 "
"|| n%100>14) ? 1 : 2);\n"

#: main.py:3
#, python-brace-format
msgid "{n} key"
msgid_plural "{n} keys"
msgstr[0] "klucz"
msgstr[1] "{n} klucze"
msgstr[2] "{n} kluczy"

#, fuzzy, python-format
#| msgid "Shut"
msgid "Close"
msgstr "Źle"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Stary"

msgctxt "door"
msgid "Open"
msgstr "Otwórz"
msgid ""
"Two \"lines\"\n"
"of it"
msgstr "Dwie \"linie\"\n" "\\n \101"

msgid "Resume"
msgstr "Wznów"

msgid "Empty"
msgstr ""
"""
SAVED = {
    "plain": POLISH.encode(),
    "Notepad": POLISH.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": POLISH.encode("utf-16"),
    "Latin-2": POLISH.replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
    "template's charset": POLISH.replace("UTF-8", "CHARSET").encode(),
}
GAME = main_py(
    """
    def draw(self, out, blend):
        out.text(self.stage.ngettext("{n} key", "{n} keys", 5).format(n=5), 0, 0, 9, 0)
        out.text(self.stage.pgettext("door", "Open"), 0, 9, 9, 0)
    """,
    settings='languages={"en": "English", "pl": "Polski"}',
)


@pytest.mark.parametrize("form", SAVED)
def test_a_file_is_read_however_it_was_saved(form):
    find = Catalog("pl.po", SAVED[form]).find
    assert [find(None, "{n} key", n) for n in (1, 22, 12)] == ["klucz", "{n} klucze", "{n} kluczy"]
    assert (find("door", "Open", None), find(None, 'Two "lines"\nof it', None)) == (
        "Otwórz",
        'Dwie "linie"\n\\n A',
    )
    assert [find(None, text, None) for text in ("Open", "Close", "Old", "Empty", "")] == [""] * 5


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"Otwórz"', '"Otwórz', "line 28: expected msgid"),
        ("{n} kluczy", "{ile} kluczy", "line 11: {ile} is not in"),
        ('"Empty"\nmsgstr ""', '"Resume"\nmsgstr "Dalej"', "line 37: 'Resume' is translated twice"),
        ("n==1 ?", "exit() ?", "line 3: Plural-Forms cannot be read"),
        ("UTF-8", "ASCII", "line 20: this is not ASCII"),
        ('msgstr "Wznów"', "", "line 34: an entry needs a msgid and a msgstr"),
    ],
)
def test_a_build_stops_at_a_fault_in_any_language(maker, old, new, words):
    project = maker.project({"main.py": GAME, "assets/locale/pl.po": POLISH.replace(old, new).encode()})
    with pytest.raises(FormatError) as raised:
        PublishedFiles(project)
    assert str(raised.value).startswith(f"assets/locale/pl.po, {words}")


@pytest.mark.parametrize(
    ("wanted", "code"),
    [("fr de-AT", "de"), ("pt", "pt_BR"), ("zh-Hant-TW", "zh_TW"), ("EN-gb de", "en"), ("fr", "")],
)
def test_the_nearest_language_is_chosen(wanted, code):
    assert best_language(wanted.split(), ["en", "en_US", "de", "pt_BR", "zh_CN", "zh_TW"]) == code


def test_the_device_chooses_until_the_player_does_and_a_replay_agrees(maker):
    project = maker.project({"main.py": GAME, "assets/locale/pl.po": SAVED["Notepad"]})
    assert Player(project, language="fr").texts == ["5 keys", "Open"]
    player = Player(project, language="pl-PL")
    player.key("KeyP")
    assert "Wznów" in player.labels
    maker.save({"game.replay": player.recording()})
    assert Player.replay(project, maker.folder / "game.replay").texts[:2] == ["5 kluczy", "Otwórz"]
    player.tap("Language: Polski")
    player.tap("English")
    assert "Resume" in player.labels and player.restart().texts == ["5 keys", "Open"]


def test_the_template_has_every_word_of_the_menus_and_only_translations_are_published(maker, monkeypatch):
    monkeypatch.chdir(maker.folder)
    project = maker.project({"main.py": GAME})
    with pytest.raises(FormatError, match=r"there is no assets/locale/pl\.po"):
        PublishedFiles(project)
    assert main(["pot"]) == 0
    template = (maker.folder / "assets/locale/messages.pot").read_text(encoding="utf-8")
    header, _, entries = template.partition("\n\n")
    maker.save({"assets/locale/pl.po": header + "\n\n" + entries.replace(' ""\n', ' "ż"\n')})
    assert [name for name in PublishedFiles(project).taken if "locale" in name] == ["assets/locale/pl.po"]
    player = Player(project, language="pl")
    player.key("KeyP")
    assert set(player.texts) == {"ż", "100%", "Polski"}
    player.key("ArrowDown", "ArrowDown", "Enter")
    assert set(player.texts) == {"ż"} and len(player.labels) > 9


def test_a_cards_title_is_in_the_template_however_it_is_assigned(maker, monkeypatch):
    monkeypatch.chdir(maker.folder)
    cards = 'class Won:\n    title, has_back = "Won", False\nclass Lost:\n    title: str = "Lost"\n'
    maker.project({"main.py": GAME + cards.encode()})
    assert main(["pot"]) == 0
    template = (maker.folder / "assets/locale/messages.pot").read_text(encoding="utf-8")
    assert 'msgid "Won"' in template and 'msgid "Lost"' in template
