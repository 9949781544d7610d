"""The cards: save slots, the bag, the pause menu and the last page."""

from collections.abc import Callable
from functools import partial

import art
from progress import Progress, embers, new_progress

import skykit as sk
from skykit import N_

LONGEST_NAME = 16
ITEMS = {
    "lantern": (N_("Gran's lantern"), N_("Smells faintly of toast")),
    "sock": (N_("Woolly sock"), N_("Drop one to distract a moth")),
    "red": (N_("Red ember"), N_("Warm, and a little cross")),
    "green": (N_("Green ember"), N_("Keeps giggling")),
    "blue": (N_("Blue ember"), N_("Misses the sea")),
}


class Slots(sk.Card):
    title = "Who is playing?"

    def content(self) -> sk.Column:
        return sk.ScrollList(*[self.slot(f"slot {number}") for number in (1, 2, 3)])

    def slot(self, key: str) -> sk.Button | sk.Row:
        stage, _ = self.stage, self.stage.gettext
        if not (progress := stage.saved.get(key)):
            return sk.Button(text=_("New game"), on_tap=lambda: self.run(self.begin(key)))
        count = len(embers(progress))
        found = stage.ngettext("{n} ember", "{n} embers", count).format(n=count)
        detail = _("The End") if "home" in progress["done"] else found
        resume = partial(self.resume, progress)
        return sk.Row(
            sk.Button(text=progress["name"], detail=detail, style="primary", on_tap=resume),
            sk.Button(text=_("Erase"), size=15, width=90, on_tap=lambda: self.open(Erase(stage, key))),
        )

    async def begin(self, key: str) -> None:
        name = await self.stage.ask_text(self.stage.gettext("What is your name?"))
        if name is not None:
            self.stage.saved[key] = new_progress(name.strip()[:LONGEST_NAME] or "Robin")
            self.resume(self.stage.saved[key])

    def resume(self, progress: Progress) -> None:
        self.stage.open(progress["room"], progress, progress["door"], transition=sk.Fade(900))


class Erase(sk.Card):
    title = "Erase this game?"

    def __init__(self, stage: sk.Stage, key: str) -> None:
        super().__init__(stage)
        self.key = key

    def rows(self) -> list[list[sk.Button]]:
        _ = self.stage.gettext
        keep = sk.Button(text=_("Keep"), style="primary", on_tap=self.close)
        return [[keep, sk.Button(text=_("Erase"), destructive=True, on_tap=self.erase)]]

    def erase(self) -> None:
        self.stage.saved.pop(self.key, None)
        self.close()


class Bag(sk.Card):
    title = "Bag"

    def __init__(self, stage: sk.Stage, bag: dict[str, int], use: Callable[[str], None]) -> None:
        super().__init__(stage)
        self.names, self.bag, self.use = [name for name in ITEMS if bag.get(name)], bag, use
        self.names.sort(key=lambda name: name != "sock")  # first, since it is needed in a hurry

    def note(self) -> str:
        return "" if self.names else self.stage.gettext("Nothing but crumbs.")

    def content(self) -> sk.Column:
        return sk.ScrollList(*map(self.item, self.names))

    def item(self, name: str) -> sk.Button:
        text, detail = map(self.stage.gettext, ITEMS[name])
        button = sk.Button(text=text, detail=detail, picture=art.ITEMS[name], picture_size=48)
        button.value = str(self.bag[name]) if name == "sock" else ""
        button.on_tap = partial(self.choose, name)
        return button

    def hear(self, signal: sk.Signal) -> None:
        if isinstance(signal, sk.Pressed) and "bag" in signal.actions:
            self.close()
        else:
            super().hear(signal)

    def choose(self, name: str) -> None:
        self.close()
        self.use(name)


def title_button(stage: sk.Stage) -> sk.Button:
    return sk.Button(
        text=stage.gettext("Title screen"), on_tap=lambda: stage.open("title", transition=sk.Fade())
    )


class Pause(sk.PauseMenu):
    def rows(self) -> list[list[sk.Button]]:
        return [*super().rows(), [title_button(self.stage)]]


class TheEnd(sk.Card):
    title, has_back, pauses_below, dimming, place = "The End", False, False, 0, (0.5, 1)

    def __init__(self, stage: sk.Stage, progress: Progress) -> None:
        super().__init__(stage)
        self.progress = progress

    def note(self) -> str:
        _ = self.stage.gettext
        if "invited" in self.progress["done"]:
            words = _("{name} brought the light home, and the lighthouse gained a very keen assistant.")
        else:
            words = _("{name} brought the light home, and took a sock to the cave every Sunday.")
        return words.format(name=self.progress["name"])

    def rows(self) -> list[list[sk.Button]]:
        stay = sk.Button(text=self.stage.gettext("Stay a while"), style="primary", on_tap=self.close)
        return [[stay, title_button(self.stage)]]
