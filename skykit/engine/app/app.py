"""The one frame function: events and elapsed time in, a draw list out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from skykit.engine import events as host
from skykit.engine.app.double_tap import DoubleTapGuard
from skykit.engine.app.menus import FocusPause, PauseMenu
from skykit.engine.app.scene import Scene
from skykit.engine.app.stage import Stage
from skykit.engine.controls import BITS, IDLE
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.gui.elements import Element
from skykit.engine.gui.touch_controls import TouchControls
from skykit.engine.input.input_map import Pressed
from skykit.engine.platform import AskDate, Bookmark, MirrorButtons, ShowCursor
from skykit.engine.timing import clamp_frame

_ASK_DATE_MS = 20_000.0  # documents are dated to the minute
_touch_controls = lru_cache(maxsize=2)(TouchControls)


class App:
    """Runs a stage. One with no scene yet is started in the first frame, when the window's size is known."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.ticks = 0  # of the lowest scene, and of those that it replaced
        self._frozen_scene: Scene | None = None
        self._out = DrawList()
        self._double_tap = DoubleTapGuard(stage)
        self._has_left_pause = False  # by the last press that changed the screen
        self._frames = 0
        self._elapsed_ms = self._date_age_ms = 0.0
        self._bookmark: str | None = None  # None where there is no reloading
        self._mirrored: tuple[str, ...] = ()
        self._shows_cursor: bool | None = None  # unknown, since hot reload may have left it hidden
        stage.platform.request(AskDate())

    @property
    def is_paused(self) -> bool:
        return self.frozen or self.stage.scenes[0] not in self._live_scenes()

    @property
    def frozen(self) -> bool:
        """By F4, until it is pressed again or another scene or menu is shown."""
        return self._frozen_scene in self.stage.scenes[-1:]

    def frame(self, elapsed_ms: float, events: Sequence[host.Event]) -> DrawList:
        for _ in self.update(elapsed_ms, events):
            pass
        return self.draw()

    def update(self, elapsed_ms: float, events: Sequence[host.Event]) -> Iterator[None]:
        """The part of a frame that changes the game. It yields after each tick, for whoever steps through."""
        stage, frame_ms = self.stage, clamp_frame(elapsed_ms)
        stage.debug.begin_frame()
        stage.input.pass_time(frame_ms)
        self._double_tap.pass_time(frame_ms)
        self._frames, self._elapsed_ms = self._frames + 1, elapsed_ms
        if not stage.scenes:
            for event in events:
                if isinstance(event, host.Resized | host.Preferences):
                    stage.notice(event)
            stage.settings.reload()  # here, where a replay reads it too, and not when a host first asks
            stage.apply_settings()
            stage.apply_language()
            stage.start()
        for event in events:
            self._take(event)
            stage.input.settle(event)
        self._update_storage(max(elapsed_ms, frame_ms))
        stage.debug.lap("input")
        if self.frozen:
            stage._loops.update(running=())
            return
        self._frozen_scene = None

        if stage.scene_change:
            self._change_scene(frame_ms)
        for scene in [] if self._is_leaving() else self._live_scenes():
            game_ms = scene.ticker.advance(frame_ms)
            while scene in self._live_scenes() and not self._is_leaving() and scene.ticker.take_tick():
                scene.tick(stage.input.take(scene.view.to_scene) if scene is stage.scenes[-1] else IDLE)
                if scene._running_scripts:
                    scene._step_scripts()
                if scene is self._lowest:
                    self.ticks += 1
                    yield
            if scene in stage.scenes:  # its own tick may have taken it off the stage
                scene.animate(game_ms / 1000)
                scene.gui.update(frame_ms)
        if stage.message:
            stage.message.update(frame_ms)
        stage._loops.update(self._live_scenes())
        stage.debug.lap("animate")

    def draw(self, out: DrawList | None = None, blend: float | None = None) -> DrawList:
        """The part that changes nothing."""
        stage, out = self.stage, out or self._out
        lowest, top = self._lowest, stage.scenes[-1]
        out.clear()
        if lowest.background is not None:
            stage.ui.enter(out)
            out.rect(0, 0, stage.ui.width + 1, stage.ui.height + 1, lowest.background)
        for scene in dict.fromkeys([lowest, top]):  # a menu hides the menus under it
            scene.view.enter(out)
            scene.draw(out, scene.ticker.blend if blend is None else blend)

        stage.ui.enter(out)
        if touch := self._touch():
            touch.draw(out, stage)
        top.gui.draw(out, stage.measure, stage.theme, stage.device in ("keyboard", "gamepad"))
        if stage.scene_change:
            stage.scene_change.draw(out)
        if stage.message and stage.message.opacity:
            stage.message.draw(out, stage.measure, stage.theme)
        if self.frozen:
            _, _, _, bottom = stage.ui.safe
            sign = Element(stage.ui.x - 100, bottom - 48, 200, 36, "Frozen. F4 goes on", 16)
            sign.fill, sign.radius = stage.theme.panel, 18
            sign.draw(out, stage.measure, stage.theme)
        if stage.debug.visible:
            stage.debug.values["draw list"] = len(out.numbers)
            stage.debug.draw(out, stage.ui, stage.measure)
        stage.debug.lap("draw")
        self._mirror_buttons()
        if self._shows_cursor != top.shows_cursor:
            self._shows_cursor = top.shows_cursor
            stage.platform.request(ShowCursor(bool(top.shows_cursor)))
        stage.debug.end_frame(self._elapsed_ms)
        return out

    def state(self) -> dict[str, Any]:
        stage = self.stage
        scale, touch = stage.ui.scale, self._touch()
        return {
            "scene": stage.scene_name,
            "tick": self.ticks,
            "frames": self._frames,
            "paused": self.is_paused,
            "held": [
                action
                for action in dict.fromkeys([*BITS, *stage.input.bindings.keys])
                if stage.input.is_held(action)
            ],
            "buttons": [
                {"label": each.label, "x": each.x * scale, "y": each.y * scale}
                | {"w": each.width * scale, "h": each.height * scale}
                for each in stage.scenes[-1].gui.buttons
            ],
            "touch": {zone.action: list(zone[1:]) for zone in touch.zones()} if touch else {},
            "ignoring": self._double_tap.place if self._guards_double_taps() else None,
            "message": stage.message.text if stage.message and stage.message.opacity else "",
        } | (stage.report() | stage.scenes[0].report())

    def flush(self) -> bool:
        """Store everything now, with no frame. Returns whether all is safe, so that closing loses nothing."""
        return self.stage.flush()

    def may_close(self) -> bool:
        """For a window with no warning of its own. With work unsaved, it takes a second try to close it."""
        stage = self.stage
        message, warning = stage.message, stage.gettext(stage.unsaved_warning)
        if self.flush() or (message and message.opacity and message.text == warning):
            return True
        stage.store.after_answers(lambda: stage.say(warning))
        return False

    def _take(self, event: host.Event) -> None:
        stage = self.stage
        was_wide = stage.screen.width > stage.screen.height
        if not (isinstance(event, host.Activated) and self._is_leaving()):
            stage.notice(event)
        if isinstance(event, host.Reloadable):
            self._bookmark = event.bookmark
        elif isinstance(event, host.FocusLost):
            stage.release_input()
        elif was_wide != (stage.screen.width > stage.screen.height) and stage.input.device == "touch":
            self._take(host.FocusLost())  # the player is changing their grip
        if not stage.input.notice(event):
            return

        scene = stage.scenes[-1]
        if self._is_leaving() and isinstance(event, host.Key | host.Pointer | host.Gamepad):
            stage.input.feed(event, [], scene.view.to_scene)  # so that the next scene knows what is held
        elif not isinstance(event, host.Pointer):
            self._give(scene, event)
        elif not self._guards_double_taps() or not self._double_tap.ignores(event):
            self._double_tap.note(event)
            self._give(scene, event)
            if scene is not stage.scenes[-1]:
                self._double_tap.expect(event.x, event.y)
                self._has_left_pause = isinstance(scene, PauseMenu) and not stage.is_in_old_journal
        if isinstance(event, host.FocusLost):
            if event.pauses and self._may_pause():
                stage.scenes[-1].pause_game(is_away=True)
            self.flush()

    def _give(self, scene: Scene, event: host.Event) -> None:
        stage = self.stage
        if self._dismisses_message(scene, event) or scene.intercept(event):
            return
        if scene is stage.scenes[-1] and Scene.intercept(scene, event):  # the buttons' turn
            return
        if isinstance(event, host.FilesOpened) and event.files:
            stage.open_files(event.files)
        zones = scene.zones
        if isinstance(event, host.Pointer) and event.touch and (touch := self._touch()):
            zones = [*zones, *touch.zones()]
        for signal in stage.input.feed(event, zones, scene.view.to_scene):
            if isinstance(signal, Pressed):
                stage.debug.visible ^= "debug" in signal.actions
                if "freeze" in signal.actions:
                    self._frozen_scene = None if self.frozen else scene
                if scene.gui.navigate(signal.actions):
                    continue
                if "pause" in signal.actions and scene is stage.scenes[-1] and self._may_pause():
                    scene.pause_game()
            if scene is stage.scenes[-1]:
                scene.hear(signal)

    def _dismisses_message(self, scene: Scene, event: host.Event) -> bool:
        """A long message on a small screen may have to cover a button, which must not be pressed unseen."""
        stage, message = self.stage, self.stage.message
        if not (message and message.opacity and isinstance(event, host.Pointer) and event.phase == "down"):
            return False
        point = stage.ui.to_scene(event.x, event.y)
        if message.contains(*point) and any(button.contains(*point) for button in scene.gui.buttons):
            stage.message = None
        return stage.message is None

    def _is_leaving(self) -> bool:
        """A transition is covering the scene, which stands still."""
        return bool(self.stage.scene_change and self.stage.scene_change.scene)

    def _change_scene(self, frame_ms: float) -> None:
        stage, top = self.stage, self.stage.scenes[-1]
        assert stage.scene_change
        stage.scene_change.advance(frame_ms)
        if isinstance(top, FocusPause) and top not in stage.scenes and self._may_pause():
            stage.scenes[-1].pause_game(is_away=True)  # the player is still away

    def _guards_double_taps(self) -> bool:
        """In play a quick second press is meant, unless the first was on the pause menu."""
        return self._has_left_pause or not (self.stage.scenes[-1].zones or self.stage.scenes[-1].touch)

    def _may_pause(self) -> bool:
        return bool(self.stage.project.pause_menu) and self.stage.scenes[-1].pausable

    def _touch(self) -> TouchControls | None:
        stage, top = self.stage, self.stage.scenes[-1]
        names = tuple(top.touch)
        pause = stage.input.device == "touch" and self._may_pause() and not top.has_pause_button
        return (
            _touch_controls(stage.ui, names, pause) if stage.device == "touch" and (names or pause) else None
        )

    def _update_storage(self, elapsed_ms: float) -> None:
        stage = self.stage
        stage.pass_time(elapsed_ms)
        self._date_age_ms += elapsed_ms
        if self._date_age_ms > _ASK_DATE_MS:
            self._date_age_ms = 0.0
            stage.platform.request(AskDate())
        if self._bookmark is not None and self._bookmark != (bookmark := stage.scenes[0].reload_bookmark()):
            self._bookmark = bookmark
            stage.platform.request(Bookmark(bookmark))

    @property
    def _lowest(self) -> Scene:
        if not self.stage.scenes:
            raise IndexError("stage.pop() took away the only scene: use stage.open to go to another")
        return self.stage.scenes[0]

    def _live_scenes(self) -> list[Scene]:
        scenes = self.stage.scenes
        for index in range(len(scenes) - 1, 0, -1):
            if scenes[index].pauses_below:
                return scenes[index:]
        return scenes[:]

    def _mirror_buttons(self) -> None:
        labels = tuple(button.label for button in self.stage.scenes[-1].gui.buttons)
        if labels != self._mirrored:
            self._mirrored = labels
            self.stage.platform.request(MirrorButtons(labels))
