"""Workbooks, parquet and NumPy files, each through its library, and zip archives."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice
from math import prod
from typing import IO, Any

from ..chunk import ROWS_A_CHUNK, Chunk
from ..errors import ParseError, Unavailable
from ..geometry import SIZES
from .cursor import Cursor
from .records import Reader
from .schema import SAMPLE_ROWS, TableRow, find_header, find_schema
from .streams import BLOCK
from .structures import Search
from .tables import TableReader
from .text import Text

MAX_WORKBOOK = 1 << 30  # bytes, unpacked: it is held whole, and Excel's million rows take half
MAX_CELLS = 100_000_000  # between a sheet's corners, for each of which the library needs memory
MAX_EXPANSION = 500  # puzzles shrink less than tenfold, and a zip bomb about a thousandfold
_SMALL = 1 << 24  # bytes, which may have shrunk by any factor
_ASIDE = r"(?i)(.*/)?(\.|__MACOSX/|readme|licen[cs]e|copying).*|.*/"  # of an archive's members
_MARGIN = 3  # empty rows and columns, which a grid may end in and a workbook does not store

ReadMember = Callable[[IO[bytes], Reader], Iterator[Chunk]]


def read_binary(kind: str, file: IO[bytes], reader: Reader, read: ReadMember) -> Iterator[Chunk]:
    """The file can seek. `read` is for the members of an archive."""
    with _as_parse_error(kind):
        if kind == "zip":
            yield from _archive(file, reader, read)
        else:
            yield from {"workbook": _workbook, "parquet": _parquet, "npy": _npy}[kind](file, reader)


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
    if {"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & set(names):
        if size > MAX_WORKBOOK:
            raise ParseError(f"this workbook expands past the limit of {MAX_WORKBOOK >> 30} GB")
        for name in filter(re.compile(r"xl/worksheets/[^/]*\.xml").fullmatch, names):
            _check_extent(archive.open(name))
        file.seek(0)
        yield from _workbook(file, reader)
        return
    if reader.is_part:  # each level could multiply the size again
        raise ParseError("this is an archive within an archive; unpack it")
    members = [name for name in names if not re.fullmatch(_ASIDE, name)]
    for name in members:
        part = reader.part(name) if len(members) > 1 else reader.part(None, hint=name)
        yield from read(archive.open(name), part)


def _check_extent(sheet: IO[bytes]) -> None:
    """One cell in a far corner makes a tiny file ask for all the memory there is."""
    width = height = 1
    while block := sheet.read(BLOCK):
        cells = re.findall(rb' r="([A-Z]{1,3})([0-9]{1,9})"', block)
        columns, rows = zip(*cells, strict=True) if cells else ([b"A"], [1])
        last = max(set(columns), key=lambda name: (len(name), name))
        width = max(width, sum((c - ord("@")) * 26**n for n, c in enumerate(reversed(last))))
        height = max(height, *map(int, rows))
        if width * height > MAX_CELLS:
            raise ParseError(f"a sheet spans more than the limit of {MAX_CELLS:,} cells")


def _workbook(file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    workbook = _library("python_calamine", "a workbook").load_workbook(file)
    sheets = [workbook.get_sheet_by_name(name) for name in workbook.sheet_names]
    sheets = [sheet for sheet in sheets if sheet.start]
    for sheet in sheets:
        rows = (list(map(_plain_value, row)) for row in sheet.iter_rows())
        yield from _sheet(rows, sheet.start[1], reader.part(sheet.name if sheets[1:] else None))


def _plain_value(value: Any) -> Any:
    """A workbook has only floats. Those up to 15 digits are exact, and may be ints."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 1e15 else value
    return value if isinstance(value, str | int) else str(value)


def _sheet(rows: Iterator[TableRow], margin: int, reader: Reader) -> Iterator[Chunk]:
    """A table of puzzles, or else grids of cells, which are read as their CSV would be."""
    some = list(islice(rows, ROWS_A_CHUNK))
    place = find_header(some[: 2 * SAMPLE_ROWS], reader)
    start = 0 if place is None else place + 1
    sample = list(filter(any, some[start : start + SAMPLE_ROWS]))
    try:
        schema = find_schema(None if place is None else some[place], sample, reader)
    except ParseError:
        if place is not None:
            raise
        text = io.StringIO()
        left, right = [""] * margin, [""] * _MARGIN
        csv.writer(text).writerows([*left, *row, *right] for part in (some, rows) for row in part)
        empty_row = "," * (margin + len(some[0]) + _MARGIN - 1) + "\n"
        cursor = Cursor.of(text.getvalue() + empty_row * _MARGIN)
        yield from reader.gathered(Text(cursor, reader).items())
        return
    table = TableReader(reader, schema)
    table.read_notes([" ".join(map(str, row)).strip() for row in some[: place or 0]])
    line, some = start + 1, some[start:]
    while some:
        yield from table.read_rows(some, range(line, line + len(some)))
        line, some = line + len(some), list(islice(rows, ROWS_A_CHUNK))


def _parquet(file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    parquet = _library("pyarrow.parquet", "parquet")
    # Without these, a whole group of rows is read at once, and it may be the whole file.
    contents = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    batches = contents.iter_batches(ROWS_A_CHUNK, use_threads=False)
    columns = ([_column(column) for column in batch.columns] for batch in batches)
    yield from read_frame(contents.schema_arrow.names, columns, reader)


def _column(column: Any) -> list[Any]:
    """Dates, decimals and bytes become text, so that any format can hold them."""
    values: list[Any] = column.to_pylist()
    if re.match("date|time|duration|decimal", str(column.type)):
        return [None if value is None else str(value) for value in values]
    if "binary" in str(column.type).partition("<")[0]:
        return [value and value.decode(errors="backslashreplace") for value in values]
    return values


def read_frame(
    names: TableRow, batches: Iterator[list[list[Any]]], reader: Reader
) -> Iterator[Chunk]:
    """A table that comes as columns, some rows at a time. Its rows count as lines from 1."""
    table, line = None, 1
    for columns in batches:
        if table is None:
            sample = list(islice(zip(*columns, strict=True), SAMPLE_ROWS))
            table = TableReader(reader, find_schema(names, sample, reader))
        yield from table.read_columns(columns, range(line, line + len(columns[0])))
        line += len(columns[0])


def _npy(file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    numpy = _library("numpy", "a NumPy file")
    from .numeric import size_of

    formats = numpy.lib.format
    is_first_version = formats.read_magic(file) == (1, 0)
    read_header = (
        formats.read_array_header_1_0 if is_first_version else formats.read_array_header_2_0
    )
    shape, is_by_column, dtype = read_header(file)
    if dtype.hasobject:
        raise ParseError("this array holds pickled objects, which are never loaded; save numbers")
    is_one_grid = len(shape) == 2 and shape[0] == shape[1] < 81
    size = None if is_one_grid else size_of(shape, reader.rules.stated_size())
    is_many = bool(size) or (len(shape) == 1 and dtype.kind in "SU" and dtype.itemsize >= 16)
    if not (is_many or (shape and 0 < prod(shape) <= SIZES[-1] ** 2)):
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
    from .numeric import array_chunks

    with suppress(ParseError):
        if size:
            for chunk in list(array_chunks(array, reader.rules.make_geometry(size))):
                yield replace(chunk, file=reader.name, lines=range(line, line + len(chunk)))
                line += len(chunk)
            return
    values = enumerate(array if is_many else [array], line)
    found = (Search(reader).records(value, number) for number, value in values)
    yield from reader.gathered(chain.from_iterable(found))
