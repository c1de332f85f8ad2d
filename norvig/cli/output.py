"""Standard output or the -o file: whole lines only, and nothing overwritten without cause."""

from __future__ import annotations

import argparse
import os
import signal
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from .inputs import Input
from .options import UsageError

_OTHER_KINDS = ("json", "jsonl", "csv", "tsv", "html", "pdf", "png", "xlsx", "gz", "bz2", "xz")


def chosen_format(args: argparse.Namespace, for_a_person: bool = False) -> str:
    """--format, or what the -o file's name suggests, or a grid for one puzzle on a terminal."""
    ending = os.path.splitext(args.output or "")[1][1:].lower()
    if args.format or ending in args.formats:
        return str(args.format or ending)
    if ending in _OTHER_KINDS:
        way = "write .html and print it from a browser" if ending == "pdf" else "name a --format"
        raise UsageError(f"this command does not write .{ending} files; {way}")
    on_screen = args.output in (None, "-") and sys.stdout.isatty()
    return "grid" if for_a_person and on_screen and "grid" in args.formats else args.formats[0]


def check_target(path: str, inputs: Iterable[Input]) -> None:
    """Refuse, before any work is done, a file that cannot be written or must not be."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise UsageError(f"cannot write {path}: its folder does not exist")
    if os.path.isdir(path):
        raise UsageError(f"cannot write {path}: it is a folder")
    if os.path.isfile(path) and _is_among(os.stat(path), inputs):
        raise UsageError(f"{path} is also an input, and writing would destroy it")


def _is_among(target: os.stat_result, inputs: Iterable[Input]) -> bool:
    return any(os.path.samestat(target, other) for source in inputs if (other := source.stat()))


class Output:
    def __init__(self, path: str | None, inputs: Iterable[Input] = ()) -> None:
        self.path = None if path == "-" else path
        self._file: IO[bytes] | None = None
        self._held: IO[bytes] | None = None
        if self.path:
            check_target(self.path, inputs)
        elif sys.stdout is None:
            raise UsageError("standard output is closed")
        else:
            self._file = sys.stdout.buffer
            with suppress(OSError):  # `>> input` would read its own results for ever
                target = os.fstat(sys.stdout.fileno())
                if stat.S_ISREG(target.st_mode) and _is_among(target, inputs):
                    raise UsageError("standard output goes to a file that is also an input")
        self.is_terminal = not self.path and sys.stdout.isatty()

    def write(self, text: str | bytes, is_result: bool = True) -> None:
        """The -o file is not touched until the first result. What comes before is held back."""
        data = text.encode(errors="backslashreplace") if isinstance(text, str) else text
        with self._named_errors(), _uninterrupted():
            if self._file is None and not is_result:
                self._hold(data)
                return
            file = self._file or self._open()
            unwritten = memoryview(data)
            while unwritten:  # an unbuffered file may take only a part
                unwritten = unwritten[file.write(unwritten) :]
            file.flush()

    def close(self) -> None:
        if self._held:
            self._held.close()
        if self.path and self._file:
            with suppress(OSError):  # a write has already failed, and said so
                self._file.close()

    def _hold(self, data: bytes) -> None:
        import tempfile

        self._held = self._held or tempfile.SpooledTemporaryFile(1 << 20)  # noqa: SIM115
        self._held.write(data)

    def _open(self) -> IO[bytes]:
        self._file = open(str(self.path), "wb")  # noqa: SIM115
        if self._held:
            self._held.seek(0)
            self._file.writelines(self._held)
        return self._file

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            error.filename = self.path or "standard output"
            raise


class _Interrupts:
    """Holds the first Ctrl-C back until a write is complete. A second one is not kept waiting."""

    writing = False
    pending = False

    @classmethod
    def handle(cls, number: int, frame: object) -> None:
        if not cls.writing or cls.pending:
            raise KeyboardInterrupt
        cls.pending = True


@contextmanager
def _uninterrupted() -> Iterator[None]:
    _Interrupts.writing, _Interrupts.pending = True, False
    try:
        yield
    finally:
        _Interrupts.writing = False
    if _Interrupts.pending:
        raise KeyboardInterrupt


def protect_writes() -> None:
    """Make Ctrl-C wait for the end of a line."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        with suppress(ValueError):  # not the main thread
            signal.signal(signal.SIGINT, _Interrupts.handle)
