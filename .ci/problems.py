"""Write bundled puzzles as the general engine takes them, for searches.c to read."""

import sys
from array import array

import norvig
from norvig.engines.general import describe

NAMES = "6x6", "12x12", "16x16", "25x25", "jigsaw", "killer", "anti-knight", "non-consecutive"


def puzzles():
    """Each puzzle, then the same with fewer clues or cages, and a large killer."""
    for name in NAMES:
        for puzzle in norvig.read(name):
            geometry, cells = puzzle.geometry, puzzle.cells
            yield puzzle
            yield norvig.Puzzle(bytes(12) + cells[12:], geometry.with_cages(geometry.cages[3:]))
    for size in 16, 18:
        yield norvig.generate(seed=1, killer=True, geometry=norvig.Geometry(size))


for puzzle in puzzles():
    size, *lists = describe(puzzle.geometry)
    parts = [array("I", puzzle.masks()).tobytes(), *lists]
    sys.stdout.buffer.write(array("I", [size, *map(len, parts)]).tobytes() + b"".join(parts))
