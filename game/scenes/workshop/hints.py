"""What the editor says of a tool or a piece when it is chosen."""

from game.formats.level import EMPTY, LEGEND
from game.scenes.workshop.tools import PLATFORM, SIGN

TOOL_HINTS = {
    "brush": "Paint: tap or drag",
    "box": "Fill: drag a box",
    "select": "Select: drag a box, then move or copy it",
    "hand": "Pan: drag. Pinch or scroll to zoom",
}
_PIECES = {
    EMPTY: "tap or drag over anything",
    "#": "solid on every side",
    "=": "solid only from above",
    "*": "looks solid, and is not",
    "B": "a slash breaks it",
    "?": "gives a gem when bumped",
    "!": "unseen until it is bumped",
    "%": "gives way, and comes back",
    "^": "cost a heart",
    "~": "sinks the courier",
    "|": "lifts the courier",
    "J": "throws the courier six tiles up",
    "o": "ten points",
    "C": "cut it in mid-air to jump again",
    "P": "a prize to hide",
    "@": "tap to move it",
    "K": "where a fall returns to",
    "G": "tap to move it",
    "w": "tap it again to turn it round",
    "s": "its shell can be kicked",
    "f": "leaps to and fro",
    "x": "cannot be stomped or cut",
    PLATFORM: "tap to place, drag to give it a path",
    SIGN: "tap to write one",
}


def name_of(choice: str) -> str:
    return "Eraser" if choice == EMPTY else LEGEND.get(choice, choice).replace("-", " ").capitalize()


def hint_for(tool: str, choice: str | None) -> str:
    if tool in ("select", "hand"):
        return TOOL_HINTS[tool]
    if choice is None:
        return "Choose a piece"
    if tool == "box" and choice not in (PLATFORM, SIGN, "@", "G"):
        return f"{name_of(choice)}: drag a box to fill"
    return f"{name_of(choice)}: {_PIECES[choice]}"
