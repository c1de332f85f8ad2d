"""A trace as text: the candidates that the clues leave, the search tree, and what each rule did."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from ..geometry import LETTERS
from ..puzzle import Puzzle
from ..text import drawing
from ..text.english import counted
from .events import Event
from .watching import CONSTRAINTS

WIDTH = 80  # of a wrapped line, not counting its indent: a deep search would leave no room
BUSIEST = 5  # squares named for each rule, so that its line fits the width
# The removals of these rules are not listed. The tree gives the squares that they force.
ROUTINE = ("naked_single", "hidden_single", "guess")


def text(puzzle: Puzzle, events: Sequence[Event], rules: Sequence[str], verbose: bool) -> str:
    """The whole trace as text. `rules` are the names to give totals for, even if those are 0."""
    start, *steps, end = events
    opening = list(takewhile(lambda event: event.depth == 0, steps))
    sections = [
        "\n".join([start.text, *_tree(opening, verbose)]),
        _candidates(puzzle, opening),
        "\n".join(_tree(steps[len(opening) :], verbose)),
        "\n".join(_tally(steps, rules)),
        "\n".join([*(f"Fault: {event}" for event in steps if event.kind == "fault"), end.text]),
    ]
    return "\n\n".join(filter(None, sections))


def _candidates(puzzle: Puzzle, events: Sequence[Event]) -> str:
    """The grid after these events, with its rows lettered. A square with no candidate shows `!`."""
    gone = {(event.square, event.digit) for event in events if event.kind == "eliminate"}
    separator = "," if len(puzzle.alphabet[-1]) > 1 else ""
    cells = []
    for square, mask in zip(puzzle.geometry.squares, puzzle.masks(), strict=True):
        allowed = [digit for bit, digit in enumerate(puzzle.alphabet) if mask >> bit & 1]
        left = [digit for digit in allowed if (square, digit) not in gone]
        cells.append(separator.join(left) or "!")
    letters = iter(LETTERS)
    lines = drawing.text(puzzle.geometry, cells).splitlines()
    return "\n".join(f"{next(letters) if line[0] == '|' else ' '} {line}" for line in lines)


def _tree(events: Sequence[Event], verbose: bool) -> Iterator[str]:
    """Each event, indented by its depth. Unless `verbose`, a run of propagation is summed up."""
    runs = groupby(events, lambda event: (event.kind in ("eliminate", "place"), event.depth))
    for (is_propagation, depth), run in runs:
        if is_propagation and not verbose:
            yield from ("| " * depth + line for line in _summary(list(run)))
            continue
        for event in run:
            if event.kind == "guess":  # it heads the level that it opens, with a line a sentence
                yield "| " * (depth - 1) + event.text.replace(". ", ".\n" + "| " * depth)
            elif event.kind == "fault":
                yield "| " * depth + "*** The first wrong step is here: see the fault below."
            else:
                yield "| " * depth + event.text


def _summary(events: list[Event]) -> Iterator[str]:
    """What each further rule removed, and then the squares that were forced."""
    removals: dict[str | None, list[str]] = {}
    for event in events:
        if event.kind == "eliminate" and event.rule not in ROUTINE:
            removals.setdefault(event.rule, []).append(f"{event.square}-{event.digit}")
    lines = [
        # A killer's cages remove hundreds, which only the verbose text lists.
        f"{rule} removes {len(gone)}" + ("" if rule in CONSTRAINTS else f": {' '.join(gone)}")
        for rule, gone in removals.items()
    ]
    if forced := [f"{event.square}={event.digit}" for event in events if event.kind == "place"]:
        lines.append(f"Forced: {' '.join(forced)}")
    for line in lines:
        yield from textwrap.wrap(line, WIDTH, subsequent_indent=" " * 8, break_on_hyphens=False)


def _tally(events: Sequence[Event], rules: Sequence[str]) -> Iterator[str]:
    """A line for each rule, even one that did nothing: how many removals, and where."""
    removals: dict[str, Counter[str]] = {rule: Counter() for rule in rules}
    for event in events:
        if event.kind == "eliminate":
            removals.setdefault(str(event.rule), Counter())[str(event.square)] += 1
    yield "Candidates removed by each rule:"
    name_width = max(map(len, removals))
    number_width = max(len(f"{squares.total():,}") for squares in removals.values())
    for rule, squares in removals.items():
        where = " ".join(square for square, _ in squares.most_common(BUSIEST))
        if len(squares) > BUSIEST:
            where = f"{counted(len(squares), 'square')}, most from {where}"
        line = f"  {rule:<{name_width}}  {squares.total():>{number_width},}"
        yield f"{line} from {where}" if squares else line
