"""Tracing a solver of one's own, whatever it overrides."""

import pytest
from samples import ESCARGOT, HARD, sentences

from norvig import Geometry
from norvig.engines.meters import Counting
from norvig.solver import Contradiction, Solver
from norvig.study import trace


def returns(solver, values):
    return [("A2", "6"), ("A3", "9")]


def eliminates(solver, values):
    for square, digit in returns(solver, values):
        if digit in values[square]:
            solver.eliminate(values, square, digit)


def writes(solver, values):
    for square, digit in returns(solver, values):
        values[square] = values[square].replace(digit, "")


@pytest.mark.slow
@pytest.mark.parametrize("acts", [returns, eliminates, writes])
def test_the_text_says_what_each_rule_did(acts):
    class Mine(Solver):
        def rules(self):
            return [*super().rules(), self.busy, self.idle]

        def busy(self, values, square, lost):
            return acts(self, values)

        def idle(self, values, square, lost):
            return []

    lines = [" ".join(line.split()) for line in str(trace(HARD, solver=Mine)).splitlines()]
    assert {"busy removes 2: A2-6 A3-9", "busy 2 from A2 A3", "idle 0"} <= set(lines)


def test_a_rule_of_ones_own_is_named():
    class NoOneInB2(Solver):
        def rules(self):
            return [self.no_ones, *super().rules()]

        def no_ones(self, values, square, lost):
            return [("B2", "1")]

    result = trace("2" + "." * 80, solver=NoOneInB2, max_events=100)
    (event,) = [event for event in result.events if event.rule == "no_ones"]
    assert (event.square, event.digit) == ("B2", "1")
    assert "the rule no_ones" in event.text
    assert result.strategy == "NoOneInB2"


def test_a_rule_may_raise_its_own_contradiction():
    class Fussy(Solver):
        def rules(self):
            return [self.refuse]

        def refuse(self, values, square, lost):
            raise Contradiction("the cage sums to 12")

    result = trace(HARD, solver=Fussy)
    assert sentences(result, "contradiction") == ["Contradiction: the cage sums to 12."]
    assert [(e.square, e.rule) for e in result.events if e.kind == "contradiction"] == [
        ("A1", "refuse")
    ]


def test_a_rules_contradiction_marks_the_squares_that_it_names():
    class Fussy(Solver):
        def rules(self):
            return [self.refuse]

        def refuse(self, values, square, lost):
            raise Contradiction("B1", "C2")

    event = next(e for e in trace(HARD, solver=Fussy).events if e.kind == "contradiction")
    assert (event.square, event.because) == ("B1", ("C2",))
    assert event.text == (
        "Contradiction: the rule refuse rejects this grid at B1, C2, "
        "when the clue 4 in A1 rules out 1 there."
    )


@pytest.mark.slow
def test_looking_ahead_leaves_no_events():
    class Probing(Solver):
        def choose(self, values):
            options = super().choose(values)
            for square, digit in options:
                self.guess(values, square, digit)
                self.naked_single({**values, square: digit}, square)
            return options

    assert trace(ESCARGOT, solver=Probing).events == trace(ESCARGOT).events


def test_a_search_within_a_choice_leaves_no_events():
    class Peeking(Solver):
        peeking = False

        def choose(self, values):
            if not self.peeking:
                self.peeking = True
                next(self.search(values.copy()), None)
                self.peeking = False
            return super().choose(values)

    assert trace("." * 16, solver=Peeking).events == trace("." * 16).events


@pytest.mark.slow
def test_a_search_by_recursion_is_the_same_search():
    class Recursive(Solver):
        def search(self, values):
            if values and all(len(candidates) == 1 for candidates in values.values()):
                yield values
            elif values:
                for outcome in self.branch(values):
                    yield from self.search(outcome)

    assert trace(ESCARGOT, solver=Recursive).events == trace(ESCARGOT).events


def test_a_choice_of_nothing_is_a_dead_end():
    class GivesUp(Solver):
        def choose(self, values):
            return []

    assert "sees no option" in sentences(trace(HARD, solver=GivesUp), "contradiction")[0]


@pytest.mark.slow
def test_an_instance_brings_its_settings_and_is_left_alone():
    solver = Counting(Geometry(variant="diagonal"))
    solver.peers["A1"] += ("I2",)
    result = trace("1" + "." * 80, solver=solver, max_events=900)
    eliminations = sentences(result, "eliminate")
    assert "I9 loses 1: its peer A1 is 1, in diagonal 1." in eliminations
    assert "I2 loses 1: A1 is 1." in eliminations
    assert sentences(result, "guess")
    assert (type(solver), solver.guesses) == (Counting, 0)
