"""What both pages share: the markup around the canvas, its style, and the scripts that serve the game."""

import json
from html import escape
from string import Template

from game import identity
from game.tools.errors import ToolError
from game.tools.site import pictures
from game.tools.site.files import Tree, put_file, put_folder, read_tree
from game.tools.site.sources import WEB
from skykit.hosts.assets import ROOT

PREVIEW = "preview.png"

_COLOURS = {name: f"#{getattr(identity, name.upper()):06x}" for name in ("night", "violet", "accent", "warm")}


class Shell:
    """`files` holds what the page needs besides its runtime and its game."""

    def __init__(self, game: Tree, *, without: tuple[str, ...], notice: str) -> None:
        """`without` names the beginnings of the scripts' paths that belong to the other page."""
        files: Tree = {"notices.txt": _notices(game, notice)}
        self.files = files
        scripts = {
            name: data
            for name, data in read_tree(WEB / "js").items()
            if name.endswith(".js") and not name.startswith((*without, "guard.js"))
        }
        self.scripts = put_folder(files, "js", scripts)

        icon = _asset(game, identity.ICON)
        self.icons = {
            size: put_file(files, f"icon-{size}.png", pictures.icon(icon, size)) for size in (180, 192, 512)
        }
        self._icon = put_file(files, "icon.svg", icon)
        files["manifest.json"] = _manifest(self.icons)

        # These two are inside the page, so that it can show itself and offer Retry whatever else stalls.
        colours = "".join(f"  --{name}: {value};\n" for name, value in _COLOURS.items())
        self.style = f":root {{\n{colours}}}\n\n" + _read("style.css")
        for name, asset in ("poster.svg", identity.POSTER), ("font.ttf", identity.FONT):
            self.style = self.style.replace(f'"{name}"', f'"{put_file(files, name, _asset(game, asset))}"')
        self.guard = _read("js/guard.js")

    def page(self, template: str, address: str, **values: str) -> bytes:
        """One of web/'s pages, with its $head, $body and other values in place."""
        modules = sorted(name for name in self.files if name.endswith(".js"))
        known = {
            "name": escape(identity.NAME),
            "description": escape(identity.DESCRIPTION),
            "preview": escape(address + PREVIEW),
            "scripts": self.scripts,
            "preloads": "\n".join(f'<link rel="modulepreload" href="{name}">' for name in modules),
            "style": self.style,
            "guard": self.guard,
            "icon_svg": self._icon,
            **{f"icon_{size}": path for size, path in self.icons.items()},
            **_COLOURS,
        }
        parts = {part: Template(_read(f"{part}.html")).substitute(known) for part in ("head", "body")}
        return Template(_read(template)).substitute(known, **parts, **values).encode()


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def link_preview(game: Tree) -> Tree:
    return {
        PREVIEW: pictures.preview(_asset(game, identity.POSTER), _asset(game, identity.FONT), identity.NAME)
    }


def _asset(game: Tree, path: str) -> bytes:
    if f"assets/{path}" not in game:
        raise ToolError(f"game/identity.py names assets/{path}, which does not exist")
    return game[f"assets/{path}"]


def _manifest(icons: dict[int, str]) -> bytes:
    uses = ((192, "any"), (512, "any"), (512, "maskable"))
    manifest = {
        "name": identity.NAME,
        "description": identity.DESCRIPTION,
        "start_url": "./",
        "scope": "./",
        "display": "fullscreen",
        "background_color": _COLOURS["night"],
        "theme_color": _COLOURS["night"],
        "categories": ["games"],
        "icons": [
            {"src": icons[size], "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, purpose in uses
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _notices(game: Tree, runtime: str) -> bytes:
    font_folder = f"assets/{identity.FONT.rpartition('/')[0]}/"
    font = [data for name, data in game.items() if name.startswith(font_folder) and name.endswith(".txt")]
    parts = {
        identity.NAME: b"".join(path.read_bytes() for path in sorted(ROOT.glob("LICENSE*"))),
        "The font": b"".join(font),
        "The Python runtime": runtime.encode(),
    }
    return b"\n\n".join(f"{title}\n{'=' * len(title)}\n\n".encode() + text for title, text in parts.items())
