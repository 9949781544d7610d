"""Builds one host's page, plays a second of it in a browser, and says how that went.

    python .github/boot_page.py pygbag google-chrome

Unlike the tests, this lets the page reach the internet, where pygbag's runtime is.
"""

import shutil
import sys
import threading
import time

from playwright.sync_api import sync_playwright

from game.project import PROJECT
from skykit.tools.site.build import build_site
from skykit.tools.site.serve import SiteServer

PATIENCE = 180  # s

host, browser = sys.argv[1:]
server = SiteServer(0, build_site(PROJECT, host=host))
threading.Thread(target=server.serve_forever, daemon=True).start()

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which(browser)).new_page()
    page.on("console", lambda message: print(message.text, file=sys.stderr))
    page.goto(server.address)
    deadline = time.monotonic() + PATIENCE
    while not (state := page.evaluate("window.skyslice?.state()")) or state["frames"] < 60:
        if page.is_visible("#failure") or time.monotonic() > deadline:
            print(f"The {host} page did not play: {page.inner_text('#cover')} {page.text_content('#trace')}")
            sys.exit(1)
        page.wait_for_timeout(250)
    cost = state["python_ms"] + state["paint_ms"]
    print(f"The {host} page played {state['frames']} frames. Its last frame took {cost:.1f} ms.")
