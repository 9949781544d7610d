"""Write the static site, or a program for this kind of computer."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from skykit.tools.contents.selection import PublishedFiles
from skykit.tools.contents.sources import game_tree
from skykit.tools.desktop.program import desktop_program
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, zipped
from skykit.tools.playground.site import add_option, playground_files
from skykit.tools.site.build import HOSTS, build_site
from skykit.tools.site.output import write_build
from skykit.tools.site.python import bytecode
from skykit.tools.site.python.packages import wheels_for
from skykit.tools.site.report import left_out_lines, package_lines, taken_lines


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--zip", type=Path, metavar="FILE", help="also zip it, for itch.io or an app wrapper")
    parser.add_argument(
        "--host",
        choices=(*HOSTS, "desktop"),
        default="canvas",
        help="the root page's host, a folder for stock pygbag, or a desktop program",
    )
    parser.add_argument(
        "--address", type=_address, default="", metavar="URL", help="where it will be published"
    )
    parser.add_argument("--list", action="store_true", help="name each file that it takes from the project")
    add_option(parser)


def run(args: Namespace) -> None:
    if args.zip and args.zip.suffix.lower() != ".zip":
        raise ToolError(f"{args.zip} does not end in .zip")
    if args.playground and args.host != "canvas":
        raise ToolError("--playground goes only with the usual host, canvas")
    game = game_tree(args.project, args.host)
    if args.host == "desktop":
        site, modes = desktop_program(args.project, game)
    else:
        site = build_site(args.project, game, args.host, address=args.address, has_playground=args.playground)
        site, modes = site | playground_files(args), {}
    write_build(args.out, site, modes)
    if args.zip:
        args.zip.parent.mkdir(parents=True, exist_ok=True)
        args.zip.write_bytes(zipped(site, modes=modes))
    _report(args, game)
    print(f"Built {args.out}: {len(site)} files, {sum(map(len, site.values())) / 1e6:.1f} MB")


def _report(args: Namespace, game: Tree) -> None:
    selection = PublishedFiles(args.project, args.host)
    lines = taken_lines(selection, every_file=args.list) + left_out_lines(selection, every_file=args.list)
    if args.host != "desktop":
        lines += package_lines(wheels_for(game))
    if args.host == "canvas" and not bytecode.can_compile():
        lines.append(
            "The site holds Python's source. With Node.js installed it is compiled, and starts sooner."
        )
    print(*lines, sep="\n")


def _address(text: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s?#]+", text):
        raise ArgumentTypeError(f"{text!r} is not an address such as https://example.org/game/")
    return text and text.rstrip("/") + "/"
