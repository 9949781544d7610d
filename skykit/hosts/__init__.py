"""What the game runs on. Hosts hold no game logic."""
