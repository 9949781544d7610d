"""The committed sound files, as a decoder gives them back."""

import io
import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pygame
import pytest
import soundfile

import game
from game.graphics.sounds import WorldSounds, scale_of
from game.project import PROJECT
from game.scenes.run.music import music_for
from game.tools.sound import score
from game.tools.sound.effects import LEVEL, QUIETER, effects
from game.tools.sound.render import save
from game.tools.sound.synth import RATE, pitches
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.hosts.sdl.sound import MUSIC_CHANNEL, Mixer
from skykit.hosts.sdl.sound_files import resampled
from skykit.tools.site.sounds import LONG, OGG_RATE, as_mp3
from tests.fakes import ASSETS

FOLDER = ASSETS / "sound"
LOOPS = sorted(path.stem for path in FOLDER.glob("music-*"))
EFFECTS = sorted({path.stem for path in FOLDER.iterdir()} - {*LOOPS, "wind"})
formats = pytest.mark.parametrize("suffix", [".ogg", ".mp3"])


@cache
def for_the_page(name):
    return as_mp3(name, (FOLDER / f"{name}.ogg").read_bytes())


@cache
def decoded(name, suffix):
    file = io.BytesIO(for_the_page(name).data) if suffix == ".mp3" else FOLDER / f"{name}.ogg"
    return soundfile.read(file, dtype="float32", always_2d=True)


def loop_of(name, suffix, late=0):
    wave, rate = decoded(name, suffix)
    if suffix == ".mp3":
        loop = for_the_page(name).loop
        wave = wave[round(loop["start"] * rate) + late : round(loop["end"] * rate) + late]
    return wave, rate


def decibels(wave):
    return 10 * np.log10(np.mean(np.square(wave)))


def sharpest(wave):
    """The size of the largest jump. Nothing in the recipe is near the top of the band, but a jump is."""
    return np.abs(np.diff(wave, 24, axis=0)).max() / 1_352_078  # what a step of 1 gives


def join(wave):
    return np.concatenate([wave[-40:], wave[:40]])


def test_there_is_one_copy_of_every_sound_within_the_budget():
    paths = list(FOLDER.iterdir())
    assert sorted(path.stem for path in paths) == sorted([*effects(), *LOOPS, "wind"])
    assert sorted(path.stem for path in paths if soundfile.info(path).duration > LONG) == LOOPS
    assert sum(path.stat().st_size for path in paths) < 1_500_000
    assert sum(len(for_the_page(path.stem).data) for path in paths) < 1_500_000


def test_every_sound_that_the_game_names_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(game.__file__).parent.rglob("*.py"))
    named = {*re.findall(r'sound(?:s\.play)?\("([\w-]+)"', source), *re.findall(r'"(music-\w+)"', source)}
    assert {"jump", "music-dusk"} <= named <= {*EFFECTS, *LOOPS, "wind"}


@formats
def test_the_effects_are_what_the_recipe_gives(suffix):
    for name, wanted in effects().items():
        wave, rate = decoded(name, suffix)
        assert decibels(wave[:, 0] - resampled(wanted, RATE, rate)) < decibels(wave) - 12, name


@formats
def test_no_effect_clips_clicks_or_starts_late(suffix):
    for name in EFFECTS:
        wave, rate = decoded(name, suffix)
        peak = np.abs(wave).max()
        assert 0.1 < peak < 0.8, name
        assert sharpest(np.pad(wave, ((40, 40), (0, 0)))) < 0.005, name
        assert np.argmax(np.abs(wave) > peak / 10) / rate < 0.016 or name == "gust", name


@formats
def test_effects_are_evenly_loud_but_for_those_meant_to_be_quieter(suffix):
    for name in EFFECTS:
        wave, rate = decoded(name, suffix)
        wave = np.pad(wave[:, 0], (0, rate // 10))
        loudest = max(decibels(wave[at : at + rate // 10] + 1e-9) for at in range(0, len(wave), rate // 200))
        assert loudest == pytest.approx(LEVEL - QUIETER.get(name, 0), abs=2), name


@formats
@pytest.mark.parametrize(
    ("track", "piece", "tonic"),
    [
        ("music-dusk", score.DUSK, "D5"),
        ("music-night", score.NIGHT, "B4"),
        ("music-old-town", score.OLD_TOWN, "D5"),
        ("music-docks", score.DOCKS, "B4"),
        ("music-spires", score.SPIRES, "D5"),
    ],
)
def test_a_chain_climbs_from_the_key_note_through_the_notes_of_the_tune(suffix, track, piece, tonic):
    heard = []

    def listen(name, volume, *, pitch, pan):
        wave, rate = decoded(name, suffix)
        hertz = pitch * np.abs(np.fft.rfft(wave[:, 0], rate)).argmax()
        heard.append(69 + 12 * np.log2(hertz / 440))

    sounds = WorldSounds(listen)
    sounds.track = track
    for play in sounds.cut, sounds.perfect, sounds.gem:
        for link in range(8):
            play(link)
    notes = [round(each) for each in heard]
    assert heard == pytest.approx(notes, abs=0.15)
    assert notes[:8] == sorted(set(scale_of(track))) and notes[:1] == pitches(tonic)
    names = re.findall(r"[A-G]#?\d", " ".join(tune for _, tune in piece))
    tune = Counter(note % 12 for note in pitches(" ".join(names)))
    assert {note % 12 for note in notes} == {note for note, _ in tune.most_common(5)}


@formats
def test_the_wind_is_steady_and_loops_with_no_seam(suffix):
    wave, _ = loop_of("wind", suffix)
    levels = [decibels(part) for part in np.array_split(wave, 12)]
    assert max(levels) - min(levels) < 6 and max(levels) < LEVEL - 6
    assert sharpest(join(wave)) < 0.003


@formats
@pytest.mark.parametrize("name", LOOPS)
def test_music_stays_level_and_under_the_effects_and_loops_with_no_seam(name, suffix):
    wave, rate = loop_of(name, suffix)
    assert len(wave) / rate == pytest.approx(soundfile.info(FOLDER / f"{name}.ogg").duration, abs=1e-6)
    levels = [decibels(part) for part in np.array_split(wave, 24)]
    is_layer = name[-1].isdigit()  # drums or a tune, which have rests
    assert (is_layer or max(levels) - min(levels) < 8) and max(levels) < LEVEL - 6
    assert np.abs(wave).max() < 0.3
    assert sharpest(join(wave)) < 0.003
    assert is_layer or sharpest(join(wave[: -rate // 13])) > 0.003


@pytest.mark.parametrize("district", range(3))
def test_a_districts_layers_stay_in_step_with_its_music(district):
    track, layers = music_for(district, 0)
    frames = {name: soundfile.info(FOLDER / f"{name}.ogg").frames for name in (track, *layers)}
    assert [frames[track] % frames[layer] for layer in layers] == [0, 0]


@pytest.mark.parametrize("name", LOOPS)
@pytest.mark.parametrize("late", [-1105, 528, 1105, 2257])
def test_an_mp3_still_loops_in_a_decoder_that_keeps_or_overtrims_its_padding(name, late):
    assert sharpest(join(loop_of(name, ".mp3", late)[0])) < 0.003


@pytest.mark.parametrize("name", LOOPS)
def test_pygames_mixer_holds_the_whole_loop(name, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    mixer = Mixer(FolderAssets(PROJECT))
    mixer.wake()
    mixer.play_music(name, 1)
    held = pygame.sndarray.array(pygame.mixer.Channel(MUSIC_CHANNEL).get_sound())
    pygame.mixer.quit()
    assert len(held) == len(decoded(name, ".ogg")[0])
    assert sharpest(join(held) / 32768) < 0.003


def test_rendering_again_rewrites_only_what_changed(tmp_path):
    path, wave = tmp_path / "jump.ogg", decoded("jump", ".mp3")[0][:, 0].astype(float)
    assert [save(path, wave, 0.4), save(path, wave, 0.4), save(path, wave / 2, 0.4)] == [True, False, True]
    assert soundfile.info(path).samplerate == OGG_RATE
