"""The step that checks boards against the rules, and the answers that came with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from .. import verify
from ..engines.base import Answers
from ..formats import PuzzleLike
from ..geometry import Geometry
from ..puzzle import FROM_TEXT, Puzzle
from ..records.chunk import Chunk
from ..records.columns import Described, Lazy
from ..records.results import describe_clashes
from ..runtime.parallel import Pool, map_step
from ..text.english import first_few
from .answer_fields import answer_lines, with_answers
from .iterators import Rows, chunks_of, puzzles_of
from .solve import answer_all, solve_one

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
    chunk = chunk.replace(columns=columns)
    wrong = verify.unsolved(chunk, lines)
    puzzles = chunk.bare().take(wrong)
    attempts = Chunk(lines, chunk.geometry, chunk.alphabet).take(wrong)
    solved = answer_all(puzzles, 2, "auto", None)
    blanks = _count_in_rows(chunk.cells.translate(_IS_BLANK), chunk.stride)
    blanks_right = list(blanks)
    for row, right in zip(wrong, _blanks_right(puzzles, attempts, solved), strict=True):
        blanks_right[row] = right
    solutions = Chunk(solved.solutions, chunk.geometry, chunk.alphabet)
    place_of = {row: place for place, row in enumerate(wrong)}

    def fault(row: int) -> str | None:
        if row not in place_of or row in unreadable:
            return unreadable.get(row)
        place = place_of[row]
        solution = solutions.puzzle(place) if solved.counts[place] == 1 else None
        return what_is_wrong(puzzles.puzzle(place), attempts.puzzle(place), solution)

    faults = Lazy(fault, range(len(chunk)))
    return _with_verdicts(chunk, wrong).add(fault=faults, blanks=blanks, blanks_right=blanks_right)


def _with_verdicts(chunk: Chunk, failing: list[int] | None) -> Chunk:
    """`failing` are the rows with wrong answers. Without them, just the rows that clash fail."""
    if failing is None:
        failing = clashing = verify.clashing(chunk)
    else:
        clashing = [failing[place] for place in verify.clashing(chunk.bare().take(failing))]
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


def _blanks_right(puzzles: Chunk, attempts: Chunk, solved: Answers) -> list[int]:
    """How many blanks of each puzzle its attempt fills as the solution does."""
    counts, solutions = solved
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
    if solve_one(Puzzle.from_marks(masks, puzzle.geometry)).solution is None:
        return 0
    return sum(
        1 for clue, digit in zip(puzzle.cells, attempt.cells, strict=True) if digit and not clue
    )


def _xor(first: bytes, second: bytes) -> bytes:
    different = int.from_bytes(first, "big") ^ int.from_bytes(second, "big")
    return different.to_bytes(len(first), "big")


def _count_in_rows(flags: bytes, stride: int) -> list[int]:
    return [flags.count(1, start, start + stride - 1) for start in range(0, len(flags), stride)]


def what_is_wrong(puzzle: Puzzle, attempt: Puzzle, solution: Puzzle | None) -> str:
    """The first few places where an answer differs from the puzzle's only `solution`.

    If it has no such thing: where the answer is empty or lost a clue, or else its clashes.
    """
    if solution:
        pairs = enumerate(zip(attempt.cells, solution.cells, strict=True))
        wrong = [square for square, (digit, right) in pairs if digit != right]
    else:
        pairs = enumerate(zip(attempt.cells, puzzle.masks(), strict=True))
        wrong = [
            square for square, (digit, mask) in pairs if not digit or not mask >> digit - 1 & 1
        ]
    faults = (_fault_at(square, puzzle, attempt, solution) for square in wrong)
    return f"the answer is wrong: {first_few(faults, len(wrong)) or describe_clashes(attempt)}"


def _fault_at(square: int, puzzle: Puzzle, attempt: Puzzle, solution: Puzzle | None) -> str:
    name, digit = puzzle.geometry.squares[square], attempt.cells[square]
    if not digit:
        return f"{name} is empty"
    if clue := puzzle.cells[square]:
        right = f"the clue is {puzzle.alphabet[clue - 1]}"
    elif solution:
        right = f"should be {puzzle.alphabet[solution.cells[square] - 1]}"
    else:
        right = f"the marks are {puzzle.symbols()[square]}"
    return f"{name} is {puzzle.alphabet[digit - 1]}, but {right}"
