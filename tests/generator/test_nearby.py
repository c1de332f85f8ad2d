"""Searching near known puzzles: `generate --from`, and `from_` in the library."""

import csv
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from samples import INKALA

import norvig
from norvig import engines

pytestmark = pytest.mark.skipif(not engines.is_installed("native"), reason="slow with no kernel")

SOURCES = [str(puzzle) for puzzle in islice(norvig.read("tricky"), 3)]


@pytest.fixture
def known(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "known.txt").write_text("\n".join(["# by Ann", *SOURCES, ""]))
    return "known.txt"


def finds(count, sources=SOURCES, **options):
    return list(islice(norvig.generate_all(from_=sources, seed=1, **options), count))


def clues(puzzle):
    return 81 - puzzle.cells.count(0)


@pytest.mark.slow
def test_finds_are_proper_and_equivalent_to_no_source_or_other_find():
    first = finds(40, SOURCES[:1], difficulty="any")  # neighbours, which the next search will meet
    sources = [SOURCES[0], *(norvig.shuffle(find, seed=2) for find in first)]
    second = finds(60, sources, difficulty="any")
    assert {norvig.count(find, limit=2) for find in second} == {1}
    assert len(set(map(norvig.canonical, sources + second))) == len(sources) + 60


@pytest.mark.slow
def test_the_parent_is_the_source_that_a_find_is_nearest(known):
    by_source = {puzzle.source: puzzle for puzzle in norvig.read(known)}
    for find in finds(8, norvig.read(known)):
        shared = {
            source: sum(a == b != 0 for a, b in zip(puzzle.cells, find.cells, strict=True))
            for source, puzzle in by_source.items()
        }
        assert find.fields["parent"] == max(shared, key=shared.get)
    assert finds(1)[0].fields["parent"] in SOURCES


@pytest.mark.slow
def test_by_default_finds_are_about_as_hard_as_the_sources():
    lowest = min(norvig.rate(source).value for source in SOURCES)
    assert all(lowest <= norvig.rate(find).value <= 4.9 for find in finds(5))


def test_a_full_grid_gives_a_puzzle_with_that_solution():
    solution = norvig.solve(SOURCES[0])
    assert norvig.solve(finds(1, [solution], difficulty="any")[0]) == solution


@pytest.mark.slow
def test_a_very_hard_source_gives_a_very_hard_find():
    [find] = finds(1, [INKALA], rating=(10, 11.9))
    assert norvig.rate(find, exact=True).value >= 10


def test_the_other_options_apply():
    [find] = finds(1, symmetry="rotate180", clues=30, difficulty="easy")
    assert list(map(bool, find.cells)) == list(map(bool, reversed(find.cells)))
    assert (clues(find), norvig.rate(find).level) == (30, "easy")
    assert norvig.rate(finds(1, technique="naked pair")[0]).technique == "naked pair"


@pytest.mark.slow
def test_an_index_an_executor_and_the_command_agree(cli, known):
    expected = finds(5, norvig.read(known))
    assert norvig.generate(from_=SOURCES, seed=1, index=3) == expected[3]
    with ThreadPoolExecutor(3) as executor:
        assert finds(5, executor=executor) == expected
    for jobs in 1, 2:
        status, out, _ = cli("generate", "--from", known, "-n", 5, "--seed", 1, "--jobs", jobs)
        assert status == 0
        assert out.splitlines() == [f"{find}\t{find.fields['parent']}" for find in expected]


def test_a_table_has_the_rating_and_the_parent(cli, known):
    out = cli("generate", "--from", f"{known}:3", "--format", "csv", "--difficulty", "any").out
    [row] = csv.DictReader(out.splitlines())
    assert (row["parent"], row["rating"]) == ("known.txt:3", str(norvig.rate(row["puzzle"])))


def test_the_output_may_not_be_a_source(cli, known):
    status, _, err = cli("generate", "--from", "easy", "--from", "hard", known, "-o", known)
    assert status == 2 and "is also an input" in err
    assert list(map(str, norvig.read(known))) == SOURCES


@pytest.mark.parametrize(
    "line, status, cause", [("1" + "." * 80, 1, "solution"), ("1" + "." * 79, 2, "80 cells")]
)
def test_a_bad_source_is_reported_and_the_others_are_used(cli, line, status, cause):
    outcome = cli("generate", "--from", "-", "--seed", 1, stdin=f"{SOURCES[0]}\n{line}\n")
    assert outcome.status == status and outcome.out.endswith("\tstdin:1\n")
    assert any("stdin:2: " in said and cause in said for said in outcome.err.splitlines())


@pytest.mark.parametrize(
    "options, reason",
    [
        ({"from_": []}, "no puzzles"),
        ({"from_": ["1" + "." * 80]}, "solution"),
        ({"from_": ["1234" + "." * 12]}, "only classic"),
        ({"from_": SOURCES, "jigsaw": True}, "only classic"),
        ({"from_": ["12......." + "123456789" * 80]}, "pencil marks"),
    ],
)
def test_what_cannot_be_searched_from_is_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        norvig.generate(**options)


def test_a_search_in_vain_ends(monkeypatch):
    monkeypatch.setattr("norvig.generator.nearby.MOST_STEPS_IN_VAIN", 5)
    with pytest.raises(ValueError, match="reached no such puzzle"):
        finds(1, clues=17)


def test_a_timeout_leaves_the_old_file(cli, known, tmp_path):
    (tmp_path / "old.txt").write_text("kept\n")
    words = "--rating", "11.9", "--timeout", "0.05", "-o", "old.txt"
    status, _, err = cli("generate", "--from", known, "--jobs", 1, *words)
    assert status == 1 and "not made within" in err
    assert (tmp_path / "old.txt").read_text() == "kept\n"


def test_without_sources_it_is_the_seeds_run():
    run = norvig.generate_all(seed=1, clues=40)
    assert list(islice(run, 3)) == [norvig.generate(seed=1, index=n, clues=40) for n in range(3)]
