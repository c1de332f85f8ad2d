"""The general engine in C: equal to the Python solver, and safe whatever it is given."""

import signal
import threading
from array import array
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_rules import random_cages, random_geometry, random_puzzle
from samples import full_grids, rngs, thinned

import norvig
from norvig import Geometry, Puzzle
from norvig.engines.meters import OutOfGuesses
from norvig.engines.scripted import solve_by_script
from norvig.runtime.timelimit import NO_LIMIT

general = pytest.importorskip("norvig.engines.general", reason="the C was not built")
c = pytest.importorskip("norvig.engines._general")


def solved(name):
    return norvig.solve(next(norvig.read(name)))


@pytest.mark.slow
@given(st.sampled_from([7, 8, 9]), rngs)
def test_it_counts_as_python_does(size, rng):
    puzzle = random_puzzle(size, rng, clues=(0.35, 0.5))
    counts = [norvig.count(puzzle, limit=25, engine=name) for name in ("native", "python")]
    assert counts[0] == counts[1]


@pytest.mark.slow
@pytest.mark.parametrize("name, share", [("12x12", 0.4), ("16x16", 0.45), ("25x25", 0.6)])
def test_large_killers_count_as_in_python(name, share):
    rng, grid = Random(1), solved(name)
    for _ in range(4):
        geometry = grid.geometry.with_cages(random_cages(grid, rng))
        puzzle = Puzzle(thinned(grid, share, rng).cells, geometry)
        assert norvig.count(puzzle, limit=9) == norvig.count(puzzle, limit=9, engine="python")


@pytest.mark.slow
def test_the_learner_finds_each_solution_once():
    """These grids take so many contradictions that it takes over, before a solution or after."""
    pytest.importorskip("pysat")
    rng, hard = Random(2), next(norvig.read("25x25"))
    grid, guesses = norvig.solve(hard), []
    for _ in range(8):
        clues = [square for square, cell in enumerate(hard.cells) if cell]
        lost = rng.sample(clues, 3)
        puzzle = grid.with_cells(bytes(0 if n in lost else c for n, c in enumerate(hard.cells)))
        found = list(islice(norvig.solutions(puzzle, engine="native"), 150))
        assert len(set(found)) == len(found) == norvig.count(puzzle, limit=150, engine="sat")
        guesses.append(general.GeneralEngine().answer(puzzle, 150, None).guesses)
    assert max(guesses) > 2000


@pytest.mark.parametrize("name", ["general25x25_45", "gecode16"])
def test_the_public_large_grids(collections, name):
    for puzzle in islice(norvig.read(collections / f"{name}.txt"), 0, None, 4):
        assert puzzle.is_solved_by(norvig.solve(puzzle, engine="native"))


def test_pausing_changes_nothing():
    puzzle = next(norvig.read("16x16"))
    grid, description = bytes(16) + puzzle.cells[16:], general.describe(puzzle.geometry)
    at_once = c.advance(c.start(grid, *description, None), 50, 10**9)
    search = c.start(grid, *description, None)
    while (in_steps := c.advance(search, 50, 1))[0] == general.PAUSED:
        pass
    assert in_steps == at_once and at_once[1] == 50


@pytest.mark.slow
@given(st.sampled_from([4, 6, 7, 9]), st.sampled_from([0, 3, 30, 100]), rngs)
def test_a_scripted_search_is_the_same_in_python(size, length, rng):
    grid = next(grid for grid in full_grids() if grid.geometry.size == size)
    puzzle = Puzzle(thinned(grid, rng.choice([0, 0.1]), rng).cells, random_geometry(size, rng))
    script = rng.randbytes(length)

    def outcome(engine):
        try:
            return solve_by_script(puzzle, script, engine, NO_LIMIT)
        except OutOfGuesses:
            return "gave up"

    assert outcome("native") == outcome("python")


def test_a_geometry_with_too_many_units_goes_to_python():
    rows = [[f"{row}{column}" for column in "1234"] for row in "ABCD"]
    for copies in (3, 20, 34, 35, 100):  # each of the C's three sizes, its very limit, and beyond
        geometry = Geometry(4, extra_units=rows * copies + rows[:2])
        assert general.takes(geometry) == (copies <= 34)
        assert norvig.count("1234" + "." * 12, limit=99, geometry=geometry, engine="native") == 12


@given(st.integers(3, 6), st.data())
@pytest.mark.slow
def test_no_data_can_make_it_misbehave(size, data):
    """The sanitizers watch this one."""
    squares = st.lists(st.integers(0, size * size), min_size=1, max_size=size + 1, unique=True)
    lists = st.lists(squares, max_size=3).map(lambda ls: [n for s in ls for n in (len(s), *s)])
    numbers = st.one_of(st.just([]), lists, st.lists(st.integers(0, 40), max_size=5))
    parts = [array("H", data.draw(numbers)).tobytes() for _ in range(4)]
    totals = array("I", data.draw(st.lists(st.sampled_from([0, 7, 2**32 - 1]), max_size=2)))
    try:
        search = c.start(bytes(size * size), size, *parts, totals.tobytes(), None)
    except ValueError:
        return
    stopped, found, _, _ = c.advance(search, 3, 10_000)
    assert (stopped == general.AT_LIMIT) == (found == 3)


def test_a_time_limit_is_kept():
    with pytest.raises(TimeoutError):
        norvig.count(Puzzle(bytes(625), Geometry(25)), limit=10**18, timeout=0.03)


def test_ctrl_c_stops_it_and_other_threads_run_meanwhile():
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.03, signal.raise_signal, [signal.SIGINT]).start()
        norvig.count(Puzzle(bytes(256), Geometry(16)), limit=10**30)


def test_a_wrong_answer_would_be_caught(monkeypatch):
    monkeypatch.setattr(c, "advance", lambda *arguments: (general.AT_LIMIT, 1, 0, bytes([1] * 16)))
    with pytest.raises(RuntimeError, match="wrong answer"):
        norvig.solve("." * 16)


@pytest.mark.parametrize("name", ["killer", "non-consecutive", "anti-knight", "jigsaw", "16x16"])
def test_the_bundled_lists_are_proper(name):
    results = norvig.solve_all(norvig.read(name), engine="native")
    assert {result.verdict for result in results} == {"unique"}
