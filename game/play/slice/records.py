"""Where the slicer's best scores are in the save."""

from game.formats.save import Save
from game.play.slice.rules import VERSION


def mode_name(variant: str) -> str:
    return "casual" if variant == "casual" else "slice"


def best_name(variant: str, rules: int = VERSION) -> str:
    """The first two rules paid for every nudge, so their scores do not compare with later ones."""
    return mode_name(variant) if rules <= 2 else f"{mode_name(variant)}-{rules}"


def best_text(save: Save, variant: str) -> str:
    """Such as "300 (old 450)", or "" if there is no best."""
    return save.best_text(best_name(variant), best_name(variant, 2))
