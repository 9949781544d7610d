"""Fingers, keys and gamepads, from the browser's events to the game's intents."""

from itertools import permutations

from tests.probe import heard

PADS = "window.pads = []; navigator.getGamepads = () => pads;"


def test_three_fingers_keep_their_jobs_in_whatever_order_they_lift(play):
    tab = play("?scene=probe")
    jobs = {0: "right", 5: "a", 9: None}
    for round_number, order in enumerate(permutations(jobs), 1):
        tab.finger_down(60, 240, 0)
        tab.finger_down(340, 240, 5)
        tab.finger_down(200, 100, 9)
        tab.finger_move(200, 170, 9)
        state = tab.step()
        assert state["held"] == ["right", "a"]
        assert len(state["strokes"]) == round_number
        assert len(set(state["strokes"][-1][::2])) == 1  # straight down, never across to another finger
        for lifted, finger in enumerate(order, 1):
            tab.finger_up(finger)
            assert set(tab.step()["held"]) == {jobs[other] for other in order[lifted:]} - {None}

    script = """([type, pointerId, clientX]) => canvas.dispatchEvent(
        new PointerEvent(type, { pointerId, clientX, clientY: 240, pointerType: "touch" }))"""
    tab.page.evaluate(script, ["pointerdown", 2147483647, 60])  # ids such as iOS gives
    tab.page.evaluate(script, ["pointerdown", -5, 340])
    assert tab.step()["held"] == ["right", "a"]
    tab.page.evaluate(script, ["pointerup", 2147483647, 60])
    assert tab.step()["held"] == ["a"]
    tab.page.evaluate(script, ["pointerup", -5, 340])

    tab.finger_down(60, 240)
    assert tab.step()["held"] == ["right"]
    tab.cdp.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    assert tab.step()["held"] == []


def test_a_tap_counts_once_and_losing_focus_lets_go_and_pauses(play):
    tab = play("?scene=run&seed=1")
    tab.tap("Pause")
    tab.step(30)
    resume = tab.place("Resume")
    tab.touch(*resume)
    tab.page.mouse.click(*resume)  # the echo of that tap, which would be a jump
    assert tab.step(5)["hero"]["y"] == 0
    tab.step(45)
    tab.page.mouse.click(*resume)
    assert tab.step(3)["hero"]["y"] < 0

    tab.page.keyboard.down("ArrowRight")
    in_air = tab.step()
    assert in_air["held"] == ["right"]
    tab.page.evaluate("dispatchEvent(new Event('blur'))")
    back = tab.step(ms=600_000)
    assert (back["paused"], back["held"], back["hero"]) == (True, [], in_air["hero"])
    assert tab.tap("Resume")["held"] == []
    assert tab.step(ms=600_000)["tick"] <= back["tick"] + 6


def test_keys_go_by_position_and_gamepads_come_and_go(play):
    tab = play("?scene=probe", script=PADS)
    tab.cdp.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyA", "key": "q"})  # on AZERTY
    state = tab.step()
    assert (state["held"], heard(state, "Key")[-1]["label"]) == (["left"], "q")
    tab.cdp.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": "KeyA", "key": "q"})

    def plug(slot, *axes, pressed=()):
        buttons = [{"pressed": number in pressed} for number in range(17)]
        pad = {"index": slot, "connected": True, "mapping": "standard", "buttons": buttons, "axes": axes}
        tab.page.evaluate("(plugged) => { pads = plugged }", [None] * slot + [pad])
        return tab.step()["held"]

    assert plug(0, 0.1, 0.1) == []
    assert plug(0, 0, 0, pressed=[15]) == ["right"]
    tab.page.evaluate("pads = [null]")
    assert tab.step()["held"] == []
    assert plug(2, -1, 0, pressed=[0]) == ["left", "a"]


def test_a_pad_with_no_mapping_works_the_menus_and_plays(play):
    tab = play(script=PADS)

    def press(*buttons, cross=(0, 0)):
        """An Xbox pad on Linux: its triggers rest at -1, and its cross is the last two axes."""
        pad = {"index": 0, "connected": True, "mapping": "", "axes": [0, 0, -1, 0, 0, -1, *cross]}
        pad["buttons"] = [{"pressed": number in buttons} for number in range(11)]
        tab.page.evaluate("(pad) => { pads = [pad] }", pad)
        return tab.step()

    assert press()["held"] == []
    assert press(0)["scene"] == "run"
    assert press(cross=(-1, 0))["held"] == ["left"]
    assert press(7)["paused"]
    for _ in range(6):  # down to the menu's last button
        press(cross=(0, 1))
        press()
    assert press(0)["scene"] == "title"
