"""Making killers, and puzzles under the other rules."""

from collections import Counter
from itertools import islice

import pytest

import norvig
from norvig import Geometry, engines
from norvig.solver import Solver
from norvig.variants.regions import is_connected

needs_c = pytest.mark.skipif(not engines.is_installed("native"), reason="the C was not built")


def needs_no_guess(puzzle):
    return set(map(len, Solver(puzzle.geometry).parse_grid(puzzle).values())) == {1}


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 6, 9, pytest.param(16, marks=needs_c)])
def test_a_killer_is_what_a_newspaper_prints(size):
    sizes = Counter()
    for puzzle in islice(norvig.generate_all(seed=1, killer=True, geometry=Geometry(size)), 4):
        geometry = puzzle.geometry
        cages = [[geometry.index[square] for square in cage.squares] for cage in geometry.cages]
        assert not any(puzzle.cells) and norvig.count(puzzle, limit=2) == 1
        assert sorted(square for cage in cages for square in cage) == list(range(size * size))
        assert all(is_connected(cage, size) for cage in cages)
        sizes.update(map(len, cages))
    assert max(sizes) <= 5 and sizes[1] <= sizes.total() / 6


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"killer": True, "geometry": Geometry(6)},
        {"killer": True, "jigsaw": True, "geometry": Geometry(6, variant="diagonal")},
        {"jigsaw": True, "geometry": Geometry(7)},
        {"geometry": Geometry(6, variant="anti-knight")},
        {"geometry": Geometry(6, variant="anti-king,disjoint"), "symmetry": "rotate180"},
        {"geometry": Geometry(6, variant="non-consecutive")},
        {"geometry": Geometry(variant="non-consecutive"), "difficulty": "easy"},
        {"geometry": Geometry(6, cages="3:A1+B1/11:F5+F6")},
        {"geometry": Geometry(12), "symmetry": "mirror"},
    ],
)
def test_every_engine_makes_the_same_proper_puzzle(options):
    installed = filter(engines.is_installed, engines.NAMES[1:])
    [puzzle] = {norvig.generate(seed=2, engine=engine, **options) for engine in installed}
    assert norvig.count(puzzle, limit=2) == 1
    assert set(options["geometry"].variants) - set(puzzle.geometry.variants) <= set(
        Geometry(7).variants
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"killer": True}, {"geometry": Geometry(variant="non-consecutive")}]
)
def test_easy_means_that_propagation_solves_it(options):
    assert needs_no_guess(norvig.generate(seed=3, difficulty="easy", **options))


@pytest.mark.parametrize(
    "options, reason",
    [
        ({"killer": True, "difficulty": "hard"}, "a killer puzzle cannot be rated"),
        ({"geometry": Geometry(variant="non-consecutive"), "rating": 3}, "non-consecutive puzzle"),
        ({"killer": True, "clues": 20}, "no clues"),
        ({"killer": True, "geometry": Geometry(25)}, "up to 20x20"),
        ({"jigsaw": True, "geometry": Geometry(variant="disjoint")}, "need a grid with boxes"),
        ({"geometry": Geometry(4, variant="anti-king")}, "no 4x4 grid obeys"),
        ({"geometry": Geometry(6), "not_in": []}, "only classic"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        norvig.generate(**options)
