"""The canvas's size and sharpness, the safe area, and where a pointer lands."""

import io

import pygame
import pytest

from game.formats.level import DISTRICTS, Level
from game.formats.link import write_link
from tests.probe import corners_are_sharp, heard

# Counts the pixels of every bitmap and offscreen canvas that the page holds.
COUNT_PIXELS = """{
    window.held = { pixels: 0, largest: 0 };
    const { transferToImageBitmap } = OffscreenCanvas.prototype, { close } = ImageBitmap.prototype;
    OffscreenCanvas.prototype.transferToImageBitmap = function () {
        held.pixels += this.width * this.height;
        held.largest = Math.max(held.largest, this.width * this.height);
        return transferToImageBitmap.call(this);
    };
    ImageBitmap.prototype.close = function () {
        held.pixels -= this.width * this.height;
        close.call(this);
    };
}"""


def is_smoothed(tab):
    return tab.page.evaluate("getComputedStyle(canvas).imageRendering") != "pixelated"


def set_screen(tab, width, height, ratio):
    metrics = {"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": False}
    tab.cdp.send("Emulation.setDeviceMetricsOverride", metrics)
    tab.wait_for(f"devicePixelRatio === {ratio} && innerWidth === {width}")
    return tab.step()


def test_the_canvas_has_a_pixel_for_every_device_pixel(play):
    tab = play("?scene=probe", size=(400, 240), ratio=2.625)
    assert tab.picture().size == (1050, 630)
    for width, height, ratio in (400, 240, 1), (240, 400, 2), (400, 240, 3):
        set_screen(tab, width, height, ratio)
        assert tab.picture().size == (width * ratio, height * ratio)
        assert corners_are_sharp(tab.picture())
        tab.step()
        assert not is_smoothed(tab)  # which would change no pixel, and is slow with no GPU

    set_screen(tab, 2560, 1440, 3)
    width, height = tab.page.evaluate("[canvas.width, canvas.height]")
    assert 16_000_000 < width * height <= 16_777_216  # the most that iOS allows
    tab.step()
    assert is_smoothed(tab)


@pytest.mark.parametrize("ratio", [0.75, 2.625])
@pytest.mark.slow
def test_a_fractional_ratio_is_sharp_on_the_screen_itself(launch, server, ratio):
    """An emulated ratio is scaled after layout, so this takes a browser that really has one."""
    with launch(f"--force-device-scale-factor={ratio}", "--window-size=1001,701") as scaled:
        page = scaled.new_page(no_viewport=True)
        page.goto(server.home + "?scene=probe&resolution=full")
        page.locator("#cover").wait_for(state="hidden", timeout=90_000)
        state = page.evaluate("skyslice.state()")
        shot = pygame.image.load(io.BytesIO(page.screenshot()))
        size = page.evaluate("[canvas.width, canvas.height]")
        assert corners_are_sharp(shot.subsurface((0, 0), size))
        assert [event["pixel_ratio"] for event in heard(state, "Resized")] == [ratio]


def check_that_text_stays_sharp(play):
    tab = play("?scene=run&seed=1&resolution=auto", size=(844, 390), ratio=2)
    tab.tap("Pause")
    button = next(each for each in tab.step(30)["buttons"] if each["label"] == "Main menu")
    label = pygame.Rect([2 * button[side] for side in "xywh"]).inflate(-40, -24)

    def letters():
        shot = pygame.image.load(io.BytesIO(tab.page.screenshot())).subsurface(label)
        return pygame.mask.from_threshold(shot, "white", (60, 60, 60))

    whole = letters()
    for _ in range(12):  # late, but the quick frames show that the display is not saving power
        tab.step(2, ms=90)
        tab.step()
    assert tab.picture().size == (844, 390)
    lifted = letters()
    shifts = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    assert max(whole.overlap_area(lifted, shift) for shift in shifts) > 0.8 * whole.count() > 500
    assert (
        pygame.mask.from_threshold(tab.picture(), "white", (60, 60, 60)).overlap_area(
            pygame.Mask((label.w // 2, label.h // 2), fill=True), (label.x // 2, label.y // 2)
        )
        < 0.05 * whole.count()
    )  # the frame itself has no letters there

    assert tab.tap("Main menu")["scene"] == "title"  # a finger goes through them
    tab.tap("Settings", "Resolution: Auto")
    tab.step(2)
    assert tab.picture().size == (1688, 780) and tab.page.locator("#sharp-text canvas").count() == 0


def test_text_stays_sharp_when_the_frame_has_fewer_pixels(play):
    check_that_text_stays_sharp(play)


def test_a_line_that_comes_back_keeps_its_canvas_and_few_wait_unseen(play):
    tab = play("?scene=probe")
    show = """(texts) => {
        const line = { font: "Game", size: 20, left: 9, baseline: 40, width: 30, colour: "#fff", alpha: 1 };
        skykitPage.sharpText.show(texts.map((text) => ({ ...line, text })));
        const all = [...document.querySelectorAll("#sharp-text canvas")];
        for (const each of all) each.title ||= String((window.made = (window.made ?? 0) + 1));
        const seen = all.filter((each) => each.checkVisibility({ visibilityProperty: true }));
        return [seen.map((each) => each.title), all.length];
    }"""
    assert tab.page.evaluate(show, ["7", "7"]) == [["1", "2"], 2]
    assert tab.page.evaluate(show, ["8"]) == [["3"], 3]
    assert tab.page.evaluate(show, ["7"]) == [["1"], 3]
    for score in range(100, 140):
        seen, kept = tab.page.evaluate(show, [str(score)])
    assert (len(seen), kept) == (1, 25)
    assert tab.page.evaluate(show, []) == [[], 0]


def test_a_pointer_lands_where_it_is_after_the_canvas_moves(play):
    tab = play("?scene=probe", size=(640, 480), ratio=1.5)
    tab.page.evaluate("""() => {
        Object.assign(canvas.style, { left: "100px", top: "60px" });
        canvas.style.setProperty("width", "400px", "important");
        canvas.style.setProperty("height", "300px", "important");
    }""")
    tab.step()
    assert tab.picture().size == (600, 450)
    for x, y in (2, 2), (200, 150), (397, 297), (2, 297):
        finger = heard(tab.touch(x + 100, y + 60), "Pointer")[-1]
        assert (finger["x"], finger["y"]) == pytest.approx((x, y), abs=1)
    tab.page.mouse.click(300, 160)
    mouse = heard(tab.step(), "Pointer")[-1]
    assert (mouse["x"], mouse["y"], mouse["touch"]) == (200, 100, False)


@pytest.mark.slow
def test_buttons_keep_clear_of_the_notch_and_bitmaps_level_off_through_rotations(play):
    tab = play(size=(844, 390), script=COUNT_PIXELS)
    held = []
    for turn in range(6):
        wide = turn % 2 == 0
        width, height = (844, 390) if wide else (390, 844)
        side, top = (47, 0) if wide else (0, 47)
        insets = {"left": side, "right": side, "top": top, "bottom": 21}
        tab.cdp.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        for button in tab.resize(width, height)["buttons"]:
            assert side <= button["x"] <= width - side - button["w"]
            assert top <= button["y"] <= height - 21 - button["h"]
        assert tab.picture().size == (width, height)
        tab.step(12, ms=0)  # panels past the edge are rasterised one to a frame
        held.append(tab.page.evaluate("held.pixels"))
    assert 0 < held[-1] <= 1.1 * held[1]
    assert tab.page.evaluate("held.largest") <= 16_777_216


@pytest.mark.slow
def test_a_restored_context_shows_the_same_frame_and_no_context_is_explained(play):
    tab = play("?scene=run&seed=1")
    tab.tap("Pause")
    tab.step(30)
    before = pygame.image.tobytes(tab.picture(), "RGB")
    tab.page.evaluate("""() => {
        canvas.dispatchEvent(new Event("contextlost"));
        canvas.getContext("2d").reset();
        canvas.dispatchEvent(new Event("contextrestored"));
    }""")
    assert pygame.image.tobytes(tab.picture(), "RGB") != before
    tab.step(ms=0)
    assert pygame.image.tobytes(tab.picture(), "RGB") == before

    tab.page.evaluate("""() => {
        OffscreenCanvas.prototype.getContext = () => null;
        canvas.dispatchEvent(new Event("contextrestored"));
        testClock.step(1, 0);
    }""")
    assert "no memory left for pictures" in tab.failure()


@pytest.mark.slow
def test_bitmaps_stay_within_their_budget_through_fifty_large_levels_and_rotations(play):
    tab = play("?scene=ball", size=(320, 200), ratio=3, script=COUNT_PIXELS)
    rows, held = ("." * 1000,) * 40 + ("..@".ljust(1000, "."),) + ("#" * 1000,) * 59, []
    for turn in range(50):
        link = write_link(Level(rows, str(turn), DISTRICTS[turn % 3]), None)
        if turn % 5 == 0:
            tab.resize(*((200, 320) if turn % 2 else (320, 200)))
        tab.page.evaluate(
            "(link) => new Promise((done) => { onhashchange = done; location.hash = link; })", link
        )
        assert tab.step(2, ms=0)["hero"] == {"x": 80, "y": 41 * 32}
        held.append(tab.page.evaluate("held.pixels"))
    assert 0 < max(held[30:]) <= 1.1 * max(held[:30]) < 32_000_000
    assert tab.page.evaluate("held.largest") <= 16_777_216
