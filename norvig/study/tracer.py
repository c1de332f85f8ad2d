"""Watching a solver at work: a subclass that mixes into any other, and changes no decision."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ..engines.meters import Timed
from ..geometry import Square
from ..solver import Contradiction, Option, Rule, Solver, Values
from .choices import Choice
from .mixing import mixed_into, name_of
from .recorder import Recorder, Why


class Tracer(Timed):
    """Tells a `Recorder` what each method of the solver was asked, and what it answered."""

    # The double underscores keep these apart from whatever the watched class calls its own.
    __recorder: Recorder
    __searching = False  # True between steps, where a guess is real and not a look ahead
    __picked: Square | None = None  # what `fewest_candidates` gave during this `choose`
    __running_rule: Why | None = None  # so that a rule which calls `eliminate` gets the credit
    __has_clues = False

    @staticmethod
    def watching(solver: Solver, recorder: Recorder) -> Tracer:
        tracer = mixed_into(solver, Tracer)
        tracer.__recorder = recorder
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
        recorder.expect(values, options, self.__running_rule or recorder.by_guess)
        with self.__propagating(values):
            return super().remove(values, options)

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        recorder = self.__recorder
        if not recorder.follows(values):
            return super().naked_single(values, square)
        recorder.solved(values, square)
        options = super().naked_single(values, square)
        why = partial(recorder.narrator.by_solved_square, values, square)
        recorder.expect(values, options, why)
        return options

    def rules(self) -> list[Rule]:
        rules = list(super().rules())
        self.__recorder.rules |= dict.fromkeys(map(name_of, rules))
        return [partial(self.__apply, rule) for rule in rules]

    def __apply(self, rule: Rule, values: Values, square: Square, lost: str) -> list[Option]:
        """Run one rule, and give it the credit for what goes, however it brings that about."""
        recorder = self.__recorder
        if not recorder.follows(values):
            return rule(values, square, lost)
        why = partial(recorder.narrator.by_rule, values, name_of(rule), (square, lost))
        before, outer_rule, self.__running_rule = values.copy(), self.__running_rule, why
        with self.__propagating(values):
            try:
                options = rule(values, square, lost)
            finally:
                self.__running_rule = outer_rule
            if values != before:  # the rule changed the grid itself
                gone = [(s, digit) for s in before for digit in before[s] if digit not in values[s]]
                recorder.expect(before, gone, why)
        recorder.expect(values, options, why)
        return options

    def traced_search(self, values: Values | None) -> Iterator[Values]:
        """The search to record. A subclass may call `search` itself, only to look ahead."""
        self.__recorder.arrive(values)
        self.__searching = True
        return self.search(values)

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
            choice = Choice(recorder.narrator, self, values, options, self.__picked)
            node.choice = options, choice.reason()
        else:
            recorder.fail(Contradiction("the solver sees no option to try"))
        return options

    def fewest_candidates(self, values: Values) -> Square:
        self.__picked = super().fewest_candidates(values)
        return self.__picked

    @contextmanager
    def __step(self) -> Iterator[None]:
        """Within one step of the search, any further guess or choice is only a look ahead."""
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
