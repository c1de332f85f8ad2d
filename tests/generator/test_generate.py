import random

import pytest
from samples import INKALA, WINDOKU

import norvig
from norvig import Geometry, engines
from norvig.generator import grids, jigsaws, redigging, sampling
from norvig.generator.digging import Plan, count_clues, dig_alone
from norvig.generator.request import make_request
from norvig.generator.symmetry import orbits
from norvig.runtime.timelimit import TimeLimit

needs_kernel = pytest.mark.skipif(not engines.is_installed("native"), reason="no kernel")

IMAGES = {
    "none": lambda rows: rows,
    "rotate180": lambda rows: [row[::-1] for row in rows[::-1]],
    "rotate90": lambda rows: [list(row) for row in zip(*rows[::-1], strict=True)],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "diagonal": lambda rows: [list(row) for row in zip(*rows, strict=True)],
}

DIAGONAL = Geometry(variant="diagonal")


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
@pytest.mark.slow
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
        *map(Geometry, (4, 5, 6, 7, 10)),
        Geometry(variant="diagonal"),
        Geometry(variant="latin"),
        WINDOKU,
    ],
    ids=lambda geometry: geometry.tags[:16],
)
def test_other_geometries(geometry):
    puzzle = norvig.generate(seed=5, geometry=geometry)
    assert is_proper(puzzle) and puzzle.geometry == geometry


@pytest.mark.parametrize("size", [4, 5, 6, 8])
def test_each_jigsaw_has_new_regions(size):
    puzzles = [
        norvig.generate(seed=6, index=n, geometry=Geometry(size), jigsaw=True) for n in range(2)
    ]
    assert all(map(is_proper, puzzles))
    assert puzzles[0].geometry.regions != puzzles[1].geometry.regions


def test_a_large_jigsaw_is_reshaped_around_its_filling(monkeypatch):
    monkeypatch.setattr(jigsaws, "_RESHAPINGS", 3)
    grid = jigsaws.full_jigsaw(Geometry(11), random.Random(1))
    strips, _ = jigsaws._first_regions(Geometry(11), random.Random(1), TimeLimit(), "auto")
    assert all(grid.cells) and not grid.conflicts()
    assert grid.geometry != Geometry(11, regions=strips)


def test_a_large_grid_can_be_easy():
    puzzle = norvig.generate(seed=1, geometry=Geometry(12), difficulty="easy")
    assert norvig.rate(puzzle).level == "easy"


@pytest.mark.parametrize(
    "options", [{"difficulty": "medium"}, {"clues": (28, 32), "symmetry": "mirror"}]
)
def test_the_engine_does_not_change_the_puzzle(engine, options):
    expected = norvig.generate(seed=7, index=3, engine="python", **options)
    assert norvig.generate(seed=7, index=3, engine=engine, **options) == expected


def test_digging_never_takes_an_orbit_that_would_pass_the_floor():
    grid, order = grids.full_grid(Geometry(), random.Random(1)), orbits("rotate90", 9)
    assert count_clues(dig_alone(Plan(grid, order, floor=70), TimeLimit())) == 81 - 4 - 4 - 1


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
        (
            {"difficulty": "medium", "geometry": Geometry(4, variant="latin")},
            "all of them are easy",
        ),
        ({"difficulty": "extreme", "geometry": Geometry(6)}, "this small"),
        ({"rating": (12, 13)}, "no known puzzle"),
        ({"technique": "X-wing", "difficulty": "easy"}, "X-wing rates 3.2, which is not"),
        ({"technique": "Nishio", "rating": 7}, "Nishio rates 7.5 or more"),
        ({"technique": "pointing", "geometry": Geometry(5)}, "needs boxes"),
        ({"technique": "direct claiming"}, "always a direct pointing"),
        ({"technique": "swordfsh"}, "did you mean swordfish"),
        ({"technique": "bug"}, "did you mean BUG type 1, BUG type 2, BUG type 3 or BUG type 4"),
        ({"technique": "guessing"}, "choose from last square, hidden single, "),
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


@pytest.fixture
def few_attempts(monkeypatch):
    """Sampling gives up after two attempts, and leaves the request to the directed search."""
    monkeypatch.setattr(sampling, "most_attempts", lambda request: 2)


@pytest.mark.parametrize("options", [{"difficulty": "hard"}, {"technique": "jellyfish"}])
def test_the_rest_fails_after_a_bounded_effort(few_attempts, monkeypatch, options):
    monkeypatch.setattr(redigging, "most_grids", lambda request: 1)
    with pytest.raises(ValueError, match="rare or do not exist"):
        norvig.generate(seed=1, clues=75, **options)


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("options", [{"geometry": DIAGONAL}, {"jigsaw": True}], ids=["X", "jigsaw"])
def test_a_9x9_variant_gets_clues_back_until_it_is_easy_enough(few_attempts, level, options):
    puzzle = norvig.generate(seed=1, difficulty=level, symmetry="rotate180", **options)
    assert norvig.rate(puzzle).level == level
    assert list(map(bool, puzzle.cells)) == list(map(bool, reversed(puzzle.cells)))


def test_a_search_reaches_a_level_above_what_sampling_gave(few_attempts):
    puzzle = norvig.generate(seed=1, geometry=Geometry(6), difficulty="hard")
    assert norvig.rate(puzzle).level == "hard"


def test_redigging_builds_on_the_nearest_puzzle_so_far(monkeypatch):
    starts, dig = [], redigging.dig
    monkeypatch.setattr(redigging, "dig", lambda *args: starts.append(args[0].start) or dig(*args))
    request = make_request(difficulty="fiendish", geometry=Geometry(6))
    plan = sampling.make_plan(request, 1, 0, 0, TimeLimit())
    walk = list(redigging._walk(request, plan, random.Random(1), TimeLimit()))
    assert len({rating.value for _, rating in walk}) > 1
    for step in range(1, len(walk)):
        hardest, _ = max(reversed(walk[:step]), key=lambda pair: pair[1].value)
        pairs = zip(hardest.cells, starts[step].cells, strict=True)
        assert all(clue in (0, kept) for clue, kept in pairs)


def test_giving_up_a_dig_early_loses_no_easy_puzzle():
    geometry, stopped = Geometry(6, variant="diagonal"), 0
    request = make_request(difficulty="medium", symmetry="mirror", geometry=geometry)
    for attempt in range(20):
        plan = sampling.make_plan(request, 1, 0, attempt, TimeLimit())
        early = dig_alone(
            plan, TimeLimit(), "python", lambda p: sampling._is_above_medium(p, TimeLimit())
        )
        if early != (whole := dig_alone(plan, TimeLimit())):
            stopped += 1
            assert norvig.rating.rate_unique(whole, ceiling=2.5).is_bound
    assert stopped


@pytest.mark.parametrize(
    "typed, technique",
    [
        ("LAST SQUARE", "last square"),
        ("naked-pair", "naked pair"),
        ("Square forcing chains", "square forcing chains"),
        ("unit forcing chains", "unit forcing chains"),  # its values are the same
        ("xy wing", "XY-wing"),
        ("forcing x-chain", "forcing X-chain"),
    ],
)
def test_the_hardest_step_is_the_technique_asked_for(typed, technique):
    assert norvig.rate(norvig.generate(seed=1, technique=typed)).technique == technique


@pytest.mark.slow
def test_a_technique_goes_with_a_rating_a_geometry_and_clues():
    options = {"rating": 7.2, "geometry": Geometry(6, variant="diagonal"), "clues": 8}
    puzzle = norvig.generate(seed=3, technique="forcing chain", **options)
    assert (
        norvig.rate(puzzle) == norvig.Rating(7.2, False, "forcing chain")
        and count_clues(puzzle) == 8
    )


@needs_kernel
@pytest.mark.slow
def test_a_local_search_gains_rating_above_the_ladder(monkeypatch):
    """A whole search takes some seconds, so this one starts from a puzzle that is rated 9.4."""
    start = norvig.parse(
        "4..6.1.........9...72....5..2..6............86..9...34.4...57..3...1.......8....3"
    )
    monkeypatch.setattr("norvig.generator.search.dig", lambda *arguments: start)
    puzzle = norvig.generate(seed=1, rating=(9.5, 9.6))
    assert norvig.rate(puzzle, exact=True).value in (9.5, 9.6)


@needs_kernel
@pytest.mark.parametrize(
    "options", [{"rating": 10.7, "clues": 21}, {"technique": "nested contradiction chains"}]
)
def test_a_local_search_judges_by_the_exact_rating(monkeypatch, options):
    monkeypatch.setattr("norvig.generator.search.dig", lambda *arguments: norvig.parse(INKALA))
    assert str(norvig.generate(seed=1, **options)) == INKALA


@needs_kernel
@pytest.mark.slow
def test_a_local_search_that_finds_nothing_ends(monkeypatch):
    monkeypatch.setattr("norvig.generator.search.STARTS", 2)
    monkeypatch.setattr("norvig.generator.search.PATIENCE", 2)
    with pytest.raises(ValueError, match="a long search reached no such puzzle"):
        norvig.generate(seed=1, rating=11.5, symmetry="rotate180")


def test_numpy_numbers_do_as_well_as_pythons():
    np = pytest.importorskip("numpy")
    expected = norvig.generate(seed=8, index=2, clues=(30, 34), rating=(1.2, 2.3))
    seed, index, rating = np.int64(8), np.uint8(2), np.array([1.2, 2.3], dtype=np.float32)
    for clues in np.array([30, 34]), (np.int32(30), np.int64(34)):
        assert norvig.generate(seed=seed, index=index, clues=clues, rating=rating) == expected
    assert count_clues(norvig.generate(seed=seed, clues=np.int64(30))) == 30


def test_extreme_says_that_it_needs_the_kernel(without_extras):
    with pytest.raises(RuntimeError, match="need the kernel"):
        norvig.generate(difficulty="extreme")


@pytest.mark.parametrize(
    "options",
    [
        {"geometry": Geometry(25)},
        {"geometry": Geometry(25), "jigsaw": True},
        {"technique": "jellyfish"},
        pytest.param({"rating": (11.8, 11.9)}, marks=needs_kernel),
    ],
    ids=["large", "jigsaw", "technique", "nested"],
)
def test_a_time_limit(options):
    with pytest.raises(TimeoutError):
        norvig.generate(seed=1, timeout=0.002, **options)


def test_filling_a_grid_and_drawing_regions_look_at_the_clock():
    with pytest.raises(TimeoutError):
        grids.full_grid(Geometry(12), random.Random(1), time_limit=TimeLimit(0))
    with pytest.raises(TimeoutError):
        jigsaws._traded(
            list(Geometry(6).blocks), bytes(36), random.Random(1), time_limit=TimeLimit(0)
        )
