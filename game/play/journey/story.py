"""Which scene of the Journey's story a player is due to see. `Save.learnt` holds those that were shown."""

from game.formats.save import Save
from game.play.journey.campaign import LEVELS

FINALE = "dawn"
# The last win cannot say whether the finale is still to come, since an older save has that win too.
FINALE_EARNED = "story.earned"
_OPENINGS = {"1-1": "dusk", "2-1": "rain", "3-1": "climb"}  # by the level that each leads to


def seen_name(chapter: str) -> str:
    return f"story.{chapter}"


def chapter_before(level: str, save: Save) -> str | None:
    """None for a player who has seen it, or who has won or found anything from that level on."""
    chapter = _OPENINGS.get(level)
    if chapter is None or seen_name(chapter) in save.learnt:
        return None
    is_past = any(save.has_won(each) or save.parcels_in(each) for each in LEVELS[LEVELS.index(level) :])
    return None if is_past else chapter


def chapter_at_the_end(save: Save) -> str | None:
    return FINALE if FINALE_EARNED in save.learnt and seen_name(FINALE) not in save.learnt else None
