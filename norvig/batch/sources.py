"""Where puzzles come from: paths, open files and the bundled collections."""

from __future__ import annotations

import errno
import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import IO, Any
from weakref import WeakSet

from ..errors import Notice, ParseError, locate
from ..formats import Hooks, ReadOptions, parse, read_file
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.columns import FILE_COMMENT
from ..records.results import Verdict
from .solve import count_step, solve_one

Source = str | os.PathLike[str] | IO[Any]
OnNotice = Callable[[Notice], object]

_SECONDS_TO_TRY = 1  # on a question from the reader, which must not hold up the real work

_open_files: WeakSet[IO[bytes]] = WeakSet()


def read_source(
    source: Source, name: str, options: ReadOptions, on_notice: OnNotice | None
) -> Iterator[Chunk]:
    """The records of a path, `FILE:LINE`, a bundled collection or an open file."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError("expected a path, an open file or the name of a bundled collection")
        yield from _read(source, name, options, on_notice)
        return
    path, line = split_address(source)
    found = find(path)
    with open(found, "rb") as file:
        _open_files.add(file)
        if line is None:
            chunks = _read(file, name, options, on_notice)
        else:
            chunks = _read_line(file, path, line, options, on_notice)
        is_bundled = found != path
        yield from map(_without_file_comment, chunks) if is_bundled else chunks


def _read(
    file: IO[Any], name: str, options: ReadOptions, on_notice: OnNotice | None
) -> Iterator[Chunk]:
    hooks = Hooks(
        check_box=other_box_shape if on_notice else None,  # all that it gives is a warning
        have_several_solutions=_have_several_solutions,
        plain_lines=_kernel_plain_lines(),
    )
    return read_file(file, name, options, on_notice or (lambda notice: None), hooks)


def _have_several_solutions(chunk: Chunk) -> list[bool | None]:
    counts = count_step(chunk.bare(), 2, "auto", _SECONDS_TO_TRY).columns["count"]
    return [None if count is None else count > 1 for count in counts]


def _kernel_plain_lines() -> Callable[[bytes, int], int] | None:
    try:
        from ..engines._kernel import plain_lines
    except ImportError:
        return None
    return plain_lines


def _read_line(
    file: IO[Any], name: str, line: int, options: ReadOptions, on_notice: OnNotice | None
) -> Iterator[Chunk]:
    """The records that start on this line. Earlier lines are read for their header and rules."""

    def on_own_notice(notice: Notice) -> None:
        if on_notice and notice.source == locate(name, line):
            on_notice(notice)

    is_found, last_error = False, None
    for chunk in _read(file, name, options, on_own_notice):
        lines = chunk.lines or ()
        start, stop = bisect_left(lines, line), bisect_left(lines, line + 1)
        if start < stop:
            is_found = True
            yield chunk[start:stop]
        if stop < len(chunk):
            break
        last_error = chunk.errors[-1] if chunk.is_unreadable else None
    if not is_found:
        cause = f"no puzzle starts on line {line}"
        yield Chunk.unreadable(ParseError(f"{cause} ({last_error})" if last_error else cause, name))


def _without_file_comment(chunk: Chunk) -> Chunk:
    """A bundled list starts with the command that makes it, which is no part of its records."""
    fields = {name: column for name, column in chunk.fields.items() if name != FILE_COMMENT}
    return chunk.replace(fields=fields)


def split_address(source: str | os.PathLike[str]) -> tuple[str, int | None]:
    """`FILE:LINE` as its two parts, unless a file has that very name."""
    word = os.fspath(source)
    path, _, line = word.rpartition(":")
    is_address = path and line.isdecimal() and len(line) < 20 and not os.path.exists(word)
    return (path, int(line)) if is_address else (word, None)


def being_read() -> list[os.stat_result]:
    """The files that `read` has open. Writing to one of them would destroy it."""
    return [os.fstat(file.fileno()) for file in list(_open_files) if not file.closed]


def name_of(source: Source) -> str:
    """What messages call a source: its path, or `input` if it has none."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else "input"


def bundled() -> dict[str, str]:
    """The path of each bundled collection, by its name."""
    package = os.path.dirname(os.path.dirname(__file__))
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
    """A warning, if boxes turned the other way would give this puzzle a different solution."""
    geometry = puzzle.geometry
    if geometry.box is None:
        return None
    rows, columns = geometry.box
    turned = Geometry(
        geometry.size,
        box=(columns, rows),
        variant=geometry.variant,
        extra_units=geometry.extra_units,
        cages=geometry.cages,
    )
    other = parse(puzzle, geometry=turned)
    if other.conflicts():
        return None
    theirs, ours = (solve_one(p, timeout=_SECONDS_TO_TRY) for p in (other, puzzle))
    solves_both = theirs.solution is not None and puzzle.is_solved_by(theirs.solution)
    if theirs.verdict == Verdict.UNSOLVABLE or (solves_both and theirs.verdict == ours.verdict):
        return None
    gives = "may give" if theirs.verdict == Verdict.TIMEOUT else "gives"
    return (
        f"the box shape is not stated; assumed {rows} rows by {columns} columns, but "
        f"--box {columns}x{rows} {gives} another answer"
    )
