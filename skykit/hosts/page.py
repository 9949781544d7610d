"""Python's end of web/js/page.js, for both browser routes.

Only text crosses, since pygbag's bridge carries no lists or bytes. An event or request travels as a JSON
object of its fields, with its class's name under `type`, and bytes as base64.
"""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from dataclasses import fields
from typing import Any, get_args

from game import identity
from game.app import App, Launch
from skykit.engine.drawlist import DrawList
from skykit.engine.errors import FormatError
from skykit.engine.events import Event
from skykit.engine.platform import MAX_FILE_BYTES, Request
from skykit.hosts.base import fresh_entropy
from skykit.hosts.pads import unmapped_pad
from skykit.hosts.store import BrowserStore, RestStore, TextStore

_EVENTS: dict[str, Callable[..., Event]] = {kind.__name__: kind for kind in get_args(Event)}
_EVENTS["UnmappedPad"] = unmapped_pad


class Page:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._page = window.skyslicePage
        self._callbacks: tuple[object, ...] = ()

    def launch(self) -> Launch:
        return Launch.parse(json.loads(self._page.parameters()), fresh_entropy())

    def store(self) -> TextStore:
        if identity.STORE_URL:
            return RestStore(identity.STORE_URL, self._http)
        return BrowserStore(self._window, lambda: self._page.keepStorage())

    def connect(self, app: App, lend: Callable[[Any], Any] = lambda callback: callback) -> None:
        """Put the game behind `window.skyslice`. `lend` makes a function that the page may keep."""

        def state() -> str:
            return json.dumps(app.state())

        def replay(text: str) -> str:
            try:
                return json.dumps({"result": app.replay(text)})
            except FormatError as error:
                return json.dumps({"error": str(error)})

        def recording() -> str:
            return app.crash_recording() or ""

        self._callbacks = (state, replay, recording, app.flush)  # pygbag holds callbacks weakly
        self._page.connect(*map(lend, self._callbacks), MAX_FILE_BYTES)

    def take_events(self) -> list[Event]:
        return decode_events(self._page.takeEvents())

    def has_lost_sound(self) -> bool:
        """True once, after the browser has ended SDL's audio for good."""
        return bool(self._page.takeSoundLoss())

    def request(self, request: Request) -> None:
        message = {field.name: getattr(request, field.name) for field in fields(request)}
        self._page.request(to_json({"type": type(request).__name__, **message}))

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
        return {"numbers": value.numbers, "texts": value.texts, "pictures": value.pictures}
    return {field.name: getattr(value, field.name) for field in fields(value)}


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain)
