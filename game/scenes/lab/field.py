"""An endless rolling surface, made of nothing but entities with a depth and a cycle."""

from itertools import product
from math import cos, sin, tau

from game.scenes.game import Game
from game.scenes.lab.example import Example
from game.scenes.style import NIGHT
from skykit import Controls, Cyclic, Depth, DrawList, Position, Sheet, Sprite, World, draw_sprites

COLUMNS, ROWS, SPACING = 53, 40, 16


class Field(Example):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        density = game.launch.density
        columns, rows, size = COLUMNS * density, ROWS * density, 14 // density
        dots = Sheet("dots", size, size, 4, (0, size), (0, 16 * (density - 1)), 16 - size)
        sprites, pattern = [Sprite(dots[n]) for n in range(4)], Cyclic(COLUMNS * SPACING, ROWS * SPACING)
        self.world = World()
        cells = [
            (0.1 + 0.2 * cos(tau * i / columns) * cos(tau * j / rows), i, j)
            for i, j in product(range(columns), range(rows))
        ]
        # Spawned in the order that they are drawn, they lie in order in memory, which is faster to walk.
        for depth, i, j in sorted(cells, key=lambda cell: -cell[0]):
            position = Position(i * SPACING / density, j * SPACING / density)
            self.world.spawn(position, Depth(depth), pattern, sprites[i % 4])
        self.caption = f"{len(self.world):,} entities with depth"
        self.camera, self.step = (320.0, 240.0), (0.0, 0.0)

    def tick(self, controls: Controls) -> None:
        self.world.step(controls)
        self.step = (2 * cos(0.0007 * self.world.tick), 2 * sin(0.0003 * self.world.tick))
        self.camera = (self.camera[0] + self.step[0], self.camera[1] + self.step[1])

    def draw(self, out: DrawList, blend: float) -> None:
        view, (x, y), (step_x, step_y) = self.view, self.camera, self.step
        out.rect(view.left - 1, view.top - 1, view.width + 2, view.height + 2, NIGHT)
        draw_sprites(self.world, out, view.at(x - step_x * (1 - blend), y - step_y * (1 - blend)))
