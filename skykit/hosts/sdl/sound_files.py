"""Decodes a maker's sound files, for the window and for a build, which converts them for SDL or a browser."""

import io

import numpy as np
import soundfile
from numpy.typing import NDArray

from skykit.runtime.diagnostics import ProjectError

Wave = NDArray[np.float64]  # a row for each sample, and a column for each channel


def decode_sound(path: str, data: bytes) -> tuple[Wave, int, str]:
    """Its samples in at most two channels, their rate, and libsndfile's name for how they were encoded."""
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            wave = file.read(file.frames, always_2d=True)
            return wave[:, :2] if len(wave) else np.zeros((1, 1)), file.samplerate, file.subtype
    except soundfile.LibsndfileError as error:
        raise ProjectError(f"assets/{path} cannot be read as a sound: {error.error_string}") from None


def as_wav(path: str, data: bytes) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, *decode_sound(path, data)[:2], format="WAV", subtype="FLOAT")
    return file.getvalue()
