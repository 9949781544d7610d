"""Serve the game on 127.0.0.1 and open the browser. Each save of a file shows there at once."""

import errno
import threading
import webbrowser
from argparse import ArgumentParser, Namespace

from skykit.devtools.file_watcher import FileWatcher
from skykit.runtime.assets import project_folder
from skykit.tools.contents.selection import PublishedFiles
from skykit.tools.errors import ToolError
from skykit.tools.options import whole_number
from skykit.tools.playground.site import add_option, playground_files
from skykit.tools.site.live import LiveSite
from skykit.tools.site.report import left_out_lines
from skykit.tools.site.serve import SiteServer


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=whole_number(0, 65535), metavar="N", help="0 takes any free one")
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    add_option(parser)


def run(args: Namespace) -> None:
    watcher = FileWatcher(project_folder(args.project), args.project.include)
    live = LiveSite(args.project, watcher, playground_files(args))
    port = args.project.port if args.port is None else args.port
    try:
        server = SiteServer(port, {}, live.site, live.next_edit)
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise ToolError(f"port {port} {why}: choose another with --port") from error
    with server, watcher:
        print("Building...", flush=True)
        server.site = live.site()
        for line in left_out_lines(PublishedFiles(args.project)):
            print(line)
        print(f"Playing at {server.address} (Ctrl+C stops)", flush=True)
        if not args.no_open:
            # A text-mode browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
