"""The card for a level's district, hour and parallax layers. The level sways behind it, as a preview."""

from collections.abc import Sequence
from dataclasses import replace

from game.formats.level import DISTRICTS, StripMotion
from game.scenes.game import Game
from game.scenes.journey.drawing.districts import LOOKS, motions_of
from game.scenes.style import shortened
from game.scenes.workshop.editing.draft import Draft
from game.scenes.workshop.menus.cards import EditorCard
from skykit import Button

STRIP_NAMES = ("High clouds", "Far towers", "Low clouds", "Middle city", "Near city")
HOURS = (0.0, 0.33, 0.67, 1.0)
HOUR_NAMES = ("Early", "Middle", "Late", "Last")
DEPTHS = (0.1, 0.33, 0.5, 1.0, 2.0, 4.0, 10.0, 30.0)
DRIFTS = (-60.0, -30.0, -12.0, 0.0, 9.0, 30.0, 60.0)


class LookMenu(EditorCard):
    title = "Look"
    dimming = 0.0
    pauses_below = False
    place = (1.0, 1.0)

    def __init__(self, game: Game, draft: Draft) -> None:
        super().__init__(game, draft)
        self._layer = len(STRIP_NAMES) - 1

    def attach(self) -> None:
        # The menu under this card would hold the editor still.
        self.game.scenes[-2].pauses_below = False

    def rows(self) -> list[list[Button]]:
        """A tap goes on to the next value, and so round."""
        level, motion = self.draft.level, self._motion()
        names = [*STRIP_NAMES, *(shortened(layer.name, 20) or "Own art" for layer in level.layers)]

        def district() -> None:
            self.change(
                replace(level, district=DISTRICTS[(DISTRICTS.index(level.district) + 1) % len(DISTRICTS)])
            )

        def hour() -> None:
            self.change(replace(level, hour=_after(HOURS, level.hour)))

        def layer() -> None:
            self._layer = (self._layer + 1) % len(names)
            self.refresh()

        def depth() -> None:
            depths = DEPTHS if self._layer < len(STRIP_NAMES) else (0.0, *DEPTHS)
            self._set_motion(motion._replace(depth=_after(depths, motion.depth)))

        def drift() -> None:
            self._set_motion(motion._replace(drift=_after(DRIFTS, motion.drift)))

        return [
            [
                Button(
                    text="District", value=LOOKS[level.district].name.removeprefix("The "), on_tap=district
                ),
                Button(text="Hour", value=HOUR_NAMES[round(level.hour * 3)], on_tap=hour),
            ],
            [Button(text="Layer", value=names[self._layer], on_tap=layer)],
            [
                Button(text="Depth", value=f"{motion.depth:.3g}", on_tap=depth),
                Button(text="Drift", value=f"{motion.drift:g}", on_tap=drift),
            ],
        ]

    def _motion(self) -> StripMotion:
        level = self.draft.level
        if self._layer < len(STRIP_NAMES):
            return motions_of(level)[self._layer]
        layer = level.layers[self._layer - len(STRIP_NAMES)]
        return StripMotion(round(layer.depth, 2), layer.drift)

    def _set_motion(self, motion: StripMotion) -> None:
        level, own = self.draft.level, self._layer - len(STRIP_NAMES)
        if own < 0:
            motions = list(motions_of(level))
            motions[self._layer] = motion
            self.change(replace(level, skyline=tuple(motions)))
        else:
            layers = list(level.layers)
            if motion.depth != self._motion().depth:
                layers[own] = layers[own].at_depth(motion.depth)
            layers[own] = replace(layers[own], drift=motion.drift)
            self.change(replace(level, layers=tuple(layers)))


def _after(options: Sequence[float], now: float) -> float:
    nearest = min(range(len(options)), key=lambda index: abs(options[index] - now))
    return options[(nearest + 1) % len(options)]
