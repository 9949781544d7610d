"""A moth has made off with the harbour's light. Take Gran's lantern, and bring it back."""

import asyncio

import art
from cave import Cave
from menus import Pause, Slots
from room import NIGHT, Place
from village import Cottage, Village

import skykit as sk


class Title(Place):
    name, ambient, pausable = "village", Village.ambient, False

    def __init__(self, stage: sk.Stage) -> None:
        super().__init__(stage)
        self.light_beacon()
        beacon = self.point("beacon")
        self.subject = self.world.spawn(sk.Position(beacon.x - 40, beacon.y + 10))
        stage.play_music("harbour", 0.6)

    def layout(self) -> None:
        stage, _ = self.stage, self.stage.gettext
        heading = sk.Label(
            stage.project.name, 64, colour="#ffdd66", align=0.5, outline=5, outline_colour=NIGHT
        )
        motto = sk.Label(_("A small tale of a big moth"), 18, align=0.5, outline=3, outline_colour=NIGHT)
        self.arrange(sk.Column(heading, motto, gap=0), at=(0.5, 0.04))
        play = sk.Button(text=_("Play"), style="primary", on_tap=lambda: stage.push(Slots(stage)))
        language = sk.Button(text=_("Language"), on_tap=lambda: stage.push(sk.LanguageMenu(stage)))
        self.arrange(sk.Row(play, language, width=320), at=(0.5, 0.94))
        self.gui.focus = play


PROJECT = sk.Project(
    name="Lantern",
    description="A moth has made off with the harbour's light. Take Gran's lantern, and bring it back.",
    start="title",
    scenes={"title": Title, "village": Village, "cottage": Cottage, "cave": Cave},
    actions={"use": ("Space", "Enter", "KeyZ", "PadA"), "bag": ("KeyX", "KeyI", "PadX")},
    languages={"en": "English", "de": "Deutsch"},
    pixel_art=True,
    colours=sk.Theme(ink=0xFFF6E6, panel=0x241C42, button=0x4F4080, accent=0xFFC857, note=0xFFDD88),
    panel=art.PANEL,
    pause_menu=Pause,
)

if __name__ == "__main__":
    asyncio.run(sk.play(PROJECT))
