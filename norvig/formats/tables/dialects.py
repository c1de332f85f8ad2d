"""Cutting the lines of a table into rows: CSV and TSV, and the Markdown and LaTeX that we write."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from .schema import TableRow

# `|---|:-:|` or `\hline`
TABLE_BORDER = r"[\s|:+-]*|\s*\\(?:begin|end|hline|toprule|midrule|bottomrule).*\s*"
_OUTER_MARKS = r"^\|?|(?<!\\)\|$|\\\\$"  # the bars around a row of Markdown; LaTeX's `\\`
_ESCAPES = {"|": r"\\(\|)", "&": r"\\([_&%$#{}])|\\[\w^]+\{.?\}"}  # `\|`; `\_` or `\^{}`
_LATEX = {
    **{r"\textbackslash{}": "\\", r"\textasciitilde{}": "~", r"\^{}": "^"},
    **{r"\ensuremath{<}": "<", r"\ensuremath{>}": ">"},
}


class Dialect:
    """How lines are cut into rows."""

    def __init__(self, delimiter: str, head: str) -> None:
        self.delimiter = delimiter
        self.is_spaced = f'{delimiter} "' in head and f'{delimiter}"' not in head  # as in `a, "b"`

    def rows(self, lines: list[str], may_go_on: bool) -> tuple[list[TableRow], Sequence[int]]:
        """The rows, and the place of the first line of each. One more place marks their end.

        If the text may go on, a last row whose quote is still open is left unread.
        """
        if self.delimiter in "|&":
            return list(map(self._markup_row, lines)), range(len(lines) + 1)
        with suppress(csv.Error):
            rows: list[TableRow] = list(self._reader(lines))
            if len(rows) == len(lines):
                return rows, range(len(lines) + 1)
        rows, starts = [], [0]
        while (start := starts[-1]) < len(lines):
            reader = self._reader(map(lines.__getitem__, range(start, len(lines))))
            try:
                rows.append(next(reader))
                starts.append(start + reader.line_num)
            except csv.Error as error:
                if may_go_on and "end of data" in str(error):
                    break
                rows.append(self.lone_row(lines[start]))  # its quote must not swallow others
                starts.append(start + 1)
        return rows, starts

    def _reader(self, lines: Iterable[str]) -> Any:
        spaced = self.is_spaced
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=spaced, strict=True)

    def lone_row(self, line: str) -> TableRow:
        """One line by itself. Quotes that do not pair up are text."""
        with suppress(csv.Error):
            return list(next(self._reader([line])))
        return line.rstrip("\r\n").split(self.delimiter)

    def _markup_row(self, line: str) -> TableRow:
        if re.fullmatch(TABLE_BORDER, line):
            return []
        cells = re.split(rf"(?<!\\)[{self.delimiter}]", re.sub(_OUTER_MARKS, "", line.strip()))
        return [re.sub(_ESCAPES[self.delimiter], _unescaped, cell.strip()) for cell in cells]


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or _LATEX.get(escape[0], escape[0])
