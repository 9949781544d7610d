"""Seeded, senseless input for every scene. `python -m tests.monkey TICKS` is the long run."""

import gc
import math
import sys

from game.play.journey.campaign import LEVELS
from game.scenes import SCENES
from game.scenes.launch import Launch
from skykit import AskText, CopyLink, Rng, SaveFile
from skykit.engine import events
from tests.fakes import skyslice

KEYS = "ArrowLeft ArrowRight ArrowUp ArrowDown Space KeyX KeyZ KeyE KeyP Escape Enter ControlLeft Delete F3"
SIZES = ((320, 568), (844, 390), (390, 844), (1280, 720), (3840, 1080), (1001, 701), (0, 0), (90, 70))


def rampage(seed, frames, scene=None):
    """Returns the player, and the kinds of scene that it saw."""
    rng, player, seen = Rng(seed), skyslice(scene, seed=seed), set()
    for _ in range(frames):
        if rng.chance(1 / 900):
            name = rng.choice(list(SCENES))
            player.stage.go(Launch(name, rng.choice(LEVELS) if name in ("journey", "workshop") else None))
        happened = [*_answers(player, rng), *(_event(player, rng) for _ in range(rng.chance(0.4)))]
        out = player.frame(*happened, ms=rng.choice((7, 16.7, 16.7, 33, 500)))
        assert math.isfinite(sum(out.numbers))
        top = player.stage.scenes[-1]
        seen.add(type(top).__name__)
        # A way out: a button, or a card whose buttons are about to appear.
        assert top.gui.buttons or type(top).__name__.endswith("Results")
    return player, seen


def _answers(player, rng):
    """What the game gives out comes back to it, now and then cut short."""
    requests, player.platform.requests = player.platform.requests, []
    for request in requests:
        end = rng.choice((None, None, -20))
        if isinstance(request, AskText):
            yield events.TextEntered(rng.choice((None, "", "Über 屋根 \0 <i>", "x" * 500)))
        elif isinstance(request, CopyLink):
            yield events.LinkOpened(request.fragment[:end])
        elif isinstance(request, SaveFile):
            yield events.FilesOpened(((request.name, request.data[:end]),))


def _event(player, rng):
    screen, roll = player.stage.screen, rng.random()
    x, y = rng.uniform(-20, screen.width + 20), rng.uniform(-20, screen.height + 20)
    if roll < 0.3:
        code = rng.choice(KEYS.split())
        return events.Key(code, rng.chance(0.55), code[3:].lower() if code.startswith("Key") else "")
    if roll < 0.88:
        phase = rng.choice(("down", "down", "move", "move", "move", "up", "up", "cancel"))
        return events.Pointer(phase, rng.choice((0, -5, 2147483647)), x, y, rng.chance(0.7), rng.chance(0.05))
    if roll < 0.94:
        return events.Activated(rng.choice(player.labels or [""]))
    if roll < 0.96:
        return events.Gamepad(
            0, (rng.integer(0, 15),) * rng.chance(0.6), rng.uniform(-1, 1), rng.uniform(-1, 1)
        )
    if roll < 0.98:
        return events.Wheel(x, y, rng.uniform(-400, 400))
    if roll < 0.995:
        return events.Resized(*rng.choice(SIZES), rng.choice((0.75, 1, 2.625, 3)))
    return events.FocusLost()


if __name__ == "__main__":
    ticks, seed, everything = 0, 0, set()
    while ticks < int(sys.argv[1]):
        seed += 1
        player, seen = rampage(seed, 20_000)
        ticks += player.app.ticks
        everything |= seen
        del player
        gc.collect()
        print(f"seed {seed}: {ticks:,} ticks, {len(everything)} scenes, {sys.getallocatedblocks():,} blocks")
