"""Everything that a host can tell the game. Positions are CSS pixels from the picture's top-left corner."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Resized:
    """The window as it now is. A host sends one before the first frame, and on every change."""

    width: float
    height: float
    pixel_ratio: float = 1.0
    insets: tuple[float, float, float, float] = (0, 0, 0, 0)  # left, top, right, bottom: notches and corners
    resolution_scale: float = 1.0  # under 1 while dynamic resolution has lowered `pixel_ratio`: draw less


@dataclass(frozen=True, slots=True)
class Key:
    """A key went down or up; repeats are not sent."""

    code: str  # its physical position, as the browser's `KeyboardEvent.code` names it: "KeyZ", "ArrowLeft"
    down: bool
    label: str = ""  # what the player's layout prints on it, if that is one character


@dataclass(frozen=True, slots=True)
class Pointer:
    """One sample of a finger, pen or mouse. A mouse also moves while it is not pressed."""

    phase: Literal["down", "move", "up", "cancel"]
    id: int
    x: float
    y: float
    touch: bool = False
    button: int = 0  # 0 main, 1 middle, 2 secondary


@dataclass(frozen=True, slots=True)
class Wheel:
    """The mouse's wheel turned, with the pointer at (x, y)."""

    x: float
    y: float
    amount: float  # CSS px, positive toward the player


@dataclass(frozen=True, slots=True)
class Gamepad:
    """A pad's whole state, sent when it changes. An unplugged pad reports nothing pressed."""

    id: int
    buttons: tuple[int, ...] = ()  # those held, numbered as in the browser's standard mapping
    stick_x: float = 0.0
    stick_y: float = 0.0
    aim_x: float = 0.0  # the right stick
    aim_y: float = 0.0
    connected: bool = True


@dataclass(frozen=True, slots=True)
class FocusLost:
    """The window lost the keyboard, or was hidden."""

    pauses: bool = True  # False when an editor beside the game holds it still instead


@dataclass(frozen=True, slots=True)
class Preferences:
    """What the player's system says. Sent before the first frame, and on every change."""

    touch_screen: bool = False
    reduced_motion: bool = False
    fullscreen: bool = False
    has_fullscreen: bool = True  # an iPhone has none, and a frame on another site may forbid it
    temporary_storage: bool = False  # it goes when the browser closes, so the page offers a file
    languages: tuple[str, ...] = ()  # the best first, as "pt-BR"


@dataclass(frozen=True, slots=True)
class Activated:
    """A screen reader pressed the mirror of the button with this label."""

    label: str


@dataclass(frozen=True, slots=True)
class Stored:
    """The answer to a `Store` request."""

    key: str
    error: str = ""  # why the write failed; the earlier value is then still there


@dataclass(frozen=True, slots=True)
class FilesOpened:
    """Files that were picked, dropped or named on the command line."""

    files: tuple[tuple[str, bytes], ...]  # name and contents
    error: str = ""


@dataclass(frozen=True, slots=True)
class FileSaved:
    """The answer to a `SaveFile` request."""

    place: str  # where to find it, in words for the player
    error: str = ""


@dataclass(frozen=True, slots=True)
class LinkCopied:
    """The answer to a `CopyLink` request."""

    link: str
    error: str = ""
    shared: bool = False  # it went to the system's share sheet, or the player closed that


@dataclass(frozen=True, slots=True)
class LinkOpened:
    """The page's address has this fragment (without the #), at start-up or since."""

    fragment: str


@dataclass(frozen=True, slots=True)
class Reloadable:
    """Sent at start-up by a host that can be reloaded, and so wants `Bookmark` requests."""

    bookmark: str = ""  # the last one before the reload


@dataclass(frozen=True, slots=True)
class TextEntered:
    """The answer to an `AskText` request."""

    text: str | None  # None if the player cancelled


@dataclass(frozen=True, slots=True)
class Today:
    """The answer to an `AskDate` request."""

    date: str  # in UTC, as 2026-12-25
    local: str = ""  # what the player's own clock says, as 2026-12-24 21:04


@dataclass(frozen=True, slots=True)
class UpdateReady:
    """A new release is downloaded, and `ApplyUpdate` starts it."""


Event = (
    Resized
    | Key
    | Pointer
    | Wheel
    | Gamepad
    | FocusLost
    | Preferences
    | Activated
    | Stored
    | FilesOpened
    | FileSaved
    | LinkCopied
    | LinkOpened
    | Reloadable
    | TextEntered
    | Today
    | UpdateReady
)
"""Any of the events in this section."""
