"""Effects and music through pygame's mixer. Without a device, or a readable file, the game plays silently."""

import io
import platform
import sys
from contextlib import suppress

import pygame
from pygame.mixer import Channel, Sound

from skykit.engine.platform import MUSIC_LAYERS, ChangeSound, PlaySound, StopSound
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.hosts.sdl.voice import RATE, Voice
from skykit.runtime.diagnostics import ProjectError

MOST_EFFECTS = 32  # at once, as in web/js/canvas/sound.js
CHANNELS = 1 + MUSIC_LAYERS + MOST_EFFECTS
MUSIC_CHANNEL = 0  # its layers have the next ones

Layers = tuple[tuple[str, float], ...]


class Mixer:
    def __init__(self, assets: FolderAssets) -> None:
        self._assets = assets
        self._effects: dict[str, Sound | None] = {}
        self._music: tuple[str, float, Layers] = ("", 0.0, ())  # as it was last asked for
        self._playing: list[str] = []
        self._voices: list[Voice] = []  # the oldest first. With no device, the loops wait here

    def wake(self) -> None:
        """Open the device if it is not open. Called at the start and on each press."""
        if pygame.mixer.get_init():
            return
        with suppress(pygame.error):
            pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)  # resampling on loading clips the loop
            pygame.mixer.set_num_channels(CHANNELS)
            self._effects.clear()
            self._playing = []
            self.play_music(*self._music)
            waiting, self._voices = self._voices, []
            for voice in waiting:
                if voice.request.loop:
                    self._start(voice)

    def close(self) -> None:
        """Give up the device. `wake` opens another, and starts the music and the loops again."""
        pygame.mixer.quit()
        self._voices = [voice for voice in self._voices if voice.request.loop]
        for voice in self._voices:
            voice.number = None

    def play(self, request: PlaySound) -> None:
        self._start(Voice(request))

    def change(self, request: ChangeSound) -> None:
        for voice in self._forget_finished():
            if voice.request.id == request.id:
                voice.change(request)

    def stop(self, request: StopSound) -> None:
        for voice in self._forget_finished():
            if voice.request.id == request.id:
                voice.stop(request.fade_ms)

    def update(self, elapsed_ms: float) -> None:
        """Call it on every frame, for fades and for effects that are being resampled."""
        for voice in self._forget_finished():
            voice.update(elapsed_ms)

    def silence(self) -> None:
        self.play_music("", 0)
        for voice in self._forget_finished():
            voice.stop()

    def play_music(self, name: str, volume: float, layers: Layers = ()) -> None:
        # A Sound rather than mixer.music, which pygbag hands to the browser, where Ogg may not play.
        self._music = (name, volume, layers)
        if not pygame.mixer.get_init():
            return
        shares = {name: 1.0, **dict(layers)}
        channels = [Channel(MUSIC_CHANNEL + number) for number in range(1 + MUSIC_LAYERS)]
        if list(shares) != self._playing:
            self._playing = list(shares)
            tracks = [self._load(each) for each in shares]  # all first, so that they start together
            for channel in channels:
                channel.stop()
            for channel, track in zip(channels, tracks, strict=False):
                if track:
                    channel.play(track, loops=-1)
        for channel, share in zip(channels, shares.values(), strict=False):
            channel.set_volume(max(volume * share, 0))

    def forget(self) -> None:
        """The files may have changed. The music that is playing goes on."""
        self._effects.clear()

    def _start(self, voice: Voice) -> None:
        name = voice.request.name
        if not pygame.mixer.get_init():
            if voice.request.loop:
                self._voices.append(voice)
            return
        if name not in self._effects:
            self._effects[name] = self._load(name)
        if not (sound := self._effects[name]):
            return
        if len(self._forget_finished()) >= MOST_EFFECTS:
            min(self._voices, key=lambda each: each.request.loop).stop()  # the oldest, sparing loops
        taken = {each.number for each in self._forget_finished()}
        voice.start(sound, min(set(range(1 + MUSIC_LAYERS, CHANNELS)) - taken))
        self._voices.append(voice)

    def _forget_finished(self) -> list[Voice]:
        self._voices = [voice for voice in self._voices if not voice.is_over]
        return self._voices

    def _load(self, name: str) -> Sound | None:
        if name not in self._assets.sounds:
            return None
        path = self._assets.sounds[name]
        try:
            if hasattr(platform, "window") or hasattr(sys, "frozen"):  # a build, whose sounds are all Ogg
                return Sound(str(self._assets.files[path]))
            from skykit.hosts.sdl.sound_files import as_wav

            return Sound(io.BytesIO(as_wav(path, self._assets.read(path))))
        except (OSError, pygame.error, ProjectError) as error:
            print(f"assets/{path} cannot be played: {error}", file=sys.stderr)
            return None
