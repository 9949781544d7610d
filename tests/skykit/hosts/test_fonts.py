"""Fonts of every kind, and text in any direction, as the window draws them."""

import io

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from skykit.hosts.sdl.painting.fonts.conversion import check_font, plain_font
from skykit.hosts.sdl.painting.fonts.tables import needs_converting
from skykit.hosts.sdl.painting.fonts.text_runs import runs_of
from tests.projects import RED, colours_in
from tests.skykit.hosts.test_pictures import painted

ALEF, BET, BEH, ICON = "\u05d0", "\u05d1", "\u0628", "\ue000"
HEIGHTS = {".notdef": 0, "space": 0, "tall": 800, "short": 200, "joined": 400, "huge": 1200}


def font(change=lambda builder: None, flavor=None):
    """Each letter is a block, of a height that tells it from the others."""
    builder, glyphs, file = FontBuilder(1000), {}, io.BytesIO()
    for name, height in HEIGHTS.items():
        pen = TTGlyphPen(None)
        if height:
            pen.moveTo((100, 0))
            for point in (100, height), (400, height), (400, 0):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder.setupGlyphOrder(list(glyphs))
    letters = {" ": "space", "A": "tall", "H": "huge", ALEF: "tall", BET: "short", BEH: "short", ICON: "tall"}
    builder.setupCharacterMap({ord(letter): name for letter, name in letters.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    builder.setupOS2()
    builder.setupPost()
    builder.addOpenTypeFeatures("languagesystem arab dflt; feature init { sub short by joined; } init;")
    change(builder)
    builder.font.flavor = flavor
    builder.save(file)
    return file.getvalue()


def with_svg(builder):
    builder.font["SVG "] = table = newTable("SVG ")
    table.docList = [('<svg xmlns="http://www.w3.org/2000/svg"><g id="glyph2"/></svg>', 2, 2)]


def thin_by_default(builder):
    builder.setupFvar([("wght", 100, 100, 400, "Weight")], [])
    lower = [(0, 0), (0, -400), (0, -400), *[(0, 0)] * 5]
    builder.setupGvar({"tall": [TupleVariation({"wght": (0, 1, 1)}, lower)]})


def written(maker, data, text, name="blocks.ttf"):
    draw = f'out.text({text!r}, -70, 12, 50, "#fff", font="blocks")'
    return painted(maker, {f"assets/font/{name}": data}, draw)


def heights(picture):
    """Of the letters, from left to right, in tenths of the em. All stand on the baseline."""
    mask = pygame.mask.from_threshold(picture, (255, 255, 255), (128, 128, 128))
    boxes = sorted(mask.get_bounding_rects(), key=lambda box: box.x)
    assert all(abs(box.bottom - 90) <= 1 for box in boxes)
    return [round(box.height / 5) for box in boxes]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (ALEF + BET, [2, 8]),
        (f"A {ALEF}{BET} A", [8, 2, 8, 8]),
        (BEH * 2, [2, 4]),
        (ICON, [8]),
        ("HA", [12, 8]),
        ("HT" + ALEF, [12, 7, 8]),
    ],
)
def test_letters_are_whole_shaped_and_in_order_with_another_face_for_those_missing(maker, text, right):
    assert heights(written(maker, font(), text)) == right


@pytest.mark.parametrize(
    ("name", "data", "height"),
    [
        ("blocks.woff", font(flavor="woff"), 8),
        ("blocks.woff2", font(flavor="woff2"), 8),
        ("blocks.ttf", font(with_svg), 8),
        ("blocks.ttf", font(thin_by_default), 4),
    ],
    ids=["woff", "woff2", "svg", "variable"],
)
def test_a_font_that_sdl_cannot_draw_is_converted(maker, monkeypatch, tmp_path, name, data, height):
    monkeypatch.setenv("SKYKIT_CACHE_DIR", str(tmp_path))
    assert heights(written(maker, data, "A", name)) == [height]
    assert not needs_converting(plain_font(name, data))  # a built game could not do it again


@pytest.mark.parametrize("version", [0, 1])
def test_a_font_with_layers_has_its_colours(maker, version):
    def colour(builder):
        paint = {"Format": 10, "Glyph": "joined", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
        builder.setupCOLR({"tall": paint if version else [("joined", 0)]}, version=version)
        builder.setupCPAL([[(1, 0, 0, 1)]])

    assert max(colours_in(written(maker, font(colour), "A"))) == pytest.approx(RED, abs=5)


def test_a_layer_can_take_the_texts_colour(maker):
    def colour(builder):
        builder.setupCOLR({"tall": [("tall", 0xFFFF), ("joined", 0)]}, version=0)
        builder.setupCPAL([[(1, 0, 0, 1)], [(0, 1, 0, 1)]])

    picture = written(maker, font(colour), "A")
    assert picture.get_at((22, 80))[:3] == pytest.approx(RED, abs=5)
    assert picture.get_at((22, 60))[:3] == pytest.approx((255, 255, 255), abs=5)
    assert b"COLR" not in plain_font("blocks.ttf", font(colour), in_colour=False)


@pytest.mark.parametrize("data", [b"", b"not a font", font()[:300], font(flavor="woff2")[:99]], ids=range(4))
def test_a_damaged_font_is_named_by_the_window_and_by_the_build(maker, data):
    for use in lambda: written(maker, data, "A"), lambda: check_font("font/blocks.ttf", data):
        with pytest.raises(ValueError, match=r"assets/font/blocks\.ttf cannot be read"):
            use()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("go AB CD!", "go DC BA!"),
        ("AB 1.5% CD", "DC 1.5% BA"),
        ("AB (CD) e", ")DC( BA e"),
        ("a 12 BC", "a 12 CB"),
    ],
)
def test_a_line_of_both_directions_is_ordered_as_unicode_says(text, shown):
    hebrew = str.maketrans("ABCD", "\u05d0\u05d1\u05d2\u05d3")
    runs = runs_of(text.translate(hebrew))
    assert "".join(run.text[:: -1 if run.is_right_to_left else 1] for run in runs) == shown.translate(hebrew)
