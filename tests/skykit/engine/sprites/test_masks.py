"""Reading pixels, against Pillow, and masks, against pygame's."""

import io
import struct
import zlib
from random import Random

import pygame
import pytest
from PIL import Image

from skykit import FormatError, Picture, Pixels, Sheet
from tests.atlas import stage_with
from tests.projects import BLUE, RED, picture_file, stripes


def read(data, picture="a"):
    return Pixels(stage_with({"art/a.png": data}), picture)


def noise(seed, size=(13, 9)):
    return Image.frombytes("RGBA", size, Random(seed).randbytes(4 * size[0] * size[1]))


def random_png(rng, kind, depth, interlaced):
    """Any bytes are a picture, if each row starts with the number of a filter."""
    width, height, stream = rng.randint(1, 19), rng.randint(1, 19), b""
    adam7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
    for left, top, across, down in adam7 if interlaced else [(0, 0, 1, 1)]:
        length = (len(range(left, width, across)) * depth * {2: 3, 4: 2, 6: 4}.get(kind, 1) + 7) // 8
        for _ in range(top, height if length else 0, down):
            stream += bytes([rng.randrange(5)]) + rng.choice([rng.randbytes(length)] * 3 + [bytes(length)])
    chunks = [b"IHDR" + struct.pack(">IIBB2xB", width, height, depth, kind, interlaced)]
    chunks += [b"PLTE" + rng.randbytes(3 << depth), b"tRNS" + rng.randbytes(2)] if kind == 3 else []
    chunks += [b"IDAT" + zlib.compress(stream), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks
    )


@pytest.mark.parametrize("interlaced", [0, 1])
@pytest.mark.parametrize(
    ("kind", "depth"), [(0, 1), (0, 4), (0, 8), (2, 8), (2, 16), (3, 2), (3, 8), (4, 8), (6, 8), (6, 16)]
)
def test_any_png_reads_as_pillow_reads_it(kind, depth, interlaced):
    for seed in range(8):
        data = random_png(Random(seed), kind, depth, interlaced)
        assert read(data).rgba == Image.open(io.BytesIO(data)).convert("RGBA").tobytes()


def test_a_colour_key_is_clear_whether_the_file_or_the_sheet_names_it():
    image = stripes(RED, BLUE, side=1)
    keyed = Sheet("a", 2, 1, colour_key=RED)[0]
    for pixels in read(picture_file(image, transparency=RED)), read(picture_file(image), keyed):
        assert (pixels[0, 0][3], pixels[1, 0]) == (0, (*BLUE, 255))
        assert (pixels.find(RED), pixels.find(BLUE), pixels.mask().count()) == ([], [(1, 0)], 1)


def test_a_frame_is_read_upright_and_is_clear_outside_the_image():
    frame = read(picture_file(noise(1)), Picture("a", 10, 2, 4, 6, rotated=True))
    assert frame.rgba == noise(1).crop((10, 2, 16, 6)).rotate(90, expand=True).tobytes()


def test_masks_meet_where_pygames_do():
    rng, images = Random(1), [noise(1, (70, 5)), noise(2)]
    one, other = (read(picture_file(each), Picture("a", 0, 0, *each.size, 3, 2)).mask(200) for each in images)
    surfaces = [pygame.image.frombytes(each.tobytes(), each.size, "RGBA") for each in images]
    for mine, flip in (other, False), (other.mirrored(), True):
        theirs = pygame.mask.from_surface(pygame.transform.flip(surfaces[1], flip, False), 200)
        for _ in range(300):
            x, y = rng.randint(-20, 75), rng.randint(-10, 6)
            offset = x + 3 - int(mine.anchor_x), y
            point = one.overlap(0, 0, mine, x, y)
            assert bool(point) == bool(pygame.mask.from_surface(surfaces[0], 200).overlap(theirs, offset))
            assert not point or (one.covers(*point) and mine.covers(point[0] - x, point[1] - y))


def test_a_bad_file_is_refused_by_name():
    data = picture_file(noise(1))
    for bad, reason in (
        *((data[:end], "damaged") for end in range(9, len(data) - 30, 7)),
        (picture_file(stripes(RED), "JPEG"), "not a PNG"),
        (picture_file(Image.new("1", (4096, 2048))), "at most"),
    ):
        with pytest.raises(FormatError, match=rf"assets/art/a.png: .*{reason}"):
            read(bad)
    with pytest.raises(LookupError, match="no PNG 'b'"):
        read(data, "b")
