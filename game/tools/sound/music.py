"""The instruments, and how they play the score. A piece is a ring: what runs off its end starts it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from game.tools.sound.score import DOCKS, DUSK, NIGHT, OLD_TOWN, SPIRES, Bar
from game.tools.sound.synth import (
    GLASS,
    METAL,
    RATE,
    ROUND,
    WARM,
    WOOD,
    Timbre,
    Wave,
    air,
    fade,
    frequencies,
    gain,
    high_pass,
    loudness,
    pitches,
    room,
    samples,
    tone,
)

Instrument = Callable[[int, float], Wave]  # plays a pitch for so many seconds

LEVEL = -30.0  # dB, the median of a piece's loudness
BEATS = 4  # in a bar
PHRASE = 8  # bars
TINE: Timbre = ((1, 1), (2, 0.45), (3, 0.16), (4, 0.1), (7, 0.025))


@cache
def _keys(pitch: int, seconds: float) -> Wave:
    ring = seconds + 0.5
    return fade(tone([pitch], ring, TINE, decay=1.3 * ring, attack=0.006), attack=0, release=0.5)


@cache
def _flute(pitch: int, seconds: float) -> Wave:
    note = tone([pitch], seconds + 0.2, ROUND, decay=0.7 * seconds, vibrato=(5, 0.06))
    return fade(note, attack=0.04, release=0.25)


@cache
def _bell(pitch: int, seconds: float) -> Wave:
    return tone([pitch], seconds + 1, GLASS, decay=5)


@cache
def _pluck(pitch: int, seconds: float) -> Wave:
    return tone([pitch], seconds + 0.3, WOOD, decay=4.5, attack=0.005)


@cache
def _bass(pitch: int, seconds: float) -> Wave:
    return fade(tone([pitch], seconds + 0.1, WARM, decay=1.2), attack=0.02, release=0.2)


@cache
def _pad(pitch: float, seconds: float) -> Wave:
    note = tone([pitch], seconds + 0.8, WARM, decay=0.3, vibrato=(0.4, 0.03))
    return fade(note, attack=0.7, release=1.1)


class _Ring:
    """One piece's stereo tape. Places on it are in beats, and pan runs from -1 (left) to 1."""

    def __init__(self, score: Sequence[Bar], tempo: float) -> None:
        self.score = score
        self.beat = 60 / tempo  # s
        self.tape = np.zeros((2, samples(len(score) * BEATS * self.beat)))
        self.touch = np.random.RandomState(7)

    def add(self, at: float, wave: Wave, level: float, pan: float = 0) -> None:
        start = samples(at * self.beat) % self.tape.shape[1]
        fits = self.tape.shape[1] - start
        angle = (pan + 1) * np.pi / 4
        for channel, share in zip(self.tape, (np.cos(angle), np.sin(angle)), strict=True):
            panned = wave * (level * share)
            channel[start : start + len(wave)] += panned[:fits]
            channel[: len(panned[fits:])] += panned[fits:]

    def play(
        self, at: float, voice: Instrument, pitch: int, beats: float, level: float, pan: float = 0
    ) -> None:
        """Play a note a little late and a little unevenly, as a hand would."""
        late, force = self.touch.uniform(0, 0.015), self.touch.uniform(0.85, 1)
        self.add(at + late, voice(pitch, beats * self.beat), level * force, pan)

    def pads(self, level: float) -> None:
        for bar, (chord, _) in enumerate(self.score):
            for pitch in pitches(chord)[1:]:
                for side in (-1, 1):  # tuned apart, for width
                    note = _pad(pitch + 0.05 * side, BEATS * self.beat)
                    self.add(bar * BEATS - 0.3, note, level, 0.8 * side)

    def tune(self, voice: Instrument, level: float, bars: range, shift: int = 0, pan: float = 0) -> None:
        for bar in bars:
            at = float(bar * BEATS)
            for note in self.score[bar][1].split():
                name, beats = note.split(":")
                if name != "-":
                    self.play(at, voice, pitches(name)[0] + shift, float(beats), level, pan)
                at += float(beats)

    def master(self, wet: float, seconds: float, level: float = LEVEL) -> Wave:
        """Add reverb. The FFT's convolution is circular, so the tail folds round as the notes do."""
        count = self.tape.shape[1]
        dry = np.fft.rfft(self.tape) * high_pass(frequencies(count), 50)
        echo = np.stack([room(count, seconds, seed) for seed in (2, 3)]) * dry.mean(axis=0)
        wave = np.fft.irfft(dry + wet * echo, count).T
        # Starting just ahead of the downbeat puts the seam where the least is happening.
        wave = np.roll(wave, RATE // 20, axis=0)
        return wave * gain(level - float(np.median(loudness(wave))))


# Each tempo makes its piece a whole number of MP3 frames, and of samples at 44.1 and 48 kHz.


def dusk() -> Wave:
    ring = _Ring(DUSK, tempo=80)
    ring.pads(0.06)
    ring.tune(_keys, 0.5, range(len(DUSK)), pan=0.1)
    ring.tune(_flute, 0.1, range(PHRASE, 2 * PHRASE), shift=-12, pan=-0.4)
    ring.tune(_bell, 0.06, range(2 * PHRASE, 3 * PHRASE), shift=12, pan=0.5)
    # Broken chords, as the chord's note on each half beat; 0 rests.
    figures = ((0, 1, 2, 0, 3, 0, 2, 0), (0, 1, 2, 3, 4, 3, 2, 3), (0, 1, 3, 2, 0, 3, 0, 2))
    for bar, (chord, _) in enumerate(DUSK):
        notes, at = pitches(chord), bar * BEATS
        ring.play(at, _bass, notes[0], BEATS, 0.3)
        for half, index in enumerate(figures[bar // PHRASE]):
            if index:
                ring.play(at + half / 2, _keys, notes[index], 1, 0.15, pan=0.3 * index - 0.9)
    return ring.master(wet=0.8, seconds=3)


def night() -> Wave:
    ring = _Ring(NIGHT, tempo=100)
    ring.pads(0.055)
    ring.tune(_keys, 0.38, range(PHRASE), pan=-0.1)
    ring.tune(_flute, 0.26, range(PHRASE, 2 * PHRASE), pan=0.1)
    ring.tune(_keys, 0.38, range(2 * PHRASE, 3 * PHRASE), pan=-0.1)
    ring.tune(_bell, 0.05, range(2 * PHRASE, 3 * PHRASE), shift=12, pan=0.5)
    drum = tone(pitches("B3 D3 B2 F#2 F#2 F#2"), 0.16)
    shaker = air([5200], 1300, 0.07, attack=0.012)
    brush = air([1900, 1500], 800, 0.14, decay=5, attack=0.005)
    figures = ((1, 3, 2, 4, 1, 3, 2, 3), (1, 2, 3, 4, 2, 3, 4, 3), (4, 2, 3, 1, 4, 2, 3, 2))
    for bar, (chord, _) in enumerate(NIGHT):
        notes, at = pitches(chord), bar * BEATS
        for beat, beats, shift in ((0, 1.25, 0), (1.5, 1.25, 0), (3, 0.75, 12)):
            ring.play(at + beat, _bass, notes[0] + shift, beats, 0.3 if shift == 0 else 0.2)
        for half, index in enumerate(figures[bar // PHRASE]):
            side = 0.5 if half % 2 else -0.5
            ring.play(at + half / 2, _pluck, notes[index], 0.5, 0.24 if half % 3 == 0 else 0.15, side)
            ring.play(at + half / 2 + 0.75, _pluck, notes[index] + 12, 0.5, 0.035, -1.6 * side)  # echo
        if not 2 * PHRASE - 1 <= bar < 2 * PHRASE + 2:  # the drums rest after the climax
            for beat in range(BEATS):
                ring.add(at + beat + 0.5, shaker, 0.05, pan=0.4)
                if beat % 2 == 0:
                    ring.add(at + beat, drum, 0.36)
                elif bar >= PHRASE // 2:
                    ring.add(at + beat, brush, 0.08, pan=-0.2)
    return ring.master(wet=0.6, seconds=2.4)


class DistrictMusic(NamedTuple):
    """A piece in three layers that loop together."""

    score: Sequence[Bar]
    tempo: float
    bass: tuple[
        tuple[float, float, int], ...
    ]  # each note's beat, its length, and its semitones above the root
    chords: Instrument
    figure: tuple[int, ...]  # the chord's note on each half beat; 0 rests
    lead: Instrument
    drums: tuple[str, str, str]  # a bar each of low drum, snare and shaker: "x" is a stroke, "." a light one
    snare: Wave


_BRUSH = air([1900, 1500], 800, 0.14, decay=5, attack=0.005)
DISTRICTS = {
    "old-town": DistrictMusic(
        OLD_TOWN,
        120,
        ((0, 0.75, 0), (1.5, 0.4, 12), (2, 0.75, 0), (3.5, 0.4, 12)),
        _keys,
        (0, 2, 3, 4, 0, 2, 4, 3),
        _flute,
        ("x       x     . ", "    x       x   ", ". x . x . x . x."),
        _BRUSH,
    ),
    "docks": DistrictMusic(
        DOCKS,
        125,
        ((0, 1, 0), (1.5, 1, 0), (3, 0.4, 12), (3.5, 0.4, 0)),
        _pluck,
        (1, 3, 2, 4, 1, 3, 4, 2),
        _keys,
        ("x     x   x     ", "    x       x  .", "x . x . x . x . "),
        0.5 * tone(pitches("B4"), 0.14, METAL, decay=6) + _BRUSH,
    ),
    "spires": DistrictMusic(
        SPIRES,
        400 / 3,
        tuple((half / 2, 0.35, 12 * (half % 2)) for half in range(2 * BEATS)),
        _bell,
        (1, 2, 3, 4, 3, 2, 3, 4),
        _flute,
        ("x   x   x   x   ", "    x       x   ", "  x   x   x   x."),
        _BRUSH,
    ),
}


def _ground(district: DistrictMusic) -> Wave:
    ring = _Ring(district.score, district.tempo)
    ring.pads(0.045)
    for bar, (chord, _) in enumerate(district.score):
        notes, at = pitches(chord), bar * BEATS
        for beat, beats, shift in district.bass:
            ring.play(at + beat, _bass, notes[0] + shift, beats, 0.22 if shift else 0.32)
        for half, index in enumerate(district.figure):
            if index:
                ring.play(at + half / 2, district.chords, notes[index], 0.5, 0.2 if half % 2 == 0 else 0.15)
    return ring.master(wet=0.45, seconds=2, level=LEVEL - 1)


def _drums(district: DistrictMusic) -> Wave:
    """Half as long as the other layers, to keep the download small."""
    ring = _Ring(district.score[: PHRASE // 2], district.tempo)
    low, shaker = tone(pitches("D4 D3 B2 F#2 F#2 F#2"), 0.16), air([4600], 1100, 0.06, attack=0.008)
    for bar in range(len(ring.score)):
        for figure, drum, level in zip(
            district.drums, (low, district.snare, shaker), (1, 0.4, 0.2), strict=True
        ):
            for quarter, stroke in enumerate(figure):
                if stroke != " ":
                    ring.add(bar * BEATS + quarter / 4, drum, level * (1 if stroke == "x" else 0.5))
    for quarter in (13, 14, 15):  # a fill, into the next four bars
        ring.add(3 * BEATS + quarter / 4, district.snare, 0.24)
    wave = ring.master(wet=0, seconds=1)
    return wave * gain(LEVEL - 1 - float(loudness(wave).max()))  # by its strokes, since most of it is silence


def _tune(district: DistrictMusic) -> Wave:
    ring = _Ring(district.score, district.tempo)
    ring.tune(district.lead, 0.4, range(PHRASE))
    wave = ring.master(wet=0.3, seconds=1.2, level=LEVEL - 2)
    # It takes a breath where it loops, since the codec's noise would otherwise click there.
    return np.stack([fade(channel, attack=0.04, release=0.12) for channel in wave.T], axis=1)


def _narrowed(wave: Wave) -> Wave:
    """Keep the chords wide, and bring what is higher to the middle. That saves a quarter of an MP3."""
    middle, side = wave.mean(axis=1), (wave[:, 0] - wave[:, 1]) / 2
    kept = 0.8 / np.sqrt(1 + (frequencies(len(wave)) / 520) ** 8)
    side = np.fft.irfft(np.fft.rfft(side) * kept, len(wave))
    return np.stack([middle + side, middle - side], axis=1)


def music() -> dict[str, Wave]:
    return {"music-dusk": _narrowed(dusk()), "music-night": _narrowed(night())}


def district_music() -> dict[str, Wave]:
    """Each district's ground, with its drums as layer 1 and its tune as layer 2. Mono halves their size."""
    layers = {"": _ground, "-1": _drums, "-2": _tune}
    return {
        f"music-{name}{suffix}": layer(district).mean(axis=1)
        for name, district in DISTRICTS.items()
        for suffix, layer in layers.items()
    }
