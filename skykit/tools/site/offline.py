"""The service worker, which is what makes a page a release that plays offline."""

import json
from urllib.parse import quote

from skykit.tools.contents.sources import WEB
from skykit.tools.files import Tree, digest, integrity

WORKER = "worker.js"
RELEASE_MARK = b"(release)"  # where a page holds its release's name


def with_worker(files: Tree) -> Tree:
    source = (WEB / "worker/offline.js").read_bytes()
    release = digest(files | {WORKER: source})
    files = files | {"index.html": files["index.html"].replace(RELEASE_MARK, release.encode())}
    hashes = {quote(name): integrity(files[name]) for name in sorted(files)}
    header = f'const RELEASE = "{release}";\nconst FILES = {json.dumps(hashes, indent=2)};\n\n'
    return files | {WORKER: header.encode() + source}


def without_worker(files: Tree) -> Tree:
    """A browser that has a worker from this address goes on using it, until it is given another."""
    return files | {WORKER: (WEB / "worker/retire.js").read_bytes()}
