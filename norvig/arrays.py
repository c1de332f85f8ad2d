"""Solving a whole NumPy array of puzzles, with no Python object for each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from .alphabets import BLANKS
from .chunk import ROWS_A_CHUNK, Chunk
from .errors import ParseError
from .geometry import SIZES, Geometry, check_geometry, shared
from .parallel import Pool, in_order
from .puzzle import FROM_TEXT, TO_TEXT
from .solving import answer_all, goes_to_kernel

if TYPE_CHECKING:
    from numpy.typing import NDArray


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
    work = partial(answer_all, limit=2, engine=engine, timeout=timeout)
    in_c, start = partial(goes_to_kernel, engine=engine), 0
    for answers in in_order(work, _chunks(cells, geometry), executor, suits_threads=in_c):
        rows, start = slice(start, start + len(answers.counts)), start + len(answers.counts)
        counts[rows] = answers.counts
        digits = numpy.frombuffer(answers.solutions.translate(FROM_TEXT), numpy.uint8)
        solutions[rows] = digits.reshape(len(answers.counts), -1)[:, :-1]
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


def _chunks(cells: NDArray[Any], geometry: Geometry) -> Iterator[Chunk]:
    import numpy

    for start in range(0, len(cells), ROWS_A_CHUNK):
        digits = _digits(cells[start : start + ROWS_A_CHUNK], start, geometry.size)
        lines = numpy.full((len(digits), geometry.size**2 + 1), 255, numpy.uint8)
        lines[:, :-1] = digits
        yield Chunk(lines.tobytes().translate(TO_TEXT[:255] + b"\n"), geometry)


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
