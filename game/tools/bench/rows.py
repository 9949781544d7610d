"""The benchmark's rows by name, and running some of them."""

import os
import platform
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache

from game.tools.bench import crowd_rows, in_page, keeping_up, loading, native, saving
from game.tools.bench.browser import Chromium, Tab, chromium
from game.tools.bench.in_page import Effort
from game.tools.bench.results import Report, Speed, Verdict
from game.tools.bench.stretches import MODES, busiest

IN_PAGE = (
    "field",
    *MODES,
    "keeping-up",
    "crowds",
    "crowds-peers",
    "batch",
    "examples",
    "start-up",
    "playground",
    "download",
)
ROWS = (*IN_PAGE, "window", "level-size", "saving", "memory")


def measure(rows: Sequence[str], effort: Effort, begin_row: Callable[[str], object]) -> Report:
    results = Report(
        {
            "system": f"{platform.system()} {platform.machine()}",
            "cores": os.cpu_count(),
            "python": platform.python_version(),
            **effort._asdict(),
        }
    )
    stretch_of = cache(lambda mode: busiest(mode, keeping_up.SETTLING_TICKS + effort.ticks))

    def keep(found: Sequence[Speed | Verdict]) -> None:
        results.speeds += [each for each in found if isinstance(each, Speed)]
        results.verdicts += [each for each in found if isinstance(each, Verdict)]

    def in_browser(browser: Chromium, floor: Callable[[], Tab], row: str) -> Sequence[Speed | Verdict]:
        if row == "field":
            return in_page.depth_field(browser, effort)
        if row in MODES:
            return in_page.play(browser, stretch_of(row), floor(), effort)
        if row == "keeping-up":
            return [each for mode in MODES for each in keeping_up.in_page(browser, stretch_of(mode), effort)]
        if row == "crowds":
            return crowd_rows.in_page(browser, effort)
        if row == "playground":
            return loading.playground_start(browser, effort)
        if row == "batch":
            return crowd_rows.batch(browser, effort)
        if row == "examples":
            return crowd_rows.examples(browser, effort)
        if row == "crowds-peers":
            return crowd_rows.beside_peers(browser, effort)
        return loading.start_up(browser, effort) if row == "start-up" else loading.download(browser)

    def natively(row: str) -> Sequence[Speed | Verdict]:
        if row == "window":
            return [each for mode in MODES for each in keeping_up.in_window(stretch_of(mode), effort)]
        if row == "saving":
            return saving.small_change(effort)
        return native.level_size(effort) if row == "level-size" else native.memory()

    if paged := [row for row in IN_PAGE if row in rows]:
        with chromium() as browser, ExitStack() as tabs:
            floor = cache(lambda: tabs.enter_context(in_page.open_floor(browser)))
            results.machine |= browser.describe()
            for row in paged:
                begin_row(row)
                keep(in_browser(browser, floor, row))
    for row in (row for row in ROWS if row in rows and row not in paged):
        begin_row(row)
        keep(natively(row))
    return results
