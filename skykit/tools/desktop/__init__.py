"""A game as a desktop program, made by PyInstaller."""

from pathlib import Path


def hook_folders() -> list[str]:
    """PyInstaller asks for these through an entry point, so plain `pyinstaller main.py` works too."""
    return [str(Path(__file__).with_name("hooks"))]
