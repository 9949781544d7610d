"""Going from one scene to another behind a fade or a wipe."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from skykit.engine.easing import EASINGS
from skykit.engine.errors import nearest
from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import DrawList

if TYPE_CHECKING:
    from skykit.engine.app.scene import Scene
    from skykit.engine.app.stage import Stage

_DIRECTIONS = ("left", "right", "up", "down")


@dataclass(frozen=True)
class Fade:
    """A `transition` for `Stage.open`: the old scene fades to a colour, and the new one comes out of it."""

    ms: float = 500
    """For both halves together."""
    colour: Colour = "#000000"

    def __post_init__(self) -> None:
        as_number(self.colour)
        if not self.ms > 0:
            raise ValueError(f"a transition takes more than 0 ms, not {self.ms}")

    def draw(self, out: DrawList, width: float, height: float, progress: float) -> None:
        """Cover the window. Replace it for an effect of your own: scenes change as `progress` passes 0.5."""
        out.rect(0, 0, width, height, self.colour, EASINGS["easeInOutQuad"](1 - abs(2 * progress - 1)))


@dataclass(frozen=True)
class Wipe(Fade):
    """A `transition` in which a colour sweeps across. A player who asks for less motion gets a fade."""

    direction: Literal["left", "right", "up", "down"] = "right"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.direction not in _DIRECTIONS:
            raise ValueError(f"a wipe cannot go {self.direction!r}{nearest(self.direction, _DIRECTIONS)}")

    def draw(self, out: DrawList, width: float, height: float, progress: float) -> None:
        place = (2 * EASINGS["easeInOutQuad"](progress) - 1) * (-1 if self.direction in ("left", "up") else 1)
        x, y = (place * width, 0.0) if self.direction in ("left", "right") else (0.0, place * height)
        out.rect(x, y, width, height, self.colour)


class SceneChange:
    """A transition in progress. `scene` is the one to come, until it has come."""

    def __init__(self, stage: "Stage", transition: Fade, scene: "Scene | None") -> None:
        if not isinstance(transition, Fade):
            raise TypeError(f"a transition is Fade() or Wipe(), not {transition!r:.60}")
        if stage.preferences.reduced_motion:
            transition = Fade(transition.ms, transition.colour)
        self._stage, self._transition, self.scene = stage, transition, scene
        earlier = stage.scene_change._progress if stage.scene_change else 0.0
        self._progress: float = min(earlier, 1 - earlier) if scene else 0.5  # on from what is covered already

    def advance(self, ms: float) -> None:
        stage = self._stage
        self._progress += ms / self._transition.ms
        if self.scene and self._progress >= 0.5:
            scene, self.scene, self._progress = self.scene, None, 0.5
            stage.show(scene)
        elif self._progress >= 1:
            stage.scene_change = None

    def draw(self, out: DrawList) -> None:
        self._transition.draw(out, self._stage.ui.width + 1, self._stage.ui.height + 1, self._progress)
