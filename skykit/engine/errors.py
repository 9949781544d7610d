from collections.abc import Iterable


class FormatError(ValueError):
    """A file, link or stored value cannot be read. The message is one line, fit to show to a player."""


def nearest(name: object, names: Iterable[str]) -> str:
    """The end of a message about a wrong name: the one that was probably meant, or a few that there are."""
    from difflib import get_close_matches  # slow to load, and needed only after a mistake

    folded = {each.casefold(): each for each in sorted(names)}
    wanted = str(name).casefold()
    inside = [each for each in folded if each.rpartition("/")[2] == wanted]
    if close := inside or get_close_matches(wanted, folded, n=1):
        return f": did you mean {folded[close[0]]!r}?"
    some = ", ".join(map(repr, list(folded.values())[:6]))
    return f": there is {some}{' and more' if len(folded) > 6 else ''}" if folded else ""
