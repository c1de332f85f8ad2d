"""The C boundary. CI also runs these under AddressSanitizer and UBSan."""

import _thread
import math
import threading
from array import array
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import CLASHING, EASY, EMPTY, HARD, HARD_SOLUTION, IMPOSSIBLE, INKALA, classic_lines

import norvig
from norvig.generator.grids import full_grid

kernel = pytest.importorskip("norvig.engines._kernel", reason="the kernel was not built")
pytestmark = pytest.mark.parametrize("backend", kernel.backends())

LINES = classic_lines(70, seed=4, share=0.42)


def solve(backend, lines, limit=2, seconds=math.inf):
    text = "".join(line + "\n" for line in lines).encode()
    return kernel.solve(backend, text, False, limit, seconds)


def counts(backend, lines, limit=2, seconds=math.inf):
    return list(array("q", solve(backend, lines, limit, seconds)[0]))


def solutions(backend, lines, limit=2):
    return solve(backend, lines, limit)[1].decode().split()


def mean_guesses(backend, lines):
    return solve(backend, lines)[2] / len(lines)


@pytest.fixture(scope="module")
def expected():
    return [norvig.count(line, limit=5, engine="python") for line in LINES]


def test_every_batch_size_around_the_lane_counts(backend, expected):
    for size in range(len(LINES)):
        assert counts(backend, LINES[:size], 5) == expected[:size]


def test_more_puzzles_than_a_lane_can_number(backend, expected):
    assert counts(backend, LINES * 250, 5) == expected * 250


@pytest.mark.parametrize("limit", [1, 2, 5])
def test_the_solution_shown_depends_on_neither_backend_nor_neighbours(backend, limit):
    lines = [*classic_lines(200, seed=6, share=0.25), *classic_lines(40, share=0.05), EMPTY]
    alone = [solutions("base", [line], limit)[0] for line in lines]
    assert solutions(backend, lines, limit) == alone


@pytest.mark.parametrize("name", ["hardest11plus", "top1465", "clue17", "serg_multi"])
def test_the_public_lists_get_the_same_solutions_as_in_reverse_on_base(backend, collections, name):
    lines = (collections / f"{name}.txt").read_text().split()
    assert solutions(backend, lines) == solutions("base", lines[::-1])[::-1]


@pytest.mark.parametrize("blank", ".0")
def test_each_lane_reads_and_writes_its_own_line(backend, blank):
    rng = Random(7)
    solved = [str(full_grid(norvig.Geometry(), rng)) for _ in range(81)]
    lines = [grid[:n] + blank + grid[n + 1 :] for n, grid in enumerate(solved)]
    assert solutions(backend, lines) == solved


def test_a_puzzle_with_no_solution_gets_an_empty_line(backend):
    assert solutions(backend, [CLASHING, HARD, IMPOSSIBLE]) == [EMPTY, HARD_SOLUTION, EMPTY]


def test_the_deepest_stacks(backend):
    assert counts(backend, [EMPTY] * 70, 2000) == [2000] * 70
    assert counts(backend, [EMPTY], 300_000) == [300_000]


def test_huge_limits(backend):
    assert counts(backend, [HARD], 2**63 - 1) == [1]
    assert counts(backend, [EMPTY] * 40, 2**63 - 1, seconds=0.01) == [-1] * 40
    with pytest.raises(ValueError):
        counts(backend, [HARD], 0)


@given(data=st.binary(max_size=400), marked=st.booleans())
def test_arbitrary_bytes_are_refused(backend, data, marked):
    with pytest.raises(ValueError):
        kernel.solve(backend, data + b"\xff\xff", marked, 2, 1)


def test_each_wrong_byte_is_refused(backend):
    for byte in set(range(256)) - set(b".0123456789"):
        with pytest.raises(ValueError):
            kernel.solve(backend, EMPTY[:80].encode() + bytes([byte]) + b"\n", False, 2, 1)


def test_a_wrong_byte_is_refused_in_each_place(backend):
    for place in range(82):
        line = bytearray(f"{EMPTY}\n".encode())
        line[place] = ord("x")
        with pytest.raises(ValueError):
            kernel.solve(backend, bytes(line), False, 2, 1)


@pytest.fixture(scope="module")
def marks_and_counts():
    rng, pairs = Random(5), []
    for _ in range(30):
        marks = [rng.getrandbits(9) | rng.getrandbits(9) & rng.getrandbits(9) for _ in range(81)]
        puzzle = norvig.Puzzle.from_marks(marks, norvig.Geometry())
        pairs.append((marks, norvig.count(puzzle, limit=3, engine="python")))
    return pairs


@pytest.mark.slow
def test_arbitrary_marks_are_answered(backend, marks_and_counts):
    for marks, count in marks_and_counts:
        found = kernel.solve(backend, array("H", marks).tobytes(), True, 3, math.inf)[0]
        assert list(array("q", found)) == [count]


def test_several_threads_at_once(backend, expected):
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda _: counts(backend, LINES * 10, 5), range(12)))
    assert results == [expected * 10] * 12


def test_ctrl_c_stops_a_search(backend):
    """The timer can only fire if the kernel has let go of the GIL."""
    threading.Timer(0.02, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        counts(backend, [EMPTY], 2**62)


def test_probing_is_the_same_on_every_backend_and_ranks_puzzles(backend):
    def resistance(backend):
        return [kernel.probe(backend, f"{line}\n".encode(), 3) for line in (EASY, INKALA, *LINES)]

    scores = resistance(backend)
    assert scores == resistance("base")
    assert scores[:2] == [0, 750]  # seeded extreme puzzles depend on these scores


def test_the_environment_forces_a_backend(backend, monkeypatch):
    from norvig.engines.native import NativeEngine

    monkeypatch.setenv("NORVIG_SIMD", backend)
    assert str(NativeEngine()) == f"native {backend}"
    monkeypatch.setenv("NORVIG_SIMD", "mmx")
    with pytest.raises(ValueError, match="this processor has"):
        NativeEngine()


def test_an_older_processor_gets_the_avx512_that_it_has(backend, monkeypatch):
    from norvig.engines.native import NativeEngine

    monkeypatch.setattr(kernel, "backends", lambda: ("avx512bw", backend))
    assert NativeEngine("avx512").backend == ("avx512" if backend == "avx512" else "avx512bw")


def test_the_impossible_grid_of_the_essay_has_no_long_tail(backend):
    assert mean_guesses(backend, [IMPOSSIBLE]) < 200


def test_the_hardest_of_the_public_lists_take_few_guesses(backend, collections):
    # Without the preference for lone candidates, they take over 50.
    assert mean_guesses(backend, (collections / "hardest11plus.txt").read_text().split()) < 42


def test_few_needless_branches_are_explored(backend):
    # These take 18.4 to 20.2, by backend. Without the queue they would take 20.1 to 22.6.
    assert mean_guesses(backend, classic_lines(200, seed=6, share=0.25) * 10) < 20.5


def test_plain_lines_are_counted_up_to_the_first_that_is_not(backend):
    text = f"x{HARD}\n{EMPTY}\n{HARD}.\n{HARD}\n".encode()
    assert [kernel.plain_lines(text, start) for start in (0, 1, 83, len(text))] == [0, 2, 1, 0]
    lines = [f"{'0' * zeros:1<81}\n".encode() for zeros in (0, 13, 14)]
    assert [kernel.plain_lines(line, 0) for line in lines] == [0, 0, 1]
    for start in (-1, len(text) + 1):
        with pytest.raises(ValueError):
            kernel.plain_lines(text, start)
