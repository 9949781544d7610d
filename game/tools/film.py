"""Films the README's animation from real play. Run `python -m game.tools.film`; it needs Pillow."""

import os
from collections.abc import Iterator
from pathlib import Path

import pygame
from PIL import Image

from game.app import App, Launch
from game.formats.replay import Recording, Setup, read_replay
from game.play.run.pilot import Pilot
from game.play.slice.pilot import slice_controls
from game.project import PROJECT
from game.tools.assets import read_asset
from game.tools.bench.stretches import piloted
from skykit import TICK_MS, Resized
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore

SIZE = (640, 360)
TICKS_A_FRAME = 3


def shoot(recording: Recording, start: float, seconds: float) -> Iterator[Image.Image]:
    platform = PygamePlatform(PROJECT, MemoryStore(), serve=lambda request: None)
    screen = pygame.display.set_mode(SIZE)
    app = App(platform, Launch(recording.setup.mode, watch=recording))
    app.frame(0, [Resized(*SIZE)])
    for frame in range(int((start + seconds) * 60 / TICKS_A_FRAME)):
        app.game.scenes[0].gui.clear()
        out = app.frame(TICKS_A_FRAME * TICK_MS, platform.take_answers())
        if frame * TICKS_A_FRAME >= start * 60:
            platform.painter.paint(screen, out)
            yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(screen, "RGB"))


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    run = piloted(Setup("run", 3, variant="quick"), Pilot().controls, 7200)
    first, *rest = (
        *shoot(run, 11.4, 3.6),
        *shoot(run, 40.6, 2.6),
        *shoot(read_replay(read_asset("replays/2-3.replay")), 18.8, 1.6),
        *shoot(read_replay(read_asset("replays/3-4.replay")), 53, 1.8),
        *shoot(piloted(Setup("slice", 3, variant="casual"), slice_controls, 1800), 19, 1.6),
    )
    duration = round(TICKS_A_FRAME * TICK_MS)
    first.save(
        Path("docs/play.webp"), save_all=True, append_images=rest, duration=duration, loop=0, quality=45
    )


if __name__ == "__main__":
    main()
