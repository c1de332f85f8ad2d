"""Turning the calls that a `Tracer` overhears into events, in the order that they happened."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..geometry import Square
from ..puzzle import Puzzle
from ..solver import Contradiction, Option, Values
from .events import Event
from .narrator import Narrator, Reason

UNEXPLAINED = Reason("the solver gave no reason", "unknown")


class Full(Exception):
    """The trace has as many events as it may hold."""


@dataclass
class Node:
    """A node of the search tree: the guess that led here, its outcome, and the choice made next."""

    guess: Option | None
    values: Values | None = None
    choice: tuple[list[Option], Reason] | None = None


class Recorder:
    """Keeps the events of one search. Raises `Full` rather than keep more than `max_events`."""

    def __init__(self, puzzle: Puzzle, max_events: int) -> None:
        self.narrator = Narrator(puzzle)
        self.clues = puzzle.candidates()
        self.max_events = max_events
        self.events: list[Event] = []
        self.path = [Node(None)]  # from the clues to the latest guess
        self.in_play: Values | None = None
        self.doomed: dict[Option, Reason] = {}  # ruled out, but not yet seen to go
        self.last_reason = UNEXPLAINED

    @property
    def depth(self) -> int:
        return len(self.path) - 1

    def add(self, event: Event) -> None:
        if len(self.events) >= self.max_events:
            raise Full
        self.events.append(event._replace(depth=self.depth))

    # Propagation

    def follows(self, values: Values) -> bool:
        """Whether this is the grid in play, not a copy in which a subclass tries something out."""
        if self.in_play is None:
            self.in_play = values
        return values is self.in_play

    def doom(self, values: Values, options: list[Option], why: Callable[[Option], Reason]) -> None:
        """These options are about to go. The first reason given for each is the one that acts."""
        for option in options:
            square, digit = option
            if digit in values[square] and digit in self.clues[square]:
                self.doomed[option] = self.doomed.get(option) or why(option)

    def by_guess(self, option: Option) -> Reason:
        """The reason for an option that no rule spoke of."""
        guess = self.path[-1].guess
        return self.narrator.by_guess(guess) if guess and guess[0] == option[0] else UNEXPLAINED

    def catch_up(self, values: Values) -> None:
        """Record the doomed options that have gone by now."""
        for option in [(s, digit) for s, digit in self.doomed if digit not in values[s]]:
            self.last_reason = self.doomed.pop(option)
            self.add(self.narrator.elimination(option, self.last_reason))

    def solved(self, values: Values, square: Square) -> None:
        self.catch_up(values)
        if len(self.clues[square]) > 1 and self.last_reason.rule != "guess":
            self.add(self.narrator.placement((square, values[square]), self.last_reason))

    def fail(self, error: Contradiction) -> None:
        if self.events[-1].kind != "contradiction":
            self.add(self.narrator.contradiction(error, self.events[-1]))

    # Search

    def descend(self, values: Values, guess: Option) -> None:
        """A guess is about to be made in this grid."""
        options, reason = self.back_to(values).choice or ([], UNEXPLAINED)
        self.path.append(Node(guess))
        self.add(self.narrator.guess(guess, options if guess in options else [guess], reason))
        self.in_play = None
        self.doomed.clear()

    def arrive(self, outcome: Values | None) -> None:
        """The clues or the latest guess have propagated as far as they can."""
        self.path[-1].values = outcome
        self.in_play = {}  # no grid is, until the next guess
        if outcome is None:
            self.fail(Contradiction())

    def back_to(self, values: Values) -> Node:
        """The node of this grid, after a backtrack if the search has been deeper since."""
        undone: list[Option] = []
        while self.path[-1].values != values:
            if not (guess := self.path.pop().guess):
                raise ValueError("a trace can follow only a depth-first search")
            undone.insert(0, guess)
        if undone:
            self.add(self.narrator.backtrack(undone))
        return self.path[-1]
