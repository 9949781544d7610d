"""A level's HUD: health, gems, parcels and the time."""

from game.graphics.courier_effects import GEMS
from game.play.journey.components import FULL_HEALTH, Progress, Vitals
from game.scenes.game import Game
from game.scenes.journey.drawing.sheets import THINGS
from game.scenes.journey.view import LevelView
from game.scenes.style import EDGE, GOLD, MIST, NIGHT, clock_text, draw_counter
from skykit import DrawList

_ONE_ROW = 560  # on a narrower screen, the clock goes under the buttons


def hud_height(game: Game) -> float:
    """Where it ends, so that a message can go below."""
    left, top, right, _ = game.ui.safe
    return top + EDGE + (92 if right - left < _ONE_ROW else 60)


def draw_hud(out: DrawList, game: Game, world_view: LevelView, aim: str, is_in_reach: bool) -> None:
    world, terrain, (left, top, right, _) = world_view.world, world_view.terrain, game.ui.safe
    progress, x, y = world.single(Progress), left + EDGE, top + EDGE + 22
    health = world.single(Vitals).health
    x += _draw_row(out, ["heart" if n < health else "no-heart" for n in range(FULL_HEALTH)], x, y) + 6
    x += draw_counter(out, f"{progress.gems:02}", x, y, 18, icon=GEMS[2]) + 6
    found = progress.parcels | world_view.items.found
    parcels = ["parcel" if found >> n & 1 else "no-parcel" for n in range(len(terrain.parcels[:5]))]
    narrow = right - left < 400
    _draw_row(out, parcels, *((left + EDGE, y + 42) if narrow else (x, y)))
    clock_x, clock_y = (right - EDGE - 76, y + 42) if right - left < _ONE_ROW else (right - EDGE - 180, y)
    width = draw_counter(out, clock_text(world.tick), clock_x, clock_y, 18, MIST)
    if aim:
        half = game.measure(aim, 13) / 2 + 8
        aim_x, aim_y = clock_x - half - 4, clock_y
        if aim_x - half < x + 14 + 25 * len(parcels) and right - left >= _ONE_ROW:
            aim_x, aim_y = clock_x + width / 2, clock_y + 28
        out.rect(aim_x - half, aim_y - 11, 2 * half, 22, NIGHT, 0.7, radius=11)
        out.text(aim, aim_x, aim_y, 13, GOLD if is_in_reach else MIST, 1, 0.5)


def _draw_row(out: DrawList, names: list[str], x: float, y: float) -> float:
    width = 14 + 25 * len(names)
    if names:
        out.rect(x, y - 16, width, 32, NIGHT, 0.7, radius=16)
    for number, name in enumerate(names):
        out.picture(THINGS[name], x + 19.5 + 25 * number, y, scale_x=0.85, scale_y=0.85)
    return width
