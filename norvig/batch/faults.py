"""What is wrong with an answer, in words."""

from __future__ import annotations

from ..puzzle import Puzzle
from ..records.results import describe_clashes
from ..text.english import first_few


def what_is_wrong(puzzle: Puzzle, attempt: Puzzle, solution: Puzzle | None) -> str:
    """The first few places where an answer differs from the puzzle's only `solution`.

    For a puzzle with no solution or several, it names the squares where the answer is empty or
    has lost a clue. If there are none, it names the rules that the answer breaks.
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
