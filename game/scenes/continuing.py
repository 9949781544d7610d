"""Going back into the stored game: its input is played again, unseen, behind a card that shows how far."""

from game.play.autosave import DAMAGED, ContinuedGame, take_stored_game
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.scenes.menus.menu import Menu
from game.scenes.playing import PlayScene
from game.scenes.style import PADDING, draw_progress
from skykit import DrawList, FormatError


def continue_game(game: Game) -> None:
    try:
        continued = take_stored_game(game.store)
    except FormatError as error:
        game.go_home()
        game.say(str(error))
        return
    start = continued.autosave.start
    launch = Launch(
        start.setup.mode if start.draft is None else "workshop",
        start.setup.level or None,
        variant=start.setup.variant if start.setup.variant in ("daily", "casual") else "",
        race=start.race,
        is_own=start.is_own_race,
        author_ticks=start.author_ticks,
        continued=continued,
    )
    try:
        game.go(launch)
    except FormatError:
        _give_up(game, continued)
        return
    scene = game.scenes[0]
    assert isinstance(scene, PlayScene)
    game.push(CatchingUp(game, scene, continued))


def _give_up(game: Game, continued: ContinuedGame) -> None:
    continued.autosave.discard()
    game.go_home()
    game.say(DAMAGED)


class CatchingUp(Menu):
    title = "Continuing"
    dimming = 1.0

    def __init__(self, game: Game, scene: PlayScene, continued: ContinuedGame) -> None:
        super().__init__(game)
        self._scene, self._continued = scene, continued

    def note(self) -> str:
        return f"{self._continued.standing.label}\n"  # the empty line is for the bar

    def close(self) -> None:
        self.game.go_home()

    def animate(self, seconds: float) -> None:
        try:
            self._scene.catch_up()
        except FormatError:
            _give_up(self.game, self._continued)
            return
        if not self._scene.is_catching_up:
            self.game.pop()
            self._scene.pause_game()

    def draw(self, out: DrawList, blend: float) -> None:
        super().draw(out, blend)
        x, y, width, height = self.box
        done = self._scene.world.tick / max(1, self._continued.standing.ticks)
        draw_progress(out, x + PADDING, y + height - 28, width - 2 * PADDING, done)
