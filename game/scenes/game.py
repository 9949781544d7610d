"""The stage, plus what Skyslice adds to it: the profile, music, the date and the way between scenes."""

from importlib import import_module

from game.formats.level import Level
from game.identity import ACCENT, NIGHT, VIOLET
from game.play.profile import Profile
from game.play.settings import bound_keys
from game.scenes import SCENES
from game.scenes.launch import Launch
from skykit import Rng, Scene, Stage
from skykit.engine.elements import Theme
from skykit.engine.platform import AskDate, Platform, PlayMusic


class Game(Stage):
    def __init__(self, platform: Platform, launch: Launch) -> None:
        super().__init__(platform)
        self.theme = Theme(panel=NIGHT, button=VIOLET, accent=ACCENT)
        self.launch = launch  # of the scene now showing
        self.profile = Profile(platform, self.say)
        self.today = ""
        self.update_ready = False
        self.copied: Level | None = None  # the Workshop's clipboard, which outlives each level
        self._seeds = Rng(launch.entropy)
        self._track = ""
        self.apply_settings()
        platform.request(AskDate())

    @property
    def reduced_motion(self) -> bool:
        choice = self.profile.save.settings.reduced_motion
        return self.preferences.reduced_motion if choice == "auto" else choice == "on"

    @property
    def device(self) -> str:
        """The device to give hints for: "touch", "mouse", "keyboard" or "gamepad"."""
        return self.input.device or ("touch" if self.preferences.touch_screen else "keyboard")

    def key_name(self, action: str) -> str:
        return self.input.bindings.name(action, self.device)

    def go(self, launch: Launch) -> None:
        """Open a scene by name. If it cannot be made, the one showing stays."""
        module, _, name = SCENES[launch.scene or "title"].partition(":")
        earlier, self.launch = self.launch, launch
        try:
            scene = getattr(import_module(module), name)(self)
        except Exception:
            self.launch = earlier
            raise
        self.show(scene)

    def go_home(self) -> None:
        self.go(Launch())

    def new_seed(self) -> int:
        return self._seeds.integer(0, 999_999)

    def play_music(self, track: str) -> None:
        self._track = track
        self.platform.request(PlayMusic(track, self.profile.save.settings.music / 100))

    def apply_settings(self) -> None:
        """Those that are stored now, by this tab or another."""
        self.profile.reload()
        settings, bindings = self.profile.save.settings, self.input.bindings
        self.effects_volume = settings.effects / 100
        bindings.keys = bound_keys(settings)
        bindings.labels = settings.key_labels | bindings.labels
        if self._track:
            self.play_music(self._track)


class GameScene(Scene):
    def __init__(self, game: Game) -> None:
        self.game = game
        super().__init__(game)
