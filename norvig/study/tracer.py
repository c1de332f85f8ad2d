"""Turning a solver's calls into events, in the order that they happen. It changes no decision."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from ..geometry import Square
from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from ..solver import Contradiction, Option, Rule, Solver, Values
from .choices import Choice
from .events import Event
from .narrator import Narrator, Reason
from .watching import intercept, name_of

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


class Tracer:
    """Keeps the `events` of one search. Raises `Full` rather than keep more than `max_events`."""

    def __init__(self, puzzle: Puzzle, max_events: int, time_limit: TimeLimit) -> None:
        self.puzzle = puzzle
        self.clues = puzzle.candidates()
        self.narrator = Narrator(puzzle)
        self.max_events = max_events
        self.time_limit = time_limit
        self.events = [self.narrator.start()]
        self.rule_names = {"naked_single": None}  # in order, even if they do nothing
        self.in_play: Values | None = None  # None: the next grid that loses a candidate
        self.pending: dict[Option, Reason] = {}  # ruled out, but not yet seen to go
        self.gone: set[Option] = set()  # recorded since the latest guess
        self.last_reason = UNEXPLAINED
        self.why_removed: Why = self.by_guess  # or the running rule, should it call `eliminate`
        self.path = [Node(None)]  # from the clues to the latest guess
        self.between_steps = False  # only then is a guess real, and not a look ahead

    def solutions(self, solver: Solver, in_full: bool = False) -> Iterator[Values]:
        """The solver's search, recorded as it goes. `in_full`, it takes the clues one by one."""
        self.takes_clues_together = not in_full
        self.events[0] = self.narrator.start(in_full)
        self.solver = intercept(solver, self)
        values = solver.parse_grid(self.puzzle)
        self.arrive(values)
        for solution in solver.search(values):
            yield solution
            if guess := self.path[-1].guess:
                self.path.pop()
                self.add(self.narrator.backtrack(guess, ", which gave a solution, to seek another"))

    def add(self, event: Event) -> None:
        if len(self.events) >= self.max_events:
            raise Full
        self.events.append(event._replace(depth=len(self.path) - 1))

    def insert_fault(self, fault: Event, step: int) -> None:
        """A wrong removal is caught just before it is made, but is best shown just after."""
        for after, event in enumerate(self.events[step:], step + 1):
            if event.kind in ("guess", "backtrack"):
                break
            if (event.square, event.digit, event.rule) == (fault.square, fault.digit, fault.rule):
                step, fault = after, fault._replace(because=event.because)
                break
        self.events.insert(step, fault._replace(depth=self.events[step - 1].depth))

    # The solver's methods of propagation

    def propagate(self, values: Values, options: list[Option]) -> Values | None:
        # A trace starts from a board that shows every clue, so all go in along with the first.
        # Propagation ends in the same grid whatever the order.
        if self.takes_clues_together:
            self.takes_clues_together = False
            options = [*_lost(values, self.clues), *options]
        return self.solver.propagate(values, options)

    def remove(self, values: Values, options: list[Option]) -> list[Option]:
        if not self.follows(values):
            return self.solver.remove(values, options)
        self.expect(values, options, self.why_removed)
        with self.recording(values):
            return self.solver.remove(values, options)

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        if not self.follows(values):
            return self.solver.naked_single(values, square)
        self.catch_up(values)
        is_news = len(self.clues[square]) > 1 and self.last_reason.rule != "guess"
        if is_news:
            self.add(self.narrator.placement((square, values[square]), self.last_reason))
        options = self.solver.naked_single(values, square)
        self.expect(values, options, partial(self.narrator.by_solved_square, values, square))
        return options

    def rules(self) -> list[Rule]:
        rules = self.solver.rules()
        self.rule_names |= dict.fromkeys(map(name_of, rules))
        return [partial(self.apply, rule) for rule in rules]

    def apply(self, rule: Rule, values: Values, square: Square, lost: str) -> list[Option]:
        """Run one rule, and give it the credit for what goes, however it brings that about."""
        if not self.follows(values):
            return rule(values, square, lost)
        why = partial(self.narrator.by_rule, values, name_of(rule), (square, lost))
        before = values.copy()
        outer_why, self.why_removed = self.why_removed, why
        with self.recording(values):
            try:
                options = rule(values, square, lost)
            finally:
                self.why_removed = outer_why
            if values != before:  # the rule changed the grid itself
                self.expect(before, _lost(before, values), why)
        self.expect(values, options, why)
        return options

    # Recording propagation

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
        if guess and guess[0] == option[0]:
            return Reason(f"the guess is {self.narrator.equation(guess)}", "guess")
        return UNEXPLAINED

    @contextmanager
    def recording(self, values: Values) -> Iterator[None]:
        """Record what goes from the grid, and the contradiction if it comes to one."""
        try:
            yield
        except Contradiction as error:
            self.catch_up(values)
            self.fail(error)
            raise
        self.catch_up(values)

    def catch_up(self, values: Values) -> None:
        """Record the pending options that have gone by now."""
        for option in [(s, digit) for s, digit in self.pending if digit not in values[s]]:
            self.last_reason = self.pending.pop(option)
            self.gone.add(option)
            square, digit = option
            is_clue = self.clues[square] == digit
            if is_clue or not values[square]:
                self.add(self.narrator.last_loss(option, self.last_reason, is_clue))
            else:
                self.add(self.narrator.elimination(option, self.last_reason))

    def fail(self, error: Contradiction) -> None:
        if self.events[-1].kind != "contradiction":
            self.add(self.narrator.contradiction(error))

    # Search

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        self.time_limit.check()
        if not self.between_steps:
            return self.solver.guess(values, square, digit)
        guess = (square, digit)
        options, reason = self.back_to(values).choice or ([], UNEXPLAINED)
        self.path.append(Node(guess))
        self.add(self.narrator.guess(guess, options if guess in options else [guess], reason))
        self.between_steps = False
        self.in_play = None
        self.pending.clear()
        self.gone.clear()
        outcome = self.solver.guess(values, square, digit)
        self.arrive(outcome)
        return outcome

    def choose(self, values: Values) -> list[Option]:
        if not self.between_steps:
            return self.solver.choose(values)
        self.between_steps = False
        options = self.solver.choose(values)
        self.between_steps = True
        node = self.back_to(values)
        if options:
            node.choice = options, Choice(self.narrator, values, options).reason()
        else:
            self.fail(Contradiction("the solver sees no option to try"))
        return options

    def arrive(self, outcome: Values | None) -> None:
        """The clues or the latest guess have propagated as far as they can."""
        self.path[-1].values = outcome
        self.between_steps = True
        self.in_play = {}  # matches no grid, so nothing is recorded until the next guess
        if outcome is None:
            self.fail(Contradiction())

    def back_to(self, values: Values) -> Node:
        """The node of this grid, after a backtrack if the search has been deeper since."""
        undone: list[Option] = []
        while self.path[-1].values != values:
            guess = self.path.pop().guess
            if guess is None:
                raise NotDepthFirst("a trace can follow only a depth-first search")
            undone.insert(0, guess)
        if undone:
            why = ", as no option is left below it" if len(undone) > 1 else ""
            self.add(self.narrator.backtrack(undone[0], why))
        return self.path[-1]


def _lost(before: Values, after: Values) -> list[Option]:
    return [(s, digit) for s in before for digit in before[s] if digit not in after[s]]
