"""What the page's sound really plays: Chromium renders it, in an audio context that needs no speaker."""

import base64
from dataclasses import asdict

import numpy as np
import pytest

from skykit.tools.files import read_tree
from skykit.tools.site.sounds import as_mp3
from tests.browser.server import Server
from tests.checkout import ROOT
from tests.listening import FILES, RATE, SCRIPTS, check

RENDER = """async ([site, steps, rate]) => {
    const context = new OfflineAudioContext(2, steps.at(-1)[0] * rate, rate);
    Object.defineProperty(context, "state", { value: "running" });
    const resume = context.resume.bind(context);
    context.resume = async () => {};
    window.AudioContext = function () { return context; };
    performance.now = () => 0; // so that no effect is late, however slow the machine is
    const sound = new (await import("./js/canvas/sound.js")).Sound(site);
    dispatchEvent(new Event("keydown"));
    const methods = { PlaySound: "play", ChangeSound: "change", StopSound: "stop" };
    const ask = (requests) => Promise.all(requests.map(([type, request]) => sound[methods[type]](request)));
    await ask(steps[0][1]);
    for (const [at, asked] of steps.slice(1, -1)) context.suspend(at).then(() => ask(asked)).then(resume);
    const rendered = await context.startRendering();
    return [0, 1].map((side) => {
        const bytes = new Uint8Array(rendered.getChannelData(side).buffer);
        return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    });
}"""


@pytest.fixture(scope="module")
def render(browser):
    sounds = {name.partition(".")[0]: as_mp3(name, data) for name, data in FILES.items()}
    site = {
        "sounds": {name: f"{name}.mp3" for name in sounds},
        "loops": {name: mp3.loop for name, mp3 in sounds.items()},
    }
    files = {f"{name}.mp3": mp3.data for name, mp3 in sounds.items()} | read_tree(ROOT / "web/js", "js/")
    server, page = Server(files | {"index.html": b"<!doctype html>"}), browser.new_page()

    def render(script):
        page.goto(server.home)
        steps = [[at, [[type(each).__name__, asdict(each)] for each in asked]] for at, asked in script]
        sides = page.evaluate(RENDER, [site, steps, RATE])
        return np.column_stack([np.frombuffer(base64.b64decode(side), np.float32) for side in sides])

    yield render
    page.close()
    server.stop()


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_page_plays_what_is_asked(render, script):
    check(script, render(SCRIPTS[script]))
