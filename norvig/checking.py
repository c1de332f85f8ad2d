"""The step that checks boards against the rules, and the answers that came with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from . import verify
from .answers import answer_lines, with_answers
from .chunk import Chunk
from .columns import Described, Lazy
from .formats import PuzzleLike
from .geometry import Geometry
from .parallel import Pool, map_step
from .puzzle import FROM_TEXT, Puzzle
from .rows import Rows, chunks_of, puzzles_of
from .solving import answer_all, judge

_SQUARES_NAMED = 3  # more would not fit a line
_SECONDS_TO_EXPLAIN = 1  # spent on solving, only to say where a wrong answer goes wrong
_NO_CLASHES = Described()
_IS_BLANK = bytes(byte == 0 for byte in FROM_TEXT)
_IS_ZERO = bytes([1]).ljust(256, b"\0")


def check(
    puzzles: Iterable[PuzzleLike],
    *,
    answers: bool = False,
    answer_field: str | None = None,
    geometry: Geometry | None = None,
) -> Rows[Puzzle]:
    """Each puzzle, with the fields `valid` and `conflicts` added, as `norvig check` has them.

    With `answers`, or the `answer_field` that holds them, `valid` says whether the answer solves
    the puzzle, and `fault`, `blanks` and `blanks_right` are added too.
    """
    chunks = check_chunks(chunks_of(puzzles, geometry), answers, answer_field, executor=None)
    return Rows(chunks, puzzles_of)


def check_chunks(
    chunks: Iterable[Chunk], answers: bool, answer_field: str | None, executor: Pool
) -> Iterator[Chunk]:
    if answers or answer_field:
        chunks = with_answers(chunks, answer_field)
        return map_step(answers_step, chunks, executor, suits_threads=lambda _: True)
    return map_step(clashes_step, chunks)


def clashes_step(chunk: Chunk) -> Chunk:
    return _with_verdicts(chunk, failing=None)


def answers_step(chunk: Chunk) -> Chunk:
    """Takes the column `answer`. Any valid completion is right, though there may be others."""
    columns = dict(chunk.columns)
    lines, unreadable = answer_lines(chunk, columns.pop("answer"))
    chunk = replace(chunk, columns=columns)
    wrong = verify.unsolved(chunk, lines)
    blanks = _count_in_rows(chunk.cells.translate(_IS_BLANK), chunk.stride)
    blanks_right = list(blanks)
    attempts = Chunk(lines, chunk.geometry, chunk.alphabet)
    for row, right in zip(
        wrong, _blanks_right(chunk.take(wrong), attempts.take(wrong)), strict=True
    ):
        blanks_right[row] = right
    fault = partial(_fault, chunk, attempts, set(wrong), unreadable)
    return _with_verdicts(chunk, wrong).add(
        fault=Lazy(fault, range(len(chunk))), blanks=blanks, blanks_right=blanks_right
    )


def _with_verdicts(chunk: Chunk, failing: list[int] | None) -> Chunk:
    """`failing` are the rows with wrong answers. Without them, just the rows that clash fail."""
    if failing is None:
        failing = clashing = verify.clashing(chunk)
    else:
        clashing = [failing[place] for place in verify.clashing(chunk.take(failing))]
    valid = [True] * len(chunk)
    for row in failing:
        valid[row] = False
    conflicts = Lazy(partial(_conflicts, chunk, set(clashing)), range(len(chunk)))
    return chunk.add(valid=valid, conflicts=conflicts if clashing else [_NO_CLASHES] * len(chunk))


def _conflicts(chunk: Chunk, clashing: set[int], row: int) -> Described:
    if row not in clashing:
        return _NO_CLASHES
    found = chunk.puzzle(row).conflicts()
    return Described((conflict._asdict() for conflict in found), "; ".join(map(str, found)))


def _blanks_right(puzzles: Chunk, attempts: Chunk) -> list[int]:
    """How many blanks of each puzzle its attempt fills as the solution does."""
    if not puzzles:
        return []
    counts, solutions = answer_all(puzzles, 2, "auto", None)
    digits = [text.translate(FROM_TEXT) for text in (attempts.cells, solutions)]
    agree = _xor(*digits).translate(_IS_ZERO)
    is_blank = puzzles.cells.translate(_IS_BLANK)
    both = int.from_bytes(agree, "big") & int.from_bytes(is_blank, "big")
    right = _count_in_rows(both.to_bytes(len(agree), "big"), puzzles.stride)
    for row, found in enumerate(counts):
        if found == 0:
            right[row] = 0
        elif found > 1:  # the attempt may be on its way to another solution than ours
            right[row] = _blanks_that_fit(puzzles.puzzle(row), attempts.puzzle(row)) or right[row]
    return right


def _blanks_that_fit(puzzle: Puzzle, attempt: Puzzle) -> int:
    """How many blanks the attempt fills, if some solution has them all. Otherwise 0."""
    entries = zip(puzzle.masks(), puzzle.cells, attempt.cells, strict=True)
    masks = [mask & 1 << digit - 1 if digit and not clue else mask for mask, clue, digit in entries]
    if judge(Puzzle.from_marks(masks, puzzle.geometry)).solution is None:
        return 0
    return sum(
        1 for clue, digit in zip(puzzle.cells, attempt.cells, strict=True) if digit and not clue
    )


def _xor(first: bytes, second: bytes) -> bytes:
    different = int.from_bytes(first, "big") ^ int.from_bytes(second, "big")
    return different.to_bytes(len(first), "big")


def _count_in_rows(flags: bytes, stride: int) -> list[int]:
    return [flags.count(1, start, start + stride - 1) for start in range(0, len(flags), stride)]


def _fault(
    chunk: Chunk, attempts: Chunk, wrong: set[int], unreadable: dict[int, str], row: int
) -> str | None:
    """Why the row's answer does not solve its puzzle. None if it does."""
    if row not in wrong or row in unreadable:
        return unreadable.get(row)
    return what_is_wrong(chunk.puzzle(row), attempts.puzzle(row))


def what_is_wrong(puzzle: Puzzle, attempt: Puzzle) -> str:
    """The first few faults of an answer that does not solve its puzzle."""
    faults = _wrong_squares(puzzle, attempt) or list(map(str, attempt.conflicts()))
    if len(faults) > _SQUARES_NAMED:
        faults[_SQUARES_NAMED:] = [f"and {len(faults) - _SQUARES_NAMED} more"]
    return f"the answer is wrong: {'; '.join(faults)}"


def _wrong_squares(puzzle: Puzzle, attempt: Puzzle) -> list[str]:
    """Where it differs from the only solution or, if there is no such thing, from the clues."""
    result = judge(puzzle, timeout=_SECONDS_TO_EXPLAIN)
    right = result.solution if result.solution and result.verdict == "unique" else puzzle
    typed, symbols, faults = attempt.symbols(), right.symbols(), []
    for n, (digit, allowed) in enumerate(zip(attempt.cells, right.masks(), strict=True)):
        square = puzzle.geometry.squares[n]
        if not digit:
            faults.append(f"{square} is empty")
        elif not allowed >> digit - 1 & 1:
            faults.append(f"{square} is {typed[n]}, but {_verb(puzzle, right, n)} {symbols[n]}")
    return faults


def _verb(puzzle: Puzzle, right: Puzzle, square: int) -> str:
    if puzzle.cells[square]:
        return "the clue is"
    return "the marks are" if right.marks else "should be"
