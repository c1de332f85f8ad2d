"""Cutting the lines of a table into rows: CSV and TSV, and the Markdown and LaTeX that we write."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.util import find_spec, module_from_spec
from typing import Any

from .schema import TableRow

# `|---|:-:|` or `\hline`
TABLE_BORDER = r"[\s|:+-]*|\s*\\(?:begin|end|hline|toprule|midrule|bottomrule).*\s*"
_OUTER_MARKS = r"^\||\\\\$"  # the bar that opens a row of Markdown, and LaTeX's closing `\\`
_ESCAPES = {
    "|": r"\\([!-/:-@\[-`{-~])|<br>",  # `\*`, or a line break
    "&": r"\\([_&%$#{}])|\\[\w^]+\{.?\}|\$\\pm\$|\{[\[*]\}",  # `\_`, `\^{}` or `{*}`
}
_SPELLED = {
    **{r"\textbackslash{}": "\\", r"\textasciitilde{}": "~", r"\^{}": "^", r"\textbar{}": "|"},
    **{r"\ensuremath{<}": "<", r"\ensuremath{>}": ">", r"$\pm$": "±", "{[}": "[", "{*}": "*"},
    **{r"\newline{}": "\n", "<br>": "\n"},
}
_LONGEST_FIELD = 1 << 24  # characters, as for a value in JSON


def _own_csv() -> Any:
    """A copy of the parser behind `csv`, whose limit on a field is not the whole process's."""
    spec = find_spec("_csv")
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(_LONGEST_FIELD)
    return module


csv = _own_csv()


class Dialect:
    """How lines are cut into rows."""

    def __init__(self, delimiter: str, head: str) -> None:
        self.delimiter = delimiter
        self.is_spaced = f'{delimiter} "' in head and f'{delimiter}"' not in head  # as in `a, "b"`
        self.is_markup = delimiter in "|&"

    def rows(self, lines: list[str], may_go_on: bool) -> tuple[list[TableRow], Sequence[int]]:
        """The rows, and the place of the first line of each. One more place marks their end.

        If the text may go on, a last row whose quote is still open is left unread.
        """
        if self.is_markup:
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
        """The cells of one line by itself. Quotes that do not pair up are text."""
        with suppress(csv.Error):
            return list(next(self._reader([line])))
        return line.rstrip("\r\n").split(self.delimiter)

    def _markup_row(self, line: str) -> TableRow:
        if re.fullmatch(TABLE_BORDER, line):
            return []
        if self.delimiter not in line and not re.search("[.0-9]{16}", line):
            return [f"# {line.strip()}"]  # prose around the table, which is none of its rows
        cell = rf"((?:[^\\{self.delimiter}]|\\.?)*)[{self.delimiter}]"
        row = re.sub(_OUTER_MARKS, "", line.strip())
        cells = re.findall(cell, f"{row} {self.delimiter}")
        if self.delimiter == "|" and not cells[-1].strip():  # after the bar that closes the row
            cells.pop()
        return [re.sub(_ESCAPES[self.delimiter], _unescaped, cell.strip()) for cell in cells]


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or _SPELLED.get(escape[0], escape[0])
