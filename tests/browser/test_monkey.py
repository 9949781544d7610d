"""Senseless keys, fingers, resizes and focus changes in the real page.

`SKYSLICE_MONKEY_MINUTES=15 pytest -s tests/browser/test_monkey.py` is the long run, which prints its memory.
"""

import os
import time
from itertools import count

from skykit import Rng
from tests.monkey import KEYS

SIZES = ((320, 568), (640, 360), (390, 700), (900, 260))
WATCH_MEMORY = """{
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
        const made = await instantiate(...given);
        window.heap ??= made.instance.exports.memory;
        return made;
    };
}"""
# Those that would open the browser's own dialogs, which wait for a person.
SPARED = ("Import", "Open a file", "Rename", "Sign", "Fullscreen")


def test_senseless_input_never_stops_the_page(play):
    tab, rng, seen = play(script=WATCH_MEMORY), Rng(1), set()
    tab.page.on("filechooser", lambda chooser: chooser.set_files([]))
    minutes, began, reports = float(os.environ.get("SKYSLICE_MONKEY_MINUTES", "0")), time.monotonic(), 0
    for move in count():
        state, size, roll = tab.step(rng.integer(1, 4), ms=50), tab.page.viewport_size, rng.random()
        seen.add(state["scene"])
        points = [(rng.uniform(0, size["width"] - 1), rng.uniform(0, size["height"] - 1)) for _ in range(2)]
        labels = [button["label"] for button in state["buttons"] if not button["label"].startswith(SPARED)]
        tab.page.evaluate("ask.close()")
        if roll < 0.3 and labels:
            tab.tap(rng.choice(labels))
        elif roll < 0.7:
            (tab.page.keyboard.down if rng.chance(0.6) else tab.page.keyboard.up)(
                rng.choice(KEYS.split()[:-3])
            )
        elif roll < 0.94:
            tab.swipe(*points, samples=2)
        elif roll < 0.97:
            tab.resize(*rng.choice(SIZES))
        else:
            tab.page.evaluate("dispatchEvent(new Event('blur'))")
        if minutes and (elapsed := (time.monotonic() - began) / 60) > reports:
            reports += 1
            tab.cdp.send("HeapProfiler.collectGarbage")
            script, python = (
                tab.cdp.send("Runtime.getHeapUsage")["usedSize"],
                tab.page.evaluate("heap.buffer.byteLength"),
            )
            print(f"{elapsed:.0f} min: Python {python >> 20} MB, JavaScript {script >> 20} MB")
        if move > 80 and time.monotonic() - began > 60 * minutes:
            break
    print(sorted(seen))
    assert len(seen) > 1
