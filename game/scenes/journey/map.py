"""The level map: a route of twelve stops across the three districts' skylines. They unlock in order."""

from functools import partial
from itertools import pairwise

from game.play.journey.campaign import LEVELS, is_unlocked, next_level
from game.play.journey.loading import load_level
from game.play.journey.terrain import count_gems
from game.scenes.game import Game, GameScene
from game.scenes.journey.districts import LOOKS, skyline_of
from game.scenes.journey.sheets import THINGS
from game.scenes.launch import Launch
from game.scenes.style import (
    EDGE,
    FINGER,
    GOLD,
    ICONS,
    MIST,
    NIGHT,
    TEAL,
    VIOLET,
    WHITE,
    clock_text,
    icon_button,
)
from skykit import Button, DrawList, Element, Pressed, Signal

_STOPS = 4  # in a district
_LABEL_HEIGHT = 33.0


class LevelMap(GameScene):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        game.profile.reload()
        self.levels = {name: load_level(name, game.platform.read_asset) for name in LEVELS}
        self.skylines = [skyline_of(self.levels[name]) for name in ("1-1", "2-1", "3-3")]
        self._gems = {name: count_gems(level) for name, level in self.levels.items()}
        self._stops: dict[str, Button] = {}
        self._top = self._band = self._seconds = 0.0

    def attach(self) -> None:
        self.game.play_music("music-dusk")

    def layout(self) -> None:
        left, top, right, bottom = self.game.ui.safe
        save, add, tall = self.game.profile.save, self.gui.add, bottom - top > right - left
        parcels = sum(best.parcels.bit_count() for name, best in save.levels.items() if name in LEVELS)
        title = f"Journey   {parcels} of {3 * len(LEVELS)} parcels" if save.levels else "Journey"
        add(Element(left + EDGE + FINGER + 10, top + 6, right - left, FINGER, title, 18, align=0))

        self._top = top + FINGER + 12
        band = self._band = (bottom - self._top) / len(self.skylines)
        size = min(54.0, max(FINGER, band - _LABEL_HEIGHT - 14))
        first, last = (
            (left + 66, right - 66)
            if tall
            else (max(left + 156, right / 2 - 400), min(right - 72, right / 2 + 480))
        )
        zigzag = max(0.0, min(band - size - _LABEL_HEIGHT * (2 if tall else 1) - 32, 100 if tall else 16))
        for number, name in enumerate(LEVELS):
            district, stop = divmod(number, _STOPS)
            x = first + (last - first) * stop / (_STOPS - 1) - size / 2
            y = (
                self._top
                + band * (district + 0.5)
                - (size / 2 - 11 if tall else (size + _LABEL_HEIGHT) / 2)
                + zigzag * (0.5 - stop % 2)
            )
            button = Button(x, y, size, size, f"{name} {self.levels[name].name}", style="icon")
            button.on_tap, button.enabled = (
                partial(self.game.go, Launch("journey", name)),
                is_unlocked(name, save),
            )
            button.fill, button.on_draw = (
                VIOLET,
                partial(self._draw_stop, name, button, tall and stop % 2 == 1),
            )
            self._stops[name] = add(button)
        self.gui.focus = self._stops[next_level(save)]
        add(icon_button("Back", "back", self.game.go_home, left + EDGE, top + 6)).fill = VIOLET
        if LEVELS[-1] in save.levels:
            ending = partial(self.game.go, Launch("journey", variant="ending"))
            add(icon_button("Ending", "star", ending, right - EDGE - FINGER, top + 6)).fill = VIOLET

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and "back" in signal.actions:
            self.game.go_home()

    def animate(self, seconds: float) -> None:
        if not self.game.reduced_motion:
            self._seconds += seconds

    def draw(self, out: DrawList, blend: float) -> None:
        ui, won = self.game.ui, self.game.profile.save.levels
        ui.enter(out)
        out.rect(0, 0, ui.width + 1, ui.height + 1, NIGHT)
        for number, (skyline, look) in enumerate(zip(self.skylines, LOOKS.values(), strict=True)):
            top, band, sky = self._top + number * self._band, self._band, skyline.light.sky
            out.clip(0, top, ui.width + 1, band - 2)
            out.gradient(0, top, ui.width + 1, band * 0.4, sky[1], sky[2])
            out.gradient(0, top + band * 0.4, ui.width + 1, band * 0.6, sky[2], sky[3])
            for strip, rise in ((3, 60 + band * 0.62), (4, 40 + band * 0.4)):
                skyline.draw_strip(out, ui.at(self._seconds * 14, 0), strip, top + band - rise, top + band)
            out.unclip()
            ui.enter(out)
            left, width = ui.safe[0] + 6, self.game.measure(look.name, 15) + 18
            out.rect(left, top + 4, width, 22, NIGHT, 0.75, radius=11)
            out.text(look.name, left + 9, top + 15, 15, WHITE)
            names = LEVELS[_STOPS * number :][:_STOPS]
            for name, following in pairwise(names):
                route = (*_middle(self._stops[name]), *_middle(self._stops[following]))
                out.line(route, 4, *((GOLD, 1.0) if name in won else (WHITE, 0.35)))
        for button in self._stops.values():
            out.circle(*_middle(button), button.width / 2, NIGHT)

    def _draw_stop(self, name: str, button: Button, label_above: bool, out: DrawList) -> None:
        save, (x, y), radius = self.game.profile.save, _middle(button), button.width / 2
        best = save.levels.get(name)
        if not button.enabled:
            out.text(name, x, y - 9, 15, MIST, align=0.5)
            out.picture(ICONS["lock"], x, y + 9, scale_x=0.7, scale_y=0.7, alpha=0.6)
            return
        out.circle(x, y, radius * button.growth, VIOLET if best else TEAL)
        out.text(name, x, y - 7 if best else y, 19, WHITE if best else NIGHT, align=0.5)
        lines = [(self.levels[name].name, 14, WHITE)]
        if best:
            out.circle(x, y, radius * button.growth, GOLD, outline=2)
            lines.append((f"{clock_text(best.ticks)}  {best.gems}/{self._gems[name]} gems", 12, MIST))
            for parcel in range(3):
                picture = THINGS["parcel" if best.parcels >> parcel & 1 else "no-parcel"]
                out.picture(picture, x + 12 * (parcel - 1), y + 10, scale_x=0.45, scale_y=0.45)
        width, height = (
            max(self.game.measure(text, size) for text, size, _ in lines) + 14,
            6 + 13.5 * len(lines),
        )
        top = y - radius - 2 - height if label_above else y + radius + 2
        out.rect(x - width / 2, top, width, height, NIGHT, 0.85, radius=9)
        for number, (text, size, colour) in enumerate(lines):
            out.text(text, x, top + 10 + 14 * number, size, colour, align=0.5)


def _middle(button: Button) -> tuple[float, float]:
    return button.x + button.width / 2, button.y + button.height / 2
