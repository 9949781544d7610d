"""The Journey's levels and shared ones, with their bests, ghosts and results."""

from dataclasses import replace
from functools import partial

from game.formats.replay import Recording, Setup
from game.formats.save import LevelBest
from game.play.journey.campaign import LEVELS, has_medal, medal_ticks, next_level
from game.play.journey.components import Progress
from game.play.journey.story import FINALE_EARNED, chapter_at_the_end, chapter_before
from game.play.journey.terrain import Terrain
from game.play.modes import Result
from game.scenes.game import Game, GameScene
from game.scenes.ghost import Ghost
from game.scenes.journey.ending import Ending
from game.scenes.journey.level import LevelScene
from game.scenes.journey.map import LevelMap
from game.scenes.journey.story.scene import Story
from game.scenes.launch import Launch
from game.scenes.menus.results import Results, Summary, side_button
from game.scenes.style import ICONS, clock_text, shortened
from skykit import Button

CHEER_MS = 900.0  # from the goal to the results


def open_journey(game: Game) -> GameScene:
    launch = game.launch
    if launch.tells_story and not game.is_in_old_journal:
        game.profile.reload()
        save = game.profile.save
        level = launch.level or next_level(save)
        if chapter := chapter_at_the_end(save) if launch.variant == "ending" else chapter_before(level, save):
            return Story(game, chapter, replace(launch, tells_story=False))
    return {"menu": LevelMap, "ending": Ending}.get(launch.variant, Journey)(game)


class Journey(LevelScene):
    def new_setup(self) -> Setup:
        race = self.game.launch.race
        level = race.setup.level if race else self.game.launch.level or next_level(self.game.profile.save)
        return Setup("journey", level=level)

    def started(self) -> None:
        game, name, save = self.game, self.setup.level, self.game.profile.save
        self.found = 0 if self.watching else save.parcels_in(name)
        super().started()
        self.in_campaign = name in LEVELS
        self.pencil = "" if self.in_campaign else "Remix"
        self.heading = self._title = f"{name}  {self.level.name}" if self.in_campaign else self.level.name
        if game.launch.author_ticks:
            self.heading = f"{shortened(self._title, 24)}: beat {clock_text(game.launch.author_ticks)}"
        self.time_to_beat = game.launch.author_ticks
        if self.in_campaign and has_medal(name, save):
            self.prize, self.time_to_beat = "Your best" if self.watching else "Best", save.levels[name].ticks
        elif self.in_campaign:
            self.prize, self.time_to_beat = "Medal", medal_ticks(name)
        self.best = save.levels.get(name)
        rival = game.launch.race or (
            game.profile.ghost(name) if self.in_campaign and not self.watching else None
        )
        whose = "Your best" if not game.launch.race else "Your earlier run" if game.launch.is_own else "Rival"
        self.ghost = Ghost(rival, whose) if rival else None

    def pause_buttons(self) -> list[Button]:
        return [
            Button(text="Levels", picture=ICONS["flag"], on_tap=self._open_map),
            Button(text="Edit a copy", picture=ICONS["pencil"], on_tap=self.edit),
        ]

    def keep(self, recording: Recording) -> None:
        if not self.in_campaign:
            return
        profile, progress, name = self.game.profile, self.world.single(Progress), self.setup.level
        # Another tab may have bettered it since the start.
        self.best = (profile.save.assisted if self.assisted else profile.save.levels).get(name)
        profile.achieve(parcels={name: progress.parcels} if progress.parcels else {}, last_mode="journey")
        if recording.outcome != "won":
            return
        if name == LEVELS[-1] and not profile.save.has_won(name):
            profile.achieve(learnt=frozenset({FINALE_EARNED}))
        win = {name: LevelBest(recording.ticks, progress.gems, progress.parcels)}
        if self.assisted:
            profile.achieve(assisted=win)
        else:
            profile.achieve(levels=win)
            profile.offer_ghost(name, recording)

    def finish(self, recording: Recording) -> None:
        verdict, record = self._judge(recording)
        summary = Summary(
            shortened(self._title, 36), clock_text(recording.ticks), verdict, record, self._facts()
        )
        if self.in_campaign and not self.watching:
            following = LEVELS[LEVELS.index(self.setup.level) + 1 :]
            launch = Launch("journey", following[0]) if following else Launch("journey", variant="ending")
            go_on = partial(self.game.go, replace(launch, tells_story=True))
            results = Results(self.game, summary, recording, go_on, label="Next")
            results.side_buttons[2:] = [
                side_button(self.game, "Again", "again", self.restart),
                side_button(self.game, "Levels", "flag", self._open_map),
            ]
        else:
            results = Results(self.game, summary, recording, self.restart)
            results.side_buttons.insert(2, side_button(self.game, "Remix", "pencil", self.edit))
        results.delay_ms, results.deaf_ms, results.press_anywhere = CHEER_MS, CHEER_MS, False
        self.show_results(results)

    def _judge(self, recording: Recording) -> tuple[str, bool]:
        """The verdict, and whether it is one to celebrate."""
        ticks, best, author_ticks = recording.ticks, self.best, self.game.launch.author_ticks
        if self.world.single(Result).outcome != "won":
            return "Not delivered", False
        if self.assisted:
            return "Delivered with the assist", False
        if self.watching:
            return "Your time" if self.game.launch.is_own else "Their time", False
        if self.in_campaign:
            medal = medal_ticks(self.setup.level)
            if ticks <= medal and (best is None or best.ticks > medal):
                return "Medal won!", True
        if best:
            return (
                ("New best!", True)
                if ticks < best.ticks
                else (f"Your best is {clock_text(best.ticks)}", False)
            )
        if author_ticks and ticks < author_ticks:
            return "Faster than the author!", True
        return f"Author's time {clock_text(author_ticks)}" if author_ticks else "Delivered!", False

    def _facts(self) -> list[tuple[str, str]]:
        progress, terrain = self.world.single(Progress), self.world.service(Terrain)
        finds = (
            ("Gems", progress.gems, terrain.gem_count),
            ("Parcels", (progress.parcels | self.found).bit_count(), len(terrain.parcels)),
        )
        facts = [(name, f"{found}/{total}") for name, found, total in finds if total]
        facts.append(("Falls", str(progress.falls)))
        if self.in_campaign:
            facts.append(("Medal", clock_text(medal_ticks(self.setup.level)).removesuffix(".0")))
        elif (author_ticks := self.game.launch.author_ticks) and self.world.tick < author_ticks:
            facts.append(("Author", clock_text(author_ticks)))
        return facts

    def _open_map(self) -> None:
        self.game.go(Launch("journey", variant="menu"))
