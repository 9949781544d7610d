"""What a game tells Skykit about itself."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING
from zlib import crc32

from skykit.engine.app.stage import SceneMaker, Stage
from skykit.engine.errors import nearest
from skykit.engine.gui.elements import Theme
from skykit.engine.input.bindings import Bindings

if TYPE_CHECKING:
    from skykit.engine.gui.nine_slice import NineSlice

DEFAULT_FONT = "FredokaOne-Regular"


def _creating_file() -> str:
    return str(sys._getframe(2).f_globals.get("__file__", ""))  # past this function and `__init__`


@dataclass(frozen=True, kw_only=True)
class Project:
    """A game: its name, its first scene and whatever else is not as usual. `main.py` calls it `PROJECT`."""

    name: str
    """For the window, the page and the installed app."""
    start: SceneMaker | str
    """The first scene: a class, or a name in `scenes`."""
    scenes: Mapping[str, SceneMaker | str] = field(default_factory=dict)
    """Scenes by name, for `stage.open`, `--scene` and `?scene=`. "module:Class" is imported when shown."""
    pixel_art: bool = False
    """Never smooth a bitmap, and give each unit a whole number of the screen's pixels where there is room."""
    actions: Mapping[str, Sequence[str]] | None = None
    """Actions and their keys, as in `{"jump": ("Space", "PadA")}`. They replace "a", "b", "x" and "y"."""
    players: Sequence[Mapping[str, Sequence[str]]] = ()
    """The keys of each of up to four players, as in `[{"jump": "KeyW"}, {}]`. Any of them can use a pad."""
    description: str = ""
    """A sentence for link previews and the installed app."""
    icon: str = ""
    """A square picture's name. The default is "icon" if there is one, and otherwise the game's initial."""
    poster: str = ""
    """The picture behind the loading page. The default is "poster" if there is one."""
    font: str = DEFAULT_FONT
    """The usual font: the name of a file in `assets/font`."""
    colours: Theme = field(default_factory=Theme)
    """The colours of the page and the menus."""
    panel: "NineSlice | None" = None
    """Art for the ground of cards, dialogue boxes and panels."""
    languages: Mapping[str, str] = field(default_factory=dict)
    """Codes and names, as in `{"en": "English", "de": "Deutsch"}`. The game is written in the first."""
    pause_menu: bool | SceneMaker = True
    """Whether Skykit pauses the game and shows its menu; or your own, such as a subclass of `PauseMenu`."""
    slug: str = ""
    """The name in lower case, by default. It names the saves if `pyproject.toml` gives the game no `id`."""
    address: str = ""
    """Where the game is published. Links that are copied in the desktop window lead there."""
    port: int = 8138
    """Where `skykit web` listens."""
    store_url: str = ""
    """A server to keep saves on, in place of the device."""
    pygbag: bool = False
    """Also build pygbag's page, at `pygbag/`."""
    stage: type[Stage] = Stage
    """A subclass of `Stage`, for what all scenes share and for links, dropped files and own recordings."""
    commands: Mapping[str, str] = field(default_factory=dict)
    """More commands for `skykit`, each the name of a module with `add_arguments(parser)` and `run(args)`."""
    options: str = ""
    """A module with `add_options(parser)` and `read_options(args)`, for more options of `play` and `shot`."""
    include: Sequence[str] = ()
    """More to publish: modules that are imported by a computed name, and paths such as "levels/*.json"."""
    leave_out: Sequence[str] = ()
    """Modules and paths that are never published, such as "game.tools" and "assets/drafts"."""
    load_later: Sequence[str] = ()
    """Scenes, given as "module:Class", whose code the page fetches after its first frame."""
    cache_imports: bool = False
    """A returning player's page skips importing the project, whose modules keep their first values."""
    origin: str = field(default_factory=_creating_file, repr=False)

    def __post_init__(self) -> None:
        if not self.slug:
            object.__setattr__(self, "slug", _slug_of(self.name))
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", self.slug):
            raise ValueError(f"the slug {self.slug!r} must be lower-case letters, digits and dashes")
        if not isinstance(self.languages, Mapping):
            raise TypeError('languages needs codes and names, as in {"en": "English", "de": "Deutsch"}')
        self.bindings()  # so that a misspelt key is reported where it is written

    def bindings(self) -> Bindings:
        """A new table of its actions' keys and pad buttons, before the player changes any."""
        return Bindings.of(self.actions, self.players)

    def scene_maker(self, scene: SceneMaker | str) -> SceneMaker:
        """The class of a scene, given that class or its name in `scenes`."""
        if not isinstance(scene, str):
            return scene
        if scene not in self.scenes:
            raise LookupError(f"there is no scene {scene!r} in the project{nearest(scene, self.scenes)}")
        maker = self.scenes[scene]
        if isinstance(maker, str):
            module, _, name = maker.partition(":")
            return getattr(import_module(module), name)  # type: ignore[no-any-return]
        return maker

    def scene_name(self, scene: SceneMaker | str) -> str:
        """Its name in `scenes`, or else its class's in lower case."""
        if isinstance(scene, str):
            return scene
        place = f"{getattr(scene, '__module__', '')}:{getattr(scene, '__name__', '')}"
        names = (name for name, maker in self.scenes.items() if maker in (scene, place))
        return next(names, getattr(scene, "__name__", "scene").lower())


def _slug_of(name: str) -> str:
    words = re.findall(r"[a-z0-9]+", name.lower())
    if not words or not name.isascii():  # two such names could otherwise share their saves
        words.append(f"{crc32(name.encode()):08x}")
    return "-".join(words)
