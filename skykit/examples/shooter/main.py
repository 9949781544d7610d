"""Hold the island for as long as you can. Open assets/maps/island.tmx in Tiled, and change it as you play."""

import asyncio
from typing import Any

import rules

import skykit as sk

HEART = sk.Sheet("hearts", 9, 9, 2)  # full, and empty
GLOW = sk.Sheet("glow", 96, 96, anchor=(48, 48))[0]
INK, WHITE, GOLD, ICE = "#1b1435", "#ffffff", "#ffd257", "#9cf6ff"
SPARKS = {"hit": [ICE, WHITE], "pop": ["#ff8a3c", GOLD], "coin": [GOLD, WHITE], "power": [ICE, WHITE]}
HINTS = {
    "touch": ("Left thumb walks", "Right thumb shoots"),
    "gamepad": ("Left stick walks", "Right stick shoots"),
}


class Island(sk.Scene):
    area = (200, 200)
    background = None  # the map covers the window
    touch: tuple[str, ...] = ("move", "aim")  # two sticks, until the game ends

    def __init__(self, stage: sk.Stage) -> None:
        super().__init__(stage)
        self.map, self.cast = sk.Map(stage, "island"), sk.Aseprite(stage, "cast")
        self.world = sk.World(
            (rules.HERO, rules.BOLTS), seed=stage.new_seed(), services=(self.map, self.cast)
        )
        self.world.subscribe(rules.Happened, self.answer)
        self.wizard, self.fires, start = rules.Wizard(), self.map.objects("fire"), self.map.named("start")
        self.hero = rules.place(self.world, "stand", start.x, start.y, 10, self.wizard, sk.Look())
        self.camera = sk.Camera(margins=None, bounds=self.map.bounds, lag_x=0.12, lag_y=0.12)
        self.view = self.camera.follow(self.view, start.x, start.y)
        self.sparks, self.shake = sk.Particles(), sk.Shake(stage)
        self.state = "ready"
        stage.play_music("theme", 0.6, {"drums": 0})

    def tick(self, controls: sk.Controls) -> None:
        self.world.step(controls)
        is_firing = any(rules.aim(controls, self.world.get(self.hero, sk.Body)))
        if self.state == "ready" and (is_firing or any(controls.move)):
            self.state = "playing"
            self.world.attach(rules.FOES)
            self.stage.play_music("theme", 0.6, {"drums": 1})
        elif self.state == "playing" and not self.wizard.hearts:
            self.end()

    def end(self) -> None:
        self.state, self.touch = "over", ()
        self.world.detach(rules.HERO)
        self.world.detach(rules.FOES)
        self.world.tween(self.hero, 600, angle=1.57, alpha=0)
        self.save_progress()
        self.stage.play_music("theme", 0.3, {"drums": 0})
        self.refresh()

    def save_progress(self) -> None:
        """Skykit calls this too, if the page is closed in the middle of a game."""
        if self.wizard.score:
            self.stage.saved.keep_best("best", self.wizard.score)

    def layout(self) -> None:
        if self.state == "over":
            ui = self.stage.ui
            again = sk.Button(ui.x - 100, ui.y + 70, 200, 50, "Play again", style="primary")
            again.on_tap = lambda: self.stage.open(Island)
            self.gui.focus = self.gui.add(again)

    def answer(self, event: rules.Happened) -> None:
        """Sound and sparks for whatever the rules announce."""
        self.stage.sound(event.what)
        if colours := SPARKS.get(event.what):
            self.sparks.burst(event.x, event.y, 6, colours, shape="square", size=2, life_ms=350)
        if event.what == "pop":
            self.sparks.burst(event.x, event.y, 1, shape=self.cast["puff"], speed=0, life_ms=320)
            self.shake.start(1, 120)
        elif event.what in ("hurt", "over"):
            self.sparks.burst(event.x, event.y, 18, ["#f04f63", WHITE], shape="square", speed=130)
            self.shake.start(4, 350)
            self.ticker.freeze(90)

    def animate(self, seconds: float) -> None:
        self.sparks.update(seconds)
        self.shake.update(seconds)
        self.view = self.camera.follow(self.view, *self.world.drawn_at(self.hero, self.ticker.blend), seconds)

    def draw(self, out: sk.DrawList, blend: float) -> None:
        view, time_ms = self.shake.apply(self.view), self.world.time_ms
        self.map.draw(out, view, time_ms, layers="ground")
        for fire in self.fires:
            out.picture(GLOW, fire.x, fire.y, alpha=(1, 0.85, 0.95, 0.8)[int(time_ms / 130 + fire.id) % 4])
        sk.draw_sprites(self.world, out, view, blend, by_y=True)
        self.map.draw(out, view, time_ms, layers="treetops")
        x, y = self.world.drawn_at(self.hero, blend)
        if self.wizard.hearts and self.map.tile_at(x, y, layers="treetops"):
            out.picture(self.cast[0], x, y, alpha=0.45)  # so that a tree never hides you
        self.sparks.draw(out)
        self.draw_words(out)

    def draw_words(self, out: sk.DrawList) -> None:
        view, wizard = self.view.at(0, 0), self.wizard  # a view that does not scroll
        view.enter(out)
        left, top, _, _ = view.safe
        best = f"Best {self.stage.saved.get('best', 0)}"
        if self.state == "ready":
            first, second = HINTS.get(self.stage.device, ("WASD to walk", "Click or arrows to shoot"))
            write(out, self.stage.project.name, -84, 30, GOLD)
            write(out, best if "best" in self.stage.saved else "", -58, 10, ICE)
            write(out, first, 72, 10, WHITE)
            write(out, second, 85, 10, WHITE)
        elif self.state == "playing":
            for heart in range(rules.HEARTS):
                out.picture(HEART[heart >= wizard.hearts], left + 6 + 10 * heart, top + 7)
            write(out, wizard.score, top + 14, 20, WHITE)
            write(out, f"Wave {wizard.wave}", top + 29, 10, GOLD)
        else:
            out.rect(view.left - 1, view.top - 1, view.width + 2, view.height + 2, INK, 0.6)
            write(out, f"Fell in wave {wizard.wave}", -48, 10, WHITE)
            write(out, wizard.score, -20, 40, GOLD)
            write(out, best, 10, 10, ICE)

    def report(self) -> dict[str, Any]:
        """What a test, or `skykit.state()` in the page, can see."""
        foes = [body for _, _, body in self.world.query(rules.Foe, sk.Body)]
        return {
            "state": self.state,
            "score": self.wizard.score,
            "hearts": self.wizard.hearts,
            "hero": self.view.to_css(*self.world.drawn_at(self.hero, 1)),
            "targets": [self.view.to_css(body.centre_x, body.centre_y) for body in foes],
        }


def write(out: sk.DrawList, text: object, y: float, size: int, colour: str) -> None:
    """Centred and outlined. At sizes that are multiples of 10, the font's pixels are whole."""
    for across, down in (-1, 0), (1, 0), (0, -1), (-1, 1), (1, 1), (0, 1 + size // 20):
        out.text(text, across, y + down, size, INK, align=0.5)
    out.text(text, 0, y, size, colour, align=0.5)


PROJECT = sk.Project(
    name="Shooter",
    start=Island,
    pixel_art=True,
    font="pixel",  # assets/font/pixel.ttf
    actions={
        "fire": ("Pointer",),
        "fire_left": ("ArrowLeft",),
        "fire_right": ("ArrowRight",),
        "fire_up": ("ArrowUp",),
        "fire_down": ("ArrowDown",),
    },
    colours=sk.Theme(panel=0x1B1435, button=0x3B4FA8, accent=0xFFD257),
)

if __name__ == "__main__":
    asyncio.run(sk.play(PROJECT))
