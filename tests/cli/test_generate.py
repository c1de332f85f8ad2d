import json

import pytest

import norvig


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
    monkeypatch.setattr("norvig.generator._MOST_REPEATS", 3)
    status, out, err = cli(
        "generate", "-n", 5000, "--size", 4, "--clues", 15, "--seed", 1, "--jobs", 1
    )
    assert status == 2 and "ran out" in err
    assert 0 < len(set(out.splitlines())) == len(out.splitlines()) < 5000
