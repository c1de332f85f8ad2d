"""No step contradicts the solution, and every link of every chain can be checked."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from norvig import Geometry, Puzzle, count, parse, solve
from norvig.rating.grid import Grid
from norvig.rating.ladder import LADDER
from norvig.rating.ladder import Path as LadderPath
from norvig.rating.names import names_of
from norvig.rating.wording import Wording

RATED = Path(__file__).parents[1] / "data" / "rated_random.txt"

GEOMETRIES = {
    "4x4": Geometry(4),
    "latin": Geometry(5),
    "6x6": Geometry(6),
    "tall boxes": Geometry(6, box=(3, 2)),
    "diagonal": Geometry(6, variant="diagonal"),
    "crossing diagonals": Geometry(5, variant="diagonal"),
    "jigsaw": Geometry(6, regions="AAABBB AACCBB ADCCCB DDDCEE DFFFEE DFFFEE"),
    "overlapping units": Geometry(5, extra_units=["A1 A2 B3 C4 D5", "A1 A2 C3 D4 E5"]),
}


def minimal(geometry, seed, pencil_marks):
    """A proper puzzle that has lost all the clues, or gained all the candidates, that it can."""
    rng, size = random.Random(seed), geometry.size
    first_row = bytes(rng.sample(range(1, size + 1), size))
    solution = solve(Puzzle(first_row.ljust(size * size, b"\0"), geometry), engine="python")
    marks = list(solution.masks())
    extras = [1 << digit for digit in range(size)] if pencil_marks else [(1 << size) - 1]
    options = [(square, extra) for square in range(size * size) for extra in extras]
    for square, extra in rng.sample(options, len(options)):
        looser = [*marks[:square], marks[square] | extra, *marks[square + 1 :]]
        if count(Puzzle.from_marks(looser, geometry), limit=2) == 1:
            marks = looser
    return Puzzle.from_marks(marks, geometry)


def check_path(puzzle, every_stage):
    """Check each step taken; and, if asked, all that every stage could do wherever singles fail."""
    truth = set(zip(puzzle.geometry.squares, solve(puzzle).symbols(), strict=True))
    grid, names = Grid(puzzle), names_of(puzzle, "A1")
    for taken in LadderPath(grid):
        stages = LADDER if every_stage and taken.value > 1.5 else ()
        found = [taken, *(step for stage in stages for step in stage.steps(grid))]
        for step in map(Wording(grid, names).step, found):
            assert step.placed or step.removed, str(step)
            assert truth.issuperset(step.placed) and truth.isdisjoint(step.removed), str(step)
            for chain in step.chains:
                check_chain(chain, grid, names)


def check_chain(chain, grid, names):
    """Each link follows from those before it by the rules alone, for the reason that it gives."""
    geometry = grid.layout.geometry
    left = {names.candidate[c] for c in grid.candidates(grid.layout.squares, -1)}
    placed, ruled_out = [], set()
    for position, (square, digit, holds, reason) in enumerate(chain):
        assert (square, digit) in left
        if position and holds:
            unit = geometry.named_units.get(reason.removeprefix("the last place in "))
            group = {(s, digit) for s in unit} if unit else {(square, d) for d in geometry.symbols}
            assert (group & left) - ruled_out - {(square, digit)} == set()
        elif position:
            other, value = reason.removeprefix("as ").split(" is ") if reason else placed[-1]
            assert (other, value) in placed
            assert other in geometry.peers[square] if value == digit else other == square
        placed += [(square, digit)] * holds
        ruled_out |= set() if holds else {(square, digit)}


@pytest.mark.parametrize("name", GEOMETRIES)
@settings(max_examples=5)
@given(seed=st.integers(0, 10**6))
def test_every_technique_is_sound_in_every_geometry(name, seed):
    check_path(minimal(GEOMETRIES[name], seed, pencil_marks=False), every_stage=True)


@pytest.mark.parametrize("name", ["4x4", "latin", "crossing diagonals", "overlapping units"])
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_every_technique_is_sound_where_pencil_marks_make_the_solution_unique(name, seed):
    check_path(minimal(GEOMETRIES[name], seed, pencil_marks=True), every_stage=True)


def rated(lowest):
    return [
        parse(line[:81]) for line in RATED.read_text().splitlines() if float(line[81:]) >= lowest
    ]


def test_every_technique_is_sound_on_classic_puzzles():
    for puzzle in rated(4.5)[::50]:
        check_path(puzzle, every_stage=True)


def test_the_hardest_paths_are_sound():
    for puzzle in rated(8.5):
        check_path(puzzle, every_stage=False)


def test_paths_are_sound_on_a_public_list(collections):
    for line in (collections / "rated_spread.txt").read_text().splitlines()[::40]:
        check_path(parse(line[:81]), every_stage=False)
