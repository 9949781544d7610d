"""The editing scene. It joins the draft, the camera, the tools and the toolbars."""

from collections.abc import Callable
from functools import partial
from math import sin

from game.formats.level import EMPTY, LEGEND, TILE
from game.formats.readiness import crowding, missing_ends
from game.play.journey.loading import load_level
from game.scenes.game import Game, GameScene
from game.scenes.journey.drawing.scenery import Scenery
from game.scenes.journey.signs import LONGEST_TEXT
from game.scenes.launch import Launch
from game.scenes.style import FINGER, MIST, draw_hint, icon_button
from game.scenes.workshop.camera import EditorCamera, cell_at
from game.scenes.workshop.editing import clips, edits
from game.scenes.workshop.editing.draft import Draft
from game.scenes.workshop.gestures import Gestures
from game.scenes.workshop.hints import hint_for
from game.scenes.workshop.menus.cards import asks_for_less
from game.scenes.workshop.menus.level import LevelMenu
from game.scenes.workshop.menus.library import Library
from game.scenes.workshop.menus.look import LookMenu
from game.scenes.workshop.menus.platforms import PlatformMenu
from game.scenes.workshop.playtest import Playtest, play
from game.scenes.workshop.shortcuts import Command, Shortcuts
from game.scenes.workshop.solving import solve
from game.scenes.workshop.toolbars import MARGIN, Toolbars
from game.scenes.workshop.tools import SIGN, Toolbox
from game.scenes.workshop.view import (
    EditorView,
    draw_grid,
    draw_outline,
    draw_selection,
    draw_stuck,
    draw_trail,
)
from skykit import (
    AskText,
    Button,
    DrawList,
    Event,
    FocusLost,
    FormatError,
    Key,
    Pointer,
    Pressed,
    Signal,
    TextEntered,
    Viewport,
    Wheel,
)

KEY_PAN_SPEED = 700.0  # CSS px/s


def open_workshop(game: Game) -> GameScene:
    source = game.launch.level
    level = load_level(source, game.platform.read_asset) if source else edits.new_level()
    if continued := game.launch.continued:
        stored = game.store.open(continued.autosave.start.draft or "")
        is_unchanged = stored and not stored.binned and stored.text == source
        draft = Draft(game, level, stored if is_unchanged else None)
        return Playtest(game, draft, lambda draft: game.show(Editor(game, draft)), None)
    return Editor(game, Draft(game, level, game.launch.document))


class Editor(GameScene):
    def __init__(self, game: Game, draft: Draft) -> None:
        super().__init__(game)
        self.draft, self.camera, self.tools = draft, EditorCamera(draft), Toolbox(draft)
        self.gestures = Gestures(self.camera, self.tools, self._tap)
        self.toolbars = Toolbars(game, draft, self._tool_changed)
        self._sign_cell: edits.Cell | None = None
        self._shortcuts = Shortcuts()
        self._hint, self._hint_seconds = "", 6.0
        self._seconds = self._unchanged_seconds = 0.0

    def attach(self) -> None:
        game, wants_library = self.game, self.game.launch.variant == "menu"
        game.launch = Launch("workshop")
        game.play_music("music-dusk")
        self.level_view = EditorView(game.platform, self.draft.level)
        self.scenery = Scenery(game.platform, self.draft.level)
        if wants_library and game.profile.store.all():
            game.push(Library(game, self.draft, self.edit))

    def detach(self) -> None:
        self.level_view.release()
        self.draft.save()
        self.scenery.release()

    def save_progress(self) -> None:
        self.draft.save()

    def reload_bookmark(self) -> str:
        return self.draft.key or super().reload_bookmark()

    def edit(self, draft: Draft) -> None:
        self.game.show(Editor(self.game, draft))

    def fit(self) -> Viewport:
        return self.camera.view(self.game.screen)

    def layout(self) -> None:
        draft, game = self.draft, self.game
        undo = icon_button("Undo", "undo", partial(self._travel, draft.undo))
        redo = icon_button("Redo", "redo", partial(self._travel, draft.redo))
        undo.enabled, redo.enabled = draft.can_undo, draft.can_redo
        last = [Button(0, 0, 72, FINGER, "Play", 19, style="primary", on_tap=self.play)]
        if not draft.level.is_hopper:
            solve = Button(0, 0, 72, FINGER, "Solve", 17, on_tap=self._solve)
            last = [solve, Button(width=2, visible=False), *last]  # a gap, so a thumb can tell them apart
        self.toolbars.layout(
            self.gui, [icon_button("Menu", "more", self._open_menu), undo, redo], last, self._actions()
        )
        self.camera.bars = (self.toolbars.top * game.ui.scale, self.toolbars.bottom * game.ui.scale)
        self.top_bar = self.toolbars.clear_top
        self.view = self.fit()

    def play(self) -> None:
        if self._can_play():
            play(self.game, self.draft, self.view, self.edit)

    def intercept(self, event: Event) -> bool:
        match event:
            case Pointer():
                self._point(event)
                return True
            case Wheel(x, y, amount):
                self.camera.zoom(self.fit(), 0.998 ** max(-200, min(200, amount)), x, y)
            case Key() if command := self._shortcuts.read(event):
                self._obey(command)
                return True
            case TextEntered(text) if self._sign_cell:
                if text is None:
                    self._sign_cell = None
                elif not asks_for_less(self.game, text.strip(), LONGEST_TEXT):
                    self._do(partial(self.tools.write_sign, self._sign_cell, text.strip()))
                    self._sign_cell = None
            case FocusLost():
                self.gestures.release()
                self._shortcuts.release()
        return False

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed):
            if "edit" in signal.actions:
                self.play()
            elif signal.actions & {"pause", "back"} and self.tools.selection:
                self._do(self.tools.let_go)
            elif signal.actions & {"pause", "back"}:
                self._open_menu()

    def animate(self, seconds: float) -> None:
        held, step = self.game.is_held, KEY_PAN_SPEED * seconds
        if self.game.scenes[-1] is self:
            across = (step if held("menu_left") else 0) - (step if held("menu_right") else 0)
            down = (step if held("menu_up") else 0) - (step if held("menu_down") else 0)
            self.camera.pan(self.fit(), across, down)
            self.gestures.pan_at_edges(self.fit(), step)
        self._seconds += seconds
        self._hint_seconds -= seconds
        self._unchanged_seconds += seconds
        self.scenery.skyline.seconds += seconds
        self.draft.save_when_rested(seconds)

    def draw(self, out: DrawList, blend: float) -> None:
        self._follow_draft()
        level, view = self.draft.level, self.view
        if isinstance(self.game.scenes[-1], LookMenu) and not self.game.reduced_motion:
            # The view sways, to show the layers' depths.
            view = view.at(view.x + 40 * sin(self._seconds * 1.6), view.y)
        if self.game.scenes[-1] is self:  # nothing under the bars need be painted
            above, below = (bar / view.scale for bar in self.camera.bars)
            view.enter(out)
            out.clip(view.left - 1, view.top + above - 1, view.width + 2, view.height - above - below + 2)
        self.scenery.draw_behind(out, view)
        self.scenery.draw_in_front(out, view, weather=False)
        draw_grid(out, view, level)
        self.level_view.draw(out, view)
        draw_trail(out, view, self.draft.trail)
        if self.draft.stuck_at:
            draw_stuck(out, *self.draft.stuck_at)
        if area := self.tools.marquee or (self.tools.selection and self.tools.selection.area):
            draw_selection(out, view, area)
        if self.game.scenes[-1] is self:
            self._draw_guides(out)
            out.unclip()

    def report(self) -> dict[str, object]:
        left, top = self.view.to_css(0, 0)
        return {
            "editing": {"x": left, "y": top, "tile": self.view.scale * TILE, "saved": self.draft.is_saved}
        }

    def _follow_draft(self) -> None:
        """Not in `animate`: a card that holds the editor still can change its level too."""
        self.view = self.fit()
        if self.draft.level is not self.scenery.level:
            had = missing_ends(self.scenery.level)
            if lost := [kind for kind in missing_ends(self.draft.level) if kind not in had]:
                self._show_hint(f"The level now has no {' and no '.join(lost)}")
            self.scenery.change(self.draft.level)
            self.level_view.change(self.draft.level)
            if self.tools.follow():
                self.refresh()
            self.draft.stuck_at, self._unchanged_seconds = None, 0.0

    def _draw_guides(self, out: DrawList) -> None:
        game, level = self.game, self.draft.level
        if self.gestures.hover and (
            tile := edits.tile_in(level, cell := cell_at(self.view, *self.gestures.hover))
        ):
            draw_outline(out, self.view, here := edits.Area(*cell, *cell))
            if game.debug.visible:
                kinds = [
                    LEGEND.get(tile, "empty"),
                    *(thing.kind for thing in level.things if here.touches(thing)),
                ]
                game.debug.values["cell"] = f"{cell[0]}, {cell[1]}: {', '.join(kinds)}"
        game.ui.at(game.ui.x, game.ui.y + self.toolbars.top - self.top_bar).enter(out)  # below any actions
        if game.message and game.message.opacity:
            return
        if self.draft.failed_to_save:
            draw_hint(out, game, "Not saved. Keep it with Menu > Files", self.toolbars.top + 26, size=15)
        elif self._hint_seconds > 0:
            panning = "Two fingers pan and zoom" if game.device == "touch" else "The right button pans"
            first_hint = f"Drag to paint. {panning}"
            draw_hint(
                out,
                game,
                self._hint or first_hint,
                self.toolbars.top + 26,
                min(1.0, 3 * self._hint_seconds),
                15,
            )
        elif (self.draft.is_saved or self.draft.is_temporary) and self._unchanged_seconds < 2.5:
            words = "Saved" if self.draft.is_saved else "Lost when the browser closes"
            out.text(words, game.ui.safe[0] + MARGIN + 4, self.toolbars.top + 14, 14, MIST)

    def _point(self, event: Pointer) -> None:
        ui = self.game.ui
        x, y = ui.to_scene(event.x, event.y)
        on_bars = not self.toolbars.top < y < ui.height - self.toolbars.bottom
        if self.gui.point(event, x, y) or (event.phase == "down" and on_bars):
            self.gestures.hover = None
            return
        if event.phase == "down":
            self._hint_seconds = min(self._hint_seconds, 0.3)  # it fades out of the way
        elif on_bars and not self.gestures.is_busy and (hint := self.toolbars.hint_at(x, y)):
            self._show_hint(hint, 1.5)
        self.gestures.feed(event, self.fit())
        if event.phase in ("up", "cancel"):
            self.refresh()

    def _tap(self, cell: edits.Cell) -> None:
        draft, before = self.draft, self.draft.level
        if draft.choice == SIGN and draft.tool in ("brush", "box") and edits.tile_in(before, cell):
            self._sign_cell, sign = cell, edits.thing_at(before, cell, SIGN)
            words = str(sign.properties.get("text", "")) if sign else ""
            self.game.platform.request(AskText("What the sign says", words))
        elif edits.tile_in(before, cell) is None and draft.tool != "hand":
            self._show_hint("The level ends here. Menu > Size makes it larger")
        self.tools.tap(cell)
        if draft.level is not before:
            self.game.sound("erase" if draft.choice == EMPTY else "place")

    def _actions(self) -> list[Button]:
        """What can be done to the selection, or to the platform in hand."""
        commands: list[Command] = ["copy", "cut"] if self.tools.selection else []
        if self.game.copied and self.draft.tool == "select":
            commands.append("paste")
        if self.tools.selection:
            commands.append("delete")
        actions = [
            Button(text=each.capitalize(), on_tap=partial(self._obey, each), destructive=each != "copy")
            for each in commands
        ]
        return (
            [*actions, Button(text="Speed", on_tap=self._open_platform)] if self.tools.platform else actions
        )

    def _obey(self, command: Command) -> None:
        self.gestures.release()
        match command:
            case "undo" | "redo":
                self._travel(self.draft.undo if command == "undo" else self.draft.redo)
            case "copy" | "cut":
                self._copy(cutting=command == "cut")
            case "paste":
                self._paste()
            case "select all":
                self.draft.tool = "select"
                self.tools.select(edits.whole(self.draft.level))
            case "delete":
                self.tools.delete_selection()
        self.refresh()

    def _copy(self, *, cutting: bool) -> None:
        selection = self.tools.selection
        if selection is None or clips.is_empty(selection.clip):
            self._show_hint("First drag round something with Select")
            return
        self.game.copied = selection.clip
        if cutting:
            self.tools.delete_selection()
        self._show_hint(f"{'Cut' if cutting else 'Copied'}. Paste it here, or in another level")

    def _paste(self) -> None:
        """Under the mouse if that is on the level, and otherwise in the middle of the view."""
        game, draft, (above, below) = self.game, self.draft, self.camera.bars
        if game.copied is None:
            self._show_hint("Nothing is copied yet")
            return
        x, y = self.gestures.hover or (0, 0)
        if not self.top_bar * game.ui.scale < y < game.screen.height - below:
            x, y = game.screen.width / 2, (above + game.screen.height - below) / 2
        size = edits.whole(draft.level)
        try:
            self.tools.paste(game.copied, cell_at(self.fit(), x, y))
        except FormatError as error:
            game.say(f"It cannot be pasted. {error}")
            return
        draft.tool = "select"
        game.sound("place")
        if edits.whole(draft.level) == size:
            self._show_hint("Drag it into place")
        else:
            draft.trail, draft.courier = (), None
            self._show_hint("The level has grown to hold it")

    def _show_hint(self, text: str, seconds: float = 3.0) -> None:
        self._hint, self._hint_seconds = text, seconds

    def _do(self, action: Callable[[], None]) -> None:
        self.gestures.release()
        action()
        self.refresh()

    def _travel(self, step: Callable[[], None]) -> None:
        self.tools.let_go()
        self.game.sound("undo")
        self._do(step)

    def _tool_changed(self) -> None:
        self.tools.let_go()
        self._show_hint(hint_for(self.draft.tool, self.draft.choice))
        self._do(lambda: None)

    def _solve(self) -> None:
        if self._can_play():
            solve(self.game, self.draft, self.edit)

    def _can_play(self) -> bool:
        self.gestures.release()
        if problem := crowding(self.draft.level):
            self.game.say(problem)
        return not problem

    def _open_platform(self) -> None:
        if platform := self.tools.platform:
            self._shortcuts.release()
            self.game.push(PlatformMenu(self.game, self.draft, platform, self.tools.hold))

    def _open_menu(self) -> None:
        self.gestures.release()
        self.tools.let_go()
        self._shortcuts.release()
        self.draft.save()
        self.game.push(LevelMenu(self.game, self.draft, self.edit))
