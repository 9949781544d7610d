"""Skykit's card, as all of Skyslice's menus use it."""

from game.scenes.game import GameScene
from game.scenes.style import MIST
from skykit import Card


class Menu(GameScene, Card):
    note_colour = MIST
