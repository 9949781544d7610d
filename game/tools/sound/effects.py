"""The effects. Their notes come from D major pentatonic, which fits every chord of the music."""

import numpy as np

from game.graphics.sounds import RECORDED_NOTES
from game.tools.sound.synth import (
    GLASS,
    HOLLOW,
    METAL,
    PURE,
    RATE,
    ROUND,
    WARM,
    WOOD,
    Timbre,
    Wave,
    air,
    clock,
    fade,
    frequencies,
    gain,
    high_pass,
    loudness,
    low_pass,
    mix,
    pitches,
    room,
    samples,
    tone,
    white,
)

LEVEL = -17.0  # dB, over an effect's loudest 100 ms
# What comes many times a second, or only keeps the player company, sits this many dB lower.
QUIETER = {"step": 12, "focus": 9, "land": 5, "toss": 5, "gust": 5, "slash": 4, "nudge": 4, "crumble": 4}
QUIETER |= dict.fromkeys(("tap", "back", "place", "erase", "undo"), 4) | {"jump": 2, "bump": 2, "kick": 2}
QUIETER |= {"perfect": 3, "whoosh": 5, "wings": 9, "wind": 9}
_WIND_SECONDS = 3.0


def _slide(
    notes: str,
    seconds: float,
    timbre: Timbre = ROUND,
    decay: float = 3,
    vibrato: tuple[float, float] = (0, 0),
) -> Wave:
    return tone(pitches(notes), seconds, timbre, decay=decay, vibrato=vibrato)


def _phrase(notes: str, gap: float, ring: float, timbre: Timbre) -> Wave:
    """Notes struck `gap` apart. The last rings for `ring`, and the others for less."""
    *leading, last = pitches(notes)
    struck = [0.8 * tone([pitch], min(ring, 3 * gap), timbre) for pitch in leading]
    return mix(*((index * gap, note) for index, note in enumerate([*struck, tone([last], ring, timbre)])))


def _chord(notes: str, seconds: float) -> Wave:
    return mix(*((0, 0.22 * tone([pitch], seconds, WARM, attack=0.05)) for pitch in pitches(notes)))


def _knock(note: str, seconds: float, grit: float) -> Wave:
    """A thump that drops on to its note. Its overtones and grit carry it on a phone's speaker."""
    (pitch,) = pitches(note)
    body = tone([pitch + 9, pitch + 1, pitch, pitch, pitch], seconds, WARM, attack=0.002)
    return mix((0, body), (0, grit * air([1300, 700], 500, 0.05)))


def _rubble(notes: str, gap: float) -> Wave:
    """Chips that land unevenly, each softer than the last."""
    chips = [
        tone([pitch], 0.06, WOOD, decay=5) + air([pitch * 20, 900], 600, 0.06, decay=5)
        for pitch in pitches(notes)
    ]
    return mix(*((gap * (index + 0.3 * (index % 3)), 0.82**index * chip) for index, chip in enumerate(chips)))


def _in_a_room(wave: Wave, wet: float = 0.25, seconds: float = 0.6) -> Wave:
    dry = np.pad(wave, (0, samples(seconds / 3)))
    count = len(wave) + samples(seconds)
    echo = np.fft.irfft(np.fft.rfft(dry, count) * room(count, seconds, seed=1), count)
    return dry + wet * echo[: len(dry)]


def _cut(pitch: int) -> Wave:
    """The blade's edge, a pop, the note, and two shards flying off."""
    return _in_a_room(
        mix(
            (0, 0.75 * air([4600, 2200], 1400, 0.07, attack=0.001)),
            (0, 0.6 * _slide("A4 A3 D3", 0.08)),
            (0.006, tone([pitch], 0.26, GLASS, decay=4.5)),
            (0.015, 0.22 * air([1900, 800], 700, 0.18, attack=0.01)),
            (0.05, 0.16 * tone([pitch + 12], 0.1, PURE)),
            (0.095, 0.09 * tone([pitch + 12], 0.1, PURE)),
        ),
        wet=0.12,
        seconds=0.35,
    )


def _perfect(pitch: int) -> Wave:
    """Played over a cut: its note an octave up, with the fifth above ringing on."""
    bell = tone([pitch + 12], 0.3, PURE, decay=4.5)
    return mix((0, bell), (0.035, 0.45 * tone([pitch + 19], 0.26, PURE, decay=4.5)))


def _gem(pitch: int) -> Wave:
    """A grace note, then a chime that shimmers against a slightly sharp twin."""
    chime = tone([pitch], 0.28, GLASS, decay=5) + 0.3 * tone([pitch + 0.12], 0.28, PURE, decay=5)
    return mix((0, 0.6 * tone([pitch - 12], 0.06, HOLLOW, decay=2)), (0.04, chime))


def _courier() -> dict[str, Wave]:
    return {
        "jump": mix((0, _slide("D4 A4 D5 D5", 0.14, decay=2.2)), (0, 0.12 * air([900, 1800], 500, 0.08))),
        "land": _knock("A3", 0.1, grit=0.9),
        "step": mix((0, 0.6 * _slide("A4 F#4", 0.04, decay=5)), (0, air([1000, 700], 400, 0.04, decay=5))),
        "slash": air([1300, 3000, 1900, 1000], 800, 0.17, decay=3.5, attack=0.04),
        "hurt": mix((0, _knock("B3", 0.1, 1)), (0, _slide("F#5 B4 F#4", 0.26, HOLLOW, vibrato=(30, 1.2)))),
        "fall": mix(
            (0, _slide("B5 F#5 B4 B3", 0.65, decay=2.2, vibrato=(9, 0.35))),
            (0, 0.2 * air([1800, 500], 400, 0.65, decay=3, attack=0.1)),
        ),
        "respawn": _in_a_room(
            mix((0, 0.6 * _slide("D4 A4 A5", 0.22, decay=0.5, vibrato=(24, 1))), (0.2, _slide("D6", 0.25)))
        ),
    }


def _cubes() -> dict[str, Wave]:
    return {
        "cut": _cut(RECORDED_NOTES["cut"]),
        "perfect": _perfect(RECORDED_NOTES["perfect"]),
        "graze": mix((0, air([2600, 1200], 900, 0.12)), (0, 0.7 * _slide("A4 F#4 D4", 0.16, WOOD))),
        "whoosh": air([700, 1900, 2600, 1500], 600, 0.3, decay=3, attack=0.02),
        "toss": mix((0, _slide("A3 F#4 A4", 0.1)), (0, 0.4 * air([600, 1300], 300, 0.2, attack=0.04))),
        "nudge": _slide("E4 F#4 F#4", 0.08, WOOD),
        "clang": mix((0, _slide("B4", 0.36, METAL, decay=4)), (0, 0.6 * air([3000, 2000], 1000, 0.035))),
        "slow": _in_a_room(
            mix(
                (0, _slide("A5 D5 A4 E4 D4 D4", 0.7, WARM, decay=2)),
                (0, 0.7 * _slide("D6 A5 D5 B4 A4 A4", 0.7, PURE, decay=2)),
                (0, 0.4 * air([2600, 900, 500], 350, 0.6, attack=0.05)),
            ),
            wet=0.4,
        ),
        "miss": mix((0, _slide("B4 A4", 0.11, HOLLOW, decay=2)), (0.11, _slide("F#4 E4 E4", 0.22, HOLLOW))),
    }


def _world() -> dict[str, Wave]:
    return {
        "stomp": mix((0, _knock("D4", 0.09, 0.6)), (0.05, 0.7 * _slide("D4 B4 F#5", 0.11, HOLLOW))),
        "kick": mix((0, _knock("A4", 0.08, 0.8)), (0.02, 0.35 * air([1400, 2800], 500, 0.13))),
        "defeat": mix((0, _knock("B3", 0.1, 1)), (0.03, _phrase("B5 F#5 D5 B4", 0.05, 0.18, HOLLOW))),
        "bump": mix((0, _knock("E4", 0.1, 0.3)), (0.06, 0.35 * _slide("B3", 0.09, WOOD))),
        "break": mix((0, _knock("A3", 0.14, 1.6)), (0.02, 0.7 * _rubble("B5 E5 A5 D5 F#5 B4", 0.035))),
        "crumble": mix(
            (0, _rubble("E4 A4 D4 F#4 B3 E4 A3 D4", 0.05)), (0, 0.4 * air([700, 400], 250, 0.48, decay=2.5))
        ),
        "wings": mix(
            *((0.065 * beat, 0.8**beat * air([900 + 70 * beat, 600], 450, 0.06)) for beat in range(5))
        ),
        "spring": _slide("A3 A4 D5 E5 F#5", 0.36, vibrato=(19, 1.8)),
        "gust": fade(
            air([500, 950, 1100, 600], 260, 0.9, decay=1) + 0.3 * air([1300, 2300, 1400], 500, 0.9, decay=1),
            attack=0.25,
            release=0.5,
        ),
    }


def _rewards() -> dict[str, Wave]:
    tunes = {
        "combo": _phrase("D5 F#5 A5 D6", 0.05, 0.35, WOOD),
        "prize": mix((0, 0.7 * _knock("D4", 0.08, 0.3)), (0.04, _phrase("B4 E5 B5", 0.06, 0.3, HOLLOW))),
        "checkpoint": mix((0, _phrase("A4 E5 A5", 0.12, 0.55, GLASS)), (0.12, _chord("D4 A4", 0.6))),
        "parcel": mix((0, _phrase("F#5 A5 B5 E6 D6", 0.075, 0.5, GLASS)), (0.3, _chord("F#4 D5", 0.5))),
        "best": mix(
            (0, _phrase("A4 D5 F#5 A5", 0.08, 0.25, WARM)),
            (0.42, _phrase("A5 B5 D6", 0.1, 0.7, GLASS)),
            (0.62, _chord("D4 A4 F#5", 0.7)),
        ),
        "goal": mix(
            (0, _phrase("D5 E5 F#5 A5", 0.1, 0.3, WARM)),
            (0, _chord("B3 F#4 D5", 0.5)),
            (0.5, _phrase("F#5 A5 B5", 0.1, 0.3, WARM)),
            (0.5, _chord("A3 E4 B4", 0.45)),
            (0.9, _slide("D6", 0.8, GLASS, decay=4)),
            (0.9, _chord("D4 A4 D5 F#5", 0.8)),
        ),
        "over": mix((0, _phrase("F#5 E5 D5 B4", 0.18, 0.8, ROUND)), (0.54, _chord("B3 D4 F#4", 0.85))),
    }
    return {"gem": _gem(RECORDED_NOTES["gem"])} | {name: _in_a_room(tune) for name, tune in tunes.items()}


def _menus() -> dict[str, Wave]:
    return {
        "tap": _phrase("D5 A5", 0.035, 0.11, WOOD),
        "focus": _slide("E5", 0.06, WOOD, decay=4),
        "back": _phrase("D5 A4", 0.05, 0.12, WOOD),
        "place": mix((0, _knock("F#4", 0.07, 0.3)), (0.012, 0.5 * _slide("D5", 0.07, WOOD))),
        "erase": mix((0, air([2200, 800], 500, 0.11, attack=0.012)), (0, 0.5 * _slide("B4 E4", 0.09, PURE))),
        "undo": mix((0, tone(pitches("A5 E5"), 0.08, decay=0, attack=0.05)), (0.075, _slide("B4", 0.09))),
    }


def _finish(wave: Wave, level: float) -> Wave:
    """Take off rumble and fizz, end in silence, and set the loudness."""
    count = len(wave) + RATE
    hertz = frequencies(count)
    rounded = np.fft.irfft(np.fft.rfft(wave, count) * high_pass(hertz, 90) * low_pass(hertz, 7000), count)
    # The codecs smear a little, so each end gets some silence to smear into.
    eased = np.pad(fade(rounded[: len(wave)], attack=0.001), (samples(0.003), samples(0.02)))
    return eased * gain(level - loudness(eased).max())


def wind() -> Wave:
    """A loop with no join: its noise is filtered as a ring, and its gusts fit it exactly."""
    turn = 2 * np.pi * clock(_WIND_SECONDS) / _WIND_SECONDS
    hertz, wave = frequencies(len(turn)), np.zeros_like(turn)
    for gusts, (centre, width, level) in enumerate(((420, 220, 1.0), (760, 160, 0.6), (1300, 420, 0.3)), 1):
        band = np.exp(-(((hertz - centre) / width) ** 2))
        noise = np.fft.irfft(np.fft.rfft(white(len(turn), seed=centre)) * band, len(turn))
        wave += level * noise / noise.std() * (1 + 0.2 * np.sin(gusts * turn + centre))
    return wave * gain(LEVEL - QUIETER["wind"] - loudness(wave).max())


def effects() -> dict[str, Wave]:
    waves = _courier() | _cubes() | _world() | _rewards() | _menus()
    return {name: _finish(wave, LEVEL - QUIETER.get(name, 0)) for name, wave in waves.items()}
