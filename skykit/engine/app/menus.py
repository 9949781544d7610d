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
        stage, _ = self.stage, self.stage.gettext
        left, _top, right, bottom = stage.ui.safe
        words = _("Paused. Tap to go on") if stage.device == "touch" else _("Paused. Press a key or click")
        width = min(right - left - 16, max(280, stage.measure(words, 17) + 32))
        size = min(17, 17 * (width - 24) / stage.measure(words, 17))
        note = Element((left + right - width) / 2, bottom - 60, width, 40, words, size, radius=20)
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
    """Lets the player choose a key for each of the project's actions. Several players each have a page."""

    title = "Keys"
    labels: Mapping[str, str] = {}
    """What to call actions, such as `{"a": "Jump"}`. These come first, and the rest go by their names."""
    _reserved: tuple[str, ...] = ("Tab", "F3", "F4", "F11")
    _prompt, _waiting_for = "...", ""
    _player = 0  # whose keys are shown, once one is chosen
    _news = ""  # always two lines, so that the buttons stay put

    def note(self) -> str:
        _ = self.stage.gettext
        if self._waiting_for:
            words = _("Press a key for {action}.\nEscape leaves it as it is.")
            return words.format(action=self._label(self._waiting_for))
        return self._news or _("Choose an action,\nthen press its new key.")

    def rows(self) -> list[list[Button]]:
        bindings = self.stage.bindings
        actions = [each for each in {**self.labels, **bindings.keys} if each in bindings.keys]
        rows: list[list[Button]] = []
        if players := sorted({number for number, _ in bindings.owners.values()}):
            shown = self._player or players[0]
            rows.append([self._tab(number, number == shown) for number in players])
            own = [f"player_{shown}_{each}" for each in actions if each in bindings.keys_of(shown)]
            actions = own + [each for each in actions if bindings.keys[each] and each not in bindings.owners]
        for action in actions:
            value = self._prompt if action == self._waiting_for else self._key(action)
            rows.append(
                [Button(text=self._name(action), value=value, on_tap=partial(self._wait_for, action))]
            )
        words = self.stage.gettext("Use the defaults")
        return [*rows, [Button(text=words, on_tap=self._use_defaults, destructive=True)]]

    def intercept(self, event: Event) -> bool:
        if self._waiting_for and isinstance(event, Key) and event.down:
            if event.code in self._reserved:
                words = self.stage.gettext("{key} has a job of its own.\nTry another key.")
                self._news = words.format(key=event.code)
            elif event.code != "Escape":
                self._rebind(self._waiting_for, event.code)
            self._wait_for("")
            return True
        if self._waiting_for and isinstance(event, Pointer) and event.phase == "down":
            self._wait_for("")
        return False

    def _tab(self, number: int, is_shown: bool) -> Button:
        def show() -> None:
            self._player = number
            self._wait_for("")

        return Button(text=self._player_name(number), style="primary" if is_shown else "plain", on_tap=show)

    def _player_name(self, number: int) -> str:
        return self.stage.gettext("Player {number}").format(number=number)

    def _name(self, action: str) -> str:
        _, action = self.stage.bindings.owners.get(action, (0, action))
        return self.stage.gettext(self.labels.get(action) or button_label(action))

    def _label(self, action: str) -> str:
        owner = self.stage.bindings.owners.get(action)
        return f"{self._name(action)} ({self._player_name(owner[0])})" if owner else self._name(action)

    def _key(self, action: str) -> str:
        return self.stage.gettext(self.stage.bindings.name(action))

    def _wait_for(self, action: str) -> None:
        self._waiting_for = action
        self.refresh()

    def _rebind(self, action: str, code: str) -> None:
        bindings = self.stage.bindings
        before = dict(bindings.keys)
        self.stage.bind_keys(action, (code, *(each for each in before[action] if each in _KEPT_CODES)))
        words = self.stage.gettext("{action} is now {key}.")
        self._news = words.format(action=self._label(action), key=self._key(action)) + "\n"
        for other in [other for other in before if other != action and code in before[other]][-1:]:
            self._report_swap(other)

    def _report_swap(self, action: str) -> None:
        words = self.stage.gettext("{action} had it, and is now {key}.")
        self._news += words.format(action=self._label(action), key=self._key(action))

    def _use_defaults(self) -> None:
        stage = self.stage
        stage.settings.reload()
        for action, codes in stage.project.bindings().keys.items():
            stage.settings.pop(f"keys.{action}", None)
            if stage.setting(f"keys.{action}"):  # `default_settings` has others
                stage.settings[f"keys.{action}"] = list(codes)
        stage.settings.flush()
        stage.apply_settings()
        self._news = self.stage.gettext("Every key is back to its default.") + "\n"
        self._wait_for("")


class LanguageMenu(Card):
    """Lets the player choose among the project's `languages`. The pause menu opens it, and so can a title."""

    title = "Language"

    def rows(self) -> list[list[Button]]:
        def button(code: str, name: str) -> Button:
            choose = partial(self._choose, code)
            return Button(
                text=name, style="primary" if code == self.stage.language else "plain", on_tap=choose
            )

        return [[button(*language)] for language in self.stage.project.languages.items()]

    def _choose(self, code: str) -> None:
        self.stage.choose_language(code)
        self.close()


class PauseMenu(Card):
    """Resume, the volumes, the keys and the display. Give a subclass as `Project(pause_menu=...)`."""

    title = "Paused"
    has_back = False
    keys_menu = KeysMenu
    """The card that Keys opens."""
    _always_has_music = False

    def rows(self) -> list[list[Button]]:
        stage, _ = self.stage, self.stage.gettext
        buttons = [
            Button(text=_("Resume"), style="primary", on_tap=self.close),
            self._volume(_("Sound"), "effects", stage.effects_volume),
        ]
        if stage.has_music or self._always_has_music:
            buttons.append(self._volume(_("Music"), "music", stage.music_volume))
        if stage.device != "touch":
            buttons.append(Button(text=_("Keys"), on_tap=lambda: self.open(self.keys_menu(stage))))
        buttons += display_buttons(self)
        if stage.update_ready:
            buttons.append(
                Button(text=_("Update the game"), on_tap=lambda: stage.platform.request(ApplyUpdate()))
            )
        return [[button] for button in buttons]

    def _volume(self, label: str, setting: str, volume: float) -> Slider:
        def choose(percent: int) -> None:
            self.stage.settings[setting] = percent / 100
            self.stage.apply_settings()

        return Slider(text=label, amount=round(volume * 100), on_change=choose)


def display_buttons(menu: Scene) -> list[Button]:
    """Resolution, with Fullscreen and Language where there is a choice, for a settings menu of your own."""
    stage, is_full, _ = menu.stage, menu.stage.preferences.fullscreen, menu.stage.gettext

    def switch_resolution() -> None:
        stage.full_resolution = not stage.full_resolution
        menu.refresh()

    fullscreen = Button(text=_("Fullscreen"), value=_("On") if is_full else _("Off"))
    fullscreen.on_tap = partial(stage.platform.request, SetFullscreen(not is_full))
    resolution = Button(text=_("Resolution"), value=_("Full") if stage.full_resolution else _("Auto"))
    resolution.on_tap = switch_resolution
    buttons = [fullscreen, resolution] if stage.preferences.has_fullscreen else [resolution]
    if len(stage.project.languages) > 1:
        language = Button(text=_("Language"), value=stage.project.languages[stage.language])
        language.on_tap = lambda: stage.push(LanguageMenu(stage))
        buttons.append(language)
    return buttons
