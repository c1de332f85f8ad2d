"""Tables for people, by tabulate: Markdown, LaTeX and its other styles."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count

from ..records.columns import Column
from ..text.quoting import printable
from . import cells
from .output import Output
from .tabular import TabularWriter

_WIDEST_CELL = 100  # characters. A longer one juts out of its column, so that others are not padded
_PRIVATE_USE = 0xE000  # the first of the characters that Unicode gives no meaning
_MARKDOWN_STYLES = ("github", "pipe")
_MARKDOWN_MARKUP = r"[\\|*`\[\]&~$]|<(?!\d)|\b_|_\b"  # an underscore within a word means nothing
# How to write a `|` in the other styles that draw their columns with one.
_BARS = {
    "orgtbl": r"\vert{}",
    "jira": r"\|",
    "asciidoc": r"\|",
    "mediawiki": "&#124;",
    "textile": "&#124;",
}


def tabulated(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    style: str = "simple",
    alignment: Sequence[str] | None = None,
) -> str:
    """A table of the texts, just as typed. By default, columns of numbers are set to the right."""
    from tabulate import tabulate

    text = tabulate(
        [[escaped(cell, style) for cell in row] for row in rows],
        [escaped(name, style) for name in header],
        tablefmt=style,
        disable_numparse=True,
        colalign=alignment or [_alignment(column) for column in zip(*rows, strict=True)],
    )
    return _fix_latex(text) if style.startswith("latex") else text


def escaped(cell: str, style: str) -> str:
    """The cell's text, safe in this style. Tabulate itself escapes it for HTML and LaTeX."""
    cell = printable(cell)
    if style in _MARKDOWN_STYLES:
        return re.sub(_MARKDOWN_MARKUP, r"\\\g<0>", cell)
    return cell.replace("|", _BARS.get(style, "|"))


def latex_text(text: str) -> str:
    """A sentence, escaped as a cell is."""
    return tabulated([], [[text]], "latex").splitlines()[2].removesuffix(r"\\").strip()


def _latex_cell(text: str) -> str:
    """One line of a cell, escaped by tabulate's own table of replacements."""
    from tabulate import LATEX_ESCAPE_RULES

    return _fix_latex(" " + "".join(LATEX_ESCAPE_RULES.get(sign, sign) for sign in text))[1:]


def _fix_latex(text: str) -> str:
    r"""Escape what tabulate misses: `|` prints as a dash, and `\\` takes a `[` or `*` after it."""
    text = text.replace("|", r"\textbar{}").replace("±", r"$\pm$")
    return re.sub(r"(?m)^ ([\[*])", r" {\1}", text)


def _alignment(column: Sequence[str]) -> str:
    are_numbers = all(re.fullmatch(r"(-?[0-9][0-9,.]{0,14}[%+]?)?", text) for text in column)
    return "right" if are_numbers and any(column) else "left"


class MarkdownWriter(TabularWriter):
    """Writes a table for people. Rows are held to the end, as they all decide its widths."""

    style, line_break = "github", "<br>"

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.rows: list[tuple[str, ...]] = []

    def append(self, columns: list[Column]) -> None:
        self.rows += zip(*map(cells.texts, columns), strict=True)

    def finish(self) -> None:
        aside: list[str] = []

        def short(text: str) -> str:
            """The text, or a marker in place of one that would widen every row or break its own."""
            if len(text) <= _WIDEST_CELL and "\n" not in text:
                return text
            aside.append(text)
            return f"{marker}{len(aside) - 1}{marker}"

        whole = "".join(map("".join, [self.header(), *self.rows]))
        marker = next(code for code in map(chr, count(_PRIVATE_USE)) if code not in whole)
        rows = [[*map(short, row)] + [""] * (len(self.names) - len(row)) for row in self.rows]
        table = tabulated(self.header(), rows, self.style) + "\n" if rows else ""
        pattern = f"{marker}([0-9]+){marker}"
        self.output.write(re.sub(pattern, lambda found: self._cell(aside[int(found[1])]), table))

    def _cell(self, text: str) -> str:
        """A cell of any length, escaped, on one line."""
        lines = [escaped(line, self.style) for line in text.split("\n")]
        return self.line_break.join(map(_latex_cell, lines) if self.style == "latex" else lines)


class LatexWriter(MarkdownWriter):
    style, line_break = "latex", r"\newline{}"
