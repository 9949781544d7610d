"""Aseprite's sheets, in the forms that it exports."""

import json
import random

import pytest

from skykit import Aseprite, DrawList, FormatError, Look, Position, Sprite, World, draw_sprites
from tests.atlas import stage_with, view_from
from tests.drawn import placed


def frame(number, trim=(0, 0, 16, 16), padding=0):
    x, y, width, height = trim
    return {
        "frame": {"x": 20 * number, "y": 0, "w": width + 2 * padding, "h": height + 2 * padding},
        "rotated": False,
        "trimmed": trim != (0, 0, 16, 16),
        "spriteSourceSize": {"x": x, "y": y, "w": width, "h": height},
        "sourceSize": {"w": 16, "h": 16},
        "duration": 100 * (number + 1),
    }


def export(frames=None, image="hero.png", **tag):
    tags = [{"name": "walk", "from": 1, "to": 3, "direction": "forward"} | tag] if not frames else []
    return {"frames": frames or [frame(n) for n in range(4)], "meta": {"image": image, "frameTags": tags}}


def opened(sheet, **options):
    data = sheet if isinstance(sheet, bytes) else json.dumps(sheet).encode()
    stage = stage_with({"art/cast/hero.json": data, "art/cast/hero.png": b"PNG", "art/all.png": b"PNG"})
    return Aseprite(stage, "cast/hero", **options)


@pytest.mark.parametrize("name", ["hero {}.aseprite", "the same for all"])
def test_the_hash_form_gives_what_the_array_form_does(name):
    entries = ", ".join(f'"{name.format(n)}": {json.dumps(frame(n))}' for n in (0, 1, 2, 3))
    sheet = opened(f'{{"frames": {{{entries}}}, "meta": {json.dumps(export()["meta"])}}}'.encode("utf-8-sig"))
    assert (list(sheet), sheet.tags) == (list(opened(export())), opened(export()).tags)
    assert (len(sheet), sheet[2].image, sheet[2].x) == (4, "cast/hero", 40)


@pytest.mark.parametrize(
    ("tag", "steps", "loops"),
    [
        ({}, "123", True),
        ({"direction": "reverse"}, "321", True),
        ({"direction": "pingpong"}, "1232", True),
        ({"direction": "pingpong_reverse"}, "3212", True),
        ({"direction": "pingpong", "to": 1}, "1", True),
        ({"repeat": "2"}, "123123", False),
        ({"direction": "pingpong", "repeat": "1"}, "123", False),
        ({"direction": "pingpong", "repeat": "3"}, "1232123", False),
    ],
)
def test_a_tag_plays_in_its_direction(tag, steps, loops):
    walk = opened(export(**tag))["walk"]
    assert ("".join(map(str, walk.steps)), walk.loops) == (steps, loops)


def test_each_frame_lasts_its_own_time():
    sheet = opened(export())
    times = (0, 199, 200, 499, 500, 899, 900)
    assert [sheet["walk"].picture_at(ms).x // 20 for ms in times] == [1, 1, 2, 2, 3, 3, 1]
    assert sheet.animation.duration_ms == 1000


@pytest.mark.parametrize("alpha", [1, 0.5])
def test_a_trimmed_frame_is_drawn_where_it_lay_on_the_canvas(alpha):
    sheet = opened(
        export([frame(0), frame(1, (3, 5, 4, 4)), frame(2, (8, 8, 2, 2)), frame(3, (3, 5, 4, 4), 1)])
    )
    world, out = World(), DrawList()
    for picture in sheet:
        world.spawn(Position(108, 108), Sprite(picture), Look(alpha=alpha))
    draw_sprites(world, out, view_from(0, 0, 640, 480), 1)
    corners = [(round(x), round(y)) for _, x, y in placed(out)]
    assert corners == [(100, 100), (103, 105), (108, 108), (102, 104)]
    assert opened(export([frame(1, (3, 5, 4, 4))]), anchor=(8, 16))[0].anchor_y == 11


@pytest.mark.parametrize(
    ("image", "right"),
    [(r"C:\Users\me\hero.png", "cast/hero"), ("Sprite-0001.png", "cast/hero"), ("../all.png", "all")],
)
def test_the_image_is_found_however_it_is_named(image, right):
    assert opened(export(image=image))[0].image == right


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (b"\xe0\xa5 an .aseprite file", "not JSON"),
        (b'{"tiledversion": "1.10"}', "'frames' is missing"),
        (export([frame(0) | {"rotated": "left"}]), "'rotated' is 'left'"),
        (export(to=4), "tag 'walk' has frames that are not in it"),
        (export(repeat="9999999"), "over the limit"),
        (export(image="other.webp"), "'other.webp' is missing"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_reason(sheet, reason):
    with pytest.raises(FormatError, match=f"assets/art/cast/hero.json: .*{reason}"):
        opened(sheet)


def test_a_wrong_tag_or_frame_is_named():
    with pytest.raises(LookupError, match="no tag 'Walk': did you mean 'walk'"):
        opened(export())["Walk"]
    with pytest.raises(IndexError, match="frames 0 to 3, and no frame 4"):
        opened(export())[4]


def test_any_value_in_any_place_opens_or_is_refused():
    rng, refused = random.Random(1), 0
    for _ in range(400):
        part = sheet = export()
        while True:
            key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not isinstance(part[key], dict | list) or rng.random() < 0.2:
                break
            part = part[key]
        part[key] = rng.choice((None, -1, 0, 1e999, 10**400, "", "\0", "x", [], [1], {}, True))
        try:
            assert opened(sheet).animation.picture_at(1234).width > 0
        except FormatError:
            refused += 1
    assert 0 < refused < 400


def test_a_tag_is_found_however_its_accents_were_stored():
    assert opened(export(name="saute\u0301"))["saut\u00e9"].steps == (1, 2, 3)


def named(names, *tags):
    frames = [frame(at) | {"filename": name} for at, name in enumerate(names.split(","))]
    return {
        "frames": frames,
        "meta": {"frameTags": [dict(zip(("name", "from", "to"), t, strict=True)) for t in tags]},
    }


@pytest.mark.parametrize(
    ("sheet", "steps"),
    [
        (named("a 0.ase,a 2.ase,a 3.ase,a 4.ase", ("hop", 2, 3)), (1, 2)),
        (named("a 1.ase,a 2.ase,a 3.ase", ("hop", 2, 3)), (1, 2)),
        (named("a_1,a_2,a_3", ("hop", 1, 2)), (1, 2)),
        (named("a #fly 0.ase,a #hop 0.ase,a #hop 1.ase", ("fly", 0, 0), ("hop", 3, 4)), (1, 2)),
        (named("0,1,0,1", ("fly", 0, 1), ("hop", 2, 3)), (2, 3)),
    ],
)
def test_a_tag_finds_its_frames_when_others_were_left_out(sheet, steps):
    assert opened(sheet)["hop"].steps == steps


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (named("a 0.ase,a 2.ase,a 3.ase", ("hop", 0, 2)), "Ignore Empty"),
        (named("hop:0,hop:2,fly:0,fly:1", ("hop", 0, 2), ("fly", 3, 4)), "Ignore Empty"),
        (named("a 0.ase,a 1.ase,b 0.ase,b 1.ase", ("fly", 0, 1), ("hop", 0, 1)), "another sprite"),
        (named("a.ase,b.ase", ("fly", 0, 0), ("hop", 0, 0)), "another sprite"),
        (named("a (arm) 0.ase,a (arm) 1.ase,a (leg) 0.ase,a (leg) 1.ase", ("hop", 0, 1)), "or layer"),
    ],
)
def test_a_tag_that_could_play_the_wrong_frames_is_refused(sheet, reason):
    with pytest.raises(FormatError, match=reason):
        opened(sheet)
