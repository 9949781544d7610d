"""What `skykit web` and `skykit play` add to a game: hot reload, the scrubber and checks for misuse."""
