"""A trace tells the truth: its events rebuild the solver's own grids, and its reasons hold."""

import os
import random
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from samples import ESCARGOT, HARD, IMPOSSIBLE

from norvig import Puzzle
from norvig.geometry import CLASSIC, Geometry
from norvig.solver import Solver
from norvig.study import STRATEGIES, trace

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
            assert values[event.square] == (event.digit or "")  # the grid shows what is said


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


@pytest.mark.slow
@pytest.mark.parametrize("name", ["essay", "default", "twins"])
def test_events_rebuild_a_hard_search(name):
    check(STRATEGIES[name], trace(ESCARGOT, solver=name))


@pytest.mark.slow
@settings(max_examples=40)
@given(st.sampled_from(list(STRATEGIES)), st.sampled_from(GEOMETRIES), st.integers())
def test_events_rebuild_any_search(name, geometry, seed):
    rng, anything = random.Random(seed), 2**geometry.size - 1
    # Pencil marks in a third of the squares: enough for backtracks, and now and then a clash.
    marks = [rng.choice([rng.randint(1, anything), anything, anything]) for _ in geometry.squares]
    result = trace(Puzzle.from_marks(marks, geometry), solver=name, max_events=3000)
    assume(result.verdict != "capped")
    check(STRATEGIES[name], result)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "options", "verdict", "ending"),
    [
        (ESCARGOT, {}, "solved", "Solved with"),
        (IMPOSSIBLE, {}, "unsolvable", "No solution: nothing is left to try"),
        ("55" + "." * 79, {}, "invalid", "No solution: 5 appears twice in row A"),
        (ESCARGOT, {"max_events": 1000}, "capped", "capped at 1,000 events"),
    ],
)
def test_the_last_event_gives_the_outcome(puzzle, options, verdict, ending):
    result = trace(puzzle, **options)
    assert (result.verdict, result.events[-1].kind) == (verdict, "end")
    assert ending in str(result).splitlines()[-1]


@pytest.mark.slow
def test_a_capped_trace_is_the_start_of_the_whole():
    whole = trace(ESCARGOT).events
    first_guess = [event.kind for event in whole].index("guess")
    for cap in (1, 50, first_guess, first_guess + 1, 500):
        capped = trace(ESCARGOT, max_events=cap)
        assert capped.events[:-1] == whole[:cap]
        assert "capped" in str(capped)


def test_a_guess_names_its_rivals_and_their_true_numbers():
    for event, values in replayed(trace(HARD)):
        if event.kind == "guess" and event.because:
            fewest = min(len(candidates) for candidates in values.values() if len(candidates) > 1)
            tied = {square for square in values if len(values[square]) == fewest}
            total = sum(len(values[peer]) for peer in CLASSIC.peers[event.square])
            assert event.unit or tied == {event.square, *event.because}
            assert event.unit or "instead" in event.text or f"have {total} candidates" in event.text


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


@pytest.mark.slow
def test_traces_do_not_vary_with_the_hash_seed():
    program = f"from norvig.study import trace; print(trace({IMPOSSIBLE!r}).html())"

    def run(seed):
        environment = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONUTF8": "1"}
        return subprocess.check_output([sys.executable, "-c", program], env=environment)

    assert run("1") == run("2")


def test_a_time_limit_raises():
    with pytest.raises(TimeoutError, match="the time limit ran out"):
        trace(ESCARGOT, timeout=1e-9)
