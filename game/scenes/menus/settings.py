"""Settings, and the card for moving saves in and out."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.formats.save import SWITCH
from game.identity import SLUG
from game.play.backup import export_profile
from game.scenes.menus.assist import AssistMenu
from game.scenes.menus.menu import Menu
from game.scenes.style import ICONS
from skykit import Button, FormatError, KeysMenu, PickFiles, SaveFile, Slider, display_buttons


class SettingsMenu(Menu):
    title = "Settings"

    def attach(self) -> None:
        self.game.apply_settings()
        self.refresh()

    def rows(self) -> list[list[Button]]:
        game = self.game
        assist = Button(text="Journey assist", on_tap=lambda: self.open(AssistMenu(game)))
        assist.value = "Off" if game.profile.save.settings.assist == "off" else "On"
        buttons = (
            self._volume("Effects", "effects"),
            self._volume("Music", "music"),
            self._choice("Touch pad", "touch_pad", SWITCH),
            self._choice("Reduced motion", "reduced_motion", SWITCH),
            assist,
            *display_buttons(self),
            Button(text="Keys", picture=ICONS["pencil"], on_tap=lambda: self.open(SavedKeysMenu(game))),
            Button(text="Saves", picture=ICONS["download"], on_tap=lambda: self.open(SavesMenu(game))),
        )
        return [[button] for button in buttons]

    def _volume(self, text: str, name: str) -> Slider:
        now = getattr(self.game.profile.save.settings, name)
        return Slider(text=text, amount=now, on_change=partial(self._set, name))

    def _choice(self, text: str, name: str, options: Sequence[str]) -> Button:
        now = getattr(self.game.profile.save.settings, name)
        following = options[(options.index(now) + 1) % len(options)]
        return Button(text=text, value=now.capitalize(), on_tap=lambda: self._set(name, following))

    def _set(self, name: str, value: object) -> None:
        self.game.profile.change_settings(**{name: value})
        self.game.apply_settings()
        self.refresh()


class SavedKeysMenu(Menu, KeysMenu):
    """Skyslice keeps the keys in its save, so that an export holds them."""

    labels: Mapping[str, str] = {"left": "Left", "right": "Right", "a": "Jump", "b": "Slash and run"}

    def rows(self) -> list[list[Button]]:
        rows = super().rows()
        rows[-1][0].picture = ICONS["again"]
        return rows

    def assign(self, action: str, codes: tuple[str, ...]) -> None:
        self._store({action: codes})

    def reset(self) -> None:
        self._store(self.game.profile.default_keys)

    def _store(self, keys: dict[str, tuple[str, ...]]) -> None:
        self.game.profile.change_settings(keys=keys, key_labels=self.game.bindings.labels.copy())
        self.game.apply_settings()


class SavesMenu(Menu):
    title = "Saves"

    def note(self) -> str:
        if self.game.profile.store.has_failures:
            return (
                "Storage has refused some of your progress or levels, and closing the game would lose them. "
                "An export holds them too. If storage is full, deleting levels makes room."
            )
        if self.game.preferences.temporary_storage:
            return (
                "This browser forgets your progress and levels when it closes. Export them before you go, "
                "and import the file next time."
            )
        return (
            "Progress is kept on this device, and browsers may erase it after a while. Export it to keep a "
            "copy or to move it. To import a save or open a replay, pick the file or drop it on the game."
        )

    def rows(self) -> list[list[Button]]:
        request = self.game.platform.request
        buttons = [
            Button(text="Export", picture=ICONS["download"], on_tap=self._export),
            Button(text="Import", picture=ICONS["upload"], on_tap=lambda: request(PickFiles())),
        ]
        if self.game.profile.has_settings_on_offer:
            text = "Use the file's settings"
            buttons.append(Button(text=text, picture=ICONS["gear"], on_tap=self._adopt, destructive=True))
        return [[button] for button in buttons]

    def _adopt(self) -> None:
        game = self.game
        game.profile.change_settings(**game.profile.imported_settings)
        game.profile.imported_settings = {}
        game.apply_settings()
        self.refresh()
        game.say("The file's settings are now in use.")

    def _export(self) -> None:
        try:
            self.game.platform.request(SaveFile(f"{SLUG}-save.json", export_profile(self.game.profile)))
        except FormatError as error:
            self.game.say(str(error))
