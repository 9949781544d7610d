"""SDL's keys, pointers and gamepads, as the game's events."""
