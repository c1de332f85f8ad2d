"""Tables whose columns have types: Parquet files and DataFrames."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from ...errors import ParseError
from ...records.chunk import ROWS_A_CHUNK, Chunk
from ..nesting import TOO_DEEP, is_too_deep
from ..record.reader import Reader
from .rows import TableReader
from .schema import SAMPLE_ROWS, TableRow, column_names, find_schema


def read_typed(
    names: TableRow, types: Sequence[Any], batches: Iterator[list[list[Any]]], reader: Reader
) -> Iterator[Chunk]:
    """The chunks of a table that comes as batches of columns. Its rows count as lines from 1."""
    table, line = None, 1
    typed = dict(zip(column_names(names), types, strict=True))
    for columns in batches:
        for name, column in zip(typed, columns, strict=True):
            if is_too_deep(column, levels_around=1):
                raise ParseError(f"in the column {name!r}, {TOO_DEEP}")
        if table is None:
            sample = list(islice(zip(*columns, strict=True), SAMPLE_ROWS))
            table = TableReader(reader, find_schema(names, sample, reader))
            table.is_quoted = True
        for chunk in table.read_columns(columns, range(line, line + len(columns[0]))):
            yield chunk.replace(types=typed)
        line += len(columns[0])


def read_data_frame(frame: Any, reader: Reader) -> Iterator[Chunk]:
    """The chunks of a pandas DataFrame. An index that does more than count the rows is a field."""
    index = frame.index
    if any(index.names) or index.tolist() != list(range(len(frame))):
        frame = frame.reset_index(allow_duplicates=True)

    def values(column: Any) -> list[Any]:
        return list(column.astype(object).to_numpy(na_value=None).tolist())

    starts = range(0, len(frame), ROWS_A_CHUNK)
    parts = (frame.iloc[start : start + ROWS_A_CHUNK] for start in starts)
    batches = ([values(column) for _, column in part.items()] for part in parts)
    types = [column.iloc[:0].copy() for _, column in frame.items()]
    return read_typed(list(frame.columns), types, batches, reader)
