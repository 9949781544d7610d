"""The one frame function: events and elapsed time in, a draw list out."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from game.formats.replay import read_replay, write_replay
from game.play.replays import run_replay
from game.scenes.game import Game
from game.scenes.launch import Launch
from skykit import DrawList, Pressed, Scene
from skykit.engine import events as host
from skykit.engine.controls import BUTTONS, IDLE
from skykit.engine.errors import FormatError
from skykit.engine.platform import AskDate, AskText, Bookmark, MirrorButtons, Platform
from skykit.engine.repeats import Repeats
from skykit.engine.timing import clamp_frame

__all__ = ["App", "Launch"]

_ASK_DATE_MS = 20_000.0  # levels are dated to the minute


class App:
    def __init__(self, platform: Platform, launch: Launch) -> None:
        self.game = Game(platform, launch)
        self._out = DrawList()
        self._repeats = Repeats()
        self._frames = self._ticks = 0
        self._date_age_ms = 0.0
        self._bookmark: str | None = None  # None where there is no reloading
        self._frozen = False
        self._mirrored: tuple[str, ...] = ()
        try:
            self.game.go(launch)
        except FormatError as error:
            self.game.go_home()
            self.game.say(str(error))

    def frame(self, elapsed_ms: float, events: Sequence[host.Event]) -> DrawList:
        game, frame_ms = self.game, clamp_frame(elapsed_ms)
        game.debug.begin_frame()
        game.input.pass_time(frame_ms)
        self._repeats.pass_time(frame_ms)
        for event in events:
            self._take(event)
        self._tend_storage(max(elapsed_ms, frame_ms))
        game.debug.lap("input")
        if not self._frozen:
            self._advance(frame_ms)
        self._draw()
        game.debug.lap("draw")
        self._mirror_buttons()
        self._frames += 1
        game.debug.end_frame(elapsed_ms)
        return self._out

    def state(self) -> dict[str, Any]:
        game = self.game
        scale = game.ui.scale
        return {
            "scene": game.launch.scene or "title",
            "tick": self._ticks,
            "frames": self._frames,
            "paused": self._frozen or game.scenes[0] not in self._live_scenes(),
            "score": 0,
            "held": [action for action in BUTTONS if game.input.is_held(action)],
            "hero": None,
            "targets": [],
            "buttons": [
                {"label": each.label, "x": each.x * scale, "y": each.y * scale}
                | {"w": each.width * scale, "h": each.height * scale}
                for each in game.scenes[-1].gui.buttons
            ],
            "ignoring": None if game.scenes[-1].zones else self._repeats.place,
            "message": game.message.text if game.message and game.message.opacity else "",
        } | game.scenes[0].report()

    def flush(self) -> bool:
        """Store everything now, with no frame. Returns whether all is safe, so that closing loses nothing."""
        for scene in self.game.scenes:
            scene.save_progress()
        self.game.profile.store.flush()
        return not self.game.profile.store.has_unsaved

    def may_close(self) -> bool:
        """For a window with no warning of its own. With work unsaved, it takes a second try to close it."""
        warning = (
            "Some of your work is not saved. Export it from Settings > Saves, or close again to lose it."
        )
        message = self.game.message
        if self.flush() or (message and message.opacity and message.text == warning):
            return True
        self.game.profile.store.after_answers(lambda: self.game.say(warning))
        return False

    def replay(self, text: str) -> dict[str, Any]:
        return run_replay(read_replay(text), self.game.platform.read_asset)

    def crash_recording(self) -> str | None:
        """The game being played, up to and including its last input, as the text of a `.replay` file."""
        recorder = getattr(next(iter(self.game.scenes), None), "recorder", None)
        return write_replay(recorder.recording()) if recorder else None

    def _take(self, event: host.Event) -> None:
        game = self.game
        self._note(event)
        if not game.input.notice(event):
            return
        scene = game.scenes[-1]
        if not isinstance(event, host.Pointer):
            self._give(scene, event)
        elif scene.zones or not self._repeats.ignores(event):  # in play, a quick second press is meant
            self._give(scene, event)
            if scene is not game.scenes[-1]:
                self._repeats.expect(event.x, event.y)
        if isinstance(event, host.FocusLost):
            self.flush()

    def _give(self, scene: Scene, event: host.Event) -> None:
        game = self.game
        if scene.intercept(event):
            return
        if isinstance(event, host.FilesOpened) and event.files:
            import_module("game.scenes.files").open_files(game, event.files)
        for signal in game.input.feed(event, scene.zones, scene.view.to_scene):
            if isinstance(signal, Pressed):
                game.debug.visible ^= "debug" in signal.actions
                self._frozen ^= "freeze" in signal.actions
                if scene.gui.navigate(signal.actions):
                    continue
            if scene is game.scenes[-1]:
                scene.hear(signal)

    def _note(self, event: host.Event) -> None:
        """What an event means whichever scene is showing."""
        game = self.game
        game.profile.hear(event)
        match event:
            case host.Pointer() | host.Key():
                pass
            case host.Resized():
                was_wide = game.screen.width > game.screen.height
                game.resize(event)
                turned = was_wide != (game.screen.width > game.screen.height)
                if turned and game.input.device == "touch":  # the player is changing their grip
                    self._take(host.FocusLost())
            case host.FocusLost():
                game.release_input()
            case host.Preferences():
                game.preferences = event
                game.resize(game.screen)
            case host.Reloadable(bookmark):
                self._bookmark = bookmark
                if bookmark:
                    import_module("game.scenes.keeping").reopen(game, bookmark)
            case host.Today(date) if date != game.today:
                game.today = date
                game.scenes[-1].refresh()
            case host.UpdateReady():
                game.update_ready = True
                game.scenes[-1].refresh()
            case host.Activated(label):
                gui = game.scenes[-1].gui
                for button in [button for button in gui.buttons if button.label == label][:1]:
                    gui.tap(button)
            case host.FileSaved(place, error):
                game.say(f"Could not save the file: {error}" if error else f"Saved to {place}")
            case host.LinkOpened(fragment):
                import_module("game.scenes.files").open_link(game, fragment)
            case host.LinkCopied(link, error):
                if error:
                    game.platform.request(AskText("Copy this link", link))
                else:
                    game.say("Link copied. Whoever opens it plays your level.")
            case host.FilesOpened(_, error) if error:
                game.say(error)

    def _tend_storage(self, elapsed_ms: float) -> None:
        game = self.game
        game.profile.store.pass_time(elapsed_ms)
        self._date_age_ms += elapsed_ms
        if self._date_age_ms > _ASK_DATE_MS:
            self._date_age_ms = 0.0
            game.platform.request(AskDate())
        if self._bookmark is not None and self._bookmark != (bookmark := game.scenes[0].reload_bookmark()):
            self._bookmark = bookmark
            game.platform.request(Bookmark(bookmark))

    def _live_scenes(self) -> list[Scene]:
        scenes = self.game.scenes
        lowest = max((index for index, scene in enumerate(scenes) if scene.pauses_below), default=0)
        return scenes[lowest:]

    def _advance(self, frame_ms: float) -> None:
        game = self.game
        for scene in self._live_scenes():
            game_ms = scene.ticker.advance(frame_ms)
            while scene in self._live_scenes() and scene.ticker.take_tick():
                scene.tick(game.input.take(scene.view.to_scene) if scene is game.scenes[-1] else IDLE)
                self._ticks += scene is game.scenes[0]
            scene.animate(game_ms / 1000)
            scene.gui.update(frame_ms)
        if game.message:
            game.message.update(frame_ms)
        game.debug.lap("animate")

    def _draw(self) -> None:
        game, out = self.game, self._out
        out.clear()
        for scene in game.scenes:
            if scene is game.scenes[0] or scene is game.scenes[-1]:  # a menu hides the menus under it
                scene.view.enter(out)
                scene.draw(out, scene.ticker.blend)
        game.ui.enter(out)
        game.scenes[-1].gui.draw(out, game.measure, game.theme, game.device in ("keyboard", "gamepad"))
        if game.message and game.message.opacity:
            game.message.draw(out, game.measure, game.theme)
        if game.debug.visible:
            game.debug.values["draw list"] = len(out.numbers)
            game.debug.draw(out, game.ui, game.measure)

    def _mirror_buttons(self) -> None:
        labels = tuple(button.label for button in self.game.scenes[-1].gui.buttons)
        if labels != self._mirrored:
            self._mirrored = labels
            self.game.platform.request(MirrorButtons(labels))
