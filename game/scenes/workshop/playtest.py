"""Playing the draft, from where the editor was looking. One press goes back to editing."""

from functools import partial
from math import dist

from game.formats.autosave import GameStart
from game.formats.kinds import FLOOR_LETTERS, HARMFUL_LETTERS, SOLID_LETTERS
from game.formats.level import TILE, Point
from game.formats.replay import Recording, Setup
from game.play.journey import rules
from game.play.journey.loading import load_terrain, text_to_load
from game.play.journey.terrain import Terrain
from game.scenes.game import Game
from game.scenes.journey.level import LevelScene
from game.scenes.lab.hopper import Hopper
from game.scenes.launch import Launch
from game.scenes.menus.results import Results, Summary, side_button
from game.scenes.style import ICONS, clock_text
from game.scenes.workshop.editing.draft import Draft, Edit
from game.scenes.workshop.sharing import share_link
from skykit import Button, Viewport


def play(game: Game, draft: Draft, view: Viewport, edit: Edit) -> None:
    draft.save()
    game.launch = Launch("workshop", text_to_load(draft.level))
    if draft.level.is_hopper:
        game.show(Hopper(game, game.launch.level or "", partial(edit, draft)))
    else:
        terrain = load_terrain(game.launch.level or "", game.platform.read_asset)
        game.show(Playtest(game, draft, edit, _foothold(terrain, view, draft.courier)))


def watch_route(game: Game, draft: Draft, recording: Recording, edit: Edit) -> None:
    game.launch = Launch("workshop", watch=recording)
    game.show(Playtest(game, draft, edit, None))


class Playtest(LevelScene):
    pencil = "Edit"
    recorded = False

    def __init__(self, game: Game, draft: Draft, edit: Edit, feet: Point | None) -> None:
        """With no `feet` it starts at the level's start, and a win with no assist is the author's time."""
        self.draft, self._edit, self._feet = draft, edit, feet
        self.heading = "From here. Restart goes to the start" if feet else ""
        super().__init__(game)

    def new_setup(self) -> Setup:
        setup = Setup("journey", level=self.game.launch.level or "")
        return rules.starting_at(setup, self._feet) if self._feet else setup

    def started(self) -> None:
        super().started()
        self.time_to_beat = None if self._is_part_way or self.watching else self.draft.author_ticks

    @property
    def _is_part_way(self) -> bool:
        return bool(self.setup.variant)

    def game_start(self) -> GameStart:
        return GameStart(self.setup, self.rules, self.date, draft=self.draft.key)

    def reload_bookmark(self) -> str:
        return super().reload_bookmark() if self.is_autosaved else self.draft.key

    def restart(self) -> None:
        self._feet, self.heading = None, ""
        super().restart()

    def pause_buttons(self) -> list[Button]:
        return [Button(text="Edit", picture=ICONS["pencil"], on_tap=self.edit)]

    def edit(self) -> None:
        draft, (courier, body) = self.draft, self.world_view.courier
        draft.trail = self.recorder.recording().track
        draft.courier = body.feet() if self.is_open and courier.grounded else None
        draft.centre = (self.view.x, body.centre_y) if self.is_open else None
        self.discard_autosave()
        self._edit(draft)

    def finish(self, recording: Recording) -> None:
        game, summary = self.game, self._judge(recording.ticks)
        if self.watching:
            label, go_on, other = "Play", self.restart, side_button(game, "Edit", "pencil", self.edit)
        else:
            label, go_on, other = "Edit", self.edit, side_button(game, "Restart", "again", self.restart)
        results = Results(game, summary, recording, go_on, label=label, delay_ms=600)
        results.deaf_ms, results.press_anywhere = 600, False
        results.go_back = self.edit
        results.side_buttons = [
            other,
            side_button(game, "Copy link", "link", partial(share_link, game, self.draft)),
        ]
        results.side_buttons[1].detail = "Share"
        game.message = None
        game.push(results)

    def _judge(self, ticks: int) -> Summary:
        """Only a plain win from the start proves a level, and is kept."""
        heading, record = "It can be beaten", False
        if self.watching:
            verdict = "Now win it yourself"
        elif self._is_part_way:
            heading, verdict = "Goal reached from part way", "Win from the start to prove it"
        elif self.assisted:
            heading, verdict = "Goal reached with the assist", "Win without it to prove it"
        else:
            self.game.profile.reload()
            best = self.draft.author_ticks
            self.draft.note_win(ticks)
            record = best is not None and ticks < best
            verdict = "Your time goes in the link"
            if best is not None and ticks > best:
                verdict = f"Your best, {clock_text(best)}, goes in the link"
        return Summary(heading, clock_text(ticks), verdict, record, [])


def _foothold(terrain: Terrain, view: Viewport, last: Point | None) -> Point | None:
    """None if the start is in view; else where play was left, or the free roof nearest the view's middle."""
    at = terrain.tiles.at

    def has_room(x: float, y: float) -> bool:
        column, row = terrain.tiles.cell(x, y - 1)
        return (
            at(column, row) not in SOLID_LETTERS + HARMFUL_LETTERS
            and at(column, row - 1) not in SOLID_LETTERS
        )

    if view.sees(*terrain.start):
        return None
    if last and view.sees(*last) and has_room(*last):
        return last
    first, end = (
        terrain.tiles.cell(view.left, view.top),
        terrain.tiles.cell(view.left + view.width, view.top + view.height),
    )
    roofs = [
        ((x + 0.5) * TILE, float(y * TILE))
        for x, y, tile in terrain.tiles.within(*first, *end)
        if tile in FLOOR_LETTERS
    ]
    return min((feet for feet in roofs if has_room(*feet)), key=partial(dist, (view.x, view.y)), default=None)
