"""The page's icons, its poster and the link preview, from the project's own art or else from its colours."""

import io
from pathlib import PurePosixPath

import pygame
from pygame import Surface

from skykit.engine.app.project import Project
from skykit.engine.graphics.draw_list import mix
from skykit.hosts.sdl import icon as icons
from skykit.hosts.sdl.painting.picture_files import covering, is_svg, load_bitmap
from skykit.hosts.sdl.painting.surfaces import rgb
from skykit.hosts.sdl.painting.svg import Svg
from skykit.runtime.assets import Assets

PREVIEW_SIZE = (1200, 630)

_POSTER = """<svg xmlns="http://www.w3.org/2000/svg" width="1600" height="900">
<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#{0:06x}"/><stop offset="1" stop-color="#{1:06x}"/>
</linearGradient><rect width="1600" height="900" fill="url(#sky)"/>
<path d="M0 740Q300 640 640 740T1600 700V900H0Z" fill="#{2:06x}"/>
<path d="M0 800Q500 880 900 800T1600 820V900H0Z" fill="#{0:06x}"/>
</svg>"""


def icon(project: Project, assets: Assets, size: int) -> bytes:
    """A solid square, which each phone cuts to its own shape."""
    square = Surface((size, size), depth=24)
    square.fill(rgb(project.colours.panel))
    square.blit(icons.icon(project, assets, size), (0, 0))
    return png(square)


def poster(project: Project, assets: Assets) -> tuple[str, bytes]:
    """A name for its file, and the contents."""
    if path := icons.picture_path(assets, project.poster, "poster"):
        return f"poster{PurePosixPath(path).suffix.lower()}", for_browsers(path, assets.read(path))
    panel, button = project.colours.panel, project.colours.button
    return "poster.svg", _POSTER.format(panel, button, mix(panel, button, 0.45)).encode()


def preview(project: Project, assets: Assets) -> bytes:
    card = Surface(PREVIEW_SIZE, depth=24)
    art = covering(*poster(project, assets), PREVIEW_SIZE, sharp=project.pixel_art)
    card.blit(art, art.get_rect(midbottom=card.get_rect().midbottom))
    letters, size = icons.usual_typeface(project, assets), min(170, 1800 // max(len(project.name), 1))
    for colour, drop in ((project.colours.panel, 9), (project.colours.ink, 0)):
        line = letters.render(project.name, size, colour)
        card.blit(line, line.get_rect(center=(card.width // 2, card.height // 5 + drop)))
    return png(card)


def for_browsers(path: str, data: bytes) -> bytes:
    return Svg(path, data).whole() if is_svg(path) else data


def for_pygbag(path: str, data: bytes) -> bytes:
    """Its pygame has no WebP and only plain SVG, and goes by a file's contents and not by its name."""
    if is_svg(path):
        return Svg(path, data).without_resvg() or data
    return png(load_bitmap(path, data)) if path.lower().endswith(".webp") else data


def png(surface: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()
