"""The geometry of a piece of a level's own art."""

from math import ceil, cos, floor, radians, sin

from game.formats.level import ArtPiece, Edges


def edges_of(piece: ArtPiece) -> Edges:
    """The least upright box that holds it."""
    x, y, width, height, degrees = piece[5:]
    if not degrees and width > 0 and height > 0:
        return x, y, x + width, y + height
    along, across = map(abs, _axis(degrees))
    reach_x = (abs(width) * along + abs(height) * across) / 2
    reach_y = (abs(width) * across + abs(height) * along) / 2
    x, y = x + width / 2, y + height / 2
    return x - reach_x, y - reach_y, x + reach_x, y + reach_y


def region_of(piece: ArtPiece) -> tuple[int, int, int, int]:
    """Its source's x, y, width and height in whole pixels, as they are drawn."""
    x, y, width, height = (floor(number + 0.5) for number in piece[1:5])
    return x, y, max(1, width), max(1, height)


def split_piece(piece: ArtPiece, box: Edges) -> tuple[ArtPiece | None, list[ArtPiece]]:
    """The part of it in a box, and the parts outside. Together they look as it did.

    It is cut between its image's pixels. A slanting piece is cut along its own sides, clear of the box.
    """
    if not piece.width or not piece.height:
        return None, [piece]
    source_x, source_y, columns, rows = region_of(piece)
    along, across = _axis(piece.degrees)
    middle_x, middle_y = piece.x + piece.width / 2, piece.y + piece.height / 2
    corners = [(x - middle_x, y - middle_y) for x in box[::2] for y in box[1::2]]
    left, right = _cut([(x * along + y * across) / piece.width for x, y in corners], columns)
    top, bottom = _cut([(y * along - x * across) / piece.height for x, y in corners], rows)
    if left == right or top == bottom:
        return None, [piece]
    if (right - left, bottom - top) == (columns, rows):
        return piece, []

    def part(left: float, top: float, right: float, bottom: float) -> ArtPiece:
        width, height = piece.width * (right - left) / columns, piece.height * (bottom - top) / rows
        off_x = piece.width * ((left + right) / columns - 1) / 2
        off_y = piece.height * ((top + bottom) / rows - 1) / 2
        x = middle_x + off_x * along - off_y * across - width / 2
        y = middle_y + off_x * across + off_y * along - height / 2
        source = (source_x + left, source_y + top, right - left, bottom - top)
        return ArtPiece(
            piece.image, *source, round(x, 4), round(y, 4), round(width, 4), round(height, 4), piece.degrees
        )

    hole = (left, top, right, bottom)
    return part(*hole), [part(*rest) for rest in around((0, 0, columns, rows), hole)]


def around(box: Edges, hole: Edges) -> list[Edges]:
    """What is left of a box without a hole that lies within it."""
    parts = (
        (box[0], box[1], hole[0], box[3]),
        (hole[2], box[1], box[2], box[3]),
        (hole[0], box[1], hole[2], hole[1]),
        (hole[0], hole[3], hole[2], box[3]),
    )
    return [part for part in parts if part[0] < part[2] and part[1] < part[3]]


def _axis(degrees: float) -> tuple[float, float]:
    """Rounded, so that a quarter turn is exact."""
    return round(cos(radians(degrees)), 12), round(sin(radians(degrees)), 12)


def _cut(shares: list[float], pixels: int) -> tuple[int, int]:
    """The pixels whose middles lie between places that are given from -0.5 to 0.5 along a side."""
    first, last = (min(max(share + 0.5, 0.0), 1.0) * pixels for share in (min(shares), max(shares)))
    return ceil(first - 0.5), ceil(last - 0.5)
