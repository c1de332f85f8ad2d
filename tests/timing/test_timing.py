import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import EASY, HARD, HARD_SOLUTION, IMPOSSIBLE, INKALA, classic_lines

import norvig
from norvig.batch import Batch
from norvig.checking import unsolved_lines
from norvig.solver import Solver
from norvig.timing.collection import Collection
from norvig.timing.table import duration


class Cheat(Solver):
    def search(self, values):
        yield {square: candidates[0] for square, candidates in values.items()}


def test_a_row_for_each_engine_with_python_first():
    rows = norvig.bench([HARD, EASY, IMPOSSIBLE]).rows
    assert rows[0]["engine"] == "python"
    for row in rows:
        assert (row["puzzles"], row["solved"], row["timeouts"]) == (3, 2, 0)
        assert 0 < row["median"] <= row["p99"] <= row["max"] == row["slowest"][0]["seconds"]


def test_wrong_answers_do_not_count_as_solved():
    [row] = norvig.bench([HARD, EASY], solvers=[Cheat]).rows
    assert (row["engine"], row["solved"]) == ("Cheat", 1)


def test_a_sample_is_even_and_stated():
    puzzles = list(map(norvig.parse, classic_lines(10)))
    assert (
        Collection("ten", [Batch.of(puzzles[:3]), Batch.of(puzzles[3:])]).sample(5) == puzzles[::2]
    )
    assert "5 of 10" in str(norvig.bench(puzzles, sample=5))


def test_timeouts_are_shown_as_such():
    timings = norvig.bench([INKALA], solvers={"slow": "backtrack"}, timeout=0.001)
    assert (timings.rows[0]["timeouts"], timings.rows[0]["solved"]) == (1, 0)
    assert "timeouts" in str(timings) and ">" in str(timings)


@given(st.lists(st.tuples(st.integers(0, 80), st.sampled_from("123456789.x")), max_size=3))
def test_the_bulk_check_agrees_with_the_plain_one(changes):
    grid = list(HARD_SOLUTION)
    for place, symbol in changes:
        grid[place] = symbol
    solutions = f"{HARD_SOLUTION}\n{''.join(grid)}\n".encode()
    assert len(unsolved_lines(f"{HARD}\n".encode() * 2, solutions)) == (
        "".join(grid) != HARD_SOLUTION
    )


def test_the_bulk_check_wants_the_clues_kept_and_every_line():
    assert unsolved_lines(f"{EASY}\n{HARD}\n".encode(), f"{HARD_SOLUTION}\n".encode()) == [0, 1]


@pytest.mark.parametrize(
    "seconds, text",
    [(2.5e-6, "2.50 us"), (0.0009999, "1.00 ms"), (0.0421, "42.1 ms"), (120, "120 s")],
)
def test_sensible_units(seconds, text):
    assert duration(seconds) == text
