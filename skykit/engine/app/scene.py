"""A scene is one screen of a game. Most need only `tick` and `draw`."""

from collections.abc import Callable, Coroutine
from functools import wraps
from inspect import signature
from types import FunctionType
from typing import TYPE_CHECKING, Any, TypeVar, cast
from warnings import warn

from skykit.engine.controls import Controls
from skykit.engine.events import Event, Pointer, Wheel
from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.gui.elements import Theme
from skykit.engine.gui.gui import Gui
from skykit.engine.input.input_map import Signal, Zone
from skykit.engine.timing import Ticker

if TYPE_CHECKING:
    from skykit.engine.app.scripts import Script
    from skykit.engine.app.stage import Stage
    from skykit.engine.gui.layout import Column, Row

T = TypeVar("T")
_MARGIN = 12.0  # between what is arranged and the window's edge

_CALLED_WITH = {
    "tick": ("self", "controls"),
    "animate": ("self", "seconds"),
    "draw": ("self", "out", "blend"),
}
_USUAL_IN_OTHER_ENGINES = {"update": "tick", "on_update": "tick", "render": "draw", "on_draw": "draw"}

UNDER_CONSTRUCTION: list["Scene"] = []  # scenes whose `__init__` is running, and may open or push another


def _tracked(init: Callable[..., None]) -> Callable[..., None]:
    @wraps(init)
    def tracked_init(self: "Scene", *arguments: Any, **options: Any) -> None:
        UNDER_CONSTRUCTION.append(self)
        try:
            init(self, *arguments, **options)
        finally:
            UNDER_CONSTRUCTION.pop()

    return tracked_init


class _ThemePanel:
    """The theme's panel colour as a class attribute, which a subclass or a scene can still assign over."""

    def __get__(self, scene: "Scene | None", kind: type) -> int:
        return (scene.stage.theme if scene else Theme()).panel


THEME_PANEL = cast(int, _ThemePanel())


class Scene:
    """One screen of a game. It has a `stage`, a `view` centred on (0, 0), and a `gui` for buttons."""

    area: tuple[float, float] = (640, 480)
    """The least that `view` shows, in the scene's own units. A window of another shape sees more."""
    background: Colour | None = THEME_PANEL
    """What fills the window under the lowest scene: the theme's panel, or None if `draw` covers it all."""
    touch: tuple[str, ...] = ()
    """Controls for fingers: "move" and "aim" are sticks, and any action's name is a button."""
    pausable = True
    """Whether the pause key, and leaving the window, pause it. A title screen has no need."""
    has_pause_button = False
    """Whether its `gui` has a button for `pause_game`, so that a touch screen needs no other."""
    pauses_below = True
    """Whether the scenes under this one stand still."""
    shows_cursor = True
    """Whether the mouse's cursor is seen while this scene is on top. Hide it to draw your own."""
    top_bar = 0.0
    """Interface units at the top of the window that a message must not cover."""
    _is_replaced = False  # by a scene that its `__init__` opened
    _is_scripted = False  # it is a cutscene or a dialogue box
    _opened_as: Any = ""  # what `stage.open` was given
    _pushed_early: tuple["Scene", ...] = ()  # by its `__init__`, and waiting to lie over it

    def __init_subclass__(cls, **options: Any) -> None:
        """These would fail later in Skykit's own code, where no line of the maker's could be named."""
        super().__init_subclass__(**options)
        own = vars(cls)
        if isinstance(own.get("background"), str | tuple | list):
            as_number(own["background"])
        if "__init__" in own:
            cls.__init__ = _tracked(own["__init__"])  # type: ignore[method-assign]
        for name, meant in _USUAL_IN_OTHER_ENGINES.items():
            if name in own and getattr(cls, meant) is getattr(Scene, meant):
                right = f"def {meant}({', '.join(_CALLED_WITH[meant])})"
                warn(f"Skykit never calls {cls.__name__}.{name}: did you mean `{right}`?", stacklevel=2)
        for name, parameters in _CALLED_WITH.items():
            if not isinstance(own.get(name), FunctionType):
                continue
            try:
                signature(own[name], follow_wrapped=False).bind(*parameters)
            except TypeError:
                raise TypeError(f"{cls.__name__} needs `def {name}({', '.join(parameters)})`") from None

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        """What all scenes share: sound, saves, seeds, and the way to other scenes."""
        self.view = Scene.fit(self)  # a subclass's own may need what its `__init__` has yet to set
        """What the window shows. Assign `self.view.at(x, y)` to scroll."""
        self.gui = Gui(stage.sound)
        """Its buttons and other elements, which `layout` adds."""
        self.zones: list[Zone] = []
        """Parts of the screen that hold an action, for when `touch` is not enough."""
        self.ticker = Ticker()
        """Its clock, for slow motion and for holding still after a blow."""
        self._running_scripts: list[Script[Any]] = []

    def attach(self) -> None:
        """The scene is now on the stage."""

    def detach(self) -> None:
        """The scene has left the stage, and hears nothing more."""

    def pause_game(self, *, is_away: bool = False) -> None:
        """What the pause key does or, with `is_away`, leaving the window. Replace it for your own menu."""
        if is_away:
            self.stage.wait_for_player()
        else:
            self.stage.pause()

    def save_progress(self) -> None:
        """The game is being hidden or closed, and there may be no other frame."""

    def reload_bookmark(self) -> str:
        """What a reload of the page needs in order to come back here."""
        return ""

    def fit(self) -> Viewport:
        """The view for the window as it now is."""
        view = Viewport.fit(self.stage.screen, *self.area)
        if self.stage.project.pixel_art and view.pixel_scale >= 2:
            return Viewport.fit(self.stage.screen, *self.area, grid=1)
        return view

    def layout(self) -> None:
        """Fill the emptied `gui`, and set `zones`, for the window as it now is."""

    def refresh(self) -> None:
        """Fit the view and lay out again, keeping the focus where it was."""
        self.view = self.fit().at(self.view.x, self.view.y).zoomed(self.view.zoom)
        focused = self.gui.focus
        self.gui.clear()
        self.layout()
        self.stage.place_message()
        if focused and self.gui.focus:
            self.gui.focus = next(
                (each for each in self.gui.buttons if each.text == focused.text), self.gui.focus
            )
        if self.gui.focus and self.stage.device in ("keyboard", "gamepad"):
            self.gui.scroll_to(self.gui.focus)

    def arrange(self, layout: "Row | Column", at: tuple[float, float] = (0.5, 0.5)) -> None:
        """In `layout`: add a row or a column to `gui`. `at` goes from (0, 0), the top left, to (1, 1)."""
        if not hasattr(layout, "arrange"):
            raise TypeError(f"arrange takes a Row or a Column: put the {type(layout).__name__} in one")
        if not (0 <= at[0] <= 1 and 0 <= at[1] <= 1):
            raise ValueError(f"`at` goes from (0, 0), the top left, to (1, 1), and cannot be {at}")
        left, top, right, bottom = self.stage.ui.safe
        across, down = right - left - 2 * _MARGIN, bottom - top - 2 * _MARGIN
        width = min(across, layout.natural_width(self.stage))
        height = min(down, layout.height_for(width, self.stage))
        x, y = left + _MARGIN + (across - width) * at[0], top + _MARGIN + (down - height) * at[1]
        layout.arrange(self.gui, self.stage, x, y, width, height)

    # Scripts are imported when they are used, so that a game without any does not download them.

    def run(self, script: Coroutine[Any, Any, T], *, cutscene: bool = False) -> "Script[T]":
        """Start a script, as in `self.run(self.arrival())`. It goes on after each tick, until the scene ends.

        During a `cutscene` the scene gets no input, and the player can skip it, which cancels it.
        """
        from skykit.engine.app.scripts import Script

        self._running_scripts.append(started := Script(self, script, cutscene))
        return started

    async def wait(self, ms: float = 0) -> None:
        """In a script: let this much game time pass, and at least one tick."""
        from skykit.engine.app.scripts import next_tick, ticks_in

        for _ in range(ticks_in(ms)):
            await next_tick()

    async def until(self, condition: Callable[[], T]) -> T:
        """In a script: wait until a function gives something true, and return that."""
        from skykit.engine.app.scripts import until

        return await until(condition)

    async def tween(self, target: object, ms: float, easing: str = "linear", **ends: float) -> None:
        """In a script: take an object's numbers to new values, as in `self.tween(self.hero, 800, x=200)`."""
        from skykit.engine.app.scripts import tween

        await tween(target, ms, easing, ends)

    def _step_scripts(self) -> None:
        for script in self._running_scripts:  # which grows as they start others
            script.step()
        self._running_scripts = [script for script in self._running_scripts if not script.done]

    def _leave(self) -> None:
        for script in self._running_scripts:
            script.cancel()
        self.detach()

    def intercept(self, event: Event) -> bool:
        """First sight of what the host reports. True keeps it from the buttons, and from becoming input.

        To let the buttons have it before you, call `super().intercept(event)`, which says if they took it.
        """
        if isinstance(event, Wheel):
            ui = self.stage.ui
            return self.gui.turn_wheel(*ui.to_scene(event.x, event.y), event.amount / ui.scale)
        return isinstance(event, Pointer) and self.gui.point(event, *self.stage.ui.to_scene(event.x, event.y))

    def hear(self, signal: Signal) -> None:
        """A press, release, tap or drag that no button took."""

    def tick(self, controls: Controls) -> None:
        """Advance the rules by a sixtieth of a second."""

    def animate(self, seconds: float) -> None:
        """Advance whatever is only seen, such as the camera and sparks. Once a frame, on game time."""

    def draw(self, out: DrawList, blend: float) -> None:
        """Describe the frame, `blend` of the way through the last tick. It starts in the view's space."""

    def report(self) -> dict[str, Any]:
        """This scene's part of the state that tests and embedding pages can read."""
        return {}
