"""The SOURCE arguments: files, bundled collections, puzzles typed in place, standard input."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from ..batch import sources
from ..errors import ParseError
from ..formats import ReadOptions
from ..records.chunk import Chunk
from . import options

_SAMPLE_BYTES = 1 << 18  # of a file, to estimate how many puzzles it holds
_SECONDS_FOR_A_PIPE_TO_END = 0.3  # time for a program that has printed its one puzzle to exit


class Input(NamedTuple):
    """One SOURCE argument: a file, a puzzle typed in place, or standard input."""

    name: str
    path: str | None = None
    text: str | None = None  # with no path and no text, it is standard input
    line: int | None = None  # of the one puzzle that is wanted

    def is_for_a_person(self) -> bool:
        """Whether it is a puzzle that someone typed or picked out, and not a whole file."""
        is_one = self.text is not None or self.line is not None
        return is_one or self.is_a_keyboard()

    def is_a_keyboard(self) -> bool:
        return self.path is None and self.text is None and sys.stdin.isatty()

    def stat(self) -> os.stat_result | None:
        try:
            return None if self.text else os.stat(self.path or sys.stdin.fileno())
        except (OSError, ValueError):
            return None


class Inputs:
    """All the sources of one command, and how to read them."""

    def __init__(self, words: list[str], read_options: ReadOptions) -> None:
        self.sources = resolve(words) if words else []
        self.options = read_options
        self.is_typed = len(self.sources) == 1 and self.sources[0].is_for_a_person()

    @classmethod
    def of(cls, args: argparse.Namespace, **changes: Any) -> Inputs:
        """The inputs that the arguments name, with these changes to the options for reading."""
        return cls(args.sources or ["-"], options.read_options(args)._replace(**changes))

    def chunks(self, on_notice: sources.OnNotice) -> Iterator[Chunk]:
        for source in self.sources:
            yield from self.read(source, on_notice)

    def read(self, source: Input, on_notice: sources.OnNotice) -> Iterator[Chunk]:
        if source.text is not None:
            file: sources.Source = io.StringIO(source.text)
        elif source.path is not None:
            file = source.name
        else:
            file = getattr(sys.stdin, "buffer", sys.stdin)
        try:
            yield from sources.read_source(file, source.name, self.options, on_notice)
        except OSError as error:
            yield Chunk.unreadable(ParseError(error.strerror or str(error), source.name))

    def is_a_keyboard(self) -> bool:
        return any(source.is_a_keyboard() for source in self.sources)

    def files(self) -> list[os.stat_result]:
        return [found for source in self.sources if (found := source.stat())]

    def estimate_count(self) -> int | None:
        """About how many puzzles there are, going by the start of each file."""
        total = 0.0
        for source in self.sources:
            if source.path is None or source.line or not os.path.isfile(source.path):
                return None
            with open(source.path, "rb") as file:
                head = file.read(_SAMPLE_BYTES)
            chunks = sources.read_source(io.BytesIO(head), "", self.options, None)
            puzzles = sum(len(chunk) for chunk in chunks if chunk.cells)
            total += puzzles * os.path.getsize(source.path) / max(len(head), 1)
        return round(total) or None


def look_ahead(chunks: Iterator[Chunk]) -> tuple[bool, Iterator[Chunk]]:
    """Whether the input is a single record, and all its chunks again.

    A pipe that stays open after its first record counts as many, so that no result is held back.
    """
    seen: list[Chunk] = []
    records = 0
    for chunk in chunks:
        seen.append(chunk)
        records += len(chunk)
        if records > 1 or (records and chunk.is_pause and not _standard_input_goes_on()):
            return False, chain(seen, chunks)
    return records == 1, iter(seen)


def _standard_input_goes_on() -> bool:
    """Whether standard input brings more text, or its end, within a moment."""
    import select

    try:
        return bool(select.select([sys.stdin], [], [], _SECONDS_FOR_A_PIPE_TO_END)[0])
    except (OSError, TypeError, ValueError):  # it is closed, or this is Windows
        return False


def resolve(words: list[str]) -> list[Input]:
    """The input that each word names. A mistyped name raises now, before any work has begun."""
    if len(words) > 3 and all(_is_row(word) for word in words):
        return [Input("argument", text="\n".join(words))]  # one grid, typed without quotes
    return [_resolve(word, n if len(words) > 1 else None) for n, word in enumerate(words, 1)]


def _resolve(word: str, number: int | None) -> Input:
    if word == "-":
        if sys.stdin is None:
            raise ValueError("standard input is closed")
        return Input("stdin")
    path, line = sources.split_address(word)
    if _is_puzzle(path):
        return Input(f"argument {number}" if number else "argument", text=word)
    return Input(word, sources.find(path), line=line)


def _is_row(word: str) -> bool:
    return bool(re.fullmatch(r"[-0-9.,_*? ]{4,30}", word)) and not os.path.exists(word)


def _is_puzzle(word: str) -> bool:
    """Whether an argument is a puzzle typed in place, and not the name of a file."""
    if os.path.exists(word) or re.search(r"\.[a-z]{2,5}$", word):
        return False
    grid = re.sub(r"\s+[a-z]+=\S+", "", word)  # without its tags, which may be the longer part
    cells = len(re.findall(r"[-0-9.,_*?\s\[\]]", grid))
    is_mostly_cells = len(grid) > 8 and cells >= len(grid) * 2 / 3
    is_too_long_for_a_name = len(word) > 80 and "/" not in word
    return is_mostly_cells or is_too_long_for_a_name or "cages=" in word


def strategy_files(names: Iterable[str]) -> list[os.stat_result]:
    """The file of each strategy that is named as `FILE.py:Class`, so as not to overwrite it."""
    paths = [name.rpartition(":")[0] for name in names]
    return [os.stat(path) for path in paths if os.path.isfile(path)]
