"""Two scenes for testing hosts. They go into the browser too, so they import only the game."""

from dataclasses import asdict

from game.scenes.game import GameScene
from game.scenes.run.scene import Run
from skykit import Button, FilesOpened, Zone
from skykit.engine import platform

SCENES = {"probe": f"{__name__}:Probe", "doomed": f"{__name__}:Doomed"}
BOARD = 8  # device pixels along a checkerboard's side
CRASH_TICK = 30

REQUESTS = {
    "Ask": platform.AskText("Name?", "old"),
    "Copy": platform.CopyLink("level=abc"),
    "Pick": platform.PickFiles(("tmx",)),
    "Save": platform.SaveFile("bytes.bin", bytes(range(256))),
    "Full": platform.SetFullscreen(True),
    "Effect": platform.PlaySound("jump"),
    "Store": platform.Store("note", "żółw"),
}


class Probe(GameScene):
    """Has a button for each request and a checkerboard in each corner, and reports what it hears."""

    def attach(self):
        self.heard, self.strokes = [], {}
        self.game.play_music("music-dusk")

    def layout(self):
        for at, (label, request) in enumerate(REQUESTS.items()):
            ask = lambda request=request: self.game.platform.request(request)  # noqa: E731
            self.gui.add(Button(20 + 50 * at, 20, 48, 44, label, 12, on_tap=ask))
        self.zones = [Zone("right", 20, 200, 80, 80), Zone("a", 300, 200, 80, 80)]

    def intercept(self, event):
        fields = asdict(event)
        if isinstance(event, FilesOpened):
            fields["files"] = [[name, data.hex()] for name, data in event.files]
        self.heard.append({"type": type(event).__name__, **fields})
        return isinstance(event, FilesOpened) or super().intercept(event)

    def tick(self, controls):
        for number, points, _ in controls.strokes:
            self.strokes.setdefault(number, []).extend(points)

    def draw(self, out, blend):
        screen = self.game.screen
        width, height = (int(side * screen.pixel_ratio + 0.5) for side in (screen.width, screen.height))
        out.space(1)
        out.rect(0, 0, width, height, 0xFF00FF)
        for left in (0, width - BOARD):
            for top in (0, height - BOARD):
                for x in range(BOARD):
                    for y in range(BOARD):
                        out.rect(left + x, top + y, 1, 1, 0xFFFFFF * ((x + y) % 2))

    def report(self):
        return {"heard": self.heard, "strokes": list(self.strokes.values())}


class Doomed(Run):
    def tick(self, controls):
        super().tick(controls)
        if self.world.tick == CRASH_TICK:
            raise ValueError("<b>the courier</b> tripped")


def heard(state, kind):
    """The events of one kind that the probe has had."""
    return [event for event in state["heard"] if event["type"] == kind]


def corners_are_sharp(picture):
    """Whether a pygame surface shows all four checkerboards, pixel for pixel."""
    return all(
        picture.get_at((left + x, top + y))[:3] == (255 * ((x + y) % 2),) * 3
        for left in (0, picture.width - BOARD)
        for top in (0, picture.height - BOARD)
        for x in range(BOARD)
        for y in range(BOARD)
    )
