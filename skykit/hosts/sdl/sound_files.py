"""Decodes a maker's sound files, for the window and for a build, which converts them for SDL or a browser."""

import io

import numpy as np
import soundfile
from numpy.typing import NDArray

from skykit.hosts.sdl.voice import RATE
from skykit.runtime.diagnostics import ProjectError

Wave = NDArray[np.float64]  # a row for each sample, and a column for each channel

# How much of each speaker goes to the left and the right: front, centre, bass, and the surrounds.
_SPEAKERS = {"L": (1, 0), "R": (0, 1), "C": (0.707, 0.707), "B": (0.5, 0.5), "l": (0.707, 0), "r": (0, 0.707)}
# The order of the speakers in a file, by their number. Ogg has its own.
_USUAL_ORDERS = {3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRCBlr", 7: "LRCBClr", 8: "LRCBlrlr"}
_OGG_ORDERS = {3: "LCR", 4: "LRlr", 5: "LCRlr", 6: "LCRlrB", 7: "LCRlrCB", 8: "LCRlrlrB"}


def decode_sound(path: str, data: bytes) -> tuple[Wave, int, str]:
    """Its samples in at most two channels, their rate, and libsndfile's name for how they were encoded."""
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            wave = file.read(file.frames, always_2d=True)
            wave = _mixed_down(wave, _OGG_ORDERS if file.format == "OGG" else _USUAL_ORDERS)
            return wave if len(wave) else np.zeros((1, 1)), file.samplerate, file.subtype
    except soundfile.LibsndfileError as error:
        raise ProjectError(f"assets/{path} cannot be read as a sound: {error.error_string}") from None


def as_wav(path: str, data: bytes) -> bytes:
    """At the mixer's rate, since SDL's resampler would drop a loop's end."""
    file, (wave, rate, _) = io.BytesIO(), decode_sound(path, data)
    soundfile.write(file, resampled(wave, rate, RATE), RATE, format="WAV", subtype="FLOAT")
    return file.getvalue()


def resampled(wave: Wave, rate: int, new_rate: int) -> Wave:
    """The FFT treats it as a ring, so a loop keeps its join."""
    count = max(1, round(len(wave) * new_rate / rate))
    if count == len(wave):
        return wave
    return np.fft.irfft(np.fft.rfft(wave, axis=0), count, axis=0) * (count / len(wave))


def _mixed_down(wave: Wave, orders: dict[int, str]) -> Wave:
    channels = wave.shape[1]
    if channels <= 2:
        return wave
    stereo: Wave = wave @ np.array([_SPEAKERS[each] for each in orders.get(channels, "C" * channels)])
    return stereo / float(np.abs(stereo).max(initial=1.0))  # quieter only if it would clip
