"""Shows a run's world: the camera, the skyline, the roofs and the courier. The title scene uses it too."""

from collections.abc import Callable

from game.pictures.show import GEMS, CourierShow
from game.pictures.skyline import Skyline
from game.play.run.parts import Cue, Gem, GemTaken, HitWall, Roof
from game.play.run.rules import WIDEST_VIEW
from game.scenes.run.roofs import draw_roof
from skykit import Camera, DrawList, Viewport, World
from skykit.engine.events import Resized

DAY_LENGTH = 46000.0  # px from one dusk to the next: a little over two minutes


def fit_run(screen: Resized) -> Viewport:
    return Viewport.fit(screen, 500, 400, grid=32, widest=WIDEST_VIEW)


class RunPicture(CourierShow):
    def __init__(self, world: World, sound: Callable[[str, float], None]) -> None:
        super().__init__(world, sound)
        self.skyline = Skyline()
        self.camera = Camera(lag_y=0.4)
        self.view: Viewport | None = None
        self._ground = 0.0  # the height of the last roof or cube that the courier left
        world.subscribe(GemTaken, lambda taken: self.take_gem(taken.gem.x, taken.gem.y))
        world.subscribe(HitWall, self._hit_wall)

    def follow(
        self, view: Viewport, seconds: float, blend: float, ground_share: float | None = None
    ) -> Viewport:
        """Animate, and return the view placed. `ground_share` is how far down the screen the roofs are."""
        self.animate(seconds, blend)
        courier, x = self.courier[0], self.sprite.x
        cues = [cue for _, cue in self.world.query(Cue)]
        if courier.grounded:
            self._ground, self.sprite.pose = self.sprite.y, None
        elif passed := [cue.y for cue in cues if cue.x <= x]:
            self._ground = passed[-1]
        # Lean toward what comes next, so that a drop is never blind.
        coming = next((cue.y for cue in cues if x < cue.x < x + 600), self._ground)
        tall = view.height > view.width
        ahead, above = (
            view.width * (0.17 if tall else 0.24),
            view.height * (ground_share or (0.62 if tall else 0.7)),
        )
        self.camera.margins = (ahead, above, view.width - ahead, view.height - above)
        settled = self.view is not None and self.view.screen == view.screen
        self.view = self.camera.follow(view, x, (self._ground + coming) / 2, seconds if settled else None)
        self.skyline.seconds, self.skyline.phase = self.seconds, max(0.0, x) / DAY_LENGTH
        return self.view

    def draw_world(self, out: DrawList, view: Viewport, *, steady: bool) -> None:
        self.skyline.draw(out, view.screen, view.x)
        shake_x, shake_y = (0.0, 0.0) if steady else self.effects.shake_offset
        view = view.at(view.x + shake_x, view.y + shake_y)
        view.enter(out)
        left, right, rim = view.left - 50, view.left + view.width + 50, self.skyline.light.rim
        for _, roof in self.world.query(Roof):
            if roof.right > left - 300 and roof.left < right:
                draw_roof(out, view, roof, rim, self.sprite.x)
        frames, turn = [out.picture_id(frame) for frame in GEMS], self.seconds * 12
        stamps: list[float] = []
        for _, gem in self.world.query(Gem):
            if left < gem.x < right:
                stamps += (frames[int(turn + gem.x / 30) % len(frames)], gem.x, gem.y)
        out.stamps(stamps)
        self.draw_cubes(out, view)

    def _hit_wall(self, _: HitWall) -> None:
        body = self.courier[1]
        self.sprite.pose = "hurt"
        self.effects.sparks(body.x + body.width, body.centre_y, 7, 400, 0xFFCF8A)
        self.effects.shake(5)
        self.sound("bump", 1)
