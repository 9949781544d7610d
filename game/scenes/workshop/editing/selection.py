"""The Select tool's box, and what it holds."""

from dataclasses import dataclass, field

from game.formats.level import Level
from game.scenes.workshop.editing import clips, edits
from game.scenes.workshop.editing.edits import Area, Cell


@dataclass(slots=True)
class Selection:
    """It floats: each move starts again from `under`, so passing over things does not erase them."""

    under: Level
    clip: Level
    corner: Cell
    home: tuple[Cell, Level] | None = None  # where it was cut from, and the level as it was then
    _filled: Area = field(init=False)

    def __post_init__(self) -> None:
        self._filled = clips.filled_area(self.clip)

    @classmethod
    def of(cls, level: Level, area: Area) -> "Selection":
        corner = (area.left, area.top)
        return cls(*clips.lift(level, area), corner, (corner, level))

    @classmethod
    def pasted(cls, level: Level, clip: Level, middle: Cell) -> "Selection":
        """As near that cell as it can be while it is inside the level, which grows if it is too small."""
        clip = clips.fitted(clip, level)
        filled, room = clips.filled_area(clip), edits.whole(level)
        across, down = filled.right - filled.left - room.right, filled.bottom - filled.top - room.bottom
        if across > 0 or down > 0:
            level = edits.resize(level, max(0, across), max(0, down))
        spare_x, spare_y = len(level.rows[0]) - len(clip.rows[0]), len(level.rows) - len(clip.rows)
        left = max(0, min(middle[0] - len(clip.rows[0]) // 2, spare_x))
        top = min(max(0, middle[1] - len(clip.rows) // 2), spare_y)  # too tall, it keeps its ground
        selection = cls(level, clip, (left, top))
        selection.move_to((left, top))
        return selection

    @property
    def area(self) -> Area:
        return clips.area_of(self.clip, self.corner)

    def move_to(self, corner: Cell) -> None:
        """What it holds stops at the level's edges, beyond which it would be lost."""
        filled, room = self._filled, edits.whole(self.under)
        self.corner = (
            max(-filled.left, min(corner[0], room.right - filled.right)),
            max(-filled.top, min(corner[1], room.bottom - filled.bottom)),
        )

    def applied(self) -> Level:
        if self.home and self.home[0] == self.corner:
            return self.home[1]
        return clips.lay(self.under, self.clip, self.corner)
