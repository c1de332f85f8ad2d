"""A trace as text: the candidates that the clues leave, then the search as an indented tree."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from .. import drawing
from ..geometry import LETTERS
from ..puzzle import Puzzle
from .events import Event

FORCED_WIDTH = 80  # not counting the indent, which in a deep search would leave no room


def text(puzzle: Puzzle, events: Sequence[Event], verbose: bool) -> str:
    start, *steps, end = events
    opening = list(takewhile(lambda event: event.depth == 0, steps))
    sections = [
        "\n".join([start.text, *_lines(opening, verbose)]),
        _candidates(puzzle, opening),
        "\n".join(_lines(steps[len(opening) :], verbose)),
        end.text,
    ]
    return "\n\n".join(filter(None, sections))


def _candidates(puzzle: Puzzle, events: Sequence[Event]) -> str:
    """The grid after these events, with its rows lettered. A square with no candidate shows `!`."""
    gone = {(event.square, event.digit) for event in events if event.kind == "eliminate"}
    separator = "," if len(puzzle.alphabet[-1]) > 1 else ""
    cells = []
    for square, mask in zip(puzzle.geometry.squares, puzzle.masks(), strict=True):
        allowed = [digit for bit, digit in enumerate(puzzle.alphabet) if mask >> bit & 1]
        cells.append(separator.join(d for d in allowed if (square, d) not in gone) or "!")
    letters = iter(LETTERS)
    lines = drawing.text(puzzle.geometry, cells).splitlines()
    return "\n".join(f"{next(letters) if line[0] == '|' else ' '} {line}" for line in lines)


def _lines(events: Sequence[Event], verbose: bool) -> Iterator[str]:
    shown = [event for event in events if verbose or event.kind != "eliminate"]
    for (kind, depth), run in groupby(shown, lambda event: (event.kind, event.depth)):
        if kind == "place" and not verbose:
            forced = " ".join(f"{event.square}={event.digit}" for event in run)
            lines = textwrap.wrap(f"Forced: {forced}", FORCED_WIDTH, subsequent_indent=" " * 8)
        else:
            lines = [event.text for event in run]
        # A guess heads the level that it opens.
        indent = "| " * (depth - 1 if kind == "guess" else depth)
        yield from (indent + line for line in lines)
