"""From keys, pads and pointers to actions: the bindings and the input map."""

from skykit.engine.input.input_map import Pressed, Released, Signal, Zone

__all__ = ["Pressed", "Released", "Signal", "Zone"]
