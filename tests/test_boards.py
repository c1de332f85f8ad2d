import copy

import pytest
from samples import EASY, EASY_SOLUTION, IMPOSSIBLE, in_rows

from norvig import Geometry, ParseError
from norvig.boards import is_valid, is_valid_sudoku, solve_sudoku


def of_strings(line):
    return [list(row) for row in in_rows(line)]


def of_ints(line):
    return [list(map(int, row)) for row in in_rows(line.replace(".", "0"))]


@pytest.mark.parametrize("board", [of_strings, of_ints])
def test_a_board_is_filled_in_place_in_its_own_type(board):
    rows = board(EASY)
    first_row = rows[0]
    assert solve_sudoku(rows) is True
    assert rows == board(EASY_SOLUTION) and rows[0] is first_row


def test_an_unsolvable_board_is_valid_and_left_as_it_was():
    rows = of_ints(IMPOSSIBLE)
    before = copy.deepcopy(rows)
    assert is_valid_sudoku(rows) is True
    assert solve_sudoku(rows) is False and rows == before
    assert is_valid_sudoku(of_strings("8" + EASY[1:])) is False


def test_is_valid_looks_at_the_peers_alone():
    assert [n for n in range(1, 10) if is_valid(of_ints(EASY), 0, 2, n)] == [1, 2, 4]
    assert is_valid(of_strings(EASY), 0, 0, "5")


@pytest.mark.parametrize("place", [(9, 0, 1), (0, -1, 1), (0, 0, 0), (0, 0, 10)])
def test_is_valid_refuses_what_is_off_the_board(place):
    with pytest.raises(ParseError):
        is_valid(of_ints(EASY), *place)


@pytest.mark.parametrize("board", [EASY, in_rows(EASY), [[0] * 9] * 9])
def test_a_board_that_cannot_be_filled_in_place_is_refused(board):
    with pytest.raises(ParseError):
        solve_sudoku(board)


def test_numpy_arrays():
    board = pytest.importorskip("numpy").array(of_ints(EASY))
    assert solve_sudoku(board) and board.tolist() == of_ints(EASY_SOLUTION)


@pytest.mark.parametrize(
    "rules, allowed",
    [
        ({"variant": "non-consecutive"}, [1, 2, 3, 7, 8, 9]),
        ({"cages": "12:A1+A2"}, [7]),
        ({"cages": "9:A1+A2+I9"}, [1, 3]),
    ],
)
def test_is_valid_keeps_to_every_rule(rules, allowed):
    board, geometry = of_ints("5" + "." * 80), Geometry(**rules)
    assert [n for n in range(1, 10) if is_valid(board, 0, 1, n, geometry=geometry)] == allowed


def test_a_killer_is_filled_and_checked_by_its_cages():
    board, geometry = [[0] * 4 for _ in range(4)], Geometry(4, cages="7:A1+A2/4:D1+D2")
    assert solve_sudoku(board, geometry=geometry) and sum(board[0][:2]) == 7
    assert is_valid_sudoku(board, geometry=geometry)
    assert not is_valid_sudoku(board[::-1], geometry=geometry)
