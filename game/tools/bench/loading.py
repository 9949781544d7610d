"""The rows for how soon play begins, and how much must be downloaded first."""

import gzip
from statistics import median

from game.project import PROJECT
from game.tools.bench import crowd_rows
from game.tools.bench.browser import Chromium
from game.tools.bench.in_page import Effort
from game.tools.bench.results import Verdict
from game.tools.bench.stretches import LAPTOP
from skykit.tools.contents.sources import game_tree
from skykit.tools.playground.build import playground

NEW_WINDOW_SECONDS = 1.2  # Chromium is busy with a new window for about this long, whatever it shows
_HAS_TICKED = 'document.getElementById("time")?.max > 1'
_KEPT = "navigator.serviceWorker.ready.then(() => new Promise((resume) => setTimeout(resume, 500)))"


def start_up(chromium: Chromium, effort: Effort) -> list[Verdict]:
    """From the address to the first frame of `run`, with the files on this machine."""
    first, returning, stock = [], [], []
    for _ in range(3 * effort.runs):  # each is one sample, where a run of frames is many
        with chromium.open("?scene=run", LAPTOP, NEW_WINDOW_SECONDS, worker=True) as tab:
            first.append(tab.start["ms"] / 1000)
            tab.page.evaluate(_KEPT)
            tab.come_back()
            returning.append(tab.start["ms"] / 1000)
        with chromium.open("bench/?contender=stock", LAPTOP, NEW_WINDOW_SECONDS) as tab:
            stock.append(tab.start["ms"] / 1000)
    return [
        _against_stock("first start", first, stock, 0.7),
        _against_stock("returning start", returning, stock, 0.4),
    ]


def playground_start(chromium: Chromium, effort: Effort) -> list[Verdict]:
    """From the address to the first tick of the example that a newcomer gets."""
    chromium.site |= playground(PROJECT, game_tree(PROJECT))
    ours, stock = [], []
    for _ in range(3 * effort.runs):
        ours.append(chromium.seconds_until("make/", LAPTOP, NEW_WINDOW_SECONDS, _HAS_TICKED))
        with chromium.open("bench/?contender=stock", LAPTOP, NEW_WINDOW_SECONDS) as tab:
            stock.append(tab.start["ms"] / 1000)
    return [_against_stock("the playground's first start", ours, stock, 1.2)]


def _against_stock(work: str, seconds: list[float], stock: list[float], most: float) -> Verdict:
    ratio = median(seconds) / median(stock)
    measured = f"{ratio:.2f}x: {median(seconds):.2f} s against {median(stock):.2f}"
    return Verdict(work, f"{most}x stock Pyodide's", measured, ratio, ratio <= most)


def download(chromium: Chromium) -> list[Verdict]:
    def until_playable(folder: str, query: str = "") -> set[str]:
        with chromium.open(folder + query, LAPTOP) as tab:
            return {f"{folder}index.html", *tab.start["paths"]}

    chromium.site |= {f"new/{name}": data for name, data in crowd_rows.built("starter").items()}
    verdicts = []
    for what, names, most in (
        ("until playable", until_playable("", "?scene=run"), 5.2),
        ("for a new project", until_playable("new/"), 4.78),
        ("of sound, afterwards", {name for name in chromium.site if name.startswith("sound/")}, 1.5),
    ):
        size = sum(len(gzip.compress(chromium.site[name], 6)) for name in names) / 1e6
        measured = f"{size:.2f} MB in {len(names)} files"
        verdicts.append(Verdict("download, gzip", f"{most} MB {what}", measured, size, size <= most))
    return verdicts
