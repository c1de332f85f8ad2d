"""Watching a solver at work: a subclass that mixes into any other, and changes no decision."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ..engines.limits import Timed, deadline
from ..geometry import Square
from ..solver import Contradiction, Option, Rule, Solver, Values
from .recorder import Recorder


class Tracer(Timed):
    """Tells a `Recorder` what each method of the solver was asked, and what it answered."""

    # The double underscores keep these apart from whatever the watched class calls its own.
    __recorder: Recorder
    __searching = False  # between steps, where a guess is real and not a look ahead
    __picked: Square | None = None
    __has_clues = False

    @staticmethod
    def watching(solver: Solver, recorder: Recorder, timeout: float | None) -> Tracer:
        """A copy of the solver, of a class that is both its own and `Tracer`."""
        tracer = copy.copy(solver)
        tracer.__class__ = type(type(solver).__name__, (Tracer, type(solver)), {})
        assert isinstance(tracer, Tracer)
        tracer.__recorder = recorder
        tracer.deadline = deadline(timeout)
        return tracer

    def propagate(self, values: Values, options: list[Option]) -> Values | None:
        # A trace starts from a board that shows every clue, so all go in along with the first.
        # Propagation ends in the same grid whatever the order.
        if not self.__has_clues:
            self.__has_clues = True
            clues = self.__recorder.clues
            ruled_out = [(s, digit) for s in values for digit in values[s] if digit not in clues[s]]
            options = [*ruled_out, *options]
        return super().propagate(values, options)

    def remove(self, values: Values, options: list[Option]) -> list[Option]:
        recorder = self.__recorder
        if not recorder.follows(values):
            return super().remove(values, options)
        recorder.doom(values, options, recorder.by_guess)
        with self.__propagating(values):
            return super().remove(values, options)

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        recorder = self.__recorder
        if not recorder.follows(values):
            return super().naked_single(values, square)
        recorder.solved(values, square)
        options = super().naked_single(values, square)
        recorder.doom(values, options, partial(recorder.narrator.by_solved_square, values, square))
        return options

    def rules(self) -> list[Rule]:
        return [partial(self.__apply, rule) for rule in super().rules()]

    def __apply(self, rule: Rule, values: Values, square: Square, lost: str) -> list[Option]:
        recorder = self.__recorder
        if not recorder.follows(values):
            return rule(values, square, lost)
        with self.__propagating(values):
            options = rule(values, square, lost)
        if options:
            name = getattr(rule, "__name__", type(rule).__name__)
            why = partial(recorder.narrator.by_rule, values, name, (square, lost))
            recorder.doom(values, options, why)
        return options

    def search(self, values: Values | None) -> Iterator[Values]:
        if not self.__searching:  # a subclass may search by recursion
            self.__recorder.arrive(values)
            self.__searching = True
        return super().search(values)

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        if not self.__searching:
            return super().guess(values, square, digit)
        self.__recorder.descend(values, (square, digit))
        with self.__step():
            outcome = super().guess(values, square, digit)
        self.__recorder.arrive(outcome)
        return outcome

    def choose(self, values: Values) -> list[Option]:
        if not self.__searching:
            return super().choose(values)
        recorder, self.__picked = self.__recorder, None
        with self.__step():
            options = list(super().choose(values))
        node = recorder.back_to(values)
        if options:
            node.choice = options, recorder.narrator.choice(self, values, options, self.__picked)
        else:
            recorder.fail(Contradiction("the solver sees no option to try"))
        return options

    def fewest_candidates(self, values: Values) -> Square:
        self.__picked = super().fewest_candidates(values)
        return self.__picked

    @contextmanager
    def __step(self) -> Iterator[None]:
        self.__searching = False
        yield
        self.__searching = True

    @contextmanager
    def __propagating(self, values: Values) -> Iterator[None]:
        """Record what goes from the grid, and the contradiction if it comes to one."""
        try:
            yield
        except Contradiction as error:
            self.__recorder.catch_up(values)
            self.__recorder.fail(error)
            raise
        self.__recorder.catch_up(values)
