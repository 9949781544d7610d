"""Pour sand, water, lava and more, and find what they make together. The picture is one numpy array."""

import asyncio
from functools import partial
from math import ceil, dist, sin, sqrt
from typing import Any

from colours import SHADES, Colourist
from grid import AIR, DISCOVERIES, FIRE, LAVA, OIL, PLANT, SAND, STONE, WATER, WOOD, Grid

import skykit as sk

CELLS = 240 * 135  # in a window of any shape
BRUSHES = {"Sand": SAND, "Water": WATER, "Oil": OIL, "Lava": LAVA, "Fire": FIRE}
BRUSHES |= {"Plant": PLANT, "Wood": WOOD, "Stone": STONE, "Erase": AIR}
PITCHES = {SAND: 1.0, WATER: 1.35, OIL: 0.8, LAVA: 0.5, FIRE: 1.8}  # of the pour; solids make a low scrape
SPEED = 90  # cells a second, for keys and pads
NIGHT, WHITE, GOLD = 0x120F2E, 0xFFFFFF, 0xF7D98C


class Sandbox(sk.Scene):
    background = NIGHT

    def __init__(self, stage: sk.Stage) -> None:
        super().__init__(stage)
        self.brush, self.has_poured = "Sand", False
        self.found: list[str] = stage.saved.setdefault("found", [])
        self.pointer = (0.0, 0.0)
        self.hiss: sk.Sound | None = None
        self.start_again()

    def start_again(self) -> None:
        shape = self.stage.screen.width / self.stage.screen.height
        width, height = round(sqrt(CELLS * shape)), round(sqrt(CELLS / shape))
        self.grid, self.colourist = Grid(width, height, self.stage.new_seed()), Colourist(width, height)
        self.cursor = (width / 2, height * 0.4)
        landscape(self.grid)
        self.refresh()

    def fit(self) -> sk.Viewport:
        return sk.Viewport.fit(self.stage.screen, *self.area)

    def layout(self) -> None:
        self.area = (self.grid.width, self.grid.height)
        view = self.fit()
        self.view = view.at(self.grid.width / 2, self.grid.height - view.height / 2)
        left, top, right, _ = self.stage.ui.safe
        buttons = [sk.Button(text=name, on_tap=partial(self.choose, name), style="tile") for name in BRUSHES]
        buttons.append(sk.Button(text="Reset", on_tap=self.start_again, style="tile", destructive=True))
        across = len(buttons) if right - left > 640 else len(buttons) // 2
        width = min(right - left - 70, 68 * across)  # the pause button has the corner
        for row, first in enumerate(range(0, len(buttons), across)):
            self.gui.add_row(buttons[first : first + across], left + 8, top + 8 + 52 * row, width, 46)
            self.top_bar = top + 60 + 52 * row
        for button in buttons:
            button.on_draw = partial(self.draw_button, button)

    def choose(self, brush: str) -> None:
        self.brush = brush

    def tick(self, controls: sk.Controls) -> None:
        if step := controls.was_pressed("next") - controls.was_pressed("previous"):
            names = list(BRUSHES)
            self.choose(names[(names.index(self.brush) + step) % len(names)])
            self.stage.sound("tap")
        if controls.was_pressed("reset"):
            self.start_again()
        start = self.move_cursor(controls)
        if any(controls.is_held(name) or controls.was_pressed(name) for name in ("pour", "Pointer")):
            self.pour(start, self.cursor)
        elif self.hiss:
            self.hiss.stop(fade_ms=150)
            self.hiss = None
        for discovery in sorted(self.grid.step().difference(self.found)):
            self.found.append(discovery)
            self.stage.sound("found")
            is_last = len(self.found) == len(DISCOVERIES)
            self.stage.say(f"{discovery}! You have found them all." if is_last else f"{discovery}!")
        self.colourist.spread_light(self.grid.cells)

    def move_cursor(self, controls: sk.Controls) -> tuple[float, float]:
        """Returns where its stroke starts."""
        start = self.cursor
        if controls.pointer != self.pointer or controls.was_pressed("Pointer"):
            self.cursor = self.pointer = controls.pointer
        x, y = (at + way * SPEED * sk.TICK for at, way in zip(self.cursor, controls.move, strict=True))
        self.cursor = min(max(x, 0), self.grid.width), min(max(y, 0), self.grid.height)
        return self.cursor if controls.was_pressed("Pointer") else start

    @property
    def radius(self) -> float:
        return 2.5 if BRUSHES[self.brush] >= PLANT else 5

    def pour(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        material, dabs = BRUSHES[self.brush], max(1, ceil(dist(start, end) / self.radius))
        density = 1 if material >= PLANT or material == AIR else 0.1
        for dab in range(1, dabs + 1):
            x, y = (a + (b - a) * dab / dabs for a, b in zip(start, end, strict=True))
            self.grid.paint(x, y, self.radius, material, density)
        self.has_poured = True
        pitch, pan = PITCHES.get(material, 0.65), 1.6 * (end[0] / self.grid.width - 0.5)
        self.hiss = self.hiss or self.stage.sound("pour", 0.6, pitch=pitch, pan=pan, loop=True)
        self.hiss.pitch, self.hiss.pan = pitch, pan

    def draw(self, out: sk.DrawList, blend: float) -> None:
        out.pixels(self.colourist.pixels(self.grid.cells), self.grid.width, self.grid.height, 0, 0)
        if self.stage.device != "touch":
            out.circle(*self.cursor, self.radius + 1, WHITE, 0.7, outline=0.4)
        ui, key = self.stage.ui, self.stage.key_name
        ui.enter(out)
        for number in range(len(DISCOVERIES)):
            outline = 0 if number < len(self.found) else 1.5
            out.circle(ui.safe[0] + 18 + 16 * number, self.top_bar + 10, 5, GOLD, outline=outline)
        words = f"{len(self.found)} of {len(DISCOVERIES)} reactions found"
        out.text(words, ui.safe[0] + 16 + 16 * len(DISCOVERIES), self.top_bar + 10, 14, GOLD)
        if not self.has_poured:
            by_keys = f"{key('pour')} pours, and {key('next')} picks another"
            hint = by_keys if self.stage.device in ("keyboard", "gamepad") else "Hold anywhere to pour"
            out.text(hint, ui.x, self.top_bar + 56, 18, WHITE, align=0.5, outline=2, outline_colour=NIGHT)

    def draw_button(self, button: sk.Button, out: sk.DrawList) -> None:
        x, y, is_chosen = button.x + button.width / 2, button.y, button.text == self.brush
        out.rect(button.x, y, button.width, button.height, WHITE if is_chosen else 0x2A2456, 0.92, radius=10)
        ink = NIGHT if is_chosen else WHITE
        if shades := SHADES.get(BRUSHES.get(button.text, AIR)):
            out.circle(x, y + 15, 8, sk.mix(*shades, 0.5))
        else:
            out.circle(x, y + 15, 8, ink if button.text == "Erase" else 0xFF6B8B, outline=2)
        out.text(button.text, x, y + 34, 13, ink, align=0.5)

    def report(self) -> dict[str, Any]:
        return {"brush": self.brush, "score": len(self.found)}


def landscape(grid: Grid) -> None:
    """Dunes, a bowl of water, a tree and a ledge of lava, to start with."""
    width, height = grid.width, grid.height
    for x in range(0, width, 2):
        grid.paint(x, height, 14 + 6 * sin(x / 17) + 3 * sin(x / 7), SAND)
    for middle, level, liquid in (0.24 * width, 0.6 * height, WATER), (0.76 * width, 0.5 * height, LAVA):
        for x in range(-22, 23):
            grid.paint(middle + x, level + 13 - x * x / 37, 2, STONE)
        grid.paint(middle, level - 6, 9, liquid)
    trunk, crown = width * 0.52, height - 50
    for y in range(crown, height - 8):
        grid.paint(trunk + 2 * sin(y / 8), y, 1.5 + (y - crown) / 26, WOOD)
    for x, y, radius in (0, -7, 9), (-9, 0, 7), (9, 1, 7):
        grid.paint(trunk + x, crown + y, radius, PLANT, 0.93)


PROJECT = sk.Project(
    name="Sand",
    start=Sandbox,
    actions={
        "pour": ("Space", "PadA"),
        "next": ("KeyX", "PadRB"),
        "previous": ("KeyZ", "PadLB"),
        "reset": ("KeyR", "PadSelect"),
    },
    colours=sk.Theme(panel=NIGHT, button=0x3B3278, accent=GOLD),
)

if __name__ == "__main__":
    asyncio.run(sk.play(PROJECT))
