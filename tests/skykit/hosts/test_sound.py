"""The pygame host's sound."""

import pygame
import pytest

from skykit import PlaySound
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.hosts.sdl.sound import CHANNELS, MUSIC_CHANNEL, Mixer
from tests.projects import SHOOTER, main_py, tone


@pytest.fixture
def mixer():
    pygame.mixer.quit()
    yield Mixer(FolderAssets(SHOOTER))
    pygame.mixer.quit()


def busy():
    return [number for number in range(CHANNELS) if pygame.Channel(number).get_busy()]


def test_without_a_device_it_is_silent_and_a_later_press_starts_the_music(mixer, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    mixer.wake()
    mixer.play(PlaySound("coin"))
    mixer.play_music("theme", 0.5)
    assert not pygame.mixer.get_init()

    monkeypatch.undo()
    mixer.wake()
    assert busy() == [MUSIC_CHANNEL]
    assert pygame.Channel(MUSIC_CHANNEL).get_volume() == 0.5


def test_a_flood_of_effects_leaves_the_one_track_playing(mixer):
    mixer.wake()
    mixer.play_music("theme", 1)
    track = pygame.Channel(MUSIC_CHANNEL).get_sound()
    mixer.play(PlaySound("no-such-sound"))
    assert busy() == [MUSIC_CHANNEL]
    for _ in range(2 * CHANNELS):
        mixer.play(PlaySound("over"))
    mixer.play_music("theme", 0.25)
    assert pygame.Channel(MUSIC_CHANNEL).get_sound() is track


def test_layers_loop_with_the_music_and_change_volume_without_starting_over(mixer):
    mixer.wake()
    mixer.play_music("hurt", 0.5, (("drums", 0), ("power", 0)))
    drums = pygame.Channel(MUSIC_CHANNEL + 1).get_sound()
    mixer.play_music("hurt", 0.5, (("drums", 1), ("power", 0.5)))
    assert [pygame.Channel(number).get_volume() for number in busy()] == [0.5, 0.5, 0.25]
    assert pygame.Channel(MUSIC_CHANNEL + 1).get_sound() is drums
    mixer.play_music("theme", 1)
    assert busy() == [MUSIC_CHANNEL]


def test_a_wav_that_sdl_refuses_is_played_and_one_that_nothing_reads_is_named(mixer, maker, capsys):
    sounds = {"assets/sound/wide.wav": tone("WAV", subtype="DOUBLE"), "assets/sound/empty.wav": b""}
    mixer = Mixer(FolderAssets(maker.project({"main.py": main_py("pass")} | sounds)))
    mixer.wake()
    mixer.play(PlaySound("empty"))
    assert not busy() and "assets/sound/empty.wav cannot be played" in capsys.readouterr().err
    mixer.play_music("wide", 1)
    assert pygame.Channel(MUSIC_CHANNEL).get_sound().get_length() == pytest.approx(0.3, abs=0.01)
