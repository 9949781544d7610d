"""Tiled's maps, tilesets and templates, in XML and JSON.

    file ── reader ──▶ model ── flatten ──▶ flat          model ── writer ──▶ file

Nothing is imported here, so that a game pays for the reader only when it loads a map.
"""
