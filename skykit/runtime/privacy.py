"""What a recording may hold of a player's own things.

Of the address, it has the options that the game read. Of files and links, it has only those that the game
has accepted: a game must look at one in order to reject it, so looking proves nothing. A blank stands for
each of the rest.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from skykit.engine.events import Event, FileSaved, FilesOpened, LinkCopied, LinkOpened, TextEntered

File = tuple[str, bytes]

PERSONAL = frozenset({FilesOpened, LinkOpened, FileSaved, LinkCopied, TextEntered})
BLANK = "withheld"
BLANK_FILE = (BLANK, b"")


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


def only_accepted(event: Event, accepted: Container[File | str]) -> Event:
    """With a blank for each file or link that is not among these."""
    match event:
        case FilesOpened(files, error):
            return FilesOpened(tuple(file if file in accepted else BLANK_FILE for file in files), error)
        case LinkOpened(fragment) if fragment not in accepted:
            return LinkOpened(BLANK)
    return event


def without_places(event: Event) -> Event:
    """With no path of the player's computer, and no address."""
    match event:
        case FilesOpened(files, error):  # an error names the file
            return FilesOpened(_without_folders(files), error and "A file could not be opened.")
        case FileSaved(place, error):
            return FileSaved(place and "a file", error)
        case LinkCopied(link, error, shared):  # a page's own address can be a secret, as a draft's is
            return LinkCopied(f"#{link.rpartition('#')[2]}", error, shared)
    return event


def has_blank(event: Event) -> bool:
    return event == LinkOpened(BLANK) or (isinstance(event, FilesOpened) and BLANK_FILE in event.files)


def size_of_event(event: Event) -> int:
    files = event.files if isinstance(event, FilesOpened) else ()
    return sum(len(data) for _, data in files) or len(repr(event))


def _without_folders(files: tuple[File, ...]) -> tuple[File, ...]:
    """The desktop names a map's files by their whole paths. Only what tells them apart is kept."""
    paths = [file[0].split("/") for file in files if file != BLANK_FILE]
    if not all(path[0] == "" or path[0].endswith(":") for path in paths):
        return files
    depth = 1
    while len({tuple(path[-depth:]) for path in paths}) < len(set(map(tuple, paths))):
        depth += 1
    return tuple(("/".join(name.split("/")[-depth:]), data) for name, data in files)


def describe(events: Sequence[Event], parameters: Mapping[str, str], has_saves: bool) -> str:
    """What a recording with these holds, for the player who may send it to someone."""
    files = [file for each in events if isinstance(each, FilesOpened) for file in each.files]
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
    if names := [file[0] for file in files if file != BLANK_FILE]:
        parts.append(f"your {_named('file', names)}")
    return f"{', '.join(parts[:-1])}, and {parts[-1]}"


def _named(kind: str, names: list[str]) -> str:
    shown = [f'"{name}"' for name in dict.fromkeys(names)]
    return f"{kind} {shown[0]}" if len(shown) == 1 else f"{kind}s {', '.join(shown[:-1])} and {shown[-1]}"
