"""Each district's music, which builds with the chain."""

_TRACKS = ("music-old-town", "music-docks", "music-spires")
_LAYERS = {"1": (0, 4), "2": (4, 10)}  # the drums and the tune: the chains between which each comes in


def music_for(district: int, chain: int) -> tuple[str, dict[str, float]]:
    """A track, and the volume of each of its layers."""
    track = _TRACKS[district % len(_TRACKS)]
    return track, {
        f"{track}-{layer}": min(1.0, max(0.0, (chain - silent) / (full - silent)))
        for layer, (silent, full) in _LAYERS.items()
    }
