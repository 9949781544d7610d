"""WebKit and Firefox on a real display, with real clicks and keys, and their own file pickers.

No WebDriver takes part, since a driven browser answers pickers itself and is lenient about gestures.
"""

import json
import os
import queue
import signal
import subprocess
import time
from pathlib import Path

from tests import needs
from tests.browser.tab import CLOCK, PATIENCE_MS, Tab

PATIENCE = PATIENCE_MS / 1000
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
REMOTE = b'<script type="module" async src="/remote.js"></script></head>'


def webkit(folder, port):
    """Debian's build of Safari's engine. The proxy takes whatever is asked of another host."""
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    browser = found[-1] if found else needs.missing("WebKit's MiniBrowser is not installed")
    return [browser, "--geometry=900x600", f"--proxy=http://127.0.0.1:{port}", "--ignore-host=127.0.0.1"]


def firefox(folder, port):
    proxy = {"type": 1, "failover_direct": False, "allow_bypass": False}
    proxy |= {"http": "127.0.0.1", "ssl": "127.0.0.1", "http_port": port, "ssl_port": port}
    settings = {f"network.proxy.{name}": value for name, value in proxy.items()} | {
        "browser.aboutwelcome.enabled": False,
        "browser.preonboarding.enabled": False,
        "browser.startup.homepage_override.mstone": "ignore",
        "datareporting.policy.dataSubmissionEnabled": False,
        "termsofuse.bypassNotification": True,
        "dom.storageManager.prompt.testing": True,
        "dom.storageManager.prompt.testing.allow": True,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines))
    return [needs.program("firefox-esr", "firefox"), "--no-remote", "--profile", folder]


class Remote:
    """The server's end of remote.js, with as much of Playwright's `Frame` as `Tab` uses."""

    def __init__(self, server):
        self._scripts, self._answers = queue.Queue(), queue.Queue()
        remote = self

        class Handler(server.RequestHandlerClass):
            def do_GET(self):
                if self.path.startswith("/remote/"):
                    self._send(200, remote._scripts.get().encode(), "text/javascript")
                elif self.path in ("/clock.js", "/remote.js"):
                    self._send(200, CLOCK.with_name(self.path[1:]).read_bytes(), "text/javascript")
                else:
                    super().do_GET()

            def do_POST(self):
                if self.path == "/remote/":
                    remote._answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self._send(200, b"")

        server.RequestHandlerClass = Handler

    def evaluate(self, script, given=None):
        call = f"const it = ({script}); return typeof it === 'function' ? it({json.dumps(given)}) : it;"
        self._scripts.put(f"export default async () => {{ {call} }}")
        answer = self._answers.get(timeout=PATIENCE + 10)
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def leave(self, address):
        """The page asks for no more scripts, so the next one goes to the page that follows it."""
        self._scripts.put(f"export default () => new Promise(() => location.assign({json.dumps(address)}))")

    def await_reload(self):
        """As `leave`, for a page that goes by itself."""
        self._scripts.put("export default () => new Promise(() => {})")

    def inner_text(self, selector):
        return self.evaluate("(selector) => document.querySelector(selector).innerText", selector)


class HeadedTab(Tab):
    """Its `touch` and `key` are X's own. The frame that follows each comes from the browser, as in play."""

    def __init__(self, stack, make_command, server, site, display, folder, address="", *, is_live=False):
        """A page that `is_live` keeps the browser's own clock."""
        self.frame, self._home = Remote(server), server.home
        scripts = (b"" if is_live else b'<script src="/clock.js"></script>') + REMOTE
        pages = {
            name: site[name].replace(b"</head>", scripts) for name in site if name.endswith("index.html")
        }
        server.publish(site | pages)
        self._environment = os.environ | {"DISPLAY": display, "HOME": str(folder), "NO_AT_BRIDGE": "1"}
        self._environment |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        command = [*make_command(folder, server.server_port), server.home + address]
        browser = subprocess.Popen(command, env=self._environment, start_new_session=True, **QUIET)
        stack.enter_context(browser)
        stack.callback(os.killpg, browser.pid, signal.SIGKILL)

    def go(self, address):
        self.frame.leave(self._home + address)
        return self.start()

    def xdotool(self, *words):
        return self._output("xdotool", *map(str, words))

    def touch(self, x, y, finger=0):
        left, top = self.corner()
        return self._gesture("pointerup", "mousemove", round(left + x), round(top + y), "click", 1)

    def swipe(self, start, end):
        left, top = self.corner()
        first, last = ((round(left + x), round(top + y)) for x, y in (start, end))
        self._gesture("pointerdown", "mousemove", *first, "mousedown", 1)
        return self._gesture("pointerup", "mousemove", *last, "sleep", 0.05, "mouseup", 1)

    def key(self, *names):
        """By X's names for them, such as "space" and "Return"."""
        return [self._gesture("keyup", "key", name) for name in names][-1]

    def pick(self, label, path):
        """Choose a file, and run the frame that receives it."""
        before = self.frame.evaluate("testClock.filesRead")
        self.choose(label, path)
        self.wait_for(f"testClock.filesRead > {before}")
        return self.step(2)

    def choose(self, label, path):
        """Tap a button, and paste a path into the picker that it opens."""
        page = self.xdotool("getactivewindow")
        self.tap(label)
        self._await(lambda: self.xdotool("getactivewindow") not in (page, ""), "no picker opened")
        copy = [needs.program("xclip"), "-selection", "clipboard"]
        subprocess.run(copy, input=bytes(path), env=self._environment, check=True, **QUIET)

        def is_closed():
            return self.xdotool("getactivewindow") == page

        def choose():  # more than once if need be, since a picker that has only just opened drops keys
            self.xdotool("sleep", 0.5, "key", "ctrl+l", "ctrl+a", "ctrl+v", "sleep", 0.5, "key", "Return")
            return any(is_closed() or time.sleep(0.1) for _ in range(80))

        self._await(choose, "the picker took no file")

    def clipboard(self):
        return self._output(needs.program("xclip"), "-o", "-selection", "clipboard")

    def _output(self, *command):
        done = subprocess.run(command, env=self._environment, capture_output=True, timeout=PATIENCE)
        return done.stdout.decode().strip()

    def _gesture(self, last_event, *words):
        self.frame.evaluate("(type) => void (window.frameAfter = testClock.stepAfter(type))", last_event)
        self.xdotool(*words)
        self.frame.evaluate("frameAfter")
        return self.step(0)

    def corner(self):
        """Where the page's top-left corner is on the display."""
        self.frame.evaluate("""() => {
            window.corner = undefined;
            onpointermove = ({ clientX, clientY }) => { corner = [clientX, clientY] };
        }""")
        nudges = iter(range(10**6))

        def moved():
            self._mouse = 400 + next(nudges) % 7, 400
            self.xdotool("mousemove", *self._mouse, "sleep", 0.1)
            return self.frame.evaluate("corner")

        self.xdotool("mousemove", 410, 410, "sleep", 0.1)
        x, y = self._await(moved, "the page is not under the pointer")
        return self._mouse[0] - x, self._mouse[1] - y

    def _await(self, condition, complaint):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, complaint
            time.sleep(0.05)
        return found
