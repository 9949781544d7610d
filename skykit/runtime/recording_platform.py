"""The platform as the game gets it: checked, recorded, and in a replay answered from the journal."""

from collections import Counter
from typing import TYPE_CHECKING, cast

from skykit.engine import platform as asks
from skykit.engine.platform import Platform, Request
from skykit.runtime.draw_checks import DrawChecks
from skykit.runtime.journal import Answer, Journal
from skykit.runtime.playing_loops import PlayingLoops

if TYPE_CHECKING:
    from skykit.runtime.save_history import SaveHistory


class RecordingPlatform:
    """It records an answer from storage only if that is not what the game last read or wrote there."""

    def __init__(
        self,
        host: Platform,
        checks: DrawChecks,
        journal: Journal,
        past: Journal | None,
        saves: "SaveHistory | None",
    ) -> None:
        self.saves = saves  # only a game that is being edited has one
        self.images: dict[str, Request] = {}  # those that such a game has made, by name
        self._host, self._checks, self._journal, self._past = host, checks, journal, past
        self._known: dict[str | None, Answer] = {}
        self._readings: Counter[str | None] = Counter()
        self._held_back: dict[object, Request] = {}
        self._loops = PlayingLoops()
        self._sounds_loops = past is None
        self.read_asset, self.now_ms = host.read_asset, host.now_ms

    def measure_text(self, text: str, size: float, font: str = "") -> float:
        if font:
            self._checks.font(font)
        return self._host.measure_text(text, size, font)

    def load(self, key: str) -> str | None:
        return cast(str | None, self._ask(key))

    def list_keys(self) -> list[str]:
        return list(cast(list[str], self._ask(None)))

    def request(self, request: Request) -> None:
        self._checks.request(request)
        if isinstance(request, asks.Store) and self._journal.is_whole:
            self._known[request.key] = request.text
        if self.saves and isinstance(request, asks.RegisterImage | asks.ComposeImage):
            self.images[request.name] = request
            if isinstance(request, asks.RegisterImage) and request.data is None:
                del self.images[request.name]
        if self._loops.note(request) and not self._sounds_loops:
            return
        if isinstance(request, asks.Accept):
            self._journal.accept(request)
        elif self.saves and isinstance(request, asks.Store) and self.saves.keeps(request.key):
            self.saves.request(request)
        elif self._past is None:
            self._host.request(request)
        elif isinstance(request, asks.RegisterImage | asks.ComposeImage):
            self._held_back[request.name] = request
        elif isinstance(request, asks.PlayMusic | asks.Bookmark | asks.MirrorButtons | asks.ShowCursor):
            self._held_back[type(request)] = request

    def send_held_requests(self) -> None:
        """Ask the host for what lasts, such as images and music. The rest was done the first time."""
        for request in self._held_back.values():
            self._host.request(request)
        self._held_back.clear()

    def go_live(self) -> None:
        """End a replay: from now on, storage and requests are the host's."""
        if self.saves:
            self.saves.resume()
        self.send_held_requests()
        self._past = None
        if not self._sounds_loops:
            self._sounds_loops = True
            for loop in self._loops.values():
                for request in loop:
                    self._host.request(request)

    def silence_loops(self) -> None:
        """Until `go_live`, for a game that is stopped or replaced from outside."""
        if self._sounds_loops:
            self._sounds_loops = False
            for number in self._loops:
                self._host.request(asks.StopSound(number))

    def _ask(self, key: str | None) -> Answer:
        reading = self._readings[key]
        self._readings[key] += 1
        if self.saves and self.saves.keeps(key):
            answer = _asked(self.saves, key)
        elif self._past and (key, reading) in self._past.answers:
            answer = self._past.answers[key, reading]
        elif self._past and key in self._known:
            answer = self._known[key]
        elif self._past and self._past.is_from_a_file:  # this device's saves are not that player's
            answer = [] if key is None else None
        else:
            answer = _asked(self._host, key)
        if not self._journal.is_whole:
            self._known.clear()
        elif key not in self._known or self._known[key] != answer:
            self._known[key] = answer
            self._journal.add_answer(key, reading, answer)
        if isinstance(answer, dict):
            raise OSError(answer.get("error"))
        return answer


def _asked(storage: "Platform | SaveHistory", key: str | None) -> Answer:
    try:
        return storage.list_keys() if key is None else storage.load(key)
    except OSError as error:
        return {"error": error.strerror or str(error)}
