"""Serves a site from a sub-path, as GitHub Pages does for a project, or as itch.io does for an upload."""

import gzip
import io
import random
import re
import threading
import zipfile
import zlib
from http.server import BaseHTTPRequestHandler
from mimetypes import guess_type
from urllib.parse import unquote, urlsplit

from skykit.tools.files import MARK_LENGTH, packed, unzipped
from skykit.tools.site.serve import SiteServer

FOLDER = "a/project/"


def plain(path):
    """A file's path without the marks that name it by its contents."""
    return re.sub(rf"\.[0-9a-f]{{{MARK_LENGTH}}}(?=[./])", "", path)


def unpack(pack):
    return unzipped(zlib.decompress(pack))


def path_of(site, name):
    """Where a site keeps the file that has this plain name."""
    [path] = [path for path in site if plain(path) == name]
    return path


def with_sources(site, sources):
    """Add Python files to a built site. Each replaces the bytecode of the same name."""
    path = path_of(site, "game.pack")
    kept = {name: data for name, data in unpack(site[path]).items() if name.removesuffix("c") not in sources}
    padding = {"padding": random.Random(0).randbytes(20_000)}  # the page refuses a download that is short
    return site | {path: packed(kept | sources | padding)}


def packed_names(site, *packs):
    """The files in these packs, with those that have been put off until later."""
    return {name for pack in packs for name in unpack(site[path_of(site, f"{pack}.pack")])}


class _Watched(dict):
    def __init__(self, files, asked):
        super().__init__(files)
        self._asked = asked

    def __getitem__(self, name):
        self._asked.append(plain(name.removeprefix(FOLDER)))
        return super().__getitem__(name)


class Server(SiteServer):
    """`asked` lists the files that it has served, by their plain names."""

    def __init__(self, site):
        super().__init__(0, {})
        self.home = self.address + FOLDER
        self.asked = []
        self.publish(site)
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def publish(self, site):
        self.site = _Watched({FOLDER + name: data for name, data in site.items()}, self.asked)

    def withhold(self, name):
        del self.site[path_of(self.site, FOLDER + name)]

    def stop(self):
        self.shutdown()
        self.server_close()


class Itch(Server):
    """Serves an uploaded zip by the rules of itch.io's own extractor, itchio/zipserver (`archive.go`)."""

    COMPRESSED = (".html", ".js", ".css", ".svg", ".wasm", ".wav", ".json", ".data", ".ttf", ".otf", ".txt")
    FOOTER = b"<p hidden>The host adds to each index.html.</p>"

    def __init__(self, upload):
        archive = zipfile.ZipFile(io.BytesIO(upload))
        names = [name for name in archive.namelist() if not re.search(r"\.\.|__MACOSX/|\.git/|^/|/$", name)]
        sizes = [archive.getinfo(name).file_size for name in names]
        assert "index.html" in names and len(names) <= 1000 and max(map(len, names)) <= 240
        assert max(sizes) <= 200e6 and sum(sizes) <= 500e6
        super().__init__({name: self._stored(name, archive.read(name)) for name in names})
        self.RequestHandlerClass = _Bucket

    def _stored(self, name, data):
        """A file's bytes, and the `Content-Encoding` that they are served with."""
        if data.startswith(b"\x1f\x8b\x08"):
            return data, "gzip"
        if name.endswith(".br"):
            return data, "br"
        data += self.FOOTER if name.endswith("index.html") else b""
        is_compressed = name.endswith(self.COMPRESSED) and len(data) >= 1024
        return (gzip.compress(data, 1), "gzip") if is_compressed else (data, "identity")


class _Bucket(BaseHTTPRequestHandler):
    """A file is found by its whole name alone, so a folder has no page."""

    def do_GET(self):
        name = unquote(urlsplit(self.path).path).removeprefix("/")
        if name not in self.server.site:
            self.send_error(404)
            return
        data, encoding = self.server.site[name]
        self.send_response(200)
        self.send_header("Content-Type", guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", encoding)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *words):
        pass
