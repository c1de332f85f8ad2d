"""Parquet and NumPy's .npy, from the `data` extra.

Both start with a header that describes every row, so the rows wait in a temporary file.
"""

from __future__ import annotations

import io
import pickle
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from typing import IO, Any

from ..errors import Unavailable
from ..geometry import shared
from ..puzzle import FROM_TEXT
from ..records.chunk import Chunk
from ..records.columns import MISSING, Column, Described, Lines
from . import cells
from .output import Output
from .tabular import TabularWriter
from .view import View
from .writer import Writer

_ROWS_A_GROUP = 65_536  # of a Parquet file: it compresses well, and takes about 10 MB to build
_BYTES_A_WRITE = 1 << 20


class ParquetWriter(TabularWriter):
    """A column keeps its type if all its values have one. Otherwise it is text."""

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.arrow = _library("pyarrow", ".parquet")
        self.held = tempfile.TemporaryFile()  # noqa: SIM115
        self.pieces = 0
        self.types: defaultdict[str, set[Any]] = defaultdict(set)

    def append(self, columns: list[Column]) -> None:
        values = [[None if value is MISSING else value for value in column] for column in columns]
        for name, column in zip(self.names, values, strict=True):
            self.types[name].add(self._type_of(column))
        pickle.dump(values, self.held)
        self.pieces += 1

    def finish(self) -> None:
        arrow, parquet = self.arrow, import_module("pyarrow.parquet")
        names = self.names or ["puzzle"]
        schema = arrow.schema([(name, self._common_type(name)) for name in names])
        with self.held, tempfile.TemporaryFile() as whole:
            with parquet.ParquetWriter(whole, schema) as file:
                for group in self._groups():
                    arrays = map(self._array, group, schema.types)
                    file.write_table(arrow.table(list(arrays), schema=schema))
            _copy(whole, self.output)

    def _groups(self) -> Iterator[list[list[Any]]]:
        """The held rows, with a value in every column."""
        self.held.seek(0)
        group: list[list[Any]] = [[] for _ in self.names]
        for piece in range(1, self.pieces + 1):
            columns = pickle.load(self.held)
            columns += [[None] * len(columns[0])] * (len(group) - len(columns))
            for whole, part in zip(group, columns, strict=True):
                whole += part
            if len(group[0]) >= _ROWS_A_GROUP or piece == self.pieces:
                yield group
                group = [[] for _ in self.names]

    def _type_of(self, values: list[Any]) -> Any:
        if any(isinstance(value, dict | Described) for value in values):
            return self.arrow.string()
        try:
            return self.arrow.array(values).type
        except (self.arrow.ArrowException, OverflowError, UnicodeError):
            return self.arrow.string()

    def _common_type(self, name: str) -> Any:
        arrow = self.arrow
        types = self.types[name] - {arrow.null()}
        if types == {arrow.int64(), arrow.float64()}:
            return arrow.float64()
        return types.pop() if len(types) == 1 else arrow.string()

    def _array(self, values: list[Any], kind: Any) -> Any:
        if kind == self.arrow.string():
            pairs = zip(values, cells.texts(values), strict=True)
            values = [
                None if v is None else text.encode(errors="backslashreplace") for v, text in pairs
            ]
        return self.arrow.array(values, kind)


class NpyWriter(Writer):
    """An array of shape (N, 9, 9), or of another size. A row with no grid to show is all 0."""

    can_keep = keeps_by_default = False

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.format = _library("numpy.lib.format", ".npy")
        self.held = tempfile.TemporaryFile()  # noqa: SIM115
        self.size: int | None = None
        self.rows = 0

    def write_rows(self, chunk: Chunk, view: View) -> None:
        if chunk.has_puzzles:
            self.size = self.size or chunk.geometry.size
            if chunk.geometry != shared(self.size) or chunk.marks:
                raise ValueError(
                    f"{chunk.source(0) or 'a puzzle'}: an .npy file holds grids of one size, with "
                    "no pencil marks or other rules; write .parquet or .jsonl"
                )
            shown = chunk.columns.get(view.grid or "")
            block = shown.block if isinstance(shown, Lines) else chunk.cells
            self.held.seek(self.rows * self.size**2)  # a gap, for unreadable rows, reads as zeros
            self.held.write(block.translate(FROM_TEXT, b"\n"))
        self.rows += len(chunk)

    def finish(self) -> None:
        size, header = self.size or 9, io.BytesIO()
        described = {"descr": "|u1", "fortran_order": False, "shape": (self.rows, size, size)}
        self.format.write_array_header_1_0(header, described)
        self.output.write(header.getvalue())
        with self.held:
            self.held.truncate(self.rows * size**2)
            _copy(self.held, self.output)


def _library(name: str, extension: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise Unavailable.extra(f"writing {extension}", "data") from error


def _copy(file: IO[bytes], output: Output) -> None:
    file.seek(0)
    while data := file.read(_BYTES_A_WRITE):
        output.write(data)
