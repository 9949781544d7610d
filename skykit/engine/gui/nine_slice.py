"""A panel of any size from one small picture."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from skykit.engine.graphics.draw_list import DrawList, Picture


@dataclass(frozen=True)
class NineSlice:
    """A picture whose corners keep their shape while its edges and middle stretch.

    Give it as `Project(panel=...)` for every card, dialogue box and panel, or draw it yourself.
    """

    picture: Picture
    border: float
    """How far the corners reach into the picture, in its own units."""
    scale: float = 1.0
    """How much larger the corners are drawn. Enlarged pixels are kept square."""

    def __post_init__(self) -> None:
        if not isinstance(self.picture, Picture):
            raise TypeError(
                f'NineSlice needs a picture, as Sheet("panel", 24, 24)[0], not {self.picture!r:.60}'
            )
        if not 0 < 2 * self.border < min(self.picture.width, self.picture.height):
            size = f"{self.picture.width:g} by {self.picture.height:g}"
            raise ValueError(f"a border of {self.border:g} does not cut a picture of {size} into nine")

    def draw(
        self, out: DrawList, x: float, y: float, width: float, height: float, alpha: float = 1.0
    ) -> None:
        """Fill a box with it."""
        ratio = out.pixel_scale()
        zoom = self.scale * ratio
        corner = min(self.border * (round(zoom) if zoom > 1.5 else zoom), min(width, height) * ratio / 2)

        def spans(start: float, length: float) -> list[tuple[float, float]]:
            """On whole device pixels, so that the pieces meet with no seam."""
            first, last, inset = round(start * ratio), round((start + length) * ratio), int(corner)
            return list(pairwise(edge / ratio for edge in (first, first + inset, last - inset, last)))

        boxes = [(across, down) for down in spans(y, height) for across in spans(x, width)]
        for piece, ((left, right), (top, bottom)) in zip(self._pieces, boxes, strict=True):
            if right > left and bottom > top:
                scale_x, scale_y = (right - left) / piece.width, (bottom - top) / piece.height
                out.picture(piece, left, top, scale_x=scale_x, scale_y=scale_y, alpha=alpha)

    @cached_property
    def _pieces(self) -> list[Picture]:
        whole, border = self.picture, self.border
        return [
            _part(whole, left, top, right - left, bottom - top)
            for top, bottom in pairwise((0, border, whole.height - border, whole.height))
            for left, right in pairwise((0, border, whole.width - border, whole.width))
        ]


def _part(whole: Picture, left: float, top: float, width: float, height: float) -> Picture:
    x, y = (whole.height - top - height, left) if whole.rotated else (left, top)
    region = whole.x + x, whole.y + y, width, height
    return Picture(whole.image, *region, rotated=whole.rotated, colour_key=whole.colour_key)
