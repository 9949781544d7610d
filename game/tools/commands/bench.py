"""Measure the game beside a bare Pyodide loop, PixiJS and Phaser, and print each target as Markdown."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from game.tools.bench.in_page import Effort
from game.tools.bench.rows import ROWS, measure
from skykit.tools.errors import ToolError
from skykit.tools.options import whole_number


def add_arguments(parser: ArgumentParser) -> None:
    rows = f"{', '.join(ROWS)}; may be given again"
    parser.add_argument("--only", action="append", choices=ROWS, metavar="ROW", help=rows)
    parser.add_argument("--runs", type=whole_number(1, 99), default=3, metavar="N", help="of each contender")
    parser.add_argument("--seconds", type=_seconds, default=1.25, metavar="S", help="of each run")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")


def run(args: Namespace) -> None:
    if args.json and (args.json.is_dir() or not args.json.parent.is_dir()):
        raise ToolError(f"{args.json} is not a file in a folder that exists")
    results = measure(args.only or ROWS, Effort(args.runs, args.seconds), _show_progress)
    print(results.to_markdown())
    if args.json:
        args.json.write_text(json.dumps(results.to_data(), indent=2) + "\n", encoding="utf-8")


def _show_progress(row: str) -> None:
    if sys.stderr.isatty():
        print(f"Measuring {row}", file=sys.stderr)


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0.1 <= float(text) <= 30:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds from 0.1 to 30")
    return float(text)
