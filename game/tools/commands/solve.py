"""Search a level for a winning recording, with buttons only and at a person's pace."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from game.formats.level import TILE, Point
from game.formats.readiness import missing_ends
from game.formats.replay import Setup, write_replay
from game.formats.sky import read_level, write_level
from game.play.journey.loading import load_level
from game.play.journey.solver.search import Solver
from game.scenes.game import Game
from game.tools.assets import read_asset
from skykit.hosts.sdl.files import open_files
from skykit.tools.errors import ToolError
from skykit.tools.options import whole_number


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="an id such as 1-1, or a .sky file")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--via", type=_cell, action="append", default=[], metavar="COLUMN,ROW", help="a waypoint"
    )
    parser.add_argument("--parcels", action="store_true", help="collect every parcel on the way")
    parser.add_argument("--walk", action="store_true", help="never hold B to run")
    parser.add_argument(
        "--patience",
        type=whole_number(1, 10**7),
        default=6000,
        metavar="N",
        help="states to try with no progress",
    )


def run(args: Namespace) -> None:
    level = args.level
    if Path(level).suffix:
        opened = open_files([Path(level)], Game.gather)
        if opened.error:
            raise ToolError(opened.error)
        if args.out.exists() and args.out.samefile(level):
            raise ToolError(f"{args.out} is the level itself: give --out another name")
        level = write_level(read_level(opened.files[0][1]))
    if missing := missing_ends(load_level(level, read_asset)):
        letter = "a G" if missing[-1] == "goal" else "an @"
        raise ToolError(f"{args.level} has no {missing[-1]}: place one with {letter}")
    options = {
        "waypoints": args.via,
        "parcels": args.parcels,
        "running": not args.walk,
        "patience": args.patience,
    }
    solver = Solver(Setup("journey", level=level), read_asset, **options)
    while not solver.work(400):
        print(f"\r{solver.progress:4.0%} after {solver.states:,} states", end="", flush=True)
    print("\r" + " " * 40, end="\r")
    if solver.recording is None:
        column, row = (int(value // TILE) for value in (solver.furthest[0], solver.furthest[1] - 1))
        raise ToolError(f"no way found past column {column}, row {row}: try --via or a larger --patience")
    args.out.write_text(write_replay(solver.recording), encoding="utf-8")
    print(f"Won in {solver.recording.ticks / 60:.1f} s after {solver.states:,} states: {args.out}")


def _cell(text: str) -> Point:
    if not (match := re.fullmatch(r"(\d{1,4}),(\d{1,4})", text)):
        raise ArgumentTypeError(f"{text!r} is not a column and a row, such as 40,12")
    return (int(match[1]) + 0.5) * TILE, (int(match[2]) + 0.5) * TILE
