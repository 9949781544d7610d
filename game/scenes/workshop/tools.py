"""What a tap or a drag on the level does, for each tool and each choice from the palette."""

from dataclasses import replace
from math import ceil, floor

from game.formats.level import EMPTY, TILE, Level, Thing
from game.formats.sky import read_level, write_level
from game.scenes.workshop.editing import clips, edits
from game.scenes.workshop.editing.draft import Draft
from game.scenes.workshop.editing.edits import Area, Cell
from game.scenes.workshop.editing.selection import Selection

PLATFORM, SIGN = "platform", "sign"  # choices that are objects rather than tiles


class Toolbox:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.selection: Selection | None = None
        self.marquee: Area | None = None
        self.platform: Thing | None = None  # the one last placed, routed or selected, for its card
        self._before = self._known = draft.level
        self._first = self._last = (0, 0)
        self._carrying = False
        self._first_corner = (0, 0)  # of the selection that is being carried

    @property
    def pans(self) -> bool:
        tool = self.draft.tool
        return tool == "hand" or (tool != "select" and self.draft.choice in (None, SIGN))

    def let_go(self) -> None:
        self.selection = self.platform = None

    def follow(self) -> bool:
        """Let go if something else has changed the level, as Undo does. Returns whether it had to."""
        stale = self._known is not self.draft.level and bool(self.selection or self.platform)
        if stale:
            self.let_go()
        return stale

    def hold(self, platform: Thing) -> None:
        self.selection, self.platform, self._known = None, platform, self.draft.level

    def tap(self, cell: Cell) -> None:
        draft, choice, had_selection = self.draft, self.draft.choice, self.selection is not None
        self.let_go()
        if draft.tool == "select":
            if not had_selection:
                self._select_at(cell)
        elif draft.tool == "hand" or choice is None or edits.tile_in(draft.level, cell) is None:
            return
        elif choice == PLATFORM:
            old = edits.thing_at(draft.level, cell, PLATFORM)
            self.platform = None if old else edits.platform_on(cell)
            self._commit(edits.swap_thing(draft.level, old, self.platform))
        elif choice != SIGN:
            self._commit(edits.tap(draft.level, cell, choice))

    def write_sign(self, cell: Cell, text: str) -> None:
        """A sign that is there keeps its place and its other properties."""
        old = edits.thing_at(self.draft.level, cell, SIGN)
        sign = old or Thing(SIGN, cell[0] * TILE, cell[1] * TILE)
        sign = replace(sign, properties=sign.properties | {"text": text})
        self._commit(edits.swap_thing(self.draft.level, old, sign if text else None))

    def begin(self, cell: Cell) -> None:
        self._before, self._first, self._last = self.draft.level, cell, cell
        self._carrying = bool(self.selection and self.selection.area.holds(*cell))
        if self._carrying and self.selection:
            self._first_corner = self.selection.corner
        else:
            self.let_go()
            self._apply(cell, cell)

    def drag(self, cell: Cell) -> None:
        last, self._last = self._last, cell
        if cell != last:
            self._apply(last, cell)

    def end(self) -> None:
        self._commit(self.draft.level)
        if self.draft.tool == "select" and self.marquee:
            self.select(self.marquee)
        self.marquee, self._carrying = None, False

    def cancel(self) -> None:
        self.draft.cancel()
        self.marquee, self._carrying = None, False
        self.let_go()

    def select(self, area: Area) -> None:
        level = self._known = self.draft.level
        inside = area.within(edits.whole(level))
        self.selection = Selection.of(level, inside) if inside else None
        self._find_platform()

    def paste(self, clip: Level, middle: Cell) -> None:
        """Raises FormatError, and changes nothing, if the level could then not be opened again."""
        selection = Selection.pasted(self.draft.level, clip, middle)
        level = selection.applied()
        if clip.things or clip.solids or clip.layers:  # these can pass any of a file's limits
            read_level(write_level(level))
        self.selection = selection
        self._commit(level)

    def delete_selection(self) -> None:
        if selection := self.selection:
            self.let_go()
            self._commit(selection.under)

    def _apply(self, last: Cell, cell: Cell) -> None:
        """Show what the drag so far would do."""
        draft, choice, level = self.draft, self.draft.choice or EMPTY, self.draft.level
        if self._carrying and (selection := self.selection):
            (left, top), (first_column, first_row) = self._first_corner, self._first
            selection.move_to((left + cell[0] - first_column, top + cell[1] - first_row))
            level = selection.applied()
        elif draft.tool == "select":
            self.marquee = Area.between(self._first, cell)
        elif choice == PLATFORM:
            level = self._routed(cell)
            self.platform = level.things[-1]
        elif choice in edits.ONLY_ONE:  # from the level as it was, so that it leaves no gaps where it passes
            level = edits.paint(self._before, [cell], choice)
        elif draft.tool == "box":
            self.marquee = Area.between(self._first, cell)
            level = edits.fill(self._before, self.marquee, choice)
        else:
            level = edits.paint(level, _line(last, cell), choice)
        draft.level = self._known = level

    def _commit(self, level: Level) -> None:
        self.draft.commit_with_backup(level)
        self._known = self.draft.level
        if self._known != level:  # it was refused
            self.let_go()
        elif self.selection:
            self._find_platform()
        elif self.platform and self._known is not level:  # it changed nothing, and the equal one was kept
            self.platform = next(each for each in self._known.things if each == self.platform)

    def _select_at(self, cell: Cell) -> None:
        """A platform as a whole, or else the cell, if there is anything in it."""
        if platform := edits.thing_at(self.draft.level, cell, PLATFORM):
            first, last = floor(platform.x / TILE), ceil((platform.x + platform.width) / TILE) - 1
            self.select(Area(first, cell[1], max(first, last), cell[1]))
        else:
            self.select(Area(*cell, *cell))
        if self.selection and clips.is_empty(self.selection.clip):
            self.let_go()

    def _find_platform(self) -> None:
        """The selection's, if it has just one."""
        self.platform = None
        if (selection := self.selection) and sum(
            each.kind == PLATFORM for each in selection.clip.things
        ) == 1:
            found = (each for each in reversed(self.draft.level.things) if each.kind == PLATFORM)
            self.platform = next(filter(selection.area.touches, found), None)

    def _routed(self, cell: Cell) -> Level:
        """A drag from the end of a path adds a leg. From anywhere else it starts a path, and a platform."""
        level, first = self._before, self._first
        ends = (each for each in level.things if each.path and edits.path_cell(each, each.path[-1]) == first)
        extended = next(ends, None)
        old = extended or edits.thing_at(level, first, PLATFORM)
        platform = old or edits.platform_on(first)
        kept = extended.path if extended else ()
        from_x, from_y = kept[-1] if kept else (0, 0)
        leg = ((from_x + (cell[0] - first[0]) * TILE, from_y + (cell[1] - first[1]) * TILE),)
        return edits.swap_thing(level, old, replace(platform, path=kept if cell == first else kept + leg))


def _line(start: Cell, end: Cell) -> list[Cell]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return [
        (start[0] + round(across * n / steps), start[1] + round(down * n / steps)) for n in range(steps + 1)
    ]
