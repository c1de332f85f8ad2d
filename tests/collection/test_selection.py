import itertools
import math
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from samples import CLASHING, EASY, EASY_SOLUTION, HARD, INKALA, SEVERAL, full_grids, pencilled

import norvig
from norvig import Rating, select
from norvig.collection import measures


def chosen(puzzles, **criteria):
    return [str(puzzle) for puzzle in select(puzzles, **criteria)]


def equivalent(puzzle):
    return str(norvig.shuffle(puzzle, seed=1))


def test_the_first_of_a_kind_stays_and_known_kinds_go():
    puzzles = [equivalent(HARD), EASY, HARD, equivalent(EASY), SEVERAL]
    assert chosen(puzzles, distinct=True) == [equivalent(HARD), EASY, SEVERAL]
    assert chosen(puzzles, not_in=[equivalent(equivalent(EASY))]) == [
        equivalent(HARD),
        HARD,
        SEVERAL,
    ]
    assert chosen(puzzles, not_in=[]) == puzzles


def test_puzzles_that_differ_in_one_clue_are_not_merged():
    fewer = [HARD[:n] + "." + HARD[n + 1 :] for n, cell in enumerate(HARD) if cell != "."]
    assert chosen([HARD, *fewer[:4]], distinct=True) == [HARD, *fewer[:4]]


@pytest.mark.parametrize(
    ("criteria", "expected"),
    [
        ({}, [EASY, SEVERAL, HARD, CLASHING]),
        ({"proper": True}, [EASY, HARD]),
        ({"minimal": True}, [HARD]),
        ({"clues": 17}, [SEVERAL, HARD]),
        ({"clues": (18, math.inf)}, [EASY]),
        ({"depth": 0}, [EASY]),
        ({"depth": (1, 3)}, [HARD]),
        ({"difficulty": "easy"}, [EASY]),
        ({"rating": (2.6, 4)}, [HARD]),
        ({"rating": (1, 4), "difficulty": "tricky", "clues": 17}, [HARD]),
        ({"sort": "clues"}, [CLASHING, SEVERAL, HARD, EASY]),
        ({"sort": "clues", "top": 2, "proper": True}, [HARD, EASY]),
        ({"sort": "clues", "top": 2}, [CLASHING, SEVERAL]),
        ({"sort": "depth"}, [HARD, EASY]),
        ({"sort": "rating", "top": 1}, [HARD]),
        ({"top": 3}, [EASY, SEVERAL, HARD]),
        ({"top": 0}, []),
    ],
)
def test_each_criterion(criteria, expected):
    assert chosen([EASY, SEVERAL, HARD, CLASHING], **criteria) == expected


def test_minimality_on_another_geometry():
    minimal = norvig.generate(seed=1, geometry=norvig.Geometry(6, variant="diagonal"))
    assert list(select([norvig.solve(minimal), minimal], minimal=True)) == [minimal]


@pytest.mark.slow
def test_off_the_kernel_a_bound_will_do_where_it_settles_the_test(monkeypatch):
    calls = []

    def rate_unique(puzzle, *, exact, timeout, ceiling=None):
        calls.append(exact)
        true, bound = {INKALA: (10.7, 9.0), HARD: (9.6, 9.3)}[str(puzzle)]
        return Rating(true) if exact else Rating(bound, is_bound=True)

    monkeypatch.setattr(measures, "rate_unique", rate_unique)
    both = [HARD, INKALA]
    extreme = select(both, difficulty="extreme", engine="python")
    assert [puzzle.fields["rating"] for puzzle in extreme] == ["9.3+", "9.0+"] and not any(calls)
    assert chosen(both, sort="rating", engine="python") == [INKALA, HARD]
    assert chosen(both, rating=(10, math.inf), engine="python") == [INKALA]
    assert chosen(both, rating=(9, 10), engine="python") == [HARD]


def test_dear_tests_see_only_what_cheap_ones_left(monkeypatch):
    rated = []
    monkeypatch.setattr(measures, "rate_unique", lambda p, **_: rated.append(str(p)) or Rating(2))
    chosen([EASY, HARD, equivalent(HARD), SEVERAL], distinct=True, minimal=True, sort="rating")
    assert rated == [HARD]


def test_it_streams_and_stops_at_the_top():
    assert chosen(itertools.cycle([EASY, SEVERAL]), proper=True, top=3) == [EASY] * 3


def test_an_executor_changes_nothing():
    puzzles = [EASY, HARD, equivalent(EASY), SEVERAL] * 3
    with ThreadPoolExecutor(2) as pool:
        assert chosen(puzzles, distinct=True, sort="rating", executor=pool) == [HARD, EASY]


def test_a_puzzle_that_runs_out_of_time_is_not_dropped_in_silence():
    with pytest.raises(TimeoutError):
        chosen([INKALA], sort="rating", timeout=0.001)


@pytest.mark.parametrize("criteria", [{"distinct": True}, {"minimal": True}, {"clues": 30}])
def test_pencil_marks_are_never_taken_for_clues(criteria):
    marked = pencilled(norvig.parse(EASY_SOLUTION), 0.1, Random(1))
    with pytest.raises(ValueError, match="pencil marks"):
        chosen([marked], **criteria)


def test_a_jigsaw_is_never_taken_for_a_classic_grid():
    with pytest.raises(ValueError, match="jigsaw"):
        chosen([EASY, full_grids()[-1]], distinct=True)


@pytest.mark.parametrize(
    "criteria",
    [{"seed": 1}, {"difficulty": "any"}, {"clues": (30, 20)}, {"rating": "9+"}, {"top": -1}],
)
def test_bad_criteria_are_refused_at_the_call(criteria):
    with pytest.raises(ValueError):
        select([EASY], **criteria)
