"""The courier's sheet: one jointed body, posed for each frame. The scarf's tail is drawn live."""

from math import cos, radians, sin, tau
from typing import NamedTuple

from game.graphics.courier import FRAMES, SHEET
from game.tools.art.svg import circle, document, line, placed, polygon, rect

SHELL, SHADE, LIMB, FAR_LIMB, VISOR = "#ffffff", "#dcd7f7", "#c9c2f2", "#8f86cf", "#1d1640"
TEAL, GLOW, PARCEL, TAPE, PINK = "#35e0c8", "#9ff7ff", "#ffb347", "#ffe3a8", "#ff5c93"
Limb = tuple[float, float]  # degrees forward of straight down, for the upper and the lower part


class Stance(NamedTuple):
    lean: float = 0
    hip: float = 15  # above the ground
    leg: Limb = (8, 0)
    far_leg: Limb = (-10, -8)
    arm: Limb = (10, 50)
    far_arm: Limb = (-15, 10)
    blade: float | None = None  # its angle, when it is out
    eyes: float = 6  # how far open
    aerial: float = 0


def _stride(phase: float) -> Limb:
    thigh = 14 + 52 * sin(phase)
    return thigh, thigh - 52 - 50 * cos(phase + 0.55)


def _running(frame: int) -> Stance:
    phase = tau * frame / FRAMES["run"].stop
    swing = 62 * sin(phase)
    return Stance(
        13 + 2 * cos(2 * phase),
        14.6 - 1.5 * cos(2 * phase - 0.5),
        _stride(phase),
        _stride(phase + tau / 2),
        (-swing - 12, 70 - swing),
        (swing - 12, 70 + swing),
        aerial=-20 + 9 * sin(2 * phase),
    )


POSES = {
    "run": [_running(frame) for frame in FRAMES["run"]],
    "idle": [
        Stance(),
        Stance(1, 14.5, (13, -4), aerial=4),
        Stance(2, 14.1, (17, -8), aerial=7),
        Stance(eyes=1.4),
    ],
    "rise": [Stance(6, 16, (80, -10), (-22, -42), (-50, -20), (115, 160), aerial=-28)],
    "float": [Stance(9, 17, (68, 0), (-35, -105), (-75, -35), (85, 120), aerial=-6)],
    "fall": [
        Stance(2, 16, (38, 8), (-12, -60), (-115, -150), (105, 135), eyes=7.5, aerial=14),
        Stance(0, 16, (26, -14), (-2, -38), (-128, -165), (118, 150), eyes=7.5, aerial=6),
    ],
    "slash": [
        Stance(-6, 17, (70, -5), (-30, -90), (140, 160), (-40, 0), 165, 3.4, 12),
        Stance(16, 17, (55, -25), (-50, -100), (105, 110), (-75, -40), 105, 3.4, -22),
        Stance(24, 17, (50, -35), (-58, -110), (62, 60), (-95, -70), 55, 3.4, -32),
    ],
    "tuck": [Stance(22, 15, (105, -15), (85, -35), (50, 110), (30, 100), eyes=3.4, aerial=-40)],
    "skid": [Stance(-16, 13, (48, 40), (20, -25), (-60, -20), (70, 120), aerial=30)],
    "hurt": [Stance(-22, 16, (60, 35), (25, 0), (110, 80), (130, 110), eyes=1.4, aerial=35)],
    "cheer": [Stance(-4, 15, (16, 4), (-16, -10), (-130, -160), (125, 160), eyes=3, aerial=-8)],
}


def sheet() -> str:
    frames = []
    for name, poses in POSES.items():
        for number, pose in zip(FRAMES[name], poses, strict=True):
            frame = SHEET[number]
            frames.append(placed(frame.x + frame.anchor_x, frame.y + frame.anchor_y, posed(pose)))
    return document(
        int(SHEET.width * SHEET.columns), int(SHEET.height * -(-len(frames) // SHEET.columns)), frames
    )


def posed(pose: Stance) -> str:
    """Standing on (0, 0), facing right."""
    torso = (
        _arm(3, pose.far_arm, FAR_LIMB, None),
        rect(-14.5, -14, 10, 12, PARCEL, 2.6) + rect(-14.5, -9.4, 10, 2.6, TAPE),
        rect(-7, -16, 14, 17.5, SHADE, 6) + rect(-4.6, -16, 11.6, 15.5, SHELL, 5.5),
        placed(1, -16, head(pose.eyes, pose.aerial), turn=-pose.lean * 0.45),
        rect(-8.5, -18, 18, 5.4, TEAL, 2.7),
    )
    return placed(
        0,
        -pose.hip,
        _leg(1, pose.far_leg, FAR_LIMB, FAR_LIMB),
        _leg(-1, pose.leg, LIMB, SHELL),
        placed(0, 0, *torso, _arm(-0.5, pose.arm, LIMB, pose.blade), turn=pose.lean),
    )


def head(eyes: float, aerial: float) -> str:
    return "".join(
        (
            placed(-3, -18, line(LIMB, 1.6, 0, 0, 0, -6.5), circle(0, -7.5, 2.5, PINK), turn=aerial),
            rect(-11.5, -19, 23, 19, SHADE, 8) + rect(-9.5, -19, 21, 17, SHELL, 7.5),
            rect(-3, -14.6, 14, 10.4, VISOR, 5),
            *(rect(x, -9.4 - eyes / 2, 2.8, eyes, GLOW, min(1.4, eyes / 2)) for x in (1.4, 6)),
            circle(-7, -9, 2.3, LIMB),
        )
    )


def _joints(x: float, y: float, limb: Limb, length: float) -> tuple[float, float, float, float, float, float]:
    bend_x, bend_y = x + length * sin(radians(limb[0])), y + length * cos(radians(limb[0]))
    return (
        x,
        y,
        bend_x,
        bend_y,
        bend_x + length * sin(radians(limb[1])),
        bend_y + length * cos(radians(limb[1])),
    )


def _leg(x: float, limb: Limb, colour: str, boot: str) -> str:
    joints = _joints(x, 0, limb, 6.4)
    return line(colour, 4.4, *joints) + placed(
        *joints[4:], rect(-2.8, -2.2, 8, 4.8, boot, 2.4), turn=-limb[1] * 0.7
    )


def _arm(x: float, limb: Limb, colour: str, blade: float | None) -> str:
    joints = _joints(x, -10, limb, 5.4)
    hand = circle(*joints[4:], 2.7, colour)
    if blade is not None:
        edge = polygon(GLOW, -1.9, 2, 1.9, 2, 1.9, 20, -1.9, 25) + line(TEAL, 2, -3.4, 3, 3.4, 3)
        hand = placed(*joints[4:], edge, turn=-blade) + hand
    return line(colour, 3.8, *joints) + hand
