"""The `skyslice` command: Skykit's commands and the game's own, from any folder."""

import sys
from collections.abc import Sequence

from game.project import PROJECT
from skykit.tools import cli


def main(argv: Sequence[str] | None = None) -> int:
    return cli.main(argv, PROJECT)


if __name__ == "__main__":
    sys.exit(main())
