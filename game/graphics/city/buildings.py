"""What a building is, and the styles that each district builds in."""

from typing import NamedTuple

from game.graphics.light import Light


class Style(NamedTuple):
    wall: int  # in full light
    windows: str
    texture: str = ""
    ornaments: tuple[str, ...] = ()
    has_piers: bool = False  # between its bays
    has_fire_escape: bool = False
    cargo: tuple[int, ...] = ()  # it is a stack of containers, in these colours


_SIGNS, _DOCK_SIGNS = ("hotel", "noodles", "jazz", "cafe"), ("floodlight", "pier", "fish", "anchor")
_CARGO = (0xB8452F, 0x1F8A8A, 0xC8922A, 0x2F5CB8, 0x6A7A94, 0x8A3A6A)
# Neighbours take these in turn, so each differs from the next.
STYLES = {
    "old-town": (
        Style(0x6A2440, "arched", "brick", _SIGNS, has_fire_escape=True),
        Style(0x16405E, "shuttered", "", _SIGNS),
        Style(0x6E3430, "balcony", "stone", _SIGNS),
        Style(0x2A2066, "arched", "brick", _SIGNS, has_piers=True),
        Style(0x70284A, "shuttered", "", _SIGNS),
        Style(0x1C3058, "balcony", "brick", _SIGNS, has_fire_escape=True),
        Style(0x45205A, "shuttered", "stone", _SIGNS),
    ),
    "docks": (
        Style(0x101830, "cargo", "ribs", ("fish", "floodlight", "anchor"), cargo=_CARGO),
        Style(0x7A3A3A, "factory", "brick", _DOCK_SIGNS, has_piers=True),
        Style(0x2A7078, "strip", "ribs", _DOCK_SIGNS),
        Style(0x101830, "cargo", "ribs", ("floodlight", "pier"), cargo=_CARGO),
        Style(0x50487E, "factory", "brick", _DOCK_SIGNS, has_fire_escape=True),
        Style(0x101830, "cargo", "ribs", cargo=_CARGO),
        Style(0x7A6238, "strip", "ribs", _DOCK_SIGNS),
    ),
    "spires": (
        Style(0x3A3480, "lancet", "stone", ("rose-window", "banner"), has_piers=True),
        Style(0x1A4A6E, "pane"),
        Style(0x683A68, "deco", "stone", ("clock", "banner"), has_piers=True),
        Style(0x20306E, "lancet", "stone", ("clock", "rose-window")),
        Style(0x1C5068, "deco", "", ("banner", "clock"), has_piers=True),
        Style(0x54346E, "lancet", "brick", ("rose-window", "banner")),
        Style(0x263C84, "pane"),
    ),
}


class Building(NamedTuple):
    """Its whole look follows from these, so it is the same whenever and wherever it is painted."""

    left: float
    right: float
    top: float
    number: int  # chooses its style, and seeds the rest
    district: str
    light: Light

    @property
    def style(self) -> Style:
        styles = STYLES[self.district]
        return styles[self.number % len(styles)]


def scatter(first: int, second: int, third: int = 0) -> int:
    """A number from 0 to 65,535 that looks random. Unlike `hash`, it is the same on every machine."""
    bits = (first * 73_856_093 ^ second * 19_349_663 ^ third * 83_492_791) & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    return (bits ^ bits >> 13) * 0x297A2D39 >> 16 & 0xFFFF
