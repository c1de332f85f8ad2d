"""The check of a whole chunk agrees with the plain check of one puzzle."""

from hypothesis import given
from hypothesis import strategies as st
from samples import full_grids, pencilled, rngs, thinned

from norvig import verify
from norvig.records.chunk import Chunk


def spoiled(grid, rng):
    """The grid with up to two squares changed or erased."""
    cells = bytearray(grid.cells)
    for _ in range(rng.randrange(3)):
        cells[rng.randrange(len(cells))] = rng.randrange(grid.geometry.size + 1)
    return grid.with_cells(bytes(cells))


@given(st.sampled_from(full_grids()), st.sampled_from([thinned, pencilled]), rngs)
def test_wrong_answers(grid, make, rng):
    puzzles = [make(spoiled(grid, rng) if make is thinned else grid, 0.5, rng) for _ in range(6)]
    answers = [spoiled(grid, rng) for _ in puzzles]
    expected = [n for n, puzzle in enumerate(puzzles) if not puzzle.is_solved_by(answers[n])]
    assert verify.unsolved(Chunk.of(puzzles), Chunk.of(answers).cells) == expected


@given(st.sampled_from(full_grids()), rngs)
def test_clashes(grid, rng):
    puzzles = [spoiled(thinned(grid, 0.7, rng), rng) for _ in range(6)]
    expected = [n for n, puzzle in enumerate(puzzles) if puzzle.conflicts()]
    assert verify.clashing(Chunk.of(puzzles)) == expected
