import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import HARD, full_grids, rngs, thinned

import norvig

BOXED = [
    grid
    for grid in full_grids()
    if not grid.geometry.variant and not grid.geometry.extra_units and grid.geometry.size <= 12
]


@pytest.mark.slow
@given(st.sampled_from(BOXED), rngs)
def test_a_shuffle_keeps_the_rules_and_the_number_of_solutions(grid, rng):
    puzzle, seed = thinned(grid, 0.55, rng), rng.getrandbits(32)
    shuffled = norvig.shuffle(puzzle, seed=seed)
    assert shuffled.is_solved_by(norvig.shuffle(grid, seed=seed))
    assert norvig.count(shuffled, limit=20) == norvig.count(puzzle, limit=20)


def test_a_seed_gives_the_same_shuffle_and_others_differ():
    assert norvig.shuffle(HARD, seed=1) == norvig.shuffle(HARD, seed=1)
    assert len({norvig.shuffle(HARD, seed=seed) for seed in range(50)}) == 50
    assert norvig.shuffle(HARD) != norvig.shuffle(HARD)


def test_every_change_is_used():
    """Two clues side by side reach every square, every name, and both directions."""
    shuffles = [norvig.shuffle("12" + "." * 79, seed=seed).cells for seed in range(600)]
    places = [[square for square, cell in enumerate(cells) if cell] for cells in shuffles]
    assert {square for pair in places for square in pair} == set(range(81))
    assert {second - first for first, second in places} == {1, 2, 9, 18}
    assert set(b"".join(shuffles)) == set(range(10))
