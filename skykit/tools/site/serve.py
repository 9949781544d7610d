"""A server on 127.0.0.1 for a site held in memory."""

import mimetypes
import sys
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from skykit.runtime.diagnostics import ProjectError
from skykit.tools.files import Tree

# The system's own table is left out: on Windows it may call a script plain text, which no browser will run.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".mjs": "text/javascript", ".wasm": "application/wasm"}


class SiteServer(ThreadingHTTPServer):
    """`rebuild` is asked for a new site each time that a page is loaded. `next_edit` answers at /edits."""

    request_queue_size = 64  # a page asks for all of its sounds at once
    allow_reuse_port = False

    def __init__(
        self,
        port: int,
        site: Tree,
        rebuild: Callable[[], Tree] | None = None,
        next_edit: Callable[[str], tuple[Tree, bytes]] | None = None,
    ) -> None:
        # This skips the wait after a restart, but on Windows it would let two servers share a port.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__(("127.0.0.1", port), _Handler)
        self.site = site
        self.rebuild = rebuild
        self.next_edit = next_edit
        self.address = f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path).removeprefix("/")
        if self.server.next_edit and not self._is_from_this_computer():
            self._send(HTTPStatus.FORBIDDEN, b"Open it at 127.0.0.1")
            return
        if self.server.next_edit and name == "edits":
            files, answer = self.server.next_edit(urlsplit(self.path).query)
            self.server.site = self.server.site | files
            self._send(HTTPStatus.OK, answer, "application/json")
            return
        if name == "" or name.endswith("/"):
            name += "index.html"
        if name.endswith("index.html") and self.server.rebuild:
            try:
                self.server.site = self.server.rebuild()
            except (ProjectError, OSError) as error:
                self._send(HTTPStatus.INTERNAL_SERVER_ERROR, f"The build failed: {error}".encode())
                return
        if name in self.server.site:
            kind = _TYPES.get(f".{name.rpartition('.')[2]}", "application/octet-stream")
            self._send(HTTPStatus.OK, self.server.site[name], kind)
        elif f"{name}/index.html" in self.server.site:
            self._send(HTTPStatus.FOUND, b"", Location=f"/{name}/?{urlsplit(self.path).query}".rstrip("?"))
        else:
            self._send(HTTPStatus.NOT_FOUND, b"Not found")

    def _is_from_this_computer(self) -> bool:
        """A site elsewhere can give its own name this address, and would then read the maker's source."""
        return urlsplit(f"//{self.headers.get('Host', '')}").hostname in ("127.0.0.1", "localhost")

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""

    def _send(self, status: int, body: bytes, kind: str = "text/plain; charset=utf-8", **more: str) -> None:
        headers = {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
            **more,
        }
        with suppress(ConnectionError):  # the page was closed or reloaded
            self.send_response(status)
            for header, value in headers.items():
                self.send_header(header, value)
            self.end_headers()
            self.wfile.write(body)
