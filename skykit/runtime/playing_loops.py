"""The looping effects that a game has started and not stopped, worked out from its requests."""

from skykit.engine.platform import ChangeSound, PlaySound, Request, StopSound


class PlayingLoops(dict[int, tuple[PlaySound, ChangeSound]]):
    """By id, the two requests that would start each loop as it now is."""

    def note(self, request: Request) -> bool:
        """Returns whether the request is about a loop."""
        match request:
            case PlaySound(_, volume, pitch, pan, True, number):
                self[number] = request, ChangeSound(number, volume, pitch, pan)
            case ChangeSound(number) if number in self:
                self[number] = self[number][0], request
            case StopSound(number) if number in self:
                del self[number]
            case _:
                return False
        return True
