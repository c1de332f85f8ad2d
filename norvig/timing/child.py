"""Running code that is not ours in a child process, which can be ended when its time is up."""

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
from contextlib import suppress
from typing import Any, NamedTuple

from ..study import user_code

_SECONDS_TO_LOAD = 10.0  # enough to import a large library
_LONGEST_QUOTE = 100  # characters, of what the code printed

Load = Callable[[], Callable[[Any], Any]]  # it runs in the child, and gives the work for each item


class Broken(Exception):
    """A solver could not be started at all."""


class Ended(NamedTuple):
    """In place of a result: the child died of this `cause`, or else ran out of time."""

    cause: str | None = None


def in_child(
    load: Load, items: Sequence[Any], seconds: float, on_print: Callable[[str], object]
) -> Iterator[Any]:
    """The result for each item, or `Ended`. After that, a new child takes the next item."""
    # A fork can run a class or function that exists only here, such as one from a notebook.
    can_fork = "fork" in multiprocessing.get_all_start_methods()
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    done = 0
    while done < len(items):
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_serve, args=(load, items[done:], theirs))
        with warnings.catch_warnings(), theirs:
            warnings.simplefilter("ignore", DeprecationWarning)  # of forks beside a progress bar
            process.start()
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


def _receive(pipe: Any, process: Any, seconds: float, on_print: Callable[[str], object]) -> Any:
    try:
        if not pipe.poll(seconds):
            return Ended()
        result, printed = pipe.recv()
    except EOFError:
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


def _serve(load: Load, items: Sequence[Any], pipe: Any) -> None:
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
        pipe.send((Ended(cause), sink.start))
        return
    pipe.send((None, sink.start))
    for item in items:
        pipe.send((work(item), sink.start))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_tree(os.getpid())
