"""Solving a whole NumPy array of puzzles, with no Python object for each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from ..errors import ParseError
from ..formats import read_values
from ..geometry import Geometry, check_geometry, shared
from ..puzzle import FROM_TEXT
from ..records.chunk import Chunk
from ..runtime.parallel import Pool, in_order
from .solve import answer_all, is_solved_in_c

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
    Where no solution was found, its cells are all 0. Other sizes work in the same way, and so do
    one-hot arrays, of shape (N, 81, 9) or (N, 9, 9, 9). A masked cell is a blank. A column of
    strings gives an (N, 81) array.
    """
    import numpy

    from ..formats.numeric import as_array, is_one_hot

    given = as_array(puzzles)
    geometry, chunks = _read(given, geometry)
    size, dtype = geometry.size, given.dtype if given.dtype.kind in "iu" else int
    solutions = numpy.zeros((len(given), size * size), dtype)
    counts = numpy.zeros(len(given), int)
    work = partial(answer_all, limit=2, engine=engine, timeout=timeout)
    in_c, start = partial(is_solved_in_c, engine=engine), 0
    for answers in in_order(work, chunks, executor, suits_threads=in_c):
        rows, start = slice(start, start + len(answers.counts)), start + len(answers.counts)
        counts[rows] = answers.counts
        solutions[rows] = _digits(answers.solutions, size)
    if is_one_hot(given.shape, size):
        solutions = (solutions[:, :, None] == numpy.arange(1, size + 1)).astype(given.dtype)
    return solutions.reshape(given.shape) if given.ndim > 1 else solutions, counts


def _read(given: NDArray[Any], stated: Geometry | None) -> tuple[Geometry, Iterator[Chunk]]:
    """The geometry and the chunks of an array of cells, or of a column of strings."""
    from ..formats.numeric import size_of

    stated_size = None if stated is None else check_geometry(stated).size
    if size := size_of(given.shape, stated_size):
        return stated or shared(size), read_values(given, stated)
    if given.shape == (0,):
        return stated or shared(9), iter(())
    if given.ndim == 1 and isinstance(given[0], str | bytes) and len(given[0]) > 2:
        chunks = read_values(given, stated)
        first = next(chunks)
        return first.geometry, chain([first], (_same_size(chunk, first) for chunk in chunks))
    size = stated_size or 9
    raise ParseError(
        f"expected an array of shape (N, {size * size}) or (N, {size}, {size}), "
        f"not {given.shape}; `solve` takes a single puzzle"
    )


def _same_size(chunk: Chunk, first: Chunk) -> Chunk:
    if chunk.stride != first.stride:
        raise ParseError("the puzzles of an array must be of one size; `solve_all` takes any")
    return chunk


def _digits(lines: bytes, size: int) -> NDArray[Any]:
    """A block of lines as an array, with a row of numbers for each line."""
    import numpy

    if size > 9:
        digits = numpy.frombuffer(lines.translate(FROM_TEXT), numpy.uint8)
    else:  # arithmetic is quicker than a table
        digits = numpy.frombuffer(lines.replace(b".", b"0"), numpy.uint8) - ord("0")
    return digits.reshape(-1, size * size + 1)[:, :-1]
