"""Generates a run's course, always so that it can be cleared."""
