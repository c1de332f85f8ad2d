"""Where puzzles come from: paths, open files and the bundled collections."""

from __future__ import annotations

import errno
import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any
from weakref import WeakSet

from .batch import Batch
from .errors import Notice, ParseError, locate
from .geometry import Geometry
from .puzzle import Puzzle
from .reading import parse
from .reading.hints import Hints
from .reading.reader import Reader
from .running import solving
from .running.stream import Stream

try:
    from .engines._kernel import plain_lines
except ImportError:
    from .reading.decoding import plain_lines

Source = str | os.PathLike[str] | IO[Any]

_open_files: WeakSet[IO[bytes]] = WeakSet()


def read(
    source: Source,
    *,
    on_error: Callable[[ParseError], object] | None = None,
    on_notice: Callable[[Notice], object] | None = None,
    geometry: Geometry | None = None,
    symbols: str | None = None,
    all_grids: bool = False,
) -> Stream[Puzzle]:
    """The puzzles of a path, an open file or a bundled collection, as they are asked for.

    `FILE:LINE` gives just the puzzle at that address.
    Damage raises ParseError, unless `on_error` is given: it is told, and reading goes on.
    `on_notice` hears what was assumed where the text can be read in two ways.
    """
    hints = Hints(geometry=geometry, symbols=symbols)
    batches = read_batches(source, name_of(source), hints, all_grids, doubt_boxes=bool(on_notice))

    def reported(batch: Batch) -> Batch:
        if isinstance(batch.problem, ParseError):
            if on_error is None:
                raise batch.problem
            on_error(batch.problem)
        elif batch.problem and on_notice:
            on_notice(batch.problem)
        return batch

    return Stream.of_puzzles(map(reported, batches))


def read_batches(
    source: Source,
    name: str,
    hints: Hints,
    all_grids: bool,
    doubt_boxes: bool = True,
    answers: bool = False,
) -> Iterator[Batch]:
    """The same, with damage and notices left in their places among the puzzles.

    `doubt_boxes` asks for a notice where another box shape would fit too, which takes solving.
    With `answers`, a full grid after a puzzle is its answer even if it is wrong.
    """
    check_box = other_box_shape if doubt_boxes else None
    reader = Reader(name, hints, all_grids=all_grids, answers=answers, check_box=check_box)
    if isinstance(source, str | os.PathLike):
        path, line = split_address(source)
        reader.name = name if line is None else path
        with open(find(path), "rb") as file:
            _open_files.add(file)
            batches = reader.batches(file, plain_lines)
            yield from batches if line is None else _on_line(batches, path, line)
    elif hasattr(source, "read"):
        yield from reader.batches(source, plain_lines)
    else:
        raise TypeError("expected a path, an open file or the name of a bundled collection")


def split_address(source: str | os.PathLike[str]) -> tuple[str, int | None]:
    """`FILE:LINE` as its two parts, unless a file has that very name."""
    word = os.fspath(source)
    path, _, line = word.rpartition(":")
    is_address = path and line.isdecimal() and len(line) < 20 and not os.path.exists(word)
    return (path, int(line)) if is_address else (word, None)


def _on_line(batches: Iterator[Batch], name: str, line: int) -> Iterator[Batch]:
    """Only what has this address. The lines before it are read too, as they may say how to."""
    address, is_found, damage = locate(name, line), False, None
    for batch in batches:
        if batch.problem and batch.problem.source == address:
            is_found |= isinstance(batch.problem, ParseError)
            yield batch
        damage = batch.problem if isinstance(batch.problem, ParseError) else None
        number_of = partial(_line_number, batch)
        start, stop = (bisect_left(range(len(batch)), n, key=number_of) for n in (line, line + 1))
        if start < stop:
            is_found = True
            yield batch[start:stop]
        if stop < len(batch):
            break
    if not is_found:
        cause = f"no puzzle starts on line {line}" + (f" ({damage})" if damage else "")
        yield Batch.reporting(ParseError(cause, name))


def _line_number(batch: Batch, index: int) -> int:
    return int(str(batch.puzzle(index).source).rpartition(":")[2])


def being_read() -> list[os.stat_result]:
    """The files that `read` has open. Writing to one of them would destroy it."""
    return [os.fstat(file.fileno()) for file in list(_open_files) if not file.closed]


def name_of(source: Source) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else "input"


def bundled() -> dict[str, str]:
    """The path of each bundled collection, by its name."""
    package = os.path.dirname(__file__)
    folder = os.path.join(package, "puzzles")
    if not os.path.isdir(folder):  # in a checkout it stands beside the package
        folder = os.path.join(os.path.dirname(package), "puzzles")
    names = sorted(name for name in os.listdir(folder) if name.endswith(".txt"))
    return {name.removesuffix(".txt"): os.path.join(folder, name) for name in names}


def find(source: str | os.PathLike[str]) -> str:
    """The path to open. An existing file wins over a bundled collection of that name."""
    path = os.fspath(source)
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    if found := bundled().get(path.removesuffix(".txt")):
        return found
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "is a folder; name the files in it", path)
    raise FileNotFoundError(errno.ENOENT, f"no such file or collection{_suggestion(path)}", path)


def _suggestion(path: str) -> str:
    import difflib

    folder, name = os.path.split(path)
    try:
        names = os.listdir(folder or ".")
    except (OSError, ValueError):
        names = []
    close = difflib.get_close_matches(name, names if folder else [*names, *bundled()], n=1)
    return f"; did you mean {os.path.join(folder, close[0])}?" if close else ""


def other_box_shape(puzzle: Puzzle) -> str | None:
    """A doubt, if boxes turned the other way would give this puzzle a different solution."""
    geometry = puzzle.geometry
    if geometry.box is None:
        return None
    rows, columns = geometry.box
    turned = Geometry(
        geometry.size,
        box=(columns, rows),
        variant=geometry.variant,
        extra_units=geometry.extra_units,
    )
    other = parse(puzzle, geometry=turned)
    if other.conflicts():
        return None
    theirs, ours = (solving.judge(p, timeout=1) for p in (other, puzzle))
    same = theirs.solution and puzzle.is_solved_by(theirs.solution) and theirs.found == ours.found
    if theirs.verdict == "unsolvable" or same:
        return None
    return (
        f"the box shape is not stated; assumed {rows} rows by {columns} columns, but "
        f"--box {columns}x{rows} {'may give' if theirs.found is None else 'gives'} another answer"
    )
