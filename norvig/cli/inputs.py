"""The SOURCE arguments: files, bundled collections, puzzles typed in place, standard input."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from .. import sources
from ..errors import ParseError
from ..puzzle import Puzzle
from ..reading.reader import Reader
from ..reading.records import Record, Run
from ..reading.streams import CHUNK
from . import options


class Input(NamedTuple):
    name: str
    path: str | None = None
    text: str | None = None  # with neither, it is standard input

    def is_typed(self) -> bool:
        return self.text is not None or (self.path is None and sys.stdin.isatty())

    def stat(self) -> os.stat_result | None:
        try:
            return None if self.text else os.stat(self.path or sys.stdin.fileno())
        except (OSError, ValueError):
            return None


def resolve(words: list[str]) -> list[Input]:
    """Finds every file now, so that a mistyped name stops the command before it has begun."""
    if len(words) > 3 and all(_is_row(word) for word in words):
        return [Input("argument", text="\n".join(words))]  # one grid, typed without quotes
    return [_resolve(word, n if len(words) > 1 else None) for n, word in enumerate(words or "-", 1)]


def _resolve(word: str, number: int | None) -> Input:
    if word == "-":
        if sys.stdin is None:
            raise options.UsageError("standard input is closed")
        return Input("stdin")
    if _is_puzzle(word):
        return Input(f"argument {number}" if number else "argument", text=word)
    return Input(word, sources.find(word))


def _is_row(word: str) -> bool:
    return bool(re.fullmatch(r"[-0-9.,_*? ]{4,30}", word)) and not os.path.exists(word)


def _is_puzzle(word: str) -> bool:
    if os.path.exists(word) or re.search(r"\.[a-z]{2,5}$", word):
        return False
    cells = len(re.findall(r"[-0-9.,_*?\s\[\]]", word))
    return cells * 3 >= len(word) * 2 > 16 or (len(word) > 80 and "/" not in word)


def records(source: Input, args: argparse.Namespace) -> Iterator[Record]:
    reader = Reader(
        source.name,
        options.hints(args),
        all_grids=args.all_grids,
        check_box=sources.other_box_shape,
    )
    try:
        if source.text is not None:
            yield from reader.read(source.text)
        elif source.path is not None:
            yield from sources.records(source.path, reader)
        else:
            yield from reader.read(getattr(sys.stdin, "buffer", sys.stdin))
    except OSError as error:
        yield ParseError(error.strerror or str(error), source.name)


def estimate_count(inputs: list[Input]) -> int | None:
    """About how many puzzles there are, going by the start of each file."""
    total = 0.0
    for source in inputs:
        if source.path is None or not os.path.isfile(source.path):
            return None
        with open(source.path, "rb") as file:
            head = file.read(CHUNK)
        found = [r for r in Reader().read(io.BytesIO(head)) if isinstance(r, Puzzle | Run)]
        number = sum(len(record) if isinstance(record, Run) else 1 for record in found)
        total += number * os.path.getsize(source.path) / max(len(head), 1)
    return round(total) or None
