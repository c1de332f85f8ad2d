import pickle

import pytest
from hypothesis import given
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, any_puzzles

from norvig import Geometry, parse


def test_rows_are_a_copy():
    puzzle = parse(EASY)
    puzzle.rows()[0][0] = 9
    assert puzzle.rows()[0] == [5, 3, 0, 0, 7, 0, 0, 0, 0]
    with pytest.raises(AttributeError):
        puzzle.cells = b""


def test_conflicts_name_the_digit_the_unit_and_the_squares():
    assert list(map(str, parse("8" + EASY[1:]).conflicts())) == [
        "8 appears twice in column 1 (A1 and D1)",
        "8 appears twice in box 1 (A1 and C3)",
    ]


def test_a_grid_can_be_valid_only_with_its_boxes_turned():
    grid = "142536253614361425415263526341634152"
    transpose = "".join(grid[column::6] for column in range(6))
    assert parse(grid).conflicts()
    assert not parse(transpose).conflicts()
    assert not parse(grid, geometry=Geometry(6, box=(3, 2))).conflicts()


@pytest.mark.parametrize(
    "grid, solves",
    [
        (HARD_SOLUTION, True),
        (EASY_SOLUTION, False),
        (HARD, False),
        ("44" + HARD_SOLUTION[2:], False),
    ],
)
def test_is_solved_by(grid, solves):
    assert parse(HARD).is_solved_by(parse(grid)) is solves


@pytest.mark.slow
@given(any_puzzles())
def test_a_puzzle_survives_its_line_and_a_pickle(puzzle):
    assert parse(str(puzzle)) == puzzle == pickle.loads(pickle.dumps(puzzle))


def test_a_classic_puzzle_pickles_small():
    assert len(pickle.dumps(parse(HARD))) < 250
