"""Each generated file in `assets/art`, and what makes it."""

from collections.abc import Callable

from game.tools.art import (
    city,
    clouds,
    courier,
    covers,
    gem,
    glows,
    ornaments,
    posts,
    props,
    robots,
    skylines,
    things,
    walls,
    windows,
)

ART: dict[str, Callable[[], str]] = {
    "city-far": city.far,
    "city-middle": city.middle,
    "city-near": city.near,
    "clouds-high": clouds.high,
    "clouds-low": clouds.low,
    "courier": courier.sheet,
    "docks-middle": skylines.docks_middle,
    "docks-near": skylines.docks_near,
    "spires-middle": skylines.spires_middle,
    "spires-near": skylines.spires_near,
    "walls": walls.sheet,
    "windows": windows.sheet,
    "ornaments": ornaments.sheet,
    "props": props.sheet,
    "moving": props.moving,
    "glows": glows.sheet,
    "things": things.sheet,
    "robots": robots.sheet,
    "posts": posts.sheet,
    "gem": gem.sheet,
    "icon": covers.icon,
    "poster": covers.poster,
}
