"""All that a game can ask of its host: a few questions answered at once, and requests answered by events."""

from dataclasses import dataclass, field
from typing import Protocol

from skykit.engine.graphics.draw_list import DrawList

MUSIC_LAYERS = 3
MAX_FILE_BYTES = 32 * 1024 * 1024  # a host refuses more than this in one `FilesOpened`, without reading it


@dataclass(frozen=True, slots=True)
class PlaySound:
    """Start an effect, as `Stage.sound` does."""

    name: str  # assets/sound/<name>
    volume: float = 1.0
    pitch: float = 1.0
    pan: float = 0.0
    loop: bool = False
    id: int = field(default=0, compare=False)  # for `ChangeSound` and `StopSound`


@dataclass(frozen=True, slots=True)
class ChangeSound:
    """Change an effect if it is still playing, as a `Sound` does."""

    id: int
    volume: float = 1.0
    pitch: float = 1.0
    pan: float = 0.0
    paused: bool = False


@dataclass(frozen=True, slots=True)
class StopSound:
    """End an effect if it is still playing, as `Sound.stop` does."""

    id: int
    fade_ms: float = 0.0


@dataclass(frozen=True, slots=True)
class PlayMusic:
    """Loop one track, and up to three layers in step with it. Asking again only sets their volumes."""

    name: str
    volume: float = 1.0
    layers: tuple[tuple[str, float], ...] = ()  # each a name, and its share of `volume`


@dataclass(frozen=True, slots=True)
class Store:
    """Replace a stored text, whole or not at all, before the next `load`. Answered by `Stored`."""

    key: str
    text: str | None  # None removes it


@dataclass(frozen=True, slots=True)
class SaveFile:
    """Hand the player a file. Answered by `FileSaved`."""

    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class PickFiles:
    """Answered by `FilesOpened`, unless the player cancels."""

    extensions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Accept:
    """The game has taken up these files, or this link, and so a crash recording may hold them."""

    files: tuple[tuple[str, bytes], ...] = ()
    fragment: str = ""


@dataclass(frozen=True, slots=True)
class CopyLink:
    """Put the game's address, with this fragment, on the clipboard. Answered by `LinkCopied`."""

    fragment: str
    text: str = ""  # a line to go before it
    share: bool = False  # offer it to the system's share sheet instead, where there is one


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Have a reload bring this back in `Reloadable`, in place of the link that the page was opened with."""

    text: str  # "" for none


@dataclass(frozen=True, slots=True)
class AskText:
    """Ask for one line, with a phone's keyboard if need be. Answered by `TextEntered`."""

    prompt: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class RegisterImage:
    """Make a PNG, JPEG, GIF or BMP drawable under a name, one pixel to a unit. None forgets it.

    Its pictures paint nothing until it is decoded, or if it cannot be.
    """

    name: str
    data: bytes | None
    tint: int = 0xFFFFFF  # multiplies its colours
    colour_key: int | None = None  # this colour becomes clear


@dataclass(frozen=True, slots=True)
class ComposeImage:
    """Make an image of a drawing, which the host paints once per scale, on a clear ground, and keeps.

    The drawing is in the image's units and sets no space. Using a name again replaces its image.
    """

    name: str
    width: float
    height: float
    drawing: DrawList


@dataclass(frozen=True, slots=True)
class SetFullscreen:
    """Answered by `Preferences`."""

    on: bool


@dataclass(frozen=True, slots=True)
class ShowCursor:
    """Show or hide the mouse's cursor over the game, as `Scene.shows_cursor` does."""

    on: bool


@dataclass(frozen=True, slots=True)
class AskDate:
    """Answered by `Today`."""


@dataclass(frozen=True, slots=True)
class MirrorButtons:
    """The buttons now on screen, for screen readers. Answered by `Activated` when one is pressed."""

    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Announce:
    """Have a screen reader say this."""

    text: str


@dataclass(frozen=True, slots=True)
class OpenPage:
    """Leave the game for another page of its own site, such as "make/". Only a page can."""

    path: str


@dataclass(frozen=True, slots=True)
class ApplyUpdate:
    """Restart into the release that `UpdateReady` announced."""


Request = (
    PlaySound
    | ChangeSound
    | StopSound
    | PlayMusic
    | Store
    | SaveFile
    | PickFiles
    | Accept
    | CopyLink
    | Bookmark
    | AskText
    | RegisterImage
    | ComposeImage
    | SetFullscreen
    | ShowCursor
    | AskDate
    | MirrorButtons
    | Announce
    | OpenPage
    | ApplyUpdate
)
"""Any of the requests in this section."""


class Storage(Protocol):
    def load(self, key: str) -> str | None:
        """The text stored under a key right now, by any tab, or None. Raises OSError without storage."""

    def list_keys(self) -> list[str]:
        """The keys in storage right now. A save server lists none. Raises OSError without storage."""

    def request(self, request: Request) -> None:
        """Never raises: a failure comes back in the answer."""


class Platform(Storage, Protocol):
    """The host as a game sees it, in `stage.platform`."""

    def read_asset(self, path: str) -> bytes:
        """The contents of `assets/<path>`. Raises FileNotFoundError."""

    def measure_text(self, text: str, size: float, font: str = "") -> float:
        """The width of one line, in the project's usual font or a named one, in the units of `size`."""

    def now_ms(self) -> float:
        """A fine clock for the debug panel. Rules never read it."""


class HasPlatform(Protocol):
    """The `Stage`, for the parts that lie below it."""

    platform: Platform
