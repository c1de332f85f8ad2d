from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CLASHING, EASY, EASY_SOLUTION, HARD, IMPOSSIBLE, INKALA, SEVERAL, pencilled

import norvig
from norvig import engines

LOKI = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."
needs_kernel = pytest.mark.skipif(not engines.is_installed("native"), reason="no kernel")


@pytest.fixture(params=["base", "avx2", "avx512bw", "avx512"])
def kernel(request):
    paths = pytest.importorskip("norvig.engines._kernel", reason="no kernel").paths()
    if request.param not in paths:
        pytest.skip(f"this processor has no {request.param}")
    from norvig.engines.native import NativeEngine

    return NativeEngine(request.param)


def test_each_depth(engine):
    depths = [norvig.depth(p, engine=engine) for p in (EASY_SOLUTION, EASY, HARD, INKALA)]
    assert depths == [0, 0, 1, 2]


def test_trials_go_on_until_a_whole_pass_removes_nothing(engine):
    needs_two_passes = (
        ".1......5......7..5.2..9.1..4..1......6....9....8...7..8.45.........2.6.9....1..."
    )
    assert norvig.depth(needs_two_passes, engine=engine) == 1


def test_each_depth_on_each_vector_path(kernel):
    puzzles = map(norvig.parse, (EASY_SOLUTION, EASY, HARD, INKALA, LOKI))
    assert [kernel.depth(p, norvig.solve(p), None) for p in puzzles] == [0, 0, 1, 2, 3]


def test_the_kernel_agrees_with_python_on_clues_and_on_pencil_marks(kernel):
    rng, grid = Random(3), norvig.parse(EASY_SOLUTION)
    puzzles = [norvig.generate(seed=2, index=n, difficulty="any") for n in range(12)]
    marked = (pencilled(grid, 0.42, rng) for _ in range(60))
    puzzles += [puzzle for puzzle in marked if norvig.count(puzzle, limit=2) == 1][:12]
    depths = [norvig.depth(puzzle, engine="python") for puzzle in puzzles]
    assert [kernel.depth(p, norvig.solve(p), None) for p in puzzles] == depths
    assert {0, 1} <= set(depths[:12]) and {0, 1} <= set(depths[12:])


@settings(max_examples=20)
@given(st.sampled_from([EASY, HARD, INKALA]), st.integers(0, 2**32))
@needs_kernel
def test_a_shuffle_has_the_same_depth(puzzle, seed):
    assert norvig.depth(norvig.shuffle(puzzle, seed=seed)) == norvig.depth(puzzle)


def test_a_variant_is_measured_by_its_own_units():
    geometry = norvig.Geometry(6, variant="diagonal")
    puzzle = norvig.generate(seed=1, geometry=geometry)
    assert norvig.depth(puzzle) in (0, 1)
    with pytest.raises(ValueError, match="more than one solution"):
        norvig.depth(norvig.Puzzle(puzzle.cells, norvig.Geometry(6)))


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [(SEVERAL, "more than one"), (IMPOSSIBLE, "no solution"), (CLASHING, "clues clash")],
)
def test_an_improper_puzzle_has_no_depth(puzzle, cause):
    with pytest.raises(ValueError, match=cause):
        norvig.depth(puzzle)


def test_the_time_limit(kernel):
    loki = norvig.parse(LOKI)
    with pytest.raises(TimeoutError):
        kernel.depth(loki, norvig.solve(loki), 0)
    with pytest.raises(TimeoutError):
        norvig.depth(loki, engine="python", timeout=0.2)


@needs_kernel
def test_published_depths(collections):
    rows = [line.split() for line in (collections / "te_depth.txt").read_text().splitlines()]
    assert [norvig.depth(puzzle) for puzzle, _ in rows] == [int(depth) for _, depth in rows]
