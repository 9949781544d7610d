"""What Skykit shows over a paused game."""

from collections.abc import Sequence
from functools import partial

from skykit.engine.app.scene import Scene
from skykit.engine.events import Event, Key, Pointer
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.gui.elements import Button, Element, Slider
from skykit.engine.gui.touch_controls import button_label
from skykit.engine.input.input_map import Pressed, Signal
from skykit.engine.platform import ApplyUpdate, SetFullscreen

WIDTH, ROW, GAP, HEADING = 280.0, 44.0, 10.0, 48.0


class Waiting(Scene):
    """The player has gone to another window. The game stands still, in full view."""

    background = None
    pausable = False

    def layout(self) -> None:
        left, _, right, bottom = self.stage.ui.safe
        words = "Paused. Tap to go on" if self.stage.device == "touch" else "Paused. Press a key or click"
        note = Element((left + right - WIDTH) / 2, bottom - 60, WIDTH, 40, words, 17, radius=20)
        note.fill, note.fill_alpha, note.colour = self.stage.theme.panel, 0.9, self.stage.theme.ink
        self.gui.add(note)

    def intercept(self, event: Event) -> bool:
        is_key = isinstance(event, Key) and event.down and not event.code.startswith(("Alt", "Meta", "Tab"))
        if is_key or (isinstance(event, Pointer) and event.phase == "down"):
            self.stage.pop()
        return isinstance(event, Pointer)  # a key goes on to the game, so that it can be held at once

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed):
            self.stage.pop()


class _Menu(Scene):
    background = None
    pausable = False

    def show_rows(self, heading: str, rows: Sequence[Button]) -> None:
        """In as many columns as the window's height calls for."""
        left, top, right, bottom = self.stage.ui.safe
        most = max(1, int((bottom - top - HEADING - 24) // (ROW + GAP)))
        columns = -(-len(rows) // most)
        each = -(-len(rows) // columns)
        width = min(WIDTH, (right - left - 16) / columns - GAP)
        x = (left + right - columns * (width + GAP) + GAP) / 2
        y = (top + bottom - each * (ROW + GAP) + HEADING) / 2
        self.gui.add(Element(left, y - HEADING - 4, right - left, HEADING, heading, 28, self.stage.theme.ink))
        for at, row in enumerate(rows):
            row.x, row.y = x + at // each * (width + GAP), y + at % each * (ROW + GAP)
            row.width, row.height, row.size = width, ROW, 18 if width > 200 else 13
            self.gui.add(row)
        self.gui.focus = rows[0]

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and signal.actions & {"back", "pause"}:
            self.stage.pop()

    def draw(self, out: DrawList, blend: float) -> None:
        ui = self.stage.ui
        ui.enter(out)
        out.rect(0, 0, ui.width + 1, ui.height + 1, self.stage.theme.panel, 0.82)


class PauseMenu(_Menu):
    def layout(self) -> None:
        stage = self.stage
        rows = [
            Button(text="Resume", style="primary", on_tap=stage.pop),
            self._volume("Sound", "effects", stage.effects_volume),
            self._volume("Music", "music", stage.music_volume),
        ]
        if stage.device != "touch":
            rows.append(Button(text="Keys", on_tap=lambda: stage.push(KeysMenu(stage))))
        if stage.preferences.has_fullscreen:
            on = stage.preferences.fullscreen
            switch = partial(stage.platform.request, SetFullscreen(not on))
            rows.append(Button(text="Fullscreen", value="On" if on else "Off", on_tap=switch))
        rows.append(resolution_button(self))
        if stage.update_ready:
            rows.append(Button(text="Update the game", on_tap=partial(stage.platform.request, ApplyUpdate())))
        self.show_rows("Paused", rows)

    def _volume(self, label: str, setting: str, volume: float) -> Slider:
        def choose(percent: int) -> None:
            self.stage.settings[setting] = percent / 100
            self.stage.apply_settings()

        return Slider(text=label, amount=round(volume * 100), on_change=choose)


class KeysMenu(_Menu):
    _changing = ""

    def layout(self) -> None:
        bindings = self.stage.input.bindings
        rows = [
            Button(
                text=button_label(action),
                value="Press a key" if action == self._changing else bindings.name(action),
                on_tap=partial(self._ask, action),
            )
            for action in bindings.keys
        ]
        rows.append(Button(text="Reset", on_tap=self._reset, destructive=True))
        rows.append(Button(text="Back", on_tap=self.stage.pop))
        self.show_rows("Keys", rows)

    def intercept(self, event: Event) -> bool:
        if not (self._changing and isinstance(event, Key) and event.down):
            return super().intercept(event)
        if event.code != "Escape":
            bindings = self.stage.input.bindings
            before = dict(bindings.keys)
            kept = [code for code in before[self._changing] if code in ("Escape", "Pointer", "MouseRight")]
            bindings.assign(self._changing, (event.code, *kept))
            for action in [action for action, codes in bindings.keys.items() if codes != before[action]]:
                self.stage.settings[f"keys.{action}"] = list(bindings.keys[action])
                if action != self._changing:
                    self.stage.say(
                        f"{button_label(action)} had that key, and now has {bindings.name(action)}"
                    )
        self._ask("")
        return True

    def _ask(self, action: str) -> None:
        self._changing = action
        self.refresh()

    def _reset(self) -> None:
        for action in self.stage.input.bindings.keys:
            self.stage.settings.pop(f"keys.{action}", None)
        self.stage.apply_settings()
        self._ask("")


def resolution_button(menu: Scene) -> Button:
    def switch() -> None:
        menu.stage.full_resolution = not menu.stage.full_resolution
        menu.refresh()

    return Button(text="Resolution", value="Full" if menu.stage.full_resolution else "Auto", on_tap=switch)
