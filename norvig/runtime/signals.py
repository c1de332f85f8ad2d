"""Signals to stop, made to wait while something that must not be cut in half is under way."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Ctrl-C, `kill`, and a terminal that was closed. Windows lacks the last.
SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Stopped(KeyboardInterrupt):
    """A signal asked the program to stop. Its number is the one argument."""


class _State:
    deferring = False
    waiting: int | None = None  # the signal that came in the meantime


def install() -> None:
    """Make the signals raise `Stopped`, unless they have handlers. Call it in the main thread."""
    for number in SIGNALS:
        if signal.getsignal(number) in (signal.default_int_handler, signal.SIG_DFL):
            with suppress(ValueError):  # not the main thread
                signal.signal(number, _handle)


def _handle(number: int, frame: object) -> None:
    if number != signal.SIGINT:  # `timeout` and its like send a signal twice, and mean it once
        signal.signal(number, signal.SIG_IGN)
    is_pressed_again = _State.waiting is not None
    if not _State.deferring or is_pressed_again:
        raise Stopped(number)
    _State.waiting = number


@contextmanager
def deferred() -> Iterator[None]:
    """A signal that comes during this block takes effect at its end. Blocks cannot nest."""
    _State.deferring, _State.waiting = True, None
    try:
        yield
    finally:
        _State.deferring = False
    if _State.waiting:
        raise Stopped(_State.waiting)
