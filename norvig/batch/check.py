"""The step that checks boards against the rules, and the answers that came with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from .. import verify
from ..formats import PuzzleLike
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.columns import Described, Lazy
from ..runtime.parallel import Pool, map_step
from .answer_fields import answer_lines, with_answers
from .blanks import count_blanks, count_blanks_right
from .faults import what_is_wrong
from .iterators import Rows, chunks_of, puzzles_of
from .solve import answer_all

_NO_CLASHES = Described()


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
    """The chunks with the columns that `check` describes."""
    if answers or answer_field:
        chunks = with_answers(chunks, answer_field)
        return map_step(answers_step, chunks, executor, suits_threads=lambda _: True)
    return map_step(clashes_step, chunks)


def clashes_step(chunk: Chunk) -> Chunk:
    """Add the columns `valid` and `conflicts`: whether the filled squares obey the rules."""
    clashing = verify.clashing(chunk)
    return _with_verdicts(chunk, clashing, clashing)


def answers_step(chunk: Chunk) -> Chunk:
    """Replace the column `answer` by `valid`, `conflicts`, `fault`, `blanks` and `blanks_right`.

    Any valid completion is right, even of a puzzle that has others.
    """
    columns = dict(chunk.columns)
    lines, unreadable = answer_lines(chunk, columns.pop("answer"))
    chunk = chunk.replace(columns=columns)
    wrong = verify.unsolved(chunk, lines)
    puzzles = chunk.bare().take(wrong)
    attempts = Chunk(lines, chunk.geometry, chunk.alphabet).take(wrong)
    solved = answer_all(puzzles, 2, "auto", None)
    blanks = count_blanks(chunk)
    blanks_right = list(blanks)
    for row, right in zip(wrong, count_blanks_right(puzzles, attempts, solved), strict=True):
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
    checked = _with_verdicts(chunk, wrong, [wrong[place] for place in verify.clashing(puzzles)])
    return checked.add(fault=faults, blanks=blanks, blanks_right=blanks_right)


def _with_verdicts(chunk: Chunk, failing: list[int], clashing: list[int]) -> Chunk:
    """Add `valid`, which is false in the `failing` rows, and the `conflicts` of the `clashing`."""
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
