"""What a recording may hold of a player's files, links and address: what the game read and did not refuse.

The game gets these as objects that note each read. A recording then has a blank in place of the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from skykit.engine.events import Event, FileSaved, FilesOpened, LinkCopied, LinkOpened, TextEntered
from skykit.engine.platform import Refuse

PERSONAL = frozenset({FilesOpened, LinkOpened, FileSaved, LinkCopied, TextEntered})
BLANK = "withheld"
_MOST_NAMES, _LONGEST_NAME = 3, 40  # in a description

File = tuple[str, bytes]


class WatchedParameters(dict[str, str]):
    def __init__(self, parameters: Mapping[str, str]) -> None:
        super().__init__(parameters)
        self.read: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        self.read[name] = super().__getitem__(name)
        return self.read[name]

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if super().__contains__(name) else default

    def __iter__(self) -> Iterator[str]:
        return iter(self.copy())

    def keys(self) -> Any:
        return self.copy().keys()

    def values(self) -> Any:
        return self.copy().values()

    def items(self) -> Any:
        return self.copy().items()

    def copy(self) -> dict[str, str]:
        return {name: self[name] for name in super().__iter__()}


class _WatchedFiles(tuple[File, ...]):
    def __init__(self, files: Sequence[File]) -> None:
        self.read: set[int] = set()

    def __iter__(self) -> Iterator[File]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        found, places = super().__getitem__(index), range(len(self))[index]
        self.read.update(places if isinstance(index, slice) else [places])
        return found


class _WatchedLink(LinkOpened):
    is_read = False

    def __getattribute__(self, name: str) -> Any:
        if name == "fragment":
            vars(self)["is_read"] = True
        return super().__getattribute__(name)

    def __eq__(self, other: object) -> bool:
        return LinkOpened(self.fragment) == other

    __hash__ = LinkOpened.__hash__


_WatchedLink.__name__ = LinkOpened.__name__  # a game may tell events apart by name


class Personal:
    """An event of one of the `PERSONAL` kinds: as it came, as the game gets it, and as a recording has it."""

    def __init__(self, event: Event) -> None:
        self.event = self.watched = event
        self._files = _WatchedFiles(event.files if isinstance(event, FilesOpened) else ())
        self._refusals: set[int] = set()  # of files, by place
        self._is_refused = False  # of a link
        if isinstance(event, FilesOpened):
            self.watched = FilesOpened(self._files, event.error)
        elif isinstance(event, LinkOpened):
            self.watched = _WatchedLink(event.fragment)

    @property
    def size(self) -> int:
        files = self.event.files if isinstance(self.event, FilesOpened) else ()
        return sum(len(data) for _, data in files) or len(repr(self.event))

    def refuse(self, refusal: Refuse) -> None:
        match self.event:
            case FilesOpened(files):
                self._refusals.update(place for place, file in enumerate(files) if file in refusal.files)
            case LinkOpened(fragment):
                self._is_refused |= fragment == refusal.fragment

    def let_go_of_unread_files(self) -> int:
        """To make room. Returns how many bytes that frees."""
        size = self.size
        if isinstance(self.event, FilesOpened):
            self.event = self.watched = self.recorded()
            read, self._files = self._files.read, _WatchedFiles(())
            self._files.read = read
        return size - self.size

    def recorded(self) -> Event:
        match self.event:
            case FilesOpened(files, error):  # an error names the file
                kept = _without_folders({place: files[place] for place in self._files.read - self._refusals})
                blanked = tuple(kept.get(place, (BLANK, b"")) for place in range(len(files)))
                return FilesOpened(blanked, error and "A file could not be opened.")
            case LinkOpened() if self._is_refused or not vars(self.watched).get("is_read"):
                return LinkOpened(BLANK)
            case FileSaved(place, error):
                return FileSaved(place and "a file", error)
            case LinkCopied(link, error, shared):  # a page's own address can be a secret, as a draft's is
                return LinkCopied(f"#{link.rpartition('#')[2]}", error, shared)
        return self.event


def _without_folders(files: dict[int, File]) -> dict[int, File]:
    """The desktop names a map's files by their whole paths. Only what tells them apart is kept."""
    paths = [name.split("/") for name, _ in files.values()]
    if not all(path[0] == "" or path[0].endswith(":") for path in paths):
        return files
    depth = 1
    while len({tuple(path[-depth:]) for path in paths}) < len(set(map(tuple, paths))):
        depth += 1
    return {place: ("/".join(name.split("/")[-depth:]), data) for place, (name, data) in files.items()}


def describe(events: Sequence[Event], parameters: Mapping[str, str], has_saves: bool) -> str:
    """What a recording with these holds, for the player who may send it to someone."""
    files = [name for each in events if isinstance(each, FilesOpened) for name, data in each.files if data]
    parts = ["your keys, taps and clicks", "your screen's size and language", "the date and time"]
    if has_saves:
        parts.append("what this game has saved for you")
    if any(isinstance(each, TextEntered) and each.text for each in events):
        parts.append("the text that you typed in")
    if any(isinstance(each, LinkOpened) and each.fragment != BLANK for each in events):
        parts.append("the link that you followed")
    if any(isinstance(each, LinkCopied) for each in events):
        parts.append("the link that you shared")
    if parameters:
        parts.append(f"the start-up {_named('option', list(parameters))}")
    if files:
        parts.append(f"your {_named('file', list(dict.fromkeys(files)))}")
    return f"{', '.join(parts[:-1])}, and {parts[-1]}"


def _named(kind: str, names: list[str]) -> str:
    shown = [f'"{name}"' if len(name) <= _LONGEST_NAME else f'"...{name[-_LONGEST_NAME:]}"' for name in names]
    if len(shown) > _MOST_NAMES:
        shown[_MOST_NAMES:] = [f"{len(shown) - _MOST_NAMES} more"]
    return f"{kind} {shown[0]}" if len(shown) == 1 else f"{kind}s {', '.join(shown[:-1])} and {shown[-1]}"
