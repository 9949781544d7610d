"""Each of a project's sounds in the format that a page can play: MP3 for the canvas page, Ogg for pygbag."""

import io
import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from skykit.hosts.sdl import sound_files
from skykit.hosts.sdl.sound_files import Wave, decode_sound, resampled
from skykit.tools.cache import cached
from skykit.tools.files import Tree, read_tree

LONG = 4.0  # s; a longer sound is taken for music, as in web/js/canvas/sound.js, and fetched late
MARGIN = 0.54  # s of a loop repeated at each end of its MP3; far more than any decoder's offset
EFFECT_MARGIN = 0.15
MP3_RATE, OGG_RATE = 32_000, 44_100  # the second is the mixer's, whose resampler would drop a loop's end
MP3_EFFECT, MP3_MUSIC, OGG_ANY = 0.2, 0.6, 0.5  # libsndfile's compression, from 0 (best) to 1 (smallest)
_RECIPE = Path(__file__).read_bytes() + Path(sound_files.__file__).read_bytes()
_KEPT = 600


class Mp3(NamedTuple):
    data: bytes
    loop: dict[str, float]  # the sound's `start` and `end` within the file, in seconds


def as_mp3(path: str, data: bytes) -> Mp3:
    """MP3 blurs and pads a file's ends. So music gets margins, and so does an effect that is made to loop."""

    def convert(wave: Wave, rate: int, kind: str) -> Tree:
        seconds = len(wave) / rate
        is_long, dies_away = seconds > LONG, _dies_away(wave, rate)
        if kind == "MPEG_LAYER_III" and (is_long or dies_away):  # encoding it again would only make it worse
            return {"sound": data, "loop": _loop(0.0, seconds)}
        if dies_away and not is_long:
            quiet = np.pad(wave, ((0, rate // 50), (0, 0)))  # so that its end does not ring into its start
            effect = resampled(quiet, rate, MP3_RATE)[: round(seconds * MP3_RATE)]
            return {"sound": encoded(effect, MP3_RATE, "mp3", MP3_EFFECT), "loop": _loop(0.0, seconds)}
        loop = resampled(wave, rate, MP3_RATE)
        margin, compression = (MARGIN, MP3_MUSIC) if is_long else (EFFECT_MARGIN, MP3_EFFECT)
        sound = encoded(_with_margins(loop, margin), MP3_RATE, "mp3", compression)
        return {"sound": sound, "loop": _loop(margin, len(loop) / MP3_RATE)}

    made = _converted("mp3", path, data, convert)
    return Mp3(made["sound"], json.loads(made["loop"]))


def as_ogg(path: str, data: bytes) -> bytes:
    def convert(wave: Wave, rate: int, kind: str) -> Tree:
        return {"sound": encoded(resampled(wave, rate, OGG_RATE), OGG_RATE, "ogg", OGG_ANY)}

    headers = (b"\x01vorbis" + struct.pack("<IBI", 0, channels, OGG_RATE) for channels in (1, 2))
    is_ready = data.startswith(b"OggS") and any(header in data[:64] for header in headers)
    return data if is_ready else _converted("ogg", path, data, convert)["sound"]


def encoded(wave: Wave, rate: int, extension: str, compression: float) -> bytes:
    data, channels = io.BytesIO(), wave.shape[1] if wave.ndim > 1 else 1
    with soundfile.SoundFile(
        data, "w", rate, channels, format=extension, compression_level=compression
    ) as file:
        for start in range(0, len(wave), MP3_RATE):  # one long write overflows libvorbis's stack
            file.write(np.clip(wave[start : start + MP3_RATE], -1, 1))
    return data.getvalue()


def _converted(extension: str, path: str, data: bytes, convert: Callable[[Wave, int, str], Tree]) -> Tree:
    inputs = {"sound": data, "recipe": _RECIPE}
    return read_tree(cached(extension, inputs, lambda work: convert(*decode_sound(path, data)), _KEPT))


def _loop(start: float, seconds: float) -> bytes:
    return json.dumps({"start": start, "end": round(start + seconds, 8)}).encode()


def _dies_away(wave: Wave, rate: int) -> bool:
    """Whether its last millisecond is silent, or nearly, so that nothing of it crosses the join of a loop."""
    return bool(np.abs(wave[-rate // 1000 :]).max() <= np.abs(wave).max() / 50)


def _with_margins(loop: Wave, seconds: float) -> Wave:
    """The loop between its own end and start, so that it repeats cleanly from any point nearby."""
    margin = round(seconds * MP3_RATE)
    padded = np.pad(loop, ((margin, margin), (0, 0)), mode="wrap")
    rising = np.minimum(1, np.linspace(0, 4, margin))[:, None]
    padded[:margin] *= rising
    padded[-margin:] *= rising[::-1]
    return padded
