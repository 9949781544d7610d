"""Check a level or a Tiled map, and print what it holds."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from game.formats.level import EMPTY, LEGEND, Level
from game.tools.level_files import open_level, say
from skykit.maps.tiled.values import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a .sky, .tmx or .tmj file, or a zip of one")


def run(args: Namespace) -> None:
    level, notes = open_level(args.file)
    for line in (*_describe(level), *(f"note: {note}" for note in notes)):
        say(line)


def _describe(level: Level) -> Iterator[str]:
    yield f"name: {printable(level.name)}"
    yield f"size: {len(level.rows[0])}x{len(level.rows)} tiles"
    yield f"district: {level.district}, hour {level.hour:g}"
    tiles = Counter(LEGEND[letter] for row in level.rows for letter in row.replace(EMPTY, ""))
    yield f"tiles: {_listed(tiles)}"
    yield f"objects: {_listed(Counter(thing.kind for thing in level.things))}"
    if level.solids:
        yield f"solids: {len(level.solids)}, of which one-way: {sum(each.one_way for each in level.solids)}"
    if level.images:
        yield f"images: {len(level.images)}"
    for layer in level.layers:
        repeats = [f"repeats in {axis}" for axis, period in zip("xy", layer.repeat, strict=True) if period]
        facts = [f"pieces: {len(layer.pieces)}", "parallax {:g} {:g}".format(*layer.parallax), *repeats]
        yield f"art layer {layer.name!r}: {', '.join(facts)}{', in front' if layer.in_front else ''}"


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{amount} {printable(kind)}" for kind, amount in sorted(counts.items())) or "none"
