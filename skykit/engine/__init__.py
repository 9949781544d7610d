"""The entity world, scenes, input and drawing, in pure Python. It knows no game, pygame or browser."""

from skykit.engine.appearance import Cyclic, Depth, Look, Sprite
from skykit.engine.aseprite import Aseprite
from skykit.engine.camera import Camera
from skykit.engine.collision import Body, Box, sweep_x, sweep_y
from skykit.engine.controls import LEFT, RIGHT, A, B, Controls
from skykit.engine.drawing import draw_sprites
from skykit.engine.drawlist import DrawList, Picture, mix
from skykit.engine.easing import EASINGS
from skykit.engine.elements import Button, Element, Slider, Theme
from skykit.engine.hero import Hero, Tuning, launch, leap, steer, travel
from skykit.engine.input import Pressed, Signal, Zone
from skykit.engine.layers import Layer
from skykit.engine.particles import Particles
from skykit.engine.pointers import Tap
from skykit.engine.position import Position
from skykit.engine.project import Project
from skykit.engine.rng import Rng
from skykit.engine.scene import Scene
from skykit.engine.shake import Shake
from skykit.engine.sprites import Animation, Sheet
from skykit.engine.stage import Stage
from skykit.engine.systems import Module, System, each
from skykit.engine.timing import TICK
from skykit.engine.viewport import Viewport
from skykit.engine.world import ClockTicked, World

__all__ = [
    "EASINGS",
    "LEFT",
    "RIGHT",
    "TICK",
    "A",
    "Animation",
    "Aseprite",
    "B",
    "Body",
    "Box",
    "Button",
    "Camera",
    "ClockTicked",
    "Controls",
    "Cyclic",
    "Depth",
    "DrawList",
    "Element",
    "Hero",
    "Layer",
    "Look",
    "Module",
    "Particles",
    "Picture",
    "Position",
    "Pressed",
    "Project",
    "Rng",
    "Scene",
    "Shake",
    "Sheet",
    "Signal",
    "Slider",
    "Sprite",
    "Stage",
    "System",
    "Tap",
    "Theme",
    "Tuning",
    "Viewport",
    "World",
    "Zone",
    "draw_sprites",
    "each",
    "launch",
    "leap",
    "mix",
    "steer",
    "sweep_x",
    "sweep_y",
    "travel",
]  # fmt: skip
