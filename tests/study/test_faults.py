"""The first step that goes wrong is named, and never a sound one."""

import contextlib
import copy
import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import norvig
from norvig import Geometry, Puzzle
from norvig.solver import Contradiction, Solver
from norvig.study import STRATEGIES, attempt

HARD = norvig.parse(
    "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
)
TRUE = Solver().solve(HARD)
SEVERAL = norvig.parse("12.." + "." * 12)
NO_SOLUTION = norvig.parse("12.." + "..3." + "..4." + "....")


def first_fault(strategy, puzzle, timeout=None):
    return attempt(strategy, puzzle, timeout=timeout).fault


def with_rule(my_rule):
    def rules(self):
        return [*Solver.rules(self), self.my_rule]

    def method(self, values, square, lost):
        return my_rule(self, values, square, lost)

    method.__name__ = "my_rule"
    return type("Mine", (Solver,), {"rules": rules, "my_rule": method})


def overriding(**methods):
    return type("Mine", (Solver,), methods)


def fields(found):
    return found.rule, found.square, found.digit


def fault_of(trace):
    (fault,) = [event for event in trace.events if event.kind == "fault"]
    return fault


class LooksAhead(Solver):
    """Sound, though it loses the solution in copies, and changes `values` itself."""

    def choose(self, values):
        options = super().choose(values)
        return [option for option in options if self.survives(values, option)]

    def survives(self, values, option):
        return self.guess(values, *option) and self.assign(values.copy(), *option)

    def rules(self):
        return [*super().rules(), self.lazily, self.directly]

    def lazily(self, values, square, lost):
        if len(values[square]) == 1:
            yield from ([peer, values[square]] for peer in self.peers[square])

    def directly(self, values, square, lost):
        if len(values[square]) == 1:
            for peer in self.peers[square]:
                if len(values[peer]) > 2:
                    values[peer] = values[peer].replace(values[square], "")
        return []


@pytest.mark.slow
@settings(max_examples=40)
@given(st.sampled_from([*STRATEGIES.values(), LooksAhead]), st.integers())
def test_a_sound_strategy_has_no_fault(strategy, seed):
    rng = random.Random(seed)
    marks = [rng.choice([rng.randint(1, 15), 15]) for _ in range(16)]
    puzzle = Puzzle.from_marks(marks, Geometry(4))
    assert first_fault(strategy, puzzle) is None
    events = norvig.trace(puzzle, solver=type("Mine", (strategy,), {})).events
    assert "fault" not in [event.kind for event in events]


def test_an_unsound_rule_is_named_with_the_true_digit():
    found = first_fault(with_rule(lambda *_: [("A2", "6"), ("A2", "1")]), HARD)
    assert fields(found) == ("my_rule", "A2", "1")
    assert str(found) == (
        "Before any guess, my_rule removes 1 from A2 when the clue 4 in A1 rules out 1 there, "
        "but A2 is 1 in the solution."
    )


@pytest.mark.slow
def test_a_fault_below_a_guess_gives_the_guesses_that_lead_there():
    def late(self, values, square, lost):
        open_squares = [s for s in values if len(values[s]) > 1]
        return [(s, TRUE[s]) for s in open_squares] if len(open_squares) < 50 else []

    found = first_fault(with_rule(late), HARD)
    position = str(found).partition(", my_rule")[0].removeprefix("After guessing ")
    guesses = [guess.split(" = ") for guess in position.replace(" and", ",").split(", ")]
    assert all(TRUE[square] == digit for square, digit in guesses)
    assert found.digit == TRUE[found.square]


def writes(self, values, square, lost):
    values["A2"] = values["A2"].replace("1", "")
    return []


def eliminates(self, values, square, lost):
    if "1" in values["A2"]:
        self.eliminate(values, "A2", "1")
    return []


def refuses(self, values, square, lost):
    raise Contradiction


def parse_and_eliminate(self, grid):
    return self.eliminate(Solver.parse_grid(self, grid), "I9", TRUE["I9"])


def forgets_to_return(self, values, square, digit):
    Solver.assign(self, values, square, digit)


def first_branch_only(self, values):
    square = self.fewest_candidates(values)
    wrong = values[square].replace(TRUE[square], "")[0]
    yield from filter(None, [self.guess(values, square, wrong)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (with_rule(writes), "my_rule removes 1 from A2 by changing values itself"),
        (with_rule(eliminates), "my_rule removes 1 from A2, but A2 is 1"),
        (with_rule(refuses), "my_rule raises Contradiction, but the grid still has a solution"),
        (overriding(parse_grid=parse_and_eliminate), "parse_grid removes 3 from I9"),
        (overriding(assign=forgets_to_return), "assign returns None in place of values"),
        (overriding(guess=Solver.assign), "by changing values itself"),
        (overriding(branch=first_branch_only), "search never tries the right guess"),
        (overriding(choose=lambda *_: [("A2", "6"), ("A2", "7")]), "or A2 = 7, but A2 is 1"),
        (overriding(choose=lambda *_: []), "choose offers nothing, but"),
        (overriding(choose=lambda *_: [("A2", "1"), ("A3", "7")]), "so it is found twice"),
        (overriding(choose=lambda *_: [("A1", "4")]), "A1 is already solved"),
    ],
)
def test_each_way_to_go_wrong_is_named(strategy, words):
    assert words in str(first_fault(strategy, HARD))
    assert words in fault_of(norvig.trace(HARD, solver=strategy)).text


def test_one_of_several_solutions_may_be_the_one_lost():
    def greedy(self, values):
        return Solver.choose(self, values)[:1]

    assert "in one of the solutions" in str(first_fault(overriding(choose=greedy), SEVERAL))


@pytest.mark.parametrize("puzzle", [SEVERAL, NO_SOLUTION])
def test_a_wrong_answer_is_traced_to_its_first_clash(puzzle):
    careless = type("Careless", (STRATEGIES["forward"],), {"naked_single": lambda *_: []})
    found = first_fault(careless, puzzle)
    assert found.rule == "naked_single"
    assert "both be" in str(found)
    assert (found.digit is None) == (puzzle is NO_SOLUTION)


def test_an_answer_must_keep_the_clues():
    ignores = overriding(parse_grid=lambda self, grid: Solver.parse_grid(self, "." * 16))
    assert "which the puzzle forbids" in str(first_fault(ignores, NO_SOLUTION))


@pytest.mark.slow
def test_a_search_may_not_repeat_itself():
    def twice(self, values):
        return (solution for solution in Solver.search(self, values) for _ in range(2))

    assert "the same solution twice" in str(first_fault(overriding(search=twice), HARD))


@pytest.mark.slow
@pytest.mark.parametrize(
    "returned",
    [[("A2", "23")], [("A2", "99")], [("A2", 2)], [("A2", "")], [("A2", "0")], ("A2", "2")]
    + [["A2"], "A2", [("2", "A2")], [("A2", "2", "3")], [None], {"A2": "2"}, True],
    ids=repr,
)
def test_a_malformed_return_value_names_the_rule_and_what_it_should_be(returned):
    rule, choice = with_rule(lambda *_: returned), overriding(choose=lambda *_: returned)
    for name, strategy in [("my_rule", rule), ("choose", choice)]:
        found = first_fault(strategy, HARD)
        assert str(found).startswith(f"{name} returns {returned!r}, but should return a list of (")
        assert fault_of(norvig.trace(HARD, solver=strategy)).text == str(found)


@pytest.mark.slow
def test_none_is_no_removal_from_a_rule_but_no_choice_from_choose():
    assert first_fault(with_rule(lambda *_: None), HARD) is None
    assert "choose returns None, but" in str(first_fault(overriding(choose=lambda *_: None), HARD))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (with_rule(lambda *_: [("Z1", "2")]), "should return only squares from 'A1' to 'I9'"),
        (overriding(rules=lambda self: self.hidden_single), "should return a list of methods"),
        (overriding(rules=lambda self: [self.choose]), "should take (self, values, square, lost)"),
        (overriding(fewest_candidates=lambda *_: 3), "fewest_candidates returns 3, but"),
        (overriding(eliminate=lambda *_: True), "eliminate returns True, but should return values"),
        (overriding(search=lambda self, values: iter([values])), "one digit in every square"),
        (overriding(search=lambda self, values: values), "`yield` each solution"),
        (overriding(fewest_candidates=lambda *_: "A1"), "a square that is not yet solved"),
        (with_rule(lambda self, values, *_: values.update(A2=1)), "candidates a string"),
        (overriding(__init__=lambda self: None), "__init__ should take (self, geometry)"),
        (overriding(__init__=lambda *_: None), "should call super().__init__(geometry)"),
    ],
)
def test_other_hooks_are_held_to_their_forms(strategy, words):
    assert words in str(first_fault(strategy, HARD))


def test_an_exception_shows_the_users_line():
    def broken(self, values, square, lost):
        return self.eliminate(values, "Z9", "1")

    found = str(first_fault(with_rule(broken), HARD))
    assert found.startswith(__file__)
    assert found.endswith(
        """in broken: KeyError: 'Z9', at `return self.eliminate(values, "Z9", "1")`"""
    )


def test_running_out_of_time_is_no_fault():
    assert first_fault(overriding(choose=lambda *_: 1 / 0), HARD, timeout=1e-9) is None


def test_a_trace_has_the_fault_just_after_the_wrong_removal():
    trace = norvig.trace(HARD, solver=with_rule(lambda *_: [("A2", "6"), ("A2", "1")]))
    removal = trace.events[trace.events.index(fault_of(trace)) - 1]
    assert removal.kind == "eliminate"
    assert fields(removal) == fields(fault_of(trace)) == ("my_rule", "A2", "1")
    assert trace.verdict == "unsound"
    assert "No solution" not in str(trace)


def test_a_puzzle_without_a_solution_is_not_the_strategys_fault():
    assert norvig.trace(NO_SOLUTION, solver=overriding()).verdict == "unsolvable"


@pytest.mark.slow
def test_a_trace_in_a_program_runs_the_solver_once():
    guesses = []

    def guess(self, *arguments):
        guesses.append(arguments)
        return Solver.guess(self, *arguments)

    events = norvig.trace(HARD, solver=overriding(guess=guess)).events
    assert len(guesses) == [event.kind for event in events].count("guess")


def test_the_time_limit_stops_a_rule_that_never_guesses():
    def endless(self, values, square, lost):
        give_up = time.monotonic() + 5
        while time.monotonic() < give_up:
            self.eliminate(values, square, lost)
        raise AssertionError("it was not stopped")

    assert first_fault(with_rule(endless), HARD, timeout=0.05) is None


def spins(self, values, square, lost):
    while True:
        with contextlib.suppress(Exception):
            int("x")


@pytest.mark.slow
def test_the_time_limit_stops_a_rule_that_never_returns_in_any_thread():
    with pytest.raises(TimeoutError, match=r"ran out in spins \(.*test_faults.py:\d+\)"):
        norvig.trace(HARD, solver=with_rule(spins), timeout=0.05)
    with ThreadPoolExecutor() as pool:
        assert pool.submit(attempt, with_rule(spins), HARD, timeout=0.05).result()[0] == "timeout"


def test_a_rule_that_adds_a_constraint_still_solves():
    trace = norvig.trace(SEVERAL, solver=with_rule(lambda *_: [("A3", "3")]))
    assert trace.verdict == "solved"
    assert "a rule in constraints()" in trace.events[-1].text


def test_in_a_program_an_exception_keeps_its_traceback():
    with pytest.raises(ZeroDivisionError):
        norvig.trace(HARD, solver=with_rule(lambda *_: 1 / 0))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "first", "verdict"),
    [
        (HARD, False, "unique"),
        (HARD, True, "solved"),
        (SEVERAL, False, "multiple"),
        (NO_SOLUTION, False, "unsolvable"),
        (norvig.parse("11" + "." * 14), False, "invalid"),
    ],
)
def test_an_attempt_gives_the_verdict_and_the_solution(puzzle, first, verdict):
    result = attempt(overriding(), puzzle, first=first)
    assert (result.verdict, result.fault) == (verdict, None)
    assert (result.solution is None) == (norvig.solve(puzzle) is None)
    assert result.solution is None or puzzle.is_solved_by(result.solution)


def test_an_attempt_counts_the_guesses():
    kinds = [event.kind for event in norvig.trace(HARD, solver="essay").events]
    assert attempt(STRATEGIES["essay"], HARD, first=True).guesses == kinds.count("guess") == 25


@pytest.fixture
def slow_reference(monkeypatch):
    """The trusted engine runs out of time, as it does on a large grid without the `sat` extra."""

    def solutions(self, puzzle, timeout):
        raise TimeoutError

    for geometry in (HARD.geometry, SEVERAL.geometry):
        monkeypatch.setattr(type(norvig.engines.choose("auto", geometry)), "solutions", solutions)


@pytest.mark.slow
def test_a_verdict_that_rests_on_the_users_rule_is_no_fact(slow_reference):
    wrong = with_rule(lambda *_: [("A2", "1")])
    trace = norvig.trace(HARD, solver=wrong)
    assert trace.verdict == attempt(wrong, HARD).verdict == "unchecked"
    ending = trace.events[-1].text
    assert "your code (my_rule), and could not be checked" in ending
    assert "`norvig solve`" in ending
    assert "no solution" not in (str(trace) + trace.html().split("<script")[0]).lower()
    assert "could not be checked" in norvig.trace(HARD, solver=wrong, max_events=9).events[-1].text


@pytest.mark.slow
def test_what_needs_no_reference_is_still_said(slow_reference):
    assert norvig.trace(HARD, solver=overriding()).verdict == "solved"
    assert norvig.trace("11" + "." * 14, solver=overriding()).verdict == "invalid"
    assert norvig.trace(NO_SOLUTION).verdict == "unsolvable"
    assert attempt(overriding(), SEVERAL).verdict == "multiple"
    assert attempt(overriding(), HARD).verdict == "unchecked"  # that it has no second solution


def test_a_changed_instance_is_checked_like_a_subclass():
    solver = Solver()
    solver.peers["A1"] += ("F2",)  # both are 4
    assert norvig.trace(HARD, solver=solver).verdict == "unsound"


@pytest.mark.slow
def test_a_faulty_trace_says_that_it_was_cut_off():
    trace = norvig.trace(HARD, solver=with_rule(lambda *_: [("A2", "1")]), max_events=400)
    assert (trace.verdict, fault_of(trace).rule) == ("unsound", "my_rule")
    assert "capped at 400 events" in trace.events[-1].text


def run_trace(cli, tmp_path, monkeypatch, methods, *words):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    source = f"from norvig.solver import Solver\nclass Mine(Solver):\n{methods}"
    (tmp_path / "mine.py").write_text(source)
    return cli("trace", "--strategy", f"{tmp_path / 'mine.py'}:Mine", *words)


WRONG_RULE = """
    def rules(self): return [*super().rules(), self.wrong]
    def wrong(self, values, square, lost): return [("A2", "1")]
"""
FAILS_LATER = """
    solved = False
    def search(self, values):
        for solution in super().search(values):
            yield solution
            self.solved = True
    def guess(self, values, square, digit):
        assert not self.solved
        return super().guess(values, square, digit)
"""


@pytest.mark.slow
def test_the_command_says_what_it_could_not_check(cli, tmp_path, monkeypatch, slow_reference):
    status, out, err = run_trace(cli, tmp_path, monkeypatch, WRONG_RULE, HARD)
    assert status == 1 and "your code (wrong), and could not be checked" in err
    assert "no solution" not in (out + err).lower()


@pytest.mark.slow
def test_the_command_gives_both_the_fault_and_the_cap(cli, tmp_path, monkeypatch):
    status, _, err = run_trace(cli, tmp_path, monkeypatch, WRONG_RULE, HARD, "--max-events", 400)
    assert status == 1 and "Mine is unsound" in err and "--max-events raises the cap" in err


@pytest.mark.slow
def test_a_fault_after_the_first_solution_is_shown_at_its_own_step(cli, tmp_path, monkeypatch):
    status, out, err = run_trace(cli, tmp_path, monkeypatch, FAILS_LATER, HARD, "--format", "jsonl")
    *_, backtrack, guess, fault, end = map(json.loads, out.splitlines())
    assert "gave a solution, to seek another" in backtrack["text"]
    assert guess["kind"] == "guess" and guess["digit"] != TRUE[guess["square"]]
    assert fault["text"].startswith("The first solution is right, but the search for a second")
    assert (status, end["verdict"]) == (1, "solved") and "AssertionError" in err


@pytest.mark.slow
def test_a_low_cap_hides_no_fault_of_the_full_solve(cli, tmp_path, monkeypatch):
    cap = len(norvig.trace(HARD).events) - 1
    status, _, err = run_trace(cli, tmp_path, monkeypatch, FAILS_LATER, HARD, "--max-events", cap)
    assert status == 1 and "AssertionError" in err


@pytest.mark.slow
def test_a_repeated_solution_is_not_pinned_on_the_guess_that_found_it(cli, tmp_path, monkeypatch):
    twice = """
    def search(self, values):
        for solution in super().search(values):
            yield from [solution, solution]
    """
    out = run_trace(cli, tmp_path, monkeypatch, twice, HARD, "--format", "jsonl").out
    *_, backtrack, fault, _ = map(json.loads, out.splitlines())
    assert backtrack["kind"] == "backtrack" and "the same solution twice" in fault["text"]


def test_a_call_of_exit_is_a_fault_and_no_success(cli, tmp_path, monkeypatch):
    leaves = "    def choose(self, values): raise SystemExit"
    status, _, err = run_trace(cli, tmp_path, monkeypatch, leaves, HARD)
    assert status == 1 and "in choose: SystemExit" in err
    assert attempt(overriding(choose=lambda *_: sys.exit()), HARD).verdict == "unsound"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_solver_may_look_ahead_with_a_copy_of_itself(duplicate):
    class Peeking(Solver):
        is_copy = False

        def choose(self, values):
            if not self.is_copy:
                helper = duplicate(self)
                helper.is_copy = True
                next(helper.search(values.copy()), None)
            return super().choose(values)

    assert norvig.trace(SEVERAL, solver=Peeking).events == norvig.trace(SEVERAL).events
