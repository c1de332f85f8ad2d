"""For the plain 2D lists of tutorials and coding exercises, with `0` or `"."` for a blank.

Each function takes a `geometry` for a board with other rules, such as a killer's cages.
"""

from __future__ import annotations

from typing import Any

from .api import solve
from .errors import ParseError
from .formats import parse
from .geometry import Geometry

__all__ = ["is_valid", "is_valid_sudoku", "solve_sudoku"]


def is_valid_sudoku(board: Any, *, geometry: Geometry | None = None) -> bool:
    """Whether the filled squares obey the rules. The board need not be solvable."""
    return not parse(board, geometry=geometry).conflicts()


def is_valid(
    board: Any, row: int, col: int, num: int | str, *, geometry: Geometry | None = None
) -> bool:
    """Whether `num` may stand at `board[row][col]`: it breaks no rule with the other squares."""
    puzzle = parse(board, geometry=geometry)
    geometry, size = puzzle.geometry, puzzle.geometry.size
    if row not in range(size) or col not in range(size):
        raise ParseError(f"row and col run from 0 to {size - 1}, not {row!r} and {col!r}")
    names = [str(value) for value in range(1, size + 1)]
    symbols = names if str(num) in names else puzzle.alphabet
    if str(num) not in symbols:
        raise ParseError(f"num runs from 1 to {size}, not {num!r}")
    value = symbols.index(str(num)) + 1
    cells, place = bytearray(puzzle.cells), row * size + col
    cells[place] = value
    conflicts = puzzle.with_cells(bytes(cells)).conflicts()
    return not any(geometry.squares[place] in conflict.squares for conflict in conflicts)


def solve_sudoku(board: Any, *, geometry: Geometry | None = None) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was."""
    puzzle = parse(board, geometry=geometry)
    size = puzzle.geometry.size
    changeable = not isinstance(board, str) and all(hasattr(row, "__setitem__") for row in board)
    if not changeable or len(board) != size:
        raise ParseError("a board to fill in place must be a list of rows, each a list of cells")
    if len(set(map(id, list(board)))) < size:
        raise ParseError("some rows of the board are the same list, so they cannot differ")
    solution = solve(puzzle)
    if solution is None:
        return False
    cells = [cell for row in board for cell in row]
    clues = [cell for cell, value in zip(cells, puzzle.cells, strict=True) if value]
    as_text = all(isinstance(cell, str) for cell in clues or cells)
    for index, value in enumerate(solution.cells):
        if not puzzle.cells[index]:
            board[index // size][index % size] = solution.alphabet[value - 1] if as_text else value
    return True
