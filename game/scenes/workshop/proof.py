"""Is it beatable? The solver runs a slice of each frame, behind a card that shows its progress."""

from typing import TYPE_CHECKING

from game.engine import Button, DrawList
from game.formats.replay import Setup
from game.formats.sky import write_level
from game.play.journey.campaign import load_terrain
from game.play.journey.solver import Solver
from game.scenes.menus.card import PADDING, Card
from game.scenes.style import TEAL, VIOLET
from game.scenes.workshop.playtest import watch_route

if TYPE_CHECKING:
    from game.scenes.workshop.editor import Editor

SLICE_MS = 8.0
PATIENCE = 1200  # states tried with no progress


def prove(editor: "Editor") -> None:
    game, text = editor.game, write_level(editor.draft.level)
    editor.gestures.release()
    editor.draft.save()
    if load_terrain(text, game.platform.read_asset).goals:
        game.push(
            Proof(editor, Solver(Setup("journey", level=text), game.platform.read_asset, patience=PATIENCE))
        )
    else:
        game.say("This level has no goal yet. Place the postbox first.")


class Proof(Card):
    title = "Is it beatable?"
    has_back = False
    dimming = 0.0
    place = (0.5, 1.0)

    def __init__(self, editor: "Editor", solver: Solver) -> None:
        super().__init__(editor.game)
        self._editor, self._solver = editor, solver

    def rows(self) -> list[list[Button]]:
        return [[Button(text="Cancel", on_tap=self.close)]]

    def animate(self, seconds: float) -> None:
        game, solver, editor = self.game, self._solver, self._editor
        deadline, over = game.platform.now_ms() + SLICE_MS, False
        while not over and game.platform.now_ms() < deadline:
            over = solver.work()
        editor.stuck_at = solver.furthest
        if not over:
            return
        if solver.recording:
            watch_route(game, editor.draft, solver.recording, editor.edit)
            game.say("It can be beaten. This is the way that the solver found.")
        else:
            editor.draft.centre, editor.draft.trail = solver.furthest, ()
            game.pop()
            game.say("The solver got no further than the mark. It may have missed a way: try it yourself.")

    def close(self) -> None:
        self._editor.stuck_at = None
        super().close()

    def draw(self, out: DrawList, blend: float) -> None:
        super().draw(out, blend)
        x, y, width, _ = self._box
        out.rect(x + PADDING, y + 50, width - 2 * PADDING, 6, VIOLET, radius=3)
        out.rect(
            x + PADDING, y + 50, max(6, (width - 2 * PADDING) * self._solver.progress), 6, TEAL, radius=3
        )
