import pytest
from notations import MAP, ints
from samples import CLASHING, EASY, EASY_SOLUTION, SEVERAL

import norvig
from norvig import Geometry, ParseError, boards

np = pytest.importorskip("numpy")

CELLS = np.array([ints(line) for line in (EASY, SEVERAL, CLASHING)])
KINDS = {
    "int": lambda cells: cells,
    "uint8": lambda cells: cells.astype(np.uint8),
    "minus one": lambda cells: np.where(cells, cells, -1),
    "float": lambda cells: np.where(cells, cells, np.nan),
    "bytes": lambda cells: np.where(cells, cells.astype("S1"), b"."),
    "text": lambda cells: cells.astype(str),
    "objects": lambda cells: np.where(cells, cells, None),
    "transposed twice": np.asfortranarray,
}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_solve_array(kind, shape):
    puzzles = kind(CELLS).reshape(shape)
    solutions, counts = norvig.solve_array(puzzles)
    assert solutions.shape == puzzles.shape and counts.tolist() == [1, 2, 0]
    assert str(norvig.parse(solutions[0])) == EASY_SOLUTION and not solutions[2].any()
    assert norvig.parse(SEVERAL).is_solved_by(norvig.parse(solutions[1]))
    assert str(norvig.parse(puzzles[0])) == EASY


def test_every_engine_gives_the_same(engine):
    solutions, counts = norvig.solve_array(CELLS[::2], engine=engine)
    assert solutions.tolist() == [ints(EASY_SOLUTION), [[0] * 9] * 9] and counts.tolist() == [1, 0]


def test_other_sizes_and_no_puzzles():
    puzzles = list(norvig.read("6x6"))[:3]
    solutions, counts = norvig.solve_array(puzzles)
    assert solutions.tolist() == [norvig.solve(puzzle).rows() for puzzle in puzzles]
    assert counts.tolist() == [1] * 3
    assert [part.shape for part in norvig.solve_array(np.zeros((0, 81)))] == [(0, 81), (0,)]


@pytest.mark.parametrize("value", [10, -2, 256, 0.5, np.inf])
def test_a_bad_cell_is_named(value):
    puzzles = CELLS.astype(type(value))
    puzzles[1, 2, 3] = value
    with pytest.raises(ParseError, match=r"puzzles\[1\] has .* in row 3, column 4"):
        norvig.solve_array(puzzles)


@pytest.mark.parametrize("shape", [(81,), (9, 9), (3, 80), (2, 9, 8), ()])
def test_a_bad_shape_is_refused(shape):
    with pytest.raises(ParseError, match="shape"):
        norvig.solve_array(np.zeros(shape))


def test_a_puzzle_is_an_array():
    assert np.asarray(norvig.parse(EASY)).tolist() == ints(EASY)
    assert np.asarray(norvig.parse(EASY), dtype=np.uint8).dtype == np.uint8


def test_numpy_values_stand_for_ints():
    assert repr(Geometry(np.int64(6), box=np.array([3, 2]))) == repr(Geometry(6, box=(3, 2)))
    assert Geometry(6, box=(np.int8(3), np.int8(2))).box == (3, 2)
    regions = np.array(list(MAP), dtype=int).reshape(9, 9)
    assert Geometry(regions=regions) == Geometry(regions=regions * 1.0) == Geometry(regions=MAP)
    assert norvig.parse({"puzzle": CELLS[0], "regions": regions}).geometry == Geometry(regions=MAP)
    assert boards.is_valid(CELLS[0], np.int64(0), np.int64(2), np.int64(4))


@pytest.mark.parametrize("kind", ["int", "float", "bytes"])
def test_a_board_is_filled_in_place(kind):
    board = KINDS[kind](CELLS[0]).copy()
    assert boards.solve_sudoku(board) and str(norvig.parse(board)) == EASY_SOLUTION


@pytest.mark.slow
def test_a_data_frame_is_a_grid():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(CELLS[0])
    for given in frame, frame.replace(0, np.nan), frame.astype("Int64").replace(0, pandas.NA):
        assert str(norvig.parse(given)) == EASY
    assert norvig.solve_array(pandas.DataFrame(CELLS.reshape(3, 81)))[1].tolist() == [1, 2, 0]


@pytest.mark.parametrize("shape", [(-1, 81, 9), (-1, 9, 9, 9)])
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.float32])
def test_one_hot_arrays(shape, dtype):
    puzzles = np.eye(10, dtype=dtype)[CELLS][..., 1:].reshape(shape)
    solutions, counts = norvig.solve_array(puzzles)
    assert (solutions.shape, solutions.dtype) == (puzzles.shape, puzzles.dtype)
    assert (solutions[0].reshape(9, 9, 9).argmax(2) + 1).tolist() == ints(EASY_SOLUTION)
    assert counts.tolist() == [1, 2, 0] and not solutions[2].any()
    assert [result.verdict for result in norvig.solve_all(puzzles)][:2] == ["unique", "multiple"]
    puzzles.reshape(3, 81, 9)[1, 2, :2] = 1
    with pytest.raises(ParseError, match=r"puzzles\[1\] .* row 1, column 3, which is not one-hot"):
        norvig.solve_array(puzzles)


def test_a_masked_cell_is_a_blank():
    masked = np.ma.array([np.where(CELLS[0], CELLS[0], 5)], mask=[CELLS[0] == 0])
    for puzzles in masked, list(masked):
        assert norvig.solve_array(puzzles)[0].tolist() == [ints(EASY_SOLUTION)]
    assert str(norvig.parse(masked[0])) == EASY


def test_a_column_of_strings():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"id": [7, 8], "quizzes": [EASY, SEVERAL]}, index=[3, 5])
    solutions, counts = norvig.solve_array(frame["quizzes"])
    assert solutions[0].tolist() == sum(ints(EASY_SOLUTION), []) and counts.tolist() == [1, 2]
    assert [str(result.puzzle) for result in norvig.solve_all(frame["quizzes"])] == [EASY, SEVERAL]
    assert [result.puzzle.fields["id"] for result in norvig.solve_all(frame)] == [7, 8]
