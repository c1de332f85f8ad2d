"""Stopping a user's code that loops, and so never asks whether its time is up."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

from .user_code import last_place

T = TypeVar("T")

_GRACE = 0.25  # seconds past the limit, in which code that does watch the clock stops by itself


class Interrupted(TimeoutError):
    """Work was stopped from outside. Its one argument is the user's line that was running."""


class _Stop(BaseException):
    """Raised inside the looping code. It is no `Exception`, so that the code cannot swallow it."""


def call_within(seconds: float | None, work: Callable[[], T]) -> T:
    """Call `work` in this thread, and raise `Interrupted` if it is still running after so long.

    A signal would do this only on Unix and in the main thread, and a child process would lose the
    events that a trace has gathered so far.
    """
    if seconds is None or seconds + _GRACE > threading.TIMEOUT_MAX:
        return work()
    thread, raise_in = (
        ctypes.c_ulong(threading.get_ident()),
        ctypes.pythonapi.PyThreadState_SetAsyncExc,
    )
    timer = threading.Timer(seconds + _GRACE, raise_in, (thread, ctypes.py_object(_Stop)))
    timer.daemon = True
    try:
        try:
            timer.start()
            return work()
        finally:
            timer.cancel()
            timer.join()  # if it is firing just now, its exception arrives here and not later
    except _Stop as stop:
        raise Interrupted(last_place(stop) or "") from None
