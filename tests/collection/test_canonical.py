from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import EASY, EASY_SOLUTION, EMPTY, HARD, WINDOKU, full_grids, pencilled, rngs, thinned

import norvig
from norvig import Geometry, Puzzle
from norvig.collection import canonical as module
from norvig.collection.canonical import minlex

# Each has a grid and its form, found by trying all 3,359,232 layouts.
DEGENERATE = Path(__file__).parent.parent / "data" / "minlex_degenerate.txt"
in_c = pytest.mark.skipif(not module.IS_BUILT, reason="the C was not built")


def pairs(path):
    return [tuple(map(norvig.parse, line.split())) for line in path.read_text().splitlines()]


@st.composite
def any_grids(draw):
    """Thinned solutions, and improper grids of few or many digits."""
    rng, share = draw(rngs), draw(st.sampled_from([0.03, 0.1, 0.3, 0.6, 0.9, 1]))
    if draw(st.booleans()):
        return thinned(norvig.shuffle(EASY_SOLUTION, seed=rng.getrandbits(32)), share, rng)
    digits = draw(st.sampled_from([1, 2, 9]))
    return Puzzle(bytes(rng.randint(1, digits) * (rng.random() < share) for _ in range(81)))


@in_c
def test_degenerate_grids():
    assert all(norvig.canonical(grid) == form for grid, form in pairs(DEGENERATE))


@pytest.mark.slow
def test_degenerate_grids_in_python(monkeypatch):
    monkeypatch.setattr(module, "IS_BUILT", False)
    assert all(norvig.canonical(grid) == form for grid, form in pairs(DEGENERATE)[::3])


@pytest.mark.slow
@in_c
@settings(max_examples=12)
@given(any_grids())
def test_c_agrees_with_python(grid):
    assert norvig.canonical(grid).cells == minlex(grid.cells)[0]


@pytest.mark.slow
@in_c
@settings(max_examples=200)
@given(any_grids(), st.integers(0, 2**32))
def test_every_shuffle_has_the_same_form_which_is_its_own_and_no_larger(grid, seed):
    form, shuffled = norvig.canonical(grid), norvig.shuffle(grid, seed=seed)
    assert norvig.canonical(shuffled) == form == norvig.canonical(form)
    assert form.cells <= shuffled.cells


@in_c
def test_grids_on_which_many_layouts_tie():
    rows = "".join(digit * 9 for digit in "123456789")
    assert str(norvig.canonical(EMPTY)) == EMPTY
    assert str(norvig.canonical(Puzzle.from_text(rows[::-1].encode()))) == rows
    assert str(norvig.canonical(EASY_SOLUTION)).startswith("12345678945")


@in_c
def test_the_c_refuses_what_is_not_lines():
    for text in (b"x", HARD.encode(), HARD.encode() + b".", HARD[:80].encode() + b":\n"):
        with pytest.raises(ValueError):
            module._minlex.minlex(text)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (norvig.parse(EASY, geometry=Geometry(variant="diagonal")), "diagonal"),
        (norvig.parse(EASY, geometry=WINDOKU), "extra units"),
        (full_grids()[-1], "jigsaw"),
        (pencilled(norvig.parse(EASY_SOLUTION), 0.5, Random(1)), "pencil marks"),
    ],
)
@pytest.mark.parametrize("function", [norvig.canonical, norvig.shuffle])
def test_other_kinds_are_refused_with_the_reason(function, puzzle, reason):
    with pytest.raises(ValueError, match=reason):
        function(puzzle)


def test_other_sizes_are_refused():
    with pytest.raises(ValueError, match="only the classic 9x9"):
        norvig.canonical("1234341221434321")


@in_c
def test_published_forms(collections):
    for grid, form in pairs(collections / "minlex.txt"):
        assert norvig.canonical(grid) == form == norvig.canonical(norvig.shuffle(grid, seed=1))
