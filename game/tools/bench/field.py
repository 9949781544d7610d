"""The Lab's depth field for the peers to draw: the same pictures, sizes and movement, in device pixels."""

import json

import pygame

from game.scenes.lab.field import Field
from game.scenes.launch import Launch
from game.scenes.style import NIGHT
from game.tools.bench.headless import Headless, WindowSize, png
from skykit import Controls, Cyclic, Depth, DrawList, Picture, Position, Sprite

SIZE = WindowSize(640, 480)
CAMERA_TICKS = 3600  # of the field's path, which then starts again
PITCH = 16  # px from one picture in the atlas to the next


def field_files(density: int) -> dict[str, bytes]:
    """web/bench/types.d.ts describes the JSON."""
    game = Headless(Launch("field", density=density), SIZE)
    scene = game.scene
    assert isinstance(scene, Field) and scene.view.pixel_scale == 1
    dots = sorted(scene.world.query(Position, Depth, Sprite), key=lambda dot: dot[2].basis)
    shown = [sprite.picture for *_, sprite in dots if isinstance(sprite.picture, Picture)]
    pictures, out = list(dict.fromkeys(shown)), DrawList()
    for number, picture in enumerate(pictures):
        out.picture(picture, number * PITCH + picture.anchor_x, picture.anchor_y)
    atlas = pygame.Surface((len(pictures) * PITCH, PITCH), pygame.SRCALPHA)
    game.platform.painter.paint(atlas, out)
    cameras = []
    for _ in range(CAMERA_TICKS):
        # A frame that ends on a tick shows the one before.
        cameras.append([at - step for at, step in zip(scene.camera, scene.step, strict=True)])
        scene.tick(Controls())
    pattern, first = scene.world.get(dots[0][0], Cyclic), pictures[0]
    data = {
        "width": SIZE.width,
        "height": SIZE.height,
        "colour": NIGHT,
        "side": first.width,
        "frames": [number * PITCH for number in range(len(pictures))],
        "dots": [
            (pictures.index(picture), position.x, position.y, depth.basis)
            for picture, (_, position, depth, _) in zip(shown, dots, strict=True)
        ],
        "period": [pattern.width, pattern.height],
        "centre": [SIZE.width / 2 - first.anchor_x, SIZE.height / 2 - first.anchor_y],
        "cameras": cameras,
    }
    return {
        f"bench/field-{density}.json": json.dumps(data).encode(),
        f"bench/field-{density}.png": png(atlas),
    }
