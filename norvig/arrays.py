"""Solving a whole NumPy array of puzzles, with no Python object for each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .alphabets import BLANKS
from .batch import STRIDE, Batch
from .errors import ParseError
from .geometry import SIZES, Geometry, check_geometry, shared
from .puzzle import Puzzle
from .running.ordered import Pool
from .running.solving import count_all
from .running.stream import Stream

if TYPE_CHECKING:
    from numpy.typing import NDArray

_PUZZLES_A_BATCH = 4096  # few enough that their cells stay in a core's cache


def solve_array(
    puzzles: Any,
    *,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The solutions of an (N, 81) or (N, 9, 9) array, in the same shape, and how many each has.

    A count is 0, 1, or 2 for several; it is -1 if the `timeout`, which is for each puzzle, ran out.
    Where no solution was found, its cells are all 0. Other sizes work in the same way.
    """
    import numpy

    given = numpy.asarray(puzzles)
    geometry = _geometry_of(given.shape, geometry)
    cells = given.reshape(len(given), geometry.size**2)
    solutions = numpy.zeros(cells.shape, given.dtype if given.dtype.kind in "iu" else int)
    counts = numpy.zeros(len(cells), int)
    start, stream = 0, Stream.of_puzzles(_batches(cells, geometry))
    for batch, answers in count_all(stream, 2, executor, engine, timeout):
        span, start = slice(start, start + len(batch)), start + len(batch)
        counts[span] = answers.counts
        if lines := answers.solutions.lines:
            digits = numpy.frombuffer(lines, numpy.uint8) - ord("0")
            solutions[span] = digits.reshape(-1, STRIDE)[:, :-1]
        else:
            solutions[span] = [list(solution.cells) for solution in answers.solutions]
    solutions[counts <= 0] = 0
    return solutions.reshape(given.shape), counts


def _geometry_of(shape: tuple[int, ...], stated: Geometry | None) -> Geometry:
    size = 9 if stated is None else check_geometry(stated).size
    for n in [size] if stated else [size, *SIZES]:
        if shape[1:] in [(n * n,), (n, n)] or shape == (0,):
            return stated or shared(n)
    raise ParseError(
        f"expected an array of shape (N, {size * size}) or (N, {size}, {size}), not {shape}; "
        "`solve` takes a single puzzle"
    )


def _batches(cells: NDArray[Any], geometry: Geometry) -> Iterator[Batch]:
    import numpy

    for start in range(0, len(cells), _PUZZLES_A_BATCH):
        digits = _digits(cells[start : start + _PUZZLES_A_BATCH], start, geometry.size)
        if geometry.is_classic:
            lines = numpy.empty((len(digits), STRIDE), numpy.uint8)
            lines[:, :-1] = digits
            lines += ord("0")
            lines[:, -1] = ord("\n")
            yield Batch(lines.tobytes())
        else:
            yield Batch.of([Puzzle(row.tobytes(), geometry) for row in digits.astype(numpy.uint8)])


def _digits(cells: NDArray[Any], first: int, size: int) -> NDArray[Any]:
    """The cells as numbers from 0 to `size`. As elsewhere, -1, NaN, None and "." are blanks."""
    import numpy

    if cells.dtype.kind in "iu" and cells.min() >= 0 and cells.max() <= size:
        return cells
    if cells.dtype.kind in "if":
        digits = numpy.where((cells == -1) | (cells != cells), 0, cells)
        is_wrong = (digits < 0) | (digits > size) | (digits != numpy.floor(digits))
    else:
        names, places = numpy.unique(cells.astype(str), return_inverse=True)
        values = {str(n): n for n in range(size + 1)} | {f"{n}.0": n for n in range(size + 1)}
        values |= dict.fromkeys([*BLANKS, "", "-1", "nan", "None", "<NA>"], 0)
        digits = numpy.array([values.get(name, -1) for name in names])[places].reshape(cells.shape)
        is_wrong = digits < 0
    if is_wrong.any():
        number, square = numpy.argwhere(is_wrong)[0]
        row, column = divmod(square, size)
        raise ParseError(
            f"puzzles[{first + number}] has {cells[number, square]} in row {row + 1}, column "
            f"{column + 1}, which is neither a blank nor a digit from 1 to {size}"
        )
    return digits
