"""Each of a project's sounds in the format that a page can play: MP3 for the canvas page, Ogg for pygbag."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from skykit.hosts.sdl.sound_files import Wave, decode_sound
from skykit.tools.cache import cached
from skykit.tools.files import Tree, read_tree

LONG = 4.0  # s; a longer sound is taken for music: it gets margins, and is fetched only when it is asked for
MARGIN = 0.54  # s of a loop repeated at each end of its MP3; far more than any decoder's offset
MP3_RATE, OGG_RATE = 32_000, 44_100  # the second is the mixer's, whose resampler would drop a loop's end
MP3_EFFECT, MP3_MUSIC, OGG_ANY = 0.2, 0.6, 0.5  # libsndfile's compression, from 0 (best) to 1 (smallest)
_RECIPE = Path(__file__).read_bytes()
_KEPT = 600


class Mp3(NamedTuple):
    data: bytes
    loop: dict[str, float] | None  # of a long sound: its `start` and `end` within the file, in seconds


def as_mp3(path: str, data: bytes) -> Mp3:
    def convert(wave: Wave, rate: int, kind: str) -> Tree:
        seconds = len(wave) / rate
        if kind == "MPEG_LAYER_III":  # encoding it again would only make it worse
            return {"sound": data, "loop": _loop(0.0, seconds)}
        if seconds <= LONG:
            quiet = np.pad(wave, ((0, rate // 50), (0, 0)))  # so that its end does not ring into its start
            effect = resampled(quiet, rate, MP3_RATE)[: round(seconds * MP3_RATE)]
            return {"sound": encoded(effect, MP3_RATE, "mp3", MP3_EFFECT), "loop": b"null"}
        padded = _with_margins(resampled(wave, rate, MP3_RATE))
        return {"sound": encoded(padded, MP3_RATE, "mp3", MP3_MUSIC), "loop": _loop(MARGIN, seconds)}

    made = _converted("mp3", path, data, convert)
    return Mp3(made["sound"], json.loads(made["loop"]))


def as_ogg(path: str, data: bytes) -> bytes:
    def convert(wave: Wave, rate: int, kind: str) -> Tree:
        return {"sound": encoded(resampled(wave, rate, OGG_RATE), OGG_RATE, "ogg", OGG_ANY)}

    is_vorbis = data.startswith(b"OggS") and b"\x01vorbis" in data[:64]
    return data if is_vorbis else _converted("ogg", path, data, convert)["sound"]


def resampled(wave: Wave, rate: int, new_rate: int) -> Wave:
    """The FFT treats it as a ring, so a loop keeps its join."""
    count = max(1, round(len(wave) * new_rate / rate))
    if count == len(wave):
        return wave
    return np.fft.irfft(np.fft.rfft(wave, axis=0), count, axis=0) * (count / len(wave))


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
    return json.dumps({"start": start, "end": round(start + seconds, 6)} if seconds > LONG else None).encode()


def _with_margins(loop: Wave) -> Wave:
    """The loop between its own end and start, so that it repeats cleanly from any point nearby."""
    margin = round(MARGIN * MP3_RATE)
    rising = np.minimum(1, np.linspace(0, 4, margin))[:, None]
    return np.concatenate([loop[-margin:] * rising, loop, loop[:margin] * rising[::-1]])
