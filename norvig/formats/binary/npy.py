"""NumPy's .npy files, which are read some rows at a time, and never unpickled."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import chain
from math import prod
from typing import IO, Any

from ...errors import ParseError
from ...geometry import SIZES
from ...records.chunk import ROWS_A_CHUNK, Chunk
from ..data.search import Search
from ..record.reader import Reader
from ..text.free_text import grids_in


def read_npy(numpy: Any, file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    """The chunks of every array in the file: `numpy.save` may have been called on it many times."""
    line = 1
    while file.read(1):
        file.seek(-1, 1)
        line = yield from _next_array(numpy, file, line, reader)


def _next_array(
    numpy: Any, file: IO[bytes], line: int, reader: Reader
) -> Generator[Chunk, None, int]:
    """The chunks of one array, whose puzzles count as lines from `line`. Returns the next line."""
    from ..numeric import size_of

    formats = numpy.lib.format
    if formats.read_magic(file) == (1, 0):
        shape, is_by_column, dtype = formats.read_array_header_1_0(file)
    else:
        shape, is_by_column, dtype = formats.read_array_header_2_0(file)
    if dtype.hasobject:
        raise ParseError("this array holds pickled objects, which are never loaded; save numbers")
    is_one_grid = len(shape) == 2 and shape[0] == shape[1] < 81  # (81, 81) is 81 flat puzzles
    size = None if is_one_grid else size_of(shape, reader.rules.stated_size())
    is_strings = len(shape) == 1 and dtype.kind in "SU" and dtype.itemsize >= SIZES[0] ** 2
    is_many = bool(size) or is_strings
    fits_one_grid = shape and 0 < prod(shape) <= SIZES[-1] ** 2
    if not (is_many or fits_one_grid):
        raise ParseError(f"expected an array of shape (N, 81) or (N, 9, 9), not {shape}")
    step = ROWS_A_CHUNK if is_many and not is_by_column else shape[0]
    for start in range(0, shape[0], step):
        rows = (min(step, shape[0] - start), *shape[1:])
        data = file.read(prod(rows) * dtype.itemsize)
        array = numpy.frombuffer(data, dtype).reshape(rows, order="F" if is_by_column else "C")
        yield from _array(array, size, is_many, line + start, reader)
    return line + (int(shape[0]) if is_many else 1)


def _array(
    array: Any, size: int | None, is_many: bool, line: int, reader: Reader
) -> Iterator[Chunk]:
    """An array's chunks: all at once if it is cells of a `size`, and else one puzzle at a time."""
    from ..numeric import array_chunks

    with suppress(ParseError):
        if size:
            for chunk in list(array_chunks(array, reader.rules.make_geometry(size))):
                yield chunk.replace(file=reader.name, lines=range(line, line + len(chunk)))
                line += len(chunk)
            return
    values = enumerate(array if is_many else [array], line)
    found = (Search(reader, grids_in).records(value, number) for number, value in values)
    yield from reader.gathered(chain.from_iterable(found))
