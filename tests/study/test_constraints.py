"""Traces under cages and the chess variants, and under a constraint of the user's own."""

import pytest
from samples import HARD, sentences

import norvig
from norvig import Geometry, Puzzle, trace
from norvig.solver import Solver
from norvig.study import STRATEGIES, attempt

CAGES = "3:A1+A2/4:A3+B3/6:A4+B4/7:B1+B2/6:C1+D1/5:C2+C3/5:D2+D3/4:C4+D4"
KILLER = Puzzle(bytes(16), Geometry(4, cages=CAGES))
PUZZLES = {
    "killer": KILLER,
    "knight": Puzzle(bytes([1, *[0] * 35]), Geometry(6, variant="anti-knight")),
    "king": Puzzle(bytes([0, 0, 1, *[0] * 33]), Geometry(6, variant="anti-king")),
    "apart": Puzzle(bytes([3, *[0] * 35]), Geometry(6, variant="non-consecutive")),
}


class OwnRules(Solver):
    def rules(self):
        return []


class ByRecursion(Solver):
    """Propagates as the essay does, with no call of `propagate`, `remove` or any rule."""

    def assign(self, values, square, digit):
        others = values[square].replace(digit, "")
        return values if all(self.eliminate(values, square, d) for d in others) else None

    def eliminate(self, values, square, digit):
        if digit not in values[square]:
            return values
        left = values[square] = values[square].replace(digit, "")
        if len(left) == 1 and not all(self.eliminate(values, p, left) for p in self.peers[square]):
            return None
        for unit in self.units[square]:
            places = [s for s in unit if digit in values[s]]
            if not places or (len(places) == 1 and not self.assign(values, places[0], digit)):
                return None
        return values if left else None


def last_board(result):
    """What is left after the eliminations on the path to the last event."""
    levels = [set()]
    for event in result.events:
        if event.kind == "guess":
            levels[event.depth :] = [set()]
        elif event.kind == "eliminate":
            levels[event.depth].add((event.square, event.digit))
    gone, given = set().union(*levels), result.puzzle.candidates()
    return "".join(d for square in given for d in given[square] if (square, d) not in gone)


@pytest.mark.slow
@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize("strategy", [*STRATEGIES.values(), OwnRules, ByRecursion])
def test_every_strategy_is_traced_to_a_solution_that_keeps_the_rules(name, strategy):
    puzzle = PUZZLES[name]
    result = trace(puzzle, solver=type("Mine", (strategy,), {}))
    assert result.verdict == "solved" and not sentences(result, "fault")
    assert puzzle.is_solved_by(norvig.parse(last_board(result)))
    assert not [
        text for text in sentences(result, "eliminate") if "says so" in text or "no reason" in text
    ]


@pytest.mark.slow
def test_a_solver_in_the_essays_style_is_traced_like_the_essays():
    own, ours = (trace(HARD, solver=strategy) for strategy in (ByRecursion, Solver))
    assert sentences(own, "guess") == sentences(ours, "guess")
    assert "H6 is 1, a hidden single: it is the only place for 1 in box 8." in sentences(
        own, "place"
    )


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("killer", "A1 loses 3: the cage of 3 at A1 can only be 1+2."),
        ("knight", "C2 loses 1: its peer A1 is 1, a knight's move apart."),
        ("king", "B4 loses 1: its peer A3 is 1, a king's move apart."),
        ("apart", "A2 loses 4: its neighbour A1 is 3, and neighbours differ by more than 1."),
    ],
)
def test_a_removal_names_its_rule(name, sentence):
    assert sentence in sentences(trace(PUZZLES[name]), "eliminate")


def test_what_the_cages_leave_of_a_unit_is_a_cage_too():
    puzzle = Puzzle(bytes(81), Geometry(cages="38:A1+A2+A3+A4+A5+A6"))
    assert (
        "A7 loses 9: row A adds up to 45 and the cages inside it to 38, "
        "which leaves 7 for A7, A8 and A9; that can only be 1+2+4."
    ) in sentences(trace(puzzle, max_events=99), "eliminate")


def test_a_digit_repeats_in_no_cage():
    puzzle = Puzzle(bytes([1, *[0] * 15]), Geometry(4, cages="6:A1+B3+C4"))
    event = next(e for e in trace(puzzle).events if (e.square, e.digit) == ("B3", "1"))
    assert event.text == "B3 loses 1: its peer A1 is 1, in the cage of 6 at A1."
    assert event.unit == "the cage of 6 at A1"


def test_a_solver_that_drops_the_cages_is_at_fault():
    fault = attempt(type("Mine", (Solver,), {"constraints": lambda self: []}), KILLER).fault
    assert fault.rule == "constraints" and "the cage of" in fault.text


def test_a_wrong_enforce_is_named():
    def enforce(self, values):
        return self.eliminate(values, "A2", "1")

    assert (
        attempt(type("Mine", (Solver,), {"enforce": enforce}), norvig.parse(HARD)).fault.rule
        == "enforce"
    )


class Falling(Solver):
    """A1 is greater than A2, and A2 than A3."""

    def constraints(self):
        return [*super().constraints(), self.falls]

    def falls(self, values, square, lost):
        pairs = [("A1", "A2"), ("A2", "A3")]
        return [(low, d) for high, low in pairs for d in values[low] if d >= max(values[high])]


def test_a_constraint_of_ones_own_is_a_rule_of_the_puzzle():
    result = trace("." * 16, solver=Falling)
    assert result.verdict == "solved" and not sentences(result, "fault")
    assert "A2 loses 4: the rule falls says so, when it looks at A1." in sentences(
        result, "eliminate"
    )
    assert result.events[-1].text.endswith("rules here include your falls.")
    assert attempt(Falling, norvig.parse("." * 16))[::3] == ("multiple", None)
    assert attempt(Falling, norvig.parse(HARD))[::3] == ("unsolvable", None)


def test_the_other_rules_are_checked_under_that_constraint():
    class Hasty(Falling):
        def rules(self):
            return [lambda values, square, lost: [("D4", d) for d in "1234"]]

    assert trace("." * 16, solver=Hasty).verdict == "unsound"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (lambda values: [("A2", 1)], "mine returns [('A2', 1)], but should return"),
        (lambda values: [("A2", "1")] * (len(values["A2"]) > 1), "mine removes 1 from A2"),
    ],
    ids=["malformed", "against its own verdict on the full grid"],
)
def test_a_constraint_is_checked_too(body, words):
    class Mine(Solver):
        def constraints(self):
            return [self.mine]

        def mine(self, values, square, lost):
            return body(values)

    assert words in attempt(Mine, norvig.parse(HARD)).fault.text
