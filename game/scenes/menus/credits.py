"""Who and what made the game."""

from game.scenes.menus.menu import Menu


class Credits(Menu):
    title = "Credits"

    def note(self) -> str:
        return (
            "Code, art, sound and levels by the Skyslice authors, under the MIT licence.\n\n"
            "Written in Python. It runs on pygame-ce, pygbag and Pyodide.\n\n"
            "The typeface is Fredoka One by Milena Brandão, under the SIL Open Font License."
        )
