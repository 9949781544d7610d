"""The Select tool's box, and what it holds."""

from dataclasses import dataclass

from game.formats.level import Level
from game.scenes.workshop import clips
from game.scenes.workshop.edits import Area, Cell


@dataclass(slots=True)
class Selection:
    """It floats: each move starts again from `under`, so passing over things does not erase them."""

    under: Level
    clip: Level
    corner: Cell
    home: tuple[Cell, Level] | None = None  # where it was lifted from, and the level as it was then

    @classmethod
    def of(cls, level: Level, area: Area) -> "Selection":
        corner = (area.left, area.top)
        return cls(*clips.lift(level, area), corner, (corner, level))

    @classmethod
    def pasted(cls, level: Level, clip: Level, middle: Cell) -> "Selection":
        """As near that cell as it can be while it is inside the level, or as much of it as fits."""
        spare_x, spare_y = len(level.rows[0]) - len(clip.rows[0]), len(level.rows) - len(clip.rows)
        left = max(0, min(middle[0] - len(clip.rows[0]) // 2, spare_x))
        top = min(max(0, middle[1] - len(clip.rows) // 2), spare_y)  # too tall, it keeps its ground
        return cls(level, clips.fitted(clip, level), (left, top))

    @property
    def area(self) -> Area:
        return clips.area_of(self.clip, self.corner)

    def applied(self) -> Level:
        if self.home and self.home[0] == self.corner:
            return self.home[1]
        return clips.lay(self.under, self.clip, self.corner)
