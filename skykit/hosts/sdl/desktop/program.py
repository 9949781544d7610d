"""Where a built desktop program starts. Its player has no terminal, so a failure is also shown in a box."""

import asyncio
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from skykit import play
from skykit.runtime.assets import KIT
from skykit.runtime.diagnostics import describe


def main() -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        asyncio.run(play(import_module("main").PROJECT))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        import pygame

        name = Path(sys.executable).stem
        line = ". ".join([describe(error, KIT.parent), *getattr(error, "__notes__", ())])
        print(f"{name}: {line}", file=sys.stderr, flush=True)
        if not vars(error).get("was_shown"):  # on the window's crash screen
            with suppress(pygame.error):  # the failure may be that there is no screen
                pygame.display.message_box(f"{name} stopped", line, message_type="error")
        return 1
    return 0
