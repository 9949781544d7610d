"""The whole site, and writing it over an earlier build."""

from contextlib import suppress
from pathlib import Path

from skykit.engine.project import Project
from skykit.tools.errors import ToolError
from skykit.tools.site.canvas_page import canvas_page
from skykit.tools.site.files import Tree, write_tree
from skykit.tools.site.offline import WORKER, with_worker, without_worker
from skykit.tools.site.pygbag_page import pygbag_folder, pygbag_page
from skykit.tools.site.shell import link_preview
from skykit.tools.site.sources import game_tree

HOSTS = ("canvas", "pygbag", "stock")


def build_site(
    project: Project,
    game: Tree | None = None,
    host: str = "canvas",
    *,
    self_hosted: bool = True,
    offline: bool = True,
    address: str = "",
    edition: str = "",
    whole: bool = True,
) -> Tree:
    """`address` is where the site will be published, which a link preview needs."""
    game = game or game_tree(project)
    try:
        if host == "stock":
            return pygbag_folder(game)
        if host == "pygbag":
            return without_worker(pygbag_page(project, game, address)) | link_preview(project, game)
        worker = WORKER if offline else None
        page = canvas_page(project, game, address, self_hosted=self_hosted, worker=worker, edition=edition)
        site = with_worker(page) if offline else without_worker(page)
        if whole and project.pygbag:
            site |= {
                f"pygbag/{name}": data for name, data in pygbag_page(project, game, address or "../").items()
            }
        return site | link_preview(project, game) if whole else site
    except (LookupError, ValueError) as error:  # a picture or a font that is missing or cannot be read
        raise ToolError(str(error)) from error


def write_site(folder: Path, site: Tree, slug: str) -> None:
    """Replace the last build's files, and leave every other file alone."""
    record = _Record(folder, slug)
    earlier = record.read()
    if taken := [name for name in site if name not in earlier and (folder / name).exists()]:
        raise ToolError(f"{folder / taken[0]} was not made by a build: choose another folder, or move it")
    # Recorded first, so that a build that is cut short can be run again.
    record.write(earlier | site.keys())
    write_tree(folder, site)
    for name in earlier - site.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder that still holds something stays
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    record.write(set(site))


class _Record:
    """Lists what a build wrote, which is all that the next one may remove."""

    def __init__(self, folder: Path, slug: str) -> None:
        self._folder, self._name, self._header = folder, f".{slug}-files", f"{slug} site 1"

    def read(self) -> set[str]:
        path, inside = self._folder / self._name, self._folder.resolve()
        if not path.is_file():
            return set()
        header, *names = path.read_text(encoding="utf-8").splitlines() or [""]
        if header != self._header or not all(inside in (inside / name).resolve().parents for name in names):
            raise ToolError(f"{path} is not a record that this version wrote: choose another folder")
        return set(names)

    def write(self, names: set[str]) -> None:
        write_tree(self._folder, {self._name: "\n".join([self._header, *sorted(names), ""]).encode()})
