"""The option `--playground`, and what it adds to a site."""

from argparse import ArgumentParser, Namespace

from skykit.tools.contents.sources import game_tree
from skykit.tools.files import Tree


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--playground", action="store_true", help="add an editor at make/ and the manual at docs/"
    )


def playground_files(args: Namespace) -> Tree:
    if not args.playground:
        return {}
    from skykit.tools.playground.build import playground  # playing needs none of it

    return playground(args.project, game_tree(args.project))
