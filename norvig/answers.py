"""Checking the answer that came with a puzzle in its file."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .batch import Batch
from .checking import unsolved_lines
from .errors import ParseError
from .puzzle import Puzzle, Record
from .reading.drafts import Draft, is_region_map, make_puzzle
from .reading.hints import Hints
from .reading.records import ANSWER_NAMES, Records
from .reading.sections import read_value
from .running.solving import judge

_SQUARES_NAMED = 3  # more would not fit a line
_SECONDS_TO_EXPLAIN = 1  # spent on solving, only to say where a wrong answer goes wrong
_FULL_GRID = re.compile(r"(?<![.0-9])[1-9]{81}(?![.0-9])")


def suspects(batch: Batch) -> Sequence[int]:
    """The puzzles that need `fault_of_answer`: all but those with a solution on their own line."""
    if not isinstance(batch.records, Records):
        return range(len(batch))
    grids = (_FULL_GRID.search(text) for text in batch.records.texts)
    answers = "\n".join(grid[0] if grid else "." * 81 for grid in grids)
    return unsolved_lines(batch.lines, answers.encode())


def fault_of_answer(puzzle: Puzzle) -> str | None:
    """Why the answer that came with the puzzle does not solve it. None if it does."""
    try:
        answer = answer_of(puzzle)
    except ParseError as error:
        return f"the answer is unreadable: {error.cause}"
    if answer is None:
        return "no answer came with this puzzle"
    if puzzle.is_solved_by(answer):
        return None
    faults = _wrong_squares(puzzle, answer) or list(map(str, answer.conflicts()))
    if len(faults) > _SQUARES_NAMED:
        faults[_SQUARES_NAMED:] = [f"and {len(faults) - _SQUARES_NAMED} more"]
    return f"the answer is wrong: {'; '.join(faults)}"


def answer_of(puzzle: Puzzle) -> Puzzle | None:
    """The grid in a field named as an answer, or else the first full grid among its fields."""
    is_decimal = len(puzzle.alphabet[-1]) > 1
    hints = Hints(
        geometry=puzzle.geometry, symbols=None if is_decimal else "".join(puzzle.alphabet)
    )
    fields = puzzle.fields
    for name in sorted(fields, key=lambda name: name.lower() not in ANSWER_NAMES):
        value, is_named = fields[name], name.lower() in ANSWER_NAMES
        if value is None or len(str(value).strip()) < len(puzzle.cells) // 2:
            continue  # such as an empty cell, or the True of a column called "solved"
        for found in read_value(value, hints, 1, Record()):
            if is_named and isinstance(found, ParseError):
                raise found
            if not isinstance(found, Draft) or is_region_map(found.cells):
                continue
            try:
                grid = make_puzzle(found, None)
            except ParseError:
                if is_named:
                    raise
            else:
                if is_named or 0 not in grid.cells:
                    return puzzle.with_cells(grid.cells)
    return None


def _wrong_squares(puzzle: Puzzle, answer: Puzzle) -> list[str]:
    """Where it differs from the only solution or, if there is no such thing, from the clues."""
    result = judge(puzzle, timeout=_SECONDS_TO_EXPLAIN)
    right = result.solution if result.solution and result.verdict == "unique" else puzzle
    faults = []
    for n, (square, allowed) in enumerate(zip(puzzle.geometry.squares, right.masks(), strict=True)):
        digit = answer.cells[n]
        if not digit:
            faults.append(f"{square} is empty")
        elif not allowed >> digit - 1 & 1:
            verb = (
                "the clue is"
                if puzzle.cells[n]
                else "the marks are"
                if right.marks
                else "should be"
            )
            faults.append(f"{square} is {answer.symbols()[n]}, but {verb} {right.symbols()[n]}")
    return faults
