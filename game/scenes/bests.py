"""The player's best scores, and the way to share the runs that made them."""

from functools import partial

from game.formats.replay import Recording, Setup
from game.play.run import records
from game.play.run.course.route import daily_setup
from game.play.slice.records import best_text
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.run.challenges import offer_own_run
from game.scenes.style import GOLD, ICONS, MIST
from skykit import Button, Column, Label, Row


def _score_row(name: str, figure: str) -> Row:
    score = Label(figure, 20, colour=GOLD, align=1) if figure else Label("None yet", 15, colour=MIST, align=1)
    return Row(Label(name, 17), score)


class BestsMenu(Menu):
    title = "Your bests"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._runs = {
            name: recording
            for name, variant in (("Best run", ""), ("Best Daily", "daily"))
            if (recording := game.profile.ghost(records.table_name(Setup("run", variant=variant))))
        }

    def content(self) -> Column:
        save, today = self.game.profile.save, self.game.today
        daily = save.bests.get(records.best_name(daily_setup(today))) if today else None
        figures = {
            "Run": records.best_text(save),
            "Today's Daily": f"{daily:,}" if daily else "",
            "Ranked slice": best_text(save, ""),
            "Casual slice": best_text(save, "casual"),
        }
        return Column(*(_score_row(name, figure) for name, figure in figures.items()), gap=2, padding=8)

    def rows(self) -> list[list[Button]]:
        return [[self._button(name, recording)] for name, recording in self._runs.items()]

    def _button(self, name: str, recording: Recording) -> Button:
        button = Button(text=name, picture=ICONS["link"], on_tap=partial(offer_own_run, self.game, recording))
        button.detail = "Share, race or watch it"
        if recording.setup.variant == "daily" and recording.setup != daily_setup(self.game.today):
            button.detail = "Of the last day that you played"
        return button
