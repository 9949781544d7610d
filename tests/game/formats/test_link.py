import re
import tracemalloc
import zlib
from base64 import b64encode
from dataclasses import replace
from random import Random

import pytest

from game.formats.level import LEGEND, Level, Thing
from game.formats.link import is_link, read_link, write_link
from game.formats.sky import read_level
from game.tools.assets import read_asset
from skykit import FormatError
from tests.game.formats.sample_levels import LEVELS, SMALL, imported, random_level
from tests.maps import tile_layer

LINK = write_link(SMALL, 754)


def link_of(payload):
    digits = b64encode(zlib.compress(payload)).decode().rstrip("=")
    return "level=1v" + digits.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2")


def test_any_level_and_time_come_back_from_letters_and_digits():
    for seed in range(100):
        level, ticks = random_level(seed), (None, 0, 216_000)[seed % 3]
        link = write_link(level, ticks)
        assert re.fullmatch("level=[A-Za-z0-9]+", link)
        assert is_link(link)
        assert read_link(link) == (level, ticks)


def test_a_link_from_the_first_version_still_opens():
    link = (
        "level=1veNodizEOwjAMRXefwnJWWrULAxMbIwdADFVjRIQbS3FoVVXcnSTjZ1Z1Z298wgHIL00LVOmC5J9dpMwcye"
        "8stCpyJWTBY3FjhXjtHAt7Z1Kb9sFyCnN7qZ2gu6xabeOs3lXHoh0pJNyv0AES69rdaIDnnCPAJPZ2gDjDMjZ1w"
    )
    assert read_link(link) == (Level(("@.G", "###"), "Old"), 61)


@pytest.mark.parametrize("name", LEVELS)
def test_a_journey_level_fits_in_a_chat_message(name):
    assert len(write_link(read_level(read_asset(f"levels/{name}.sky")), 9999)) < 1900


@pytest.mark.parametrize(
    "changed",
    [
        LINK + ").",
        LINK + "%20have%20fun",
        LINK + "?utm_source=chat",
        LINK.replace("=", "%3D"),
        LINK[:70] + "%0D%0A" + LINK[70:140] + "\n " + LINK[140:200] + "%E2%80%8B" + LINK[200:],
    ],
    ids=["punctuation", "words", "tracking", "escaped", "wrapped"],
)
def test_it_survives_what_chat_and_mail_do(changed):
    assert is_link(changed)
    assert read_link(changed) == (SMALL, 754)


@pytest.mark.parametrize("ending", ["", "…", "..."])
def test_a_link_cut_anywhere_says_so(ending):
    for length in range(len("level="), len(LINK)):
        with pytest.raises(FormatError, match="cut off"):
            read_link(LINK[:length] + ending)


def test_a_changed_letter_never_gives_another_level():
    rng = Random(1)
    for at in range(len(LINK)):
        try:
            opened = read_link(LINK[:at] + rng.choice("aZ09/é ") + LINK[at + 1 :])
        except FormatError:
            continue
        assert opened == (SMALL, 754)


def test_other_fragments_and_newer_links_are_told_apart():
    assert not any(map(is_link, ("", "top", "levels=1", "scene=run")))
    with pytest.raises(FormatError, match="newer"):
        read_link(LINK.replace("=1v", "=2v"))


def test_a_bomb_is_refused_before_it_is_unpacked():
    bomb = link_of(bytes(40 << 20))
    tracemalloc.start()
    with pytest.raises(FormatError, match="4 MB"):
        read_link(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 << 20
    with pytest.raises(FormatError, match="64,000 characters"):
        read_link(LINK + "a" * 64_000)


def test_what_cannot_be_a_link_is_sent_as_a_file():
    with pytest.raises(FormatError, match="own art travels as a file"):
        write_link(imported(tile_layer([1]))[0], None)
    rng = Random(0)
    noisy = Level(tuple("".join(rng.choices(list(LEGEND), k=1000)) for _ in range(100)))
    wordy = replace(SMALL, things=(Thing("sign", 0, 0, properties={"text": "a" * (5 << 20)}),))
    for level in (noisy, wordy):
        with pytest.raises(FormatError, match="too large for a link"):
            write_link(level, None)
