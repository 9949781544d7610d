"""A project's icon, for its window, its page and the installed app."""

import pygame
from pygame import Surface

from skykit.engine.app.project import Project
from skykit.engine.graphics.draw_list import mix
from skykit.hosts.sdl.painting.picture_files import covering
from skykit.hosts.sdl.painting.surfaces import rgb
from skykit.hosts.sdl.painting.text import Typeface, Typefaces
from skykit.runtime.assets import Assets


def picture_path(assets: Assets, chosen: str, usual: str) -> str:
    """The file that a project names, or the usual one, or "" if there is neither."""
    return assets.pictures[chosen] if chosen else assets.pictures.get(usual, "")


def usual_typeface(project: Project, assets: Assets) -> Typeface:
    files = {path: assets.read(path) for path in set(assets.fonts.values())}
    return Typefaces(assets.fonts, files, project.font)[""]


def icon(project: Project, assets: Assets, size: int) -> Surface:
    square = Surface((size, size), pygame.SRCALPHA)
    if path := picture_path(assets, project.icon, "icon"):
        art = covering(path, assets.read(path), square.size, sharp=project.pixel_art)
    else:
        colours = project.colours
        for row in range(size):
            square.fill(rgb(mix(colours.button, colours.panel, row / size)), (0, row, size, 1))
        typeface = usual_typeface(project, assets)
        letter = typeface.render(project.slug[0].upper(), size * 2 // 3, colours.accent)
        art = letter.subsurface(letter.get_bounding_rect())
    square.blit(art, art.get_rect(center=square.get_rect().center))
    return square
