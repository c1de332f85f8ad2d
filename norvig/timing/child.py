"""Running a user's code in a child process, which can be ended when its time is up.

On Linux the child is a fork, which has all that its parent has. Windows has no fork, and on macOS
one can crash inside the system's libraries, so there the child is a new Python. That cannot load
a lambda or a notebook's class, which therefore run in this process, under a watchdog.
"""

from __future__ import annotations

import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from typing import Any, NamedTuple

from ..study import user_code
from ..study.watchdog import call_within

START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_SECONDS_TO_LOAD = 10.0  # enough to import a large library
_LONGEST_QUOTE = 100  # characters, of what the code printed

Load = Callable[[], Callable[[Any], Any]]  # it runs in the child, and gives the work for each item
OnPrint = Callable[[str], object]  # it is told the first line that the code printed


class Broken(Exception):
    """A solver could not be started at all."""


class Ended(NamedTuple):
    """In place of a result: the child died of this `cause`, or else ran out of time."""

    cause: str | None = None


def isolated(
    load: Load, items: Sequence[Any], seconds: float, on_print: OnPrint, can_be_sent: bool
) -> Iterator[Any]:
    """The result of the loaded work for each item, or `Ended` if it died or took over `seconds`.

    `can_be_sent` says whether a new Python could unpickle `load`. Raises `Broken` if it fails.
    """
    run = _in_child if can_be_sent or START_METHOD == "fork" else _in_this_process
    return run(load, items, seconds, on_print)


def _in_this_process(
    load: Load, items: Sequence[Any], seconds: float, on_print: OnPrint
) -> Iterator[Any]:
    work, sink = load(), _Sink()
    for item in items:
        try:
            with redirect_stdout(sink), redirect_stderr(sink):
                result = call_within(seconds, partial(work, item))
        except TimeoutError:
            result = Ended()
        if sink.first_line():
            on_print(sink.first_line())
        yield result


def _in_child(load: Load, items: Sequence[Any], seconds: float, on_print: OnPrint) -> Iterator[Any]:
    """Work on the items in a child. If it ends early, a new child takes the next item."""
    context: Any = multiprocessing.get_context(START_METHOD)
    done = 0
    while done < len(items):
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_serve, args=(load, items[done:], theirs))
        with warnings.catch_warnings(), theirs:
            warnings.simplefilter("ignore", DeprecationWarning)  # of forks beside a progress bar
            try:
                process.start()
            except BrokenPipeError:  # a new Python died before it had read its work
                raise Broken("its process ended as soon as it started") from None
        try:
            loaded = _receive(ours, process, max(seconds, _SECONDS_TO_LOAD), on_print)
            if isinstance(loaded, Ended):
                raise Broken(loaded.cause or "it ran out of time while it was being loaded")
            for _ in range(done, len(items)):
                result, done = _receive(ours, process, seconds, on_print), done + 1
                yield result
                if isinstance(result, Ended):
                    break
        finally:
            kill_tree(process.pid)
            process.kill()  # in case it had not yet started a group of its own
            process.join()
            ours.close()


def kill_tree(pid: int) -> None:
    """End a process that leads its own group, and all that it has started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _receive(pipe: Any, process: Any, seconds: float, on_print: OnPrint) -> Any:
    """The child's next result; or `Ended`, if it dies or sends nothing for so many seconds."""
    try:
        if not pipe.poll(seconds):
            return Ended()
        result, printed = pipe.recv()
    except (EOFError, BrokenPipeError):  # the second is how Windows says that the child is gone
        process.join(1)
        return Ended(f"its process ended with status {process.exitcode}")
    if printed:
        on_print(printed)
    return result


class _Sink(io.TextIOBase):
    """Stands in for standard output and error, and keeps the start of what is printed."""

    start = ""

    def write(self, text: str) -> int:
        if len(self.start) < _LONGEST_QUOTE:
            self.start = (self.start + text)[:_LONGEST_QUOTE]
        return len(text)

    def first_line(self) -> str:
        return self.start.strip().partition("\n")[0]


def _serve(load: Load, items: Sequence[Any], pipe: Any) -> None:
    """In the child: load the work, say that it is ready, and send a result for each item."""
    if hasattr(os, "setsid"):
        os.setsid()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    sink = sys.stdout = sys.stderr = _Sink()
    try:
        work = load()
    except BaseException as error:
        cause = str(error) if type(error) is ValueError else user_code.describe(error)
        pipe.send((Ended(cause), sink.first_line()))
        return
    pipe.send((None, sink.first_line()))
    for item in items:
        pipe.send((work(item), sink.first_line()))


def _end_with_parent() -> None:
    """In the child: wait for the parent to die, and then end, with any children."""
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_tree(os.getpid())
