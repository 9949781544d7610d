"""The reference's names, signatures and docstrings, for the editor to show as one types."""

import re
from collections.abc import Iterator

from skykit.tools.playground.manual import DOCS

_SECTION = re.compile(
    r"^### (\w+)\n\n(?:```python\n(.*?)\n```\n\n)?(.*?)(?=^##|\Z)", re.MULTILINE | re.DOTALL
)
_MEMBER = re.compile(r"^- `((?:\w+\.)?(\w+).*?)`(?:<br>)?\n((?:  .*\n)*)", re.MULTILINE)


def api_entries() -> Iterator[dict[str, str]]:
    """web/playground/types.d.ts describes an `ApiEntry`."""
    for name, signature, body in _SECTION.findall((DOCS / "reference.md").read_text(encoding="utf-8")):
        yield _entry(name, "", signature or name, body.partition("\n\n")[0])
        for member_signature, member, about in _MEMBER.findall(body):
            yield _entry(member, name, member_signature, about)


def _entry(name: str, owner: str, signature: str, about: str) -> dict[str, str]:
    signature = re.sub(r"\( |, \)", lambda found: found[0].strip(" ,"), " ".join(signature.split()))
    return {
        "name": name,
        "owner": owner,
        "signature": signature,
        "about": " ".join(about.replace("`", "").split()),
    }
