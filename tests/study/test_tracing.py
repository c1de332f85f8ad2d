"""A trace tells the truth: its events rebuild the solver's own grids, and its reasons hold."""

import os
import random
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from norvig import alphabets
from norvig.engines.limits import Counting
from norvig.geometry import CLASSIC, Geometry
from norvig.puzzle import Puzzle
from norvig.solver import Contradiction, Solver
from norvig.study import STRATEGIES, trace

HARD = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
INKALA = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
IMPOSSIBLE = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."

GEOMETRIES = [
    Geometry(4, regions="AAAB ACBB CCDB CDDD"),
    Geometry(4, extra_units=["B2 B3 C2 C3"]),
    Geometry(5),
    Geometry(6),
    Geometry(6, variant="diagonal"),
]


def replayed(result):
    """Each event, with the candidates just after it, worked out from the events alone."""
    grids = [result.puzzle.candidates()]
    for event in result.events:
        if event.kind == "guess":
            assert len(grids) == event.depth
            grids.append(grids[-1].copy())
        if event.kind == "backtrack":
            del grids[event.depth + 1 :]
        values = grids[-1]
        assert len(grids) == event.depth + 1
        if event.kind == "eliminate":
            assert event.digit in values[event.square]
            values[event.square] = values[event.square].replace(event.digit, "")
        yield event, values


def guesses_made(strategy, puzzle):
    """Each guess and the grid that it is made in, from a run that is not traced."""
    made = []

    class Spy(strategy):
        def guess(self, values, square, digit):
            made.append((square, digit, values.copy()))
            return super().guess(values, square, digit)

    solver = Spy(puzzle.geometry)
    return made, next(solver.search(solver.parse_grid(puzzle)), None)


def check_reason(event, values, puzzle):
    unit = puzzle.geometry.named_units.get(event.unit, ())
    match event.kind, event.rule:
        case "eliminate" | "contradiction", "naked_single":
            assert values[event.because[0]] == event.digit
            assert {event.square, *event.because} <= set(unit)
        case "eliminate", "naked_twins":
            assert {event.square, *event.because} <= set(unit)
            assert len(set("".join(values[twin] for twin in event.because)) | {event.digit}) <= 2
        case "eliminate", rule:
            assert rule in ("guess", "hidden_single")
        case "place", "hidden_single":
            assert [square for square in unit if event.digit in values[square]] == [event.square]
        case "contradiction", _ if unit:
            assert not any(event.digit in values[square] for square in unit)
    if event.square:
        is_clue = len(puzzle.candidates()[event.square]) == 1
        assert not is_clue or event.kind == "contradiction"
        if event.kind in ("place", "contradiction"):
            keeps_its_digit = is_clue or event.kind == "place"
            assert values[event.square] == (event.digit if keeps_its_digit else "")


def check(strategy, result):
    traced = []
    for event, values in replayed(result):
        check_reason(event, values, result.puzzle)
        if event.kind == "guess":
            traced.append((event.square, event.digit, values.copy()))
    made, solution = guesses_made(strategy, result.puzzle)
    assert traced == made
    assert (result.verdict == "solved") == (solution is not None)
    assert solution in (None, values)


def sentences(result, kind):
    return [event.text for event in result.events if event.kind == kind]


@pytest.mark.parametrize("name", ["essay", "default", "twins"])
def test_events_rebuild_a_hard_search(name):
    check(STRATEGIES[name], trace(INKALA, solver=name))


@settings(max_examples=40)
@given(st.sampled_from(list(STRATEGIES)), st.sampled_from(GEOMETRIES), st.integers())
def test_events_rebuild_any_search(name, geometry, seed):
    rng, anything = random.Random(seed), 2**geometry.size - 1
    # Pencil marks in a third of the squares: enough for backtracks, and now and then a clash.
    marks = [rng.choice([rng.randint(1, anything), anything, anything]) for _ in geometry.squares]
    result = trace(Puzzle.from_marks(marks, geometry), solver=name, max_events=3000)
    assume(result.verdict != "capped")
    check(STRATEGIES[name], result)


@pytest.mark.parametrize(
    ("puzzle", "options", "verdict", "ending"),
    [
        (INKALA, {}, "solved", "Solved with"),
        (IMPOSSIBLE, {}, "unsolvable", "No solution: nothing is left to try"),
        ("55" + "." * 79, {}, "invalid", "No solution: 5 appears twice in row A"),
        (INKALA, {"max_events": 1000}, "capped", "capped at 1,000 events"),
    ],
)
def test_the_last_event_gives_the_outcome(puzzle, options, verdict, ending):
    result = trace(puzzle, **options)
    assert (result.verdict, result.events[-1].kind) == (verdict, "end")
    assert ending in str(result).splitlines()[-1]


def test_a_capped_trace_is_the_start_of_the_whole():
    whole = trace(INKALA).events
    first_guess = [event.kind for event in whole].index("guess")
    for cap in (1, 50, first_guess, first_guess + 1, 500):
        capped = trace(INKALA, max_events=cap)
        assert capped.events[:-1] == whole[:cap]
        assert "capped" in str(capped)


def test_the_text_shows_the_candidates_then_the_tree():
    lines = str(trace(HARD, solver="essay")).splitlines()
    row = next(line for line in lines if line.startswith("A |"))
    assert " ".join(row.split()) == "A | 4 1679 12679 | 139 2369 269 | 8 1239 5 |"
    lines = str(trace(HARD, solver="backtrack", max_events=30)).splitlines()
    assert lines[-13:-5] == [
        "Guess A2 = 1 (1 of 9): it is the first empty square.",
        "| The digits are tried in order.",
        "| Guess A3 = 1 (1 of 9): it is the first empty square.",
        "| | The digits are tried in order.",
        "| | Contradiction: A2 and A3 are both 1, in row A.",
        "| Backtrack: undo A3 = 1.",
        "| Guess A3 = 2 (2 of 9) instead.",
        "",
    ]


def test_a_clue_never_gives_way():
    _, clash, _ = trace("88" + "." * 79).events
    assert clash.text == "Contradiction: A2 and A1 are both 8, in row A."
    assert "A | 8         8 " in str(trace("88" + "." * 79))


def test_only_verbose_text_lists_eliminations():
    result = trace(HARD)
    assert "A2 loses 4: its peer A1 is 4, in row A." in result.text(verbose=True)
    assert "F2=4" in str(result)
    assert "loses" not in str(result)


class LastSquare(Solver):
    def choose(self, values):
        square = [square for square in values if len(values[square]) > 1][-1]
        return [(square, digit) for digit in values[square]]


class Gentle(Solver):
    def choose(self, values):
        return super().choose(values)[::-1]


@pytest.mark.parametrize(
    ("solver", "puzzle", "reason"),
    [
        ("default", HARD, "G2 and H7 have the fewest candidates, 2 each."),
        ("default", HARD, "H7 have 65 candidates in all, the most; next are those of G2, with 50."),
        (
            "default",
            HARD,
            "digit 9, as more peers would lose a candidate: 13, against 6 for digit 6",
        ),
        ("default", INKALA, "48 candidates in all, as do those of E3: a tie"),
        ("default", "." * 16, "With digit 1 or digit 2, 7 peers would lose a candidate: a tie"),
        ("default", IMPOSSIBLE, "in column 5, 1 fits only H5 or I5"),
        ("essay", INKALA, "It is a tie, and the first is taken. The digits are tried in order."),
        (LastSquare, INKALA, "the solver chose this square, though B3 has fewer candidates"),
        (Gentle, INKALA, "The solver puts digit 6 before digit 4."),
    ],
)
def test_a_guess_says_why(solver, puzzle, reason):
    assert reason in sentences(trace(puzzle, solver=solver, max_events=600), "guess")[0]


def test_a_guess_names_its_rivals_and_their_true_numbers():
    for event, values in replayed(trace(HARD)):
        if event.kind == "guess" and event.because:
            fewest = min(len(candidates) for candidates in values.values() if len(candidates) > 1)
            tied = {square for square in values if len(values[square]) == fewest}
            total = sum(len(values[peer]) for peer in CLASSIC.peers[event.square])
            assert event.unit or tied == {event.square, *event.because}
            assert event.unit or "instead" in event.text or f"have {total} candidates" in event.text


def test_one_of_several_solutions_is_not_just_solved():
    assert "only one of the puzzle's solutions" in trace("." * 16).events[-1].text
    assert "only one" not in trace(HARD).events[-1].text


def returns(solver, values):
    return [("A2", "6"), ("A3", "9")]


def eliminates(solver, values):
    for square, digit in returns(solver, values):
        if digit in values[square]:
            solver.eliminate(values, square, digit)


def writes(solver, values):
    for square, digit in returns(solver, values):
        values[square] = values[square].replace(digit, "")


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


def test_looking_ahead_leaves_no_events():
    class Probing(Solver):
        def choose(self, values):
            options = super().choose(values)
            for square, digit in options:
                self.guess(values, square, digit)
                self.naked_single({**values, square: digit}, square)
            return options

    assert trace(INKALA, solver=Probing).events == trace(INKALA).events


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


def test_a_search_by_recursion_is_the_same_search():
    class Recursive(Solver):
        def search(self, values):
            if values and all(len(candidates) == 1 for candidates in values.values()):
                yield values
            elif values:
                for outcome in self.branch(values):
                    yield from self.search(outcome)

    assert trace(INKALA, solver=Recursive).events == trace(INKALA).events


def test_a_choice_of_nothing_is_a_dead_end():
    class GivesUp(Solver):
        def choose(self, values):
            return []

    assert "sees no option" in sentences(trace(HARD, solver=GivesUp), "contradiction")[0]


def test_an_instance_brings_its_settings_and_is_left_alone():
    solver = Counting(Geometry(variant="diagonal"))
    solver.peers["A1"] += ("I2",)
    result = trace("1" + "." * 80, solver=solver, max_events=900)
    eliminations = sentences(result, "eliminate")
    assert "I9 loses 1: its peer A1 is 1, in diagonal 1." in eliminations
    assert "I2 loses 1: A1 is 1." in eliminations
    assert sentences(result, "guess")
    assert (type(solver), solver.guesses) == (Counting, 0)


def test_digits_are_in_the_puzzles_own_symbols():
    puzzle = Puzzle(bytes([12, *[0] * 143]), Geometry(12), alphabet=alphabets.decimal(12))
    text = trace(puzzle, max_events=40).text(verbose=True)
    assert "A2 loses 12: its peer A1 is 12, in row A." in text
    assert "A | 12 " in text
    assert " 1,2,3,4,5,6,7,8,9,10,11 " in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solver": "twin"}, "backtrack, forward, essay, default, twins"),
        ({"solver": dict}, "give a Solver"),
        ({"solver": Solver(Geometry(4)), "geometry": CLASSIC}, "the solver is for"),
        ({"max_events": 0}, "at least 1"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        trace(HARD, **options)


def test_traces_do_not_vary_with_the_hash_seed():
    program = f"from norvig.study import trace; print(trace({IMPOSSIBLE!r}).html())"

    def run(seed):
        environment = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONUTF8": "1"}
        return subprocess.check_output([sys.executable, "-c", program], env=environment)

    assert run("1") == run("2")


def test_a_time_limit_raises():
    with pytest.raises(TimeoutError, match="the time limit ran out"):
        trace(INKALA, timeout=1e-9)
