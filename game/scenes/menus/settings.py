"""Settings, and the card for moving saves in and out."""

from collections.abc import Mapping

from game.formats.save import SWITCH, Settings
from game.identity import SLUG
from game.play.backup import export_profile
from game.play.settings import adopt, choice, on_offer, settings_of
from game.scenes.menus.assist import AssistMenu
from game.scenes.menus.menu import Menu
from game.scenes.style import ICONS
from skykit import Button, KeysMenu, PickFiles, SaveFile, Slider, display_buttons


class SettingsMenu(Menu):
    title = "Settings"

    def attach(self) -> None:
        self.game.apply_settings()
        self.refresh()

    def rows(self) -> list[list[Button]]:
        game = self.game
        assist = Button(text="Journey assist", on_tap=lambda: self.open(AssistMenu(game)))
        assist.value = "Off" if choice(game, "assist") == "off" else "On"
        buttons = (
            self._volume("Effects", "effects", game.effects_volume),
            self._volume("Music", "music", game.music_volume),
            self._switch("Touch pad", "touch_pad"),
            self._switch("Reduced motion", "reduced_motion"),
            assist,
            *display_buttons(self),
            Button(text="Keys", picture=ICONS["pencil"], on_tap=lambda: self.open(GameKeysMenu(game))),
            Button(text="Saves", picture=ICONS["download"], on_tap=lambda: self.open(SavesMenu(game))),
        )
        return [[button] for button in buttons]

    def _volume(self, text: str, name: str, now: float) -> Slider:
        return Slider(
            text=text, amount=round(100 * now), on_change=lambda percent: self._set(name, percent / 100)
        )

    def _switch(self, text: str, name: str) -> Button:
        now = choice(self.game, name)
        following = SWITCH[(SWITCH.index(now) + 1) % len(SWITCH)]
        return Button(text=text, value=now.capitalize(), on_tap=lambda: self._set(name, following))

    def _set(self, name: str, value: object) -> None:
        self.game.change_setting(name, value)
        self.game.apply_settings()
        self.refresh()


class GameKeysMenu(Menu, KeysMenu):
    labels: Mapping[str, str] = {"left": "Left", "right": "Right", "a": "Jump", "b": "Slash and run"}

    def rows(self) -> list[list[Button]]:
        rows = super().rows()
        rows[-1][0].picture = ICONS["again"]
        return rows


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
        if on_offer(self.game.imported_settings, self.game):
            text = "Use the file's settings"
            buttons.append(Button(text=text, picture=ICONS["gear"], on_tap=self._adopt, destructive=True))
        return [[button] for button in buttons]

    def _adopt(self) -> None:
        game = self.game
        adopt(game.imported_settings, game)
        game.imported_settings = Settings()
        self.refresh()
        game.say("The file's settings are now in use.")

    def _export(self) -> None:
        with self.game.saying_errors():
            data = export_profile(self.game.profile, settings_of(self.game))
            self.game.platform.request(SaveFile(f"{SLUG}-save.json", data))
