"""One script of sound requests, and what must be heard of it in the samples that any host puts out."""

import io

import numpy as np
import pytest
import soundfile

from skykit import ChangeSound, PlaySound, StopSound

RATE, LEVEL = 44_100, 0.4
SPEAKERS = (300, 500, 700, 90, 1100, 1300)  # Hz in a 5.1 file: left, right, centre, bass and the surrounds


def _file(hertz, seconds, kind="WAV", level=LEVEL, rate=22_050):
    file, times = io.BytesIO(), np.arange(round(seconds * rate)) / rate
    soundfile.write(file, level * np.cos(2 * np.pi * np.outer(times, hertz)), rate, format=kind)
    return file.getvalue()


FILES = {
    "hum.wav": _file([400], 0.1),  # it starts and ends at a peak, so any gap is a click
    "ring.wav": _file([1000], 2),
    "wide.wav": _file(SPEAKERS, 0.5, level=0.1),
    "vorbis.ogg": _file([SPEAKERS[each] for each in (0, 2, 1, 4, 5, 3)], 0.5, "OGG", 0.1, RATE),
}

# Each scenario has steps, which are a time in seconds and the requests made then. The last ends it.
SCRIPTS = {
    "loop": [(0, [PlaySound("hum", 0.5, pan=0.5, loop=True, id=1)]), (0.7, [])],
    "live": [
        (0, [PlaySound("hum", 1, 1.5, -0.75, True, 1)]),
        (0.6, [ChangeSound(1, 0.5, 0.75, 1)]),
        (1.1, [ChangeSound(1, 0.5, 0.75, 1, paused=True)]),
        (1.4, [ChangeSound(1, 1, 0.75, 0)]),
        (1.8, [StopSound(1, 400)]),
        (2.4, []),
    ],
    "bend": [(0, [PlaySound("ring", id=1)]), (0.3, [ChangeSound(1, 1, 4)]), (1.0, [])],
    "flood": [
        (0, [PlaySound("hum", 0.5, loop=True, id=1), PlaySound("ring", 0.5, pan=-1, id=2)]),
        (0.1, [PlaySound("ring", 0, id=number) for number in range(3, 33)]),
        (0.3, [PlaySound("ring", 0.5, pan=1, id=33)]),
        (0.6, []),
    ],
    "wide": [(0, [PlaySound("wide")]), (0.4, [])],
    "vorbis": [(0, [PlaySound("vorbis")]), (0.4, [])],
}


def _part(samples, start, end):
    return samples[round(start * RATE) : round(end * RATE)]


def _levels(samples, hertz):
    """How strong one frequency is on the left and on the right, as a share of a file's own level."""
    window = np.hanning(len(samples))
    turns = np.exp(2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return list(np.abs((window * turns) @ samples) * 2 / window.sum() / LEVEL)


def _is_smooth(samples, hertz):
    """Each sample of a pure tone follows from the two before it, and a click or a gap does not."""
    expected = 2 * np.cos(2 * np.pi * hertz / RATE) * samples[1:-1] - samples[:-2]
    return np.abs(samples[2:] - expected).max() < 0.004


def check(script, samples):
    """`samples` has a row for each, from the script's start, and a column for each side."""

    def hears(start, end, hertz, left, right, within=0.04):
        assert _levels(_part(samples, start, end), hertz) == pytest.approx([left, right], abs=within)

    def is_silent(start, end):
        return np.abs(_part(samples, start, end)).max() < 0.001

    if script == "loop":
        hears(0.1, 0.65, 400, 0.25, 0.5)
        assert _is_smooth(_part(samples, 0.1, 0.65), 400)
    elif script == "live":
        hears(0.1, 0.55, 600, 1, 0.25)
        assert _is_smooth(_part(samples, 0.1, 0.55), 600)
        hears(0.8, 1.05, 300, 0, 0.5)
        assert is_silent(1.2, 1.35)
        hears(1.6, 1.78, 300, 1, 1)
        for start, level in (1.88, 0.75), (1.98, 0.5), (2.08, 0.25):
            hears(start, start + 0.04, 300, level, level, within=0.12)
        assert is_silent(2.3, 2.38)
    elif script == "bend":  # the 1.7 s that are left take a quarter as long
        hears(0.1, 0.25, 1000, 1, 1)
        hears(0.4, 0.65, 4000, 1, 1, within=0.08)
        assert is_silent(0.85, 0.98)
    elif script == "flood":
        hears(0.15, 0.28, 1000, 0.5, 0)
        hears(0.4, 0.55, 1000, 0, 0.5)
        hears(0.4, 0.55, 400, 0.5, 0.5)
    else:
        shares = (1, 0), (0, 1), (0.7, 0.7), (0.5, 0.5), (0.7, 0), (0, 0.7)
        for hertz, (left, right) in zip(SPEAKERS, shares, strict=True):
            hears(0.08, 0.38, hertz, left / 4, right / 4)
