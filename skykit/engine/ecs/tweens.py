"""Numbers and colours in components that move to a target over time. They are plain data, like all state."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import pos
from typing import TYPE_CHECKING, Any

from skykit.engine.easing import EASINGS
from skykit.engine.ecs.entities import field_names, is_mutable
from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import mix
from skykit.engine.sprites.components import Look
from skykit.engine.timing import ROUNDING_MS

if TYPE_CHECKING:
    from skykit.engine.ecs.world import World

_COLOUR_NAMES = ("colour", "color", "tint", "wash")


@dataclass(frozen=True, slots=True)
class Span:
    kind: type = field(repr=False)  # a digest must not depend on what its module is imported as
    name: str
    target: float
    start: float = 0.0  # read when the tween begins
    is_colour: bool = field(default=False, repr=False)  # left out, so that stored digests still hold


@dataclass(frozen=True, slots=True)
class Tween:
    spans: tuple[Span, ...]
    start_ms: float
    ms: float
    easing: str
    then: object
    has_begun: bool = False


@dataclass(frozen=True, slots=True)
class Tweens:
    """The component of an entity that has some, running or waiting."""

    each: tuple[Tween, ...]


@dataclass(frozen=True, slots=True)
class Lifetime:
    until_ms: float


def spans_to(world: "World", entity: int, targets: dict[str, float | Colour]) -> tuple[Span, ...]:
    """Find the component that has each field."""
    if not targets:
        raise TypeError("a tween needs a field to change, such as x=100 or alpha=0")
    spans = []
    for name, target in targets.items():
        kinds: list[type] = [type(each) for each in world.components(entity)]
        owners = [kind for kind in kinds if is_mutable(kind) and name in field_names(kind)]
        if name in ("x", "y") and len(owners) > 1:
            owners = [type(world.position(entity))]
        elif not owners and name in field_names(Look):
            world.add(entity, Look())
            owners = [Look]
        if len(owners) != 1:
            names = ", ".join(kind.__name__ for kind in owners or kinds)
            amount = "more than one" if owners else "none"
            raise TypeError(f"{amount} of this entity's components ({names}) has a field {name!r} to tween")
        spans.append(_span(owners[0], name, getattr(world.get(entity, owners[0]), name), target))
    return tuple(spans)


def _span(kind: type, name: str, now: Any, target: Any) -> Span:
    """A colour is known by its field's name, or by a target such as "#ff0000"."""
    if isinstance(now, int | float) and isinstance(target, int | float):
        is_colour = name.endswith(_COLOUR_NAMES) and isinstance(now, int) and isinstance(target, int)
        return Span(kind, name, target, is_colour=is_colour)
    with suppress(ValueError):
        if name.endswith(_COLOUR_NAMES) or isinstance(target, str):
            as_number(now)
            return Span(kind, name, as_number(target), is_colour=True)
    raise TypeError(
        f"only numbers and colours can be tweened, and {name} would go from {now!r} to {target!r}"
    )


def begin(world: "World", entity: int, tween: Tween, others: tuple[Tween, ...]) -> tuple[Tween, ...]:
    """Start from the present values, and take these fields away from any tween that is moving them."""
    taken = {span.name for span in tween.spans}
    kept = []
    for other in others:
        if not other.has_begun:
            kept.append(other)
        elif spans := tuple(span for span in other.spans if span.name not in taken):
            kept.append(replace(other, spans=spans))
    spans = tuple(
        replace(span, start=(as_number if span.is_colour else pos)(getattr(component, span.name)))
        for span in tween.spans
        if (component := world.find(entity, span.kind)) is not None
    )
    return (*kept, replace(tween, spans=spans, has_begun=True))


def run_tweens(world: "World") -> None:
    now, events = world.time_ms + ROUNDING_MS, []
    for entity, tweens in world.query(Tweens):
        left = tweens.each
        for tween in tweens.each:
            if tween.has_begun and _advance(world, entity, tween, now):
                left = tuple(other for other in left if other is not tween)
                events.append(tween.then)
        for tween in tweens.each:  # after those that end now, so that one can follow another exactly
            if not tween.has_begun and tween.start_ms <= now:
                left = begin(world, entity, tween, tuple(other for other in left if other is not tween))
        if not left:
            world.remove(entity, Tweens)
        elif left is not tweens.each:
            world.add(entity, Tweens(left))
    for event in events:
        if event is not None:
            world.emit(event)


def end_lifetimes(world: "World") -> None:
    now = world.time_ms + ROUNDING_MS
    for entity, lifetime in world.query(Lifetime):
        if lifetime.until_ms <= now:
            world.despawn(entity)


def _advance(world: "World", entity: int, tween: Tween, now: float) -> bool:
    """Returns whether it is over."""
    is_over = now >= tween.start_ms + tween.ms
    amount = 1.0 if is_over else EASINGS[tween.easing]((world.time_ms - tween.start_ms) / tween.ms)
    for span in tween.spans:
        component: object = world.find(entity, span.kind)
        if component is not None and span.is_colour:
            setattr(component, span.name, mix(int(span.start), int(span.target), min(1.0, max(0.0, amount))))
        elif component is not None:
            value = span.target if is_over else span.start + (span.target - span.start) * amount
            setattr(component, span.name, value)
    return is_over
