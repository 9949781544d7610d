"""The assist is input, as two more held bits. So it acts at once, and a recording shows when it was on."""

from game.formats.replay import Recording

NO_DAMAGE, SLOWER = 64, 128
ASSIST_BITS = {"off": 0, "slower": SLOWER, "no damage": NO_DAMAGE, "both": SLOWER | NO_DAMAGE}  # by setting
UNBREAKABLE = "no damage"  # the variant in which a whole game is played so, as in the first release


def is_assisted(recording: Recording) -> bool:
    return UNBREAKABLE in recording.setup.variant or any(
        controls.held & (NO_DAMAGE | SLOWER) for controls in recording.controls()
    )
