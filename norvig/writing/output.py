"""Where text goes: whole lines only, and nothing overwritten without cause."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import IO, Any

from .. import sources
from ..running import interrupts
from .endings import compressor

Target = str | os.PathLike[str] | IO[Any]

_HELD_IN_MEMORY = 1 << 20  # bytes; more than that waits on disk


def check_target(target: Target, inputs: Iterable[os.stat_result] = ()) -> None:
    """Refuse a file that cannot be written, or must not be because it is one of the inputs."""
    if isinstance(target, str | os.PathLike):
        name = os.fspath(target)
        if not os.path.isdir(os.path.dirname(name) or "."):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist", name)
        if os.path.isdir(name):
            raise IsADirectoryError(errno.EISDIR, "it is a folder", name)
    else:
        name = "the output file"
    try:
        ours = os.stat(target if isinstance(target, str | os.PathLike) else target.fileno())
    except (OSError, AttributeError):  # it does not exist yet, or is only in memory
        return
    if stat.S_ISREG(ours.st_mode) and any(os.path.samestat(ours, other) for other in inputs):
        raise ValueError(f"{name} is also an input, and writing would destroy it")


class Output:
    """A path or an open file. A path is not touched until there is a first result to write."""

    def __init__(self, target: Target, inputs: Iterable[os.stat_result] = ()) -> None:
        check_target(target, inputs)
        is_path = isinstance(target, str | os.PathLike)
        self.path = os.fspath(target) if isinstance(target, str | os.PathLike) else None
        self._file: Any = None if is_path else target
        self._compressor = compressor(self.path or "")
        self._held: IO[bytes] | None = None

    def write(self, text: str | bytes, is_result: bool = True) -> None:
        """Text that is no result, such as the line for an unreadable record, waits for one."""
        data = text.encode(errors="backslashreplace") if isinstance(text, str) else text
        with self._named_errors(), interrupts.deferred():
            if self._file is None and not is_result:
                self._hold(data)
                return
            file = self._file or self._open()
            if isinstance(file, io.TextIOBase) or hasattr(file, "encoding"):
                file.write(data.decode())
            else:
                unwritten = memoryview(data)
                while unwritten:  # an unbuffered file may take only a part
                    unwritten = unwritten[file.write(unwritten) :]
            if not self._compressor:  # a flush for every line would undo the compression
                file.flush()

    def __enter__(self) -> Output:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._held:
            self._held.close()
        if self.path and self._file:
            told_already = [OSError] if error else []
            with suppress(*told_already), self._named_errors(), interrupts.deferred():
                self._file.close()

    def _hold(self, data: bytes) -> None:
        import tempfile

        self._held = self._held or tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY)  # noqa: SIM115
        self._held.write(data)

    def _open(self) -> Any:
        check_target(str(self.path), sources.being_read())
        self._file = import_module(self._compressor or "io").open(self.path, "wb")
        if self._held:
            self._held.seek(0)
            self._file.writelines(self._held)
        return self._file

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and not self.path:
                raise BrokenPipeError from error  # that is how Windows reports a closed pipe
            error.filename = self.path or "the output"
            raise
