"""Chooses what stands and perches on a roof.

Only a roof's bright edge says "solid", so a prop has none: it is slender, and hazed like the skyline.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.level import Edges, Point
from game.graphics.city.art import PROP_SIDE, PROPS, Prop
from game.graphics.city.buildings import Building, scatter
from game.graphics.light import Light
from game.graphics.lighting import Lamp
from skykit import DrawList, Rng

# For each district: those that give light, the other large ones, and small ones that fill in.
_CHOICES = {
    "old-town": (
        ("street-lamp", "festoon", "billboard"),
        ("tank", "washing", "garden"),
        ("chimney", "aerial", "chimney", "plant"),
    ),
    "docks": (("dock-lamp",), ("derrick", "signal-mast", "nets"), ("cowl", "bollards", "flagpole", "aerial")),
    "spires": (
        ("lanterns", "street-lamp"),
        ("bunting", "fir", "telescope"),
        ("flagpole", "vane", "balustrade"),
    ),
}
_EDGE = 6  # px of a roof's end that stay bare
_BIRD = 18  # px between two


class PlacedProp(NamedTuple):
    prop: Prop
    x: float
    y: float
    light: Light

    @property
    def box(self) -> Edges:
        """The room that it takes."""
        return self.x - self.prop.width / 2, self.y - self.prop.height, self.x + self.prop.width / 2, self.y

    @property
    def lamp(self) -> Lamp | None:
        lamp = self.prop.lamp
        return lamp and Lamp(self.x + lamp.x, self.y + lamp.y, lamp.radius, lamp.colour)

    def shows_in(self, area: Edges) -> bool:
        """Whether it, or its light, does."""
        reach = self.prop.lamp.radius + 12 if self.prop.lamp else self.prop.width / 2 + 2
        above, below = (PROP_SIDE + 32, reach) if self.prop.lamp else (self.prop.height + 2, 2)
        return area[0] - reach < self.x < area[2] + reach and area[1] - below < self.y < area[3] + above


class Rooftop(NamedTuple):
    props: list[PlacedProp]
    birds: list[Point]


def furnish(building: Building, is_clear: Callable[[Edges], bool]) -> Rooftop:
    """Places are chosen before `is_clear` is asked, so clearing or filling one moves none of the others."""
    rng, (lamps, large, small) = Rng(scatter(building.number, 4)), _CHOICES[building.district]
    wanted = [lamps[building.number % len(lamps)], large[building.number * 4 // 3 % len(large)]]
    if building.number % 2 and building.light.dark < 0.6:  # a narrow roof needs its lamp only in the dark
        wanted.reverse()
    room, chosen = building.right - building.left - 2 * _EDGE, list[Prop]()
    for name in (*wanted, rng.choice(small), rng.choice(small)):
        if PROPS[name].width + 8 * len(chosen) <= room and PROPS[name] not in chosen:
            chosen.insert(rng.integer(0, len(chosen)), PROPS[name])
            room -= PROPS[name].width
    props, gap = list[PlacedProp](), room / (len(chosen) + 1)
    x = building.left + _EDGE + gap * rng.uniform(0.4, 1.6)
    for prop in chosen:
        for each in (prop, PROPS[rng.choice(small)], PROPS[small[-1]]):
            placed = PlacedProp(each, round(x + prop.width / 2), building.top, building.light)
            is_repeat = any(each is other.prop for other in props)
            if each.width <= prop.width and not is_repeat and is_clear(placed.box):
                props.append(placed)
                break
        x += prop.width + gap
    flock = rng.integer(2, 4) if building.right - building.left > 140 and rng.chance(0.5) else 0
    perch = rng.uniform(building.left + _BIRD, building.right - _BIRD * (flock + 1))
    places = [round(perch + _BIRD * bird + rng.uniform(-3, 3)) for bird in range(flock)]
    top = building.top
    return Rooftop(props, [(x, top) for x in places if is_clear((x - 10, top - 16, x + 10, top))])


def paint_prop(out: DrawList, placed: PlacedProp) -> None:
    prop, x, y, light = placed
    if lamp := placed.lamp:
        out.glow(lamp.x, lamp.y, lamp.radius * 0.8, lamp.colour, 0.1 + 0.12 * light.dark)
        out.picture(prop.picture, x, y + 1)
    else:
        out.picture(prop.picture, x, y + 1, wash=light.haze[2][0], wash_amount=0.4 - 0.1 * light.dark)
