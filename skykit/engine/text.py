"""The one way in which a file's bytes become text."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from json import detect_encoding


def decode_text(data: bytes, declared: str = "", errors: str = "strict") -> str:
    """A text file's contents, however an editor saved it: as UTF-8, 16 or 32, with or without a mark.

    `declared` is an encoding that the file names for itself. A byte order mark outranks that, since an editor
    leaves a header as it was. `errors`, and what is raised, are as for `bytes.decode`.
    """
    is_marked = data.startswith((BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE))
    return data.decode(declared if declared and not is_marked else detect_encoding(data), errors)
