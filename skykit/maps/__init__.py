"""A Tiled map in play: drawn, collided with and searched. `skykit.maps.tiled` reads the files."""
