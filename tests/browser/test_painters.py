"""Both painters, given the same draw lists, make the same pictures."""

import base64
import io

import pygame
import pytest

from game.project import PROJECT
from game.scenes import SCENES
from game.tools.assets import ASSETS
from skykit import (
    Body,
    ComposeImage,
    Cyclic,
    Depth,
    DrawList,
    Look,
    Picture,
    Position,
    RegisterImage,
    Resized,
    Rng,
    Sprite,
    Viewport,
    World,
    draw_sprites,
)
from skykit.engine.graphics.draw_list import CENTRE
from skykit.hosts.page import to_json
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.maps.chunks import CHUNK, Chunks
from skykit.runtime.stores import MemoryStore
from skykit.tools.contents.sources import WEB
from skykit.tools.files import read_tree
from tests.browser.server import path_of
from tests.effects import EFFECT_IMAGES, EFFECTS, SETTINGS, on_a_ground
from tests.fakes import FakePlatform, skyslice
from tests.skykit.hosts.test_text_overlay import OVER_TEXT, text_under

EASEL = b"""<meta charset="utf-8"><canvas id="canvas"></canvas>
<style>@font-face { font-family: Game; src: url("font.ttf") }</style>"""
PREPARE = """async (art) => {
    const { Painter } = await import("./js/painting/painter.js");
    window.decodeDrawing = (await import("./js/painting/images.js")).decodeDrawing;
    await document.fonts.load("1em Game");
    const { images } = (window.painter = new Painter(canvas));
    for (const [name, svg] of Object.entries(art)) await images.addFile(".svg", [name], new Blob([svg]));
}"""
PAINT = """async (json) => {
    const [width, height, drawing, images] = JSON.parse(json);
    for (const image of images) await painter.images[image.drawing ? "compose" : "register"](image);
    Object.assign(canvas, { width, height });
    painter.paint(decodeDrawing(drawing));
    return canvas.toDataURL();
}"""
MAGENTA = 0xFF00FF


class Easel:
    def __init__(self, page):
        self.page = page
        self.platform = PygamePlatform(PROJECT, MemoryStore(), serve=None)

    def paint(self, size, out, images=()):
        """Each painter's picture, as an array."""
        native = pygame.display.set_mode(size)
        for image in images:
            self.platform.request(image)
        self.platform.painter.paint(native, out)
        address = self.page.evaluate(PAINT, to_json([*size, out, images]))
        canvas = pygame.image.load(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        return [pygame.surfarray.array3d(surface).astype(int) for surface in (native, canvas)]


@pytest.fixture
def easel(visit, server, site):
    font = site[path_of(site, "font.ttf")]
    server.publish(read_tree(WEB / "js", "js/") | {"font.ttf": font, "index.html": EASEL})
    page, art = visit().page, ASSETS / "art"
    names = {path: path.relative_to(art).with_suffix("").as_posix() for path in art.rglob("*.svg")}
    page.evaluate(PREPARE, {name: path.read_text(encoding="utf-8") for path, name in names.items()})
    return Easel(page)


def unlike(one, other):
    """The mean difference of a channel, and the share of 4x4 blocks that differ by more than a soft edge."""
    width, height = (side // 4 for side in one.shape[:2])
    blocks = (one - other)[: 4 * width, : 4 * height].reshape(width, 4, height, 4, 3).mean(axis=(1, 3))
    return abs(one - other).mean(), (abs(blocks).max(axis=2) > 64).mean()


def png(*rows):
    surface, file = pygame.Surface((8 * len(rows[0]), 8 * len(rows)), depth=24), io.BytesIO()
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            surface.fill(f"#{colour:06x}", (8 * x, 8 * y, 8, 8))
    pygame.image.save(surface, file, "png")
    return file.getvalue()


def test_every_scene_looks_the_same(easel):
    for scene in SCENES:
        player = skyslice(scene, size=(640, 360), ratio=1.5, seed=2)
        player.wait(40)
        images = player.platform.asked(RegisterImage | ComposeImage)
        mean, share = unlike(*easel.paint((960, 540), player.out, images))
        assert mean < 2.5 and share < 0.002, scene


def test_both_lift_the_same_lines_out_of_a_frame(easel):
    lift = """(json) => {
        Object.assign(canvas, { width: 200, height: 200 });
        return painter.paint(decodeDrawing(JSON.parse(json)), true).map((line) => line.text);
    }"""
    easel.paint((200, 200), DrawList(), [RegisterImage("tiles", png(*[[MAGENTA] * 4] * 4))])
    for name, (draw, lifted) in OVER_TEXT.items():
        assert easel.page.evaluate(lift, to_json(text_under(draw))) == lifted, name


def test_every_command_looks_the_same(easel):
    tile, gem, inner = (
        Picture("tile", 0, 0, 16, 16, 8, 8),
        Picture("icon", 0, 0, 512, 512, 256, 256),
        DrawList(),
    )
    speck, haze = Picture("speck", 0, 0, 4, 4), DrawList()
    haze.rect(0, 0, 4, 4, 0xFF8000, 0.2)
    haze.rect(1, 1, 1, 1, 0x0080FF)
    inner.circle(20, 20, 26, 0x35E0C8)
    inner.picture(tile, 20, 20)
    images = [
        RegisterImage(
            "tile", png([0xFF0000, 0x00FF00], [MAGENTA, 0xFFFFFF]), tint=0xFFFF80, colour_key=MAGENTA
        ),
        RegisterImage("broken", b"not a picture"),
        ComposeImage("badge", 40, 40, inner),
        ComposeImage("speck", 4, 4, haze),
    ]
    commands = {
        "box": lambda out: out.rect(10.3, 10.6, 60, 40, 0xFFCC00, 0.6),
        "ring": lambda out: out.rect(10, 10, 60, 40, 0xFFFFFF, radius=12, outline=5),
        "gradient": lambda out: out.gradient(5, 5, 70, 50, 0xFF0000, 0x00FFFF),
        "polygon": lambda out: out.polygon([5, 5, 75, 10, 30, 25, 70, 55, 8, 50], 0xFFFFFF, 0.7),
        "line": lambda out: out.line([10, 10, 60, 20, 20, 50], 9, 0xFFFFFF, 0.7),
        "text": lambda out: [
            out.text("Sky", 40, 18, 24, 0xFFFFFF, align=CENTRE),
            out.text("é1", 70, 44, 24, 0xFFFF00, align=1),
        ],
        "clip": lambda out: [out.clip(20, 10, 30, 30), out.circle(40, 30, 28, 0xFFFFFF), out.unclip()],
        "art": lambda out: out.picture(gem, 40, 30, scale_x=-0.08, scale_y=0.08, angle=0.5, alpha=0.9),
        "wash": lambda out: out.picture(tile, 40, 30, scale_x=3, scale_y=-2, wash=0xFFFFFF, wash_amount=0.5),
        "rotated and keyed": lambda out: [
            *(out.picture(Picture("tile", 0, 0, 16, 8, rotated=True), 5, y) for y in (5, 20, 35)),
            out.picture(Picture("tile", 0, 0, 16, 16, rotated=True, colour_key=0xFF0000), 50, 8),
        ],
        "enlarged": lambda out: out.picture(Picture("icon", 200, 200, 8, 6), 0, 0, scale_x=9, scale_y=9),
        "stamps": lambda out: out.stamps([out.picture_id(tile), 20.4, 20, out.picture_id(tile), 50, 40.6]),
        "crowd": lambda out: out.stamps(
            [
                part
                for at in range(1200)
                for part in (out.picture_id(speck), at * 7.3 % 86 - 4, at * 3.1 % 66 - 4)
            ]
        ),
        "composed": lambda out: [
            out.picture(Picture(name, 0, 0, 40, 40), 20, 10) for name in ("badge", "broken")
        ],
    }
    for name, draw in commands.items():
        out = DrawList()
        out.rect(0, 0, 216, 160, 0x101030)
        out.space(2.625, 3, 1)
        draw(out)
        native, canvas = easel.paint((216, 160), out, images)
        mean, share = unlike(native, canvas)
        assert abs(native - [16, 16, 48]).mean() > 4, name
        assert mean < 3 and share < 0.01, name


@pytest.mark.parametrize("ratio", [1, 3])
def test_transforms_blending_layers_and_pixels_look_the_same_nested_and_clipped(easel, ratio):
    for name, draw in EFFECTS.items():
        for setting, surround in SETTINGS.items():
            out = on_a_ground(ratio)
            with surround(out):
                draw(out)
            native, canvas = easel.paint((120 * ratio, 90 * ratio), out, EFFECT_IMAGES)
            mean, share = unlike(native, canvas)
            assert mean < 2 + 4 / ratio and share < 0.012, (name, setting)  # small pictures are mostly edges
            if setting == "alone":
                bare, _ = easel.paint((120 * ratio, 90 * ratio), on_a_ground(ratio))
                assert abs(native - bare).mean() > 4, name


@pytest.mark.parametrize("count", [150, 2500])
@pytest.mark.parametrize("is_clipped", [False, True])
def test_a_moving_crowd_looks_the_same(easel, count, is_clipped):
    rng, world, dot = Rng(count), World(), DrawList()
    dot.rect(0, 0, 8, 4, 0xFF8000, 0.5)
    dot.rect(1, 1, 2, 2, 0x0080FF)
    view = Viewport.fit(Resized(216, 160), 216, 160).at(30, -20)
    for number in range(count):
        x, y = rng.uniform(-100, 150), rng.uniform(-110, 70)
        place = Body(x, y, 13, 6) if number % 3 else Position(x, y)
        more = rng.choice([()] * 5 + [(Depth(0.5), Cyclic(300, 0))]) if number % 149 else (Look(alpha=0.5),)
        world.spawn(place, Sprite(Picture("dot", 4 * (number % 2), 0, 4, 4)), *more)
    draw_sprites(world, DrawList(), view, 1.0)
    world.step()
    for entity, _ in world.query(Sprite):
        world.position(entity).x += rng.uniform(-9, 9)
        world.position(entity).y += 5
    out = DrawList()
    out.rect(0, 0, 216, 160, 0x101030)
    if is_clipped:
        out.clip(20, 10, 150, 120)
    draw_sprites(world, out, view, 0.3)
    native, canvas = easel.paint((216, 160), out, [ComposeImage("dot", 8, 4, dot)])
    assert abs(native - [16, 16, 48]).mean() > 1
    assert abs(native - canvas).max() <= 6


def test_no_seam_opens_in_a_wall_as_the_view_pans_over_a_chunks_corner(easel):
    def wall(out, *_):
        for x in range(0, CHUNK, 32):
            for y in range(0, CHUNK, 32):
                out.picture(Picture("brick", 0, 0, 32, 32), x, y)

    for ratio in 1, 1.25, 1.5, 2.625:
        platform = FakePlatform()
        platform.request(RegisterImage("brick", png(*[[0x004000] * 4 + [MAGENTA]] * 4)))
        chunks, view = Chunks(platform, "wall", wall), Viewport.fit(Resized(80, 80, ratio), 73, 73, grid=32)
        for step in range(10):
            out, here = DrawList(), view.at(step / 10, CHUNK - step / 10)
            out.rect(0, 0, 300, 300, MAGENTA)
            here.enter(out)
            chunks.draw(out, here)
            images, platform.requests = platform.requests, []
            for picture in easel.paint((int(80 * ratio),) * 2, out, images):
                assert picture[:, :, 0].max() == 0


def test_skipping_what_is_hidden_changes_no_pixel(easel):
    def pile(rng):
        """Boxes, skylines and clouds that overlap, hang off the edges and are clipped."""
        out = DrawList()
        out.rect(0, 0, 600, 400, MAGENTA)
        for _ in range(14):
            x, y, colour = rng.uniform(-200, 500), rng.uniform(-100, 350), rng.integer(0, 0xFFFFFF)
            box, alpha = (x, y, rng.uniform(1, 600), rng.uniform(1, 400)), rng.choice((1, 1, 1, 0.6))
            out.space(rng.choice((1, 1.5)))
            match rng.integer(0, 7):
                case 0:
                    out.rect(*box, colour, alpha, radius=rng.choice((0, 0, 30)))
                case 1:
                    out.gradient(*box, colour, 0x203040)
                case 2:
                    out.clip(*box)
                case 3:
                    out.unclip()
                case _:
                    image = rng.choice(("city-near", "city-far", "docks-middle", "clouds-high", "sky"))
                    out.picture(Picture(image, 0, 0, 480, 192), x, y, alpha=alpha, wash_amount=0.3)
        return out

    drawings = [(pile(Rng(seed)), []) for seed in range(30)]
    for scene, level in ("run", ""), ("journey", "1-3"), ("workshop", "2-2"):
        player = skyslice(scene, level=level, size=(300, 200), ratio=2, seed=2)
        drawings.append((player.out, player.platform.asked(ComposeImage)))

    def paint_all():
        return [easel.page.evaluate(PAINT, to_json([600, 400, *drawing])) for drawing in drawings]

    sparing = paint_all()
    easel.page.evaluate(
        "import('./js/painting/horizon.js').then(({ Horizon }) => { Horizon.prototype.cover = () => {}; })"
    )
    assert [number for number, picture in enumerate(paint_all()) if picture != sparing[number]] == []
