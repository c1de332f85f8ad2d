"""JSON and JSON Lines: an object for each row, put together a column at a time."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from itertools import repeat
from json.encoder import encode_basestring_ascii
from typing import Any

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.columns import FILE_COMMENT, MISSING, Column, Lines, is_constant, renamed
from ..records.results import Verdict
from . import cells
from .lines import encoded
from .output import Output
from .view import View, record_columns
from .writer import Writer

_ENCODER = json.JSONEncoder(separators=(",", ":"), default=cells.as_text)
_DOTS_TO_ZEROS = bytes.maketrans(b".", b"0")


class Encoded(list[str]):
    """A column whose values are JSON already."""


class JsonLinesWriter(Writer):
    """Writes an object for each row, one to a line."""

    def write_rows(self, chunk: Chunk, view: View) -> None:
        chunk = self.comments.shortened(chunk) if self.keep else chunk
        ours, fields = record_columns(chunk, view, self.keep)
        ours.pop("geometry", None)  # in a table it is a column of tags
        for name, column in ours.items():
            if isinstance(column, Lines):
                ours[name] = _grids(chunk, column)
        if chunk.marks:
            ours["candidates"] = [_candidates(marks, chunk.geometry.size) for marks in chunk.marks]
        if not chunk.geometry.is_classic:
            ours["geometry"] = [_geometry(chunk.geometry)] * len(chunk)
        self.write_columns(ours | fields)

    def write_columns(self, columns: Mapping[str, Column]) -> None:
        pieces: list[Iterable[str]] = []
        for name, column in columns.items():
            pieces += _members(name, column)
        # Each member starts with a comma, which the first does not need.
        self.write_objects(["{" + "".join(row)[1:] + "}" for row in zip(*pieces, strict=False)])

    def write_objects(self, objects: list[str]) -> None:
        self.output.write(encoded(objects))


class JsonWriter(JsonLinesWriter):
    """Writes one array, with an object for each row."""

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.is_open = False

    def write_objects(self, objects: list[str]) -> None:
        opening, self.is_open = ",\n" if self.is_open else "[\n", True
        self.output.write(opening + ",\n".join(objects))

    def finish(self) -> None:
        self.output.write("\n]\n" if self.is_open else "[]\n")


class OriginalJsonLinesWriter(JsonLinesWriter):
    """Each object as it came, with any columns that have been added as more keys."""

    def write_rows(self, chunk: Chunk, view: View) -> None:
        objects = chunk.originals if chunk.is_json_lines else None
        if objects and FILE_COMMENT in chunk.fields and f'"{FILE_COMMENT}"' not in objects[0]:
            if not all(text.rstrip().endswith("}") for text in objects):
                objects = None
            else:  # it stood on a line of its own, which JSON Lines cannot have
                chunk = chunk.add(file_comment=self.comments.shortened(chunk).fields[FILE_COMMENT])
        if objects is None or (
            chunk.columns and not all(o.rstrip().endswith("}") for o in objects)
        ):
            super().write_rows(chunk, view)
        elif not chunk.columns:
            self.write_objects(list(objects))
        else:
            self.write_objects([_with_added(text, chunk, row) for row, text in enumerate(objects)])


def puzzle_members(puzzle: Puzzle) -> dict[str, Any]:
    """The keys that spell out one puzzle, for a record that is no row of a chunk."""
    members: dict[str, Any] = {"puzzle": puzzle.rows()}
    if puzzle.marks:
        members["candidates"] = _candidates(puzzle.marks, puzzle.geometry.size)
    if not puzzle.geometry.is_classic:
        members["geometry"] = _geometry(puzzle.geometry)
    return members


def _with_added(text: str, chunk: Chunk, row: int) -> str:
    added = {name: column[row] for name, column in chunk.columns.items()}
    added = {name: value for name, value in added.items() if value is not MISSING}
    return _ENCODER.encode(renamed(json.loads(text), list(added)) | added)


def _members(name: str, column: Column) -> list[Iterable[str]]:
    """The pieces of `,"name":value` for each row, or nothing for a row that lacks it."""
    key = f",{_encode(name)}:"
    if isinstance(column, Encoded):
        return [repeat(key), column]
    values = column if isinstance(column, list) else list(column)
    kinds = set(map(type, values))
    if kinds <= {str, Verdict}:
        return [repeat(key), map(encode_basestring_ascii, values)]
    if kinds == {int}:
        return [repeat(key), map(str, values)]
    if len(kinds) == 1 and values[0] is not MISSING and is_constant(values):
        return [[key + _encode(values[0])] * len(values)]
    return [["" if value is MISSING else key + _encode(value) for value in values]]


def _encode(value: Any) -> str:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return "null"  # JSON has no NaN
    if isinstance(value, bool):
        return "true" if value else "false"
    return _ENCODER.encode(value)


def _grids(chunk: Chunk, column: Lines) -> Column:
    """Each grid of the column as JSON's rows of numbers, with 0 for a blank."""
    size = chunk.geometry.size
    if size > 9:
        return [grid and grid.rows() for grid in cells.grids(chunk, column)]
    # With one character a cell, each square can be copied into every row's brackets at once.
    empty = _ENCODER.encode([[0] * size] * size).encode() + b"\n"
    places = [place for place, character in enumerate(empty) if character == ord("0")]
    text, digits = bytearray(empty * len(column)), column.block.translate(_DOTS_TO_ZEROS)
    for square, place in enumerate(places):
        text[place :: len(empty)] = digits[square :: column.stride]
    grids = Encoded(text.decode().splitlines())
    for row in column.missing():
        grids[row] = "null"
    return grids


def _geometry(geometry: Geometry) -> dict[str, Any]:
    size, regions = geometry.size, geometry.regions
    members = {
        "size": size,
        "box": geometry.box,
        "variant": geometry.variant,
        "regions": regions and _in_rows([region + 1 for region in regions], size),
        "extra_units": geometry.extra_units,
        "cages": [{"sum": total, "cells": squares} for total, squares in geometry.cages],
    }
    return {name: value for name, value in members.items() if value}


def _candidates(marks: tuple[int, ...], size: int) -> list[list[Any]]:
    return _in_rows([[n + 1 for n in range(size) if mask >> n & 1] for mask in marks], size)


def _in_rows(squares: list[Any], size: int) -> list[list[Any]]:
    return [squares[start : start + size] for start in range(0, len(squares), size)]
