"""Hands a binary file to the reader for its kind, and turns any library's error into ours."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import IO, Any

from ...errors import ParseError, Unavailable
from ...records.chunk import Chunk
from ..record.reader import Reader
from .archives import ReadMember, open_archive, read_members
from .npy import read_npy
from .parquet import read_parquet
from .workbooks import is_workbook, read_workbook


def read_binary(kind: str, file: IO[bytes], reader: Reader, read: ReadMember) -> Iterator[Chunk]:
    """The chunks of a file that can seek. `read` is called for each member of an archive."""
    try:
        archive = open_archive(file) if kind == "zip" else None
        if archive and not is_workbook(archive):
            yield from read_members(archive, reader, read)
        elif kind in ("zip", "workbook"):
            yield from read_workbook(
                _library("python_calamine", "a workbook"), file, archive, reader
            )
        elif kind == "parquet":
            yield from read_parquet(_library("pyarrow.parquet", "parquet"), file, reader)
        else:
            assert kind == "npy"
            yield from read_npy(_library("numpy", "a NumPy file"), file, reader)
    except ParseError:
        raise
    except BaseException as error:  # each library has its own, and Rust's panic is no Exception
        if not (isinstance(error, Exception) or type(error).__name__ == "PanicException"):
            raise
        raise ParseError(f"this {kind} file cannot be read ({error})") from error


def _library(module: str, kind: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise ParseError(str(Unavailable.extra(f"reading {kind}", "data"))) from None
