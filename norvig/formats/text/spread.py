"""A puzzle on one line whose cells, or equal groups of them, stand apart: `5,3,.` or `53. .7.`."""

from __future__ import annotations

import re
from itertools import groupby

from ...errors import ParseError
from ..drawn.rows import WIDEST_ROW, is_cell, is_mostly_cells, split_fields, split_tokens
from ..grid.cells import Cells, Grid, own_size
from ..grid.rules import NO_RULES, Rules
from .lines import fits, is_wide_row

_NUMBERED_TITLE = r"\s*((?:[A-Za-z]{2,20}\.? +){1,5})(0?[1-9][0-9]?)(?=\s)"  # Daily puzzle 7


def find_spread(text: str, rules: Rules) -> Grid | None:
    """A grid whose cells, or equal groups of them, stand apart on the line."""
    cells = _longest_stretch(text)
    title = re.match(_NUMBERED_TITLE, text)
    if title and not _group_length(title[1].split()[-1]):  # its number looks like a cell
        rest, noun = _longest_stretch(text[title.end() :]), title[1].split()[-1]
        if len(cells) <= WIDEST_ROW or not fits(len(rest) + 1, None):
            cells = rest
        else:
            raise ParseError(
                f"{len(rest)} cells after {title[0].strip()!r}, expected {len(cells)}; "
                f"if {title[2]} is the first cell, put a colon after {noun!r}"
            )
    is_long = len(cells) > WIDEST_ROW and not is_wide_row(cells)
    if is_long or (rules != NO_RULES and len(cells) in (16, 25)):
        return Grid(cells, own_size(cells), rules)
    return None


def _longest_stretch(text: str) -> Cells:
    """The cells of the longest stretch of tokens that hold equally many."""
    tokens = split_fields(text) or split_tokens(text)
    if tokens and not tokens[-1] and {"0", "."} & set(tokens):
        tokens.pop()  # a delimiter at the end of the line
    stretches: list[Cells] = [[]]
    for length, group in groupby(tokens, _group_length):
        stretch = list(group)
        is_border = not re.search(r"[\w.]", "".join(stretch))
        if length and len(stretch) >= 3 and not is_border:  # two long words are two grids
            stretches.append(stretch if length == 1 else "".join(stretch))
    return max(stretches, key=len)


def _group_length(token: str) -> int:
    """How many cells the token holds, which is 0 for a word."""
    if is_cell(token):
        return 1
    return len(token) if is_mostly_cells(token) else 0
