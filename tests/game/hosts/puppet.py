"""Runs the `skyslice` command with its frames in a test's hands. All else, the window included, is real.

Each line of input is a tick to reach, or 0 for a frame in which no time passes. The state comes back.
"""

import json
import sys

from game.scenes import SCENES
from game.tools.cli import main
from skykit import TICK_MS
from skykit.engine.app.app import App
from skykit.runtime.session import Session
from tests import probe

MOST_FRAMES = 600  # for one line, since the ticks stop when a run is lost
run_frame, run_app_frame = Session.frame, App.frame


def frame(session, elapsed_ms, events):
    tick, app = int(input()), session.app
    app.stage.opening.parameters.setdefault("resolution", "full")  # waiting for a test is not being slow
    out = run_frame(session, 0, events)
    for _ in range(MOST_FRAMES):
        if (before := app.state())["tick"] >= tick:
            break
        assert not before["paused"]
        out = run_frame(session, TICK_MS, [])
    print(json.dumps(app.state()), flush=True)
    return out


def crash_screens_frame(app, elapsed_ms, events):
    """It has no session. Its first frame answers the line that led to the crash."""
    if app.stage.scenes:
        input()
    out = run_app_frame(app, 4 * TICK_MS, events)
    print(json.dumps(app.state() | {"texts": out.texts}), flush=True)
    return out


Session.frame, App.frame = frame, crash_screens_frame
SCENES |= probe.SCENES
sys.exit(main())
