"""`solve --all`, and the same in the library."""

import csv
import io

import pytest
from samples import CLASHING, EASY_SOLUTION, EMPTY, HARD, HARD_SOLUTION

import norvig

FOUR = "12343412........"  # it has four solutions


def test_every_solution_is_listed_once(cli, engine):
    puzzle = norvig.parse("." * 18 + EASY_SOLUTION[18:])
    status, out, err = cli("solve", puzzle, "--all", "--engine", engine)
    grids = list(map(norvig.parse, out.splitlines()))
    assert len(grids) == len(set(grids)) == norvig.count(puzzle, limit=999) > 2
    assert status == 0 and all(map(puzzle.is_solved_by, grids)) and "1 puzzle: 1 multiple" in err


@pytest.mark.parametrize("limit, lines, status", [(3, 3, 1), (4, 4, 0), (5, 4, 0), (10**30, 4, 0)])
def test_only_a_list_that_is_cut_short_fails(cli, limit, lines, status):
    outcome = cli("solve", FOUR, "--all", "--limit", limit)
    assert (len(outcome.out.splitlines()), outcome.status) == (lines, status)
    assert ("stopped at solution 3, and there are more" in outcome.err) == bool(status)


def test_each_row_has_its_puzzles_fields_and_every_record_keeps_its_place(cli):
    table = f"id,puzzle\na,{HARD}\nb,{EMPTY}\nc,{CLASHING}\nd,{HARD[1:]}\n"
    status, out, err = cli("solve", "--all", "--limit", 2, "--format", "csv", stdin=table)
    names = "id", "verdict", "solution_number", "has_more"
    assert [" ".join(map(row.get, names)).strip() for row in csv.DictReader(io.StringIO(out))] == [
        *["a unique 1 False", "b multiple 1 True", "b multiple 2 True"],
        *["c invalid  False", "d unreadable"],
    ]
    assert status == 2 and "4 puzzles" in err and "stdin:3: stopped" in err


def test_running_out_of_time_ends_the_list_with_a_verdict(cli):
    status, out, err = cli("solve", EMPTY, "--all", "--limit", 10**12, "--timeout", 0.05)
    assert status == 1 and out.endswith(f"{EMPTY} timeout\n") and "1 puzzle: 1 timeout" in err


def test_the_library_lists_them_too():
    first, *rest = norvig.solve_all([HARD, FOUR], all=True, limit=3)
    assert str(first.solution) == HARD_SOLUTION and not first.puzzle.fields["has_more"]
    assert [result.solution for result in rest] == list(norvig.solutions(FOUR, limit=3))
    assert dict(rest[-1].puzzle.fields) == {"solution_number": 3, "has_more": True}


@pytest.mark.parametrize(
    "options", [{"limit": 2}, {"all": True, "first": True}, {"all": True, "limit": 0}]
)
def test_options_that_do_not_fit_are_refused(options):
    with pytest.raises(ValueError):
        norvig.solve_all([HARD], **options)
