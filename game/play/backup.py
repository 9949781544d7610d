"""A whole profile as one file, and the way back in."""

import re
from dataclasses import replace
from zlib import crc32

from game.formats.replay import read_replay, write_replay
from game.formats.save import MAX_BYTES, Save, read_save, write_save
from game.play.journey.campaign import LEVELS
from game.play.profile import GHOST, LEVEL, Profile
from game.play.settings import choices
from skykit import Document, FormatError

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9]{2}:[0-9]{2})?")


def export_profile(profile: Profile) -> bytes:
    """With what is still unsaved, and without the bin. Raises FormatError if it could not be imported."""
    profile.reload()
    named = {key.removeprefix(GHOST) for key in profile.save.documents if key.startswith(GHOST)}
    ghosts = {slot: profile.ghost(slot) for slot in sorted(named | {"daily", "daily-2", *LEVELS})}
    contents = {GHOST + slot: write_replay(ghost) for slot, ghost in ghosts.items() if ghost}
    dates = {}
    for number, level in enumerate(reversed(profile.store.all()), 1):
        text = level.text
        key = f"{LEVEL}{number:05}-{crc32(text.encode(errors='replace')):08x}"
        contents[key], dates[key] = text, level.date
    data = write_save(replace(profile.save, documents=frozenset(contents), dates=dates), contents).encode()
    if len(data) > MAX_BYTES:
        raise FormatError(
            f"This is over {MAX_BYTES >> 20} MB. Save your largest levels as files, and delete them here."
        )
    return data


def import_profile(profile: Profile, data: bytes) -> list[tuple[Document, bool]]:
    """Merge an exported file in, replacing nothing. Gives each of its levels, and whether it is new here.

    The device keeps its settings, and the file's wait in `profile.imported_settings`. A `FormatError`
    changes nothing.
    """
    imported, texts = read_save(data)
    ghosts = {key.removeprefix(GHOST): read_replay(texts[key]) for key in texts if key.startswith(GHOST)}
    progress = set(Save.__match_args__) - {"settings", "documents", "dates"}
    profile.achieve(**{name: getattr(imported, name) for name in progress})
    profile.imported_settings = choices(imported.settings, profile.default_keys)
    if (scarf := profile.imported_settings.pop("scarf", "")) and not profile.save.settings.scarf:
        profile.change_settings(scarf=scarf)  # it was won, and suits any device
    for slot, ghost in ghosts.items():
        profile.offer_ghost(slot, ghost)
    dates = {key: date for key, date in imported.dates.items() if _DATE.fullmatch(date)}
    return profile.store.take_in(
        (text, dates.get(key, "")) for key, text in texts.items() if key.startswith(LEVEL)
    )
