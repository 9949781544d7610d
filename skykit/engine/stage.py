"""What every scene shares: the platform, the window, input, sound, messages and the stack of scenes."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from skykit.engine.debug import DebugPanel
from skykit.engine.elements import Element, Theme, wrap_text
from skykit.engine.events import Preferences, Resized
from skykit.engine.input import Input
from skykit.engine.platform import Announce, Platform, PlaySound
from skykit.engine.viewport import Viewport

if TYPE_CHECKING:
    from skykit.engine.scene import Scene

MESSAGE_MS = 5000.0
_SEEN_MS = 1500.0  # after which a message goes with its scene


class Stage:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.screen = Resized(960, 540)
        self.ui = Viewport.for_interface(self.screen)
        self.preferences = Preferences()
        self.input = Input()
        self.debug = DebugPanel(platform.now_ms)
        self.theme = Theme()
        self.effects_volume = 1.0
        self.scenes: list[Scene] = []  # the last is on top, and alone hears input
        self.message: Element | None = None
        self._seen_message: Element | None = None
        self.measure: Callable[[str, float], float] = lru_cache(maxsize=1024)(platform.measure_text)

    def resize(self, screen: Resized) -> None:
        """A window with no area, as when minimised, keeps the last good size."""
        if screen.width >= 1 and screen.height >= 1:
            self.screen = Resized(screen.width, screen.height, screen.pixel_ratio or 1.0, screen.insets)
            self.ui = Viewport.for_interface(self.screen)
            for scene in self.scenes:
                scene.refresh()
            self._place_message()

    def push(self, scene: "Scene") -> None:
        self.release_input()
        self.scenes.append(scene)
        scene.refresh()
        scene.attach()

    def pop(self) -> None:
        self.release_input()
        self.scenes.pop().detach()
        if self.scenes:
            self.scenes[-1].refresh()

    def show(self, scene: "Scene") -> None:
        """Replace every scene with this one."""
        while self.scenes:
            self.scenes.pop().detach()
        if self.message is self._seen_message:
            self.message = None
        self.debug.forget_laps()
        self.debug.values.clear()
        self.push(scene)

    def release_input(self) -> None:
        self.input.release()
        for scene in self.scenes:
            scene.gui.release()

    def sound(self, name: str, volume: float = 1.0) -> None:
        if self.effects_volume > 0:
            self.platform.request(PlaySound(name, volume * self.effects_volume))

    def say(self, text: str) -> None:
        """Show a message at the top of the screen for a few seconds."""
        message = self.message = Element(
            text=text, size=16, line_height=21, padding=12, radius=14, fill=self.theme.panel, fill_alpha=0.94
        )

        def mark_seen() -> None:
            self._seen_message = message
            message.wait(MESSAGE_MS - _SEEN_MS - 300, lambda: message.fade_out(300))

        message.wait(_SEEN_MS, mark_seen)
        self._place_message()
        self.platform.request(Announce(text))

    def _place_message(self) -> None:
        if message := self.message:
            left, top, right, _ = self.ui.safe
            message.width = min(self.measure(message.text, message.size) + 36, right - left - 24, 520)
            lines = wrap_text(message.text, message.width - 24, message.size, self.measure)
            message.height = len(lines) * message.line_height + 24
            clear_of_corners = right - left - message.width > 240
            message.x = (left + right - message.width) / 2
            message.y = max(
                [top + (12 if clear_of_corners else 64), *(each.top_bar + 8 for each in self.scenes)]
            )
