"""What is drawn over a game that is being edited: an error, the tick, and the entities under the pointer."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass

from skykit.engine.app.stage import Stage
from skykit.engine.collision.bodies import Body
from skykit.engine.collision.position import Position
from skykit.engine.ecs.world import World
from skykit.engine.events import Resized
from skykit.engine.graphics.draw_list import CENTRE, DrawList, Picture
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.gui.elements import Measure, wrap_text
from skykit.engine.sprites.animation import Animation

INK, DARK, RED, GREEN, GREY = 0xFFFFFF, 0x14101F, 0xFF6B7A, 0x7DF0B4, 0xB9B2D0
REACH = 14.0  # CSS px from the pointer, within which an entity counts as under it
MOST_ENTITIES, MOST_LINES, LONGEST_VALUE, CARD_WIDTH = 3, 9, 24, 340.0


def with_error(frame: DrawList, screen: Resized, error: str, measure: Measure) -> DrawList:
    out, ui = frame.copy(), Viewport.for_interface(screen)
    out.unclip()
    ui.enter(out)
    width = min(680.0, ui.width - 24)
    lines = wrap_text(error[:600], width - 48, 18, measure)[:MOST_LINES]
    height = 24 * len(lines) + 104
    x, y = (ui.width - width) / 2, (ui.height - height) / 2
    out.rect(0, 0, ui.width + 1, ui.height + 1, DARK, 0.55 if frame.numbers else 1.0)
    out.rect(x, y, width, height, DARK, 0.96, radius=14)
    out.rect(x, y, width, height, RED, radius=14, outline=2)
    out.text("The game stopped", x + 24, y + 30, 15, RED)
    for number, line in enumerate(lines):
        out.text(line, x + 24, y + 62 + 24 * number, 18, INK)
    out.text("Save to carry on, or Enter to start afresh", x + 24, y + height - 26, 13, GREY)
    return out


def draw_scrubbing(out: DrawList, screen: Resized, tick: int, measure: Measure) -> None:
    ui = Viewport.for_interface(screen)
    words = f"Tick {tick}. Comma and period step, with Shift by a second. Enter inspects. Other keys play on."
    ui.enter(out)
    lines = wrap_text(words, ui.width - 48, 14, measure)
    width, height = max(measure(line, 14) for line in lines) + 32, 18 * len(lines) + 14
    top = ui.height - height - 10
    out.rect((ui.width - width) / 2, top, width, height, DARK, 0.9, radius=16)
    for number, line in enumerate(lines):
        out.text(line, ui.width / 2, top + 16 + 18 * number, 14, GREEN, align=CENTRE)


def draw_entities(out: DrawList, stage: Stage, pointer: tuple[float, float]) -> None:
    scene, ui = stage.scenes[0], stage.ui
    (x, y), reach = scene.view.to_scene(*pointer), REACH / scene.view.scale
    entities: list[list[str]] = []
    scene.view.enter(out)
    for world in _worlds_of(scene):
        near = world.at(x - reach, y - reach, Body, width=2 * reach, height=2 * reach)
        near += world.at(x - reach, y - reach, Position, width=2 * reach, height=2 * reach)
        for entity in list(dict.fromkeys(near))[:MOST_ENTITIES]:
            place, pen = world.position(entity), 2 / scene.view.scale
            if isinstance(place, Body):
                out.rect(place.x, place.y, place.width, place.height, GREEN, outline=pen)
            else:
                out.circle(place.x, place.y, reach / 2, GREEN, outline=pen)
            entities.append([f"Entity {entity}", *map(_shown, world.components(entity))])
    ui.enter(out)
    if entities:
        _draw_card(out, stage, entities, *ui.to_scene(*pointer))


def _worlds_of(scene: object) -> list[World]:
    """Those that the scene holds, itself or through one of its parts."""
    parts = list(vars(scene).values())
    parts += [inner for part in parts for inner in getattr(part, "__dict__", {}).values()]
    return list({id(part): part for part in parts if isinstance(part, World)}.values())


def _shown(component: object) -> str:
    """Its kind and its fields. Skykit's own components have many, so their defaults are left out."""
    is_the_kits = type(component).__module__.startswith("skykit.")
    words = [
        f"{each.name} {_brief(value)}"
        for each in (fields(component) if is_dataclass(component) else ())
        if (value := getattr(component, each.name)) != each.default or not is_the_kits
    ]
    return ": ".join(filter(None, [type(component).__name__, ", ".join(words)]))


def _brief(value: object) -> str:
    match value:
        case float():
            return f"{round(value, 2) + 0:.10g}"
        case Picture():
            return f"{value.image} at {value.x:g} {value.y:g}"
        case Animation() if value.steps:
            return f"{len(value.steps)} frames of {value.picture_at(0).image}"
    text = repr(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}..."


def _draw_card(out: DrawList, stage: Stage, entities: Sequence[Sequence[str]], x: float, y: float) -> None:
    """On the side away from the pointer, so that it never covers what it describes."""
    ui = stage.ui
    width = min(CARD_WIDTH, ui.width - 24)
    rows = [
        (line, number == 0, 10 * (part > 0))
        for texts in entities
        for number, text in enumerate(texts)
        for part, line in enumerate(wrap_text(text, width - 34, 12, stage.measure))
    ]
    is_beside = ui.width > 2 * width + 48
    rows = rows[: int((ui.height / (1 if is_beside else 2) - 92) // 16)]
    height = 16 * len(rows) + 12
    left = 12 if is_beside and x > ui.width - width - 36 else ui.width - width - 12
    top = ui.height - height - 66 if is_beside or y < ui.height - height - 80 else 12
    out.rect(left, top, width, height, DARK, 0.94, radius=8)
    for number, (line, is_heading, indent) in enumerate(rows):
        out.text(line, left + 12 + indent, top + 14 + 16 * number, 12, GREEN if is_heading else INK)
