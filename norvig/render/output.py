"""Where the results go. An existing file is replaced only by a finished one."""

from __future__ import annotations

import errno
import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import IO, Any

from ..runtime import signals
from . import replacing
from .extensions import compressor

Target = str | os.PathLike[str] | IO[Any]
Inputs = Callable[[], Iterable[os.stat_result]]

# These name a file that is open already, such as the one that the shell's `>>` appends to.
_OPEN_FILES = r"/dev/(fd/|std)|/proc/"


class Output:
    """A path or an open file. `inputs` gives the files being read, which it must not be.

    A new file, a device or a pipe is written in place. To replace a file, a `partial` one of this
    run's own is written, and renamed at the end. A run with no results leaves no file, and changes
    none.
    """

    def __init__(self, target: Target, inputs: Inputs = tuple) -> None:
        self.path = os.fspath(target) if isinstance(target, str | os.PathLike) else None
        self.name = self.path or "the output"
        self.has_results = False
        self.is_started = False
        self.partial: str | None = None  # its path, for as long as it exists
        self._inputs = inputs
        self._file: Any = None if self.path else target
        self._on_disk: Any = None  # the file under a compressor, or else the same as `_file`
        self._compressor = compressor(self.path or "")
        self._is_new = False
        self._check()

    def write(self, text: str | bytes) -> None:
        """Write and flush. A signal waits until that is done, so that no record is cut in half."""
        data = text.encode(errors="backslashreplace") if isinstance(text, str) else text
        with self._named_errors(), signals.deferred():
            file = self._file or self._open()
            self.is_started = True
            if isinstance(file, io.TextIOBase) or hasattr(file, "encoding"):
                file.write(data.decode())
            else:
                unwritten = memoryview(data)
                while unwritten:  # an unbuffered file may take only a part
                    unwritten = unwritten[file.write(unwritten) :]
            if not self._compressor:  # a flush for every line would undo the compression
                file.flush()

    def can_take_back(self) -> bool:
        """Whether `take_back` will work: the output is a plain file, and is not compressed."""
        return self.path is not None and not self._compressor and not _is_stream(self.path)

    def take_back(self) -> IO[bytes]:
        """Move all that was written to a temporary file, and return that file."""
        import shutil
        import tempfile

        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with self._named_errors():
            self._file.seek(0)
            shutil.copyfileobj(self._file, copy)
            self._file.seek(0)
            self._file.truncate()
        return copy

    def close(self, is_finished: bool) -> None:
        """Close a file that we opened. Only a finished one takes the place of an old one."""
        if self.path is None:
            return
        if is_finished and self.has_results:
            self.write(b"")  # an empty result is a file too
        if self._file is None:
            return
        reported_already = [] if is_finished else [OSError]
        with suppress(*reported_already), self._named_errors(), signals.deferred():
            with self._on_disk:
                is_ours = self.partial or (self._is_new and self._is_still_at(self.path))
                self._file.close()
            if is_ours and not self.has_results:
                os.remove(self.partial or os.path.realpath(self.path))
                self.partial = None
            elif self.partial and is_finished:
                replacing.install(self.partial, os.path.realpath(self.path))
                self.partial = None

    def _is_still_at(self, path: str) -> bool:
        """Whether the file that we opened has this name yet. Another run may have replaced it."""
        opened = os.fstat(self._on_disk.fileno())
        return os.path.exists(path) and os.path.samestat(opened, os.stat(path))

    def _check(self) -> None:
        """Refuse a file that cannot be written, or must not be."""
        if self.path is None:
            with suppress(OSError, AttributeError):  # it is only in memory
                self._check_is_no_input(self._file.fileno(), "the output file")
            return
        if not os.path.isdir(os.path.dirname(self.path) or "."):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist", self.path)
        if os.path.isdir(self.path):
            raise IsADirectoryError(errno.EISDIR, "it is a folder", self.path)
        if os.path.isfile(self.path):
            if not os.access(self.path, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only", self.path)
            self._check_is_no_input(self.path, self.path)

    def _check_is_no_input(self, file: str | int, name: str) -> None:
        ours = os.stat(file)
        if stat.S_ISREG(ours.st_mode) and any(os.path.samestat(ours, s) for s in self._inputs()):
            raise ValueError(f"{name} is also an input, and writing would destroy it")

    def _open(self) -> Any:
        self._check()  # a lazy reader has opened its file only by now
        self._on_disk = self._open_on_disk()
        self._file = self._on_disk
        if self._compressor == "gzip":  # its header would otherwise name the partial file
            self._file = import_module("gzip").GzipFile("", "wb", fileobj=self._on_disk)
        elif self._compressor:
            self._file = import_module(self._compressor).open(self._on_disk, "wb")
        return self._file

    def _open_on_disk(self) -> IO[bytes]:
        if _is_stream(self.name):
            return open(self.name, "ab")
        with suppress(FileExistsError):  # asking first would let two runs both take it for new
            file: IO[bytes] = open(os.path.realpath(self.name), "x+b")  # noqa: SIM115
            self._is_new = True
            return file
        self.partial, file = replacing.start_partial(self.name)
        return file

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        """Make an OSError in this block name the output, and not its partial file."""
        try:
            yield
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and not self.path:
                raise BrokenPipeError from error  # that is how Windows reports a closed pipe
            error.filename = self.name
            raise


def _is_stream(path: str) -> bool:
    is_special = os.path.exists(path) and not os.path.isfile(path)
    return is_special or re.match(_OPEN_FILES, os.path.abspath(path)) is not None
