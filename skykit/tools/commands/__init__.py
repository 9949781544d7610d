"""One module for each command of `skykit`."""
