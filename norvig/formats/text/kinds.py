"""What one line of free text is: a row, whole puzzles, or the start of something else."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...errors import ParseError
from ..drawn.rows import WIDEST_ROW, Row, read_row
from ..drawn.triples import read_clues
from ..grid.cells import Grid
from ..grid.rules import NO_RULES, Rules
from ..grid.statements import may_state_rules
from ..options import ReadOptions
from ..record.choosing import puzzle_names
from ..stream.cursor import MARKUP
from .lines import find_grids
from .spread import find_spread

_LONGEST_HEADER = 200  # characters; a longer line is not worth a look
_BEFORE_DATA = r"""(?x)                           # as in `board = np.array([[`
    [ \t]{0,200}
    (?: [\w .:\[\],]{1,80} =[ ]? )?               # an assignment
    (?: [\w.]{1,20} \( (?:[\w. ]{1,20},){0,2} )?  # a call, and its first arguments
    [ ]?
    (?= \{ \s* (?: ["'(] | $ )                    # then a dict,
      | \[ \s* (?: [\[{(\#|%] | $ | ["'][^"']{4} ) # or a list of rows or of puzzles,
      | \[ (?: [-0-9._,' \t] | None | nan )* (?:%.*)? $  # or a flat list that wraps,
      | \[ [0-9, ]{161,260} \] ,[ ]? \[           # or one flat list of several,
      | \[ [0-9, ]{0,90} [0-9]{8},                # or a list whose rows are ints
    )
    (?! .{0,80} \sfor\s \w{1,20} \sin\s )         # but no comprehension
"""


def before_data(line: str) -> str | None:
    """If a list or dict opens on this line, the text before its bracket, such as `board = `."""
    found = re.match(_BEFORE_DATA, line) if "[" in line or "{" in line else None
    return found[0] if found else None


def row_or_grids(
    text: str, rules: Rules, size: int | None, clue_order: Sequence[int] | None
) -> tuple[Row | None, list[Grid]]:
    """The row of a drawing that the line is, or else the whole puzzles on it, if any.

    `rules` are the line's own, and `size` is the stated one. Three numbers are read as a clue in
    `clue_order`, unless that is None, as it is within a drawing.
    """
    may_be_row = len(text.split()) == 1 and len(text.strip(" |")) in (16, 25)  # or a 4x4 or 5x5
    may_be_listed = rules != NO_RULES or not may_be_row
    if may_be_listed and (grids := find_grids(text, rules, size)):
        return None, grids
    row = (read_clues(text, clue_order) if clue_order else None) or read_row(text)
    if row and rules == NO_RULES and (len(row.cells) <= WIDEST_ROW or row.is_clues):
        return row, []
    spread = find_spread(text, rules)
    # A wide row is a puzzle, or a row of grids side by side, and the block will tell which.
    if spread and (not row or rules != NO_RULES or _is_whole_within(spread, row)):
        return None, [spread]
    return row, []


def _is_whole_within(spread: Grid, row: Row) -> bool:
    """Whether the line is a whole puzzle with something more, such as an id or a rating."""
    is_whole = len(spread.cells) == spread.size**2 and all(spread.cells)
    return is_whole and len(spread.cells) != len(row.cells)


def refuse_other_family(line: str, number: int, options: ReadOptions) -> None:
    """Raise ParseError if an appended table or XML file starts here, whose rules would be lost."""
    names = re.split("[,;\t]", line.replace('"', "")) if len(line) < _LONGEST_HEADER else []
    is_header = len(names) > 1 and puzzle_names(names, options)
    has_rules = is_header and any(may_state_rules(n) for n in names if n != "geometry")
    if has_rules or re.match(MARKUP, line):
        kind = "a table" if has_rules else "XML"
        cause = f"{kind} starts here, and was not read; give it a file of its own"
        raise ParseError(cause, None, number)
