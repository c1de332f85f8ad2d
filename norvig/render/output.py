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
from .extensions import compressor

Target = str | os.PathLike[str] | IO[Any]
Inputs = Callable[[], Iterable[os.stat_result]]

# These name a file that is open already, such as the one that the shell's `>>` appends to.
_OPEN_FILES = r"/dev/(fd/|std)|/proc/"


class Output:
    """A path or an open file. `inputs` gives the files being read, which it must not be.

    A new file, a device or a pipe is written in place. To replace a file, `NAME.partial` is written
    and renamed at the end. A run that ends with no results leaves no file, and changes none.
    """

    def __init__(self, target: Target, inputs: Inputs = tuple) -> None:
        self.path = os.fspath(target) if isinstance(target, str | os.PathLike) else None
        self.name = self.path or "the output"
        self.has_results = False
        self.is_started = False
        self.partial: str | None = None  # its path, for as long as it exists
        self._inputs = inputs
        self._file: Any = None if self.path else target
        self._compressor = compressor(self.path or "")
        self._is_new = False
        self._check()

    def write(self, text: str | bytes) -> None:
        """A signal waits until the whole of it is written, so that no record is cut in half."""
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
        return self.path is not None and not self._compressor and not _is_stream(self.path)

    def take_back(self) -> IO[bytes]:
        """A temporary file with all that was written. The output starts again, empty."""
        import shutil
        import tempfile

        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with self._named_errors(), open(self.partial or self.name, "rb") as written:
            shutil.copyfileobj(written, copy)
            self._file.seek(0)
            self._file.truncate()
        return copy

    def close(self, is_finished: bool) -> None:
        if self.path is None:
            return
        if is_finished and self.has_results:
            self.write(b"")  # an empty result is a file too
        if self._file is None:
            return
        reported_already = [] if is_finished else [OSError]
        with suppress(*reported_already), self._named_errors(), signals.deferred():
            self._file.close()
            if not self.has_results and (self.partial or self._is_new):
                os.remove(self.partial or os.path.realpath(self.path))
                self.partial = None
            elif self.partial and is_finished:
                _replace(self.partial, os.path.realpath(self.path))
                self.partial = None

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
            for path in (self.path, _partial_of(self.path)):
                with suppress(FileNotFoundError):
                    self._check_is_no_input(path, path)

    def _check_is_no_input(self, file: str | int, name: str) -> None:
        ours = os.stat(file)
        if stat.S_ISREG(ours.st_mode) and any(os.path.samestat(ours, s) for s in self._inputs()):
            raise ValueError(f"{name} is also an input, and writing would destroy it")

    def _open(self) -> Any:
        self._check()  # a lazy reader has opened its file only by now
        path = self.name
        if os.path.isfile(path) and not _is_stream(path):
            path = self.partial = _start_partial(path)
        self._is_new = not os.path.exists(path)
        self._file = import_module(self._compressor or "io").open(path, "ab")
        return self._file

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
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


def _partial_of(path: str) -> str:
    """It stands beside the file that a link leads to, so that renaming it leaves the link."""
    return f"{os.path.realpath(path) if os.path.islink(path) else path}.partial"


def _start_partial(path: str) -> str:
    """An empty `NAME.partial`, which is from the start no more readable than NAME."""
    partial = _partial_of(path)
    with suppress(FileNotFoundError):
        os.remove(partial)  # from an earlier run
    os.close(os.open(partial, os.O_CREAT | os.O_EXCL, stat.S_IMODE(os.stat(path).st_mode)))
    return partial


def _replace(partial: str, path: str) -> None:
    """Give the file its new contents. It keeps its permissions, its owner and its other names."""
    import shutil

    old, new = os.stat(path), os.stat(partial)
    if old.st_nlink == 1 and (old.st_uid, old.st_gid) == (new.st_uid, new.st_gid):
        shutil.copymode(path, partial)
        # Windows cannot rename over a file that is open, nor Linux over one that is mounted.
        with suppress(OSError):
            os.replace(partial, path)
            return
    shutil.copyfile(partial, path)
    os.remove(partial)
