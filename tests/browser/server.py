"""Serves a site from a sub-path, as GitHub Pages does for a project."""

import random
import re
import threading

from skykit.tools.site.files import MARK_LENGTH, packed, unpack
from skykit.tools.site.serve import SiteServer

FOLDER = "a/project/"


def plain(path):
    """A file's path without the marks that name it by its contents."""
    return re.sub(rf"\.[0-9a-f]{{{MARK_LENGTH}}}(?=[./])", "", path)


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
    """The files in these packs, as they would be named if none had been put off until later."""
    later = [name.partition(".zip/") for name in unpack(site[path_of(site, "later.pack")])]
    first = {name for pack in packs for name in unpack(site[path_of(site, f"{pack}.pack")])}
    return first | {name for pack, _, name in later if pack in packs}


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
