"""Standard error: messages, the progress bar, and advice on a slow run."""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..writing.text import printable

MAX_MESSAGES = 20  # on one topic: about a screenful
# A run that ends sooner needs no bar, and no advice on how to speed it up.
_SECONDS_BEFORE_BAR = 1.0
_SECONDS_BEFORE_ADVICE = 2.0


def say(text: str) -> None:
    """One line on standard error. It may quote a file, so control codes are spelled out."""
    try:
        if sys.stderr:
            print(printable(text), file=sys.stderr, flush=True)
    except OSError:  # such as a full disk: the results matter more than the messages, so go on
        sys.stderr = None


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class Console:
    """`total` says how many steps there will be, if it can; it is asked only if a bar is shown."""

    def __init__(self, total: Callable[[], int | None], wants_bar: bool = True) -> None:
        self.started = time.perf_counter()
        self.total = total
        self.wants_bar = wants_bar and bool(sys.stderr and sys.stderr.isatty())
        self.shares_screen = False  # with the results, which must not land on the bar's line
        self._done = 0
        self._bar: Any = None
        self._timer: Any = None
        self._messages: Counter[str] = Counter()

    def report(self, text: str, topic: str = "the input") -> None:
        """Show a message, unless there have been too many on its topic."""
        if self.has_room(topic):
            self.hide_bar()
            say(text)
        self._messages[topic] += 1

    def has_room(self, topic: str) -> bool:
        return self._messages[topic] < MAX_MESSAGES

    def withhold(self, number: int, topic: str) -> None:
        self._messages[topic] += number

    def advise(self, text: str | None) -> None:
        """Say this once, if the run turns out to be long."""
        if text and not self._timer:
            import threading

            self._timer = threading.Timer(_SECONDS_BEFORE_ADVICE, self.report, [f"norvig: {text}"])
            self._timer.daemon = True
            self._timer.start()

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        if self._bar is not None:
            self._bar.total = self._bar.total and max(self._bar.total, self._done)
            if not self._bar.update(steps) and self.shares_screen:
                self._bar.refresh()
        elif self.wants_bar and time.perf_counter() - self.started > _SECONDS_BEFORE_BAR:
            from tqdm import tqdm

            self._bar = tqdm(total=self.total(), initial=self._done, unit=" puzzles", leave=False)

    def hide_bar(self) -> None:
        """Clear its line. It comes back with the next step."""
        if self._bar is not None:
            self._bar.clear()

    def __enter__(self) -> Console:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._timer:
            self._timer.cancel()
        if self._bar is not None:
            self._bar.close()
        for topic, number in self._messages.items():
            if number > MAX_MESSAGES and error is None:
                say(f"... and {plural(number - MAX_MESSAGES, 'more message')} about {topic}")
