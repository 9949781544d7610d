"""Write the words of the game and of Skykit's menus as a gettext template, for translators."""

import ast
import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from skykit.engine.gui.touch_controls import button_label
from skykit.runtime.assets import KIT, project_folder
from skykit.tools.contents.selection import PublishedFiles

_KEYWORDS = {
    "_": ("msgid",),
    "N_": ("msgid",),
    "gettext": ("msgid",),
    "ngettext": ("msgid", "msgid_plural"),
    "pgettext": ("msgctxt", "msgid"),
    "npgettext": ("msgctxt", "msgid", "msgid_plural"),
}
_HEADER = 'msgid ""\nmsgstr ""\n"MIME-Version: 1.0\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'

Message = dict[str, str]  # each keyword and its text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="F.pot", help="by default, assets/locale/messages.pot")


def run(args: Namespace) -> None:
    taken = PublishedFiles(args.project, needs_translations=False).taken
    sources = {name: path for name, path in taken.items() if name.endswith(".py")}
    sources |= {f"skykit/{path.name}": path for path in sorted((KIT / "engine/app").rglob("*.py"))}
    found = [(name, message) for name, path in sources.items() for message in _messages(path)]
    bindings = args.project.bindings()
    for action in bindings.keys:
        if action not in bindings.owners:
            found.append(("actions", {"msgid": button_label(action)}))
        found.append(("keys", {"msgid": bindings.name(action)}))

    entries: dict[tuple[str | None, str], tuple[list[str], Message]] = {}
    for place, message in found:
        places, whole = entries.setdefault((message.get("msgctxt"), message["msgid"]), ([], {}))
        places.append(place)
        whole.update(message)
    text = "\n".join([_HEADER, *(_entry(*each) for each in entries.values())])
    out = args.out or project_folder(args.project) / "assets/locale/messages.pot"
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {len(entries)} messages to {out}")


def _messages(path: Path) -> Iterator[Message]:
    """In the order of the source, so that a translator reads a conversation as it goes."""
    found: list[tuple[ast.expr, Message]] = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call):
            keywords = _KEYWORDS.get(getattr(node.func, "attr", None) or getattr(node.func, "id", ""), ())
            texts = [_text(each) for each in node.args[: len(keywords)]]
            if keywords and len(texts) == len(keywords) and all(texts):
                found.append((node, dict(zip(keywords, texts, strict=True))))
        for statement in node.body if isinstance(node, ast.ClassDef) else ():
            for target, value in _assignments(statement):
                if getattr(target, "id", "") == "title" and _text(value):  # a card translates its own
                    found.append((value, {"msgid": _text(value)}))
    return (message for _, message in sorted(found, key=lambda each: (each[0].lineno, each[0].col_offset)))


def _assignments(statement: ast.stmt) -> list[tuple[ast.expr, ast.expr]]:
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            return list(zip(targets, values, strict=False))
        case ast.Assign(targets, value):
            return [(target, value) for target in targets]
        case ast.AnnAssign(target, _, ast.expr() as value):
            return [(target, value)]
    return []


def _text(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _entry(places: list[str], message: Message) -> str:
    lines = [f"#: {' '.join(dict.fromkeys(places))}"]
    lines += [f"{keyword} {json.dumps(text, ensure_ascii=False)}" for keyword, text in message.items()]
    lines += ['msgstr[0] ""', 'msgstr[1] ""'] if "msgid_plural" in message else ['msgstr ""']
    return "\n".join(lines) + "\n"
