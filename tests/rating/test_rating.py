"""`rate` and `rate_unique`, against ratings made by Sudoku Explainer itself."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from norvig import Geometry, parse, rate, solve
from norvig.rating import LEVELS, VALUES, Rating, rate_unique
from norvig.rating.ladder import LADDER
from norvig.rating.scale import chain_value

INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def rated(path):
    return [(parse(line[:81]), float(line[81:])) for line in path.read_text().splitlines()]


RANDOM = rated(Path(__file__).parents[1] / "data" / "rated_random.txt")


def example(value):
    return next(puzzle for puzzle, rating in RANDOM if rating == value)


def disagreements(pairs):
    ratings = ((str(puzzle), str(rate_unique(puzzle)), str(value)) for puzzle, value in pairs)
    return [(puzzle, ours, theirs) for puzzle, ours, theirs in ratings if ours != theirs]


@pytest.mark.slow
def test_ratings_agree_on_random_puzzles():
    sample = [pair for n, pair in enumerate(RANDOM) if pair[1] < 7 or n % 8 == 0]
    assert disagreements(sample + [(example(value), value) for value in (7.6, 7.8, 8.9)]) == []


def test_ratings_agree_across_the_scale(collections):
    spread = rated(collections / "rated_spread.txt")
    assert disagreements([pair for pair in spread if pair[1] <= 7]) == []
    assert disagreements([pair for pair in spread if 7 < pair[1] <= 9.3][::14]) == []


def test_a_bound_is_never_above_the_published_rating(collections):
    beyond = [pair for pair in rated(collections / "rated_spread.txt") if pair[1] >= 9.7]
    for puzzle, published in beyond[::10]:
        rating = rate_unique(puzzle, exact=False)
        assert rating.is_bound and 9.0 <= rating.value <= published


def test_a_rating_has_a_level_and_a_technique():
    rating = rate(str(example(4.2)))
    assert (str(rating), rating.level, rating.technique) == ("4.2", "tricky", "XY-wing")
    assert (rating.is_bound, rating.verdict) == (False, "unique")
    assert pickle.loads(pickle.dumps(rating)) == rating


def test_beyond_the_ladder_the_rating_is_a_bound():
    rating = rate(INKALA, exact=False)
    assert rating.is_bound and 9.0 <= rating.value <= 10.7
    assert (str(rating), rating.level) == (f"{rating.value}+", "extreme")


def test_a_full_grid_needs_no_step():
    assert rate(solve(INKALA)) == Rating(0.0)


@pytest.mark.parametrize(
    ("puzzle", "verdict"),
    [("88" + INKALA[2:], "invalid"), ("82" + INKALA[2:], "unsolvable"), ("." * 81, "multiple")],
)
def test_an_improper_puzzle_has_a_verdict_and_no_rating(puzzle, verdict):
    rating = rate(puzzle)
    assert (rating.verdict, str(rating)) == (verdict, verdict)
    assert rating.value is rating.level is rating.technique is None


def test_the_geometry_counts():
    puzzle = "1..." ".2.." "..3." ".4.."  # fmt: skip
    assert rate(puzzle, geometry=Geometry(4, variant="latin")).verdict == "multiple"
    assert rate(puzzle, geometry=Geometry(4, variant="diagonal")).verdict == "unsolvable"


@pytest.mark.slow
@pytest.mark.parametrize("ceiling", [1.5, 2.5, 4.9, 6.6, 7.1])
def test_a_ceiling_gives_the_rating_or_a_true_bound_above_it(ceiling):
    for puzzle, value in RANDOM[:40]:
        rating = rate_unique(puzzle, ceiling=ceiling)
        assert rating.is_bound == (value > ceiling)
        assert ceiling < rating.value <= value if rating.is_bound else rating.value == value


def test_stages_above_a_ceiling_are_not_tried():
    assert rate_unique(example(8.9), ceiling=4.9) == Rating(5.0, is_bound=True)


def test_running_out_of_time_is_an_error():
    with pytest.raises(TimeoutError):
        rate(INKALA, timeout=0)
    with pytest.raises(TimeoutError):
        rate_unique(example(8.9), timeout=0.005)


@pytest.mark.parametrize(
    ("tenths", "longest"), list(enumerate([6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194]))
)
def test_longer_chains_are_worth_more(tenths, longest):
    assert chain_value(7.0, longest) == (70 + tenths) / 10
    assert chain_value(7.0, longest + 1) == (71 + tenths) / 10


def test_every_value_lies_in_just_its_own_level():
    assert {value for _, value in RANDOM} | {stage.floor for stage in LADDER} <= set(VALUES)
    for value in VALUES:
        levels = [level for level, (low, high) in LEVELS.items() if low <= value <= high]
        assert levels == [Rating(value).level]


@pytest.mark.slow
def test_the_scale_loads_without_the_techniques():
    code = "import sys, norvig.rating.scale; sys.exit('norvig.rating.ladder' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
