"""Finds a way to win a level by searching the real rules."""
