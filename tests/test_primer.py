import random
import shutil
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings
from samples import CLASHING, HARD, HARD_SOLUTION, INKALA, classic_lines, in_rows, rngs

import norvig
from norvig import primer
from norvig.solver import Solver


@pytest.mark.slow
@settings(max_examples=40)
@given(rngs)
def test_it_agrees_with_solver(rng):
    cells = list(rng.choice(classic_lines(40, share=0.4)))
    if rng.random() < 0.5:  # a wrong clue, which mostly leaves no solution
        cells[rng.randrange(81)] = rng.choice(primer.DIGITS)
    grid, solver = "".join(cells), Solver()
    values = solver.parse_grid(grid)
    assert primer.parse_grid(grid) == values
    expected = ["".join(found.values()) for found in islice(solver.search(values), 50)]
    found = list(islice(primer.solutions(grid), 50))
    assert len(found) == len(expected)
    assert len(found) == 50 or sorted(found) == sorted(expected)


@pytest.mark.slow
def test_it_makes_a_minimal_puzzle(monkeypatch):
    monkeypatch.setattr(primer, "random", random.Random(1))
    puzzle = primer.generate()
    fewer = [puzzle[:n] + "." + puzzle[n + 1 :] for n in range(81) if puzzle[n] != "."]
    assert norvig.count(puzzle, limit=2) == 1
    assert {norvig.count(grid, limit=2) for grid in fewer} == {2}


def test_a_copy_runs_alone(tmp_path):
    shutil.copy(primer.__file__, tmp_path)
    lines = ["# a title", f"{HARD} remark", "", CLASHING, "82" + INKALA[2:], HARD[1:]]
    (tmp_path / "list.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    command = [sys.executable, "-I", "-S", "primer.py", "list.txt"]  # with no packages at hand
    *answers, timing = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert answers == [
        HARD_SOLUTION,
        "no solution: the clues contradict each other",
        "no solution: every guess fails",
        "unreadable: a puzzle is 81 digits and dots",
    ]
    assert timing.startswith("4 puzzles in ")


def test_it_reads_a_puzzle_on_nine_lines_and_its_own_drawing():
    drawn = primer.display(HARD)
    assert drawn.splitlines()[2:5] == [
        ". . . | 7 . . | . . .",
        "------+-------+------",
        ". 2 . | . . . | . 6 .",
    ]
    for text in (drawn, "\n".join(in_rows(HARD)), "\r\n".join(in_rows(HARD, ", "))):
        assert primer.solve(text) == HARD_SOLUTION
    first_row = primer.display(primer.parse_grid(HARD)).splitlines()[0]
    assert " ".join(first_row.split()) == "4 1679 12679 | 139 2369 269 | 8 1239 5"


def test_a_file_of_one_grid_gets_its_solution_drawn(tmp_path):
    (tmp_path / "one.txt").write_text(f"# mine\n{primer.display(HARD)}\n")
    shown = subprocess.check_output(
        [sys.executable, "-I", primer.__file__, tmp_path / "one.txt"], text=True
    )
    assert shown.startswith(f"{primer.display(HARD_SOLUTION)}\n1 puzzle in ")
