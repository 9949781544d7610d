"""The Journey's levels and shared ones, with their bests, ghosts and results."""

from functools import partial

from game.formats.replay import Recording, Setup
from game.formats.save import LevelBest
from game.play.journey.campaign import LEVELS, next_level
from game.play.journey.parts import Progress
from game.play.journey.terrain import Terrain
from game.scenes.game import Game, GameScene
from game.scenes.ghost import Ghost
from game.scenes.journey.ending import Ending
from game.scenes.journey.level import LevelScene
from game.scenes.journey.map import LevelMap
from game.scenes.keeping import remix
from game.scenes.launch import Launch
from game.scenes.menus.results import Results, Summary
from game.scenes.style import EDGE, FINGER, ICONS, clock_text, icon_button, shortened
from skykit import Button, Pressed, Signal

CHEER_MS = 900.0  # from the goal to the results


def open_journey(game: Game) -> GameScene:
    return {"menu": LevelMap, "ending": Ending}.get(game.launch.variant, Journey)(game)


class Journey(LevelScene):
    def new_setup(self) -> Setup:
        race = self.game.launch.race
        return self.setup_for(
            race.setup.level if race else self.game.launch.level or next_level(self.game.profile.save)
        )

    def started(self) -> None:
        super().started()
        game, name = self.game, self.setup.level
        self.in_campaign = name in LEVELS
        self.heading = self._title = f"{name}  {self.level.name}" if self.in_campaign else self.level.name
        if game.launch.author_ticks:
            self.heading = f"{shortened(self._title, 24)}: beat {clock_text(game.launch.author_ticks)}"
        self.time_to_beat = game.launch.author_ticks
        self.best = game.profile.save.levels.get(name)
        rival = game.launch.race or (
            game.profile.ghost(name) if self.in_campaign and not self.watching else None
        )
        self.ghost = Ghost(rival) if rival else None

    def layout(self) -> None:
        super().layout()
        if not self.in_campaign:
            _, top, right, _ = self.game.ui.safe
            self.gui.add(
                icon_button("Remix", "pencil", self.remix, right - EDGE - 2 * FINGER - 8, top + EDGE)
            )

    def hear(self, signal: Signal) -> None:
        super().hear(signal)
        if isinstance(signal, Pressed) and "edit" in signal.actions and not self.in_campaign:
            self.remix()

    def pause_buttons(self) -> list[Button]:
        return [
            Button(text="Levels", picture=ICONS["flag"], on_tap=self._open_map),
            Button(text="Edit a copy", picture=ICONS["pencil"], on_tap=self.remix),
        ]

    def remix(self) -> None:
        remix(self.game, self.setup.level)

    def keep(self, recording: Recording) -> None:
        if not self.in_campaign:
            return
        profile, progress, name = self.game.profile, self.world.single(Progress), self.setup.level
        self.best = profile.save.levels.get(name)  # another tab may have bettered it since the start
        won = (
            {name: LevelBest(recording.ticks, progress.gems, progress.parcels)}
            if recording.outcome == "won"
            else {}
        )
        profile.achieve(levels=won, last_mode="journey")
        if won:
            profile.offer_ghost(name, recording)

    def finish(self, recording: Recording) -> None:
        progress, terrain, ticks = self.world.single(Progress), self.world.service(Terrain), recording.ticks
        to_beat, whose = (
            (self.best.ticks, "Best") if self.best else (self.game.launch.author_ticks, "Author's time")
        )
        won = recording.outcome == "won"
        record = won and not self.watching and to_beat is not None and ticks < to_beat
        verdict = f"{whose} {clock_text(to_beat)}" if to_beat else "Delivered!" if won else "Not delivered"
        if record:
            verdict = "New best!" if self.best else "Faster than the author!"
        finds = (
            ("Gems", progress.gems, terrain.gem_count),
            ("Parcels", progress.parcels.bit_count(), len(terrain.parcels)),
        )
        facts = [(name, f"{found}/{total}") for name, found, total in finds if total]
        facts.append(("Falls", str(progress.falls)))
        if record and (author_ticks := self.game.launch.author_ticks):
            facts.append(("Author", clock_text(author_ticks)))
        summary = Summary(shortened(self._title, 36), clock_text(ticks), verdict, record, facts)
        if self.in_campaign and not self.watching:
            following = LEVELS[LEVELS.index(self.setup.level) + 1 :]
            launch = Launch("journey", following[0]) if following else Launch("journey", variant="ending")
            results = Results(self.game, summary, recording, partial(self.game.go, launch), label="Next")
            results.side_buttons[2:] = [
                icon_button("Again", "again", self.restart),
                icon_button("Levels", "flag", self._open_map),
            ]
        else:
            results = Results(self.game, summary, recording, self.restart)
            results.side_buttons.insert(2, icon_button("Remix", "pencil", self.remix))
        results.delay_ms, results.deaf_ms, results.press_anywhere = CHEER_MS, CHEER_MS, False
        self.game.push(results)

    def _open_map(self) -> None:
        self.game.go(Launch("journey", variant="menu"))
