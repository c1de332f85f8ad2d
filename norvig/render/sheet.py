"""A page to print: numbered puzzles with their levels, then their answers."""

from __future__ import annotations

import re
from html import escape
from importlib.resources import files

from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.columns import Solutions
from ..records.results import Verdict
from ..text import drawing
from ..text.instructions import basic_rule, further_rules
from ..text.quoting import printable
from . import cells
from .credits import credits_in
from .output import Output
from .view import View
from .writer import Writer

PER_PAGE = (1, 2, 4, 6)  # sheet.css has a layout for each
LONG_TITLE = 70  # characters: more than one line. It is set smaller, as are three lines

# Browsers ignore `break-before: right`, which would ask for this page.
BLANK_PAGE = (
    '<section class="blank">Left blank, so that the answers start on a new leaf.</section>\n'
)

# For a puzzle that is not proper: the words in place of its level, and those in the key.
FLAWS = {
    Verdict.MULTIPLE: ("has more than one solution", "one of several solutions"),
    Verdict.UNSOLVABLE: ("has no solution", "has no solution"),
    Verdict.INVALID: ("has no solution: its clues clash",) * 2,
    Verdict.TIMEOUT: ("was not solved within the time limit",) * 2,
    Verdict.UNREADABLE: ("could not be read",) * 2,
}


class SheetWriter(Writer):
    """Its chunks have the columns `solution` and `level`, and may have a `verdict`."""

    can_keep = keeps_by_default = False

    def __init__(self, output: Output, title: str, per_page: int | None = None) -> None:
        if per_page not in (None, *PER_PAGE):
            raise ValueError(f"a page holds 1, 2, 4 or 6 puzzles, not {per_page!r}")
        super().__init__(output, keep=False)
        self.title = _as_typed(title)
        self.per_page = per_page
        self.pages = Pages(self.title)
        self.answers: list[tuple[str, Puzzle | None]] = []  # each with its caption

    def write_rows(self, chunk: Chunk, view: View) -> None:
        for _ in chunk.errors:
            self._place(None, None, Verdict.UNREADABLE, None)
        column = chunk.columns.get("solution")
        if isinstance(column, Solutions):
            verdicts = chunk.columns.get("verdict", [Verdict.UNIQUE] * len(chunk))
            rows = chunk, cells.grids(chunk, column), verdicts, chunk.columns["level"]
            for puzzle, solution, verdict, level in zip(*rows, strict=True):
                self._place(puzzle, solution, verdict, level)

    def _place(
        self, puzzle: Puzzle | None, solution: Puzzle | None, verdict: Verdict, level: str | None
    ) -> None:
        if puzzle and puzzle.marks:
            # They are drawn in the standard symbols, so its rule and its answer must be too.
            puzzle = Puzzle(puzzle.cells, puzzle.geometry, puzzle.marks, None, puzzle.row)
            solution = solution and puzzle.with_cells(solution.cells)
        number = len(self.answers) + 1
        label, in_key = FLAWS.get(verdict, (level or "unrated", ""))
        if verdict == Verdict.TIMEOUT and solution:  # only its rating ran out of time
            label, in_key = "was not rated within the time limit", ""
        if verdict == Verdict.UNIQUE and puzzle and all(puzzle.cells):
            label = "is already solved"
        head = "" if self.answers else self._head()
        self.answers.append((_caption(number, in_key), solution))
        figure = _figure(_caption(number, label), puzzle)
        per_page = self.per_page or _puzzles_per_page(puzzle)
        self.output.write(head + self.pages.place(figure, per_page))

    def finish(self) -> None:
        parts = [self.pages.close() if self.answers else self._head()]
        if self.pages.count % 2 == 1:
            parts.append(BLANK_PAGE)
        key = Pages(f"{self.title}: answers")
        for caption, solution in self.answers:
            figure = f"<figure>{caption}{_picture(solution) if solution else ''}</figure>\n"
            parts.append(key.place(figure, _answers_per_page(solution)))
        self.output.write("".join(parts) + key.close() + "</body>\n</html>\n")

    def _head(self) -> str:
        style = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
        return (
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        )


class Pages:
    """Puts figures on pages, under a heading. The first figure on each sets how many it holds."""

    def __init__(self, heading: str) -> None:
        is_long = len(heading) > LONG_TITLE or heading.count("\n") > 1
        length = "long" if is_long else "short"
        self.heading = f'<h1 class="{length}" dir="auto">{escape(heading)}</h1>'
        self.count = 0
        self.holds = 0
        self.placed = 0

    def place(self, figure: str, per_page: int) -> str:
        """The figure, on a new page if this one is full or its places are too small."""
        opening = ""
        if self.placed == self.holds or per_page < self.holds:
            opening = f'{self.close()}<section class="page of-{per_page}">\n{self.heading}\n'
            opening += '<div class="grids">\n'
            self.count += 1
            self.holds, self.placed = per_page, 0
        self.placed += 1
        return opening + figure

    def close(self) -> str:
        return "</div>\n</section>\n" if self.placed else ""


def _puzzles_per_page(puzzle: Puzzle | None) -> int:
    """As many as leave squares of 9 mm to write in, on A4. Only a grid above 19x19 has less."""
    size = puzzle.geometry.size if puzzle else 9
    if size <= 9:
        return 4
    return 2 if size <= 12 else 1


def _answers_per_page(solution: Puzzle | None) -> int:
    """An answer is only read, so squares of 5 mm will do."""
    size = solution.geometry.size if solution else 9
    for largest, per_page in (9, 12), (12, 6), (16, 4), (21, 2):
        if size <= largest:
            return per_page
    return 1


def _figure(caption: str, puzzle: Puzzle | None) -> str:
    """Its attributes let the reader take the puzzle and its credits back from the page."""
    if puzzle is None:
        return f"<figure>{caption}</figure>\n"
    credits = {kind: _as_typed(text) for kind, text in credits_in(puzzle.fields).items()}
    attributes = f'data="{escape(str(puzzle))}"'
    for kind, text in credits.items():
        attributes += f' data-{kind}="{escape(text)}"'
    footer = f"<footer>{_credit_line(credits)}<p>{_rule(puzzle)}</p></footer>"
    return f"<figure {attributes}>{caption}{_picture(puzzle)}{footer}</figure>\n"


def _credit_line(credits: dict[str, str]) -> str:
    """`Teapot · by Ann`."""
    if not credits:
        return ""
    parts = []
    for kind, text in credits.items():
        needs_by = kind == "author" and not text.casefold().startswith("by ")
        parts.append(f"by <bdi>{escape(text)}</bdi>" if needs_by else f"<bdi>{escape(text)}</bdi>")
    return f'<p class="credit">{" · ".join(parts)}</p>'


def _as_typed(text: str) -> str:
    """The text with its tabs and line breaks, and any other control code spelled out."""
    text = re.sub(r"\r\n?", "\n", text)
    return re.sub(r"[^\t\n]+", lambda words: printable(words[0]), text)


def _caption(number: int, words: str) -> str:
    return f"<figcaption><b>{number}</b> {words}</figcaption>"


def _picture(grid: Puzzle) -> str:
    symbols = [cell.strip(".") for cell in grid.symbols()]
    return drawing.svg(grid.geometry, symbols, marks=grid.marks is not None)


def _rule(puzzle: Puzzle) -> str:
    sentences = [basic_rule(puzzle.geometry, puzzle.alphabet), *further_rules(puzzle.geometry)]
    if puzzle.marks:
        sentences.append("Small digits show what a square may hold.")
    return " ".join(sentences)
