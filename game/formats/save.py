"""The save: settings, bests and progress. An exported one also carries its ghosts and levels."""

import re
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from game.formats.document import Fields, read_document, write_document

VERSION = 1
MAX_BYTES = 32 << 20
SWITCH = ("auto", "on", "off")
ASSISTS = ("off", "slower", "no damage", "both")
_DOCUMENT_KEY = re.compile(r"(ghost|level)\.[a-z0-9.-]{1,60}")
_DATE = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})?")


@dataclass(frozen=True, slots=True)
class Settings:
    effects: int = 80  # per cent
    music: int = 60
    touch_pad: str = "auto"
    reduced_motion: str = "auto"
    assist: str = "off"
    keys: dict[str, tuple[str, ...]] = field(
        default_factory=dict
    )  # an action that is left out has its defaults
    key_labels: dict[str, str] = field(default_factory=dict)
    scarf: str = ""  # the name of one earned in Run


class LevelBest(NamedTuple):
    ticks: int
    gems: int
    parcels: int  # one bit for each

    def merged(self, other: "LevelBest") -> "LevelBest":
        return LevelBest(
            min(self.ticks, other.ticks), max(self.gems, other.gems), self.parcels | other.parcels
        )


@dataclass(frozen=True, slots=True)
class Save:
    settings: Settings = field(default_factory=Settings)
    bests: dict[str, int] = field(default_factory=dict)
    daily: tuple[str, int] = ("", 0)  # the latest date played, and its best score
    levels: dict[str, LevelBest] = field(default_factory=dict)  # those that are won
    learnt: frozenset[str] = frozenset()  # lessons that need no more teaching
    documents: frozenset[str] = frozenset()  # the keys of ghosts, and of levels that are plain texts
    last_mode: str = ""
    times: dict[str, int] = field(default_factory=dict)  # the fewest ticks on each of the player's own levels
    dates: dict[str, str] = field(default_factory=dict)  # in an export, when each level was last changed
    assisted: dict[str, LevelBest] = field(default_factory=dict)  # wins with the assist, apart from `levels`
    parcels: dict[str, int] = field(default_factory=dict)  # found in each level, won or not, as bits

    def has_won(self, level: str) -> bool:
        return level in self.levels or level in self.assisted

    def best_text(self, name: str, old_name: str) -> str:
        """A best score, beside that of earlier rules: "300", "300 (old 450)", "old 450" or ""."""
        best, old = self.bests.get(name), self.bests.get(old_name)
        if best:
            return f"{best:,}" + (f" (old {old:,})" if old else "")
        return f"old {old:,}" if old else ""

    def gems_in(self, level: str) -> int:
        """The most in one win, with the assist or without."""
        return max((wins[level].gems for wins in (self.levels, self.assisted) if level in wins), default=0)

    def parcels_in(self, level: str) -> int:
        """One bit for each that has ever been found."""
        bits = self.parcels.get(level, 0)
        for wins in self.levels, self.assisted:
            bits |= wins[level].parcels if level in wins else 0
        return bits

    def merged(self, later: "Save") -> "Save":
        """The best of both, with the later one's settings. No order of merging loses progress."""
        bests = self.bests.copy()
        for name, score in later.bests.items():
            bests[name] = max(score, bests.get(name, 0))
        parcels = {name: bits | self.parcels.get(name, 0) for name, bits in later.parcels.items()}
        times = self.times | {name: min(t, self.times.get(name, t)) for name, t in later.times.items()}
        return Save(
            later.settings,
            bests,
            max(self.daily, later.daily),
            _best_wins(self.levels, later.levels),
            self.learnt | later.learnt,
            self.documents | later.documents,
            later.last_mode or self.last_mode,
            times,
            assisted=_best_wins(self.assisted, later.assisted),
            parcels=self.parcels | parcels,
        )


def _best_wins(one: dict[str, LevelBest], other: dict[str, LevelBest]) -> dict[str, LevelBest]:
    return one | {name: best.merged(one.get(name, best)) for name, best in other.items()}


def write_save(save: Save, contents: dict[str, str] | None = None) -> str:
    """`contents` holds the documents' texts, for an export."""
    fields = {
        "settings": asdict(save.settings),
        "bests": save.bests,
        "daily": {"date": save.daily[0], "score": save.daily[1]},
        "levels": {name: best._asdict() for name, best in save.levels.items()},
        "assisted": {name: best._asdict() for name, best in save.assisted.items()},
        "parcels": save.parcels,
        "learnt": sorted(save.learnt),
        "documents": sorted(save.documents),
        "last_mode": save.last_mode,
        "times": save.times,
        "dates": save.dates,
        "contents": contents or {},
    }
    return write_document("save", VERSION, fields)


def read_save(data: str | bytes) -> tuple[Save, dict[str, str]]:
    fields = read_document(data, "save", VERSION, MAX_BYTES)
    bests, daily, parcels, contents = map(fields.part, ("bests", "daily", "parcels", "contents"))
    times, dates = fields.part("times"), fields.part("dates")
    documents = frozenset(fields.items("documents", str)) | set(contents.values)
    if not all(map(_DOCUMENT_KEY.fullmatch, documents)):
        raise fields.damaged("documents", "names something that is not a ghost or a level")
    if not _DATE.fullmatch(date := daily.get("date", str, "")):
        raise daily.damaged("date", "is not a date such as 2026-12-25")
    save = Save(
        _read_settings(fields.part("settings")),
        {name: bests.number(name) for name in bests.values},
        (date, daily.number("score", default=0)),
        _read_wins(fields.part("levels")),
        frozenset(fields.items("learnt", str)),
        documents,
        fields.get("last_mode", str, ""),
        {name: times.number(name) for name in times.values},
        {key: dates.get(key, str) for key in dates.values},
        _read_wins(fields.part("assisted")),
        {name: parcels.number(name) for name in parcels.values},
    )
    return save, {key: contents.get(key, str) for key in contents.values}


def salvage_keys(damaged: str) -> frozenset[str]:
    """The ghosts and levels that a save which cannot be read still names."""
    return frozenset(found[0][1:-1] for found in re.finditer(f'"{_DOCUMENT_KEY.pattern}"', damaged))


def _read_wins(fields: Fields) -> dict[str, LevelBest]:
    return {name: LevelBest(*map(fields.part(name).number, LevelBest._fields)) for name in fields.values}


def _read_settings(fields: Fields) -> Settings:
    usual, keys, labels = Settings(), fields.part("keys"), fields.part("key_labels")
    return Settings(
        fields.number("effects", 0, 100, usual.effects),
        fields.number("music", 0, 100, usual.music),
        fields.choice("touch_pad", SWITCH, usual.touch_pad),
        fields.choice("reduced_motion", SWITCH, usual.reduced_motion),
        fields.choice("assist", ASSISTS, usual.assist),
        {action: tuple(keys.items(action, str)) for action in keys.values},
        {code: labels.get(code, str) for code in labels.values},
        fields.get("scarf", str, usual.scarf),
    )
