"""The page that runs the game on Pyodide and paints it on a 2D canvas."""

import json
from urllib.parse import quote, urlsplit

from game.identity import FONT, POSTER, STORE_URL
from game.tools.site import pyodide
from game.tools.site.files import Tree, integrity, put_file, put_folder, zipped
from game.tools.site.offline import RELEASE_MARK
from game.tools.site.shell import Shell

PYODIDE_CDN = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"


def canvas_page(game: Tree, address: str, *, self_hosted: bool, worker: str | None) -> Tree:
    code = {
        name: data
        for name, data in game.items()
        if name.startswith(("game/", "skykit/")) and not name.startswith("skykit/hosts/sdl/")
    }
    assets = {
        name: data
        for name, data in game.items()
        if name.startswith("assets/") and not name.startswith(("assets/sound/", f"assets/{FONT}"))
    }
    notice = pyodide.NOTICE.format(version=pyodide.version())
    shell = Shell(game, without=("pygbag.js",), notice=notice)
    files = shell.files
    if self_hosted:
        copy = pyodide.Pyodide()
        runtime = put_folder(files, "pyodide", copy.files())
        library, code = copy.precompile(code)
        stdlib = put_file(files, "stdlib.zip", library)
    else:
        runtime = PYODIDE_CDN.format(version=pyodide.version())
        stdlib = f"{runtime}python_stdlib.zip"
    archive = put_file(files, "game.zip", zipped(code | assets))

    # Each picture is decoded before the first frame, and the game never draws the poster.
    drawn = [name for name in _names(game, "assets/art/", ".svg") if f"art/{name}.svg" != POSTER]
    pictures = {name: game[f"assets/art/{name}.svg"].decode("utf-8-sig", "replace") for name in drawn}
    art = put_file(files, "art.json", json.dumps(pictures).encode())
    sounds = {
        name: quote(put_file(files, f"sound/{name}.mp3", game[f"assets/sound/{name}.mp3"]))
        for name in _names(game, "assets/sound/", ".mp3")
    }

    downloads = (f"{runtime}pyodide.asm.wasm", f"{runtime}pyodide-lock.json", stdlib, archive, art)
    site = {
        "runtime": runtime,
        "extension": "js" if self_hosted else "mjs",
        "stdlib": stdlib,
        "game": archive,
        "worker": worker,
        "release": RELEASE_MARK.decode(),
        "sizes": {name: len(files[name]) for name in downloads if name in files},
        "art": art,
        "sounds": sounds,
        "loops": json.loads(game.get("assets/sound/loops.json", b"{}")),
    }
    settings = json.dumps(site).replace("<", "\\u003c")
    policy = content_policy("" if self_hosted else runtime, STORE_URL, shell.guard, shell.style)
    return files | {"index.html": shell.page("index.html", address, site=settings, policy=policy)}


def content_policy(cdn: str, store_url: str, script: str = "", style: str = "") -> str:
    """What the page may use: the site's own files, WebAssembly, art, and the script and style inside it."""
    store = urlsplit(store_url)
    allowed = {
        "default-src": ["'none'"],
        "script-src": ["'self'", "'wasm-unsafe-eval'", f"'{integrity(script.encode())}'", cdn],
        "style-src": [f"'{integrity(style.encode())}'"],
        "connect-src": ["'self'", cdn, store.netloc and f"{store.scheme}://{store.netloc}"],
        "img-src": ["'self'", "blob:"],
        **{f"{kind}-src": ["'self'"] for kind in ("font", "manifest", "worker")},
        "base-uri": ["'none'"],
        "form-action": ["'none'"],
    }
    return "; ".join(" ".join([name, *filter(None, sources)]) for name, sources in allowed.items())


def _names(tree: Tree, folder: str, suffix: str) -> list[str]:
    return [
        name[len(folder) : -len(suffix)] for name in tree if name.startswith(folder) and name.endswith(suffix)
    ]
