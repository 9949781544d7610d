"""The skyline's six layers, which can be pulled apart to show how fast each one goes."""

from game.graphics.skyline import Skyline, horizon_of, skyline_view
from game.scenes.game import Game
from game.scenes.lab.example import Example
from game.scenes.style import EDGE, FINGER, NIGHT, WHITE
from skykit import EASINGS, Button, DrawList, Viewport

CAMERA_SPEED = 180.0  # units/s
NAMES = ("Sky", "High clouds", "Far towers", "Low clouds", "Middle city", "Near city")
_TOP = 68.0  # interface units kept clear for the caption


class Layers(Example):
    caption = "Six layers, six speeds"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.skyline = Skyline()
        self.apart, self.spread = False, 0.0

    def fit(self) -> Viewport:
        return skyline_view(self.game.screen)

    def layout(self) -> None:
        super().layout()
        _, _, right, bottom = self.game.ui.safe
        text = "Put together" if self.apart else "Pull apart"
        button = Button(
            right - EDGE - 140, bottom - EDGE - FINGER - 4, 140, FINGER, text, 18, style="primary"
        )
        button.on_tap = self.toggle
        self.gui.focus = self.gui.add(button)

    def toggle(self) -> None:
        self.apart = not self.apart
        self.refresh()

    def animate(self, seconds: float) -> None:
        self.skyline.seconds += seconds
        self.skyline.phase = self.skyline.seconds / 130
        self.spread = min(1.0, max(0.0, self.spread + (seconds if self.apart else -seconds) / 0.7))

    def draw(self, out: DrawList, blend: float) -> None:
        skyline, ui = self.skyline, self.game.ui
        view = self.view.at(skyline.seconds * CAMERA_SPEED, 0)
        if not self.spread:
            skyline.draw(out, view.screen, view.x)
            return
        amount, horizon = EASINGS["easeInOutCubic"](self.spread), horizon_of(view)
        first = (ui.safe[1] + _TOP) * ui.scale / view.scale
        band = (view.height - first) / len(NAMES)
        out.space(view.pixel_scale)
        out.rect(0, 0, view.width + 1, view.height + 1, skyline.light.sky[3])
        skyline.draw_sky(out, view, horizon + (view.height - 50 - horizon) * amount)
        for number, strip in enumerate(skyline.strips):
            together, top = skyline.top_of(strip, horizon), first + band * (number + 1)
            bottom = view.height + (top + band - 3 - view.height) * amount
            lift = 0 if strip.haze is None else max(0, 130 - band)
            out.space(view.pixel_scale)
            out.clip(0, top * amount, view.width + 1, bottom - top * amount)
            skyline.draw_strip(out, view, number, together + (top - lift - together) * amount, bottom)
            out.unclip()
        for lane in range(1, len(NAMES) + 1):
            out.rect(0, first + band * lane - 3, view.width + 1, 3, NIGHT, amount)
        ui.enter(out)
        for number, name in enumerate(NAMES):
            self._label(out, name, number, (first + band * (number + 0.5)) * view.scale / ui.scale, amount)

    def _label(self, out: DrawList, name: str, number: int, y: float, alpha: float) -> None:
        text = f"{name}: fixed"
        if number:
            strip = self.skyline.strips[number - 1]
            text = f"{name}: {1 / (1 + strip.depth):.0%}"
            if strip.drift:
                text += f", drift {strip.drift:+g}"
        left, _, _, bottom = self.game.ui.safe
        x, y = left + EDGE, min(y, bottom - 14)
        out.rect(x, y - 14, self.game.measure(text, 14) + 24, 28, NIGHT, 0.8 * alpha, radius=14)
        out.text(text, x + 12, y, 14, WHITE, alpha)
