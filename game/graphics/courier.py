"""The courier as it is seen: its pose, its scarf, squash and stretch, and the blade's arc."""

from math import cos, hypot, inf, pi, sin, tau

from game.play.courier import BLADE_AHEAD, HEIGHT, TUNING
from skykit import EASINGS, Animation, Body, DrawList, Playhead, Sheet, Squash, World

SHEET = Sheet("courier", 96, 96, 7, anchor=(40, 80))
FRAMES = {
    "run": range(12),
    "idle": range(12, 16),
    "rise": range(16, 17),
    "float": range(17, 18),
    "fall": range(18, 20),
    "slash": range(20, 23),
    "tuck": range(23, 24),
    "skid": range(24, 25),
    "hurt": range(25, 26),
    "cheer": range(26, 27),
}
_ANIMATIONS = {name: Animation(SHEET, frames, 90) for name, frames in FRAMES.items()} | {
    "idle": Animation(SHEET, (12, 13, 14, 13) * 3 + (15,), 170),
    "slash": Animation(SHEET, (20, 21, 21, 22, 22, 22, 22, 22, 22, 22), 26),
}
SCARF, GHOST = 0x35E0C8, 0xBFE9FF
SLASH_TIME, FLIP_TIME = 0.2, 0.36  # s
_LONG_AGO = 9.0  # s
_STRIDE = 118.0  # px covered by one turn of the run cycle
SCARF_LINKS, _LINK = 8, 5.6
_SCARF_NECK, _SCARF_TIP = (2.4, 3.3, 3.6), (1.3, 2.2, 2.9, 3.4, 3.6)  # half its width, from each end


def feet_at(world: World, entity: int, blend: float) -> tuple[float, float]:
    """Where a figure's feet are drawn, between two ticks."""
    x, y = world.drawn_at(entity, blend)
    return x, y + world.get(entity, Body).height / 2


class CourierSprite:
    def __init__(self) -> None:
        self.x = self.y = 0.0  # its feet
        self.facing = 1
        self.squash = Squash()
        self.pose: str | None = None  # overrides the one that its motion suggests
        self.footfall = False  # whether a foot came down in the last `follow`
        self.wash = (0, 0.0)  # the colour of the light on it, and how much of that it takes
        self.scarf_links = SCARF_LINKS
        self.scarf_bands: tuple[int, ...] = ()  # the colours that follow its own, toward the tip
        self._playhead = Playhead(animation=_ANIMATIONS["idle"])
        self._since_slash = self._since_cut = _LONG_AGO
        self._seconds = 0.0
        self._scarf: list[tuple[float, float]] = []

    def slash(self) -> None:
        self._since_slash = 0.0

    def flip(self) -> None:
        """After a cut: show the blade already through the cube, for the freeze, and then somersault."""
        self._since_slash, self._since_cut = 0.05, 0.0

    def follow(self, x: float, y: float, vx: float, vy: float, grounded: bool, seconds: float) -> None:
        if abs(x - self.x) + abs(y - self.y) > 200:
            self._scarf = []
        self.x, self.y = x, y
        self._seconds += seconds
        self._since_slash += seconds
        self._since_cut = _LONG_AGO if grounded else self._since_cut + seconds
        self.squash.relax(seconds)
        pose, step_before = self.pose or self._pose_for(vx, vy, grounded), self._playhead.count // 6
        delay = 1000 * _STRIDE / len(FRAMES["run"]) / max(abs(vx), 150) if pose == "run" else None
        self._playhead.play(_ANIMATIONS[pose], seconds * 1000, delay)
        self.footfall = pose == "run" and self._playhead.count // 6 != step_before
        self._trail_scarf(abs(vx), seconds, y - 3 if grounded else inf)

    def draw(self, out: DrawList, *, ghost: bool = False, alpha: float = 1.0) -> None:
        animation = self._playhead.animation
        if animation is None or not self._scarf:
            return
        self._draw_scarf(out, (GHOST,) if ghost else (SCARF, *self.scarf_bands), alpha)
        angle, middle = self._flip_angle(), HEIGHT * 0.6
        out.picture(
            animation.pictures[self._playhead.count],
            self.x - sin(angle) * middle,
            self.y + (cos(angle) - 1) * middle,
            scale_x=self.facing * self.squash.x,
            scale_y=self.squash.y,
            angle=angle,
            alpha=alpha,
            wash=GHOST if ghost else self.wash[0],
            wash_amount=0.7 if ghost else self.wash[1],
        )
        if self._since_slash < SLASH_TIME:
            self._draw_arc(out, self._since_slash / SLASH_TIME)

    def _pose_for(self, vx: float, vy: float, grounded: bool) -> str:
        if self._flip_angle():
            return "tuck"
        if self._since_slash < SLASH_TIME:
            return "slash"
        if grounded:
            return "skid" if vx * self.facing < -20 else "run" if abs(vx) > 10 else "idle"
        return "rise" if vy < -170 else "float" if vy < TUNING.fall_speed * 0.4 else "fall"

    def _flip_angle(self) -> float:
        progress = (self._since_cut - 0.08) / FLIP_TIME
        return self.facing * tau * EASINGS["easeOutQuad"](progress) if 0 < progress < 0.9 else 0.0

    def _trail_scarf(self, speed: float, seconds: float, floor: float) -> None:
        """Each link is pulled after the one before it, sags a little and flutters in the wind."""
        angle, reach = self._flip_angle(), 29.5 * self.squash.y - HEIGHT * 0.6
        lean = self.facing * (min(speed / 90, 2.5) - 4)
        x, y = self.x + lean * cos(angle) + sin(angle) * reach, self.y - HEIGHT * 0.6 - cos(angle) * reach
        links = [(x, y)]
        old = self._scarf or [(x - self.facing * _LINK * link, y) for link in range(self.scarf_links)]
        if seconds:  # it grows or shrinks by a link a frame
            old = [*old, old[-1]][: max(self.scarf_links, len(old) - 1)]
        for link, (link_x, link_y) in enumerate(old[1:], 1):
            flutter = sin(self._seconds * (17 if speed > 50 else 9) - link * 0.95) * (50 + speed * 0.5)
            gap_x = link_x - x - self.facing * 110 * seconds
            gap_y = link_y - y + (38 + flutter * min(1.3, link / SCARF_LINKS)) * seconds
            pull = min(1.0, _LINK / (hypot(gap_x, gap_y) or 1))
            x, y = x + gap_x * pull, min(floor, y + gap_y * pull)
            links.append((x, y))
        self._scarf = links

    def _draw_scarf(self, out: DrawList, colours: tuple[int, ...], alpha: float) -> None:
        count = len(self._scarf) - 1
        upper: list[float] = []
        lower: list[float] = []
        for link, ((x, y), (next_x, next_y)) in enumerate(zip(self._scarf, self._scarf[1:], strict=False)):
            half = min(_SCARF_NECK[min(link, 2)], _SCARF_TIP[min(count - 1 - link, 4)])
            half /= hypot(next_x - x, next_y - y) or 1
            across_x, across_y = (y - next_y) * half, (next_x - x) * half
            upper += (x + across_x, y + across_y)
            lower[:0] = (x - across_x, y - across_y)
        for band, colour in enumerate(colours):  # each runs to the tip, over the one before
            start = 2 * (count * band // len(colours))
            out.polygon([*upper[start:], *self._scarf[-1], *lower[: len(lower) - start]], colour, alpha)

    def _draw_arc(self, out: DrawList, progress: float) -> None:
        """A crescent that sweeps from overhead to underfoot and thins away."""
        start = -1.75 + 2.3 * progress * progress
        end = -0.4 + 2.0 * EASINGS["easeOutCubic"](progress * 2.5)
        x, y = self.x + self.facing * (BLADE_AHEAD - 6), self.y - HEIGHT * 0.6
        for thickness, colour, alpha in ((22, SCARF, 0.45), (11, 0xFFFFFF, 1.0)):
            outer: list[float] = []
            inner: list[float] = []
            for step in range(15):
                angle = start + (end - start) * step / 14
                inside = 54 - thickness * (1 - progress) * sin(pi * (step / 14) ** 1.4)
                outer += (x + self.facing * cos(angle) * 54, y + sin(angle) * 50)
                inner[:0] = (x + self.facing * cos(angle) * inside, y + sin(angle) * (inside - 4))
            out.polygon(outer + inner, colour, alpha * min(1.0, 2.5 * (1 - progress)))
