import json
import os
import subprocess
import sys
import time
from multiprocessing.connection import Connection

import pytest
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, IMPOSSIBLE, INKALA, classic_lines

import norvig
from norvig import Geometry, engines, primer
from norvig.solver import Solver
from norvig.study import STRATEGIES
from norvig.timing import child
from norvig.timing.collection import random_grids
from norvig.timing.solvers import command
from norvig.timing.table import duration

SOLUTIONS = {EASY: EASY_SOLUTION, HARD: HARD_SOLUTION}


class Cheat(Solver):
    def search(self, values):
        yield {square: candidates[0] for square, candidates in values.items()}


def test_a_row_for_each_engine_with_python_first():
    rows = norvig.bench([HARD, EASY, IMPOSSIBLE]).rows
    assert rows[0]["engine"] == "python"
    for row in rows:
        assert (row["puzzles"], row["solved"], row["timeouts"]) == (3, 2, 0)
        assert 0 < row["median"] <= row["p99"] <= row["max"] == row["slowest"][0]["seconds"]


@pytest.mark.slow
def test_wrong_answers_do_not_count_as_solved():
    [row] = norvig.bench([HARD, EASY], solvers=[Cheat]).rows
    assert (row["engine"], row["solved"]) == ("Cheat", 1)


@pytest.mark.slow
def test_a_sample_is_even_and_stated():
    puzzles = list(map(norvig.parse, classic_lines(10)))
    timed = norvig.bench(puzzles, solvers="python", sample=5).each
    assert [row["source"] for row in timed] == [f"puzzles:{n}" for n in (1, 3, 5, 7, 9)]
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


@pytest.mark.slow
def test_collections_by_name_and_a_row_for_each_puzzle():
    timings = norvig.bench(
        {"mine": [HARD, IMPOSSIBLE], "small": "4x4"}, solvers="default", sample=2
    )
    assert [row["collection"] for row in timings] == ["mine", "small"]
    assert [(row["source"], row["verdict"]) for row in timings.each][1:3] == [
        ("mine:2", "unsolvable"),
        ("4x4:2", "unique"),
    ]


@pytest.mark.slow
def test_a_hiccup_does_not_make_a_puzzle_the_slowest(monkeypatch):
    clock, hiccups = [0.0], [0.01]
    engine = engines.load("python")
    answer = engine.answer

    def slowed(puzzle, limit, timeout):
        clock[0] += {HARD: 0.001, INKALA: 0.002}.get(str(puzzle), 0.0001)
        clock[0] += hiccups.pop() if hiccups and puzzle.source == "puzzles:4" else 0
        return answer(puzzle, limit, None)

    monkeypatch.setattr(engine, "answer", slowed)
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    [row] = norvig.bench([EASY, HARD, INKALA, EASY], solvers="python", first=True).rows
    assert [slow["source"] for slow in row["slowest"]][:2] == ["puzzles:3", "puzzles:2"]
    assert row["max"] == pytest.approx(0.002) and not hiccups


@pytest.mark.slow
@pytest.mark.parametrize(
    "function",
    [
        primer.solve,
        primer.solutions,
        lambda line: dict(zip(primer.SQUARES, SOLUTIONS[line], strict=True)),
        lambda line: norvig.parse(SOLUTIONS[line]).rows(),
        lambda line: [list(SOLUTIONS[line][n : n + 9]) for n in range(0, 81, 9)],
        norvig.solve,
    ],
)
def test_a_function_may_give_its_answer_in_any_usual_form(function):
    timings = norvig.bench([EASY, HARD], solvers=["python", function])
    first, second = timings.rows
    assert timings.ok and second["solved"] == 2 and first.keys() == second.keys()
    assert second["relative"] == pytest.approx(second["rate"] / first["rate"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "function, cause",
    [
        (lambda line: "531" + EASY_SOLUTION[3:], "A3 is 1, but should be 4"),
        (primer.parse_grid, None),  # singles solve the easy one, and it leaves the other open
        (lambda line: None, "it found no solution, but there is one"),
        (lambda line: "done", "not a grid: 'done'"),
        (lambda line: 1 / 0, "ZeroDivisionError"),
        (lambda line: sys.exit(3), "SystemExit"),
        (lambda line: __import__("os")._exit(3), "ended with status 3"),
    ],
)
def test_a_wrong_answer_is_located_and_spoils_only_its_row(function, cause):
    timings = norvig.bench([EASY, HARD], solvers={"mine": function, "ours": "python"})
    mine, ours = timings.rows
    assert not timings.ok and mine["wrong"] and mine["rate"] is None and ours["solved"] == 2
    first = timings.problems()[0]
    assert first.startswith("puzzles:1: mine: " if cause else "puzzles:2: mine: ")
    assert (cause or "is empty") in first


@pytest.mark.slow
def test_time_ends_a_function_and_its_children_and_the_rest_still_run(tmp_path):
    def stuck(line):
        if line == HARD:
            script = f"sleep 1; touch {tmp_path}/survived"
            subprocess.run(script, shell=True)
        return SOLUTIONS[line]

    [row] = norvig.bench([HARD, EASY], solvers=stuck, timeout=0.2).rows
    assert (row["timeouts"], row["solved"]) == (1, 1)
    time.sleep(1)
    assert not (tmp_path / "survived").exists()


@pytest.mark.slow
def test_memory_and_process_never_share_a_ratio():
    timings = norvig.bench([EASY], solvers=SOLUTIONS.get, against=f"echo {EASY_SOLUTION}", repeat=1)
    assert [(row["timing"], row["relative"]) for row in timings] == [
        ("memory", 1),
        ("process", None),
    ]
    assert "get: timed in memory" in " ".join(timings.table().split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "speed, spread, is_slower", [(1000, 0, True), (0.001, 0, False), (1000, 10**6, False)]
)
def test_a_row_fails_if_it_is_slower_than_tolerance_and_spread(tmp_path, speed, spread, is_slower):
    [row] = norvig.bench([HARD], solvers="python").rows
    earlier = row | {"rate": row["rate"] * speed, "spread": spread}
    (tmp_path / "old.json").write_text(json.dumps([earlier]))
    timings = norvig.bench([HARD], solvers="python", baseline=tmp_path / "old.json", repeat=1)
    assert timings.ok is not is_slower and "time vs baseline" in timings.table()


@pytest.mark.slow
def test_any_name_is_in_the_legend(tmp_path):
    matplotlib = pytest.importorskip("matplotlib")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        norvig.bench({"$c$": [EASY]}, solvers={"_a$b$": "python"}).plot(tmp_path / "plot.svg")
    picture = (tmp_path / "plot.svg").read_text()
    assert "_a$b$</text>" in picture and "$c$: in memory</text>" in picture


def test_random_grids_are_seeded_and_have_17_clues_that_do_not_clash():
    grids = list(random_grids(50, 1))
    assert grids == list(random_grids(50, 1)) != list(random_grids(50, 2))
    for grid in grids:
        assert grid.cells.count(0) == 64 and len(set(grid.cells)) >= 9 and not grid.conflicts()


@pytest.mark.parametrize(
    "text, name, line",
    [
        ("tdoku=./tdoku -s", "tdoku", "./tdoku -s"),
        ("mine=sh run.sh", "mine", "sh run.sh"),
        ("one=THREADS=1 sh run.sh", "one", "THREADS=1 sh run.sh"),
        ("THREADS=1 sh run.sh", None, None),
        ("solver --mode=fast", None, None),
    ],
)
def test_a_name_is_told_from_a_shell_variable(text, name, line):
    assert (command(text).name, command(text).shell_command) == (name or text, line or text)


@pytest.fixture
def spawn(monkeypatch):
    """Children are started as on macOS and Windows."""
    monkeypatch.setattr(child, "START_METHOD", "spawn")


@pytest.mark.slow
def test_without_fork_a_file_runs_in_a_child_that_may_die(spawn, tmp_path):
    (tmp_path / "dies.py").write_text("import os\ndef solve(line): os._exit(3)")
    timings = norvig.bench(
        [EASY], solvers=[f"{primer.__file__}:solve", f"{tmp_path}/dies.py:solve"]
    )
    assert [row["solved"] for row in timings] == [1, 0]
    assert "ended with status 3" in timings.problems()[0]


@pytest.mark.slow
def test_without_fork_lambdas_and_local_classes_are_timed_checked_and_stopped(spawn):
    class Local(Cheat):
        pass

    def loops(line):
        print("hello")
        while line == HARD:
            pass
        return SOLUTIONS[line]

    solvers = [lambda line: SOLUTIONS[line], Local, loops]
    right, cheat, stuck = norvig.bench([HARD, EASY], solvers=solvers, timeout=0.3).rows
    assert right["solved"] == 2 and cheat["unsound"]
    assert (stuck["solved"], stuck["timeouts"], stuck["printed"]) == (1, 1, "hello")


def test_a_broken_pipe_is_a_child_that_died_as_on_windows(monkeypatch):
    def recv(self):
        try:
            return receive(self)
        except EOFError:
            raise BrokenPipeError from None

    receive = Connection.recv
    monkeypatch.setattr(Connection, "recv", recv)
    monkeypatch.setattr(child, "START_METHOD", "fork")
    timings = norvig.bench([EASY], solvers=lambda line: os._exit(3))
    assert "ended with status 3" in timings.problems()[0]


TWO_SOLUTIONS = "12..341221..4321"  # A3 is 3 in one of them


class NoThreeInA3(Solver):
    def constraints(self):
        return [*super().constraints(), lambda values, square, lost: [("A3", "3")]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "geometry",
    [
        Geometry(4, cages="3:A1+A2/4:A3+B3/7:B1+B2"),
        Geometry(4, variant="anti-knight"),
        Geometry(6, variant="non-consecutive"),
    ],
    ids=["killer", "knight", "apart"],
)
def test_answers_are_held_to_every_rule(geometry):
    puzzle = norvig.parse("." * geometry.size**2, geometry=geometry)
    classic = str(norvig.solve(".2.1".ljust(geometry.size**2, "."))).split()[0]
    assert not puzzle.is_solved_by(norvig.parse(classic))
    solvers = ["auto", *STRATEGIES, lambda line: classic]
    *ours, careless = norvig.bench([puzzle], solvers=solvers).rows
    assert {row["solved"] for row in ours} == {1} and careless["wrong"] == 1


@pytest.mark.slow
def test_a_constraint_of_ones_own_is_no_miscount():
    [row] = norvig.bench([TWO_SOLUTIONS, "1234" + "." * 12], solvers=NoThreeInA3).rows
    assert (row["wrong"], row["unsound"], row["solved"]) == (0, None, 1)
