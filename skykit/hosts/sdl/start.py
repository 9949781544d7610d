"""Where main.py starts the game."""

import codecs
import platform
import traceback

from skykit.hosts.sdl.bridge import WholeText, find_codec


async def main() -> None:
    # Each branch imports its own modules: pygbag lacks parts of the standard library that the desktop uses.
    if hasattr(platform, "window"):
        codecs.register(find_codec)
        window = WholeText(platform.window)
        try:
            from skykit.hosts.sdl.browser import play_in_page

            await play_in_page(window)
        except Exception:
            if page := window.skyslicePage:
                page.fail(traceback.format_exc())  # pygbag would only log it
            raise
    else:
        from game.app import Launch
        from skykit.hosts.base import fresh_entropy
        from skykit.hosts.sdl.desktop import play_in_window

        await play_in_window(Launch(entropy=fresh_entropy()))
