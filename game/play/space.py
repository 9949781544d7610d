"""The space that the slicer's cubes fly in, which its rules and every picture of a cube agree on."""

EYE = 900.0  # from the plane z = 0, toward the player

Vector = tuple[float, float, float]
