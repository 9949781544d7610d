"""Drawings that use transforms, blending, layers, tints, glows, pixels and batches, in 120 by 90 units."""

from contextlib import contextmanager, nullcontext

from skykit import ComposeImage, DrawList, Picture, RegisterImage
from tests.projects import picture_file, stripes

BAR = Picture("bar", 0, 0, 32, 16, 16, 8)
BADGE = Picture("badge", 0, 0, 60, 60, 30, 30)


def on_a_ground(ratio):
    out = DrawList()
    out.space(ratio)
    out.gradient(0, 0, 120, 90, "#203060", "#c08040")
    out.rect(0, 40, 120, 12, "#50b090")
    out.space(ratio, 60 * ratio, 45 * ratio)
    return out


def shapes(out):
    out.rect(-40, -30, 36, 24, "#ff4060", radius=6)
    out.gradient(0, -30, 36, 24, "#ffffff", "#2040ff")
    out.circle(-8, -4, 16, "#ffe040", 0.6)
    out.polygon([-40, 30, -20, 2, 0, 30], "#40ff80")
    out.line([0, 28, 20, 8, 38, 28], 5, "#ffffff", 0.7)
    out.picture(BAR, 20, 2, angle=0.4)
    out.text("Sky", -16, 16, 16, "#ffffff", align=0.5)


def within(method, *given, **named):
    def draw(out):
        with getattr(out, method)(*given, **named):
            shapes(out)

    return draw


def arm(out):
    with out.transform(-30, 0, -0.5, 1.5):
        out.picture(BAR, 14, 0)
        with out.transform(28, 0, 1.2, 0.8):
            out.picture(BAR, 14, 0, tint="#ffcc88")
            out.rect(28, -10, 20, 20, "#ffffff", outline=4)


def lights(resolution):
    def draw(out):
        with out.layer("multiply", resolution=resolution):
            out.rect(-60, -45, 120, 90, "#101030")
            with out.blending("add"):
                out.glow(-15, 0, 45, "#ffd9a0")
                out.glow(20, 10, 35, "#4060ff", 0.8)

    return draw


def holes(out):
    with out.layer(alpha=0.9):
        out.rect(-50, -40, 100, 80, "#000020")
        with out.blending("erase"):
            out.glow(-20, 0, 30, 0)
            out.circle(25, 10, 14, 0)


def batch(out):
    xs, ys = [-40 + 9 * n for n in range(10)], [-25 + 17 * (n % 4) for n in range(10)]
    out.batch(BAR, xs, ys, tint="#80ffff")
    out.batch(BAR, xs, ys[::-1], angles=range(10), scales=[0.7] * 10, alphas=[0.4, 0.9] * 5)


_RGBA = bytes(
    part for y in range(6) for x in range(9) for part in (28 * x, 50 * y, 255 * (x % 2), 255 - 30 * y)
)
EFFECTS = {
    "turned": within("transform", 5, -3, 0.5, 1.1),
    "a quarter turn": within("transform", angle=1.5707963267948966),
    "shrunk": within("transform", 4, 2, scale=0.7),
    "grown": within("transform", scale=2),
    "nested": arm,
    **{name: within("blending", name) for name in ("add", "multiply", "screen")},
    **{f"a layer, {name}": within("layer", name, 0.7) for name in ("normal", "add", "multiply", "screen")},
    "lights": lights(1),
    "coarse lights": lights(0.25),
    "holes": holes,
    "tint": lambda out: out.picture(
        BAR, 0, 0, scale_x=3, scale_y=3, tint="#ff8040", wash=255, wash_amount=0.3
    ),
    "glow": lambda out: out.glow(0, 0, 50, "#ffffff"),
    "pixels": lambda out: out.pixels(_RGBA, 9, 6, -45, -30, scale=10),
    "smooth pixels": lambda out: out.pixels(_RGBA, 9, 6, -45, -30, scale=10, smooth=True, alpha=0.8),
    "batch": batch,
    "outline": lambda out: out.text(
        "Sky", 0, 0, 40, "#ffffff", align=0.5, outline=3, outline_colour="#d02040"
    ),
    "composed": lambda out: out.picture(BADGE, 0, 0),
}


@contextmanager
def clipped_and_turned(out):
    out.clip(-45, -35, 80, 60)
    with out.transform(3, 2, -0.3, 0.9):
        yield


@contextmanager
def in_a_clipped_layer(out):
    with out.layer(alpha=0.8):
        with out.transform(angle=0.2):
            out.clip(-30, -25, 70, 50)
        out.rect(-60, -45, 60, 90, "#8080c0", 0.7)
        yield


SETTINGS = {"alone": nullcontext, "turned": clipped_and_turned, "layer": in_a_clipped_layer}

_badge = DrawList()
with _badge.transform(30, 30, 0.7):
    _badge.rect(-18, -18, 36, 36, "#ffffff", 0.5)
    _badge.pixels(_RGBA, 9, 6, -18, -12, scale=4)
EFFECT_IMAGES = [
    RegisterImage("bar", picture_file(stripes((255, 255, 255), (255, 128, 0)))),
    ComposeImage("badge", 60, 60, _badge),
]
