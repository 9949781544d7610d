"""Splits a line into runs of one script and direction, which is what SDL can shape.

The order follows Unicode's bidirectional algorithm (UAX 9) for a line that starts at the left, as a canvas's
does. Marks that embed, override or isolate a direction are ignored. The libraries for this are compiled,
and pygbag's page could not load them.
"""

import re
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional, name

LATIN = "Latn"  # stands for every script that has no rules of its own
# Those that need shaping by their own rules: the first word of their letters' names, and their ISO 15924 tag.
_SCRIPTS = {
    "ARABIC": "Arab", "BALINESE": "Bali", "BENGALI": "Beng", "DEVANAGARI": "Deva", "GUJARATI": "Gujr",
    "GURMUKHI": "Guru", "HANGUL": "Hang", "HEBREW": "Hebr", "JAVANESE": "Java", "KANNADA": "Knda",
    "KHMER": "Khmr", "LAO": "Laoo", "MALAYALAM": "Mlym", "MONGOLIAN": "Mong", "MYANMAR": "Mymr",
    "NKO": "Nkoo", "ORIYA": "Orya", "SINHALA": "Sinh", "SYRIAC": "Syrc", "TAMIL": "Taml", "TELUGU": "Telu",
    "THAANA": "Thaa", "THAI": "Thai", "TIBETAN": "Tibt", "ADLAM": "Adlm",
}  # fmt: skip
# Each bidirectional class as one letter, for patterns to match. Any other is "n", for neutral.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "$", "CS": ","}
_JOINED = ("NSM", "BN")  # accents and joiners, which go with the letter before
_BRACKETS = dict(zip(")]}", "([{", strict=True))


class TextRun(NamedTuple):
    text: str
    script: str = LATIN
    is_right_to_left: bool = False


def runs_of(text: str) -> list[TextRun]:
    """From left to right. The text of each is in the order in which it is read."""
    if text.isascii():
        return [TextRun(text)]
    keys = zip(levels_of(text), _scripts_of(text), strict=True)
    runs = [
        (level, TextRun("".join(letter for _, letter in run), script, level == 1))
        for (level, script), run in groupby(zip(keys, text, strict=True), lambda pair: pair[0])
    ]
    return [run for _, run in _reversed_from(1, _reversed_from(2, runs))]


def _reversed_from(level: int, runs: list[tuple[int, TextRun]]) -> list[tuple[int, TextRun]]:
    parts = groupby(runs, lambda run: run[0] >= level)
    return [run for is_reversed, part in parts for run in ([*part][::-1] if is_reversed else part)]


def levels_of(text: str) -> list[int]:
    """For each letter: 0 is left to right, 1 is right to left, and 2 is a number within that."""
    bases = [at for at, letter in enumerate(text) if not at or bidirectional(letter) not in _JOINED]
    letters = [text[at] for at in bases]
    kinds = "".join(_CLASSES.get(bidirectional(letter), "n") for letter in letters)
    kinds = re.sub(r"A[^LR]*", lambda found: found[0].replace("1", "2").replace("A", "R"), kinds)
    kinds = re.sub(r"(?<=2),(?=2)", "2", re.sub(r"(?<=1)[+,](?=1)", "1", kinds))
    kinds = re.sub(r"[$1]+", lambda found: "1" * len(found[0]) if "1" in found[0] else found[0], kinds)
    kinds = re.sub(r"(^|L)[^R]*", lambda found: found[0].replace("1", "L"), re.sub(r"[+$,]", "n", kinds))
    kinds = re.sub(r"(?<=[R12])n+(?=[R12])", lambda found: "R" * len(found[0]), _paired(letters, kinds))
    levels = [{"R": 1, "1": 2, "2": 2}.get(kind, 0) for kind in kinds]
    spans = zip(levels, bases, [*bases[1:], len(text)], strict=False)
    return [level for level, start, end in spans for _ in range(start, end)]


def _paired(letters: list[str], kinds: str) -> str:
    """Both brackets of a pair take one direction, from what they hold and what comes before."""
    opened: list[int] = []
    pairs = []
    for at, letter in enumerate(letters):
        if letter in _BRACKETS.values():
            opened.append(at)
        elif match := [place for place in opened if letters[place] == _BRACKETS.get(letter)]:
            pairs.append((match[-1], at))
            del opened[opened.index(match[-1]) :]
    for start, end in sorted(pairs):
        if inside := kinds[start + 1 : end].replace("n", ""):
            kind = "L" if "L" in inside or kinds[:start].rstrip("n")[-1:] in ("", "L") else "R"
            kinds = kinds[:start] + kind + kinds[start + 1 : end] + kind + kinds[end + 1 :]
    return kinds


def _scripts_of(text: str) -> list[str]:
    """Spaces, digits and punctuation go with the letter before them."""
    scripts, script = [], LATIN
    for letter in text:
        own = _SCRIPTS.get(name(letter, "").partition(" ")[0], "")
        script = own or (LATIN if letter.isalpha() else script)
        scripts.append(script)
    return scripts
