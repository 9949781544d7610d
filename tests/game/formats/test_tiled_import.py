"""Other people's maps become levels."""

import io

import pygame
import pytest

from game.formats.level import ArtPiece, Solid, Thing
from game.formats.sky import write_level
from game.formats.tiled.opening import gather, import_level, is_level_file
from game.play.journey.rules import enter
from game.play.journey.terrain import Terrain
from game.play.modes import Result
from game.tools.level_files import Disk, full_path, open_level
from skykit import RIGHT, Body, Controls, FormatError
from skykit.maps.tiled import zip_files
from tests.game.formats.sample_levels import SMALL, exported, imported
from tests.maps import map_files, noise, pixels, rasterise, sample, tile_layer, tileset, write_files

SANDBOX = "sticker-knight/map/sandbox.tmx"


def objects(*items, name="Objects"):
    numbered = "".join(f'<object id="{n}" {item}</object>' for n, item in enumerate(items, 1))
    return f'<objectgroup name="{name}" draworder="index">{numbered}</objectgroup>'


def flag(name, value="true"):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def painted(level, size):
    """The level's art, drawn as `ArtPiece` says: stretched, mirrored, then turned about its middle."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    for layer in level.layers:
        for piece in layer.pieces:
            part = pygame.image.load(io.BytesIO(level.images[piece.image].data)).subsurface(piece[1:5])
            part = pygame.transform.scale(part, (abs(piece.width), abs(piece.height)))
            part = pygame.transform.flip(part, piece.width < 0, piece.height < 0)
            part = pygame.transform.rotate(part, -piece.degrees)
            surface.blit(part, part.get_rect(center=(piece.x + piece.width / 2, piece.y + piece.height / 2)))
    return surface


def test_the_sticker_knight_sandbox_has_its_art_and_is_walked_to_its_door():
    level, notes = open_level(sample(SANDBOX))
    assert level.images["cloud"].data == sample("sticker-knight/map/cloud.png").read_bytes()
    layers = {layer.name: layer for layer in level.layers}
    assert layers["parallax clouds"].parallax == (0.5, 0.5)
    assert [piece.width for piece in layers["parallax clouds"].pieces].count(-384) == 2
    assert [name for name, layer in layers.items() if layer.in_front] == ["above"]
    assert "Dropped the pictures of what the game draws itself: 'gem', 'start'." in notes
    world = enter(Terrain(level))
    while world.single(Result).outcome == "open" and world.tick < 1500:
        world.step(Controls(RIGHT))
    assert world.single(Result).outcome == "won"
    assert world.get(world.named("courier"), Body).feet()[1] == 991


def test_loose_files_a_zip_and_a_gathered_folder_give_the_same_level():
    path = sample(SANDBOX)
    files = [file for file in path.parent.rglob("*.*") if file.name != "sandbox2.tmx"]
    zipped = {f"My map/{file.relative_to(path.parent)}": file.read_bytes() for file in files}
    zipped |= {"__MACOSX/My map/._a.tmx": b"\0", "My map/._b.tmx": b"\0"}
    expected = open_level(path)
    assert import_level([(file.name, file.read_bytes()) for file in files]) == expected
    assert import_level([("map.zip", zip_files(zipped))]) == expected
    assert import_level(gather(Disk(), full_path(path))) == expected


def test_all_eight_flips_face_as_tiled_draws_them(tmp_path):
    turned = [
        f'gid="{n << 30 | 3}" x="{32 + 64 * n}" y="96" width="32" height="32" rotation="{90 * n}">'
        for n in range(4)
    ]
    cells = tile_layer([flags << 29 | 2 for flags in range(8)], *[[0] * 8] * 3)
    files = map_files(cells + objects(*turned), width=8, height=4)
    drawn = rasterise(write_files(tmp_path, files), tmp_path, "--no-smoothing")
    assert pixels(painted(import_level(files)[0], drawn.get_size())) == pixels(drawn)


def test_tall_tiles_with_margins_and_an_offset_lie_where_tiled_draws_them(tmp_path):
    tiles = (
        '<tileset firstgid="1" name="tall" tilewidth="20" tileheight="48" margin="3" spacing="2">'
        '<tileoffset x="4" y="-6"/><image source="tall.png" width="48" height="54"/></tileset>'
    )
    rows = [0] * 6, [0] * 6, [0, 1, 0x20000002, 0, 0x80000002, 0], [0] * 6
    files = [*map_files(tile_layer(*rows), width=6, height=4, tiles=tiles), ("tall.png", noise(48, 54))]
    drawn = rasterise(write_files(tmp_path, files), tmp_path)
    assert pixels(painted(import_level(files)[0], drawn.get_size())) == pixels(drawn)


def test_the_flipped_sample_faces_as_tiled_draws_it(tmp_path):
    path = sample("rs-tiled/tiled_flipped.tmx")
    level, drawn = open_level(path)[0], rasterise(path, tmp_path)
    assert pixels(painted(level, drawn.get_size())) == pixels(drawn)


def test_every_chunk_of_an_infinite_map_appears_and_objects_stay_in_line():
    level = open_level(sample("rs-tiled/tiled_base64_zlib_infinite.tmx"))[0]
    assert len(level.layers[1].pieces) == 48 * 48
    chunk = '<chunk x="-32" y="-2" width="2" height="1">0,1</chunk>'
    chunk += '<chunk x="0" y="0" width="1" height="1">2</chunk>'
    body = f'<layer name="Ground" width="4" height="3"><data encoding="csv">{chunk}</data></layer>'
    start = objects('type="start" x="-992" y="-96" width="32" height="32">')
    level = imported(body + start, attributes='infinite="1"')[0]
    assert level.things == (Thing("start", 0, 0),)
    assert level.solids == (Solid(0, 32, 32, 32), Solid(31 * 32, 96, 32, 32))
    assert [piece[5:7] for piece in level.layers[0].pieces] == [(0, 32), (31 * 32, 96)]
    assert import_level(exported(level))[0] == level


def test_groups_multiply_parallax_opacity_and_tint_and_add_offsets():
    shared = 'parallaxx="0.5" opacity="0.5" offsetx="10" tintcolor="#ff8000"'
    inner = tile_layer([1], name="inner", attributes=shared)
    body = (
        tile_layer([2], name="first") + f"<group {shared} %s>{inner}</group>" + tile_layer([3], name="last")
    )
    level = imported(body % "")[0]
    assert [layer.name for layer in level.layers] == ["first", "inner", "last"]
    layer = level.layers[1]
    assert (layer.parallax, layer.opacity, layer.pieces[0].x) == ((0.25, 1), 0.25, 20)
    assert level.images[layer.pieces[0].image].tint == 0xFF4000
    assert level.images[level.layers[0].pieces[0].image].tint == 0xFFFFFF
    level, notes = imported(body % 'visible="0"')
    assert [layer.name for layer in level.layers] == ["first", "last"]
    assert "Dropped the pictures of hidden layers: 'inner'." in notes


def test_a_parallax_origin_shifts_a_layer_as_tileds_manual_says():
    level = imported(tile_layer([1], attributes='parallaxx="0.25"'), attributes='parallaxoriginx="100"')[0]
    assert level.layers[0].pieces[0].x + (1 - 0.25) * 500 == 300


def test_image_layers_repeat_and_the_background_colour_fills_the_view():
    body = '<imagelayer repeatx="1" offsety="5"><image source="sheet.png" trans="ff00ff"/></imagelayer>'
    level = imported(body, attributes='backgroundcolor="#102030"')[0]
    colour, picture = level.layers
    assert painted(level, (300, 300)).get_at((200, 200)) == (16, 32, 48, 255)
    assert (colour.parallax, colour.repeat) == ((0, 0), (256, 256))
    assert (picture.repeat, picture.pieces) == ((128, 0), (ArtPiece("sheet", 0, 0, 128, 32, 0, 5, 128, 32),))
    assert level.images["sheet"].colour_key == 0xFF00FF
    thin = import_level([map_files(body)[0], ("sheet.png", noise(3, 40))])[0].layers[0]
    assert (thin.repeat, [piece.x for piece in thin.pieces]) == ((9, 0), [0, 3, 6])


@pytest.mark.parametrize(
    ("alignment", "rotation", "corner"),
    [
        ("unspecified", 0, (64, 64)),
        ("topleft", 0, (64, 96)),
        ("unspecified", 90, (64, 96)),
        ("topleft", 90, (32, 96)),
    ],
)
def test_a_tile_object_hangs_from_its_anchor_and_never_drifts(alignment, rotation, corner):
    body = objects(f'gid="1" x="64" y="96" width="32" height="32" rotation="{rotation}">')
    level = first = imported(body, tiles=tileset(attributes=f'objectalignment="{alignment}"'))[0]
    assert level.layers[0].pieces[0][5:] == (*corner, 32, 32, rotation)
    for turn in range(10):
        level = import_level(exported(level, (".tmx", ".tmj")[turn % 2]))[0]
    assert level == first


def test_a_collection_with_a_hole_in_its_ids_gives_each_image_at_its_own_size():
    folder = sample("sticker-knight/map")
    files = map_files(
        objects('gid="49">', 'gid="63">', 'gid="48">'), tiles='<tileset firstgid="1" source="objs.tsx"/>'
    )
    level, notes = import_level(
        files + [(f.name, f.read_bytes()) for f in folder.glob("*.*") if f.suffix != ".tmx"]
    )
    pieces = level.layers[0].pieces
    assert [piece.image for piece in pieces] == ["swordStroked", "skeleton"]
    for piece in pieces:
        assert (piece.width, piece.height) == pygame.image.load(folder / f"{piece.image}.png").get_size()
    assert any("such as 48" in note for note in notes)


@pytest.mark.parametrize("name", ["Ground", "walls", "Collision Layer", "platforms_2"])
def test_a_layers_name_makes_its_tiles_solid_even_when_hidden(name):
    ground = tile_layer([0, 0, 0, 0], [1, 2, 0, 0], [1, 1, 0, 3], name=name, attributes='visible="0"')
    level = imported(tile_layer([1], name="Background") + ground)[0]
    assert level.solids == (Solid(0, 32, 64, 64), Solid(96, 64, 32, 32))


def test_tiles_say_what_they_are_and_small_ones_are_scaled_to_the_games():
    shape = '<objectgroup><object x="0" y="0" width="4" height="8"/></objectgroup>'
    tiles = f'<tile id="0">{flag("collides")}</tile><tile id="1">{shape}</tile><tile id="2" class="Coin"/>'
    tiles += f'<tile id="3">{flag("one_way")}</tile>'
    level = imported(tile_layer([1, 0x80000002, 3, 4]), side=16, tiles=tileset(tiles, side=16))[0]
    assert set(level.solids) == {Solid(0, 0, 32, 32), Solid(56, 0, 8, 16), Solid(96, 0, 32, 32, True)}
    assert level.rows == ("..o.", "....", "....")
    assert [(piece.x, piece.width) for piece in level.layers[0].pieces] == [(0, 32), (64, -32), (96, 32)]


def test_with_nothing_marked_the_ground_is_guessed_and_the_guess_is_listed():
    body = tile_layer(*[[1] * 4] * 3, name="a") + tile_layer([2, 2, 2], name="b") + tile_layer([3], name="c")
    level, notes = imported(body)
    assert level.solids == (Solid(0, 0, 96, 32),)
    assert notes == [
        "There is no start: add one in the Workshop.",
        "There is no goal: add one in the Workshop.",
        "Nothing is marked as solid, so this layer is taken for the ground: 'b'.",
    ]


def test_objects_are_known_by_class_or_name_and_stand_on_their_feet():
    level, notes = imported(
        objects(
            'name="Player Start" x="16" y="64"><point/>',
            f'class="Enemy" x="0" y="0" width="64" height="96">{flag("reckless")}',
            'type="coin" x="0" y="0" width="64" height="64">',
            'type="EXIT" x="96" y="0" width="32" height="64">',
            'x="0" y="0" width="32" height="32"><text>Hello</text>',
            'type="lamp" x="0" y="0" width="8" height="8">',
            'x="0" y="0" width="8" height="8">',
            'type="wall" x="0" y="64" width="128" height="32">',
        )
    )
    assert level.things == (
        Thing("start", 0, 32),
        Thing("walker", 16, 64, properties={"reckless": True}),
        Thing("gem", 16, 16),
        Thing("goal", 96, 32),
        Thing("sign", 0, 0, properties={"text": "Hello"}),
        Thing("lamp", 0, 0, 8, 8),
    )
    assert level.solids == (Solid(0, 64, 128, 32),)
    assert notes == [
        "Kept, but with no effect, the objects of class: 'lamp'.",
        "Dropped shapes that are neither solid nor of any class, in: 'Objects'.",
    ]


def test_a_slope_becomes_steps_and_a_line_a_ledge():
    shapes = (
        'x="0" y="32"><polygon points="0,0 16,-16 32,-16 32,0"/>',
        'x="64" y="8"><polyline points="0,0 40,0"/>',
    )
    level, notes = imported(objects(*shapes, name="Collisions"))
    steps = Solid(0, 28, 8, 4), Solid(8, 20, 8, 12), Solid(16, 16, 16, 16)
    assert level.solids == (*steps, Solid(64, 8, 40, 4, True))
    assert "Slopes and curves became steps, in: 'Collisions'." in notes


def test_animations_and_images_that_cannot_be_drawn_are_listed_as_dropped():
    frames = '<tile id="0"><animation><frame tileid="2" duration="9"/></animation></tile>'
    body = tile_layer([1]) + '<imagelayer><image source="a.svg"/></imagelayer>'
    svg = ("a.svg", b'<svg width="9" height="9"/>')
    level, notes = import_level([*map_files(body, tiles=tileset(frames)), svg])
    assert [piece.source_x for layer in level.layers for piece in layer.pieces] == [64]
    assert "Dropped tile animations, keeping their first frames, in: 'Picture'." in notes
    assert "Dropped images that are not PNG, JPEG, GIF or BMP: 'a.svg'." in notes


def test_properties_that_mean_nothing_here_are_listed_as_dropped():
    tiles = tileset(f'<tile id="0">{flag("slippery")}</tile><tile id="1">{flag("solid")}</tile>')
    body = '<properties><property name="hour" value="noon"/></properties>' + tile_layer([1, 2])
    level, notes = imported(body + objects(f'type="wall" width="9" height="9">{flag("bouncy")}'), tiles=tiles)
    assert level.hour == 0
    assert notes[2:] == [
        "Dropped the properties of tiles: 'slippery'.",
        "Dropped the properties of solids: 'bouncy'.",
        "Dropped the properties of the map: 'hour'.",
    ]


def test_picked_files_that_are_not_one_map():
    sky = ("a.sky", write_level(SMALL).encode())
    assert import_level([("a.zip", zip_files(dict([sky])))]) == (SMALL, [])
    assert "first of 2 maps" in import_level([*map_files(""), sky])[1][0]
    with pytest.raises(FormatError, match=r"no level in 'sheet\.png'"):
        import_level(map_files("")[1:])
    with pytest.raises(FormatError, match=r"sheet\.png: this file is missing; choose it together"):
        import_level(map_files(tile_layer([1]))[:1])
    with pytest.raises(FormatError, match="several files have this name"):
        import_level([*map_files(tile_layer([1])), ("sheet.png", noise(128, 32, seed=1))])
    assert all(
        is_level_file("renamed", data) for _, data in (sky, map_files("")[0], exported(SMALL, ".tmj")[0])
    )
    assert not is_level_file("a.replay", b'{"format": "skyslice-replay"}')
