"""Effects and music through pygame's mixer. Without a device, or a readable file, the game plays silently."""

import sys
from contextlib import suppress

import pygame
from pygame.mixer import Channel, Sound

from skykit.hosts.assets import FolderAssets

CHANNELS = 24
MUSIC_CHANNEL = 0


class Mixer:
    def __init__(self, assets: FolderAssets) -> None:
        self._assets = assets
        self._effects: dict[str, Sound | None] = {}
        self._music = ("", 0.0)  # the track that was asked for, and its volume
        self._playing = ""

    def wake(self) -> None:
        """Open the device if it is not open. Called at the start and on each press."""
        if pygame.mixer.get_init():
            return
        with suppress(pygame.error):
            pygame.mixer.init(44100, -16, 2, 512, allowedchanges=0)  # resampling on loading clips the loop
            pygame.mixer.set_num_channels(CHANNELS)
            pygame.mixer.set_reserved(1)
            self._effects.clear()
            self._playing = ""
            self.play_music(*self._music)

    def play(self, name: str, volume: float) -> None:
        if volume <= 0 or not pygame.mixer.get_init():
            return
        if name not in self._effects:
            self._effects[name] = self._load(name)
        if (sound := self._effects[name]) and (channel := sound.play()):
            channel.set_volume(volume)

    def play_music(self, name: str, volume: float) -> None:
        # A Sound rather than mixer.music, which pygbag hands to the browser, where Ogg may not play.
        self._music = (name, volume)
        if not pygame.mixer.get_init():
            return
        channel = Channel(MUSIC_CHANNEL)
        if name != self._playing:
            self._playing = name
            channel.stop()
            if track := self._load(name):
                channel.play(track, loops=-1)
        channel.set_volume(max(volume, 0))

    def forget(self) -> None:
        """The files may have changed. The music that is playing goes on."""
        self._effects.clear()

    def _load(self, name: str) -> Sound | None:
        if name not in self._assets.sounds:
            return None
        path = self._assets.sounds[name]
        try:
            return Sound(str(self._assets.files[path]))
        except (OSError, pygame.error) as error:
            print(f"assets/{path} cannot be played: {error}", file=sys.stderr)
            return None
