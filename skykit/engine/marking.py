"""Marks a text for translation. It is apart from the reader of `.po` files, which most games never load."""


def N_(text: str) -> str:
    """Returns a text as it is, but puts it in the template: for a constant that is translated when shown."""
    return text
