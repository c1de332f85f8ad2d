from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CLASHING, EASY, EASY_SOLUTION, HARD, IMPOSSIBLE, INKALA, SEVERAL, pencilled

import norvig
from norvig import engines

# Pencil marks, a row to a line: EASY_SOLUTION, with wrong candidates added at random.
DEPTH_THREE = (
    "1...56.891234.6.89...4...891..45678.12..5.7.9.2.4.6.8.1.34567.91234....9.2.45.7.."
    "..3.567..12...67...2...67.912.4....9..34.6..912..5.....23..6.89..345.78.12.4...8."
    "12.45.789...4..7.912.4...8912345.7.9.234.67...2.456.891...5...9....567.91234.67.."
    "12....78.1...5.78....4..7.9....56789123456..91.34..7...2.45...912.4.6.8.1.3..6789"
    "1..4..78.12.4.67.9....56..91.34..78.1...5.78912345..8..234..78912.4....91..45.78."
    "1..4..7.91..4..7.9..3.........4..78912...6.8....45..8.12.4..789....5.7..12..56..."
    "1.34..7891234.6...1..4..78.1.3.56789.234.67...23.567.912.456.8.1...56.89.234...8."
    "123..6.891.3.5..8..2.4.6789..345.78.1...5..8.12345...9.2.4.67..123.5.7891.3.567.."
    "1234.6..912.4567...2..5.78.12..5678.1234..78..2.4.67..12....7.91.3...7891.34....9"
)
needs_kernel = pytest.mark.skipif(not engines.is_installed("native"), reason="no kernel")


@pytest.fixture(params=["base", "neon", "ssse3", "avx2", "avx512bw", "avx512"])
def kernel(request):
    backends = pytest.importorskip("norvig.engines._kernel", reason="no kernel").backends()
    if request.param not in backends:
        pytest.skip(f"this processor has no {request.param}")
    from norvig.engines.native import NativeEngine

    return NativeEngine(request.param)


@pytest.mark.slow
def test_each_depth(engine):
    depths = [norvig.depth(p, engine=engine) for p in (EASY_SOLUTION, EASY, HARD, INKALA)]
    assert depths == [0, 0, 1, 2]


@pytest.mark.slow
def test_trials_go_on_until_a_whole_pass_removes_nothing(engine):
    needs_two_passes = (
        ".1......5......7..5.2..9.1..4..1......6....9....8...7..8.45.........2.6.9....1..."
    )
    assert norvig.depth(needs_two_passes, engine=engine) == 1


@pytest.mark.slow
def test_each_depth_on_each_vector_path(kernel):
    puzzles = map(norvig.parse, (EASY_SOLUTION, EASY, HARD, INKALA, DEPTH_THREE))
    assert [kernel.depth(p, norvig.solve(p), None) for p in puzzles] == [0, 0, 1, 2, 3]


@pytest.mark.slow
def test_the_kernel_agrees_with_python_on_clues_and_on_pencil_marks(kernel):
    rng, grid = Random(3), norvig.parse(EASY_SOLUTION)
    puzzles = [norvig.generate(seed=2, index=n, difficulty="any") for n in range(12)]
    marked = (pencilled(grid, 0.42, rng) for _ in range(60))
    puzzles += [puzzle for puzzle in marked if norvig.count(puzzle, limit=2) == 1][:12]
    depths = [norvig.depth(puzzle, engine="python") for puzzle in puzzles]
    assert [kernel.depth(p, norvig.solve(p), None) for p in puzzles] == depths
    assert {0, 1} <= set(depths[:12]) and {0, 1} <= set(depths[12:])


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_time_limit(kernel):
    deep = norvig.parse(DEPTH_THREE)
    with pytest.raises(TimeoutError):
        kernel.depth(deep, norvig.solve(deep), 0)
    with pytest.raises(TimeoutError):
        norvig.depth(deep, engine="python", timeout=0.2)


@needs_kernel
def test_published_depths(collections):
    rows = [line.split() for line in (collections / "te_depth.txt").read_text().splitlines()]
    assert [norvig.depth(puzzle) for puzzle, _ in rows] == [int(depth) for _, depth in rows]
