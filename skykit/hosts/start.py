"""Where `play` starts a project: in pygbag's page, or in a window."""

import codecs
import platform
import traceback

from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.project import Project
from skykit.hosts.sdl.browser.bridge import WholeText, find_codec
from skykit.runtime.assets import project_folder
from skykit.runtime.base_platform import fresh_entropy
from skykit.runtime.diagnostics import describe


async def main(project: Project) -> None:
    # Each branch imports its own modules: pygbag lacks parts of the standard library that the desktop uses.
    if hasattr(platform, "window"):
        codecs.register(find_codec)
        window = WholeText(platform.window)
        try:
            from skykit.hosts.sdl.browser.host import play_in_page

            await play_in_page(project, window)
        except Exception as error:
            if page := getattr(window, "skykitPage", None):  # pygbag would only log it
                page.fail(traceback.format_exc() + describe(error, project_folder(project)))
            raise
    else:
        from skykit.hosts.sdl.desktop.window import play_in_window

        await play_in_window(project, LaunchOptions(entropy=fresh_entropy()))
