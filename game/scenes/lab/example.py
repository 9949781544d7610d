"""What the Lab's examples share: a caption, and the way back."""

from game.scenes.game import GameScene
from game.scenes.launch import Launch
from game.scenes.style import EDGE, FINGER, NIGHT, draw_hint, icon_button
from game.scenes.touch import PadScene, with_key_names
from skykit import DrawList, Element, Pressed, Signal, Viewport


class Example(GameScene):
    caption = ""
    shows_debug = False

    def attach(self) -> None:
        if self.shows_debug:
            self.game.debug.visible = True

    def detach(self) -> None:
        if self.shows_debug:
            self.game.debug.visible = False

    def layout(self) -> None:
        left, top, right, _ = self.game.ui.safe
        self.gui.add(icon_button("Back", "back", self.leave, left + EDGE, top + EDGE))
        x = left + EDGE + FINGER + 8
        width = min(self.game.measure(self.caption, 15) + 34, right - EDGE - x - FINGER - 8)
        label = Element(x, top + EDGE, width, FINGER, self.caption, 15, padding=12, line_height=17)
        label.fill, label.fill_alpha, label.radius = NIGHT, 0.95, FINGER / 2
        self.gui.add(label)

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and signal.actions & {"back", "pause"}:
            self.leave()

    def leave(self) -> None:
        self.game.go(Launch(variant="lab"))


class Playable(PadScene, Example):
    """An example with a hero: it has the touch pad, or a line that names the keys."""

    area = (480, 430)
    hint = ""

    def fit(self) -> Viewport:
        return Viewport.fit(self.game.screen, *self.area, grid=32)

    @property
    def hidden_height(self) -> float:
        """How much of the view's bottom the pad, or the line of keys, covers."""
        covered = (self.pad.gutter or 70) if self.pad else 20
        return covered * self.game.ui.scale / self.view.scale

    def draw_controls(self, out: DrawList) -> None:
        game = self.game
        game.ui.enter(out)
        if self.pad:
            self.pad.draw(out)
        else:
            draw_hint(out, game, with_key_names(game, self.hint), game.ui.safe[3] - 24, size=15)
