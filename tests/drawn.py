"""Reads a draw list back as commands."""

from skykit.engine.graphics import draw_list as d

_FIXED = {d.SPACE: 3, d.CLIP: 4, d.RECT: 8, d.GRADIENT: 6, d.PICTURE: 9, d.TEXT: 7, d.FONT: 1, d.CROWD: 10}
_COUNTED = {d.POLYGON: (3, 2), d.LINE: (4, 2), d.STAMPS: (1, 3)}


def commands(out, wanted=None):
    return [operands for code, operands in with_codes(out) if wanted in (None, code)]


def with_codes(out):
    """A crowd comes as the stamps that a host makes of it."""
    for code, operands in as_sent(out):
        if code == d.CROWD:
            flat = _stamps_of_crowd(operands, out.tables)
            yield d.STAMPS, [len(flat) // 3, *flat]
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
    """The picture, x and y of every stamp."""
    flat = [value for command in commands(out, d.STAMPS) for value in command[1:]]
    return [(out.pictures[int(flat[n])], flat[n + 1], flat[n + 2]) for n in range(0, len(flat), 3)]


def placed(out):
    """Each picture in order, with the device pixel of its corner before it is turned or scaled."""
    scale, left, top, found = 1, 0, 0, []
    for code, operands in with_codes(out):
        if code == d.SPACE:
            scale, left, top = operands
        flat = operands[1:] if code == d.STAMPS else operands[:3] if code == d.PICTURE else ()
        for n in range(0, len(flat), 3):
            picture = out.pictures[int(flat[n])]
            x, y = flat[n + 1] - picture.anchor_x, flat[n + 2] - picture.anchor_y
            found.append((picture, x * scale + left, y * scale + top))
    return found


def _stamps_of_crowd(operands, tables):
    members, count, places, rows, pictures, back, left, top, right, bottom = operands
    flat = []
    for member in range(members, members + count):
        place = places + int(tables[member + count])
        x, y, earlier_x, earlier_y, width, height = tables[place : places + 6 * rows : rows]
        x, y = x + (earlier_x - x) * back + width / 2, y + (earlier_y - y) * back + height / 2
        if left <= x < right and top <= y < bottom:
            flat += (tables[pictures + int(tables[member])], x, y)
    return flat
