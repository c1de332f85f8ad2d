"""A whole Sudoku solver on one page. Copy it anywhere, and run `python primer.py FILE`.

Cross out the digits that cannot be right; when that stops, guess, and cross out again. The method
and its words are those of Peter Norvig's essay "Solving Every Sudoku Puzzle". As in the essay,
a rare grid with very few clues takes minutes; `norvig.solver` has the cure.
"""

import random
import sys
import time
from collections.abc import Iterator
from itertools import islice

DIGITS = "123456789"
ROWS, COLUMNS = "ABCDEFGHI", "123456789"
BANDS, STACKS = ("ABC", "DEF", "GHI"), ("123", "456", "789")

# A square is named like "C2". A unit is nine squares that must hold each digit once: a row, a
# column or a box. A square's peers are the twenty others that share a unit with it.
SQUARES = [row + column for row in ROWS for column in COLUMNS]
ALL_UNITS = (
    [[row + column for column in COLUMNS] for row in ROWS]
    + [[row + column for row in ROWS] for column in COLUMNS]
    + [[row + column for row in band for column in stack] for band in BANDS for stack in STACKS]
)
UNITS = {square: [unit for unit in ALL_UNITS if square in unit] for square in SQUARES}
PEERS = {square: {s for unit in UNITS[square] for s in unit} - {square} for square in SQUARES}

Values = dict[str, str]  # the candidates of each square: {"A1": "4", "A2": "1679", ...}


def assign(values: Values, square: str, digit: str) -> bool:
    """Put a digit in a square, by eliminating the others. False if that cannot be right."""
    others = values[square].replace(digit, "")
    return all(eliminate(values, square, other) for other in others)


def eliminate(values: Values, square: str, digit: str) -> bool:
    """Cross out a candidate, and all that follows from that. False if that cannot be right."""
    if digit not in values[square]:
        return True
    left = values[square] = values[square].replace(digit, "")
    if not left:
        return False
    # If the square is down to one digit, none of its peers can hold that digit.
    if len(left) == 1 and not all(eliminate(values, peer, left) for peer in PEERS[square]):
        return False
    # If the digit is down to one place in a unit, it must go there.
    for unit in UNITS[square]:
        places = [other for other in unit if digit in values[other]]
        if not places or (len(places) == 1 and not assign(values, places[0], digit)):
            return False
    return True


def search(values: Values) -> Iterator[str]:
    """Every solution, depth first. Each guess is made in a copy, so there is nothing to undo."""
    unsolved = [square for square in SQUARES if len(values[square]) > 1]
    if not unsolved:
        yield "".join(values.values())
        return
    square = min(unsolved, key=lambda s: len(values[s]))  # the fewest guesses to try
    for digit in values[square]:
        guess = values.copy()
        if assign(guess, square, digit):
            yield from search(guess)


def cells_of(text: str) -> str:
    """A grid without its layout: line breaks, spaces, commas and the lines of a frame."""
    return "".join(cell for cell in text if not cell.isspace() and cell not in ",|+-")


def display(grid: Values | str) -> str:
    """A puzzle, a solution or the candidates of every square, drawn on nine lines."""
    cells = list(cells_of(grid) if isinstance(grid, str) else grid.values())
    width = max(map(len, cells))
    threes = [" ".join(cell.center(width) for cell in cells[n : n + 3]) for n in range(0, 81, 3)]
    rows = [" | ".join(threes[n : n + 3]).rstrip() for n in range(0, 27, 3)]
    wall = "-+-".join(["-" * len(threes[0])] * 3)
    return "\n".join([*rows[:3], wall, *rows[3:6], wall, *rows[6:]])


def parse_grid(grid: str) -> Values | None:
    """The candidates that the clues leave, or None. A grid is 81 digits, with . or 0 for blanks."""
    grid = cells_of(grid)
    if len(grid) != 81 or set(grid) - set(DIGITS + ".0"):
        raise ValueError("a puzzle is 81 digits and dots")
    values = dict.fromkeys(SQUARES, DIGITS)
    clues = [(s, cell) for s, cell in zip(SQUARES, grid, strict=True) if cell in DIGITS]
    return values if all(assign(values, square, digit) for square, digit in clues) else None


def solutions(grid: str) -> Iterator[str]:
    """Every solution of a puzzle, each as 81 digits."""
    if values := parse_grid(grid):
        yield from search(values)


def solve(grid: str) -> str | None:
    """The first solution of a puzzle, or None if it has none."""
    return next(solutions(grid), None)


def generate() -> str:
    """A new puzzle: fill a grid, then take away each clue that one solution does not need."""
    puzzle = next(solutions("".join(random.sample(DIGITS, 9)) + "." * 72))
    for place in random.sample(range(81), 81):
        fewer = puzzle[:place] + "." + puzzle[place + 1 :]
        if len(list(islice(solutions(fewer), 2))) == 1:
            puzzle = fewer
    return puzzle


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python primer.py FILE (with a puzzle on each line, or one on nine lines)")
    try:
        with open(sys.argv[1], encoding="utf-8-sig", errors="replace") as file:
            lines = [text for line in file if (text := line.partition("#")[0].strip())]
    except OSError as error:
        sys.exit(str(error))
    is_one_grid = bool(lines) and all(len(cells_of(line)) <= 9 for line in lines)
    grids = ["".join(lines)] if is_one_grid else [line.split()[0] for line in lines]
    start = time.perf_counter()
    for grid in grids:
        try:
            if not (values := parse_grid(grid)):
                print("no solution: the clues contradict each other")
            elif not (solution := next(search(values), None)):
                print("no solution: every guess fails")
            else:
                print(display(solution) if len(grids) == 1 else solution)
        except ValueError as error:
            print(f"unreadable: {error}")
    print(f"{len(grids)} puzzle{'s' * (len(grids) != 1)} in {time.perf_counter() - start:.2f} s")
