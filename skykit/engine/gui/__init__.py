"""The interface: elements, buttons, layouts, messages and touch controls."""

from skykit.engine.gui.gui import Gui

__all__ = ["Gui"]
