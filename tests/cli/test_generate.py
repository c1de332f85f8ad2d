import json

import pytest
from samples import INKALA

import norvig
from norvig import engines
from norvig.generator.judging import Made


def test_a_run_is_the_library_puzzles_of_its_seed(cli):
    out = cli("generate", "-n", 20, "--seed", 9, "--clues", "30-40").out
    assert out.split() == [str(norvig.generate(seed=9, index=n, clues=(30, 40))) for n in range(20)]


def test_the_seed_is_reported_and_repeats_the_run(cli):
    first, second = (cli("generate", "--clues", 40) for _ in range(2))
    assert first.out != second.out
    assert cli("generate", "--clues", 40, "--seed", first.err.split()[1]).out == first.out


def test_json_is_ready_to_use(cli):
    [made] = json.loads(cli("generate", "--seed", 1, "--format", "json").out)
    assert made["solution"] == norvig.solve(made["puzzle"]).rows()
    assert (made["rating"], made["level"]) == (norvig.rate(made["puzzle"]).value, "hard")
    assert made["clues"] == 81 - sum(row.count(0) for row in made["puzzle"])


@pytest.mark.parametrize("form", ["line", "grid", "json", "jsonl", "csv"])
@pytest.mark.parametrize(
    "options", ["--variant jigsaw --size 6", "--size 5", "--box 3x2 --variant diagonal"]
)
def test_generate_pipes_into_solve(cli, form, options):
    made = cli("generate", "-n", 2, "--seed", 1, "--format", form, *options.split())
    assert "2 puzzles: 2 unique" in cli("solve", stdin=made.out).err


def test_a_tiny_size_runs_out_and_says_so(cli, monkeypatch):
    monkeypatch.setattr("norvig.generator.runs._MOST_REPEATS", 3)
    status, out, err = cli(
        "generate", "-n", 5000, "--size", 4, "--clues", 15, "--seed", 1, "--jobs", 1
    )
    assert status == 2 and "ran out" in err
    assert 0 < len(set(out.splitlines())) == len(out.splitlines()) < 5000


def test_a_technique_is_named_as_rate_prints_it(cli):
    made = cli("generate", "--technique", "Naked Pair", "--seed", 1).out
    assert cli("rate", stdin=made).out.endswith(" 3.0 tricky naked pair\n")
    status, _, err = cli("generate", "--technique", "hiden pair")
    assert status == 2 and "did you mean hidden pair" in err


@pytest.mark.parametrize("form", ["csv", "html"])
def test_the_time_limit_covers_the_rating_and_the_puzzle_is_kept(cli, monkeypatch, form):
    def slowly(puzzle, *, timeout, **options):
        assert timeout < 60
        raise TimeoutError

    monkeypatch.setattr("norvig.generator.judging.rate_unique", slowly)
    words = ["--difficulty", "any", "--seed", "1", "--timeout", "60", "--format"]
    status, out, err = cli("generate", *words, form)
    assert status == 1 and "puzzle 1 was made, but not rated within 60" in err
    puzzle = norvig.generate(seed=1, difficulty="any")
    assert f"{puzzle},{norvig.solve(puzzle)},,False,," in out if form == "csv" else "unrated" in out


@pytest.mark.skipif(not engines.is_installed("native"), reason="no kernel")
def test_a_rating_that_was_asked_for_is_written_exactly(cli, monkeypatch):
    made = Made(norvig.parse(INKALA), norvig.solve(INKALA), None)
    monkeypatch.setattr("norvig.generator.runs.by_local_search", lambda *arguments: made)
    record = json.loads(cli("generate", "--rating", "9+", "--format", "jsonl").out)
    assert (record["rating"], record["rating_is_bound"]) == (10.7, False)


def test_not_in_leaves_out_the_equivalents_of_known_puzzles(cli, tmp_path):
    options = "generate", "--seed", 1, "--difficulty", "any"
    first = cli(*options, "-n", 4).out.splitlines()
    known = tmp_path / "known.txt"
    known.write_text("".join(f"{norvig.shuffle(line, seed=1)}\n" for line in first[:2]))
    assert cli(*options, "-n", 2, "--not-in", known).out.splitlines() == first[2:]
    assert str(norvig.generate(seed=1, difficulty="any", not_in=norvig.read(known))) == first[2]
    assert cli(*options, "--not-in", known, "-o", known).status == 2


@pytest.mark.slow
def test_a_search_goes_on_from_its_finds_which_have_ep_and_ed(cli, tmp_path):
    old, new = tmp_path / "old.csv", tmp_path / "new.csv"
    options = "generate", "-n", 2, "--seed", 1, "--rating", "7+", "--from", "hard:2"
    assert cli(*options, "-o", old).status == cli(*options, "--not-in", old, "-o", new).status == 0
    finds = [*norvig.read(old), *norvig.read(new)]
    assert len(set(map(norvig.canonical, finds))) == 4
    for find in finds:
        rating = norvig.rate(find)
        assert (float(find.fields["ep"]), float(find.fields["ed"])) == (rating.ep, rating.ed)


def test_a_picture_holds_one_puzzle(cli, tmp_path):
    assert cli("generate", "--variant", "killer", "--size", 4, "--format", "svg").status == 0
    assert ".html" in cli("generate", "-n", 2, "-o", tmp_path / "two.svg").err
