"""The level map: a route of twelve stops across the three districts' skylines. They unlock in order."""

from functools import partial
from itertools import pairwise

from game.graphics.courier_effects import GEMS
from game.play.journey.campaign import (
    LEVELS,
    PARCELS_IN_LEVEL,
    count_parcels,
    has_medal,
    is_unlocked,
    medal_ticks,
    next_level,
)
from game.play.journey.loading import load_level
from game.play.settings import choice
from game.scenes.game import Game, GameScene
from game.scenes.journey.drawing.districts import LOOKS, skyline_of
from game.scenes.journey.drawing.sheets import THINGS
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
_LABEL_HEIGHT, _STAR_WIDTH = 33.0, 13.0


class LevelMap(GameScene):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        game.profile.reload()
        self.levels = {name: load_level(name, game.platform.read_asset) for name in LEVELS}
        self.skylines = [skyline_of(self.levels[name]) for name in ("1-1", "2-1", "3-3")]
        self._stops: dict[str, Button] = {}
        self._top = self._band = self._label_width = self._seconds = 0.0

    def attach(self) -> None:
        self.game.play_music("music-dusk")

    def layout(self) -> None:
        left, top, right, bottom = self.game.ui.safe
        save, add = self.game.profile.save, self.gui.add
        self._add_title(left + EDGE + FINGER + 10, top + 6, right - left - 2 * (EDGE + FINGER + 10))
        self._top = top + FINGER + 12
        band = self._band = (bottom - self._top) / len(self.skylines)
        size = min(54.0, max(FINGER, band - _LABEL_HEIGHT - 14))
        # In a deep band the labels go above and below by turns, so each has the width of two stops.
        is_deep = band >= size + 2 * _LABEL_HEIGHT + 14 and right - left < 640
        first = max(left + (76 if is_deep else 130), (left + right) / 2 - 400)
        last = min(right - 60, (left + right) / 2 + 440)
        step = (last - first) / (_STOPS - 1)
        self._label_width = min(124.0, 2 * step - 6 if is_deep else step - 4)
        zigzag = max(0.0, min(100.0, band - size - 2 * _LABEL_HEIGHT - 32))
        for number, name in enumerate(LEVELS):
            district, stop = divmod(number, _STOPS)
            y = self._top + band * (district + 0.5) - size / 2
            y += 6 + zigzag * (0.5 - stop % 2) if is_deep else -_LABEL_HEIGHT / 2
            button = Button(first + step * stop - size / 2, y, size, size, style="icon", fill=VIOLET)
            button.text = f"{name} {self.levels[name].name if is_unlocked(name, save) else 'Locked'}"
            button.on_tap = partial(self._choose, name)
            label_top = y - 2 - _LABEL_HEIGHT if is_deep and stop % 2 else y + size + 2
            button.on_draw = partial(self._draw_stop, name, button, label_top)
            # The stop draws its own label. This is unseen, and keeps messages off it.
            label_left = button.x + (size - self._label_width) / 2
            add(Element(label_left, label_top, self._label_width, _LABEL_HEIGHT, name)).opacity = 0.0
            self._stops[name] = add(button)
        self.gui.focus = self._stops[next_level(save)]
        add(icon_button("Back", "back", self.game.go_home, left + EDGE, top + 6)).fill = VIOLET
        if save.has_won(LEVELS[-1]):
            ending = partial(self.game.go, Launch("journey", variant="ending", tells_story=True))
            add(icon_button("Ending", "star", ending, right - EDGE - FINGER, top + 6)).fill = VIOLET

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and "back" in signal.actions:
            self.game.go_home()

    def animate(self, seconds: float) -> None:
        if not self.game.reduced_motion:
            self._seconds += seconds

    def draw(self, out: DrawList, blend: float) -> None:
        ui, save = self.game.ui, self.game.profile.save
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
            size = 15 if ui.width > 500 else 13
            left, width = ui.safe[0] + 4, self.game.measure(look.name, size) + 14
            out.rect(left, top + 4, width, 22, NIGHT, 0.75, radius=11)
            out.text(look.name, left + 7, top + 15, size, WHITE)
            names = LEVELS[_STOPS * number :][:_STOPS]
            for name, following in pairwise(names):
                route = (*_middle(self._stops[name]), *_middle(self._stops[following]))
                out.line(route, 4, *((GOLD, 1.0) if save.has_won(name) else (WHITE, 0.35)))
        for button in self._stops.values():
            out.circle(*_middle(button), button.width / 2, NIGHT)

    def _add_title(self, x: float, y: float, width: float) -> None:
        save = self.game.profile.save
        medals = sum(has_medal(name, save) for name in LEVELS)
        tally = (
            f"Parcels {count_parcels(save)}/{PARCELS_IN_LEVEL * len(LEVELS)}   Medals {medals}/{len(LEVELS)}"
        )
        width = min(width, self.game.measure(tally, 13) + 2)  # the rest of the bar is for messages
        self.gui.add(Element(x, y, width, 26, "Journey", 20, align=0))
        self.gui.add(Element(x, y + 26, width, 18, tally, 13, MIST, align=0))

    def _choose(self, name: str) -> None:
        if is_unlocked(name, self.game.profile.save):
            self.game.message = None  # any word of a locked level
            self.game.go(Launch("journey", name, tells_story=True))
        else:
            self.game.say(f"Win {LEVELS[LEVELS.index(name) - 1]} to open {name}.")

    def _draw_stop(self, name: str, button: Button, label_top: float, out: DrawList) -> None:
        save, (x, y), radius = self.game.profile.save, _middle(button), button.width / 2
        found, is_won = save.parcels_in(name), save.has_won(name)
        self._draw_label(out, name, x, label_top)
        if not is_unlocked(name, save):
            out.text(name, x, y - (12 if found else 9), 15, MIST, align=0.5)
            lock_y, scale = (y + 14, 0.5) if found else (y + 9, 0.7)
            out.picture(ICONS["lock"], x, lock_y, scale_x=scale, scale_y=scale, alpha=0.6)
            if found:  # by way of a link that opened the level
                _draw_parcels(out, found, x, y + 1)
            return
        out.circle(x, y, radius * button.growth, VIOLET if is_won else TEAL)
        if is_won:
            step, gems = radius * 0.53, str(save.gems_in(name))
            out.circle(x, y, radius * button.growth, GOLD if has_medal(name, save) else MIST, outline=2)
            out.text(name, x, y - step + 1, radius * 0.62, WHITE, align=0.5)
            _draw_parcels(out, found, x, y + 1.5)
            out.picture(
                GEMS[2], x - self.game.measure(gems, 11) / 2 - 1, y + step + 2, scale_x=0.4, scale_y=0.4
            )
            out.text(gems, x + 4, y + step + 2, 11, WHITE, align=0.5)
        else:
            out.text(name, x, y - 7 if found else y, 19, NIGHT, align=0.5)
            if found:
                _draw_parcels(out, found, x, y + 10)
        if has_medal(name, save):
            out.circle(x + radius * 0.9, y - radius * 0.55, 10, GOLD)
            _draw_star(out, x + radius * 0.9, y - radius * 0.55, 0.65, NIGHT)

    def _draw_label(self, out: DrawList, name: str, middle: float, top: float) -> None:
        """The level's name, and under it the best time so far and the medal's."""
        save, measure, title = self.game.profile.save, self.game.measure, self.levels[name].name
        room = self._label_width - 6
        size, small = min(14.0, 14 * room / measure(title, 14)), 12 if room > 100 else 11
        best, medal = "", clock_text(medal_ticks(name)).removesuffix(".0")
        if name in save.assisted and (name not in save.levels or choice(self.game, "assist") != "off"):
            best, medal = f"Assisted {clock_text(save.assisted[name].ticks)}", ""  # which wins no medal
        elif name in save.levels:
            best = f"{clock_text(save.levels[name].ticks)} "
        times_width = measure(best + medal, small) + (_STAR_WIDTH if medal else 0)
        width = min(self._label_width, max(measure(title, size), times_width) + 14)
        out.rect(middle - width / 2, top, width, _LABEL_HEIGHT, NIGHT, 0.85, radius=9)
        out.text(title, middle, top + 10, size, WHITE if is_unlocked(name, save) else MIST, align=0.5)
        x = middle - times_width / 2
        out.text(best, x, top + 24, small, MIST)
        if medal:
            x += measure(best, small)
            _draw_star(out, x + _STAR_WIDTH / 2 - 1, top + 24, 0.45, GOLD)
            out.text(medal, x + _STAR_WIDTH, top + 24, small, GOLD)


def _draw_parcels(out: DrawList, found: int, x: float, y: float) -> None:
    for parcel in range(PARCELS_IN_LEVEL):
        picture = THINGS["parcel" if found >> parcel & 1 else "no-parcel"]
        out.picture(picture, x + 12 * (parcel - 1), y, scale_x=0.45, scale_y=0.45)


def _draw_star(out: DrawList, x: float, y: float, scale: float, colour: int) -> None:
    out.picture(ICONS["star"], x, y, scale_x=scale, scale_y=scale, wash=colour, wash_amount=1)


def _middle(button: Button) -> tuple[float, float]:
    return button.x + button.width / 2, button.y + button.height / 2
