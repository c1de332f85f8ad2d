"""This machine's cores: pools of threads or processes, started once the work has proved long."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable
from typing import Any

from . import signals

# Work stays in the calling thread until it has taken about as long as the pool takes to start.
_SECONDS_TO_START_THREADS = 0.005
_SECONDS_TO_START_PROCESSES = 0.1
_MOST_ON_WINDOWS = 61  # the limit of its process pools


class Workers:
    """This machine's cores, to pass as the `executor` of a library function inside a `with` block.

    Work stays in the calling thread until it has proved long, unless `at_once` says that it is.
    """

    def __init__(self, jobs: int | None = None, *, at_once: bool = False) -> None:
        most = 4 * _cores()  # any more would only use up memory
        self.jobs = min(
            jobs or _cores(), most, _MOST_ON_WINDOWS if sys.platform == "win32" else most
        )
        self.most_pending = 4 * self.jobs  # so that one slow task does not leave cores idle
        self.at_once = at_once
        self._threads: Any = None
        self._processes: _Processes | None = None

    def executor(self, seconds_spent: float, *, threads: bool) -> Any:
        """The pool for the next task, given the time spent so far. None means to do it here."""
        start_up = _SECONDS_TO_START_THREADS if threads else _SECONDS_TO_START_PROCESSES
        if self.jobs == 1 or (seconds_spent < start_up and not self.at_once):
            return None
        if threads:
            from concurrent.futures import ThreadPoolExecutor

            self._threads = self._threads or ThreadPoolExecutor(self.jobs)
            return self._threads
        self._processes = self._processes or _Processes(self.jobs)
        return self._processes

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._threads:
            self._threads.shutdown(wait=error is None)
        if self._processes:
            self._processes.close(error)


class _Processes:
    """A process pool that leaves Ctrl-C to this process, and dies with it."""

    def __init__(self, jobs: int) -> None:
        from concurrent.futures import ProcessPoolExecutor

        # After Ctrl-C we leave at once. Python's tracker then tidies up, and need not say so.
        filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker"]
        os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
        context: Any = _OwnProcesses()
        self._started = context.started
        with signals.deferred():
            self._pool = ProcessPoolExecutor(jobs, context, initializer=_serve_parent)

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Any:
        if not hasattr(signal, "pthread_sigmask"):
            return self._pool.submit(function, *args)
        # This may start a worker. It inherits the mask, so Ctrl-C cannot reach it as it starts up.
        with signals.deferred():
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                return self._pool.submit(function, *args)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def close(self, error: BaseException | None) -> None:
        import threading
        from concurrent.futures import BrokenExecutor

        if error is None:
            self._pool.shutdown()
            return
        threading.excepthook = _quiet_about_pools(threading.excepthook)
        for worker in self._started:
            if worker.is_alive():
                worker.kill()
        if isinstance(error, BrokenExecutor):
            raise ChildProcessError("a worker process died; the results stop there") from error


class _OwnProcesses:
    """A multiprocessing context that remembers its processes, so that we end no others."""

    def __init__(self) -> None:
        import multiprocessing

        self._context = multiprocessing.get_context()
        self.started: list[Any] = []

    def Process(self, *args: Any, **options: Any) -> Any:
        self.started.append(self._context.Process(*args, **options))
        return self.started[-1]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


def _quiet_about_pools(hook: Callable[[Any], object]) -> Callable[[Any], object]:
    """A thread exception hook that ignores a pool's complaints about the workers that we kill."""

    def filtered(failure: Any) -> None:
        if type(failure.thread).__module__ != "concurrent.futures.process":
            hook(failure)

    return filtered


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve_parent() -> None:
    """Set up a new worker: it leaves Ctrl-C to its parent, and exits when the parent does."""
    import multiprocessing
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for number in signals.SIGNALS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
