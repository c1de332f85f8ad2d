"""Exact ratings, against those of Sudoku Explainer; and the bounds that stand in for them."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from samples import CLASHING, EASY, HARD, INKALA

from norvig import Puzzle, Rating, parse, rate, rate_all
from norvig.geometry import CLASSIC
from norvig.rating import ladder, native
from norvig.rating.deduction import Kind
from norvig.rating.grid import Grid
from norvig.runtime.timelimit import TimeLimit

needs_c = pytest.mark.skipif(not native.IS_BUILT, reason="no kernel")

KINDS = {
    "two-way": Kind.TWO_WAY,
    "cell": Kind.SQUARE,
    "region": Kind.UNIT,
    "contradiction": Kind.CONTRADICTION,
}


def rows(path):
    return [line.split() for line in path.read_text().splitlines()]


def three_values(puzzle):
    rating = rate(puzzle, exact=True)
    return [str(rating), str(rating.ep), str(rating.ed)]


@pytest.mark.slow
@needs_c
def test_er_ep_and_ed_agree():
    """The puzzles are from our generator, and the values from Sudoku Explainer 1.2.1."""
    for puzzle, *values in rows(Path(__file__).parents[1] / "data" / "rated_nested.txt"):
        assert three_values(puzzle) == values


def assert_nested(puzzle, value):
    rating = rate(puzzle)
    assert (rating.value, rating.is_bound, rating.level) == (value, False, "extreme")
    assert rating.technique.startswith("nested") and rate(puzzle, exact=False).is_bound


@pytest.mark.slow
@needs_c
def test_a_famous_puzzle():
    assert_nested(INKALA, 10.7)


@needs_c
def test_a_famous_puzzle_on_public_lists(collections):
    [easter_monster] = rows(collections / "hardest1106.txt")[89]
    assert_nested(easter_monster, 11.6)


@needs_c
def test_er_ep_and_ed_agree_on_public_lists(collections):
    for puzzle, *values in rows(collections / "rated_top.txt")[::24]:
        assert three_values(puzzle) == values


@needs_c
def test_single_steps_agree_on_public_lists(collections):
    for _, marks, value, level, kind, _, length, effect in rows(collections / "rated_steps.txt"):
        masks = [sum(1 << int(digit) - 1 for digit in digits) for digits in marks.split(",")]
        step = next(iter(ladder.Path(Grid(Puzzle.from_marks(masks, CLASSIC)), exact=True)))
        [candidate] = step.place or step.remove
        row, column, digit = (candidate // 9**power % 9 + 1 for power in (2, 1, 0))
        assert f"r{row}c{column}{'=' if step.place else '-'}{digit}" == effect
        assert (step.value, step.search - 3) == (float(value), int(level))
        assert (step.argument.kind, step.argument.length) == (KINDS[kind], int(length))


def test_below_nested_chains_exact_changes_nothing():
    quick, exact = rate(HARD, exact=False), rate(HARD, exact=True)
    assert (quick, quick.ep, quick.ed) == (exact, exact.ep, exact.ed)


def test_a_rating_keeps_ep_and_ed_in_a_pickle():
    rating = pickle.loads(pickle.dumps(rate(EASY)))
    assert (rating, rating.ep, rating.ed) == (Rating(1.2, False, "hidden single"), 1.2, 1.2)


def test_ep_and_ed_are_unknown_until_the_path_reaches_them():
    rating = rate(INKALA, exact=False)
    assert (rating.ep, rating.ed) == (None, None)


@needs_c
def test_out_of_time_an_exact_rating_is_an_error_and_no_bound(monkeypatch):
    stages_tried = count()

    def check(self):
        if next(stages_tried) == 100:
            raise TimeoutError

    monkeypatch.setattr(TimeLimit, "check", check)
    with pytest.raises(TimeoutError):
        rate(INKALA, exact=True)


@pytest.mark.slow
def test_without_the_c_search_the_default_is_a_bound(monkeypatch):
    monkeypatch.setattr(native, "IS_BUILT", False)
    assert rate(INKALA).is_bound


@pytest.mark.slow
def test_rate_all_keeps_the_order_on_an_executor():
    puzzles = [HARD, EASY, CLASHING, parse(EASY)] * 5
    with ThreadPoolExecutor(3) as executor:
        assert list(rate_all(iter(puzzles), executor=executor)) == list(map(rate, puzzles))


@pytest.mark.slow
@needs_c
def test_rate_all_rates_exactly_on_several_threads():
    with ThreadPoolExecutor(2) as executor:
        ratings = rate_all([INKALA, EASY, INKALA], executor=executor)
        assert list(map(str, ratings)) == ["10.7", "1.2", "10.7"]


def test_rate_all_goes_on_after_a_timeout():
    assert [rating.verdict for rating in rate_all([INKALA, HARD], timeout=0)] == ["timeout"] * 2
