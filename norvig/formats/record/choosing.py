"""Which of a record's columns or keys holds the puzzle."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from ...errors import ParseError
from ...records.columns import ANSWER_NAMES
from ..grid.cells import Cells, count_blanks, is_attempt
from ..options import ReadOptions

# What the puzzle's column or key may be called, in any letter case. The surest come first.
PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid"),
    *("givens", "problem", "task"),
)
MAX_OWN_GRIDS = 3  # a puzzle, an attempt and an answer; more are a collection


def find_name(wanted: str, names: Collection[str]) -> str | None:
    """`wanted` if it is among the names, or else one that differs only in case or spaces."""
    alike = (name for name in names if name.strip().lower() == wanted.lower())
    return wanted if wanted in names else next(alike, None)


def puzzle_names(names: Collection[str], options: ReadOptions) -> list[str]:
    """The names that say that they hold the puzzle, the surest first."""
    wanted = [options.puzzle_field] if options.puzzle_field else PUZZLE_NAMES
    found = (find_name(name, names) for name in wanted)
    return [name for name in found if name is not None and name != options.answer_field]


def is_answer(name: str, options: ReadOptions) -> bool:
    return name.strip().lower() in (*ANSWER_NAMES, (options.answer_field or "solution").lower())


def choose(grids: Mapping[str, Cells], options: ReadOptions) -> list[str]:
    """Which of these names, each with its grid, holds the puzzle. Several, if nothing decides."""
    named = puzzle_names(grids, options)
    if options.puzzle_field or named[:1] == ["puzzle"]:
        return named[:1]
    others = [name for name in grids if not is_answer(name, options)]
    unfinished = [name for name in others if count_blanks(grids[name])]
    if not unfinished:  # then the full grids are the records
        return (named or others or [n for n in grids if n != options.answer_field])[:1]
    if named and named[0] in unfinished:
        return named[:1]
    emptiest = max(unfinished, key=lambda name: count_blanks(grids[name]))
    if named and not is_attempt(grids[emptiest], grids[named[0]]):
        return named[:1]
    if len(others) > MAX_OWN_GRIDS:
        return unfinished
    return [name for name in unfinished if not is_attempt(grids[emptiest], grids[name])]


def undecided(names: list[str]) -> ParseError:
    both = " and ".join(map(repr, names[:2]))
    return ParseError(f"both {both} could be the puzzle; choose one with --puzzle-field")


def no_such_field(wanted: str, names: Collection[str]) -> ParseError:
    listed = ", ".join(map(repr, list(names)[:12]))
    return ParseError(f"--puzzle-field names {wanted!r}, but there are only {listed}")
