"""Workbooks, each of whose sheets is a table of puzzles or grids of cells."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from ...errors import ParseError
from ...records.chunk import ROWS_A_CHUNK, Chunk
from ..record.reader import Reader
from ..stream.blocks import BLOCK
from ..stream.cursor import Cursor
from ..tables.rows import TableReader
from ..tables.schema import SAMPLE_ROWS, TableRow, find_header, find_schema
from ..text.free_text import Text

MAX_WORKBOOK = 1 << 30  # bytes, unpacked: it is held whole, and Excel's million rows take half
MAX_CELLS = 100_000_000  # between a sheet's corners, for each of which the library needs memory
_MARGIN = 3  # empty rows and columns, which a grid may end in and a workbook does not store

# `<c r="AB12">` in a sheet's XML. An empty cell, which has only a style, takes no memory.
_FILLED_CELL = rb' r="([A-Z]{1,3})([0-9]{1,9})"[^<>]{0,200}(?<!/)>(?!</)'
_ERROR_CELL = rb' t="e"|value-type="error"'
_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}  # of .xlsx, .xlsb and .ods


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not _PARTS.isdisjoint(archive.namelist())


def _check_limits(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
        raise ParseError(f"this workbook expands past the limit of {MAX_WORKBOOK >> 30} GB")
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
            _check_extent(archive.open(name))


def _check_extent(sheet: IO[bytes]) -> None:
    """Refuse a sheet that spans too many cells: one in a far corner would take all the memory."""
    width = height = 1
    while block := sheet.read(BLOCK):
        cells = re.findall(_FILLED_CELL, block)
        columns, rows = zip(*cells, strict=True) if cells else ([b"A"], [1])
        last = max(set(columns), key=lambda name: (len(name), name))
        width = max(width, sum((c - ord("@")) * 26**n for n, c in enumerate(reversed(last))))
        height = max(height, *map(int, rows))
        if width * height > MAX_CELLS:
            raise ParseError(f"a sheet spans more than the limit of {MAX_CELLS:,} cells")


def read_workbook(
    calamine: Any, file: IO[bytes], archive: zipfile.ZipFile | None, reader: Reader
) -> Iterator[Chunk]:
    """The chunks of every sheet. `archive` is the file as a zip archive, unless it is an .xls."""
    if archive:
        _check_limits(archive)
    keeps_errors = hasattr(calamine, "CellError")
    if not keeps_errors:
        _check_safe_for_old_library(archive)
    file.seek(0)
    workbook = calamine.load_workbook(file)
    hidden = {
        s.name for s in workbook.sheets_metadata if s.visible != calamine.SheetVisibleEnum.Visible
    }
    loading = {"load_merged_cells": False} if keeps_errors else {}
    sheets = [workbook.get_sheet_by_name(name, **loading) for name in workbook.sheet_names]
    sheets = [sheet for sheet in sheets if sheet.start]
    for sheet in sheets:
        cells = sheet.iter_rows(preserve_errors=True) if keeps_errors else sheet.iter_rows()
        part = reader.part(sheet.name if len(sheets) > 1 else None)
        for chunk in _sheet((list(map(_plain_value, row)) for row in cells), sheet.start[1], part):
            if sheet.name in hidden:
                part.warn("this sheet is hidden, and was read like the others", None)
            yield chunk


def _check_safe_for_old_library(archive: zipfile.ZipFile | None) -> None:
    """Refuse what the last python-calamine for Python 3.10 cannot be trusted with.

    It reads a cell such as #REF! as an empty one, and a damaged .xls makes it use up all memory.
    """
    advice = "needs python-calamine 0.12 and so Python 3.11"
    if not archive or "xl/workbook.bin" in archive.namelist():
        raise ParseError(f"reading .xls or .xlsb safely {advice}; or save it as .xlsx")
    for name in filter(
        re.compile(r"xl/worksheets/[^/]*\.xml|content\.xml").fullmatch, archive.namelist()
    ):
        if re.search(_ERROR_CELL, archive.read(name)):
            raise ParseError(f"a workbook with error cells, such as #REF!, {advice}; or fix them")


def _plain_value(value: Any) -> Any:
    """A cell as a number or a text. A whole number is an int if its float is exact."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 1e15 else value
    return value if isinstance(value, str | int) else str(getattr(value, "value", value))


def _sheet(rows: Iterator[TableRow], margin: int, reader: Reader) -> Iterator[Chunk]:
    """The chunks of a sheet: a table of puzzles, or grids of cells that are read as CSV is."""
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
    table.read_notes([" ".join(map(str, row)).strip() for row in some[: place or 0]], 1)
    line, some = start + 1, some[start:]
    while some:
        yield from table.read_rows(some, range(line, line + len(some)))
        line, some = line + len(some), list(islice(rows, ROWS_A_CHUNK))
    table.finish()
