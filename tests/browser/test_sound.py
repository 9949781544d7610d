"""Sound starts on a tap, survives interruptions, and never stands in the way of play."""

import pytest

# Notes each audio context, and each sound that starts.
LISTEN = """{
    window.contexts = [];
    window.sounds = [];
    window.AudioContext = class extends AudioContext {
        constructor() { super(); contexts.push(this); }
        // As iOS may after a phone call: nothing resumes it.
        interrupt() { Object.defineProperty(this, "state", { value: "interrupted" }); }
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
        sounds.push(this);
        start.apply(this, when);
    };
    window.music = () => sounds.filter(({ loop, buffer }) => loop && buffer.duration > 4);  // not the wind
    window.tracks = () => music().filter(({ context }) => context.state === "running").length;
}"""


def test_a_tap_starts_sound_and_restores_it_with_one_track(play, server):
    tab = play("?scene=probe", script=LISTEN)
    tab.touch(200, 150)
    tab.wait_for("tracks() === 1")
    tab.soon(lambda _: tab.tap("Effect") and tab.page.evaluate("sounds.some(({ loop }) => !loop)"))
    assert tab.page.evaluate("sounds.every(({ buffer }) => buffer.getChannelData(0).some((v) => v > 0.01))")
    assert not [name for name in server.asked if name.endswith(".ogg")]

    for interruption in "suspend()", "close()", "interrupt()":
        tab.page.evaluate(f"contexts.at(-1).{interruption}")
        assert tab.page.evaluate("tracks()") == 0
        tab.touch(200, 150)
        tab.wait_for("tracks() > 0")
        assert tab.page.evaluate("tracks()") == 1


@pytest.mark.parametrize(
    "fault",
    [
        "window.AudioContext = class { constructor() { throw new Error('refused'); } }",
        "BaseAudioContext.prototype.decodeAudioData = () => Promise.reject(new Error('cannot decode'))",
    ],
    ids=["refused", "undecodable"],
)
@pytest.mark.slow
def test_the_game_plays_silently_without_sound(play, fault):
    tab = play(script=LISTEN + fault)
    tab.tap("Run")
    tab.step(20)
    tab.touch(300, 200)
    assert tab.step(3)["hero"]["y"] < 0
    assert tab.page.evaluate("sounds.length") == 0


def test_a_run_loops_its_music_and_both_layers(play):
    tab = play("?scene=run", script=LISTEN)
    tab.touch(200, 150)
    tab.wait_for("tracks() === 3")
    lengths = tab.page.evaluate("music().map((s) => s.loopEnd - s.loopStart)")
    assert lengths == pytest.approx([16, 8, 16])
