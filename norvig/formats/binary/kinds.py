"""Workbooks, parquet and NumPy files, each through its library, and zip archives."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import chain
from math import prod
from typing import IO, Any

from ...errors import ParseError, Unavailable
from ...geometry import SIZES
from ...records.chunk import ROWS_A_CHUNK, Chunk
from ..data.search import Search
from ..record.reader import Reader
from ..tables.rows import read_frame
from ..text.free_text import grids_in
from . import workbooks

MAX_EXPANSION = 500  # puzzles shrink less than tenfold, and a zip bomb about a thousandfold
_SMALL = 1 << 24  # bytes, which may have shrunk by any factor
# The members of an archive that are passed over: hidden files, a README, a licence, and folders.
_ASIDE = r"(?i)(.*/)?(\.|__MACOSX/|readme|licen[cs]e|copying).*|.*/"

ReadMember = Callable[[IO[bytes], Reader], Iterator[Chunk]]


def read_binary(kind: str, file: IO[bytes], reader: Reader, read: ReadMember) -> Iterator[Chunk]:
    """The file can seek. `read` is for the members of an archive."""
    with _as_parse_error(kind):
        if kind == "zip":
            yield from _archive(file, reader, read)
        elif kind == "workbook":
            yield from _workbook(file, reader)
        elif kind == "parquet":
            yield from _parquet(file, reader)
        else:
            yield from _npy(file, reader)


@contextmanager
def _as_parse_error(kind: str) -> Iterator[None]:
    try:
        yield
    except ParseError:
        raise
    except Exception as error:  # each library has its own
        raise ParseError(f"this {kind} file cannot be read ({error})") from error


def _library(module: str, kind: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise ParseError(str(Unavailable.extra(f"reading {kind}", "data"))) from None


def _archive(file: IO[bytes], reader: Reader, read: ReadMember) -> Iterator[Chunk]:
    archive = zipfile.ZipFile(file)
    names, size = archive.namelist(), sum(member.file_size for member in archive.infolist())
    if size > max(_SMALL, MAX_EXPANSION * file.seek(0, io.SEEK_END)):
        raise ParseError(f"this archive expands more than the limit of {MAX_EXPANSION} times")
    if workbooks.is_workbook(archive):
        workbooks.check_limits(archive)
        file.seek(0)
        yield from _workbook(file, reader)
        return
    if reader.is_part:  # each level could multiply the size again
        raise ParseError("this is an archive within an archive; unpack it")
    members = [name for name in names if not re.fullmatch(_ASIDE, name)]
    for name in members:
        part = reader.part(name) if len(members) > 1 else reader.part(None, hint=name)
        yield from read(archive.open(name), part)


def _workbook(file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    workbook = _library("python_calamine", "a workbook").load_workbook(file)
    yield from workbooks.read_sheets(workbook, reader)


def _parquet(file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    parquet = _library("pyarrow.parquet", "parquet")
    # Without these, a whole group of rows is read at once, and it may be the whole file.
    contents = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    batches = contents.iter_batches(ROWS_A_CHUNK, use_threads=False)
    columns = ([column.to_pylist() for column in batch.columns] for batch in batches)
    yield from read_frame(contents.schema_arrow.names, columns, reader)


def _npy(file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    numpy = _library("numpy", "a NumPy file")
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
        yield from _array(array, size, is_many, start + 1, reader)


def _array(
    array: Any, size: int | None, is_many: bool, line: int, reader: Reader
) -> Iterator[Chunk]:
    """All at once if it has a `size`; but after a bad cell, or for strings, one at a time."""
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
