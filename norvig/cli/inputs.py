"""The SOURCE arguments: files, bundled collections, puzzles typed in place, standard input."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..batch import sources
from ..errors import ParseError
from ..formats import ReadOptions
from ..records.chunk import Chunk
from . import options

_SAMPLE_BYTES = 1 << 18  # of a file, to estimate how many puzzles it holds


class Input(NamedTuple):
    name: str
    path: str | None = None
    text: str | None = None  # with neither, it is standard input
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
        """From the options of `options.add_input`."""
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


def resolve(words: list[str]) -> list[Input]:
    """Finds every file now, so that a mistyped name stops the command before it has begun."""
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
    if os.path.exists(word) or re.search(r"\.[a-z]{2,5}$", word):
        return False
    cells = len(re.findall(r"[-0-9.,_*?\s\[\]]", word))
    is_mostly_cells = len(word) > 8 and cells >= len(word) * 2 / 3
    is_too_long_for_a_name = len(word) > 80 and "/" not in word
    return is_mostly_cells or is_too_long_for_a_name


def strategy_files(names: Iterable[str]) -> list[os.stat_result]:
    """The files of those that are `FILE.py:name`. They are read too, so must not be written."""
    paths = [name.rpartition(":")[0] for name in names]
    return [os.stat(path) for path in paths if os.path.isfile(path)]
