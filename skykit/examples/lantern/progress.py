"""What a save slot holds. It lies in `stage.saved`, so changing it is all that it takes to save."""

from typing import TypedDict

EMBERS = ("red", "green", "blue")


class Progress(TypedDict):
    name: str
    room: str
    door: str  # the point in that room's map at which the hero came in
    bag: dict[str, int]
    done: list[str]  # what has happened so far


def new_progress(name: str) -> Progress:
    return {"name": name, "room": "village", "door": "start", "bag": {}, "done": []}


def embers(progress: Progress) -> list[str]:
    return [name for name in EMBERS if name in progress["bag"]]
