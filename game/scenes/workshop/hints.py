"""What the editor says of a tool or a piece when it is chosen."""

from game.formats.kinds import KINDS
from game.formats.level import EMPTY, LEGEND
from game.scenes.workshop.tools import PLATFORM, SIGN

TOOL_HINTS = {
    "brush": "Paint: tap or drag",
    "box": "Fill: drag a box",
    "select": "Select: drag a box, then move or copy it",
    "hand": "Pan: drag. Pinch or scroll to zoom",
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
    if choice == EMPTY:
        return "Eraser: tap or drag over anything"
    return f"{name_of(choice)}: {KINDS[LEGEND.get(choice, choice)].hint}"
