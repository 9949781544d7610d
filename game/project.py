"""Skyslice, as Skykit sees it."""

from game import identity
from game.play.modes import EARLIER_RULES, RULES
from game.scenes import SCENES
from game.scenes.game import Game
from skykit import Project, Theme

PROJECT = Project(
    name=identity.NAME,
    start="title",
    scenes=SCENES,
    actions={
        "up": (),
        "down": (),
        "a": ("Space", "KeyZ", "ArrowUp", "KeyW", "PadA"),
        "b": ("KeyX", "ShiftLeft", "ShiftRight", "PadB", "PadX"),
        "edit": ("KeyE", "PadSelect"),
    },
    description=identity.DESCRIPTION,
    icon=identity.ICON,
    poster=identity.POSTER,
    font=identity.FONT,
    colours=Theme(panel=identity.NIGHT, button=identity.VIOLET, accent=identity.ACCENT, note=identity.WARM),
    slug=identity.SLUG,
    address=identity.ADDRESS,
    port=identity.LOCAL_PORT,
    store_url=identity.STORE_URL,
    pygbag=True,
    stage=Game,
    commands={name: f"game.tools.commands.{name}" for name in ("solve", "check", "convert", "bench")},
    options="game.tools.options",
    include=[*RULES.values(), *EARLIER_RULES.values()],
    leave_out=("game.tools",),
    load_later=[name for name in SCENES if name not in ("title", "run", "slice")],
    cache_imports=True,
)
