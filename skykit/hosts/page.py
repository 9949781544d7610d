"""Python's end of web/js/page.js, for both browser routes.

Only text crosses, since pygbag's bridge carries no lists or bytes. An event or request travels as a JSON
object of its fields, with its class's name under `type`, and bytes as base64.
"""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from dataclasses import fields
from typing import Any, get_args

from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.project import Project
from skykit.engine.errors import FormatError
from skykit.engine.events import Event
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.platform import MAX_FILE_BYTES, Request
from skykit.hosts.gamepad_mapping import unmapped_pad
from skykit.runtime.base_platform import fresh_entropy
from skykit.runtime.session import Playing
from skykit.runtime.stores import BrowserStore, TextStore, store_for

_EVENTS: dict[str, Callable[..., Event]] = {kind.__name__: kind for kind in get_args(Event)}
_EVENTS["UnmappedPad"] = unmapped_pad


class Page:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._page = window.skykitPage
        self._callbacks: tuple[object, ...] = ()

    def launch_options(self) -> LaunchOptions:
        return LaunchOptions(json.loads(self._page.parameters()), fresh_entropy())

    def store(self, project: Project) -> TextStore:
        game_id = str(self._page.gameId)
        device = BrowserStore(self._window, game_id, lambda: self._page.keepStorage())
        return store_for(project, game_id, device, self._http)

    def connect(self, playing: Playing, lend: Callable[[Any], Any] = lambda callback: callback) -> None:
        """Put the game behind `window.skykit`. `lend` makes a function that the page may keep."""

        def state() -> str:
            app = playing.session.app
            return json.dumps((app.state() if app.stage.scenes else {}) | {"error": playing.error})

        def replay(text: str) -> str:
            try:
                return json.dumps({"result": playing.session.replay(text)})
            except FormatError as error:
                return json.dumps({"error": str(error)})

        def recording() -> str:
            return json.dumps(playing.session.crash_report()._asdict())

        def flush() -> bool:
            """Whether storage has taken everything. If that is temporary, the page sees to the rest."""
            is_safe, stage = playing.session.flush(), playing.session.app.stage
            return not stage.store.has_failures if stage.preferences.temporary_storage else is_safe

        self._callbacks = (state, replay, recording, flush)  # pygbag holds callbacks weakly
        self._page.connect(*map(lend, self._callbacks), MAX_FILE_BYTES)

    def take_events(self) -> list[Event]:
        return decode_events(self._page.takeEvents())

    def has_gpu(self) -> bool:
        return bool(self._page.hasGpu())

    def has_lost_sound(self) -> bool:
        """True once, after the browser has ended SDL's audio for good."""
        return bool(self._page.takeSoundLoss())

    def request(self, request: Request) -> None:
        message = {field.name: getattr(request, field.name) for field in fields(request)}
        self._page.request(to_json({"type": type(request).__name__, **message}))

    def show_lines(self, lines: list[dict[str, object]]) -> None:
        """Sharp text over the frame. web/js/types.d.ts has the fields of a `Line`."""
        self._page.showLines(to_json(lines))

    def frame_done(self, python_ms: float, paint_ms: float) -> None:
        self._page.frameDone(python_ms, paint_ms)

    def _http(self, method: str, address: str, body: str | None) -> tuple[int, str]:
        status, text = json.loads(self._page.http(method, address, body))
        if not status:
            raise OSError("the save server cannot be reached")
        return status, text


def decode_events(text: str) -> list[Event]:
    events = []
    for message in json.loads(text):
        kind = _EVENTS[message.pop("type")]
        if "files" in message:
            message["files"] = [(name, a2b_base64(data)) for name, data in message["files"]]
        events.append(kind(**{name: tuple(v) if isinstance(v, list) else v for name, v in message.items()}))
    return events


def _plain(value: Any) -> object:
    """JSON for the bytes, draw lists and pictures inside a request."""
    if isinstance(value, bytes):
        return b2a_base64(value, newline=False).decode()
    if isinstance(value, DrawList):
        parts = {"numbers": value.numbers, "texts": value.texts, "pictures": value.pictures}
        return parts | {"tables": value.tables.tobytes()}
    return {field.name: getattr(value, field.name) for field in fields(value)}


to_json = json.JSONEncoder(default=_plain).encode
