"""What both pages share: the markup around the canvas, its style, and the scripts that serve the game."""

import json
from dataclasses import asdict
from html import escape
from pathlib import PurePosixPath
from string import Template

from skykit.engine.app.project import Project
from skykit.runtime.game_id import game_id
from skykit.tools.contents.sources import WEB, TreeAssets
from skykit.tools.files import Tree, put_file
from skykit.tools.site import pictures
from skykit.tools.site.scripts import joined

PREVIEW = "preview.png"


class Shell:
    """`files` holds what the page needs besides its runtime and its game."""

    def __init__(self, project: Project, game: Tree, *, modules: tuple[str, ...], notice: str) -> None:
        """`modules` are those of web/js that this page runs."""
        self._project = project
        self._colours = {name: f"#{colour:06x}" for name, colour in asdict(project.colours).items()}
        assets = TreeAssets(game)
        files: Tree = {"notices.txt": notices(project, game, notice)}
        self.files = files
        self.script = put_file(files, "page.js", joined(*modules))

        self.icons = {
            size: put_file(files, f"icon-{size}.png", pictures.icon(project, assets, size))
            for size in (180, 192, 512)
        }
        files["manifest.json"] = self._manifest()
        font = assets.fonts[project.font]
        self.font = put_font(files, font, assets.read(font))

        # These two are inside the page, so that it can show itself and offer Retry whatever else stalls.
        looks = self._colours | {"rendering": "pixelated" if project.pixel_art else "auto"}
        variables = "".join(f"  --{name}: {value};\n" for name, value in looks.items())
        self.style = f":root {{\n{variables}}}\n\n" + _read("style.css")
        for name, path in (
            ("poster.svg", put_file(files, *pictures.poster(project, assets))),
            ("font.ttf", self.font),
        ):
            self.style = self.style.replace(f'"{name}"', f'"{path}"')
        self.guard = _read("js/guard.js")

    def page(self, template: str, address: str, **values: str) -> bytes:
        """One of web/'s pages, with its $head, $body and other values in place."""
        known = {
            "name": _text(self._project.name),
            "slug": self._project.slug,
            "id": game_id(self._project),
            "description": _text(self._project.description),
            "preview": _text(address + PREVIEW),
            "script": self.script,
            "style": self.style,
            "guard": self.guard,
            **{f"icon_{size}": path for size, path in self.icons.items()},
            **self._colours,
        }
        parts = {part: Template(_read(f"{part}.html")).substitute(known) for part in ("head", "body")}
        return Template(_read(template)).substitute(known, **parts, **values).encode()

    def _manifest(self) -> bytes:
        uses = ((192, "any"), (512, "any"), (512, "maskable"))
        manifest = {
            "name": self._project.name,
            "description": self._project.description,
            "start_url": "./",
            "scope": "./",
            "display": "fullscreen",
            "background_color": self._colours["panel"],
            "theme_color": self._colours["panel"],
            "categories": ["games"],
            "icons": [
                {"src": self.icons[size], "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
                for size, purpose in uses
            ],
        }
        return json.dumps(manifest, indent=2).encode()


def put_font(files: Tree, path: str, data: bytes) -> str:
    return put_file(files, f"font{PurePosixPath(path).suffix.lower()}", data)


def link_preview(project: Project, game: Tree) -> Tree:
    return {PREVIEW: pictures.preview(project, TreeAssets(game))}


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return escape(text).replace("{", "&#123;")  # pygbag fills in whatever it finds between braces


def notices(project: Project, game: Tree, runtime: str) -> bytes:
    fonts = [data for name, data in game.items() if name.startswith("assets/font/") and name.endswith(".txt")]
    kit = (WEB.parent / "LICENSE").read_bytes()
    own = [data for name, data in sorted(game.items()) if name.startswith("LICENSE") and data != kit]
    parts = {
        project.name: b"".join(own),
        "Skykit": kit,
        "The font": b"".join(fonts),
        "The Python runtime": runtime.encode(),
    }
    return b"\n\n".join(
        f"{title}\n{'=' * len(title)}\n\n".encode() + text for title, text in parts.items() if text
    )
