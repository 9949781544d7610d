"""The whole site."""

from skykit.engine.app.project import Project
from skykit.tools.contents.sources import game_tree
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree
from skykit.tools.site.canvas_page import canvas_page
from skykit.tools.site.offline import with_worker, without_worker
from skykit.tools.site.pygbag_page import pygbag_folder, pygbag_page
from skykit.tools.site.shell import link_preview

HOSTS = ("canvas", "pygbag", "stock")


def build_site(
    project: Project,
    game: Tree | None = None,
    host: str = "canvas",
    *,
    address: str = "",
    version: str = "",
    whole: bool = True,
    has_playground: bool = False,
) -> Tree:
    """`address` is where the site will be published, which a link preview needs."""
    game = game or game_tree(project, host)
    try:
        if host == "stock":
            return pygbag_folder(project, game)
        if host == "pygbag":
            return without_worker(pygbag_page(project, game, address)) | link_preview(project, game)
        page = canvas_page(project, game, address, version, has_playground=has_playground)
        site = without_worker(page) if version else with_worker(page)
        if whole and project.pygbag:
            site |= {
                f"pygbag/{name}": data for name, data in pygbag_page(project, game, address or "../").items()
            }
        return site | link_preview(project, game) if whole else site
    except (LookupError, ValueError) as error:  # a picture or a font that is missing or cannot be read
        raise ToolError(str(error)) from error
