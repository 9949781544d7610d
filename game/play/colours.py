"""The colours of cargo. The rules deal them out, so that a replay shows the same cubes."""

COLOURS = BLUE, GREEN, ORANGE, PINK = 0x67D7F0, 0xA6E02C, 0xFE9522, 0xFA2473
