"""The page that runs the game on Pyodide and paints it on a 2D canvas."""

import json
from urllib.parse import quote, urlsplit

from skykit.engine.app.project import Project
from skykit.hosts.sdl.painting.fonts.conversion import check_font
from skykit.tools.contents.sources import (
    DEVTOOLS,
    TreeAssets,
    code_in,
    data_in,
    project_references,
    read_as_bytes,
)
from skykit.tools.files import Tree, digest, integrity, packed, put_file, put_folder
from skykit.tools.site import pictures
from skykit.tools.site.offline import RELEASE_MARK, WORKER
from skykit.tools.site.python import pyodide
from skykit.tools.site.python.packages import lock_file, wheels_for
from skykit.tools.site.python.packs import python_packs
from skykit.tools.site.python.wheels import PackageWheel
from skykit.tools.site.shell import Shell, put_font
from skykit.tools.site.sounds import as_mp3

SETTINGS = "site.json"  # of a page that is being edited, which asks for them again after each save
LISTING = ".assets.json"  # as in skykit/hosts/canvas.py

PYGAME_HOST, _PLAYGROUND_HOST = "skykit/hosts/sdl/", "skykit/hosts/playground.py"


def canvas_page(project: Project, tree: Tree, address: str, version: str, *, has_playground: bool) -> Tree:
    """Given a `version` of the source, the page holds the project's source and listens for the next one."""
    wheels, assets = wheels_for(tree), TreeAssets(tree)
    modules = ("canvas/edits.js", "main.js") if version else ("main.js",)
    shell = Shell(project, tree, modules=modules, notice=pyodide.NOTICE)
    files = shell.files
    runtime = put_folder(files, "pyodide", pyodide.runtime_files())
    packages = put_folder(files, "packages", {wheel.file_name: wheel.data for wheel in wheels})

    unused = (PYGAME_HOST, _PLAYGROUND_HOST) if version else (PYGAME_HOST, _PLAYGROUND_HOST, DEVTOOLS)
    code = {name: data for name, data in code_in(tree).items() if not name.startswith(unused)}
    kit = {name: data for name, data in code.items() if name.startswith("skykit/")}
    game = {name: data for name, data in code.items() if name not in kit} | data_in(project, tree)
    python = python_packs(kit, {} if version else game, wheels)
    if not version and not _needs_its_source(tree, wheels):
        game = python.game
    fonts = {}
    for path in sorted(set(assets.fonts.values())):
        check_font(path, assets.read(path))
        fonts[path] = put_font(files, path, assets.read(path))
    scripts = [f"{runtime}{name}.js" for name in ("pyodide", "pyodide.asm")]
    site: dict[str, object] = {
        "runtime": runtime,
        "scripts": scripts,
        "stdlib": put_file(files, "stdlib.pack", python.stdlib),
        "kit": put_file(files, "kit.pack", python.kit),
        "later": {name: put_file(files, f"{name}.pack", pack) for name, pack in python.later.items()},
        "laterScenes": list(project.load_later),
        "packages": packages,
        "lockFile": lock_file(wheels),
        "fonts": {
            name: fonts[path] for name, path in sorted(assets.fonts.items()) if fonts[path] != shell.font
        },
        "cacheImports": project.cache_imports and not wheels,  # which are installed after the snapshot
        "pixelArt": project.pixel_art,
        "worker": None if version else WORKER,
        "parameters": {"playground": "1"} if has_playground else {},
        "release": RELEASE_MARK.decode(),
        "version": version,
    }
    site["shell"] = digest(dict.fromkeys([*files, project.name, project.slug, str(project.pixel_art)], b""))

    site["game"] = put_file(files, "game.pack", packed(game | _assets_for_the_pack(tree, assets)))
    sounds = {name: as_mp3(path, assets.read(path)) for name, path in assets.sounds.short.items()}
    site["sounds"] = {
        name: quote(put_file(files, f"sound/{name}.mp3", mp3.data)) for name, mp3 in sounds.items()
    }
    site["loops"] = {name: mp3.loop for name, mp3 in sounds.items()}
    awaited = [f"{runtime}pyodide.asm.wasm", *(packages + wheel.file_name for wheel in wheels)]
    awaited += [str(site[pack]) for pack in ("stdlib", "kit", "game")]
    site["sizes"] = {quote(name): len(files[name]) for name in awaited}

    settings = json.dumps(site).replace("<", "\\u003c")
    policy = content_policy(project.store_url, shell.guard, shell.style)
    preloads = "\n".join(f'<link rel="modulepreload" href="{script}">' for script in scripts)
    files["index.html"] = shell.page("index.html", address, site=settings, policy=policy, preloads=preloads)
    return files | {SETTINGS: settings.encode()} if version else files


def content_policy(store_url: str, script: str = "", style: str = "") -> str:
    """What the page may use: the site's own files, WebAssembly, art, and the script and style inside it."""
    store = urlsplit(store_url)
    allowed = {
        "default-src": ["'none'"],
        "script-src": ["'self'", "'wasm-unsafe-eval'", f"'{integrity(script.encode())}'"],
        "style-src": [f"'{integrity(style.encode())}'"],
        "connect-src": ["'self'", store.netloc and f"{store.scheme}://{store.netloc}"],
        "img-src": ["'self'", "blob:", "data:"],
        **{f"{kind}-src": ["'self'"] for kind in ("font", "manifest", "worker")},
        "base-uri": ["'none'"],
        "form-action": ["'none'"],
    }
    return "; ".join(" ".join([name, *filter(None, sources)]) for name, sources in allowed.items())


def _needs_its_source(tree: Tree, wheels: list[PackageWheel]) -> bool:
    """`glob("*.py")` would find nothing in bytecode, nor would `inspect.getsource`, which decorators use."""
    own = project_references(tree).values()
    if any(text.endswith(".py") for found in own for text in found.strings):
        return True
    packages = [source for wheel in wheels for source in code_in(wheel.files()).values()]
    calls = [name.encode() for found in own for name in found.calls]
    return any(b"getsource" in text for text in [*calls, *packages])


def _assets_for_the_pack(tree: Tree, assets: TreeAssets) -> Tree:
    """With a list of them. The page fetches sounds and fonts by itself, unless the code reads their bytes."""
    apart = {*assets.sounds.values(), *assets.fonts.values()} - read_as_bytes(tree)
    drawn = sorted(set(assets.pictures.values()))
    listing = {
        "paths": sorted(assets.paths),
        "pictures": dict(sorted(assets.pictures.items())),
        "sizes": {path: assets.size(path) for path in drawn},
    }
    files = {path: assets.read(path) for path in assets.paths - apart}
    files |= {path: pictures.for_browsers(path, files[path]) for path in drawn if path in files}
    return {LISTING: json.dumps(listing).encode()} | {f"assets/{path}": data for path, data in files.items()}
