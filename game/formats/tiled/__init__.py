"""Levels to and from Tiled's maps, which `skykit.maps.tiled` reads and writes."""
