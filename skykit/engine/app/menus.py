"""What Skykit shows over a paused game: the pause menu, and the menu for changing keys."""

from collections.abc import Mapping
from functools import partial

from skykit.engine.app.card import Card
from skykit.engine.app.scene import Scene
from skykit.engine.events import Event, Key, Pointer
from skykit.engine.gui.elements import Button, Element, Slider
from skykit.engine.gui.touch_controls import button_label
from skykit.engine.input.input_map import Pressed, Signal
from skykit.engine.platform import ApplyUpdate, SetFullscreen

_KEPT_CODES = ("Escape", "Pointer", "MouseRight")  # the menu could not give these back


class FocusPause(Scene):
    """Pauses the game, without covering it, while another window has the focus."""

    background = None
    pausable = False

    def layout(self) -> None:
        left, _, right, bottom = self.stage.ui.safe
        words = "Paused. Tap to go on" if self.stage.device == "touch" else "Paused. Press a key or click"
        note = Element((left + right) / 2 - 140, bottom - 60, 280, 40, words, 17, radius=20)
        note.fill, note.fill_alpha = self.stage.theme.panel, 0.9
        self.gui.add(note)

    def intercept(self, event: Event) -> bool:
        is_key = isinstance(event, Key) and event.down and not event.code.startswith(("Alt", "Meta", "Tab"))
        if is_key or (isinstance(event, Pointer) and event.phase == "down"):
            self.stage.pop()
        return isinstance(event, Pointer)  # a key goes on to the game, so that it can be held at once

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed):
            self.stage.pop()


class KeysMenu(Card):
    """Lets the player choose a key for each of the project's actions."""

    title = "Keys"
    labels: Mapping[str, str] = {}
    """What to call actions, such as `{"a": "Jump"}`. These come first, and the rest go by their names."""
    _reserved: tuple[str, ...] = ("Tab", "F3", "F4", "F11")
    _prompt, _waiting_for = "...", ""
    _news = "Choose an action,\nthen press its new key."  # always two lines, so that the buttons stay put

    def note(self) -> str:
        if self._waiting_for:
            return f"Press a key for {self._label(self._waiting_for)}.\nEscape leaves it as it is."
        return self._news

    def rows(self) -> list[list[Button]]:
        bindings, rows = self.stage.bindings, []
        for action in filter(bindings.keys.__contains__, {**self.labels, **bindings.keys}):
            if bindings.is_per_player(action):
                continue
            value = self._prompt if action == self._waiting_for else bindings.name(action)
            rows.append(
                [Button(text=self._label(action), value=value, on_tap=partial(self._wait_for, action))]
            )
        return [*rows, [Button(text="Use the defaults", on_tap=self._use_defaults, destructive=True)]]

    def intercept(self, event: Event) -> bool:
        if self._waiting_for and isinstance(event, Key) and event.down:
            if event.code in self._reserved:
                self._news = f"{event.code} has a job of its own.\nTry another key."
            elif event.code != "Escape":
                self._rebind(self._waiting_for, event.code)
            self._wait_for("")
            return True
        if self._waiting_for and isinstance(event, Pointer) and event.phase == "down":
            self._wait_for("")
        return False

    def assign(self, action: str, codes: tuple[str, ...]) -> None:
        """Give an action these keys, in `stage.settings`. Replace it and `reset` to store elsewhere."""
        bindings = self.stage.bindings
        before = dict(bindings.keys)
        bindings.assign(action, codes)
        for name, now in bindings.keys.items():
            if now != before[name]:
                self.stage.settings[f"keys.{name}"] = list(now)

    def reset(self) -> None:
        """Go back to the project's keys."""
        for action in self.stage.bindings.keys:
            self.stage.settings.pop(f"keys.{action}", None)
        self.stage.apply_settings()

    def _label(self, action: str) -> str:
        return self.labels.get(action) or button_label(action)

    def _wait_for(self, action: str) -> None:
        self._waiting_for = action
        self.refresh()

    def _rebind(self, action: str, code: str) -> None:
        bindings = self.stage.bindings
        before = dict(bindings.keys)
        self.assign(action, (code, *(each for each in before[action] if each in _KEPT_CODES)))
        self._news = f"{self._label(action)} is now {bindings.name(action)}.\n"
        for other in [other for other in before if other != action and code in before[other]][-1:]:
            self._report_swap(other)

    def _report_swap(self, action: str) -> None:
        self._news += f"{self._label(action)} had it, and is now {self.stage.bindings.name(action)}."

    def _use_defaults(self) -> None:
        self.reset()
        self._news = "Every key is back to its default.\n"
        self._wait_for("")


class PauseMenu(Card):
    """Resume, the volumes, the keys and the display. Give a subclass as `Project(pause_menu=...)`."""

    title = "Paused"
    has_back = False
    keys_menu = KeysMenu
    """The card that Keys opens."""
    _always_has_music = False

    def rows(self) -> list[list[Button]]:
        stage = self.stage
        buttons = [
            Button(text="Resume", style="primary", on_tap=self.close),
            self._volume("Sound", "effects", stage.effects_volume),
        ]
        if stage.has_music or self._always_has_music:
            buttons.append(self._volume("Music", "music", stage.music_volume))
        if stage.device != "touch":
            buttons.append(Button(text="Keys", on_tap=lambda: self.open(self.keys_menu(stage))))
        buttons += display_buttons(self)
        if stage.update_ready:
            buttons.append(
                Button(text="Update the game", on_tap=lambda: stage.platform.request(ApplyUpdate()))
            )
        return [[button] for button in buttons]

    def _volume(self, label: str, setting: str, volume: float) -> Slider:
        def choose(percent: int) -> None:
            self.stage.settings[setting] = percent / 100
            self.stage.apply_settings()

        return Slider(text=label, amount=round(volume * 100), on_change=choose)


def display_buttons(menu: Scene) -> list[Button]:
    """Fullscreen, where the device has it, and Resolution, for a settings menu of your own."""
    stage, is_full = menu.stage, menu.stage.preferences.fullscreen

    def switch_resolution() -> None:
        stage.full_resolution = not stage.full_resolution
        menu.refresh()

    fullscreen = Button(text="Fullscreen", value="On" if is_full else "Off")
    fullscreen.on_tap = partial(stage.platform.request, SetFullscreen(not is_full))
    resolution = Button(text="Resolution", value="Full" if stage.full_resolution else "Auto")
    resolution.on_tap = switch_resolution
    return [fullscreen, resolution] if stage.preferences.has_fullscreen else [resolution]
