"""Input for a game of several players, each with a pad or their own keys."""

from collections.abc import Sequence
from dataclasses import replace

from skykit.engine.controls import Controls
from skykit.engine.events import Event, Gamepad, Key, Pointer
from skykit.engine.input.bindings import Bindings
from skykit.engine.input.input_map import DEAD_ZONE, Input, Signal, Zone
from skykit.engine.pointers import ToScene


class MultiplayerInput(Input):
    """It hears every device, for the menus, and hands each event on to its player's own `Input`."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self._players = [Input() for _ in range(count)]
        self._owners: dict[int, Input] = {}  # by a pad's id
        self._unplugged: list[Input] = []  # those whose pads have gone, the latest last

    def pass_time(self, ms: float) -> None:
        super().pass_time(ms)
        for player in self._players:
            player.pass_time(ms)

    def feed(self, event: Event, zones: Sequence[Zone], to_scene: ToScene) -> list[Signal]:
        if isinstance(event, Key) and event.down:
            for number, player in enumerate(self._players, 1):
                player.bindings = Bindings(self.bindings.keys_of(number), pad=self.bindings.pad)
                if any(event.code in codes for codes in player.bindings.keys.values()):
                    player.device = "keyboard"
                    player.feed(event, zones, to_scene)
        elif isinstance(event, Pointer):
            first = self._players[0]
            first.bindings = Bindings(self.bindings.keys_of(1), pad=self.bindings.pad)
            first.feed(event, zones, to_scene)
            if event.touch:
                first.device = "touch"
        elif isinstance(event, Gamepad) and (owner := self._owner_of(event)):
            owner.bindings.pad, owner.device = self.bindings.pad, "gamepad"
            owner.feed(event, zones, to_scene)
        return super().feed(event, zones, to_scene)

    def take(self, to_scene: ToScene) -> Controls:
        everyone = super().take(to_scene)
        players = [
            replace(player.take(to_scene), actions=everyone.actions, device=player.device)
            for player in self._players
        ]
        return replace(everyone, players=tuple(players))

    def device_of(self, number: int) -> str:
        """What a player is using or, before they press anything, is likely to use."""
        if not 1 <= number <= len(self._players):
            raise LookupError(
                f"there is no player {number}: the project has players 1 to {len(self._players)}"
            )
        return self._players[number - 1].device or (
            "keyboard" if self.bindings.keys_of(number) else "gamepad"
        )

    def change_scene(self) -> None:
        super().change_scene()
        for player in self._players:
            player.change_scene()

    def settle(self, event: Event) -> None:
        super().settle(event)
        for player in self._players:
            player.settle(event)
        if isinstance(event, Gamepad) and not event.connected and (owner := self._owners.pop(event.id, None)):
            owner._feed_pad(event)
            owner.device = ""
            self._unplugged.append(owner)

    def release(self) -> None:
        super().release()
        for player in self._players:
            player.release()

    def _owner_of(self, pad: Gamepad) -> Input | None:
        """A pad gets its player when it is first used, since a browser shows none before that."""
        is_used = (
            pad.buttons or max(map(abs, (pad.stick_x, pad.stick_y, pad.aim_x, pad.aim_y))) > 2 * DEAD_ZONE
        )
        if pad.id not in self._owners and is_used:
            free = [
                (
                    player not in self._unplugged,
                    bool(player.device),
                    bool(self.bindings.keys_of(number)),
                    number,
                )
                for number, player in enumerate(self._players, 1)
                if player not in self._owners.values()
            ]
            if free:
                owner = self._owners[pad.id] = self._players[min(free)[-1] - 1]
                self._unplugged = [each for each in self._unplugged if each is not owner]
        return self._owners.get(pad.id)
