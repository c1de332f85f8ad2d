"""A page to print: numbered puzzles with their levels, then their answers."""

from __future__ import annotations

from contextlib import suppress
from html import escape
from importlib.resources import files

from .. import drawing
from ..engines import limits
from ..puzzle import Puzzle
from ..rating import LEVELS, rate_unique
from ..running.solving import judge
from .text import printable
from .writers import Entry, Writer


def sheet_entry(puzzle: Puzzle, timeout: float | None = None) -> Entry:
    """Solve and rate a puzzle, for the sheet. The time limit covers both."""
    deadline = limits.deadline(timeout)
    result = judge(puzzle, timeout=timeout)
    level = "unrated" if result.verdict == "unique" else result.verdict
    if result.verdict == "unique":
        ceiling = LEVELS["fiendish"][1]  # past this, rating on would not change the level
        with suppress(TimeoutError):
            level = str(rate_unique(puzzle, ceiling=ceiling, timeout=limits.left(deadline)).level)
    return Entry({"solution": result.solution, "level": level, "verdict": result.verdict}, puzzle)


class SheetWriter(Writer):
    """Entries have a `solution` and a `level` among their fields."""

    def __init__(self, title: str, per_page: int) -> None:
        super().__init__()
        self.title = escape(printable(title))
        self.per_page = per_page
        self.answers: list[tuple[int, Puzzle]] = []

    def render(self, entry: Entry) -> str:
        number, puzzle = self.written + 1, entry.grid
        text = self._page_break(self.written, self.per_page, self.title)
        text = text if self.written else self._head() + text
        if puzzle is None:
            return f"{text}<figure><figcaption><b>{number}</b> unreadable</figcaption></figure>\n"
        if solution := entry.fields.get("solution"):
            self.answers.append((number, solution))
        label = f"{entry.fields['level']}{_RULES.get(puzzle.geometry.variant, '')}"
        # `data` lets the reader take the puzzles back from the page.
        return text + _figure(puzzle, number, label, f' data="{escape(str(puzzle))}"')

    def finish(self) -> str:
        parts = ["</section>\n" if self.written else self._head()]
        largest = max((answer.geometry.size for _, answer in self.answers), default=9)
        per_page = 12 if largest <= 9 else 6 if largest <= 16 else 2
        for place, (number, solution) in enumerate(self.answers):
            parts.append(self._page_break(place, per_page, f"{self.title}: answers"))
            parts.append(_figure(solution, number, "", ""))
        return "".join(parts) + "</section>\n" * bool(self.answers) + "</body>\n</html>\n"

    def _head(self) -> str:
        style = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
        return (
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<title>{self.title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        )

    def _page_break(self, place: int, per_page: int, heading: str) -> str:
        if place % per_page:
            return ""
        opening = f'<section class="page of-{per_page}">\n<h1>{heading}</h1>\n'
        return "</section>\n" * bool(place) + opening


_RULES: dict[str | None, str] = {
    "diagonal": ", with diagonals",
    "jigsaw": ", jigsaw",
    "latin": ", rows and columns only",
}


def _figure(grid: Puzzle, number: int, label: str, attributes: str) -> str:
    picture = drawing.svg(grid.geometry, [cell.strip(".") for cell in grid.symbols()])
    caption = f"<figcaption><b>{number}</b> {label}</figcaption>"
    return f"<figure{attributes}>{caption}{picture}</figure>\n"
