"""The grid as it stood before a step, with the step marked on it, for notebooks."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from math import ceil, sqrt
from typing import NamedTuple

from ..geometry import Geometry
from ..text import drawing
from ..text.alphabets import Alphabet

# Inline styles and plain tags, as an untrusted notebook strips style sheets and SVG. The colours
# show on a light or a dark page, and the tags say the same without them.
_SQUARE = "width:{0}em;height:{0}em;line-height:{0}em;margin:auto;"
_TINT = "background-color:rgba(255,200,0,0.3);"
_MARK = "display:inline-block;width:{}%"
_PLACED = '<b style="color:#2a9d3a"><u>{}</u></b>'
_REMOVED = '<b style="color:#e5383b"><s>{}</s></b>'


Candidates = Sequence[tuple[str, str]]  # each a square and a digit, as the player writes them


class Picture(NamedTuple):
    """The digits and candidates of every square, and what the player calls them."""

    geometry: Geometry
    squares: Sequence[str]
    alphabet: Alphabet
    cells: bytes  # digits from 1, and 0 for an empty square
    marks: Sequence[int]  # the mask of each square's candidates

    def html(self, tinted: Sequence[str], placed: Candidates, removed: Candidates) -> str:
        """A table, in which these squares and candidates stand out."""
        across = ceil(sqrt(self.geometry.size))  # pencil marks in each row of a square
        size = _SQUARE.format(round(0.5 * across * max(map(len, self.alphabet)) + 1, 1))
        contents = []
        for index, square in enumerate(self.squares):
            cell = self.cells[index]
            inside = self._digit(cell) if cell else self._marks(index, placed, removed, across)
            style = size + _TINT if square in tinted else size
            contents.append(f'<div style="{style}">{inside}</div>')
        return drawing.table(self.geometry, contents)

    def _digit(self, cell: int) -> str:
        return f'<span style="font-size:140%">{escape(self.alphabet[cell - 1])}</span>'

    def _marks(self, index: int, placed: Candidates, removed: Candidates, across: int) -> str:
        """An empty square's candidates, each in a place of its own, as on a telephone's keys."""
        spans = []
        for digit, symbol in enumerate(self.alphabet):
            shown = escape(symbol) if self.marks[index] >> digit & 1 else "&nbsp;"
            if (self.squares[index], symbol) in placed:
                shown = _PLACED.format(escape(symbol))
            elif (self.squares[index], symbol) in removed:
                shown = _REMOVED.format(escape(symbol))
            spans.append(f'<span style="{_MARK.format(100 // across)}">{shown}</span>')
        rows = ("".join(spans[start : start + across]) for start in range(0, len(spans), across))
        return f'<div style="font-size:70%;line-height:1.15">{"<br>".join(rows)}</div>'
