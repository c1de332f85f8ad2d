from itertools import count

import pytest
from samples import EASY, HARD, IMPOSSIBLE, INKALA, classic_lines

import norvig
from norvig.chunk import Chunk
from norvig.solver import Solver
from norvig.timing.collection import Collection, random_grids
from norvig.timing.measure import RowTimer
from norvig.timing.race import outside_runner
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
        Collection("ten", [Chunk.of(puzzles[:3]), Chunk.of(puzzles[3:])]).sample(5) == puzzles[::2]
    )
    assert "5 of 10" in str(norvig.bench(puzzles, sample=5))


def test_timeouts_are_shown_as_such():
    timings = norvig.bench([INKALA], solvers={"slow": "backtrack"}, timeout=0.001)
    assert (timings.rows[0]["timeouts"], timings.rows[0]["solved"]) == (1, 0)
    assert "timeouts" in str(timings) and ">" in str(timings)


@pytest.mark.parametrize(
    "seconds, text",
    [(2.5e-6, "2.50 us"), (0.0009999, "1.00 ms"), (0.0421, "42.1 ms"), (120, "120 s")],
)
def test_sensible_units(seconds, text):
    assert duration(seconds) == text


def test_collections_by_name_and_a_row_for_each_puzzle():
    timings = norvig.bench(
        {"mine": [HARD, IMPOSSIBLE], "small": "4x4"}, solvers="default", sample=2
    )
    assert [row["collection"] for row in timings] == ["mine", "small"]
    assert [(row["source"], row["verdict"]) for row in timings.each][1:3] == [
        ("mine#2", "unsolvable"),
        ("4x4:2", "unique"),
    ]


def test_the_table_says_which_rates_come_from_batches():
    pytest.importorskip("norvig.engines._kernel", reason="the kernel was not built")
    *_, python, native = str(norvig.bench([HARD])).splitlines()
    assert "singly" in python and "batched" in native


def test_a_hiccup_does_not_make_a_puzzle_the_slowest(monkeypatch):
    calls, seconds = count(), {HARD: 0.001, INKALA: 0.002}

    def timed(self, puzzle, timeout=None):
        answer = self.engine.answer(puzzle, 1, None)
        return answer, 0.01 if next(calls) == 1 else seconds.get(str(puzzle), 0.0001)

    monkeypatch.setattr(RowTimer, "_time", timed)
    [row] = norvig.bench([EASY, HARD, INKALA, EASY], solvers="auto", first=True).rows
    assert [slow["source"] for slow in row["slowest"]][:2] == ["#3", "#2"] and row["max"] == 0.002


def test_any_name_is_in_the_legend(tmp_path):
    matplotlib = pytest.importorskip("matplotlib")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        norvig.bench({"_a$b$": [EASY]}, solvers="python").plot(tmp_path / "plot.svg")
    assert "_a$b$, python</text>" in (tmp_path / "plot.svg").read_text()


def test_random_grids_are_seeded_and_have_17_clues_that_do_not_clash():
    grids = random_grids(50, 1).sample(50)
    assert grids == random_grids(50, 1).sample(50) != random_grids(50, 2).sample(50)
    for grid in grids:
        assert grid.cells.count(0) == 64 and len(set(grid.cells)) >= 9 and not grid.conflicts()


@pytest.mark.parametrize(
    "text, name, command",
    [
        ("tdoku=./tdoku -s", "tdoku", "./tdoku -s"),
        ("mine=sh run.sh", "mine", "sh run.sh"),
        ("one=THREADS=1 sh run.sh", "one", "THREADS=1 sh run.sh"),
        ("THREADS=1 sh run.sh", None, None),
        ("solver --mode=fast", None, None),
    ],
)
def test_a_name_is_told_from_a_shell_variable(text, name, command):
    assert outside_runner(text) == (name or text, command or text)
