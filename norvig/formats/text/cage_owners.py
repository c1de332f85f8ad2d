"""Which puzzle a line of cages belongs to, when no grid stands on that line."""

from __future__ import annotations

from ...errors import ParseError
from ..grid.cages import covered_size
from ..grid.cells import Found, Grid
from ..grid.rules import Rules
from ..record.reader import Items
from ..stream.cursor import Cursor
from .notes import Notes

_LOOK_AHEAD = 200  # bytes, in which to see what follows the cages
_BETWEEN = (
    "these cages stand between two puzzles, and were taken for the one above; "
    "an empty line on one side decides"
)
_TOO_LATE = "these cages came after their puzzle was answered; put them on its line, or above it"
_APART = "no puzzle follows these cages; put them right under their grid, or above it"


class CageOwners:
    """Gives cages to the puzzle above if it has none and is no further off, or else to the next."""

    def __init__(self, notes: Notes, cursor: Cursor) -> None:
        self.notes, self.scope, self.pairs = notes, notes.scope, notes.pairs
        self.reader, self.cursor = notes.reader, cursor

    def add(self, rules: Rules, line: int, touches_above: bool, has_title: bool) -> Items:
        """Take in a line of tags alone, with cages among them. The cursor is after it."""
        yield from self.without_grid()
        latest, grid = self.pairs.latest, self.pairs.latest_grid()
        below = self.cursor.peek(_LOOK_AHEAD)
        touches_below = bool(below.partition("\n")[0].strip())
        is_nearer_below = has_title or (touches_below and not touches_above)
        if not (latest and grid) or grid.rules.cages or is_nearer_below:
            self.scope.add_heading(rules, line, is_alone=True)
        elif not self.pairs.held:
            yield from self.notes.add(ParseError(_TOO_LATE), line)
        else:
            latest.grid, latest.original = grid._replace(rules=rules.plus(grid.rules)), None
            self.pairs.part_from_run()
            if below.strip() and touches_above == touches_below:
                self.reader.warn(_BETWEEN, line)

    def without_grid(self) -> Items:
        """If no grid has followed some cages, an empty one that they cover, or else an error."""
        cages = self.scope.current().cages
        if cages and not self.reader.is_silent:
            above = self.pairs.latest_grid()
            found: Found = ParseError(_APART)
            if not above or above.rules.cages:
                try:
                    size = covered_size(cages[0])
                    found = Grid("." * size**2, size)
                except ParseError as error:
                    found = error
            yield from self.notes.add(found, self.scope.line, is_alone=False)
