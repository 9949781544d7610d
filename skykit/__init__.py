"""Skykit: make a 2D game in Python that plays in the browser and on the desktop."""

from importlib import import_module
from typing import TYPE_CHECKING

from skykit.engine.app.card import Card
from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.menus import KeysMenu, LanguageMenu, PauseMenu, display_buttons
from skykit.engine.app.project import Project
from skykit.engine.app.scene import Scene
from skykit.engine.app.sounds import Sound
from skykit.engine.app.stage import Stage
from skykit.engine.collision.bodies import Body, Box, Hits, sweep_x, sweep_y
from skykit.engine.collision.position import Position
from skykit.engine.collision.rays import RayHit
from skykit.engine.collision.shapes import CircleShape, RectangleShape
from skykit.engine.collision.spatial_index import IndexedBox, SpatialIndex
from skykit.engine.collision.tile_map import TileMap
from skykit.engine.controls import IDLE, LEFT, RIGHT, A, B, Controls, Stroke
from skykit.engine.documents.document import Document
from skykit.engine.documents.store import Documents, aside_key
from skykit.engine.easing import EASINGS
from skykit.engine.ecs.rendering import draw_sprites
from skykit.engine.ecs.snapshot import Snapshot
from skykit.engine.ecs.systems import Module, System, each
from skykit.engine.ecs.world import ClockTicked, World
from skykit.engine.errors import FormatError
from skykit.engine.events import (
    Activated,
    Event,
    FileSaved,
    FilesOpened,
    FocusLost,
    Gamepad,
    Key,
    LinkCopied,
    LinkOpened,
    Pointer,
    Preferences,
    Reloadable,
    Resized,
    Stored,
    TextEntered,
    Today,
    UpdateReady,
    Wheel,
)
from skykit.engine.graphics.camera import Camera
from skykit.engine.graphics.draw_list import DrawList, Picture, mix
from skykit.engine.graphics.parallax import Layer
from skykit.engine.graphics.particles import Particles
from skykit.engine.graphics.shake import Shake
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.gui.elements import Button, Element, Slider, Theme, wrap_text
from skykit.engine.gui.gui import Gui
from skykit.engine.gui.touch_controls import TouchButton
from skykit.engine.hero import Contacts, Hero, Squash, Tuning, launch, leap, steer, travel
from skykit.engine.input.bindings import Bindings
from skykit.engine.input.input_map import Pressed, Released, Signal, Zone
from skykit.engine.marking import N_
from skykit.engine.platform import (
    Accept,
    Announce,
    ApplyUpdate,
    AskDate,
    AskText,
    Bookmark,
    ChangeSound,
    ComposeImage,
    CopyLink,
    MirrorButtons,
    OpenPage,
    PickFiles,
    Platform,
    PlayMusic,
    PlaySound,
    RegisterImage,
    Request,
    SaveFile,
    SetFullscreen,
    ShowCursor,
    StopSound,
    Store,
)
from skykit.engine.pointers import Drag, Tap
from skykit.engine.rng import Rng
from skykit.engine.saved import Saved
from skykit.engine.sprites.animation import Animation, Playhead, Pose
from skykit.engine.sprites.components import Cyclic, Depth, Look, Sprite
from skykit.engine.sprites.sheet import Sheet
from skykit.engine.text import decode_text
from skykit.engine.timing import TICK, TICK_MS, Ticker
from skykit.maps.chunks import CHUNK, Chunks
from skykit.maps.images import image_format, image_size
from skykit.maps.limits import Limit, MapLimits
from skykit.maps.map import Map
from skykit.maps.navigation.follower import PathFollower
from skykit.maps.objects import MapObject

# Most games use none of these, so each is imported, and fetched by the page, only when it is asked for.
_ON_DEMAND = {
    "engine.app.scripts": "Script",
    "engine.app.transitions": "Fade Wipe",
    "engine.ecs.lighting": "PointLight draw_lights",
    "engine.gui.layout": "Column GridLayout Icon Label Row ScrollList",
    "engine.gui.nine_slice": "NineSlice",
    "engine.gui.touch_pad": "TouchPad",
    "engine.sprites.aseprite": "Aseprite",
    "engine.sprites.atlas": "Atlas",
    "engine.sprites.masks": "Mask Pixels",
    "maps.pieces": "Piece PiecePainter",
}
if TYPE_CHECKING:
    from skykit.engine.app.scripts import Script
    from skykit.engine.app.transitions import Fade, Wipe
    from skykit.engine.ecs.lighting import PointLight, draw_lights
    from skykit.engine.gui.layout import Column, GridLayout, Icon, Label, Row, ScrollList
    from skykit.engine.gui.nine_slice import NineSlice
    from skykit.engine.gui.touch_pad import TouchPad
    from skykit.engine.sprites.aseprite import Aseprite
    from skykit.engine.sprites.atlas import Atlas
    from skykit.engine.sprites.masks import Mask, Pixels
    from skykit.maps.pieces import Piece, PiecePainter
else:

    def __getattr__(name: str) -> object:
        for module, names in _ON_DEMAND.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"skykit.{module}"), name))
        raise AttributeError(f"module 'skykit' has no attribute {name!r}")


__all__ = [
    "CHUNK",
    "EASINGS",
    "IDLE",
    "LEFT",
    "N_",
    "RIGHT",
    "TICK",
    "TICK_MS",
    "A",
    "Accept",
    "Activated",
    "Animation",
    "Announce",
    "ApplyUpdate",
    "Aseprite",
    "AskDate",
    "AskText",
    "Atlas",
    "B",
    "Bindings",
    "Body",
    "Bookmark",
    "Box",
    "Button",
    "Camera",
    "Card",
    "ChangeSound",
    "Chunks",
    "CircleShape",
    "ClockTicked",
    "Column",
    "ComposeImage",
    "Contacts",
    "Controls",
    "CopyLink",
    "Cyclic",
    "Depth",
    "Document",
    "Documents",
    "Drag",
    "DrawList",
    "Element",
    "Event",
    "Fade",
    "FileSaved",
    "FilesOpened",
    "FocusLost",
    "FormatError",
    "Gamepad",
    "GridLayout",
    "Gui",
    "Hero",
    "Hits",
    "Icon",
    "IndexedBox",
    "Key",
    "KeysMenu",
    "Label",
    "LanguageMenu",
    "LaunchOptions",
    "Layer",
    "Limit",
    "LinkCopied",
    "LinkOpened",
    "Look",
    "Map",
    "MapLimits",
    "MapObject",
    "Mask",
    "MirrorButtons",
    "Module",
    "NineSlice",
    "OpenPage",
    "Particles",
    "PathFollower",
    "PauseMenu",
    "PickFiles",
    "Picture",
    "Piece",
    "PiecePainter",
    "Pixels",
    "Platform",
    "PlayMusic",
    "PlaySound",
    "Playhead",
    "PointLight",
    "Pointer",
    "Pose",
    "Position",
    "Preferences",
    "Pressed",
    "Project",
    "RayHit",
    "RectangleShape",
    "RegisterImage",
    "Released",
    "Reloadable",
    "Request",
    "Resized",
    "Rng",
    "Row",
    "SaveFile",
    "Saved",
    "Scene",
    "Script",
    "ScrollList",
    "SetFullscreen",
    "Shake",
    "Sheet",
    "ShowCursor",
    "Signal",
    "Slider",
    "Snapshot",
    "Sound",
    "SpatialIndex",
    "Sprite",
    "Squash",
    "Stage",
    "StopSound",
    "Store",
    "Stored",
    "Stroke",
    "System",
    "Tap",
    "TextEntered",
    "Theme",
    "Ticker",
    "TileMap",
    "Today",
    "TouchButton",
    "TouchPad",
    "Tuning",
    "UpdateReady",
    "Viewport",
    "Wheel",
    "Wipe",
    "World",
    "Zone",
    "aside_key",
    "decode_text",
    "display_buttons",
    "draw_lights",
    "draw_sprites",
    "each",
    "image_format",
    "image_size",
    "launch",
    "leap",
    "mix",
    "play",
    "steer",
    "sweep_x",
    "sweep_y",
    "travel",
    "wrap_text",
]  # fmt: skip


async def play(project: Project) -> None:
    """Play in a desktop window, or in pygbag's page. `main.py` ends with `asyncio.run(play(PROJECT))`."""
    from skykit.hosts.start import main  # it needs pygame, which the canvas page lacks

    await main(project)
