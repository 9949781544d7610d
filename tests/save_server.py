"""The smallest server that `RestStore` can use."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_OPTIONS(self):
        self._answer(204)

    def do_GET(self):
        self._answer(200, self.server.bodies[self.path]) if self.path in self.server.bodies else self._answer(
            404
        )

    def do_PUT(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if not self.server.full:
            self.server.bodies[self.path] = body
        self._answer(507 if self.server.full else 204)

    def log_message(self, *_):
        pass

    def _answer(self, status, body=b""):
        self.send_response(status)
        for what in "Origin", "Methods", "Headers":
            self.send_header(f"Access-Control-Allow-{what}", "*")
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def save_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.bodies, server.full, server.address = (
            {},
            False,
            f"http://127.0.0.1:{server.server_port}/saves/",
        )
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
