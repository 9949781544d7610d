"""Makes an entity of an object on a map."""

import re
from typing import Any

from skykit.engine.collision.bodies import Body
from skykit.engine.ecs.lighting import PointLight
from skykit.engine.ecs.world import World
from skykit.engine.sprites.animation import Animation
from skykit.engine.sprites.components import Look, Sprite
from skykit.maps.objects import MapObject


def spawn(world: World, thing: MapObject, own: tuple[object, ...]) -> int:
    components: list[object] = [Body(thing.x, thing.y, thing.width, thing.height)]
    if shown := thing.picture:
        picture = shown.pictures[0] if isinstance(shown, Animation) else shown
        look = Look(flip=thing.flip, angle=thing.angle)
        if not thing.angle:  # the box round a turned object does not tell its size
            look.scale_x, look.scale_y = thing.width / picture.width, thing.height / picture.height
        components += [Sprite(shown)] if look == Look() else [Sprite(shown), look]
    if "light" in thing.properties:
        components.append(_light_of(thing))
    return world.spawn(*{type(each): each for each in (*components, *own)}.values())


def _light_of(thing: MapObject) -> PointLight:
    properties: dict[str, Any] = {"radius": 64.0, "energy": 1.0, "flicker": 0.0} | thing.properties
    try:
        if not re.fullmatch(r"#([0-9a-fA-F]{2}){3,4}", colour := properties["light"]):  # Tiled's is #aarrggbb
            raise ValueError
        radius, energy, flicker = (float(properties[name]) for name in ("radius", "energy", "flicker"))
    except (TypeError, ValueError):
        raise ValueError(
            f"the object at ({thing.x:g}, {thing.y:g}) in the layer {thing.layer!r} needs a colour as its"
            " `light`, and numbers as any `radius`, `energy` and `flicker`"
        ) from None
    return PointLight(radius, int(colour[-6:], 16), energy, flicker)
