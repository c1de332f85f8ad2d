"""Turning a solver's calls into events, in the order that they happen. It changes no decision."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from ..geometry import Square
from ..puzzle import Puzzle
from ..runtime.timelimit import NO_LIMIT
from ..solver import Contradiction, Option, Rule, Solver, Values
from .choices import Choice
from .events import Event
from .narrator import Narrator
from .reasons import Reason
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
    """Watches one search, and keeps its `events`. Raises `Full` rather than pass `max_events`.

    It stands in for the solver's methods of the same names: each calls the real one, and records
    what that did. A removal is noted as pending, with its reason, when a rule asks for it. It
    becomes an event once the candidate is seen to have gone.
    """

    def __init__(self, puzzle: Puzzle, max_events: int) -> None:
        self.puzzle = puzzle
        self.clues = puzzle.candidates()
        self.narrator = Narrator(puzzle)
        self.reasons = self.narrator.reasons
        self.max_events = max_events
        self.time_limit = NO_LIMIT
        self.events = [self.narrator.start()]
        self.rule_names = {"naked_single": None}  # in order, even if they do nothing
        self.in_play: Values | None = None  # None: the next grid that loses a candidate
        self.pending: dict[Option, Reason] = {}  # ruled out, but not yet seen to go
        self.gone: set[Option] = set()  # recorded since the latest guess
        self.newly_solved: dict[Square, Reason] = {}  # with why each lost its last other digit
        self.running_rule: Why | None = None  # it gets the credit, should it call `eliminate`
        self.path = [Node(None)]  # from the clues to the latest guess
        self.between_steps = False  # only then is a guess real, and not a look ahead

    def solutions(self, solver: Solver, in_full: bool = False) -> Iterator[Values]:
        """The solver's solutions, with its work recorded. `in_full` takes the clues one by one."""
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
        """Record an event at the present depth."""
        if len(self.events) >= self.max_events:
            raise Full
        self.events.append(event._replace(depth=len(self.path) - 1))

    def insert_fault(self, fault: Event, step: int) -> None:
        """Put a fault among the events, after so many of them.

        A wrong removal is caught just before it is made, but is best shown just after.
        """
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

    def eliminate(self, values: Values, square: Square, digits: str) -> Values | None:
        # A solver in the essay's style does all its work here, and never calls `remove`.
        if not self.follows(values):
            return self.solver.eliminate(values, square, digits)
        self.catch_up(values)
        self.announce(values)
        self.expect(values, [(square, d) for d in digits], partial(self.why_removed, values))
        outcome = self.solver.eliminate(values, square, digits)
        self.catch_up(values)
        return outcome

    def enforce(self, values: Values) -> Values | None:
        if not (self.between_steps and values is self.path[-1].values):
            return self.solver.enforce(values)
        # The search asks again after each guess. Whatever goes now belongs to that guess.
        self.between_steps, self.in_play = False, values
        outcome = self.solver.enforce(values)
        self.arrive(outcome)
        return outcome

    def remove(self, values: Values, options: list[Option]) -> list[Option]:
        if not self.follows(values):
            return self.solver.remove(values, options)
        self.expect(values, options, partial(self.why_removed, values))
        with self.recording(values):
            return self.solver.remove(values, options)

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        if not self.follows(values):
            return self.solver.naked_single(values, square)
        self.catch_up(values)
        self.announce(values)
        options = self.solver.naked_single(values, square)
        self.expect(values, options, partial(self.reasons.by_solved_square, values, square))
        return options

    def rules(self) -> list[Rule]:
        return self.recorded(self.solver.rules())

    def constraints(self) -> list[Rule]:
        return self.recorded(self.solver.constraints())

    def recorded(self, rules: list[Rule]) -> list[Rule]:
        """The rules, each wrapped so that what it removes is recorded under its name."""
        self.rule_names |= dict.fromkeys(map(name_of, rules))
        return [partial(self.apply, rule) for rule in rules]

    def apply(self, rule: Rule, values: Values, square: Square, lost: str) -> list[Option]:
        """Run one rule, and give it the credit for what goes, however it brings that about."""
        if not self.follows(values):
            return rule(values, square, lost)
        why = partial(self.reasons.by_rule, values, name_of(rule), (square, lost))
        before = values.copy()
        outer_rule, self.running_rule = self.running_rule, why
        with self.recording(values, name_of(rule), (square, lost)):
            try:
                options = rule(values, square, lost)
            finally:
                self.running_rule = outer_rule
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
        """Note that these options are about to go. The first reason given for each one stands."""
        for option in options:
            square, digit = option
            is_shown = digit in self.clues[square] and option not in self.gone
            if is_shown and digit in values[square] and option not in self.pending:
                self.pending[option] = why(option)

    def why_removed(self, values: Values, option: Option) -> Reason:
        """The reason for an option that goes though no rule has returned it."""
        if self.running_rule:
            return self.running_rule(option)
        guess = self.path[-1].guess
        if guess and guess[0] == option[0] and guess != option:
            return Reason(f"the guess is {self.narrator.equation(guess)}", "guess")
        return self.reasons.by_singles(values, option) or UNEXPLAINED

    @contextmanager
    def recording(self, values: Values, rule: str = "", loss: Option = ("", "")) -> Iterator[None]:
        """Record what goes from the grid during a block, and any contradiction that it raises.

        If the block runs a rule, give the rule's name and the loss that it is called with.
        """
        try:
            yield
        except Contradiction as error:
            self.catch_up(values)
            if rule:
                self.fail(self.narrator.rejection(error, values, rule, loss))
            else:
                self.fail(self.narrator.contradiction(error, values))
            raise
        self.catch_up(values)

    def catch_up(self, values: Values) -> None:
        """Record the pending options that have gone by now."""
        for option in [(s, digit) for s, digit in self.pending if digit not in values[s]]:
            reason = self.pending.pop(option)
            self.gone.add(option)
            square, digit = option
            is_clue = self.clues[square] == digit
            if is_clue or not values[square]:
                self.add(self.narrator.last_loss(option, reason, is_clue))
                continue
            self.add(self.narrator.elimination(option, reason))
            if len(values[square]) == 1:
                self.newly_solved[square] = reason

    def announce(self, values: Values) -> None:
        """Record the squares that have come down to one digit, unless it was by a guess."""
        solved, self.newly_solved = self.newly_solved, {}
        for square, reason in solved.items():
            if values[square] and reason.rule != "guess":
                self.add(self.narrator.placement((square, values[square]), reason))

    def fail(self, contradiction: Event) -> None:
        """Record a contradiction, unless it has just been recorded in other words."""
        if self.events[-1].kind != "contradiction":
            self.add(contradiction)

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
        self.newly_solved.clear()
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
            error = Contradiction("the solver sees no option to try")
            self.fail(self.narrator.contradiction(error, values))
        return options

    def arrive(self, outcome: Values | None) -> None:
        """Note the grid that the clues or the latest guess have led to, or None if they failed."""
        if outcome:  # a solver with its own `propagate` may have changed the grid unseen
            before = self.path[-2].values if len(self.path) > 1 else None
            before = before or self.clues
            self.expect(before, _lost(before, outcome), partial(self.why_removed, outcome))
            self.catch_up(outcome)
            self.announce(outcome)
        else:
            self.fail(self.narrator.contradiction(Contradiction(), self.in_play or {}))
        self.path[-1].values = outcome
        self.between_steps = True
        self.in_play = {}  # matches no grid, so nothing is recorded until the next guess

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
    """The options that one grid has and a later one lacks."""
    changed = [square for square in before if before[square] != after[square]]
    return [(s, digit) for s in changed for digit in before[s] if digit not in after[s]]
