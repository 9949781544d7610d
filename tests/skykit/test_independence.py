"""The kit's tests need nothing of Skyslice."""

import re

from tests.checkout import ROOT

_IMPORT = re.compile(r"^\s*(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


def importing_the_game(starts):
    """Those among these files, and among the helpers that they import, that import `game`."""
    files, found = list(starts), set()
    for path in files:
        for package, members, module in _IMPORT.findall(path.read_text(encoding="utf-8")):
            for name in module or package, *(f"{package}.{each}" for each in re.findall(r"\w+", members)):
                helper = ROOT / f"{name.replace('.', '/')}.py"
                if name.partition(".")[0] == "game":
                    found.add(path.relative_to(ROOT).as_posix())
                elif name.startswith("tests.") and helper.is_file() and helper not in files:
                    files.append(helper)
    return found


def test_neither_the_kits_tests_nor_their_helpers_import_the_game():
    assert importing_the_game([ROOT / "tests/conftest.py", *(ROOT / "tests/skykit").rglob("*.py")]) == set()
    assert "tests/fakes.py" in importing_the_game([ROOT / "tests/monkey.py"])
