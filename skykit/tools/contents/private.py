"""The files of a project that are published only if it names them."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from skykit.engine.text import decode_text

_ENDINGS = {
    "an archive": "7z bz2 dmg gz iso rar tar tgz xz zip zst",
    "a document": "doc docx eml epub md msg numbers odp ods odt pages pdf ppt pptx rtf xls xlsx",
    "a key": "env jks kdbx key keystore p12 pem pfx",
    "a program": "bat cmd exe ipynb ps1 sh",
    "an editor's file": "afdesign afphoto ai als ase aseprite aup aup3 band blend blend1 clip cpr fig fla flp"
    " kra logicx mmp mmpz ora pdn piskel pot procreate psb psd pxo pyxel rpp sai sketch tiled-project"
    " tiled-session xcf",
    "a backup": "bak old orig swp tmp",
}
_PATTERNS = {kind: [f"*.{ending}" for ending in endings.split()] for kind, endings in _ENDINGS.items()}
_PATTERNS["a program"] += ["/assets/**/*.py"]
_PATTERNS["a backup"] += ["*~", "~$*"]
_PATTERNS["a system file"] = ["thumbs.db", "desktop.ini", "__macosx"]
_PATTERNS["a test"] = ["test_*.py", "*_test.py", "conftest.py", "**/tests/**/*.py"]
_KINDS = {kind: GitIgnoreSpec.from_lines(patterns) for kind, patterns in _PATTERNS.items()}

IGNORED = "ignored by git"


def private_kind(name: str) -> str:
    """Such as "an archive", or "" for a file of no such kind."""
    return next((kind for kind, spec in _KINDS.items() if spec.match_file(name.lower())), "")


def is_linked_from_outside(path: Path, folder: Path) -> bool:
    return not path.resolve().is_relative_to(folder.resolve())


class GitIgnore:
    """What git ignores in a project. It needs neither git nor a repository."""

    def __init__(self, folder: Path) -> None:
        self._rules = cache(_read_rules)
        self._top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
        self._matches = cache(self._is_matched)  # a folder's files all ask about the folder
        if self.ignores(folder):  # then the project is no part of that repository
            self._top = folder
            self._matches.cache_clear()

    def ignores(self, path: Path) -> bool:
        parts = path.relative_to(self._top).parts
        return any(self._matches(parts[:end]) for end in range(1, len(parts) + 1))

    def _is_matched(self, parts: tuple[str, ...]) -> bool:
        """The last rule that fits decides, in the nearest file that has one."""
        is_folder = self._top.joinpath(*parts).is_dir()
        for depth in reversed(range(len(parts))):
            for rule in reversed(self._rules(self._top.joinpath(*parts[:depth]))):
                if (verdict := rule.verdict(parts[depth:], is_folder=is_folder)) is not None:
                    return verdict
        return False


class _Rule:
    """pathspec lets "!art/" keep all that is in that folder, where git keeps only the folder itself."""

    def __init__(self, line: str) -> None:
        line = re.sub(r"^(!?)\*\*/(?=[^/]+/?$)", r"\1", re.sub(r"/\*\*$", "/**/*", line))
        self._spec = GitIgnoreSpec.from_lines([line])
        path = line.strip().removeprefix("!").removesuffix("/")
        self._is_a_name = "/" not in path
        self._depth = None if "**" in path else len(path.removeprefix("/").split("/"))

    def verdict(self, parts: tuple[str, ...], *, is_folder: bool) -> bool | None:
        parts = parts[-1:] if self._is_a_name else parts
        if self._depth not in (None, len(parts)):
            return None
        return self._spec.check_file("/".join(parts) + "/" * is_folder).include


def _read_rules(folder: Path) -> list[_Rule]:
    rules = []
    for path in filter(Path.is_file, [folder / ".git/info/exclude", folder / ".gitignore"]):
        for line in decode_text(path.read_bytes(), errors="replace").splitlines():
            with suppress(ValueError, re.error):  # git passes over such a line too
                rules.append(_Rule(line))
    return rules
