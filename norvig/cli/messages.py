"""What a command says on standard error."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

from ..text.english import counted
from ..text.quoting import printable
from .progress import Progress

MAX_MESSAGES = 20  # on one topic: about a screenful
_SECONDS_BEFORE_ADVICE = 2.0  # a run that ends sooner needs none on how to speed it up


def say(text: str) -> None:
    """Print a line on standard error. It may quote a file, so control codes are spelled out."""
    try:
        if sys.stderr:
            print(printable(text), file=sys.stderr, flush=True)
    except OSError:  # such as a full disk: the results matter more than the messages, so go on
        sys.stderr = None


class Messages:
    """Prints the first few messages on each topic, and counts the rest."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._counts: Counter[str] = Counter()
        self._timer: Any = None

    def report(self, text: object, topic: str = "the input") -> None:
        self.report_many([str(text)], 1, topic)

    def report_many(self, texts: Iterable[str], number: int, topic: str) -> None:
        """Count `number` messages. Only those that will be printed are taken from `texts`."""
        for text in islice(texts, max(0, MAX_MESSAGES - self._counts[topic])):
            with self._progress.hidden():
                say(text)
        self._counts[topic] += number

    def advise(self, text: str | None) -> None:
        """Print this advice later, if the run turns out to be long. Only the first is taken."""
        if text and not self._timer:
            import threading

            self._timer = threading.Timer(_SECONDS_BEFORE_ADVICE, self.report, [f"norvig: {text}"])
            self._timer.daemon = True
            self._timer.start()

    def close(self, is_finished: bool) -> None:
        if self._timer:
            self._timer.cancel()
        for topic, number in self._counts.items():
            if number > MAX_MESSAGES and is_finished:
                say(f"... and {counted(number - MAX_MESSAGES, 'more message')} about {topic}")
