"""Scripts: coroutines that a scene resumes once a tick. They need no event loop, and so they replay."""

from collections.abc import Callable, Coroutine, Generator
from contextvars import ContextVar
from math import ceil
from traceback import walk_tb
from types import CoroutineType, coroutine
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from skykit.engine.easing import EASINGS
from skykit.engine.errors import nearest
from skykit.engine.timing import ROUNDING_MS, TICK_MS

if TYPE_CHECKING:
    from skykit.engine.app.scene import Scene

T = TypeVar("T")

_NEXT_TICK = object()
_NO_ASYNCIO = "a script runs on game time, and cannot use asyncio: write `await self.wait(ms)`"
_running: "ContextVar[Script[Any] | None]" = ContextVar("running", default=None)


class Script(Generic[T]):
    """A coroutine that `Scene.run` has started. Awaiting it gives its result, or None if it is cancelled."""

    def __init__(self, scene: "Scene", body: Coroutine[Any, Any, T], is_cutscene: bool) -> None:
        if not isinstance(body, CoroutineType):
            raise TypeError(
                f"run needs the call of an `async def`, as in run(self.intro()), not {body!r:.60}"
            )
        self.done = False
        """Whether it has ended, or been cancelled."""
        self.cancelled = False
        """Whether it was cancelled, skipped or ended with its scene."""
        self._scene, self._body, self._is_cutscene = scene, body, is_cutscene
        self._overlays: list[Scene] = []  # that it has put on the stage
        self._result: T | None = None
        self._awaited: Script[Any] | None = None
        self._children: list[Script[Any]] = []
        running = _running.get()
        self._parent = running if running and running._scene is scene else None
        if self._parent:
            self._parent._children = [*(each for each in self._parent._children if not each.done), self]

    def cancel(self) -> None:
        """Stop it, and any scripts that it started. Its `finally` blocks run."""
        if not self.done:
            self.done = self.cancelled = True
            for child in self._children:
                child.cancel()
            if not self._body.cr_running:  # one that cancels itself stops at its next `await`
                self._close()

    def step(self) -> None:
        if self.done:
            return
        if self._is_cutscene and not self._overlays:
            self._overlays.append(self._scene.stage.begin_cutscene(self.cancel))
        outer = _running.set(self)
        try:
            awaited = self._body.send(None)
            while awaited is not _NEXT_TICK:  # thrown in, so that it is raised from the line that awaits
                awaited = self._body.throw(TypeError(_NO_ASYNCIO))
        except StopIteration as end:
            self.done, self._result = True, end.value
        except RuntimeError as error:  # with no event loop, asyncio fails before there is anything to await
            modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
            if any(module.startswith("asyncio.") for module in modules):
                raise TypeError(_NO_ASYNCIO).with_traceback(error.__traceback__) from None
            raise
        finally:
            _running.reset(outer)
        if self.done:
            self._close()
            if self._parent and self._parent._awaited is self:
                self._parent.step()  # in this tick, so that the player has no control between two cutscenes

    def __await__(self) -> Generator[object, None, T | None]:
        waiting = _running.get()
        while not self.done:
            if waiting:
                waiting._awaited = self
            yield _NEXT_TICK
        return self._result

    def _close(self) -> None:
        while self._overlays:
            self._scene.stage.dismiss(self._overlays.pop())
        outer = _running.set(None)  # a script that a `finally` block starts is meant to go on
        try:
            self._body.close()
        finally:
            _running.reset(outer)


@coroutine
def next_tick() -> Generator[object, None, None]:
    _running_script()
    yield _NEXT_TICK


def _running_script() -> Script[Any]:
    if script := _running.get():
        return script
    raise TypeError("this can be awaited only in a script that is running, and not once it is cancelled")


async def show(overlay: "Scene", is_done: Callable[[], bool] = lambda: False) -> None:
    """Lay a scene over the script's own, until it is done or leaves, or the script is cancelled."""
    stage, script = overlay.stage, _running_script()
    if not script.done:
        script._overlays.append(overlay)
        stage.push(overlay)
    await next_tick()
    await until(lambda: is_done() or overlay not in stage.scenes)
    stage.dismiss(script._overlays.pop())


def ticks_in(ms: float) -> int:
    return max(1, ceil((ms - ROUNDING_MS) / TICK_MS))


async def until(condition: Callable[[], T]) -> T:
    if not callable(condition):
        raise TypeError(f"until needs a function, as in until(lambda: self.x > 200), not {condition!r:.60}")
    while not (value := condition()):
        await next_tick()
    return value


async def tween(target: object, ms: float, easing: str, ends: dict[str, float]) -> None:
    if easing not in EASINGS:
        raise LookupError(f"there is no easing {easing!r}{nearest(easing, EASINGS)}")
    starts, ticks = {name: getattr(target, name) for name in ends}, ticks_in(ms)
    for tick in range(1, ticks + 1):
        await next_tick()
        amount = EASINGS[easing](tick / ticks)
        for name, end in ends.items():
            setattr(target, name, end if tick == ticks else starts[name] + (end - starts[name]) * amount)
