"""A run's HUD: the score, the chain, the rescue cube, the way to dawn, and announcements."""

from game.graphics.cubes import draw_block, turned
from game.play.modes import Result
from game.play.run.components import Tally
from game.play.run.course.route import DISTRICTS
from game.play.run.scoring import CUTS_A_STEP, RESCUE_PERFECTS, TOP_MULTIPLIER
from game.scenes.game import Game
from game.scenes.style import EDGE, GOLD, MIST, NIGHT, TEAL, WHITE, draw_best, draw_counter, shadowed_text
from skykit import EASINGS, DrawList, World

_BANNER_SECONDS, _PULSE_SECONDS = 1.8, 0.25
_DISTRICT_COLOURS = (0xFF93B0, 0x67D7F0, 0xFFE3A0)


class RunHud:
    def __init__(self, game: Game, world: World) -> None:
        self._game, self._world = game, world
        self._banner, self._banner_age = ("", ""), _BANNER_SECONDS
        self._multiplier, self._pulse_age = 1, _PULSE_SECONDS
        self._seconds = 0.0

    def announce(self, title: str, line: str = "") -> None:
        self._banner, self._banner_age = (title, line), 0.0

    def animate(self, seconds: float) -> None:
        self._seconds += seconds
        self._banner_age += seconds
        self._pulse_age += seconds
        multiplier = self._world.single(Tally).multiplier
        if multiplier > self._multiplier:
            self._pulse_age = 0.0
        self._multiplier = multiplier

    def draw(
        self, out: DrawList, best: int, passed: float, rival: tuple[str, int] | None, *, is_live: bool
    ) -> None:
        """`passed` is in districts. `rival` is a ghost's name, and its score so far. A replay is not live."""
        left, top, right, _ = self._game.ui.safe
        score, tally = self._world.single(Result).score, self._world.single(Tally)
        self._draw_way(out, left + EDGE, top + 4, right - left - 2 * EDGE, passed, tally.postboxes)
        x, y = left + EDGE, top + EDGE + 22
        width = draw_counter(out, f"{score:02}", x, y, 28, GOLD if is_live and score > best > 0 else WHITE)
        if tally.chain:
            self._draw_chain(out, x + width + 8, y, tally)
        y += 38
        if tally.charge:
            self._draw_charge(out, x, y, tally.charge)
            y += 26
        draw_best(out, best, x, y)
        if rival:
            name, so_far = rival
            text = f"{name} at this point: {so_far:,}"
            shadowed_text(
                out, text, x + 12, y + (20 if best else 0), 14, TEAL if score > so_far else MIST, align=0
            )

    @property
    def has_banner(self) -> bool:
        return self._banner_age < _BANNER_SECONDS

    def draw_banner(self, out: DrawList, y: float) -> None:
        if not self.has_banner:
            return
        left, _, right, _ = self._game.ui.safe
        alpha = min(1.0, self._banner_age / 0.2, (_BANNER_SECONDS - self._banner_age) / 0.4)
        title, line = self._banner
        width = max(self._game.measure(title, 26), self._game.measure(line, 15)) + 44
        middle, height = (left + right) / 2, 62 if line else 46
        y += 10 * (1 - EASINGS["easeOutCubic"](self._banner_age / 0.3))
        out.rect(middle - width / 2, y - height / 2, width, height, NIGHT, 0.8 * alpha, radius=20)
        out.text(title, middle, y - (10 if line else 0), 26, GOLD, alpha, 0.5)
        if line:
            out.text(line, middle, y + 16, 15, WHITE, alpha, 0.5)

    def _draw_way(
        self, out: DrawList, x: float, y: float, width: float, passed: float, postboxes: int
    ) -> None:
        """A bar for each district of this night, which fills only when its postbox is reached."""
        first = (postboxes - 1 if self._world.single(Result).outcome == "won" else postboxes) // DISTRICTS
        each = (width - 6 * (DISTRICTS - 1)) / DISTRICTS
        for place, colour in enumerate(_DISTRICT_COLOURS):
            district = first * DISTRICTS + place
            done = (
                1.0 if district < postboxes else min(0.97, passed - district) if district == postboxes else 0
            )
            left = x + place * (each + 6)
            out.rect(left, y, each, 4, colour, 0.28, radius=2)
            if each * done > 4:
                out.rect(left, y, each * done, 4, colour, radius=2)
            if district == postboxes:
                out.circle(left + max(2, each * done), y + 2, 4, WHITE)

    def _draw_chain(self, out: DrawList, x: float, y: float, tally: Tally) -> None:
        """The multiplier, over a pip for each cut toward the next."""
        at_top = tally.multiplier == TOP_MULTIPLIER
        grow = 1 + 0.35 * max(0.0, 1 - self._pulse_age / _PULSE_SECONDS)
        out.rect(x, y - 22, 58, 44, GOLD if at_top else NIGHT, 1.0 if at_top else 0.7, radius=22)
        ink = NIGHT if at_top else GOLD
        out.text(f"x{tally.multiplier}", x + 29, y - (0 if at_top else 4), 23 * grow, ink, 1, 0.5)
        for pip in range(0 if at_top else CUTS_A_STEP):
            lit = pip < tally.chain % CUTS_A_STEP
            out.circle(x + 29 + 9 * (pip - (CUTS_A_STEP - 1) / 2), y + 13, 2.8, GOLD, 1.0 if lit else 0.3)

    def _draw_charge(self, out: DrawList, x: float, y: float, charge: int) -> None:
        ready = charge == RESCUE_PERFECTS
        out.rect(x, y - 11, 118, 22, NIGHT, 0.7, radius=11)
        draw_block(out, x + 14, y, turned(0.6, 0.7 + (2 * self._seconds if ready else 0)), 10, TEAL)
        if ready:
            out.text("Rescue ready", x + 27, y, 13, TEAL)
            return
        for pip in range(RESCUE_PERFECTS):
            out.rect(x + 27 + 8.2 * pip, y - 4, 6, 8, TEAL, 1.0 if pip < charge else 0.22, radius=2)
