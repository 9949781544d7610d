"""Settings, and the card for moving saves in and out."""

from collections.abc import Sequence

from game.formats.save import ASSISTS, SWITCH
from game.identity import SLUG
from game.play.backup import export_profile
from game.scenes.menus.card import Card
from game.scenes.menus.keys import KeysMenu
from game.scenes.style import ICONS
from skykit import Button
from skykit.engine.errors import FormatError
from skykit.engine.platform import PickFiles, SaveFile, SetFullscreen

VOLUMES = (0, 20, 40, 60, 80, 100)


class SettingsMenu(Card):
    title = "Settings"

    def attach(self) -> None:
        self.game.apply_settings()
        self.refresh()

    def rows(self) -> list[list[Button]]:
        game = self.game
        full = game.preferences.fullscreen
        fullscreen = Button(
            text="Fullscreen",
            value="On" if full else "Off",
            on_tap=lambda: game.platform.request(SetFullscreen(not full)),
        )
        buttons = (
            self._volume("Effects", "effects"),
            self._volume("Music", "music"),
            self._choice("Touch pad", "touch_pad", SWITCH),
            self._choice("Reduced motion", "reduced_motion", SWITCH),
            self._choice("Journey assist", "assist", ASSISTS),
            *([fullscreen] if game.preferences.has_fullscreen else []),
            Button(text="Keys", picture=ICONS["pencil"], on_tap=lambda: self.open(KeysMenu(game))),
            Button(text="Saves", picture=ICONS["download"], on_tap=lambda: self.open(SavesMenu(game))),
        )
        return [[button] for button in buttons]

    def _volume(self, text: str, name: str) -> Button:
        now = getattr(self.game.profile.save.settings, name)
        quieter = max((volume for volume in VOLUMES if volume < now), default=VOLUMES[-1])
        return Button(
            text=text,
            value=f"{now}%" if now else "Off",
            on_tap=lambda: self._set(name, quieter),
            on_adjust=lambda step: self._set(name, min(100, max(0, now + 20 * step))),
        )

    def _choice(self, text: str, name: str, options: Sequence[str]) -> Button:
        now = getattr(self.game.profile.save.settings, name)
        following = options[(options.index(now) + 1) % len(options)]
        return Button(text=text, value=now.capitalize(), on_tap=lambda: self._set(name, following))

    def _set(self, name: str, value: object) -> None:
        self.game.profile.change_settings(**{name: value})
        self.game.apply_settings()
        if name == "assist" and value == "no damage" and self.game.launch.scene == "journey":
            self.game.say("No damage applies from the next start of a level.")
        self.refresh()


class SavesMenu(Card):
    title = "Saves"

    def note(self) -> str:
        if self.game.profile.store.has_unsaved:
            return (
                "Storage has refused some of your progress or levels, and closing the game would lose them. "
                "An export holds them too. If storage is full, deleting levels makes room."
            )
        return (
            "Progress is kept on this device, and browsers may erase it after a while. Export it to keep a "
            "copy or to move it. To import a save or open a replay, pick the file or drop it on the game."
        )

    def rows(self) -> list[list[Button]]:
        request = self.game.platform.request
        return [
            [
                Button(
                    text="Export",
                    picture=ICONS["download"],
                    on_tap=self._export,
                )
            ],
            [Button(text="Import", picture=ICONS["upload"], on_tap=lambda: request(PickFiles()))],
        ]

    def _export(self) -> None:
        try:
            self.game.platform.request(SaveFile(f"{SLUG}-save.json", export_profile(self.game.profile)))
        except FormatError as error:
            self.game.say(str(error))
