"""Each mode's rules, and the player's profile. Nothing here draws."""
