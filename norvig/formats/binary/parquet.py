"""Parquet files, which are tables whose columns have types."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, Any

from ...records.chunk import ROWS_A_CHUNK, Chunk
from ..record.reader import Reader
from ..tables.typed import read_typed


def read_parquet(parquet: Any, file: IO[bytes], reader: Reader) -> Iterator[Chunk]:
    """The file's chunks. `parquet` is the module `pyarrow.parquet`."""
    # Without these, a whole group of rows is read at once, and it may be the whole file.
    contents = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    schema = contents.schema_arrow
    name, labels = _range_index(schema, contents.metadata.num_rows)

    def batches() -> Iterator[list[list[Any]]]:
        start = 0
        for batch in contents.iter_batches(ROWS_A_CHUNK, use_threads=False):
            index = [list(labels[start : start + len(batch)])] if name else []
            yield [*map(_values, batch.columns), *index]
            start += len(batch)

    names = [*schema.names, name] if name else schema.names
    return read_typed(names, [*schema.types, None][: len(names)], batches(), reader)


def _range_index(schema: Any, count: int) -> tuple[str | None, range]:
    """The name and labels of a pandas index that is a range, which is stored as no column."""
    for index in (schema.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(index, dict):
            labels = range(index["start"], index["stop"], index["step"])
            if len(labels) == count and (index["name"] or labels != range(count)):
                return str(index["name"] or "index"), labels
    return None, range(0)


def _values(column: Any) -> list[Any]:
    """Python's values. Times too fine for its own types come as text, unless pandas has them."""
    try:
        values: list[Any] = column.to_pylist()
    except (ValueError, OverflowError):
        values = column.cast("string").to_pylist()
    return values
