"""Skyslice, a game made with Skykit."""
