"""Atlases, in the forms that packers export, as the window paints them."""

import json

import pytest
from PIL import Image

from skykit import Atlas, FormatError, Picture, Sheet
from skykit.testing import Player
from tests.atlas import stage_with
from tests.projects import BLUE, RED, main_py, picture_file

# A bar of 20x6, red and then blue, trimmed from (4, 2) of 30x10. Its pivot is at (15, 10).
BAR = {
    "frame": {"x": 1, "y": 2, "w": 20, "h": 6},
    "rotated": True,
    "spriteSourceSize": {"x": 4, "y": 2, "w": 20, "h": 6},
    "sourceSize": {"w": 30, "h": 10},
    "pivot": {"x": 0.5, "y": 1},
}
LISTED, META = [BAR | {"filename": "bar.png"}], {"image": "page.png"}
XML = """<TextureAtlas imagePath="page.png"><SubTexture name="bar" x="1" y="2" width="6" height="20"
rotated="true" frameX="-4" frameY="-2" frameWidth="30" frameHeight="10" pivotX="15" pivotY="10"/>
<SubTexture name="gap" x="1" y="2" width="0" height="0"/></TextureAtlas>"""


def sheet(*names, **meta):
    return {
        "frames": [BAR | {"filename": name, "pivot": {"x": at, "y": 0}} for at, name in enumerate(names)],
        "meta": META | meta,
    }


def encoded(files):
    return {
        name: (data if isinstance(data, str) else json.dumps(data)).encode() for name, data in files.items()
    }


def opened(files, **options):
    files = {f"art/{name}": data for name, data in encoded(files).items()}
    return Atlas(stage_with(files | {"art/page.png": b"PNG"}), "things", **options)


FORMS = {
    "hash": {"things.json": {"frames": {"bar.png": BAR}, "meta": META}},
    "array": {"things.json": {"frames": LISTED, "meta": META}},
    "textures": {"things.json": {"textures": [META | sheet("other"), META | {"frames": LISTED}]}},
    "related": {
        "things.json": sheet("other", related_multi_packs=["more.json"]),
        "more.json": {"frames": LISTED, "meta": META | {"related_multi_packs": ["things.json"]}},
    },
    "numbered": {"things-0.json": sheet("other"), "things-1.json": {"frames": LISTED, "meta": META}},
    "starling": {"things.xml": XML},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_frame(form):
    assert opened(FORMS[form])["bar"] == Picture("page", 1, 2, 20, 6, 11, 8, rotated=True)
    assert opened(FORMS[form], pivot=(0, 0))["bar"].anchor_x == -4


@pytest.mark.parametrize(
    ("draw", "scale"),
    [("picture(bar, 0, 0)", 1), ("batch(bar, [0], [0])", 1), ("picture(bar, 0, 0, scale_x=2, scale_y=2)", 2)],
)
def test_a_rotated_and_trimmed_frame_is_painted_upright_about_its_pivot(maker, draw, scale):
    page = Image.new("RGB", (9, 24), "green")
    page.paste(RED, (1, 2, 7, 12))
    page.paste(BLUE, (1, 12, 7, 22))
    scene = f"""
    def draw(self, out, blend):
        atlas = Atlas(self.stage, "things")
        bar = atlas["bar"]
        out.{draw}
        out.picture(atlas["gap"], 30, 30)
    """
    files = {"assets/art/things.xml": XML, "assets/art/page.png": picture_file(page)}
    project = maker.project(files | {"main.py": main_py(scene, settings="pixel_art=True")})
    picture = Player(project, size=(160, 120)).picture()
    painted = {(x - 80, y - 60): picture.get_at((x, y))[:3] for x in range(160) for y in range(120)}
    assert {place: colour for place, colour in painted.items() if any(colour)} == {
        (x, y): RED if x < -scale else BLUE
        for x in range(-11 * scale, 9 * scale)
        for y in range(-8 * scale, -2 * scale)
    }


@pytest.mark.parametrize("name", ["walk_{}.png", "walk/{:04}", "walk ({}).png", "walk{}"])
def test_an_animation_follows_the_numbers_in_the_names(name):
    names = [name.format(number) for number in (10, 2, 1)]
    atlas = opened({"things.json": sheet(*names, "walk_fast_3")})
    assert atlas.animation("walk", 50).pictures == [atlas[each] for each in reversed(names)]
    assert atlas.animation("walk", 50).duration_ms == 150
    with pytest.raises(LookupError, match="did you mean 'walk'"):
        atlas.animation("wakl")


def test_an_animation_that_the_file_lists_keeps_its_order():
    atlas = opened({"things.json": sheet("a1", "a2") | {"animations": {"a": ["a2", "a1", "a2"]}}})
    assert atlas.animation("a").pictures == [atlas["a2"], atlas["a1"], atlas["a2"]]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"things.json": sheet("a", "a")}, "two frames are called 'a'"),
        ({"things.json": sheet("a_1", "a_01")}, "both frame 1 of 'a'"),
        ({"things.json": sheet("a"), "things.xml": XML}, "both things.json and things.xml"),
        ({"things.json": sheet("a", related_multi_packs=["lost.json"])}, "'lost.json' is missing"),
        ({"things.json": {"frames": [BAR | {"triangles": [[0, 1, 2]]}], "meta": META}}, "polygons"),
        ({"things.xml": XML[:99]}, "things.xml: it is not XML"),
        ({"things.xml": "<plist/>"}, "Starling"),
    ],
)
def test_an_ambiguous_or_bad_file_is_refused_with_the_cause(files, reason):
    with pytest.raises(FormatError, match=reason):
        opened(files).animation("a")


def test_what_a_digest_hashes_of_a_usual_picture_is_as_it_was_released():
    assert repr(Sheet("a", 1, 2)).endswith("origin=(0, 0), gap=0)")
    assert repr(Picture("a", 0, 0, 1, 2)).endswith("height=2, anchor_x=0.0, anchor_y=0.0)")
    assert "rotated=True" in repr(Picture("a", 0, 0, 1, 2, rotated=True))
