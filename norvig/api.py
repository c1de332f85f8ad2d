"""The library's functions for reading, solving and writing. docs/library.md describes them."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

from . import engines, render
from .batch import sources
from .batch.iterators import Rows, chunks_of, puzzles_of
from .batch.listing import DEFAULT_LIMIT, list_chunks
from .batch.solve import answer, gather_results, results_of, solve_chunks
from .errors import Notice, ParseError
from .formats import PuzzleLike, ReadOptions, parse
from .geometry import Geometry
from .puzzle import Puzzle
from .records.chunk import Chunk
from .records.results import Result
from .runtime.parallel import Pool
from .runtime.timelimit import TimeLimit, checked_seconds

_RESULTS_A_WRITE = 256  # enough to share the cost of a write, and few to lose to an error


def read(
    source: sources.Source,
    *,
    on_error: Callable[[ParseError], object] | None = None,
    on_notice: Callable[[Notice], object] | None = None,
    geometry: Geometry | None = None,
    symbols: str | None = None,
    all_grids: bool = False,
    puzzle_field: str | None = None,
) -> Rows[Puzzle]:
    """The puzzles of a path, an open file or a bundled collection, as they are asked for.

    `FILE:LINE` gives just the puzzle at that address. An unreadable record raises ParseError,
    unless `on_error` is given: it is called with the error, and the record is left out.
    `on_notice` is called with what was assumed where the text can be read in two ways.
    """
    options = ReadOptions(
        geometry=geometry, symbols=symbols, all_grids=all_grids, puzzle_field=puzzle_field
    )

    def readable() -> Iterator[Chunk]:
        for chunk in sources.read_source(source, sources.name_of(source), options, on_notice):
            for error in chunk.errors:
                if on_error is None:
                    raise error
                on_error(error)
            if not chunk.is_unreadable:
                yield chunk

    return Rows(readable(), puzzles_of)


def solve(
    puzzle: PuzzleLike,
    *,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Puzzle | None:
    """Any solution, without proof that it is the only one. None if there is none."""
    return answer(parse(puzzle, geometry=geometry), 1, engine, TimeLimit(timeout)).solution


def solutions(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Iterator[Puzzle]:
    """Every solution, or the first `limit` of them, each found as it is asked for."""
    parsed = parse(puzzle, geometry=geometry)
    found = engines.choose(engine, parsed.geometry).solutions(parsed, checked_seconds(timeout))
    return found if limit is None else islice(found, min(_checked_limit(limit), sys.maxsize))


def count(
    puzzle: PuzzleLike,
    *,
    limit: int,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    limit = _checked_limit(limit)
    return answer(parse(puzzle, geometry=geometry), limit, engine, TimeLimit(timeout)).found


def _checked_limit(limit: int) -> int:
    if not hasattr(limit, "__index__") or limit < 1:
        raise ValueError(f"limit must be a whole number, 1 or more, not {limit!r}")
    return int(limit)


def solve_all(
    puzzles: Iterable[PuzzleLike],
    *,
    first: bool = False,
    all: bool = False,
    limit: int | None = None,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Rows[Result]:
    """A result for each puzzle, in order. `first` skips the proof that a solution is unique.

    With `all`, there is a result for each of a puzzle's solutions, up to `limit` (by default 1000).
    Its puzzle then has the fields `solution_number` and `has_more`; the second is true in a
    puzzle's last result if the limit cut the list short.

    `timeout` is for each puzzle. An unreadable one raises ParseError when its turn comes.
    """
    chunks = chunks_of(puzzles, geometry)
    if all:
        if first:
            raise ValueError("first asks for one solution, and all for every one")
        most = DEFAULT_LIMIT if limit is None else _checked_limit(limit)
        return Rows(list_chunks(chunks, most, executor, engine, timeout), results_of)
    if limit is not None:
        raise ValueError("a limit goes with all=True")
    return Rows(solve_chunks(chunks, first, executor, engine, timeout), results_of)


def write(
    items: Iterable[PuzzleLike | Result],
    target: render.Target,
    *,
    format: str | None = None,
    keep: bool | None = None,
    title: str | None = None,
    per_page: int | None = None,
) -> None:
    """Write puzzles as `convert` does, results as `solve` does, or `rate_all(...)` as `rate` does.

    The `target` is a path or an open file. By default the format follows a path's extension, or
    else is "line"; "original" is each record as it came, as `norvig select` writes it. `keep` says
    whether to write each puzzle's fields; by default, tables and JSON do, and "html" prints the
    credits among them. `title` and `per_page` are for "html". "svg" takes exactly one item.
    """
    if isinstance(items, str | bytes | Puzzle | Result):
        raise TypeError("expected many puzzles or results, such as a list")
    path = os.fspath(target) if isinstance(target, str | os.PathLike) else ""
    format = render.choose_format(format, path, render.FORMATS)
    output = render.Output(target, sources.being_read)
    with render.open_writer(format, output, keep, title, per_page) as writer:
        for view, chunks in _runs(items):
            if format == "html":
                from .rating.many import level_chunks

                chunks = level_chunks(chunks, executor=None, timeout=None)
            for chunk in chunks:
                writer.write(chunk, view)
        output.has_results = True  # no items make an empty file


def _runs(items: Iterable[PuzzleLike | Result]) -> Iterator[tuple[render.View, Iterator[Chunk]]]:
    """The items as runs of puzzles, of results or of ratings, each with the way to show them."""
    if isinstance(items, Rows) and items.items_of is results_of:
        yield render.RESULTS, items.chunks()
    elif isinstance(items, Rows) and items.items_of is not puzzles_of:
        from .rating.many import RATINGS

        yield RATINGS, items.chunks()
    elif hasattr(items, "shape") or isinstance(items, Rows):
        yield render.PUZZLES, chunks_of(items)
    else:
        for kind, alike in groupby(items, type):
            if hasattr(kind, "is_bound"):
                raise TypeError(
                    "a rating does not hold its puzzle, so a list of them cannot be written; "
                    "pass what `rate_all` returns straight to `write`"
                )
            if not issubclass(kind, Result):
                yield render.PUZZLES, chunks_of(alike)
                continue
            while results := list(islice(alike, _RESULTS_A_WRITE)):
                yield render.RESULTS, gather_results(results)
