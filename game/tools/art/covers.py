"""The game's icon, and the skyline that the page shows while it loads."""

from functools import partial

from game.graphics.light import DUSK
from game.graphics.skyline import CITY_FOOT
from game.tools.art import city, clouds, courier
from game.tools.art.svg import circle, document, fade, hex_colour, placed, polygon, rect, tag
from skykit import Rng, mix

_SKY = [hex_colour(colour) for colour in DUSK.sky]


def icon() -> str:
    scarf = tag("path", d="M-6 0C-14 -5 -17 2 -25 -5C-21 8 -13 2 -6 5Z", fill=courier.TEAL)
    bust = (
        rect(-7, 0, 15, 20, courier.SHELL, 6)
        + courier.head(6, -12)
        + rect(-9, -2, 19, 5.6, courier.TEAL, 2.8)
    )
    parts = (
        fade("sky", 0, 512, *_SKY) + rect(0, 0, 512, 512, "url(#sky)"),
        circle(256, 290, 190, "#ffeec8", 0.16),
        polygon(
            "#573681",
            0,
            400,
            70,
            400,
            70,
            440,
            400,
            440,
            400,
            370,
            470,
            350,
            470,
            420,
            512,
            420,
            512,
            512,
            0,
            512,
        ),
        placed(266, 352, scarf, bust, turn=6, scale=9.6),
    )
    return document(512, 512, parts)


def poster() -> str:
    rng = Rng(2)
    parts = [fade("sky", 0, 300, *_SKY), rect(0, 0, 800, 450, "url(#sky)")]
    parts += [
        circle(rng.uniform(0, 800), rng.uniform(0, 130), 0.9, "#fff", rng.uniform(0.2, 0.8))
        for _ in range(40)
    ]
    # The sun is well to the right, clear of the title at any shape of window.
    parts += [circle(650, 235, radius, "#ffeec8", 0.06) for radius in (80, 105, 135)]
    parts.append(circle(650, 235, 60, "#ffeec8"))
    parts.append(tag("g", placed(0, 50, *clouds.wisps(hex_colour(DUSK.cloud))), opacity=0.3))
    strips = (city.far_shapes, 140), (city.middle_shapes, 215), (city.near_shapes, 290)
    for (shapes, top), (wash, amount) in zip(strips, DUSK.haze, strict=True):
        tint = partial(mix, end=wash, amount=amount)
        parts += [
            rect(0, top + 190, 800, 200, hex_colour(tint(CITY_FOOT))),
            placed(0, top, *shapes(tint, 800)),
        ]
    return document(1600, 900, [placed(0, 0, *parts, scale=2)])
