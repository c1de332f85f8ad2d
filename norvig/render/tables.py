"""Tables for people, by tabulate: Markdown, LaTeX and its other styles."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..records.columns import Column
from ..text.quoting import printable
from . import cells
from .output import Output
from .tabular import TabularWriter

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
    """The texts just as they are typed. By default, columns of numbers are set to the right."""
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
    """Tabulate itself escapes only for HTML and LaTeX."""
    cell = printable(cell)
    if style in _MARKDOWN_STYLES:
        return re.sub(_MARKDOWN_MARKUP, r"\\\g<0>", cell)
    return cell.replace("|", _BARS.get(style, "|"))


def latex_text(text: str) -> str:
    """A sentence, escaped as a cell is."""
    return tabulated([], [[text]], "latex").splitlines()[2].removesuffix(r"\\").strip()


def _fix_latex(text: str) -> str:
    r"""Tabulate misses that `|` prints as a dash, and that `\\` swallows a `[` or `*` after it."""
    text = text.replace("|", r"\textbar{}").replace("±", r"$\pm$")
    return re.sub(r"(?m)^ ([\[*])", r" {\1}", text)


def _alignment(column: Sequence[str]) -> str:
    are_numbers = all(re.fullmatch(r"(-?[0-9][0-9,.]{0,14}[%+]?)?", text) for text in column)
    return "right" if are_numbers and any(column) else "left"


class MarkdownWriter(TabularWriter):
    """Every row is held until the end, as the widths of the columns depend on them all."""

    style = "github"

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.rows: list[tuple[str, ...]] = []

    def append(self, columns: list[Column]) -> None:
        self.rows += zip(*map(cells.texts, columns), strict=True)

    def finish(self) -> None:
        rows = [row + ("",) * (len(self.names) - len(row)) for row in self.rows]
        self.output.write(tabulated(self.header(), rows, self.style) + "\n" if rows else "")


class LatexWriter(MarkdownWriter):
    style = "latex"
