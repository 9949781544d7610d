"""The card at the end of a run. It stands to one side, so that the fall can be seen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.formats.replay import Recording
from game.play.run import records
from game.play.run.components import Tally
from game.play.run.course.route import day_of
from game.play.run.rules import VERSION
from game.scenes.game import Game
from game.scenes.menus.results import Results, Summary, side_button
from game.scenes.run.challenges import share
from game.scenes.run.drawing.badges import draw_scarf, draw_stamps
from game.scenes.run.drawing.sky import district_name
from game.scenes.run.rival import Rival
from game.scenes.style import EDGE, FINGER, GOLD, MIST, VIOLET, WHITE
from skykit import DrawList

_WIDTH, _INSET = 344.0, 12.0
_HEAD, _FACTS, _STAMPS, _GOAL, _BUTTONS = 104.0, 46.0, 60.0, 52.0, 77.0  # the heights of its rows


class RunReport(NamedTuple):
    recording: Recording  # with the result that was played, whatever its file said
    tally: Tally
    best: int  # before this run
    advice: str
    goal: records.Goal | None  # still to be met
    earned: tuple[records.Goal, ...]  # the goals that this run met
    rival: Rival | None  # if it was a race
    watched: bool
    is_own: bool
    is_stamped: bool  # it is a Daily that was begun on its day


class RunResults(Results):
    inset, rise = _INSET, 0
    head = ((20, 15), (53, 44), (88, 17))

    def __init__(self, game: Game, report: RunReport, go_on: Callable[[], None]) -> None:
        recording = report.recording
        super().__init__(game, _summary(report), recording, go_on, delay_ms=150)
        self.report_of_run = report
        send = partial(share, game, recording, report.tally, is_own=report.is_own)
        self.side_buttons.insert(0, side_button(game, "Share", "link", send))
        self._day = day_of(recording.setup) if report.is_stamped else None
        self._rows: dict[Callable[[DrawList, float, float], None], float] = {}

    @property
    def clear_area(self) -> tuple[float, float, float, float]:
        """The part of the screen that it leaves uncovered."""
        left, top, right, bottom = self.game.ui.safe
        x, y, _, _ = self.box
        return (left, top, right, y) if bottom - top > right - left else (left, top, x, bottom)

    def layout(self) -> None:
        left, top, right, bottom = self.game.ui.safe
        tall = bottom - top > right - left
        width = min(right - left - _INSET, _WIDTH)
        room = (bottom - top) * 0.66 if tall else bottom - top - _INSET
        self._rows = self._rows_for(room)
        height = _HEAD + sum(self._rows.values()) + _BUTTONS
        x = (left + right - width) / 2 if tall else min(right - EDGE, (left + right) / 2 + 460) - width
        y = bottom - EDGE - height if tall else (top + bottom - height) / 2
        self.box = (x, y, width, height)

        step, row_y = FINGER + 4, y + height - _BUTTONS + 4
        wide = width - 2 * _INSET - len(self.side_buttons) * step - 4
        self._add_buttons(row_y, wide, x + _INSET + wide + 8, row_y, step)

    def _draw_body(self, out: DrawList, y: float, alpha: float) -> None:
        y += _HEAD
        for draw_row, row_height in self._rows.items():
            draw_row(out, y, alpha)
            y += row_height
        self._draw_captions(out, 12)

    def _rows_for(self, room: float) -> dict[Callable[[DrawList, float, float], None], float]:
        """On a short screen the facts give way to the stamps and the goal."""
        rows: dict[Callable[[DrawList, float, float], None], float] = {}
        if self._day:
            rows[self._draw_week] = _STAMPS
        if self.report_of_run.goal or self.report_of_run.earned:
            rows[self._draw_goal] = _GOAL
        fits = _HEAD + _FACTS + sum(rows.values()) + _BUTTONS <= room
        return {self._draw_facts: _FACTS, **rows} if fits else rows

    def _draw_facts(self, out: DrawList, y: float, alpha: float) -> None:
        self._draw_columns(out, y + 12, 19, y + 31, 12, alpha)

    def _draw_week(self, out: DrawList, y: float, alpha: float) -> None:
        assert self._day
        x, _, width, _ = self.box
        save = self.game.profile.save
        week = records.stamps(save, self._day)
        draw_stamps(out, week, self._day.weekday(), x + _INSET, y + 19, width - 2 * _INSET, alpha)
        won, held = records.medal_for(self.report_of_run.tally), records.medal_of(save, self._day) or 0
        text = _medal_news(won, max(won, held))
        self._centred(out, text, y + 48, 13, GOLD if won >= max(1, held) else MIST, alpha)

    def _draw_goal(self, out: DrawList, y: float, alpha: float) -> None:
        report = self.report_of_run
        goal, earned = report.goal, report.earned
        pictured = earned[-1] if earned else goal
        assert pictured
        x, width = self.box[0] + _INSET, self.box[2] - 2 * _INSET
        out.rect(x, y + 2, width, 46, VIOLET, 0.4 * alpha, radius=14)
        seconds = 0 if self.game.reduced_motion else self._age_ms / 1000
        draw_scarf(out, pictured.bands, x + 14, y + 25, seconds, alpha)
        if earned:
            lines = _scarf_news(earned), f"Next: {goal.task}" if goal else "That is every scarf"
        else:
            lines = pictured.task, f"in one run, for the {pictured.scarf} scarf"
            progress = f"{pictured.count(report.tally)}/{pictured.needed}"
            out.text(progress, x + width - 10, y + 16, 14, GOLD, alpha, 1)
        room = width - 70 - (8 if earned else 52)
        size = min(15.0, 15 * room / self.game.measure(lines[0], 15))
        out.text(lines[0], x + 70, y + 16, size, GOLD if earned else WHITE, alpha)
        out.text(lines[1], x + 70, y + 35, 12, MIST, alpha)


def _medal_news(won: int, held: int) -> str:
    """`won` is this run's medal, and `held` the day's best."""
    name = records.MEDALS[held]
    if held == len(records.MEDAL_TASKS):
        return "Gold: every parcel delivered" if won == held else "You won gold in an earlier run"
    news = "" if not held else f"{name.title()} won! " if won == held else f"Earlier: {name}. "
    return f"{news}For {records.MEDALS[held + 1]}, {records.MEDAL_TASKS[held]}"


def _scarf_news(earned: tuple[records.Goal, ...]) -> str:
    if len(earned) == 2:
        return f"{earned[0].scarf} and {earned[1].scarf} scarves!"
    return f"{earned[0].scarf} scarf earned!" if len(earned) == 1 else f"{len(earned)} scarves earned!"


def _summary(report: RunReport) -> Summary:
    recording, tally = report.recording, report.tally
    record = recording.score > report.best > 0 and not report.watched
    facts = {"Metres": tally.metres, "Best chain": tally.best_chain}
    if recording.rules == VERSION:
        facts |= {"Perfects": tally.perfects, "Parcels": tally.parcels}
    values = [(name, f"{value:,}") for name, value in facts.items()]
    return Summary(_heading(report, record), f"{recording.score:,}", _verdict(report), record, values)


def _verdict(report: RunReport) -> str:
    outcome = report.recording.outcome
    if outcome == "won":
        return "Delivered by dawn" if report.is_own else "They delivered by dawn"
    if report.advice and not report.watched:
        return report.advice
    who = "You" if report.is_own else "They"
    return f"{who} {'fell' if outcome == 'lost' else 'stopped'} in {district_name(report.tally.postboxes)}"


def _heading(report: RunReport, record: bool) -> str:
    recording = report.recording
    course = records.course_name(recording.setup, recording.rules)
    if report.watched:
        return course
    if report.rival:
        lead = recording.score - report.rival.final_score
        rival = "your rival" if report.rival.name == "Rival" else report.rival.name.lower()
        return f"{abs(lead):,} {'ahead of' if lead > 0 else 'behind'} {rival}" if lead else "A dead heat"
    if recording.setup.variant == "daily":
        return f"New best! {course}" if record else course
    return "New best!" if record else f"Your best is {report.best:,}" if report.best else "Score"
