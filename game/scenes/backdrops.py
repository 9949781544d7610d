"""What plays itself behind the title: the endless run, or one of the Journey's winning recordings."""

from game.formats.replay import Setup, read_replay
from game.graphics.sounds import WorldSounds
from game.play.modes import Result, rules_of
from game.play.run.pilot import Pilot
from game.scenes.game import Game
from game.scenes.run.view import RunView, fit_run
from skykit import DrawList, Resized, Viewport


def _silence(name: str, volume: float, *, pitch: float, pan: float) -> None:
    pass


class RunBackdrop:
    def __init__(self, game: Game) -> None:
        self.world = rules_of("run").build(
            Setup("run", game.new_seed(), variant="quick"), game.platform.read_asset
        )
        self._pilot, self._world_view = Pilot(), RunView(game.platform, self.world, WorldSounds(_silence))

    def step(self) -> bool:
        """Returns whether there is more to show."""
        self.world.step(self._pilot.controls(self.world))
        return self.world.single(Result).outcome == "open"

    def follow(self, screen: Resized, seconds: float, blend: float, ground: float) -> Viewport:
        """`ground` is how far down the screen the roofs should be."""
        return self._world_view.follow(fit_run(screen), seconds, blend, ground)

    def draw(self, out: DrawList, view: Viewport, blend: float) -> None:
        self._world_view.draw_world(out, view, steady=True)
        self._world_view.draw_courier(out, steady=True)


class JourneyBackdrop:
    def __init__(self, game: Game, level: str) -> None:
        # Imported here so that the title starts without the platformer.
        from game.play.journey.terrain import Terrain
        from game.scenes.journey.drawing.scenery import Scenery
        from game.scenes.journey.view import LevelView, fit_level

        recording = read_replay(game.platform.read_asset(f"replays/{level}.replay"))
        self.world = rules_of("journey").build(recording.setup, game.platform.read_asset)
        self._script, self._fit = recording.controls(), fit_level
        self._world_view = LevelView(
            self.world, Scenery(game.platform, self.world.service(Terrain).level), WorldSounds(_silence)
        )

    def step(self) -> bool:
        controls = next(self._script, None)
        if controls is not None:
            self.world.step(controls)
        return controls is not None

    def follow(self, screen: Resized, seconds: float, blend: float, ground: float) -> Viewport:
        view = self._fit(screen)
        return self._world_view.follow(view, seconds, blend, view.height * max(0.0, 0.8 - ground))

    def draw(self, out: DrawList, view: Viewport, blend: float) -> None:
        self._world_view.draw_world(out, view, blend, steady=True)
        self._world_view.draw_foreground(out, view, steady=True)
