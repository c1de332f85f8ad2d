"""A sheet to print: numbered puzzles with their levels, then their answers, then any notes."""

from __future__ import annotations

import re
from html import escape
from importlib.resources import files
from itertools import groupby

from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.columns import FILE_COMMENT, Solutions
from ..records.results import Verdict
from ..text import drawing
from ..text.instructions import basic_rule, further_rules
from ..text.quoting import printable
from . import cells
from .credits import credits_in
from .output import Output
from .pages import Pages
from .view import View
from .writer import Writer

Answer = tuple[str, Puzzle | None, bytes]  # its caption, the solution, and the puzzle's cells

PER_PAGE = (1, 2, 4, 6)  # sheet.css has a layout for each
# What fits three lines under the narrowest grid. A longer credit is given whole in the notes.
_LONGEST_CREDIT = 110
_MOST_CREDIT_LINES = 3

# For a puzzle that is not proper: the words in place of its level, and those in the key.
FLAWS = {
    Verdict.MULTIPLE: ("has more than one solution", "one of several solutions"),
    Verdict.UNSOLVABLE: ("has no solution", "has no solution"),
    Verdict.INVALID: ("has no solution: its clues clash",) * 2,
    Verdict.TIMEOUT: ("was not solved within the time limit",) * 2,
    Verdict.UNREADABLE: ("could not be read",) * 2,
}


class SheetWriter(Writer):
    """Prints chunks that have the columns `solution` and `level`, and perhaps a `verdict`.

    To `keep` is to print each puzzle's credits, and after the answers each list's top comment.
    """

    def __init__(self, output: Output, keep: bool, title: str, per_page: int | None = None) -> None:
        if per_page not in (None, *PER_PAGE):
            raise ValueError(f"a page holds 1, 2, 4 or 6 puzzles, not {per_page!r}")
        super().__init__(output, keep)
        self.title = _as_typed(title)
        self.per_page = per_page
        self.pages = Pages()
        self.answers: list[Answer] = []
        self.notes: dict[str, list[int]] = {}  # each with the numbers of the puzzles it is about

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
        """Write one puzzle's figure, and keep its answer for the end."""
        if puzzle and puzzle.marks:
            # Marks are drawn in the standard symbols, so the rule and the answer must be too.
            puzzle = Puzzle(puzzle.cells, puzzle.geometry, puzzle.marks, None, puzzle.row)
            solution = solution and puzzle.with_cells(solution.cells)
        number = len(self.answers) + 1
        label, in_key = _labels(puzzle, solution, verdict, level)
        head = "" if self.answers else self._head()
        self.answers.append((_caption(number, in_key), solution, puzzle.cells if puzzle else b""))
        figure = self._figure(number, _caption(number, label), puzzle)
        per_page = self.per_page or _puzzles_per_page(puzzle)
        self.output.write(head + self.pages.place(figure, self.title, per_page))

    def _figure(self, number: int, caption: str, puzzle: Puzzle | None) -> str:
        """A puzzle with its words. Attributes let the reader take it and its credits back."""
        if puzzle is None:
            return f"<figure>{caption}</figure>\n"
        fields = puzzle.fields if self.keep else {}
        credits = {kind: _as_typed(text) for kind, text in credits_in(fields).items()}
        footer = f"{self._credit_line(number, credits)}<p>{escape(_rule(puzzle), quote=False)}</p>"
        if comment := cells.as_text(fields.get(FILE_COMMENT)):
            if comment not in self.notes:
                credits[FILE_COMMENT] = _as_typed(comment)
            self.notes.setdefault(comment, []).append(number)
        data = "".join(f' data-{kind}="{escape(text)}"' for kind, text in credits.items())
        return (
            f'<figure data="{escape(str(puzzle))}"{data}>'
            f"{caption}{_picture(puzzle)}<footer>{footer}</footer></figure>\n"
        )

    def _credit_line(self, number: int, credits: dict[str, str]) -> str:
        """A paragraph such as `Teapot · by Ann`. If it has to be cut short, it becomes a note."""
        parts = [
            ("by " if kind == "author" and not text.casefold().startswith("by ") else "", text)
            for kind, text in credits.items()
        ]
        whole = " · ".join(before + text for before, text in parts)
        if len(whole) > _LONGEST_CREDIT or whole.count("\n") >= _MOST_CREDIT_LINES:
            self.notes.setdefault(whole, []).append(number)
            start = whole.partition("\n")[0][: _LONGEST_CREDIT * 2 // 3].rstrip()
            return f'<p class="credit"><bdi>{escape(start)}</bdi>… (see the notes)</p>'
        line = " · ".join(f"{before}<bdi>{escape(text)}</bdi>" for before, text in parts)
        return f'<p class="credit">{line}</p>' if line else ""

    def finish(self) -> None:
        parts = [self.pages.start_a_leaf() if self.answers else self._head()]
        for caption, solution, clues in self.answers:
            figure = f"<figure>{caption}{_picture(solution, clues) if solution else ''}</figure>\n"
            per_page = _answers_per_page(solution)
            parts.append(self.pages.place(figure, f"{self.title}: answers", per_page))
        if self.notes:
            notes = [_note(text, numbers) for text, numbers in self.notes.items()]
            parts.append(self.pages.text(f"{self.title}: notes", notes))
        self.output.write("".join(parts) + self.pages.close() + "</body>\n</html>\n")

    def _head(self) -> str:
        style = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
        return (
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        )


def _labels(
    puzzle: Puzzle | None, solution: Puzzle | None, verdict: Verdict, level: str | None
) -> tuple[str, str]:
    """The words after a puzzle's number: above its grid, and above its answer."""
    if verdict == Verdict.TIMEOUT and solution:  # only its rating ran out of time
        return "was not rated within the time limit", ""
    if verdict in FLAWS or puzzle is None:
        return FLAWS[verdict]
    if all(puzzle.cells):
        return "is already solved", ""
    titles = [variant.title for variant in puzzle.geometry.variants]
    return level or ", ".join(titles) or "unrated", ""


def _note(text: str, numbers: list[int]) -> str:
    """A note under the numbers of its puzzles, which are written in runs: `1–4, 7`."""
    runs = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        runs.append(f"{first}–{rest[-1]}" if rest else str(first))
    heading = f"{'Puzzles' if len(numbers) > 1 else 'Puzzle'} {', '.join(runs)}"
    return f'<h2>{heading}</h2><p dir="auto">{escape(_as_typed(text))}</p>'


def _puzzles_per_page(puzzle: Puzzle | None) -> int:
    """How many leave squares of 9 mm to write in, on A4. Above 19x19, even one has less."""
    size = puzzle.geometry.size if puzzle else 9
    if size <= 9:
        return 4
    return 2 if size <= 12 else 1


def _answers_per_page(solution: Puzzle | None) -> int:
    """How many answers share a page. They are only read, so squares of 5 mm will do."""
    size = solution.geometry.size if solution else 9
    for largest, per_page in (9, 12), (12, 6), (16, 4), (21, 2):
        if size <= largest:
            return per_page
    return 1


def _as_typed(text: str) -> str:
    """The text with its tabs and line breaks, and any other control code spelled out."""
    text = re.sub(r"\r\n?", "\n", text)
    return re.sub(r"[^\t\n]+", lambda words: printable(words[0]), text)


def _caption(number: int, words: str) -> str:
    return f"<figcaption><b>{number}</b> {words}</figcaption>"


def _picture(grid: Puzzle, clues: bytes | None = None) -> str:
    symbols = [cell.strip(".") for cell in grid.symbols()]
    return drawing.svg(grid.geometry, symbols, marks=grid.marks is not None, clues=clues)


def _rule(puzzle: Puzzle) -> str:
    sentences = [basic_rule(puzzle.geometry, puzzle.alphabet), *further_rules(puzzle.geometry)]
    if puzzle.marks:
        sentences.append("Small digits show what a square may hold.")
    return " ".join(sentences)
