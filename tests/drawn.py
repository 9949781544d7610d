"""Reads a draw list back as commands."""

from skykit.engine.graphics import draw_list as d
from skykit.engine.graphics.batch import OPERANDS, Batch

_FIXED = {
    d.SPACE: 3,
    d.CLIP: 4,
    d.RECT: 8,
    d.GRADIENT: 6,
    d.PICTURE: 9,
    d.TEXT: 7,
    d.FONT: 3,
    d.GLOW: 5,
    d.PIXELS: 8,
    d.TINT: 1,
    d.TRANSFORM: 2,
    d.BLEND: 1,
    d.LAYER: 4,
    d.BATCH: OPERANDS,
}
_COUNTED = {d.POLYGON: (3, 2), d.LINE: (4, 2)}


def commands(out, wanted=None):
    return [operands for code, operands in with_codes(out) if wanted in (None, code)]


def with_codes(out):
    """A batch comes as the PICTURE commands that would draw the same."""
    for code, operands in as_sent(out):
        if code == d.BATCH:
            yield from ((d.PICTURE, each) for each in _pictures_in(operands, out))
        else:
            yield code, operands


def as_sent(out):
    at = 0
    while at < len(out.numbers):
        code = out.numbers[at]
        head, each = _COUNTED.get(code) or (_FIXED[code], 0)
        length = head + (each and each * out.numbers[at + head])
        yield code, out.numbers[at + 1 : at + 1 + length]
        at += 1 + length


def stamps(out):
    """The picture, x and y of all that is in a batch."""
    batches = [_pictures_in(operands, out) for code, operands in as_sent(out) if code == d.BATCH]
    return [(out.pictures[number], x, y) for batch in batches for number, x, y, *_ in batch]


def placed(out):
    """Each picture in order, with the device pixel of its corner before it is turned or scaled."""
    scale, left, top, found = 1, 0, 0, []
    for code, operands in with_codes(out):
        if code == d.SPACE:
            scale, left, top = operands
        elif code == d.PICTURE:
            picture = out.pictures[int(operands[0])]
            x, y = operands[1] - picture.anchor_x, operands[2] - picture.anchor_y
            found.append((picture, x * scale + left, y * scale + top))
    return found


def _pictures_in(operands, out):
    batch = Batch.unpack(operands, out.tables)
    rows = zip(batch.columns["picture"], batch.places("x"), batch.places("y"), batch.poses(), strict=True)
    return [[int(number), x, y, *pose] for number, x, y, pose in rows]
