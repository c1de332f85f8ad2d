"""Turning the calls that a `Tracer` overhears into events, in the order that they happened."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..geometry import Square
from ..puzzle import Puzzle
from ..solver import Contradiction, Option, Values
from .events import Event
from .narrator import Narrator, Reason
from .referee import Blame

Why = Callable[[Option], Reason]

UNEXPLAINED = Reason("the solver gave no reason", "unknown")


class Full(Exception):
    """The trace has as many events as it may hold."""


class NotDepthFirst(ValueError):
    """The solver made a guess in a grid that is not on the path from the clues to its last one."""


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
        self.rules = {"naked_single": None}  # the names of all, in order, even if they do nothing
        self.in_play: Values | None = None  # None: the next grid that loses a candidate
        self.pending: dict[Option, Reason] = {}  # ruled out, but not yet seen to go
        self.gone: set[Option] = set()  # recorded since the latest guess
        self.last_reason = UNEXPLAINED

    @property
    def depth(self) -> int:
        return len(self.path) - 1

    def add(self, event: Event) -> None:
        if len(self.events) >= self.max_events:
            raise Full
        self.events.append(event._replace(depth=self.depth))

    def clock(self) -> int:
        return len(self.events)

    def insert_fault(self, fault: Blame) -> None:
        """A wrong removal is caught just before it is made, but is best shown just after."""
        place = fault.step
        cause: tuple[Square, ...] = ()
        for step, event in enumerate(self.events[place:], place + 1):
            if event.kind in ("guess", "backtrack"):
                break
            if (event.square, event.digit, event.rule) == (fault.square, fault.digit, fault.rule):
                place, cause = step, event.because
                break
        event = Event("fault", fault.text, fault.square, fault.digit, fault.rule, None, cause)
        self.events.insert(place, event._replace(depth=self.events[place - 1].depth))

    # Propagation

    def follows(self, values: Values) -> bool:
        """Whether this is the grid in play, not a copy in which a subclass tries something out."""
        if self.in_play is None:
            self.in_play = values
        return values is self.in_play

    def expect(self, values: Values, options: list[Option], why: Why) -> None:
        """These options are about to go. The first reason given for each is the one that acts."""
        for option in options:
            square, digit = option
            is_shown = digit in self.clues[square] and option not in self.gone
            if is_shown and digit in values[square] and option not in self.pending:
                self.pending[option] = why(option)

    def by_guess(self, option: Option) -> Reason:
        """The reason for an option that no rule spoke of."""
        guess = self.path[-1].guess
        return self.narrator.by_guess(guess) if guess and guess[0] == option[0] else UNEXPLAINED

    def catch_up(self, values: Values) -> None:
        """Record the pending options that have gone by now."""
        for option in [(s, digit) for s, digit in self.pending if digit not in values[s]]:
            self.last_reason = self.pending.pop(option)
            self.gone.add(option)
            is_clue = self.clues[option[0]] == option[1]
            word = self.narrator.clue_at_stake if is_clue else self.narrator.elimination
            self.add(word(option, self.last_reason))

    def solved(self, values: Values, square: Square) -> None:
        """The square is down to one digit. That is no news for a clue or a guess."""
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
        self.pending.clear()
        self.gone.clear()

    def arrive(self, outcome: Values | None) -> None:
        """The clues or the latest guess have propagated as far as they can."""
        self.path[-1].values = outcome
        self.in_play = {}  # matches no grid, so nothing is recorded until the next guess
        if outcome is None:
            self.fail(Contradiction())

    def back_to(self, values: Values) -> Node:
        """The node of this grid, after a backtrack if the search has been deeper since."""
        undone: list[Option] = []
        while self.path[-1].values != values:
            if not (guess := self.path.pop().guess):
                raise NotDepthFirst("a trace can follow only a depth-first search")
            undone.insert(0, guess)
        if undone:
            self.add(self.narrator.backtrack(undone))
        return self.path[-1]
