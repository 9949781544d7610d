"""A JSON document as other programs might save it, and as it might be damaged."""

import json

from skykit import Rng

_ODD_VALUES = (None, True, -1, 0, 1.5, 1 << 70, float("nan"), "", "x" * 300, "\udc00", [], [[]], [0], {})


def resaved(text):
    """The same document in other bytes, by name."""
    pretty = json.dumps(json.loads(text), indent="\t", sort_keys=True, ensure_ascii=False) + "\n"
    return {
        "as written": text,
        "tidied": pretty.encode(),
        "crlf": pretty.replace("\n", "\r\n").encode(),
        "bom": pretty.encode("utf-8-sig"),
        "bom in text": "\ufeff" + pretty,
        "utf-16": pretty.encode("utf-16"),
    }


def mangled(text, seed, count):
    """Copies with bytes changed, dropped or cut off, or with one value swapped or removed."""
    rng, data = Rng(seed), text.encode()
    for _ in range(count // 2):
        at = rng.integer(0, len(data) - 1)
        rest = rng.choice((b"", data[at:], data[at + 1 :], data[at + 9 :]))
        yield data[:at] + bytes([rng.integer(0, 255)] * rng.integer(0, 1)) + rest

        document = json.loads(text)
        holder, key = rng.choice(list(_places(document)))
        if rng.chance(0.2):
            del holder[key]
        else:
            holder[key] = rng.choice(_ODD_VALUES)
        yield json.dumps(document).encode()


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
