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
from ..records.columns import MISSING, Column, Described, Lines, renamed
from . import cells
from .output import Output
from .tabular import TabularWriter
from .view import View
from .writer import Writer

_ROWS_A_GROUP = 65_536  # of a Parquet file: it compresses well, and takes about 10 MB to build
_LARGEST_EXACT = 2**53  # of the integers that a float holds
_BYTES_A_WRITE = 1 << 20


class ParquetWriter(TabularWriter):
    """Writes Parquet.

    A field from Parquet or a DataFrame keeps its type. Any other column has the type that holds
    all its values exactly, or else is text.
    """

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.arrow = _library("pyarrow", ".parquet")
        self.held = tempfile.TemporaryFile()  # noqa: SIM115
        self.pieces = 0
        self.types: defaultdict[str, set[Any]] = defaultdict(set)
        self.declared: dict[str, Any] = {}  # the input's types for the rows being written
        self.has_large_ints: set[str] = set()  # the columns that floats cannot hold exactly

    def write_rows(self, chunk: Chunk, view: View) -> None:
        ours = [*view.columns, *chunk.columns]
        if view.columns or not chunk.table:
            ours += ["source", "puzzle", "geometry"]
        self.declared = renamed(chunk.types, ours)
        super().write_rows(chunk, view)

    def append(self, columns: list[Column]) -> None:
        values = [[None if value is MISSING else value for value in column] for column in columns]
        for name, column in zip(self.names, values, strict=True):
            kind = self._declared_type(name, column) or self._type_of(column)
            self.types[name].add(kind)
            is_int = self.arrow.types.is_integer(kind)
            if is_int and max(map(abs, filter(None, column)), default=0) > _LARGEST_EXACT:
                self.has_large_ints.add(name)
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

    def _declared_type(self, name: str, values: list[Any]) -> Any:
        """The type that the column had in the input, if it had one and its values still fit."""
        kind = self.declared.get(name)
        try:
            if kind is not None and not isinstance(kind, self.arrow.DataType):
                kind = self.arrow.array(kind).type  # from a DataFrame's empty column
            if kind is None or kind == self.arrow.null():
                return None
            if self.arrow.types.is_dictionary(kind) and kind.value_type == self.arrow.null():
                return None
            self._array(values, kind)
        except self._failures():
            return None
        return kind

    def _type_of(self, values: list[Any]) -> Any:
        """The type that holds these values exactly. Where there is none, they are text."""
        kinds, level = set[type](), values
        while level:
            kinds |= set(map(type, level))
            level = [item for value in level if type(value) is list for item in value]
        kinds -= {list, type(None)}
        if Described in kinds or (len(kinds) > 1 and kinds != {int, float}):
            return self.arrow.string()
        try:
            array = self.arrow.array(values)
        except self._failures():
            return self.arrow.string()
        # Objects are given each other's keys, and Parquet cannot store one that has none.
        is_changed = dict in kinds and array.to_pylist() != values
        return self.arrow.string() if is_changed or "struct<>" in str(array.type) else array.type

    def _common_type(self, name: str) -> Any:
        """The type for a whole column, whose pieces may have had several."""
        arrow = self.arrow
        types = self.types[name] - {arrow.null()}
        if len(types) == 1:
            return types.pop()
        if types and all(map(arrow.types.is_signed_integer, types)):
            return arrow.int64()
        are_numbers = all(arrow.types.is_integer(t) or arrow.types.is_floating(t) for t in types)
        is_exact = types and are_numbers and name not in self.has_large_ints
        return arrow.float64() if is_exact else arrow.string()

    def _array(self, values: list[Any], kind: Any) -> Any:
        arrow = self.arrow
        if kind == arrow.string():
            pairs = zip(values, cells.texts(values), strict=True)
            values = [
                None if v is None else text.encode(errors="backslashreplace") for v, text in pairs
            ]
        elif arrow.types.is_temporal(kind) and str in map(type, values):  # too fine for Python
            return arrow.array(values, arrow.string()).cast(kind)
        return arrow.array(values, kind)

    def _failures(self) -> tuple[type[Exception], ...]:
        """What pyarrow raises for values that do not fit a type."""
        return self.arrow.ArrowException, OverflowError, TypeError, ValueError


class NpyWriter(Writer):
    """Writes an array of shape (N, 9, 9), or of another size. A row with no grid is all 0."""

    can_keep = keeps_by_default = False

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.format = _library("numpy.lib.format", ".npy")
        self.held = tempfile.TemporaryFile()  # noqa: SIM115
        self.size: int | None = None
        self.rows = 0

    def write_rows(self, chunk: Chunk, view: View) -> None:
        if chunk.has_puzzles:
            size = self.size or chunk.geometry.size
            if chunk.geometry != shared(size) or chunk.marks:
                self.output.has_results = self.size is not None  # else no file is left
                raise ValueError(
                    f"{chunk.source(0) or 'a puzzle'}: an .npy file holds grids of one size, with "
                    "no pencil marks or other rules; write .parquet or .jsonl"
                )
            self.size = size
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
