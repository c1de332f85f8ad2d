"""Random puzzles under random rules, and a solver for them that shares nothing with norvig's."""

from contextlib import suppress
from itertools import combinations

import norvig
from norvig import Geometry, ParseError, Puzzle
from norvig.generator.jigsaws import full_jigsaw

NAMES = ["anti-king", "anti-knight", "diagonal", "disjoint", "latin", "non-consecutive", "windoku"]


def random_geometry(size, rng):
    while True:
        variant = ",".join(rng.sample(NAMES, rng.choice([0, 1, 1, 1, 2, 2, 3]))) or None
        regions = full_jigsaw(Geometry(size), rng).geometry.regions if rng.random() < 0.15 else None
        units = [rng.sample(Geometry(size).squares, size)] if rng.random() < 0.1 else []
        with suppress(ParseError):  # the rules do not go together
            return Geometry(size, variant=variant, regions=regions, extra_units=units)


def random_cages(grid, rng):
    """Cages that the grid keeps. They need not be connected, nor cover it."""
    size, squares = grid.geometry.size, grid.geometry.squares
    order, cages, share = list(range(size * size)), [], rng.choice([0.3, 1, 1])
    if rng.random() < 0.3:
        rng.shuffle(order)
    while order:
        members = {}
        for place in order[: rng.choice([1, 2, 2, 3, 3, 4, 5, size])]:
            if grid.cells[place] not in members:
                members[grid.cells[place]] = squares[place]
                order.remove(place)
        if rng.random() < share:
            cages.append((sum(members), list(members.values())))
    return cages


def random_puzzle(size, rng, clues=(0.1, 0.3, 0.5)):
    """Most have a solution, and some have a wrong total, a wrong clue or pencil marks."""
    geometry, grid = random_geometry(size, rng), None
    with suppress(TimeoutError):
        grid = norvig.solve(Puzzle(bytes(size * size), geometry), timeout=20)
    grid = grid or norvig.solve(Puzzle(bytes(size * size), Geometry(size)))
    cages = random_cages(grid, rng) if rng.random() < 0.6 else []
    if cages and rng.random() < 0.15:
        cages[0] = (cages[0][0] + 1, cages[0][1])
    share, anything = rng.choice(clues), (1 << size) - 1
    marks = [1 << cell - 1 if rng.random() < share else anything for cell in grid.cells]
    if rng.random() < 0.1:
        marks[rng.randrange(size * size)] = 1 << rng.randrange(size)
    if rng.random() < 0.2:
        pairs = zip(marks, grid.cells, strict=True)
        marks = [mask & rng.getrandbits(size) | 1 << cell - 1 for mask, cell in pairs]
    return Puzzle.from_marks(marks, geometry.with_cages(cages))


def _must_differ(geometry, one, other):
    """The rules as a setter states them, in rows and columns."""
    size, names = geometry.size, (geometry.variant or "").split(",")
    (r, c), (s, d) = divmod(one, size), divmod(other, size)
    height, width = geometry.box or (1, 1)
    steps, pair = sorted([abs(r - s), abs(c - d)]), {geometry.squares[one], geometry.squares[other]}
    return (
        r == s
        or c == d
        or (r // height, c // width) == (s // height, d // width)
        or (geometry.regions and geometry.regions[one] == geometry.regions[other])
        or ("diagonal" in names and ((r == c and s == d) or r + c == s + d == size - 1))
        or ("disjoint" in names and (r % height, c % width) == (s % height, d % width))
        or ("anti-knight" in names and steps == [1, 2])
        or ("anti-king" in names and steps == [1, 1])
        or any(pair <= set(unit) for unit in geometry.extra_units)
        or any(pair <= set(squares) for _, squares in geometry.cages)
    )


def brute_force(puzzle):
    """Every solution of a grid up to 8x8, in order: each digit is tried in each square in turn."""
    geometry, size = puzzle.geometry, puzzle.geometry.size
    gaps = [[] for _ in puzzle.cells]  # each square's others, and the differences that they forbid
    for one, other in combinations(range(size * size), 2):
        touch = other - one == size or (other - one == 1 and other % size)
        near = bool(touch) and "non-consecutive" in (geometry.variant or "")
        if _must_differ(geometry, one, other):
            gaps[one].append((other, near))
            gaps[other].append((one, near))
    cage_of = {}
    for total, squares in geometry.cages:
        places = [geometry.squares.index(square) for square in squares]
        cage_of |= dict.fromkeys(places, (total, places))
    cells, masks = bytearray(puzzle.cells), puzzle.masks()

    def fits(square, digit):
        cells[square] = digit
        total, places = cage_of.get(square, (0, ()))
        so_far, is_full = sum(cells[p] for p in places), all(cells[p] for p in places)
        return (so_far == total if is_full else so_far < total) and not any(
            cells[other] and abs(cells[other] - digit) <= near for other, near in gaps[square]
        )

    def fill(square):
        if square == len(cells):
            yield bytes(cells)
            return
        for digit in range(1, size + 1):
            if masks[square] >> digit - 1 & 1 and fits(square, digit):
                yield from fill(square + 1)
        cells[square] = puzzle.cells[square]

    return fill(0)
