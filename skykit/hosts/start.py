"""Where `play` starts a project: in pygbag's page, or in a window."""

import codecs
import platform
import traceback

from skykit.engine.opening import Opening
from skykit.engine.project import Project
from skykit.hosts.assets import project_folder
from skykit.hosts.base import fresh_entropy
from skykit.hosts.mistakes import describe
from skykit.hosts.sdl.bridge import WholeText, find_codec


async def main(project: Project) -> None:
    # Each branch imports its own modules: pygbag lacks parts of the standard library that the desktop uses.
    if hasattr(platform, "window"):
        codecs.register(find_codec)
        window = WholeText(platform.window)
        try:
            from skykit.hosts.sdl.browser import play_in_page

            await play_in_page(project, window)
        except Exception as error:
            if page := getattr(window, "skykitPage", None):  # pygbag would only log it
                page.fail(traceback.format_exc() + describe(error, project_folder(project)))
            raise
    else:
        from skykit.hosts.sdl.window import play_in_window

        await play_in_window(project, Opening(entropy=fresh_entropy()))
