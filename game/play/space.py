"""The space that the slicer's cubes fly in, which its rules and its drawing share."""

EYE = 900.0  # from the plane z = 0, toward the player

Vector = tuple[float, float, float]


def projected(x: float, y: float, z: float) -> tuple[float, float]:
    """Where a point is on the screen."""
    nearness = EYE / (EYE - z)
    return x * nearness, y * nearness
