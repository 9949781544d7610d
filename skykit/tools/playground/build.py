"""The playground's files: the editor, the sandboxed player, and a runtime for any project."""

import json
from base64 import b64encode
from dataclasses import asdict
from html import escape
from string import Template
from typing import Any
from urllib.parse import quote

from skykit.engine.app.project import Project
from skykit.engine.app.scene import Scene
from skykit.runtime.assets import KIT
from skykit.tools.contents.sources import WEB, TreeAssets, code_in, kit_tree
from skykit.tools.files import Tree, integrity, packed, put_file, put_folder
from skykit.tools.playground.api import api_entries
from skykit.tools.playground.bundle import bundles
from skykit.tools.playground.examples import put_examples, template
from skykit.tools.playground.manual import manual
from skykit.tools.site import pictures
from skykit.tools.site.canvas_page import PYGAME_HOST
from skykit.tools.site.python import pyodide
from skykit.tools.site.python.packages import lock_file, requirements, wheels_for
from skykit.tools.site.python.packs import python_packs
from skykit.tools.site.shell import notices
from skykit.tools.starting_points import EXAMPLES

_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'"
_EDITOR_POLICY = (
    f"{_NOTHING_ELSE}; script-src 'self'; connect-src 'self'; font-src 'self'; img-src 'self' data:;"
    " media-src data:; style-src 'unsafe-inline';"  # CodeMirror writes its own styles
    " frame-src 'self'"  # which also keeps the game from sending its own frame elsewhere
)
_ANY_GAME = Project(name="Playground", start=Scene)


def playground(project: Project, game: Tree) -> Tree:
    """The files of `make/` and `docs/`. The project gives only the name and icon of the way back."""
    kit, scripts = kit_tree(_ANY_GAME), bundles()
    font = TreeAssets(kit).read(TreeAssets(kit).fonts[_ANY_GAME.font])
    files = {"notices.txt": notices(_ANY_GAME, kit, pyodide.NOTICE) + b"\n\n" + scripts["licences.txt"]}
    settings = _put_runtime(files, kit)
    script = settings["script"] = put_file(files, "player.js", scripts["player.js"])
    settings |= {
        "frame": put_file(files, "frame.html", _player_page(script, font, is_framed=True)),
        "standalone": put_file(files, "standalone.txt", _player_page(script, font, is_framed=False)),
        "examples": put_examples(files),
        "template": put_file(files, "template.zip", template()),
        "api": put_file(files, "api.json", json.dumps(list(api_entries())).encode()),
    }
    icon = pictures.icon(project, TreeAssets(game), 96)
    page = Template(_read("playground/index.html")).substitute(
        policy=_EDITOR_POLICY,
        game=escape(project.name),
        icon=put_file(files, "icon.png", icon),
        style=_read("playground/style.css").replace("font.ttf", put_file(files, "font.ttf", font)),
        script=put_file(files, "editor.js", scripts["editor.js"]),
        playground=json.dumps(settings).replace("<", "\\u003c"),
    )
    folders = {"make": files | {"index.html": page.encode()}, "docs": manual(icon, font)}
    return {f"{folder}/{name}": data for folder, tree in folders.items() for name, data in tree.items()}


def _put_runtime(files: Tree, kit: Tree) -> dict[str, Any]:
    """With the packages that the examples depend on, and pytest. It gives part of a `Playground`."""
    code = {name: data for name, data in code_in(kit).items() if not name.startswith(PYGAME_HOST)}
    code["skykit/testing.py"] = (KIT / "testing.py").read_bytes()
    python, runtime_files = python_packs(code, {}, []), pyodide.runtime_files()
    runtime = put_folder(files, "pyodide", runtime_files)
    listed = [
        requirements({"pyproject.toml": path.read_bytes()}) for path in EXAMPLES.glob("*/pyproject.toml")
    ]
    names = sorted({"pytest", *(each.name for found in listed for each in found)})
    needs = {
        name: wheels_for({"pyproject.toml": f"project.dependencies = ['{name}']".encode()}) for name in names
    }
    wheels = [wheel for each in needs.values() for wheel in each]
    folder = put_folder(files, "packages", {wheel.file_name: wheel.data for wheel in wheels})
    assets = {name: data for name, data in kit.items() if name.startswith("assets/")}
    packs = {"stdlib": python.stdlib, "kit": python.kit, "game": packed(assets)}
    first = {name: put_file(files, f"{name}.pack", pack) for name, pack in packs.items()}
    later = {name: put_file(files, f"{name}.pack", pack) for name, pack in python.later.items()}
    site = {
        **first,
        "runtime": runtime,
        "scripts": [f"{runtime}{name}.js" for name in ("pyodide", "pyodide.asm")],
        "later": later,
        "laterScenes": [],
        "packages": folder,
        "lockFile": lock_file(wheels),
        "sizes": {name: len(files[name]) for name in (f"{runtime}pyodide.asm.wasm", *first.values())},
        "sounds": {},
        "loops": {},
    }
    packages = {
        name: {"names": [one.name for one in each], "files": [folder + quote(one.file_name) for one in each]}
        for name, each in needs.items()
    }
    paths = [*(runtime + name for name in runtime_files), *first.values(), *later.values()]
    return {"site": site, "runtime": paths, "packages": packages}


def _player_page(script: str, font: bytes, *, is_framed: bool) -> bytes:
    """It needs no other file of its own. In the editor's frame, it may make no request at all."""
    colours = "".join(f"--{name}: #{colour:06x};" for name, colour in asdict(_ANY_GAME.colours).items())
    style = f":root {{ {colours} }}\n{_read('style.css')}{_read('playground/player/style.css')}"
    style = style.replace('"font.ttf"', f'"data:font/ttf;base64,{b64encode(font).decode()}"')
    style, boot = (
        style.replace('url("poster.svg")', "none"),
        _read("js/guard.js") + _read("playground/player/boot.js"),
    )
    policy = (
        f"{_NOTHING_ELSE}; script-src blob: 'wasm-unsafe-eval' '{integrity(boot.encode())}';"
        f" style-src '{integrity(style.encode())}'; img-src blob: data:; font-src blob: data:;"
        " connect-src blob:" + ("" if is_framed else " 'self'")
    )
    body = Template(_read("body.html")).substitute(name="")
    parts = {"script": script, "policy": policy, "style": style, "body": body, "boot": boot}
    page = Template(_read("playground/player/index.html"))
    return page.substitute(parts, place="framed" if is_framed else "alone").encode()


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
