"""Levels to and from Tiled's maps, which `skykit.maps.tiled` reads and writes.

file ── reader ──▶ model ── flatten ──▶ flat ── importer ──▶ level ── exporter ──▶ model ── writer ──▶ file
"""
