"""The progress bar, on a terminal."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_SECONDS_BEFORE_BAR = 1.0  # a run that ends sooner needs none
_SECONDS_A_TICK = 0.2


class Progress:
    """A thread of its own draws the bar, so the clock runs even while one puzzle takes minutes.

    Call `advance` as puzzles are finished; `dropped` says how many more will never be written.
    `total` says how many there are in all, if it can.
    """

    def __init__(self, total: Callable[[], int | None]) -> None:
        self.total = total
        self.done = 0
        self.dropped: Callable[[], int] = int
        self._bar: Any = None
        self._screen = threading.RLock()
        self._ended = threading.Event()

    def advance(self, puzzles: int) -> None:
        self.done += puzzles

    def start(self) -> None:
        if sys.stderr and sys.stderr.isatty():
            threading.Thread(target=self._draw, daemon=True).start()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Take the bar off the screen while other text is printed. It returns at the next tick."""
        with self._screen:
            if self._bar is not None:
                self._bar.clear()
            yield

    def close(self) -> None:
        with self._screen:
            self._ended.set()
            if self._bar is not None:
                self._bar.close()
                self._bar = None

    def _draw(self) -> None:
        if self._ended.wait(_SECONDS_A_TICK):  # tqdm takes longer to import than most runs do
            return
        from tqdm import tqdm

        total = self.total()
        with self._screen:
            if self._ended.is_set():
                return
            delay = _SECONDS_BEFORE_BAR - _SECONDS_A_TICK
            options = {"miniters": 0, "smoothing": 0, "leave": False, "unit": " puzzles"}
            bar = self._bar = tqdm(total=total, delay=delay, **options)  # type: ignore[call-overload]
        while not self._ended.wait(_SECONDS_A_TICK):
            with self._screen:
                done = self.done + self.dropped()
                bar.total = total and max(total, done)  # it was only an estimate
                bar.update(done - bar.n)
