"""The playground's page, used as a maker would use it."""

import base64
import time
from pathlib import Path

from playwright.sync_api import expect

PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of Object.entries(files))
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], name));
    document.querySelector(".cm-content")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


class Editor:
    def __init__(self, page):
        self.page = page

    @property
    def game(self):
        return self.page.locator("iframe").element_handle().content_frame()

    @property
    def state(self):
        game = self.game  # none for a moment, as one project's frame gives way to the next
        return (game and game.evaluate("window.skykit?.state()")) or {}

    def until(self, condition):
        """Returns the state that met it."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not ((state := self.state) and condition(state)):
            assert time.monotonic() < deadline, (state, self.page.inner_text("#problem"))
            self.page.wait_for_timeout(30)
        return state

    def started(self):
        self.until(lambda state: state.get("tick", 0) > 0)
        return self

    def press(self, label):
        scope = self.page.locator("dialog") if self.page.locator("dialog").is_visible() else self.page
        scope.get_by_role("button", name=label, exact=True).first.click()

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def write(self, text):
        """In place of all that the open file holds."""
        self.page.locator(".cm-content").focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def replace(self, old, new):
        """By the editor's own search, since it shows only some of a long file."""
        self.page.locator(".cm-content").focus()
        self.page.keyboard.press("Control+f")
        self.page.keyboard.type(old)
        self.page.keyboard.press("Enter")
        self.page.keyboard.press("Escape")
        self.page.keyboard.insert_text(new)

    def drop(self, files):
        self.page.evaluate(DROP, {name: base64.b64encode(data).decode() for name, data in files.items()})

    def drop_folder(self, folder):
        """A page cannot make up a folder, so the browser itself drops it."""
        tools = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            tools.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})

    def saved(self):
        expect(self.page.locator("#status")).to_have_text("Saved")

    def download(self, label):
        self.press("Share")
        with self.page.expect_download() as download:
            self.press(label)
        self.press("Close")
        return Path(download.value.path()).read_bytes()

    def link(self):
        self.press("Share")
        link = self.page.get_by_role("textbox", name="The link").input_value()
        self.press("Close")
        return link
