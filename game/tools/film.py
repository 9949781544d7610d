"""Films the README's animation from real play. Run `python -m game.tools.film`; it needs Pillow."""

from collections.abc import Iterator
from pathlib import Path

import pygame
from PIL import Image

from game.formats.replay import Recording, Setup, read_replay
from game.play.run.pilot import Pilot
from game.play.slice.pilot import slice_controls
from game.scenes.launch import Launch
from game.tools.assets import read_asset
from game.tools.bench.headless import Headless, WindowSize
from game.tools.bench.stretches import piloted
from skykit import TICK_MS

SIZE = (640, 360)
TICKS_A_FRAME = 3


def shoot(recording: Recording, start: float, seconds: float) -> Iterator[Image.Image]:
    game = Headless(Launch(recording.setup.mode, watch=recording), WindowSize(*SIZE))
    for frame in range(int((start + seconds) * 60 / TICKS_A_FRAME)):
        game.scene.gui.clear()
        game.frame(TICKS_A_FRAME)
        if frame * TICKS_A_FRAME >= start * 60:
            game.paint()
            yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(game.surface, "RGB"))


def main() -> None:
    run = piloted(Setup("run", 3, variant="quick"), Pilot().controls, 7200)
    first, *rest = (
        *shoot(run, 10.7, 3.2),
        *shoot(run, 54.5, 2.2),
        *shoot(read_replay(read_asset("replays/2-2.replay")), 19, 1.6),
        *shoot(read_replay(read_asset("replays/3-4.replay")), 18.8, 1.8),
        *shoot(piloted(Setup("slice", 3, variant="casual"), slice_controls, 1800), 19, 1.6),
    )
    duration = round(TICKS_A_FRAME * TICK_MS)
    first.save(
        Path("docs/play.webp"), save_all=True, append_images=rest, duration=duration, loop=0, quality=38
    )


if __name__ == "__main__":
    main()
