"""Skyslice, a game made with Skykit."""

from game import aliases

aliases.install()
