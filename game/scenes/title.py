"""The title: the courier runs the skyline by itself behind the list of modes."""

from functools import partial
from itertools import cycle
from math import ceil

from game.formats.autosave import Standing
from game.formats.replay import Setup
from game.play.autosave import stored_standing
from game.play.courier import Cut
from game.play.journey.campaign import LEVELS, next_level
from game.play.run.course.route import daily_setup, route_of
from game.play.run.records import best_name
from game.play.run.rules import VERSION as RUN_RULES
from game.play.slice import records as slice_records
from game.play.slice.rules import VERSION as SLICE_RULES
from game.scenes.backdrops import JourneyBackdrop, RunBackdrop
from game.scenes.bests import BestsMenu
from game.scenes.continuing import continue_game
from game.scenes.game import Game, GameScene
from game.scenes.launch import Launch
from game.scenes.logo import draw_logo
from game.scenes.menus.credits import Credits
from game.scenes.menus.lab import LabMenu
from game.scenes.menus.menu import Menu
from game.scenes.menus.replay import ReplayMenu
from game.scenes.menus.settings import SavesMenu, SettingsMenu
from game.scenes.run.challenges import offer_own_run
from game.scenes.run.view import fit_run, freeze_ms
from game.scenes.style import EDGE, FINGER, GAP, ICONS, NIGHT, PINK, VIOLET, icon_button
from skykit import (
    ApplyUpdate,
    AskDate,
    Button,
    Controls,
    DrawList,
    Element,
    Event,
    Gamepad,
    Key,
    OpenPage,
    Pointer,
    Viewport,
)

IDLE_SECONDS = 20.0  # after which the Journey plays itself
_ROW = 56.0
_SLICE_BESTS = (  # the title has room for the first that there is
    ("Best", "", SLICE_RULES),
    ("Casual", "casual", SLICE_RULES),
    ("Old best", "", 2),
    ("Old casual", "casual", 2),
)


class Title(GameScene):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.seconds = 0.0
        self.backdrop: RunBackdrop | JourneyBackdrop = RunBackdrop(game)
        self._idle_seconds, self._changed_at = 0.0, -1.0
        self._standing: Standing | None = None  # of the game that can be continued
        self._demos = cycle(LEVELS[5 * number % len(LEVELS)] for number in range(len(LEVELS)))

    def attach(self) -> None:
        self.game.apply_settings()
        with self.game.saying_errors():
            self._standing = stored_standing(self.game.store)
        self.gui.focus = None  # or it would stay on Run, where Enter would replace the game that was left
        self.refresh()
        self.game.platform.request(AskDate())  # the game may have been open since yesterday
        self.game.play_music("music-dusk")
        if self.game.launch.variant == "lab":
            self._open(LabMenu(self.game))

    def fit(self) -> Viewport:
        return fit_run(self.game.screen)

    def layout(self) -> None:
        left, top, right, bottom = self.game.ui.safe
        rows, tall = self._rows(), bottom - top > right - left
        step = min(_ROW + GAP + 2, (bottom - top - 56) / len(rows))
        height = len(rows) * step
        if tall:
            width = min(right - left - 2 * EDGE - 8, 420)
            x, y = (left + right - width) / 2, bottom - EDGE - 8 - height
            self._logo = ((left + right) / 2, top + 64 + (y - top - 64) * 0.2, min(right - left - 40, 520))
            self._ground = (y - 36) / self.game.ui.height
        else:
            width = min(max((right - left) * 0.54, 290), 350)
            x = min(right - 2 * EDGE, (left + right) / 2 + 520) - width
            y = (top + bottom - height) / 2 + 14
            free = max(left, x - 700)
            self._logo = ((free + x) / 2, top + max(84, (bottom - top) * 0.24), min(x - free - 56, 440))
            self._ground = 0.78
        self.gui.add(Element(x - 10, y - 10, width + 20, height + 12, fill=NIGHT, fill_alpha=0.95, radius=24))
        place = (x + width - 108, y - FINGER - 22) if tall else (left + EDGE, top + EDGE)
        self._unsaved = self.gui.add(Button(*place, 108, FINGER, "Not saved", 16, fill=PINK))
        self._unsaved.on_tap = lambda: self._open(SavesMenu(self.game))
        self._unsaved.visible = self.game.profile.store.has_unsaved
        corner = self._corner_buttons()
        across = max(3, int((x - 10 - left - EDGE + 8) // (FINGER + 8)))  # in each row beside the modes
        down = ceil(len(corner) / across)
        if self.game.update_ready:
            above = bottom - EDGE - 2 * FINGER - GAP - 2 - (FINGER + 8) * (down - 1)
            place = (x, place[1]) if tall else (left + EDGE, above)
            update = self.gui.add(Button(*place, 124, FINGER, "Update", 16, picture=ICONS["download"]))
            update.on_tap = lambda: self.game.platform.request(ApplyUpdate())
        for row in rows:
            self.gui.add_row(row, x, y, width, step - GAP - 2)
            y += step
        if not tall:  # they lie over lit windows and signs
            wide, high = min(len(corner), across) * (FINGER + 8), down * (FINGER + 8)
            plate = left + EDGE - 4, bottom - EDGE + 4 - high, wide, high
            self.gui.add(Element(*plate, fill=NIGHT, fill_alpha=0.95, radius=FINGER / 2 + 4))
        for number, button in enumerate(corner):
            button.x, button.y = right - EDGE - FINGER - number * (FINGER + 8), top + EDGE
            if not tall:
                button.x = left + EDGE + number % across * (FINGER + 8)
                button.y = bottom - EDGE - FINGER - number // across * (FINGER + 8)
            button.fill = VIOLET
            self.gui.add(button)
        self.gui.focus = rows[0][0]

    def intercept(self, event: Event) -> bool:
        if isinstance(event, Key | Pointer | Gamepad):
            self._idle_seconds = 0.0
        return False

    def tick(self, controls: Controls) -> None:
        going, idle = self.backdrop.step(), self._idle_seconds > IDLE_SECONDS
        for cut in self.backdrop.world.events(Cut):
            self.ticker.freeze(freeze_ms(cut))
        if idle and (not going or isinstance(self.backdrop, RunBackdrop)):
            self._change_backdrop(JourneyBackdrop(self.game, next(self._demos)))
        elif not going:
            self._change_backdrop(RunBackdrop(self.game))

    def animate(self, seconds: float) -> None:
        self.seconds += seconds
        self._unsaved.visible = self.game.profile.store.has_unsaved
        self._idle_seconds = self._idle_seconds + seconds if self.game.scenes[-1] is self else 0.0
        self.view = self.backdrop.follow(self.game.screen, seconds, self.ticker.blend, self._ground)

    def draw(self, out: DrawList, blend: float) -> None:
        ui = self.game.ui
        self.backdrop.draw(out, self.view, blend)
        if (veil := 1 - (self.seconds - self._changed_at) / 0.5) > 0:
            ui.enter(out)
            out.rect(0, 0, ui.width + 1, ui.height + 1, NIGHT, veil)
        if self.game.scenes[-1] is self:
            draw_logo(out, ui, *self._logo, 9 if self.game.reduced_motion else self.seconds)

    def _change_backdrop(self, backdrop: RunBackdrop | JourneyBackdrop) -> None:
        self.backdrop, self._changed_at = backdrop, self.seconds

    def _rows(self) -> list[list[Button]]:
        save, today = self.game.profile.save, self.game.today
        won = sum(map(save.has_won, LEVELS))
        carry_on = self._continue_card()
        run = self._mode("Run", self._run_bests(has_room=not carry_on), "play", Launch("run"))
        journey = self._mode(
            "Journey", f"{won} of 12" if won else "12 levels", "flag", Launch("journey", variant="menu")
        )
        slicer = self._mode("Slice", self._slice_best(), "blade", Launch("slice", variant="menu"))
        of_today = self._mode("Daily", self._daily_news(), "calendar", Launch("run", variant="daily"))
        workshop = self._mode("Workshop", "Build a level", "pencil", Launch("workshop", variant="menu"))
        of_today.enabled = bool(today)
        first = [*carry_on, run]
        first[0].style, first[0].size = "primary", 24 if len(first) == 1 else 20
        rows = [first, [journey, slicer], [of_today, workshop]]
        if self.game.opening.parameters.get("playground"):
            leave = partial(self.game.platform.request, OpenPage("make/index.html"))
            rows.append([Button(text="Make your own", size=17, picture=ICONS["flask"], on_tap=leave)])
        return rows

    def _run_bests(self, has_room: bool) -> str:
        """Scores under the first rules do not compare with today's, so their best is shown apart."""
        bests = self.game.profile.save.bests
        best, old = (bests.get(best_name(Setup("run"), rules)) for rules in (RUN_RULES, 1))
        if best:
            return f"Best {best:,}" + (f" (old {old:,})" if old and has_room else "")
        return f"Old best {old:,}" if old else "Deliver by dawn"

    def _slice_best(self) -> str:
        for words, variant, rules in _SLICE_BESTS:
            if best := self.game.profile.save.bests.get(slice_records.best_name(variant, rules)):
                return f"{words} {best:,}"
        return "Swipe to cut"

    def _daily_news(self) -> str:
        if not self.game.today:
            return "Today's run"
        setup = daily_setup(self.game.today)
        best = self.game.profile.save.bests.get(best_name(setup))
        return f"Best {best:,}" if best else route_of(setup).twist.name

    def _continue_card(self) -> list[Button]:
        """Back into the game that was left, or else the last mode, unless that is the run beside it."""
        if self._standing:
            resume = partial(continue_game, self.game)
            return [
                Button(text="Continue", detail=self._standing.label, picture=ICONS["again"], on_tap=resume)
            ]
        save = self.game.profile.save
        cards = {
            "journey": (f"Journey {next_level(save)}", Launch("journey", tells_story=True)),
            "slice": ("Ranked slice", Launch("slice")),
            "casual": ("Casual slice", Launch("slice", variant="casual")),
        }
        return [
            self._mode("Continue", cards[mode][0], "again", cards[mode][1])
            for mode in cards
            if mode == save.last_mode
        ]

    def _mode(self, text: str, detail: str, icon: str, launch: Launch) -> Button:
        return Button(text=text, detail=detail, picture=ICONS[icon], on_tap=partial(self.game.go, launch))

    def _corner_buttons(self) -> list[Button]:
        game = self.game
        buttons = [
            icon_button("Settings", "gear", lambda: self._open(SettingsMenu(game))),
            icon_button("Lab", "flask", lambda: self._open(LabMenu(game))),
            icon_button("Credits", "info", lambda: self._open(Credits(game))),
        ]
        if game.profile.has_last_replay:
            buttons.append(icon_button("Last replay", "watch", self._open_last_replay))
        if any(game.profile.save.bests.values()):
            buttons.append(icon_button("Your bests", "star", lambda: self._open(BestsMenu(game))))
        return buttons

    def _open_last_replay(self) -> None:
        with self.game.saying_errors():
            last = self.game.profile.last_replay()
            share = partial(offer_own_run, self.game, last) if last.setup.mode == "run" else None
            self._open(ReplayMenu(self.game, last, is_own=True, share=share))

    def _open(self, card: Menu) -> None:
        card.pauses_below = False
        self.game.push(card)
