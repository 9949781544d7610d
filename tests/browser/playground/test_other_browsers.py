"""A newcomer's first minute in WebKit and Firefox, with real clicks and keys."""

import time
from contextlib import ExitStack

import pytest

from tests.browser import headed
from tests.browser.playground.test_editing import WALKER
from tests.browser.tab import PATIENCE_MS

TELLING = WALKER.replace("    def report", '        print("at", self.x)\n\n    def report')


@pytest.mark.slow
@pytest.mark.parametrize("browser_command", [headed.webkit, headed.firefox], ids=["webkit", "firefox"])
def test_a_number_is_changed_and_the_slider_goes_back(
    browser_command, server, playground_site, display, tmp_path
):
    def text_of(selector):
        return tab.frame.evaluate("(it) => document.querySelector(it)?.textContent ?? ''", selector)

    def until(condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, (text_of("#problem"), text_of("#clock"))
            time.sleep(0.1)

    def click(selector, across=0.5):
        box = tab.frame.evaluate(
            "(it) => document.querySelector(it).getBoundingClientRect().toJSON()", selector
        )
        tab.xdotool(
            "mousemove",
            round(left + box["x"] + across * box["width"]),
            round(top + box["y"] + 20),
            "click",
            1,
        )

    def x():
        return int(text_of("#output > :last-child").removeprefix("at ") or -1)

    def write(text):
        click(".cm-scroller")
        tab.xdotool("sleep", 0.3, "key", "ctrl+a", "sleep", 0.2)
        paste = """(text) => {
            const clipboardData = { getData: () => text };
            const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
            document.querySelector(".cm-content").dispatchEvent(event);
        }"""
        tab.frame.evaluate(paste, text)

    with ExitStack() as stack:
        address = "make/#example=starter"
        tab = headed.HeadedTab(
            stack, browser_command, server, playground_site, display[0], tmp_path, address, is_live=True
        )
        until(lambda: text_of("#clock") not in ("", "0.00 s"))
        tab.frame.evaluate("void (document.querySelector('iframe').style.pointerEvents = 'none')")
        left, top = tab.corner()
        tab.frame.evaluate("void (document.querySelector('iframe').style.pointerEvents = '')")
        write(TELLING)
        until(lambda: x() == 0)
        click("iframe")
        tab.xdotool("sleep", 0.3, "keydown", "Right")
        until(lambda: x() > 30)
        tab.xdotool("keyup", "Right", "sleep", 1)
        walked = x()
        write(TELLING.replace("SPEED = 1", "SPEED = 3"))
        until(lambda: x() == 3 * walked)
        click("#time", 0.03)
        until(lambda: float(text_of("#clock").split()[0]) < 1)
        click("#play")
        until(lambda: x() == 0)
