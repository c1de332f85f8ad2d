"""Every engine honours every rule: each is held to a brute-force count on random geometries."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import brute_force, random_puzzle
from samples import rngs, thinned

import norvig
from norvig import Geometry, Puzzle, engines, verify
from norvig.records.chunk import Chunk
from norvig.solver import Solver
from norvig.study.strategies import STRATEGIES

INSTALLED = [name for name in engines.NAMES[1:] if engines.is_installed(name)]
LIMIT = 30


@pytest.mark.slow
@settings(max_examples=250)
@given(st.sampled_from([4, 5, 6]), rngs)
def test_all_engines_count_as_brute_force_does(size, rng):
    puzzle = random_puzzle(size, rng)
    expected = list(islice(brute_force(puzzle), LIMIT))
    for engine in INSTALLED:
        assert norvig.count(puzzle, limit=LIMIT, engine=engine) == len(expected), engine
        if len(expected) < LIMIT:
            found = [solution.cells for solution in norvig.solutions(puzzle, engine=engine)]
            assert sorted(found) == expected, engine


@given(st.sampled_from([4, 5, 6]), rngs)
@pytest.mark.slow
def test_the_checks_agree_with_brute_force(size, rng):
    puzzle = random_puzzle(size, rng)
    empty = Puzzle(bytes(size * size), puzzle.geometry)
    plain = norvig.solve(Puzzle(empty.cells, Geometry(size, variant="latin")))
    grids = [plain.cells, *islice(brute_force(puzzle), 2)]
    grids += [bytes(rng.sample(range(1, size + 1), size)[cell - 1] for cell in grids[-1])]
    for grid in (Puzzle(cells, puzzle.geometry) for cells in grids):
        is_right = any(brute_force(grid))
        assert verify.solves(grid.cells, empty) == empty.is_solved_by(grid) == is_right
        assert verify.unsolved(Chunk.of([empty]), Chunk.of([grid]).cells) == [0] * (not is_right)
        part = thinned(grid, 0.5, rng)
        assert bool(verify.clashing(Chunk.of([part]))) == bool(part.conflicts())
        assert not (is_right and part.conflicts())


class Recursive(Solver):
    """Propagates in the essay's way, and so never calls `propagate` or `rules`."""

    def eliminate(self, values, square, digits):
        for digit in set(digits) & set(values[square]):
            left = values[square] = values[square].replace(digit, "")
            peers = self.peers[square] if len(left) == 1 else ()
            if not left or not all(self.eliminate(values, peer, left) for peer in peers):
                return None
        return values


@pytest.mark.parametrize("strategy", [*STRATEGIES.values(), Recursive])
def test_every_strategy_honours_the_rules(strategy):
    rng = Random(1)
    for _ in range(12):
        puzzle = random_puzzle(4, rng)
        solver = strategy(puzzle.geometry)
        found = solver.search(solver.parse_grid(puzzle))
        grids = sorted(bytes(map(int, values.values())) for values in found)
        assert grids == list(brute_force(puzzle))


@pytest.mark.parametrize("size, cage", [(4, "2:A1+A2"), (4, "11:A1+A2+A3+A4+B1"), (9, "18:A1+B5")])
def test_a_cage_that_cannot_be_made_is_a_clash(engine, size, cage):
    puzzle = Puzzle(bytes(size * size), Geometry(size, cages=cage))
    [result] = norvig.solve_all([puzzle], engine=engine)
    assert result.verdict == "invalid"


@pytest.mark.slow
@pytest.mark.parametrize("count, total", [(12, 156), (12, 78), (12, 233), (25, 325)])
def test_a_huge_cage_is_not_listed(engine, count, total):
    """Twelve of 25 digits make 156 in some 100,000 ways. Other totals are at the range's ends."""
    grid = next(norvig.solve_all(norvig.read("25x25"))).solution
    first = {78: range(1, 13), 233: [13, *range(15, 26)], 156: range(2, 25, 2)}.get(total, ())
    order = [*first, *(digit for digit in range(1, 26) if digit not in first)]
    renamed = dict(zip(grid.cells[:25], order, strict=True))
    cells = bytes(125) + bytes(map(renamed.get, grid.cells[125:]))
    geometry = Geometry(25, cages=[(total, grid.geometry.squares[:count])])
    assert sum(norvig.solve(Puzzle(cells, geometry), engine=engine).cells[:count]) == total


@pytest.mark.parametrize("name", ["killer_janko", "variants", "killer_tarek"])
def test_the_public_lists(collections, name):
    if not engines.is_installed("native"):
        pytest.skip("the C was not built")
    path = collections / f"{name}.txt"
    published = [line.split()[-1] for line in path.read_text().splitlines()]
    results = list(norvig.solve_all(norvig.read(path)))
    assert {result.verdict for result in results} == {"unique"}
    assert [result.solution.text().decode() for result in results] == published


def test_python_solves_newspaper_killers(collections):
    path = collections / "killer_janko.txt"
    for puzzle, line in list(zip(norvig.read(path), path.read_text().splitlines(), strict=True))[
        ::8
    ]:
        assert norvig.solve(puzzle, engine="python").text().decode() == line.split()[-1]
