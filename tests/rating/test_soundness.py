"""No step contradicts the solution, and every link of every chain can be checked."""

import random
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import INKALA, needs_nesting

from norvig import Geometry, Puzzle, count, generate, parse, rate, solve
from norvig.rating import chains, native
from norvig.rating.chains import nested
from norvig.rating.chains.searches import Search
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
    "disjoint": Geometry(6, box=(2, 3), variant="disjoint"),
    "anti-knight": Geometry(6, variant="anti-knight"),
    "anti-king": Geometry(6, variant="anti-king"),
    "anti-king latin": Geometry(5, variant="anti-king"),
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
    grid = Grid(puzzle)
    for taken in LadderPath(grid, exact=True):
        stages = LADDER if every_stage and taken.value > 1.5 else ()
        check_finds(puzzle, grid, [taken, *(s for stage in stages for s in stage.steps(grid))])


def check_finds(puzzle, grid, finds):
    names, truth = names_of(puzzle, "A1"), truth_of(puzzle)
    left = {names.candidate[c] for c in grid.candidates(grid.numbering.squares, -1)}
    for step in map(Wording(grid, names).step, finds):
        assert truth.issuperset(step.placed) and truth.isdisjoint(step.removed), str(step)
        check_step(step, left, puzzle.geometry)


@cache
def truth_of(puzzle):
    return set(zip(puzzle.geometry.squares, solve(puzzle).symbols(), strict=True))


def check_step(step, left, geometry, ruled_out=frozenset()):
    assert step.placed or step.removed, str(step)
    for chain in step.chains:
        check_chain(chain, left, geometry, set(ruled_out))


def check_inner_step(step, left, geometry, ruled_out):
    """It must need no more of the outer chain than the links that are shown before it."""
    check_step(step, left, geometry, ruled_out)
    groups = [group & left - ruled_out for group in groups_of(geometry) if group & left]
    cases = {(chain[0].square, chain[0].digit) for chain in step.chains if chain[0].holds}
    assert len(cases) < 2 or any(group <= cases for group in groups), str(step)
    # In a pattern, each victim would empty one group, or leave no way to fill the pattern's groups.
    own = [group for group in groups if all(square in step.squares for square, _ in group)]
    for victim in () if step.chains else step.removed:
        spared = {c for c in left if c == victim or not clash(c, victim, geometry)}
        ways = product(*(group & spared for group in own))
        can_fill = any(is_consistent(way, geometry) for way in ways)
        assert not can_fill or any(map(spared.isdisjoint, groups)), str(step)


@cache
def groups_of(geometry):
    units, digits = geometry.named_units.values(), geometry.symbols
    in_units = [{(square, digit) for square in unit} for unit in units for digit in digits]
    return in_units + [{(square, digit) for digit in digits} for square in geometry.squares]


def clash(one, other, geometry):
    (square, digit), (its_square, its_digit) = one, other
    return its_square in geometry.peers[square] if digit == its_digit else square == its_square


def is_consistent(candidates, geometry):
    return not any(clash(one, other, geometry) for one, other in combinations(candidates, 2))


def check_chain(chain, left, geometry, ruled_out):
    """Each link follows from those before it by the rules alone, for the reason that it gives."""
    placed, proved = [], set()
    for position, link in enumerate(chain):
        square, digit, holds, reason = link.square, link.digit, link.holds, link.reason
        assert (square, digit) in left
        if proof := link.proof:
            check_inner_step(proof, left, geometry, ruled_out)
            proved |= set(proof.removed)
            proved |= {(s, d) for s, on in proof.placed for d in geometry.symbols if d != on}
        if reason.startswith("by the "):
            assert (square, digit) in proved
        elif position and holds:
            unit = geometry.named_units.get(reason.removeprefix("the last place in "))
            group = {(s, digit) for s in unit} if unit else {(square, d) for d in geometry.symbols}
            assert (group & left) - ruled_out - {(square, digit)} == set()
        elif position:
            other, value = reason.removeprefix("as ").split(" is ") if reason else placed[-1]
            assert (other, value) in placed
            assert other in geometry.peers[square] if value == digit else other == square
        if holds:
            placed.append((square, digit))
        else:
            ruled_out.add((square, digit))


@pytest.mark.slow
@pytest.mark.parametrize("name", GEOMETRIES)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_every_technique_is_sound_in_every_geometry(name, seed):
    check_path(minimal(GEOMETRIES[name], seed, pencil_marks=False), every_stage=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["4x4", "latin", "crossing diagonals", "overlapping units", "anti-king latin"]
)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_every_technique_is_sound_where_pencil_marks_make_the_solution_unique(name, seed):
    check_path(minimal(GEOMETRIES[name], seed, pencil_marks=True), every_stage=True)


@pytest.mark.slow
def test_every_technique_is_sound_in_a_windoku():
    """A rectangle is deadly only if the windows allow its two digits to swap, too."""
    line = ".....1..37.3..61..8...9.2....7...9....9..........2.6...1......767.........4......"
    puzzle = parse(line, geometry=Geometry(variant="windoku"))
    assert count(line, limit=2) == 2 and rate(puzzle).technique == "unique rectangle type 1"
    check_path(puzzle, every_stage=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", [".51..3...2.................5.....4..", "2...3.............3.4........5..6..."]
)
def test_uniqueness_is_not_assumed_where_peers_share_no_unit(line):
    """Each has a rectangle or a loop that a king's move keeps from being deadly."""
    check_path(parse(line, geometry=GEOMETRIES["anti-king"]), every_stage=True)


def rated(lowest):
    return [
        parse(line[:81]) for line in RATED.read_text().splitlines() if float(line[81:]) >= lowest
    ]


@pytest.mark.slow
def test_every_technique_is_sound_on_classic_puzzles():
    for puzzle in rated(4.5)[::50]:
        check_path(puzzle, every_stage=True)


@pytest.mark.slow
def test_the_hardest_paths_are_sound():
    for puzzle in rated(8.5)[::2]:
        check_path(puzzle, every_stage=False)


@pytest.mark.slow
@pytest.mark.skipif(not native.IS_BUILT, reason="no kernel")
@pytest.mark.parametrize("search", nested.INNER_SEARCHES, ids=lambda search: search.name)
def test_each_level_of_nested_chains_is_sound(search):
    puzzle = parse(INKALA) if search == Search.DYNAMIC_PLUS else needs_nesting()
    grid = Grid(puzzle)
    [found] = chains.find(grid, search)
    check_finds(puzzle, grid, [found])


@pytest.mark.slow
@pytest.mark.skipif(not native.IS_BUILT, reason="no kernel")
def test_a_whole_path_through_nested_chains_is_sound():
    check_path(parse(INKALA), every_stage=False)


@pytest.mark.slow
@pytest.mark.parametrize("search", nested.INNER_SEARCHES, ids=lambda search: search.name)
def test_inner_rules_are_sound_in_another_geometry(search):
    """Whatever follows from a true candidate is true."""
    puzzle = generate(seed=1, geometry=GEOMETRIES["diagonal"], rating=(7, 9))
    grid, solution = Grid(puzzle), enumerate(solve(puzzle).cells)
    list(LadderPath(grid, ceiling=6.2))
    links, truth = nested.links_for(grid, search), {6 * s + digit - 1 for s, digit in solution}
    trails = [links.propagate(start) for start in sorted(truth & set(links.candidates))[:4]]
    assert any(trail.finds for trail in trails)
    assert all(truth.isdisjoint(trail.offs) and truth.issuperset(trail.ons) for trail in trails)


def test_paths_are_sound_on_a_public_list(collections):
    for line in (collections / "rated_spread.txt").read_text().splitlines()[:3000:40]:
        check_path(parse(line[:81]), every_stage=False)
