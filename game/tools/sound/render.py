"""Writes each sound as one Ogg Vorbis file. The site builder makes the page's MP3s from those."""

import io
from pathlib import Path

import numpy as np
import soundfile

from game.tools.sound.effects import effects, wind
from game.tools.sound.music import district_music, music
from game.tools.sound.synth import RATE, Wave
from skykit.hosts.sdl.sound_files import resampled
from skykit.tools.site.sounds import OGG_RATE, encoded

# libsndfile's levels, from 0 (best) to 1 (smallest).
EFFECT_COMPRESSION, MUSIC_COMPRESSION, LAYER_COMPRESSION = 0.4, 0.8, 1.0


def save(path: Path, wave: Wave, compression: float) -> bool:
    """Write a sound, unless the file already holds it. Says whether it wrote."""
    data = encoded(resampled(wave, RATE, OGG_RATE), OGG_RATE, "ogg", compression)
    # Every Ogg gets a random serial number, so compare what the files sound like.
    if path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(io.BytesIO(data))[0]):
        return False
    path.write_bytes(data)
    return True


def render(folder: Path) -> list[Path]:
    """Bring a folder up to date with the recipe, and return the files that changed."""
    sounds = [(name, wave, EFFECT_COMPRESSION) for name, wave in effects().items()]
    sounds += [("wind", wind(), EFFECT_COMPRESSION)]
    sounds += [(name, loop, MUSIC_COMPRESSION) for name, loop in music().items()]
    sounds += [(name, loop, LAYER_COMPRESSION) for name, loop in district_music().items()]
    folder.mkdir(parents=True, exist_ok=True)
    files = [(folder / f"{name}.ogg", wave, compression) for name, wave, compression in sounds]
    return [path for path, wave, compression in files if save(path, wave, compression)]
