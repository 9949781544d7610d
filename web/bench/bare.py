"""The least Python that can place each picture. Skyslice's own time is judged against `field`."""

import json
from array import array
from collections.abc import Callable

Places = Callable[[int], "array[float]"]  # from a tick to each dot's frame, x and y


def field(text: str) -> Places:
    work = json.loads(text)
    dots, cameras = [tuple(dot) for dot in work["dots"]], work["cameras"]

    def places(tick: int) -> "array[float]":
        (across, down), (centre_x, centre_y) = work["period"], work["centre"]
        half_x, half_y, (camera_x, camera_y) = across / 2, down / 2, cameras[tick % len(cameras)]
        left, top = camera_x - half_x, camera_y - half_y
        out: list[float] = []
        for number, x, y, basis in dots:
            out += (
                number,
                centre_x + basis * ((x - left) % across - half_x),
                centre_y + basis * ((y - top) % down - half_y),
            )
        return array("f", out)

    return places
