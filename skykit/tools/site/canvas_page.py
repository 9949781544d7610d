"""The page that runs the game on Pyodide and paints it on a 2D canvas."""

import json
import re
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit

from skykit.engine.project import Project
from skykit.tools.site import pictures, pyodide
from skykit.tools.site.files import Tree, digest, integrity, packed, put_file, put_folder
from skykit.tools.site.later import put_off
from skykit.tools.site.offline import RELEASE_MARK
from skykit.tools.site.packages import unpacked, wheels_for
from skykit.tools.site.shell import Shell
from skykit.tools.site.sounds import as_mp3
from skykit.tools.site.sources import TreeAssets, code_in, outside_imports

PYODIDE_CDN = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
SETTINGS = "site.json"  # of a page that is being edited, which asks for them again after each save

_DESKTOP = ("skykit/hosts/sdl/", "skykit/hosts/start.py", "skykit/hosts/watching.py")
_EDITING = ("skykit/hosts/editing.py", "skykit/hosts/scrubber.py", "skykit/hosts/overlays.py")
_CHANGING = {"random", "secrets", "uuid", "time", "os", "pathlib", "tempfile", "js", "pyodide"}


def canvas_page(
    project: Project, tree: Tree, address: str, *, self_hosted: bool, worker: str | None, edition: str = ""
) -> Tree:
    """Given an `edition`, the page holds the project's source and listens for the next one."""
    wheels, assets = wheels_for(tree), TreeAssets(tree)
    left_out = (*_DESKTOP, *_EDITING)
    kit, game = _split({name: data for name, data in code_in(tree).items() if not name.startswith(left_out)})
    settled = not wheels and is_settled(game)
    modules = ("canvas/edits.js", "main.js") if edition else ("main.js",)
    shell = Shell(project, tree, modules=modules, notice=pyodide.NOTICE.format(version=pyodide.version()))
    files, later = shell.files, None
    if self_hosted:
        copy = pyodide.Pyodide()
        runtime = put_folder(files, "pyodide", copy.files())
        if edition:
            library, kit, _ = copy.precompile(kit)
            library = copy.whole_library(library)
        else:
            first, rest = put_off(copy.precompile(kit | game, unpacked(wheels)))
            library, (kit, game) = first.library, _split(first.code)
            later = put_file(files, "later.pack", rest)
        stdlib = put_file(files, "stdlib.pack", library)
    else:
        runtime = PYODIDE_CDN.format(version=pyodide.version())
        stdlib = f"{runtime}python_stdlib.zip"
    if edition:
        kit |= {name: tree[name] for name in _EDITING}
    folder = put_folder(files, "packages", wheels)
    fonts = {
        path: shell.font if path == assets.fonts[project.font] else _put_font(files, path, assets.read(path))
        for path in sorted(set(assets.fonts.values()))
    }
    extension = "js" if self_hosted else "mjs"
    scripts = [f"{runtime}{name}.{extension}" for name in ("pyodide", "pyodide.asm")]
    site: dict[str, object] = {
        "runtime": runtime,
        "scripts": scripts,
        "stdlib": stdlib,
        "kit": put_file(files, "kit.pack", packed(kit)),
        "later": later,
        "laterScenes": list(project.load_later),
        "wheels": [quote(folder + name) for name in wheels],
        "fonts": {
            name: fonts[path] for name, path in sorted(assets.fonts.items()) if fonts[path] != shell.font
        },
        "isSettled": settled,
        "pixelArt": project.pixel_art,
        "worker": worker,
        "release": RELEASE_MARK.decode(),
        "edition": edition,
    }
    site["shell"] = digest(dict.fromkeys([*files, project.name, project.slug, str(project.pixel_art)], b""))

    site["game"] = put_file(files, "game.pack", packed(game | _assets_for_the_pack(assets)))
    sounds = {name: as_mp3(path, assets.read(path)) for name, path in assets.sounds.short.items()}
    site["sounds"] = {
        name: quote(put_file(files, f"sound/{name}.mp3", mp3.data)) for name, mp3 in sounds.items()
    }
    site["loops"] = {name: mp3.loop for name, mp3 in sounds.items() if mp3.loop}
    awaited = (".wasm", "-lock.json", ".pack", ".whl")
    site["sizes"] = {
        quote(name): len(data) for name, data in files.items() if name.endswith(awaited) and name != later
    }

    settings = json.dumps(site).replace("<", "\\u003c")
    policy = content_policy("" if self_hosted else runtime, project.store_url, shell.guard, shell.style)
    preloads = "\n".join(f'<link rel="modulepreload" href="{script}">' for script in scripts)
    files["index.html"] = shell.page("index.html", address, site=settings, policy=policy, preloads=preloads)
    return files | {SETTINGS: settings.encode()} if edition else files


def content_policy(cdn: str, store_url: str, script: str = "", style: str = "") -> str:
    """What the page may use: the site's own files, WebAssembly, art, and the script and style inside it."""
    store = urlsplit(store_url)
    allowed = {
        "default-src": ["'none'"],
        "script-src": ["'self'", "'wasm-unsafe-eval'", f"'{integrity(script.encode())}'", cdn],
        "style-src": [f"'{integrity(style.encode())}'"],
        "connect-src": ["'self'", cdn, store.netloc and f"{store.scheme}://{store.netloc}"],
        "img-src": ["'self'", "blob:", "data:"],
        **{f"{kind}-src": ["'self'"] for kind in ("font", "manifest", "worker")},
        "base-uri": ["'none'"],
        "form-action": ["'none'"],
    }
    return "; ".join(" ".join([name, *filter(None, sources)]) for name, sources in allowed.items())


def is_settled(code: Tree) -> bool:
    """Whether it has no way to reach chance, the clock, files or the page, which a snapshot would freeze."""
    modules = {name.partition(".")[0] for name in outside_imports(code)}
    asks_the_date = any(re.search(rb"date(time)?\.(today|now|utcnow)\b", source) for source in code.values())
    return not (modules & _CHANGING or asks_the_date)


def _split(code: Tree) -> tuple[Tree, Tree]:
    """Skykit's part, and the project's."""
    kit = {name: data for name, data in code.items() if name.startswith(("skykit/", *pyodide.HELPERS))}
    return kit, {name: data for name, data in code.items() if name not in kit}


def _put_font(files: Tree, path: str, data: bytes) -> str:
    return put_file(files, f"font{PurePosixPath(path).suffix.lower()}", data)


def _assets_for_the_pack(assets: TreeAssets) -> Tree:
    """All but sounds and fonts, which the page fetches by itself, and a list of every one."""
    apart = {*assets.sounds.values(), *assets.fonts.values()}
    apart |= {path for path in assets.paths if path.startswith("font/")}
    drawn = sorted(set(assets.pictures.values()))
    listing = {
        "paths": sorted(assets.paths),
        "pictures": dict(sorted(assets.pictures.items())),
        "sizes": {path: assets.size(path) for path in drawn},
    }
    files = {path: assets.read(path) for path in assets.paths - apart}
    files |= {path: pictures.for_browsers(path, files[path]) for path in drawn if path in files}
    return {"assets.json": json.dumps(listing).encode()} | {
        f"assets/{path}": data for path, data in files.items()
    }
