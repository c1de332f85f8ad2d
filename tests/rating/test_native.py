"""The C finds just what the Python does, and is a good guest in the interpreter."""

import math
import signal
import subprocess
import sys
import threading
from array import array
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import INKALA, needs_nesting

from norvig import Puzzle, parse
from norvig.geometry import CLASSIC
from norvig.rating import chains, ladder, native
from norvig.rating.chains import forcing, nested
from norvig.rating.chains.searches import Search
from norvig.rating.grid import Grid
from norvig.rating.techniques import exclusion
from norvig.runtime.timelimit import TimeLimit

_search = pytest.importorskip("norvig.rating._search", reason="no kernel")

DATA = Path(__file__).parents[1] / "data"


def puzzles(path, low=0, high=math.inf):
    rows = map(str.split, path.read_text().splitlines())
    return [parse(row[0]) for row in rows if low <= float(row[1]) <= high]


def positions(puzzle):
    """The grid before each step of the exact path, with that step."""
    grid = Grid(puzzle)
    return ((grid, step) for step in ladder.Path(grid, exact=True))


def assert_same(grid, search):
    assert native.easiest(grid, search) == chains.easiest_in_python(grid, search), search


@pytest.mark.slow
def test_whole_paths_are_the_same_without_the_c(monkeypatch):
    some = puzzles(DATA / "rated_random.txt", 7.5)[::8]
    with_c = [list(ladder.Path(Grid(puzzle))) for puzzle in some]
    monkeypatch.setattr(native, "IS_BUILT", False)
    assert [list(ladder.Path(Grid(puzzle))) for puzzle in some] == with_c
    assert {step.search for path in with_c for step in path} == set(range(Search.DYNAMIC + 1))


@pytest.mark.slow
def test_aligned_exclusion_takes_the_same_team(monkeypatch):
    def firsts(grid):
        return next(exclusion.aligned_pairs(grid), 0), next(exclusion.aligned_triplets(grid), 0)

    some = puzzles(DATA / "rated_random.txt", 7.0)[:10]
    steps = (pair for puzzle in some for pair in positions(puzzle))
    grids = [grid.without([]) for grid, step in steps if step.value >= 4.2][::2]
    with_c = list(map(firsts, grids))
    monkeypatch.setattr(native, "IS_BUILT", False)
    assert list(map(firsts, grids)) == with_c
    assert all(map(any, zip(*with_c, strict=True))), "some grid should have each kind"


@pytest.mark.slow
def test_dynamic_plus_finds_the_same_argument():
    assert_same(Grid(parse(INKALA)), Search.DYNAMIC_PLUS)


@pytest.mark.slow
@pytest.mark.parametrize("search", nested.INNER_SEARCHES, ids=lambda search: search.name)
def test_python_retraces_a_nested_argument_to_the_same_length(search):
    """A whole search takes Python many seconds, so here it follows only the branches that won."""
    grid = Grid(parse(INKALA) if search == Search.DYNAMIC_PLUS else needs_nesting())
    argument = native.easiest(grid, search)
    trails = chains.retrace(grid, search, argument)
    assert any(trail.finds for trail in trails)
    assert forcing._length(trails, *argument.goals) == argument.length


@pytest.mark.slow
def test_python_retraces_arguments_that_use_each_pattern():
    patterns = set()
    for puzzle in parse(INKALA), *puzzles(DATA / "rated_nested.txt", 9.9):
        for grid, step in positions(puzzle):
            if step.search == Search.DYNAMIC_PLUS:
                trails = chains.retrace(grid, Search.DYNAMIC_PLUS, step.argument)
                assert forcing._length(trails, *step.argument.goals) == step.argument.length
                patterns |= {f.deduction.technique for t in trails for f in t.finds.values()}
    assert patterns == {"pointing", "claiming", "hidden pair", "naked pair", "X-wing"}


@pytest.mark.slow
@settings(max_examples=12)
@given(rng=st.randoms(use_true_random=True), search=st.sampled_from(Search))
def test_the_same_on_any_pencil_marks(rng, search):
    """Two solutions laid over each other with some noise: full of links, and often improper."""
    marks = []
    for square in range(81):
        row, column = divmod(square, 9)
        digit = (3 * row + row // 3 + column) % 9
        others = rng.sample(range(9), rng.choice([0, 2, 2, 3]))
        marks.append(sum({1 << other for other in (digit, *others)}))
    grid = Grid(Puzzle.from_marks(marks, CLASSIC))
    list(ladder.Path(grid, ceiling=2.3))  # the searches count on there being no singles
    assert_same(grid, search)


def test_the_same_at_every_level_on_public_lists(collections):
    """The last step of each search, in a puzzle that needs every level of nesting. It is slow."""
    steps = positions(puzzles(collections / "rated_top.txt", 11.7)[-1])
    last = {step.search: (grid.without([]), step) for grid, step in steps if step.argument}
    assert set(last) >= {search for search in Search if search > Search.DYNAMIC_PLUS}
    for search, (grid, step) in last.items():
        assert step.argument == chains.easiest_in_python(grid, Search(search))


@pytest.mark.slow
@settings(max_examples=30)
@given(rng=st.randoms(use_true_random=True), search=st.sampled_from(Search))
def test_marks_that_no_puzzle_has_give_an_answer_about_those_marks(rng, search):
    """It is mostly for the sanitizers: squares and units here may have no candidates, or one."""
    masks = [rng.getrandbits(9) & rng.getrandbits(9) & rng.choice([7, 511]) for _ in range(81)]
    marks = array("H", masks).tobytes()
    found = _search.easiest(_search.workspace(), marks, search, math.inf)
    for node in found[4] if found else ():
        square, digit = divmod(max(node, ~node), 9)
        assert masks[square] >> digit & 1
    assert all(masks[square] for square in _search.first_team(marks, rng.choice([2, 3])))


@pytest.mark.parametrize(
    "marks, search", [(bytes(161), 0), (b"\xff" * 162, 0), (bytes(162), 8), (bytes(162), -1)]
)
def test_bad_arguments_are_refused(marks, search):
    with pytest.raises(ValueError):
        _search.easiest(_search.workspace(), marks, search, 1.0)
    with pytest.raises(ValueError):
        _search.first_team(marks, 2 + search)


def test_a_search_stops_at_its_time_limit():
    with pytest.raises(TimeoutError):
        native.easiest(Grid(parse(INKALA), time_limit=TimeLimit(0)), Search.NESTED_DYNAMIC)


@pytest.mark.slow
def test_other_threads_run_during_a_search():
    """Threads are told not to take turns, so this one runs only if the search frees the GIL."""
    grid, ended = Grid(parse(INKALA)), []
    search = threading.Thread(target=lambda: ended.append(native.easiest(grid, max(Search))))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(60)
    try:
        search.start()
        assert not ended
    finally:
        sys.setswitchinterval(interval)
        search.join()
    assert ended


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="no timers")
def test_a_signal_is_handled_during_a_search():
    """Signals that wait for a call to end are merged, so a second one shows that they did not."""
    calls = []

    def interrupt(number, frame):
        calls.append((frame.f_code.co_name, frame.f_lasti))
        if calls[-1][0] == "easiest" and calls.count(calls[-1]) == 2:
            raise KeyboardInterrupt

    grid = Grid(parse(INKALA))
    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
    try:
        with pytest.raises(KeyboardInterrupt):
            native.easiest(grid, Search.NESTED_DYNAMIC)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of memory differs")
def test_peak_memory_on_public_lists(collections):
    hardest = islice(puzzles(collections / "rated_top.txt", 11.9), 3)
    code = (
        "import norvig, sys; [norvig.rate(puzzle, exact=True) for puzzle in sys.argv[1:]];"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    kilobytes = int(subprocess.check_output([sys.executable, "-c", code, *map(str, hardest)]))
    assert kilobytes < 200_000
