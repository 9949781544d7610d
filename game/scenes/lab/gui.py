"""Elements, easings and buttons: a small title screen in which everything slides or fades."""

from game.graphics.skyline import Skyline
from game.play.journey.campaign import next_level
from game.scenes.game import Game
from game.scenes.lab.example import Example
from game.scenes.launch import Launch
from game.scenes.style import MIST, NIGHT, TEAL
from skykit import Button, DrawList, Element, Pressed, Signal, Tap

WIDTH = 290


class GuiTour(Example):
    caption = "Elements, easings and buttons"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.skyline = Skyline(phase=0.2)
        self.step = "banner"  # then "menu", and from there "credits"

    def layout(self) -> None:
        super().layout()
        ui, add, save = self.game.ui, self.gui.add, self.game.profile.save
        self.step, self.x, self.y = "banner", ui.x - WIDTH / 2, ui.y
        self.banner = add(
            Element(self.x, self.y - 50, WIDTH, 56, "Rooftop Post", 38, TEAL, fill=NIGHT, radius=18)
        )
        self.prompt = add(Element(self.x, self.y + 16, WIDTH, 30, "Press anywhere to start", 18))
        self.prompt.fade_in(600)
        minutes, seconds = divmod(sum(best.ticks for best in save.levels.values()) // 60, 60)
        gems = sum(best.gems for best in save.levels.values())
        played = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        saved = f"Level {next_level(save)}     {gems} gems     {played}"
        start = Button(
            text="Continue" if save.has_won("1-1") else "New game", style="primary", on_tap=self.start
        )
        self.menu = [
            start,
            Button(text="Credits", on_tap=self.show_credits),
            Element(text=saved, size=16, fill=NIGHT, radius=16),
        ]
        for row, element in enumerate(self.menu):
            element.x, element.y, element.width, element.height = ui.width, self.y - 26 + 58 * row, WIDTH, 46
            add(element).visible = False
        words = (
            "Every box here is an element.\nEach has an easing and a time,\nand calls back when it arrives."
        )
        self.credits = add(Element(self.x, ui.height, WIDTH, 162, words, 17, MIST, fill=NIGHT, radius=18))
        self.credits.visible = False

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Tap) or (isinstance(signal, Pressed) and "confirm" in signal.actions):
            self.show_menu()
        super().hear(signal)

    def show_menu(self) -> None:
        if self.step == "banner":
            self.banner.move_to(self.x, self.y - 96, 400, "easeInOutQuad")
            self.prompt.fade_out(200)
        if self.step != "menu":
            self.credits.move_to(self.x, self.game.ui.height, 400, "easeInCubic")
            for element in self.menu:
                element.visible, element.x = True, self.game.ui.width
                element.move_to(self.x, element.y, 600, "easeOutCubic")
            self.step, self.gui.focus = "menu", self.gui.buttons[1]

    def show_credits(self) -> None:
        self.step, self.gui.focus = "credits", None
        for element in self.menu:
            element.visible = False
        self.credits.visible = True
        self.credits.move_to(self.x, self.y - 26, 600, "easeOutCubic")

    def start(self) -> None:
        for element in self.menu:
            element.fade_out(400, "easeInCubic")
        self.banner.fade_out(400, "easeInCubic", then=lambda: self.game.go(Launch("journey")))

    def animate(self, seconds: float) -> None:
        self.skyline.seconds += seconds

    def draw(self, out: DrawList, blend: float) -> None:
        self.skyline.draw(out, self.game.screen, self.skyline.seconds * 30)
