"""Swap two jewels to line up three. Four make a star, which clears its row and its column."""

import asyncio
from dataclasses import dataclass
from typing import Any

import rules
from board import CELLS, SIDE, moves
from rules import CELL, middle

import skykit as sk

RAYS = sk.Sheet("rays", 1000, 1000, anchor=(500, 500))[0]
TINTS = ("#ff3b62", "#ffc928", "#22d07e", "#2fa4ff", "#b45cff", "#dde6fa")  # of each colour's splinters
NIGHT, WHITE, GOLD, LILAC = "#1a1147", "#ffffff", "#ffd45e", "#cbb8ff"
HALF = SIDE * CELL / 2


@dataclass
class Points:
    """Words that float up from a line."""

    text: str


class Table(sk.Scene):
    background = None
    pausable = False  # nothing happens until you move

    def __init__(self, stage: sk.Stage) -> None:
        super().__init__(stage)
        self.world = sk.World([rules.PUZZLE], seed=stage.new_seed())
        self.world.spawn(rules.Game())
        rules.deal(self.world)
        self.world.subscribe(rules.Swapped, self.swapped)
        self.world.subscribe(rules.Scored, self.scored)
        self.world.subscribe(rules.Shattered, self.shattered)
        self.sparks, self.shake = sk.Particles(), sk.Shake(stage)
        self.history: list[Any] = []  # a snapshot of the world before each move
        self.is_over, self.shown_score = False, 0.0

    @property
    def game(self) -> rules.Game:
        return self.world.single(rules.Game)  # a new one after each Undo

    @property
    def is_wide(self) -> bool:
        return self.stage.screen.width > self.stage.screen.height

    def fit(self) -> sk.Viewport:
        """Room for the score beside the board, or else above it."""
        return sk.Viewport.fit(self.stage.screen, *((720, 410) if self.is_wide else (400, 660)))

    def layout(self) -> None:
        if self.is_over:
            self.gui.focus = self.add_button("Play again", 0, 84, 190, lambda: self.stage.open(Table))
            self.gui.focus.style = "primary"
        else:
            undo, menu = ((275, -32), (275, 32)) if self.is_wide else ((-72, 246), (72, 246))
            self.add_button("Undo", *undo, 128, self.undo).enabled = bool(self.history)
            self.add_button("Menu", *menu, 128, self.stage.pause)

    def add_button(self, text: str, x: float, y: float, width: float, on_tap: Any) -> sk.Button:
        """About a point of the view. Buttons have units of their own, in which 44 suits a finger."""
        x, y = self.stage.ui.to_scene(*self.view.to_css(x, y))
        width *= self.view.scale / self.stage.ui.scale
        return self.gui.add(sk.Button(x - width / 2, y - 23, width, 46, text, on_tap=on_tap))

    def tick(self, controls: sk.Controls) -> None:
        self.world.step(controls)
        if self.game.is_still and not self.game.moves and not self.is_over:
            self.is_over = True
            self.stage.saved.keep_best("best", self.game.score)
            self.stage.sound("end")
            self.sparks.burst(0, -60, 90, list(TINTS), size=12, speed=620, gravity=500, life_ms=1800)
            self.refresh()

    def undo(self) -> None:
        self.world.restore(self.history.pop())
        self.refresh()

    def swapped(self, event: rules.Swapped) -> None:
        self.stage.sound("swap" if event.is_allowed else "refuse")
        if event.is_allowed:
            self.history.append(self.world.snapshot())
            self.refresh()

    def scored(self, event: rules.Scored) -> None:
        self.stage.sound(f"match{min(event.chain, 4)}")
        x, y = middle(event.cell)
        words = self.world.spawn(sk.Position(x, y), Points(f"+{event.points}"), sk.Look(scale=0.3))
        self.world.tween(words, 250, "easeOutBack", scale=0.9 + 0.1 * event.chain)
        self.world.tween(words, 500, "easeInQuad", delay_ms=350, y=y - 30, alpha=0)
        self.world.despawn_after(words, 850)

    def shattered(self, event: rules.Shattered) -> None:
        (x, y), tint = middle(event.jewel.cell), TINTS[event.jewel.colour]
        self.sparks.burst(x, y, 9, [tint, tint, WHITE], size=9, speed=210, gravity=500, life_ms=650)
        if event.jewel.is_star:
            self.stage.sound("blast")
            self.shake.start(7, 350)
            self.sparks.burst(x, y, 28, WHITE, shape="spark", size=4, speed=900)

    def animate(self, seconds: float) -> None:
        self.sparks.update(seconds)
        self.shake.update(seconds)
        self.shown_score += (self.game.score - self.shown_score) * min(1, 10 * seconds)

    def draw(self, out: sk.DrawList, blend: float) -> None:
        view = self.view
        out.gradient(view.left - 1, view.top - 1, view.width + 2, view.height + 2, "#2a1a78", "#b8478f")
        out.picture(RAYS, 0, 0)
        self.draw_score(out)
        self.draw_board(out, self.shake.apply(view), blend)
        if self.is_over:
            out.rect(-HALF, -HALF, 2 * HALF, 2 * HALF, NIGHT, 0.86, radius=12)
            is_best = self.game.score == self.stage.saved["best"]
            write(out, "Your best yet" if is_best else "No moves left", 0, -84, 26, LILAC)
            write(out, self.game.score, 0, -12, 76, GOLD)
        self.sparks.draw(out)
        for entity, points, look in self.world.query(Points, sk.Look):
            write(out, points.text, *self.world.drawn_at(entity, blend), 32 * look.scale, WHITE, look.alpha)

    def draw_board(self, out: sk.DrawList, view: sk.Viewport, blend: float) -> None:
        view.enter(out)
        corner, side = -HALF - 9, 2 * HALF + 18
        out.rect(corner, corner + 7, side, side, NIGHT, 0.35, radius=20)
        out.rect(corner, corner, side, side, NIGHT, radius=20)
        out.rect(corner, corner, side, side, GOLD, radius=20, outline=3)
        for cell in CELLS:
            x, y = middle(cell)
            fill = "#7a62e0" if cell == self.game.picked else "#2f2275" if sum(cell) % 2 else "#251a61"
            out.rect(x - CELL / 2 + 1, y - CELL / 2 + 1, CELL - 2, CELL - 2, fill, radius=10)
        out.clip(corner + 3, corner + 3, side - 6, side - 6)  # new jewels fall in from under the frame
        sk.draw_sprites(self.world, out, view, blend)
        out.unclip()

    def draw_score(self, out: sk.DrawList) -> None:
        best = max(self.game.score, self.stage.saved.get("best", 0))
        panels = {"Moves": self.game.moves, "Score": round(self.shown_score), "Best": best}
        for at, (label, number) in enumerate(panels.items(), -1):
            x, y = (-275, 26 + 82 * at) if self.is_wide else (130 * at, -238)
            out.rect(x - 61, y - 35, 122, 70, NIGHT, 0.55, radius=16)
            out.text(label, x, y - 18, 15, LILAC, align=0.5)
            out.text(number, x, y + 10, 32, WHITE if at else GOLD, align=0.5)
        title = self.stage.project.name
        size = min(40, 40 * (140 if self.is_wide else 340) / self.stage.measure(title, 40))
        write(out, title, *((-275, -128) if self.is_wide else (0, -304)), size, WHITE)
        if not self.history:
            x, y = (275, 92) if self.is_wide else (0, 296)
            for row, words in enumerate(("Swap two jewels", "to line up three")):
                out.text(words, x, y + 20 * row, 16, WHITE, align=0.5)

    def report(self) -> dict[str, Any]:
        """What a test, or `skykit.state()` in the page, can see. The targets are the two ends of a move."""
        game = self.game
        move = next(moves(rules.board_of(self.world))) if game.is_still else ()
        targets = [self.view.to_css(*middle(cell)) for cell in move]
        return {"score": game.score, "moves": game.moves, "targets": targets}


def write(
    out: sk.DrawList, text: object, x: float, y: float, size: float, colour: str, alpha: float = 1
) -> None:
    out.text(text, x, y + size / 12, size, NIGHT, alpha * 0.8, align=0.5)
    out.text(text, x, y, size, colour, alpha, align=0.5)


PROJECT = sk.Project(
    name="Jewels",
    start=Table,
    actions={"left": (), "right": (), "up": (), "down": ()},  # the pointer does it all
    colours=sk.Theme(panel=0x1A1147, button=0x4B34B0, accent=0xFFD45E),
)

if __name__ == "__main__":
    asyncio.run(sk.play(PROJECT))
