"""NumPy arrays of puzzles, with no Python object for each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy

from ..errors import ParseError
from ..geometry import SIZES, Geometry, shared
from ..puzzle import TO_TEXT
from ..records.chunk import ROWS_A_CHUNK, Chunk
from ..text.alphabets import BLANKS
from .grid.cells import plain_cell

if TYPE_CHECKING:
    from numpy.typing import NDArray


def as_array(puzzles: Any) -> NDArray[Any]:
    """The puzzles as an array, which is masked if they or their items are."""
    has_masks = isinstance(puzzles, list | tuple) and any(hasattr(p, "mask") for p in puzzles[:1])
    return numpy.ma.stack(puzzles) if has_masks else numpy.asanyarray(puzzles)


def size_of(shape: tuple[int, ...], stated: int | None = None) -> int | None:
    """The size of the puzzles in an array of this shape, if it is one of many puzzles."""
    for n in [stated] if stated else [9, *SIZES]:
        if shape[1:] in [(n * n,), (n, n), (n * n, n), (n, n, n)]:
            return n
    return None


def is_one_hot(shape: tuple[int, ...], size: int) -> bool:
    """Whether each square has a slot for each digit."""
    return shape[1:] in [(size * size, size), (size, size, size)]


def array_chunks(puzzles: NDArray[Any], geometry: Geometry | None) -> Iterator[Chunk]:
    """The puzzles of an array whose shape `size_of` knows."""
    geometry = geometry or shared(size_of(puzzles.shape) or 9)
    size = geometry.size
    for start in range(0, len(puzzles), ROWS_A_CHUNK):
        part = puzzles[start : start + ROWS_A_CHUNK]
        if is_one_hot(part.shape, size):
            slots = _unmasked(part).reshape(len(part), size * size, size)
            digits = _from_one_hot(slots, start)
        else:
            digits = _digits(_unmasked(part).reshape(len(part), -1), start, size)
        lines = numpy.empty((len(part), size * size + 1), numpy.uint8)
        lines[:, :-1] = digits
        if size <= 9:  # arithmetic is quicker than a table
            lines += ord("0")
        else:
            lines = numpy.frombuffer(TO_TEXT, numpy.uint8)[lines]
        lines[:, -1] = ord("\n")
        yield Chunk(lines.tobytes(), geometry)


def _unmasked(cells: Any) -> NDArray[Any]:
    """The cells with 0 for each that is masked, whatever lies under the mask."""
    return numpy.asarray(cells.filled(0) if hasattr(cells, "mask") else cells)


def _from_one_hot(slots: NDArray[Any], first: int) -> NDArray[Any]:
    """The digit that each square's slots show. With none set, or all, it is a blank."""
    is_set, size = slots == 1, slots.shape[-1]
    counts = is_set.sum(axis=2)
    is_wrong = ((counts > 1) & (counts < size)) | (~is_set & (slots != 0)).any(axis=2)
    _refuse(is_wrong, slots, first, size, "which is not one-hot: a single 1, or none for a blank")
    return numpy.where(counts == 1, is_set.argmax(axis=2) + 1, 0)


def _digits(cells: NDArray[Any], first: int, size: int) -> NDArray[Any]:
    """The cells as numbers from 0 to `size`. As elsewhere, -1, NaN, None and "." are blanks."""
    # Seen as unsigned, a negative number is too large, so that one pass checks both ends.
    is_integer = cells.dtype.kind in "iu"
    if is_integer and cells.view(cells.dtype.str.replace("i", "u")).max() <= size:
        return cells
    if cells.dtype.kind in "if":
        digits = numpy.where((cells == -1) | (cells != cells), 0, cells)
        is_wrong = (digits < 0) | (digits > size) | (digits != numpy.floor(digits))
    else:
        names, places = numpy.unique(cells.astype(str), return_inverse=True)
        values = {str(n): n for n in range(size + 1)} | dict.fromkeys(BLANKS, 0)
        known = numpy.array([values.get(plain_cell(str(name)), -1) for name in names])
        digits = known[places].reshape(cells.shape)
        is_wrong = digits < 0
    _refuse(is_wrong, cells, first, size, f"which is neither a blank nor a digit from 1 to {size}")
    return digits


def _refuse(is_wrong: NDArray[Any], cells: NDArray[Any], first: int, size: int, why: str) -> None:
    if is_wrong.any():
        number, square = numpy.argwhere(is_wrong)[0]
        row, column = divmod(square, size)
        place = f"in row {row + 1}, column {column + 1}"
        raise ParseError(f"puzzles[{first + number}] has {cells[number, square]} {place}, {why}")
