"""The page's modules as one script, since a request for each would add a tenth to its start.

It knows only the forms that web/js uses: `import { a, b } from "./path.js"`, `await import("./path.js")`, and
`export` before a class, a function or a constant. A browser refuses the script if any other is left in it.
"""

import posixpath
import re

from skykit.tools.contents.sources import WEB

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\..*)";$', re.MULTILINE)
_LATE_IMPORT = re.compile(r'await import\("(\..*?)"\)')
_EXPORT = re.compile(r"^export ((?:class|const|function|async function) (\w+))", re.MULTILINE)


def joined(*names: str) -> bytes:
    """These modules of web/js and all that they import. One that is imported late must be named here."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in parts:
            source = (WEB / "js" / name).read_text(encoding="utf-8")
            for _, path in _IMPORT.findall(source):
                add(_beside(name, path))
            parts[name] = _in_its_own_scope(name, source)

    for name in names:
        add(name)
    return "\n".join(["const MODULES = {};\n", *parts.values()]).encode()


def _in_its_own_scope(name: str, source: str) -> str:
    exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
    source = _IMPORT.sub(lambda found: f'const {found[1]} = MODULES["{_beside(name, found[2])}"];', source)
    source = _LATE_IMPORT.sub(lambda found: f'MODULES["{_beside(name, found[1])}"]', source)
    source = _EXPORT.sub(r"\1", source)
    return f'{{\n{source}\nMODULES["{name}"] = {{ {exports} }};\n}}\n'


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
