"""The peers' work, taken from the real scenes: the same images, sizes and movement."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from game.graphics.skyline import Skyline
from game.scenes.lab.field import Field
from game.scenes.lab.layers import CAMERA_SPEED
from game.scenes.launch import Launch
from game.scenes.style import NIGHT
from game.tools.assets import read_asset
from game.tools.bench.headless import Headless, Screen
from skykit import Controls, Cyclic, Depth, DrawList, Picture, Position, Sprite, Viewport
from skykit.engine.timing import TICK_RATE

CAMERA_TICKS = 3600  # of the field's path, which then starts again
SKY_BELOW_HORIZON = 90  # units; lower down, the city hides it


class Workload(NamedTuple):
    name: str
    scene: str
    screen: Screen
    density: int = 1


@dataclass
class _Work:
    """In device pixels."""

    width: int
    height: int
    art: dict[str, str] = field(default_factory=dict)
    images: list[dict[str, Any]] = field(default_factory=list)
    things: list[dict[str, Any]] = field(default_factory=list)

    def add_image(self, width: float, height: float, out: DrawList) -> int:
        self.art |= {each.image: read_asset(f"art/{each.image}.svg").decode() for each in out.pictures}
        drawing = {"numbers": out.numbers, "texts": [], "pictures": out.pictures}
        self.images.append({"width": round(width), "height": round(height), "drawing": drawing})
        return len(self.images) - 1

    def add_picture(self, picture: Picture, scale: float, **style: Any) -> int:
        out = DrawList()
        out.space(scale)
        out.picture(picture, picture.anchor_x, picture.anchor_y, **style)
        return self.add_image(picture.width * scale, picture.height * scale, out)

    def add_thing(self, image: int, x: float, y: float, speed: float = 0, period: float = 0) -> None:
        size = {side: self.images[image][side] for side in ("width", "height")}
        self.things.append({"image": image, "x": x, "y": y, "speed": speed, "period": period} | size)

    def add_box(self, y: float, height: float, colour: int) -> None:
        box = {"x": 0, "y": round(y), "width": self.width, "height": round(height), "colour": colour}
        self.things.append({"image": None, "speed": 0, "period": 0} | box)


def work_json(workload: Workload) -> bytes:
    game = Headless(Launch(workload.scene, density=workload.density), workload.screen)
    work, more = _Work(*game.surface.size), {}
    if isinstance(game.scene, Field):
        more = {"field": _add_field(work, game.scene)}
    else:
        _Tracer(work).draw(DrawList(), game.scene.view.screen, 0)
    return json.dumps(asdict(work) | more).encode()


def _add_field(work: _Work, scene: Field) -> dict[str, Any]:
    scale, dots = scene.view.pixel_scale, scene.world.query(Position, Depth, Sprite)
    pictures = dict.fromkeys(sprite.picture for *_, sprite in dots if isinstance(sprite.picture, Picture))
    images: dict[object, int] = {picture: work.add_picture(picture, scale) for picture in pictures}
    for _, position, depth, sprite in sorted(dots, key=lambda dot: dot[2].basis):
        work.add_thing(images[sprite.picture], position.x * scale, position.y * scale, depth.basis)
    cameras = []
    for _ in range(CAMERA_TICKS):
        # A frame that ends on a tick shows the one before.
        cameras.append([(at - step) * scale for at, step in zip(scene.camera, scene.step, strict=True)])
        scene.tick(Controls())
    pattern, picture = scene.world.get(dots[0][0], Cyclic), next(iter(pictures))
    return {
        "colour": NIGHT,
        "period": [pattern.width * scale, pattern.height * scale],
        "centre": [work.width / 2 - picture.anchor_x * scale, work.height / 2 - picture.anchor_y * scale],
        "cameras": cameras,
    }


class _Foot(DrawList):
    """Notes the box that is drawn below a strip."""

    box: tuple[float, float, int] | None = None

    def rect(self, x: float, y: float, width: float, height: float, colour: Any, *_: Any, **__: Any) -> None:
        self.box = (y, height, colour)


class _Tracer(Skyline):
    """Describes itself instead of drawing. The sky becomes one image, and the hour stands still."""

    def __init__(self, work: _Work) -> None:
        super().__init__()
        self._work = work

    def draw_sky(self, out: DrawList, view: Viewport, horizon: float) -> None:
        sky, work = DrawList(), self._work
        super().draw_sky(sky, view, horizon)
        bottom = min(work.height, (horizon + SKY_BELOW_HORIZON) * view.pixel_scale)
        work.add_thing(work.add_image(work.width, bottom, sky), 0, 0)

    def draw_strip(self, out: DrawList, view: Viewport, number: int, top: float, bottom: float) -> None:
        foot, work, scale, layer = _Foot(), self._work, view.pixel_scale, self.strips[number].layer
        super().draw_strip(foot, view, number, top, bottom)
        if foot.box:
            work.add_box(foot.box[0] * scale, foot.box[1] * scale, foot.box[2])
        alpha, (wash, amount) = self.strips[number].alpha, self.wash_of(number)
        strip, first = layer.strip, layer.first_x(view, 0)
        speed = (CAMERA_SPEED - layer.world_x(CAMERA_SPEED, 1)) * scale / TICK_RATE
        for panel in range(strip.columns):
            image = work.add_picture(strip[panel], scale, alpha=alpha, wash=wash, wash_amount=amount)
            x = (first + panel * strip.width) * scale
            work.add_thing(image, x, top * scale, speed, strip.columns * strip.width * scale)
