"""One effect on one of the mixer's channels.

SDL cannot change a sound's pitch, and pygbag has no numpy. So an effect at any other pitch than its own is
resampled here, a chunk at a time, and queued just ahead of the device.
"""

from array import array

from pygame.mixer import Channel, Sound

from skykit.engine.platform import ChangeSound, PlaySound

RATE = 44_100
CHUNK = 3072  # samples: 70 ms, which outlasts a slow frame


class Voice:
    def __init__(self, request: PlaySound) -> None:
        self.request = request
        self.mix = ChangeSound(request.id, request.volume, request.pitch, request.pan)
        self.number: int | None = None  # of its channel, once there is a device
        self._place = 0.0  # in samples of the sound: by the clock, or as far as has been resampled
        self._samples: memoryview | None = None  # left and right in turn, once it is being resampled
        self._level = 1.0  # falls to 0 in a fade
        self._fade_ms = 0.0

    @property
    def is_over(self) -> bool:
        if self._level <= 0:
            return True
        if self.request.loop or self._channel.get_busy():
            return False
        return self._samples is None or 2 * self._place >= len(self._samples)

    def start(self, sound: Sound, number: int) -> None:
        self.number, self._sound, self._channel = number, sound, Channel(number)
        self._place, self._samples = 0.0, None
        if self.mix.pitch == 1:
            self._set_volume()
            self._channel.play(sound, loops=-1 if self.request.loop else 0)
        self.change(self.mix)

    def change(self, mix: ChangeSound) -> None:
        self.mix = mix
        if self.number is None:
            return
        if mix.pitch != 1 and self._samples is None:
            self._samples = memoryview(self._sound).cast("B").cast("h")  # type: ignore[arg-type]
            first = self._next_chunk()
            self._channel.stop()
            self._set_volume()
            if first:
                self._channel.play(first)
        self._set_volume()
        self._feed()
        (self._channel.pause if mix.paused else self._channel.unpause)()

    def stop(self, fade_ms: float = 0.0) -> None:
        self._fade_ms = fade_ms
        if self.number is None:
            self._level = 0.0
        elif fade_ms <= 0 or self.mix.paused:
            self._level = 0.0
            self._channel.set_volume(0)
            self._channel.stop()
            self._channel.stop()  # the first starts whatever was queued

    def update(self, elapsed_ms: float) -> None:
        if self.mix.paused or self.number is None:
            return
        if self._samples is None:
            self._place += elapsed_ms * RATE / 1000
        if self._fade_ms:
            self._level -= elapsed_ms / self._fade_ms
            if self._level <= 0:
                self.stop()
                return
            self._set_volume()
        self._feed()

    def _sides(self) -> tuple[float, float]:
        return min(1.0, 1 - self.mix.pan), min(1.0, 1 + self.mix.pan)

    def _set_volume(self) -> None:
        volume, (left, right) = min(max(self.mix.volume, 0.0), 1.0) * self._level, self._sides()
        if self._samples is None:
            self._channel.set_volume(volume * left, volume * right)
        else:  # SDL forgets a channel's panning at the end of each chunk, so the chunks hold their own
            self._channel.set_volume(volume)

    def _feed(self) -> None:
        """Keep one chunk playing, and one waiting."""
        for _ in range(2):
            if self._samples is not None and not self._channel.get_queue() and (chunk := self._next_chunk()):
                self._channel.queue(chunk)

    def _next_chunk(self) -> Sound | None:
        """By linear interpolation. None at the end of an effect that does not loop."""
        samples, pitch = self._samples, self.mix.pitch
        if not samples or (not self.request.loop and 2 * self._place >= len(samples)):
            return None
        first, start = divmod(self._place % (len(samples) // 2), 1)
        needed = 2 * (int(start + CHUNK * pitch) + 2)
        source = samples[2 * int(first) :][:needed].tolist()
        while missing := needed - len(source):
            source += samples[:missing].tolist() if self.request.loop else [0] * missing
        places = [start + pitch * step for step in range(CHUNK)]
        steps = [(int(place), place % 1) for place in places]
        chunk = array("h", bytes(4 * CHUNK))
        for side, gain in enumerate(self._sides()):
            wave = source[side::2]
            chunk[side::2] = array(
                "h", [int(gain * (wave[at] + (wave[at + 1] - wave[at]) * part)) for at, part in steps]
            )
        self._place += CHUNK * pitch
        return Sound(buffer=chunk.tobytes())
