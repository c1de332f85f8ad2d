"""Every engine and every SIMD backend, against the same cases and against each other."""

from random import Random

import pytest
from samples import (
    CLASHING,
    EMPTY,
    HARD,
    HARD_SOLUTION,
    IMPOSSIBLE,
    SEVERAL,
    classic_lines,
    full_grids,
    pencilled,
    thinned,
)

import norvig
from norvig import Geometry, engines, parse
from norvig.errors import Unavailable
from norvig.records.chunk import Chunk
from norvig.records.results import TIMED_OUT
from norvig.verify import unsolved

BACKENDS = ["avx512", "avx2", "ssse3", "neon", "base"]


@pytest.fixture(params=["python", "sat", *BACKENDS])
def each(request):
    name = "native" if request.param in BACKENDS else request.param
    if not engines.is_installed(name):
        pytest.skip(f"the {name} engine is not installed")
    try:
        return type(engines.load(name))(*[request.param] * (name == "native"))
    except ValueError as error:
        pytest.skip(str(error))


def block(lines):
    return "".join(line + "\n" for line in lines).encode()


def spoiled(line, rng):
    """With a random digit somewhere, which may clash, or quietly leave no solution."""
    place = rng.randrange(81)
    return line[:place] + rng.choice("123456789") + line[place + 1 :]


@pytest.fixture(scope="module")
def random_cases():
    rng = Random(1)
    lines = [line for share in (0.1, 0.3, 0.4, 0.5) for line in classic_lines(15, 1, share)]
    lines += [spoiled(line, rng) for line in lines]
    counts = [norvig.count(line, limit=12, engine="python") for line in lines]
    assert {0, 1, 2, 12} <= set(counts)
    return lines, counts


@pytest.mark.parametrize(
    "grid, found",
    [(HARD, 1), (HARD_SOLUTION, 1), (SEVERAL, 7), (EMPTY, 7), (IMPOSSIBLE, 0), (CLASHING, 0)]
    + [(HARD_SOLUTION[1] + HARD_SOLUTION[0] + HARD_SOLUTION[2:], 0), ("1" * 81, 0)],
)
def test_known_grids(each, grid, found):
    answer = each.answer(parse(grid), 7, None)
    assert answer.found == found
    assert parse(grid).is_solved_by(answer.solution) if found else answer.solution is None


@pytest.mark.slow
def test_engines_agree_singly_and_in_bulk(each, random_cases):
    lines, counts = random_cases
    assert [each.answer(parse(line), 12, None).found for line in lines] == counts
    answers = each.answer_all(Chunk(block(lines)), 12, None)
    assert list(answers.counts) == counts
    for line, found, solution in zip(lines, counts, Chunk(answers.solutions), strict=True):
        assert not found or parse(line).is_solved_by(solution)


def test_pencil_marks_are_honoured(each):
    rng = Random(2)
    for share in (0.3, 0.45, 0.6, 0.65):
        puzzle = pencilled(parse(HARD_SOLUTION), share, rng)
        answer = each.answer(puzzle, 20, None)
        assert answer.found == norvig.count(puzzle, limit=20, engine="python")
        assert puzzle.is_solved_by(answer.solution)
    assert each.answer(parse("." * 9 + "123456789" * 80), 2, None).found == 0


@pytest.mark.slow
def test_a_time_limit_is_for_each_puzzle(each):
    counts = each.answer_all(Chunk(block([HARD, EMPTY, HARD])), 10**12, 0.3).counts
    assert list(counts) == [1, TIMED_OUT, 1]


@pytest.mark.parametrize("variant, count", [(None, 288), ("diagonal", 48), ("latin", 576)])
def test_counts_of_the_empty_4x4(engine, variant, count):
    geometry = Geometry(4, variant=variant)
    assert norvig.count("." * 16, limit=1000, geometry=geometry, engine=engine) == count


@pytest.mark.slow
def test_count_of_5x5_latin_squares(engine):
    """There are 161,280, which is 5! for each with its first row in order."""
    assert norvig.count("12345" + "." * 20, limit=10**6, engine=engine) * 120 == 161_280


def test_every_geometry(engine):
    rng = Random(3)
    for grid in full_grids():
        puzzle = thinned(grid, 0.55, rng)
        assert puzzle.is_solved_by(norvig.solve(puzzle, engine=engine))
        found = norvig.count(puzzle, limit=9, engine=engine)
        assert found == norvig.count(puzzle, limit=9, engine="python")


def test_a_missing_engine_says_how_to_get_it(without_extras):
    with pytest.raises(Unavailable, match="C compiler"):
        norvig.solve(HARD, engine="native")
    with pytest.raises(Unavailable, match=r"pip install -e '\.\[sat\]'"):
        norvig.solve(HARD, engine="sat")
    assert str(norvig.solve(HARD)) == HARD_SOLUTION
    assert "C compiler" in engines.advice(Geometry())
    assert "[sat]" in engines.advice(Geometry(16))


def test_the_public_counts(each, collections):
    for line in (collections / "counts.txt").read_text().split():
        grid, count, *solution = line.split(":")
        answer = each.answer(parse(grid), 1000, None)
        assert answer.found == int(count)
        assert count != "1" or [str(answer.solution)] == solution


@pytest.mark.parametrize(
    "name",
    [
        "easy50",
        "top95",
        "hardest",
        "top1465",
        "hardest1106",
        "hardest11plus",
        "clue17",
        "kaggle10k",
        "serg_multi",
    ],
)
def test_the_public_lists(each, collections, name):
    grids = (collections / f"{name}.txt").read_bytes()
    grids = grids if each.name == "native" else grids[: 82 * 20]
    answers = each.answer_all(Chunk(grids), 2, None)
    assert set(answers.counts) == {2 if name == "serg_multi" else 1}
    assert unsolved(Chunk(grids), answers.solutions) == []


def test_the_public_16x16_list(collections):
    results = list(norvig.solve_all(norvig.read(collections / "top44_16x16.txt")))
    assert [result.verdict for result in results] == ["unique"] * 44
    assert all(result.puzzle.is_solved_by(result.solution) for result in results)
