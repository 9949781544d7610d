"""The stage, plus what Skyslice adds to it: the profile, music, the date and the way between scenes."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from game.formats.level import Level
from game.formats.replay import read_replay, write_replay
from game.formats.save import Settings
from game.graphics.sounds import WorldSounds
from game.play.autosave import has_stored_game
from game.play.profile import Profile
from game.play.replays import run_replay
from game.play.settings import choice, entries_of
from game.scenes.launch import Launch
from skykit import Event, FormatError, LaunchOptions, Platform, Project, Rng, Scene, Stage, Today

Files = tuple[tuple[str, bytes], ...]  # each a name and its contents
TITLE_BOOKMARK = "title"  # like any bookmark, it takes a link out of the page's address


class Game(Stage):
    unsaved_warning = (
        "Some of your work is not saved. Export it from Settings > Saves, or close again to lose it."
    )
    copied_message = "Link copied. Send it to a friend."
    recording_contents = "your moves in the game that you were playing, and its level"

    def __init__(self, platform: Platform, project: Project, opening: LaunchOptions | None = None) -> None:
        super().__init__(platform, project, opening)
        self.launch = Launch.parse(self.opening.parameters)
        self.profile = Profile(platform, self.say)
        self.store = self.profile.store
        self.imported_settings = Settings()  # of the last file, for Saves to offer
        self.copied: Level | None = None  # the Workshop's clipboard, which outlives each level
        self.linked_scene: Scene | None = None  # what the last link opened
        self.world_sounds = WorldSounds(self.sound)
        self._later_seeds = Rng(self.opening.entropy)

    @property
    def reduced_motion(self) -> bool:
        chosen = choice(self, "reduced_motion")
        return self.preferences.reduced_motion if chosen == "auto" else chosen == "on"

    def new_seed(self) -> int:
        """A seed that was asked for is in `launch`, and so is the first game's alone."""
        return self._later_seeds.integer(0, 999_999)

    def play_music(self, track: str, volume: float = 1.0, layers: Mapping[str, float] | None = None) -> None:
        super().play_music(track, volume, layers)
        self.world_sounds.track = track

    def report(self) -> dict[str, Any]:
        return {"score": 0, "hero": None, "targets": []}

    def start(self) -> None:
        try:
            self.go(self.launch)
        except FormatError as error:
            self.go_home()
            self.say(str(error))

    def open(self, scene: Callable[..., Scene] | str, *arguments: Any, **options: Any) -> None:
        self.go(Launch(self.project.scene_name(scene)), *arguments, **options)

    def go(self, launch: Launch, *arguments: Any, **options: Any) -> None:
        """Open a scene by name. If it cannot be made, the one showing stays."""
        earlier, self.launch = self.launch, launch
        try:
            super().open(launch.scene or "title", *arguments, **options)
        except Exception:
            self.launch = earlier
            raise

    @contextmanager
    def saying_errors(self) -> Iterator[None]:
        """A `FormatError` ends this `with`, and the player is told its reason."""
        try:
            yield
        except FormatError as error:
            self.say(str(error))

    def go_home(self) -> None:
        self.go(Launch())

    def notice(self, event: Event) -> None:
        if isinstance(event, Today):
            self.profile.hear(event)
        super().notice(event)

    def open_link(self, fragment: str) -> None:
        import_module("game.scenes.files").open_link(self, fragment)

    def open_files(self, files: Files) -> None:
        import_module("game.scenes.files").open_files(self, files)

    @staticmethod
    def gather(path: str, read: Callable[[str], bytes]) -> Files:
        """A map comes with the tilesets and images that it names."""
        if not path.lower().endswith((".tmx", ".tmj", ".json")):
            return ()
        return tuple(import_module("game.formats.tiled.opening").gather(SimpleNamespace(read=read), path))

    def reopen(self, bookmark: str) -> None:
        if bookmark != TITLE_BOOKMARK:
            import_module("game.scenes.my_levels").reopen(self, bookmark)
        elif self.launch.scene and has_stored_game(self.store):
            self.go_home()  # the address would start another game in its place

    def recording(self) -> str | None:
        """The game being played, as the text of a `.replay` file, if one can hold it up to its last input."""
        recorder = getattr(next(iter(self.scenes), None), "recorder", None)
        return write_replay(recorder.recording()) if recorder and not recorder.is_full else None

    def replay(self, text: str | bytes) -> dict[str, Any]:
        return run_replay(read_replay(text), self.platform.read_asset)

    def apply_settings(self) -> None:
        self.profile.reload()
        self.default_settings = entries_of(self.profile.save.settings)
        super().apply_settings()

    def change_setting(self, name: str, value: object) -> None:
        self.settings[name] = value
        self.settings.flush()  # at once, as progress is


class GameScene(Scene):
    background = None
    pausable = False

    def __init__(self, game: Game) -> None:
        self.game = game
        super().__init__(game)

    def reload_bookmark(self) -> str:
        """A link stays in the address only while what it opened is showing."""
        linked = self.game.linked_scene
        return TITLE_BOOKMARK if linked and linked not in self.game.scenes else ""
