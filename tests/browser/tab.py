"""One browser tab with the game in it, and a player's hands."""

import base64
import io
import time
from pathlib import Path

import pygame

from skykit import TICK_MS
from tests.fakes import is_too_soon

CLOCK = Path(__file__).with_name("clock.js")
PATIENCE_MS = 90_000  # only a hang takes this long


class Tab:
    """Time stands still between calls: a frame passes only in `step`, `until` and the gestures built on them.

    `page` is Playwright's page, and `frame` the document that holds the game.
    """

    def __init__(self, page):
        self.page, self.frame = page, page.main_frame
        self.cdp = page.context.new_cdp_session(page)
        self.not_found = []
        self._fingers = {}

    def wait_for(self, expression):
        """Wait in real time, with no frames, until some JavaScript is true. It may use `await`."""
        # Playwright's own `wait_for_function` needs eval, which the page's security policy forbids.
        self.frame.evaluate(f"""async () => {{
            for (const end = Date.now() + {PATIENCE_MS}; !({expression}); ) {{
                if (Date.now() > end) throw new Error("still waiting");
                await new Promise((resume) => setTimeout(resume, 20));
            }}
        }}""")

    def start(self):
        """Wait until the game has loaded, and run its first frame."""
        self.wait_for("window.testClock.ready() || document.querySelector('#cover[data-state=failed]')")
        self.step()
        return self

    def reload(self):
        self.page.reload()
        return self.start()

    def failure(self):
        """Wait for the page to give up, and return what it says, with its details."""
        self.wait_for("document.querySelector('#cover[data-state=failed]')")
        self.frame.evaluate("details.open = true")
        return self.frame.inner_text("#failure")

    def state(self):
        return self.frame.evaluate("skykit.state()")

    def labels(self):
        return [button["label"] for button in self.state()["buttons"]]

    def step(self, frames=1, ms=TICK_MS):
        """Let frames pass, and return the state. Fewer and longer ones (up to 68 ms) play faster."""
        script = """([frames, ms]) => {
            testClock.step(frames, ms);
            return cover.dataset.state === "failed" ? failure.textContent : skykit.state();
        }"""
        state = self.frame.evaluate(script, [frames, ms])
        assert not isinstance(state, str), state
        return state

    def until(self, condition, frames=1200, ms=TICK_MS):
        """Step until `condition(state)` holds, and return that state."""
        state = self.state()
        for _ in range(frames):
            if condition(state):
                return state
            state = self.step(ms=ms)
        raise AssertionError(f"still waiting: {state}")

    def soon(self, condition):
        """As `until`, for what the browser does in its own time. The game's clock stands still."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition(state := self.step(ms=0)):
            assert time.monotonic() < deadline, f"still waiting: {state}"
            self.frame.evaluate("new Promise((resume) => setTimeout(resume, 20))")
        return state

    def until_tick(self, tick):
        """As `until`, but much quicker, since it stays inside the page and paints few frames."""
        script = """([tick, ms]) => {
            for (let left = 10000, ahead; left && (ahead = tick - skykit.state().tick) > 0; left--) {
                testClock.step(1, ahead > 5 ? 4 * ms : ms);
            }
        }"""
        self.frame.evaluate(script, [tick, TICK_MS])
        state = self.step(0)
        assert state["tick"] == tick
        return state

    def key(self, *codes):
        """Press and release each in turn, a frame apart. To hold one, use `page.keyboard.down`."""
        for code in codes:
            self.page.keyboard.down(code)
            self.step()
            self.page.keyboard.up(code)
            self.step()

    def finger_down(self, x, y, finger=0):
        self._fingers[finger] = {"id": finger, "x": x, "y": y}
        self._touch("touchStart", self._fingers.values())

    def finger_move(self, x, y, finger=0):
        self._fingers[finger] = {"id": finger, "x": x, "y": y}
        self._touch("touchMove", self._fingers.values())

    def finger_up(self, finger=0):
        self._touch("touchEnd", [self._fingers.pop(finger)])

    def touch(self, x, y, finger=0):
        self.finger_down(x, y, finger)
        self.finger_up(finger)
        return self.step()

    def swipe(self, start, end, finger=0, samples=4):
        self.finger_down(*start, finger)
        for sample in range(1, samples + 1):
            self.finger_move(
                *(a + (b - a) * sample / samples for a, b in zip(start, end, strict=True)), finger
            )
            self.step()
        self.finger_up(finger)
        return self.step()

    def place(self, label):
        """The middle of the button whose label is, or else starts with, this, once it can be pressed."""
        buttons = [button for button in self.state()["buttons"] if button["label"].startswith(label)]
        assert buttons, f"no {label} among {self.labels()}"
        button = min(buttons, key=lambda button: len(button["label"]))
        middle = button["x"] + button["w"] / 2, button["y"] + button["h"] / 2
        self.until(lambda state: not is_too_soon(state, *middle), ms=68)
        return middle

    def tap(self, *labels):
        """Touch each button in turn."""
        return [self.touch(*self.place(label)) for label in labels][-1]

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.wait_for(f"innerWidth === {width} && innerHeight === {height}")
        return self.step()

    def drop(self, name, data):
        """Drop a file on the page, and run the frame that receives it."""
        script = """async ([name, base64]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
            canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }"""
        return self.receive_files(
            lambda: self.frame.evaluate(script, [name, base64.b64encode(data).decode()])
        )

    def pick(self, label, *paths):
        """Tap a button that opens the file picker, and choose these."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(label)
        return self.receive_files(lambda: chooser.value.set_files(paths), len(paths))

    def receive_files(self, hand_over, count=1):
        before = self.frame.evaluate("testClock.filesRead")
        hand_over()
        self.wait_for(f"testClock.filesRead >= {before + count}")
        return self.step()

    def download(self, label):
        """Tap a button that saves a file. Returns its name and contents."""
        with self.page.expect_download() as download:
            self.tap(label)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def picture(self):
        """The canvas's own pixels, as a pygame surface."""
        address = self.frame.evaluate("canvas.toDataURL()")
        return pygame.image.load(io.BytesIO(base64.b64decode(address.partition(",")[2])))

    def _touch(self, kind, points):
        self.cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})
