"""Paints a draw list on a pygame surface."""
