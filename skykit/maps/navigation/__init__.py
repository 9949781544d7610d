"""Paths round what is solid in a map: the grid, the search over it, and a follower."""
