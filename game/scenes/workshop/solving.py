"""Is it beatable? The solver runs a slice of each frame, behind a card that shows its progress."""

from game.formats.readiness import missing_ends
from game.formats.replay import Setup
from game.play.journey.loading import text_to_load
from game.play.journey.solver.search import Solver
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.style import PADDING, draw_progress
from game.scenes.workshop.editing.draft import Draft, Edit
from game.scenes.workshop.playtest import watch_route
from skykit import Button, DrawList

SLICE_MS = 11.0


def solve(game: Game, draft: Draft, edit: Edit) -> None:
    text = text_to_load(draft.level)
    draft.save()
    if missing := missing_ends(draft.level):
        pieces = " and ".join("the postbox" if each == "goal" else "the courier" for each in missing)
        game.say(f"This level has no {' and no '.join(missing)} yet. Place {pieces} first.")
    else:
        solver = Solver(Setup("journey", level=text), game.platform.read_asset)
        game.push(SolverProgress(game, draft, edit, solver))


class SolverProgress(Menu):
    title = "Is it beatable?"
    has_back = False
    dimming = 0.0
    place = (0.5, 1.0)

    def __init__(self, game: Game, draft: Draft, edit: Edit, solver: Solver) -> None:
        super().__init__(game)
        self._draft, self._edit, self._solver = draft, edit, solver

    def rows(self) -> list[list[Button]]:
        return [[Button(text="Cancel", on_tap=self.close)]]

    def animate(self, seconds: float) -> None:
        game, solver, draft = self.game, self._solver, self._draft
        deadline, over = game.platform.now_ms() + SLICE_MS, False
        while not over and game.platform.now_ms() < deadline:
            over = solver.work()
        draft.stuck_at = solver.furthest
        if not over:
            return
        if solver.recording:
            draft.stuck_at = None
            watch_route(game, draft, solver.recording, self._edit)
            game.say("It can be beaten. This is the way that the solver found.")
        else:
            draft.centre, draft.trail = solver.furthest, ()
            game.pop()
            game.say("The solver got no further than the mark. It may have missed a way: try it yourself.")

    def close(self) -> None:
        self._draft.stuck_at = None
        super().close()

    def draw(self, out: DrawList, blend: float) -> None:
        super().draw(out, blend)
        x, y, width, _ = self.box
        draw_progress(out, x + PADDING, y + 50, width - 2 * PADDING, self._solver.progress)
