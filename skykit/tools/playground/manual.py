"""The manual as a site, by MkDocs Material. The Markdown in docs/ stays its one source."""

import json
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from skykit.tools.cache import cached
from skykit.tools.contents.sources import WEB
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, read_tree, write_tree, zipped
from skykit.tools.playground.programs import programs_in
from skykit.tools.programs import run_tool

DOCS = WEB.parent / "docs"
_ASSETS = "guide/assets/"
_LINKED_PAGE = re.compile(r"\]\(([\w/]+\.md)\)")
_EXAMPLE = re.compile(r"\]\((?:\.\./)+skykit/examples/(\w+)/main\.py\)")
_SETTINGS = {
    "site_name": "Skykit",
    "theme": {
        "name": "material",
        "font": False,  # which would come from another origin
        "icon": {"logo": "material/cube-outline"},
        "favicon": "icon.png",
        "palette": {"scheme": "slate", "primary": "custom", "accent": "custom"},
        "features": ["content.code.copy", "navigation.footer", "navigation.sections", "search.highlight"],
    },
    "extra": {"generator": False},
    "extra_css": ["manual.css"],
    "use_directory_urls": False,  # some hosts give no page for a folder
    "markdown_extensions": [
        "attr_list",
        "pymdownx.superfences",
        "pymdownx.highlight",
        {"toc": {"permalink": True}},
    ],
    "validation": {"links": {"not_found": "ignore"}},  # those to the playground lead out of docs/
}


def manual(icon: bytes, font: bytes) -> Tree:
    """The files of `docs/`."""
    if not find_spec("material"):
        raise ToolError(
            'the manual is made by MkDocs Material: install the extra "playground", or mkdocs-material'
        )
    sources: Tree = {}
    assets = read_tree(DOCS / _ASSETS, "assets/")
    for name, data in read_tree(DOCS).items():
        if name.endswith(".md"):
            sources |= _with_run_links(name, data.decode(), assets)
        elif not name.startswith(_ASSETS):
            sources[name] = data
    sources |= {
        "icon.png": icon,
        "font.ttf": font,
        "manual.css": (WEB / "playground/manual.css").read_bytes(),
    }
    files = {f"docs/{name}": data for name, data in sources.items()}
    files["mkdocs.yml"] = json.dumps(_SETTINGS | {"nav": _contents(sources)}).encode()

    def build(work: Path) -> Tree:
        write_tree(work, files)
        run_tool("MkDocs", [sys.executable, "-m", "mkdocs", "build", "--quiet"], work)
        site = read_tree(work / "site")
        return {
            name: data for name, data in site.items() if not re.search(r"\.map$|/lunr/|^sitemap|^404", name)
        }

    return read_tree(cached("manual", files, build))


def _with_run_links(name: str, page: str, assets: Tree) -> Tree:
    """The page, and a zip of each program in it."""
    make, title = (
        "../" * (name.count("/") + 1) + "make/index.html",
        page.partition("\n")[0].removeprefix("# "),
    )
    is_taught = name == "tutorial.md" or name.startswith("guide/")
    files: Tree = {}
    for number, (end, project) in reversed(
        list(enumerate(programs_in(page, title, assets) if is_taught else (), 1))
    ):
        slug = f"{Path(name).stem}-{number}"
        files[f"programs/{slug}.zip"] = zipped(project)
        page = f"{page[:end]}\n\n[Run]({make}#manual={slug}){{ .md-button .run }}{page[end:]}"
    return files | {name: _EXAMPLE.sub(rf"]({make}#example=\1)", page).encode()}


def _contents(sources: Tree) -> list[object]:
    """In the order in which the two index pages name them."""
    guide = [f"guide/{page}" for page in _LINKED_PAGE.findall(sources["guide/README.md"].decode())]
    others = [page for page in _LINKED_PAGE.findall(sources["README.md"].decode()) if "/" not in page]
    making, about = others[: others.index("playing.md")], others[others.index("playing.md") :]
    guide = list(dict.fromkeys(["guide/README.md", *guide]))
    return ["README.md", *making, {"Guide": guide}, {"Skyslice, and how it is made": about}]
