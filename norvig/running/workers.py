"""--jobs: a pool of threads or processes that starts only once the work has proved long."""

from __future__ import annotations

import math
import os
import signal
import time
from collections.abc import Callable
from typing import Any

from .ordered import Finished

_SECONDS_ALONE = {"threads": 0.005, "processes": 0.1}  # about what it costs to start each


class Workers:
    """An Executor. Threads suit the kernel, which releases the GIL; Python work needs processes."""

    def __init__(self, jobs: int | None, kind: str = "processes") -> None:
        self.jobs = min(jobs or _cores(), 4 * _cores())
        self.kind = kind
        self.seconds_spent = 0.0
        self._pool: Any = None

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Any:
        if self.jobs > 1 and self.seconds_spent >= _SECONDS_ALONE[self.kind]:
            self._pool = self._pool or self._start()
            return self._pool.submit(function, *args)
        start = time.perf_counter()
        done = Finished(function(*args))
        self.seconds_spent += time.perf_counter() - start
        return done

    def start_at_once(self) -> None:
        """For work that is known to be long."""
        self.seconds_spent = math.inf

    def _start(self) -> Any:
        from concurrent import futures

        if self.kind == "threads":
            return futures.ThreadPoolExecutor(self.jobs)
        # After Ctrl-C we leave at once. Python's tracker then tidies up, and need not say so.
        filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker"]
        os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
        return futures.ProcessPoolExecutor(self.jobs, initializer=_serve_parent)

    def close(self, finished: bool) -> None:
        if self._pool is None:
            return
        if finished:
            self._pool.shutdown()
            return
        import multiprocessing
        import threading

        threading.excepthook = lambda _: None  # the pool's own thread would report the kills
        for worker in multiprocessing.active_children():
            worker.kill()

    def has_broken(self, error: BaseException | None) -> bool:
        if self._pool is None:
            return False
        from concurrent.futures import BrokenExecutor

        return isinstance(error, BrokenExecutor)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and never outlives it."""
    import multiprocessing
    import threading

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
