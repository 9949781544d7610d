"""The pieces, a bar to a line: the chord, bass first, and then the tune as note:beats ("-" rests)."""

Bar = tuple[str, str]

D = "D3 A3 E4 F#4 A4"
D_OVER_F_SHARP = "F#2 A3 D4 E4 A4"
E_MINOR = "E2 G3 B3 D4 F#4"
F_SHARP_MINOR = "F#2 A3 C#4 E4 A4"
G = "G2 B3 D4 F#4 A4"
A = "A2 A3 C#4 E4 B4"
A_SUS = "A2 A3 D4 E4 B4"
B_MINOR = "B2 A3 D4 F#4 B4"
C = "C3 G3 B3 E4 A4"

DUSK: tuple[Bar, ...] = (
    # A rising figure, asked three times, each from a step higher.
    (D, "-:1 A4:.5 D5:.5 F#5:1.5 E5:.5"),
    (B_MINOR, "D5:1 B4:3"),
    (G, "-:1 B4:.5 D5:.5 A5:1.5 F#5:.5"),
    (A_SUS, "E5:4"),
    (F_SHARP_MINOR, "-:1 C#5:.5 E5:.5 A5:1.5 E5:.5"),
    (B_MINOR, "F#5:1 D5:2 B4:1"),
    (E_MINOR, "G5:1.5 F#5:.5 E5:1 D5:1"),
    (A, "E5:3 F#5:.5 A5:.5"),
    # The figure turns over and falls, then climbs to the one chord from outside the key.
    (G, "B5:1.5 A5:.5 F#5:1 D5:1"),
    (A, "E5:3 F#5:.5 E5:.5"),
    (F_SHARP_MINOR, "A5:1.5 F#5:.5 E5:1 C#5:1"),
    (B_MINOR, "D5:3 B4:.5 D5:.5"),
    (E_MINOR, "E5:1.5 F#5:.5 G5:1 B5:1"),
    (D_OVER_F_SHARP, "A5:1.5 F#5:.5 A5:1 D6:1"),
    (C, "B5:2 G5:1 E5:1"),
    (A_SUS, "A5:3 -:1"),
    # It comes home, is answered, and leaves a breath before the loop.
    (D, "-:1 A4:.5 D5:.5 F#5:1 E5:.5 F#5:.5"),
    (B_MINOR, "A5:1 F#5:1 D5:2"),
    (G, "-:1 B4:.5 D5:.5 B5:1.5 A5:.5"),
    (D_OVER_F_SHARP, "F#5:3 D5:1"),
    (E_MINOR, "E5:1.5 D5:.5 B4:2"),
    (A_SUS, "-:1 A4:1 B4:1 E5:1"),
    (G, "D5:4"),
    (A_SUS, "-:4"),
)

NIGHT: tuple[Bar, ...] = (
    # A low call in the bass's own rhythm of 3 + 3 + 2, with gaps for the game to be heard in.
    (B_MINOR, "B4:1.5 D5:1.5 F#5:1"),
    (B_MINOR, "E5:.5 D5:3.5"),
    (G, "B4:1.5 D5:1.5 A5:1"),
    (G, "F#5:4"),
    (D, "A4:1.5 D5:1.5 F#5:1"),
    (A, "E5:3 -:1"),
    (E_MINOR, "G5:1.5 F#5:1.5 D5:1"),
    (F_SHARP_MINOR, "C#5:2 A4:2"),
    # The call quickens and climbs over a rising bass.
    (E_MINOR, "-:.5 B4:.5 D5:.5 E5:1.5 G5:1"),
    (D_OVER_F_SHARP, "F#5:1.5 E5:.5 D5:2"),
    (G, "-:.5 D5:.5 E5:.5 F#5:1.5 B5:1"),
    (A, "A5:1.5 F#5:.5 E5:2"),
    (B_MINOR, "-:.5 F#5:.5 A5:.5 B5:1.5 D6:1"),
    (G, "B5:1.5 A5:1.5 F#5:1"),
    (A_SUS, "E5:1.5 A5:2.5"),
    (A, "-:4"),
    # It falls in long notes, and settles where it began.
    (G, "F#5:1.5 D5:1.5 B4:1"),
    (D_OVER_F_SHARP, "A4:4"),
    (E_MINOR, "E5:1.5 D5:1.5 B4:1"),
    (B_MINOR, "F#4:4"),
    (G, "B4:1.5 D5:1.5 F#5:1"),
    (E_MINOR, "E5:3 D5:.5 B4:.5"),
    (A_SUS, "A4:4"),
    (F_SHARP_MINOR, "-:2 C#5:1 A4:1"),
)

# Run's three districts. Each is short, since a district lasts 40 s. Its tune is a layer that a chain earns.

OLD_TOWN: tuple[Bar, ...] = (
    # A skipping figure and its answer, then the same figure reaching higher.
    (D, "F#5:.75 A5:.75 F#5:.5 E5:.5 D5:1 A4:.5"),
    (B_MINOR, "B4:.75 D5:.75 F#5:2 E5:.5"),
    (G, "D5:.75 B4:.75 D5:.5 E5:.5 F#5:1 D5:.5"),
    (A, "E5:3 D5:.5 E5:.5"),
    (D, "F#5:.75 A5:.75 B5:.5 A5:.5 F#5:1 D5:.5"),
    (F_SHARP_MINOR, "E5:.75 F#5:.75 A5:2 F#5:.5"),
    (G, "B5:.75 A5:.75 F#5:.5 D5:1 B4:1"),
    (A_SUS, "E5:2 A4:1 D5:.5 E5:.5"),
)

DOCKS: tuple[Bar, ...] = (
    # A work song: a short call, a long pull.
    (B_MINOR, "B4:.5 B4:.5 D5:.5 F#5:1.5 E5:.5 D5:.5"),
    (B_MINOR, "E5:1.5 B4:2 A4:.5"),
    (G, "B4:.5 B4:.5 D5:.5 A5:1.5 F#5:.5 D5:.5"),
    (A, "E5:3 F#5:.5 A5:.5"),
    (B_MINOR, "B5:1.5 A5:1.5 F#5:1"),
    (D, "A5:1.5 F#5:1.5 D5:1"),
    (E_MINOR, "E5:.5 F#5:.5 E5:.5 D5:1.5 B4:1"),
    (F_SHARP_MINOR, "C#5:1.5 A4:1.5 F#4:1"),
)

SPIRES: tuple[Bar, ...] = (
    # Long notes that climb a step at a time, to the highest in the game.
    (G, "B4:1 D5:1 F#5:1.5 E5:.5"),
    (A, "E5:2 A5:1.5 F#5:.5"),
    (B_MINOR, "F#5:1 A5:1 B5:1.5 A5:.5"),
    (D_OVER_F_SHARP, "A5:3 F#5:.5 A5:.5"),
    (E_MINOR, "B5:1.5 D6:1.5 B5:1"),
    (A, "E6:2 C#6:1 A5:1"),
    (G, "D6:1.5 B5:1.5 F#5:1"),
    (A_SUS, "A5:2 E5:1 D5:1"),
)
