import random

import pytest
from samples import WINDOKU

import norvig
from norvig import Geometry, engines
from norvig.generator import attempts
from norvig.generator.digging import count_clues

needs_kernel = pytest.mark.skipif(not engines.is_installed("native"), reason="no kernel")

IMAGES = {
    "none": lambda rows: rows,
    "rotate180": lambda rows: [row[::-1] for row in rows[::-1]],
    "rotate90": lambda rows: [list(row) for row in zip(*rows[::-1], strict=True)],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "diagonal": lambda rows: [list(row) for row in zip(*rows, strict=True)],
}


def is_proper(puzzle):
    return norvig.count(puzzle, limit=2, engine="python") == 1


@pytest.mark.parametrize("symmetry", IMAGES)
def test_puzzles_are_symmetric_and_minimal_within_their_symmetry(symmetry):
    puzzle, image = norvig.generate(seed=1, difficulty="any", symmetry=symmetry), IMAGES[symmetry]
    pattern = [[bool(cell) for cell in row] for row in puzzle.rows()]
    assert is_proper(puzzle) and image(pattern) == pattern
    for square in (n for n, cell in enumerate(puzzle.cells) if cell):
        rows = puzzle.rows()
        for _ in range(4):
            rows[square // 9][square % 9] = 0
            rows = image(rows)
        assert norvig.count(rows, limit=2) == 2


@pytest.mark.parametrize("level", ["easy", "medium", "tricky", "hard", "fiendish"])
def test_a_puzzle_is_of_the_level_asked_for(level):
    puzzle = norvig.generate(seed=2, difficulty=level)
    assert is_proper(puzzle) and norvig.rate(puzzle).level == level


@needs_kernel
def test_extreme():
    puzzle = norvig.generate(seed=1, difficulty="extreme", symmetry="rotate180")
    assert is_proper(puzzle) and norvig.rate(puzzle).value >= 9


def test_the_default_is_hard():
    assert norvig.generate(seed=3) == norvig.generate(seed=3, difficulty="hard")


def test_a_range_of_ratings():
    assert 4.2 <= norvig.rate(norvig.generate(seed=1, rating=(4.2, 4.4))).value <= 4.4


@pytest.mark.parametrize("clues", [pytest.param(20, marks=needs_kernel), 24, 35, 80])
def test_a_number_of_clues(clues):
    puzzle = norvig.generate(seed=4, clues=clues)
    assert is_proper(puzzle) and count_clues(puzzle) == clues


@pytest.mark.parametrize(
    "geometry",
    [
        *map(Geometry, (4, 5, 6, 7, 12)),
        Geometry(variant="diagonal"),
        Geometry(variant="latin"),
        WINDOKU,
    ],
    ids=lambda geometry: geometry.tags[:16],
)
def test_other_geometries(geometry):
    puzzle = norvig.generate(seed=5, geometry=geometry)
    assert is_proper(puzzle) and puzzle.geometry == geometry


@pytest.mark.parametrize("size", [4, 5, 6, 9, 10])
def test_each_jigsaw_has_new_regions(size):
    puzzles = [
        norvig.generate(seed=6, index=n, geometry=Geometry(size), jigsaw=True)
        for n in range(3 if size < 9 else 2)
    ]
    assert all(map(is_proper, puzzles))
    assert len({puzzle.geometry.regions for puzzle in puzzles}) > 1


def test_a_large_grid_can_be_easy():
    puzzle = norvig.generate(seed=1, geometry=Geometry(12), difficulty="easy")
    assert norvig.rate(puzzle).level == "easy"


@pytest.mark.parametrize(
    "options", [{"difficulty": "medium"}, {"clues": (28, 32), "symmetry": "mirror"}]
)
def test_the_engine_does_not_change_the_puzzle(engine, options):
    expected = norvig.generate(seed=7, index=3, engine="python", **options)
    assert norvig.generate(seed=7, index=3, engine=engine, **options) == expected


def test_seeds_and_indexes_differ_and_the_global_generator_is_left_alone():
    state = random.getstate()
    puzzles = [norvig.generate(seed=s, index=i, clues=50) for s in (1, 2, None) for i in (0, 1)]
    assert len({norvig.solve(puzzle) for puzzle in puzzles}) == 6
    assert random.getstate() == state


@pytest.mark.parametrize(
    "options, reason",
    [
        ({"clues": 16}, "at least 17 clues"),
        ({"clues": 30.5}, "whole numbers"),
        ({"index": -1}, "index"),
        ({"clues": 81}, "at most 80"),
        ({"clues": 30, "symmetry": "rotate90"}, "29 is possible"),
        ({"difficulty": "extreme", "geometry": Geometry(4)}, "singles solve every 4x4"),
        ({"rating": (10.5, 11)}, "cannot certify"),
        ({"rating": 3.1}, "no technique"),
        ({"rating": (5, 4)}, "low to high"),
        ({"rating": 3, "difficulty": "easy"}, "not for both"),
        ({"difficulty": "evil"}, "unknown difficulty"),
        ({"symmetry": "spiral"}, "unknown symmetry"),
    ],
)
def test_what_is_known_to_be_impossible_fails_at_once(options, reason):
    with pytest.raises(ValueError, match=reason):
        norvig.generate(**options)


def test_the_rest_fails_after_a_bounded_effort(monkeypatch):
    monkeypatch.setattr(attempts, "most_attempts", lambda request: 20)
    with pytest.raises(ValueError, match="none of 20 attempts"):
        norvig.generate(seed=1, clues=75, difficulty="hard")


def test_extreme_says_that_it_needs_the_kernel(without_extras):
    with pytest.raises(RuntimeError, match="need the kernel"):
        norvig.generate(difficulty="extreme")


def test_a_time_limit():
    with pytest.raises(TimeoutError):
        norvig.generate(geometry=Geometry(16), timeout=0.01)
