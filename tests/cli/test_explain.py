import json
import re

import pytest
from samples import INKALA, needs_nesting

import norvig
from norvig.rating import native

HARD = "...3......3..72..8.7..9...3.9.5.8..18.....9..1....9.4772....3.5...7.....5.61....."


def test_runs_of_singles_are_folded_without_losing_any(cli):
    status, out, _ = cli("explain", HARD)
    assert status == 0 and re.search(r"^1\.\d  \d+ singles: E6=7, ", out, re.MULTILINE)
    assert re.search(r"^7\.1  Forcing chain: .*\n +If [A-I]\d is \d,\n +then ", out, re.MULTILINE)
    alone = len(re.findall(r"(single|Last square|Direct .*): ", out))
    assert len(re.findall(r"[A-I]\d=\d", out)) + alone == HARD.count(".")


def test_verbose_unfolds_them(cli):
    out = cli("explain", HARD, "-v").out
    assert "singles" not in out
    assert len(re.findall(r"(single|Last square|Direct .*): ", out)) == HARD.count(".")


def test_a_hint_is_the_next_step_alone(cli):
    assert cli("explain", HARD, "--hint").out.splitlines()[1:] == [
        "1.2  Hidden single: in box 5, only E6 can hold 7",
        HARD[:41] + "7" + HARD[42:],
    ]
    assert "only r5c6 can hold 7" in cli("explain", HARD, "--hint", "--notation", "r1c1").out


@pytest.mark.parametrize(
    ("puzzle", "status", "verdict", "headings"),
    [
        ("7" + HARD[1:], 1, "invalid", ["Clash", "Clash"]),
        ("4" + HARD[1:], 1, "unsolvable", ["No solution", "To fix it"]),
        ("...." + HARD[4:], 1, "multiple", ["Several solutions", "To fix it"]),
    ],
)
def test_an_improper_puzzle_is_diagnosed_even_for_a_hint(cli, puzzle, status, verdict, headings):
    outcome = cli("explain", puzzle, "--hint")
    assert [line.split(":")[0] for line in outcome.out.splitlines()[1:]] == headings
    assert outcome.status == status
    assert json.loads(cli("explain", puzzle, "--format", "jsonl").out)["verdict"] == verdict


def test_json_gives_every_step_as_data(cli):
    [record] = json.loads(cli("explain", HARD, "--format", "json").out)
    assert sum(len(step["placed"]) for step in record["steps"]) == HARD.count(".")
    step = next(step for step in record["steps"] if step["technique"] == "forcing chain")
    [[first, *_, last]], [removed] = step["chains"], step["removed"]
    assert first == removed | {"holds": True, "reason": ""}
    assert last == removed | {"holds": False, "reason": ""}


def test_each_puzzle_of_a_file_has_a_heading(cli):
    status, out, err = cli("explain", "--hint", stdin=f"{HARD}\n{HARD}\n")
    assert re.findall("^#.*", out, re.MULTILINE) == ["# stdin:1", "# stdin:2"]
    assert status == 0 and "2 puzzles: 2 unique" in err


def test_running_out_of_time_fails(cli):
    status, _, err = cli("explain", HARD, "--timeout", "0.00001")
    assert status == 1 and "time limit" in err


@pytest.mark.parametrize("words", [["--format", "json"], ["--hint"]])
def test_verbose_is_refused_where_it_does_nothing(cli, words):
    assert cli("explain", HARD, "-v", *words).status == 2


def test_the_end_of_the_ladder_points_to_exact(cli):
    status, out, err = cli("explain", INKALA, "--no-exact")
    assert status == 1
    assert "Beyond the ladder" in out and "--exact goes on" in err


@pytest.mark.slow
@pytest.mark.skipif(not native.IS_BUILT, reason="no kernel")
def test_a_nested_chain_is_indented_under_the_link_that_it_proves(cli):
    _, out, err = cli("explain", needs_nesting(), "--hint")
    lines = out.splitlines()
    assert re.match(r"1\d\.\d Nested ", lines[1]) and not err
    at = next(n for n, line in enumerate(lines) if line.endswith("chain below):"))
    link, proof, assumption = lines[at : at + 3]
    square, digit = re.search(r"then (..) is not (.)", link).groups()
    assert square in proof.split(", so ")[1] and assumption.lstrip().startswith("If ")
    depths = [len(line) - len(line.lstrip()) for line in (link, proof, assumption)]
    assert depths == sorted(set(depths))

    record = json.loads(cli("explain", needs_nesting(), "--hint", "--format=jsonl").out)
    links = [link for chain in record["steps"][0]["chains"] for link in chain]
    proved = next(link for link in links if (link["square"], link["digit"]) == (square, digit))
    assert proved["proof"]["text"] in proof and proved["proof"]["chains"]


@pytest.mark.slow
def test_the_last_line_of_each_hint_leads_to_the_next_step_until_the_grid_is_full(cli):
    position = str(next(norvig.read("tricky")))
    for step in norvig.explain(position):
        _, sentence, position = cli("explain", "--hint", stdin=position).out.splitlines()
        assert sentence.endswith(str(step))
    assert "Solved" in cli("explain", "--hint", position).out


def test_json_has_each_position_and_reads_back_as_the_one_puzzle(cli):
    out = cli("explain", HARD, "--format", "jsonl").out
    positions = [step["position"] for step in json.loads(out)["steps"]]
    assert positions == [str(step.position) for step in norvig.explain(HARD)]
    assert cli("convert", stdin=out).out == f"{HARD}\n"


def test_fields_are_kept(cli):
    table = f"id,puzzle,by\n007,{HARD},Ann\n"
    record = json.loads(cli("explain", "--hint", "--format", "jsonl", stdin=table).out)
    assert (record["id"], record["by"]) == ("007", "Ann")
    assert "# id: 007\n# by: Ann\n" in cli("explain", "--hint", "--keep", stdin=table).out
    assert "Ann" not in cli("explain", "--hint", stdin=table).out


@pytest.mark.slow
def test_a_windoku_goes_through_every_command(cli):
    made = cli("generate", "--variant", "hyper", "--seed", 1, "--difficulty", "medium").out
    assert made.endswith(" variant=windoku\n")
    assert cli("count", made[:81]).out != cli("count", stdin=made).out
    solved = cli("solve", stdin=made).out
    assert cli("check", stdin=solved).status == 0
    assert cli("check", "--variant", "windoku", norvig.solve(HARD)).status == 1
    assert " medium " in cli("rate", stdin=made).out
    assert "in window " in cli("explain", "-v", stdin=made).out
    assert "shaded window" in cli("convert", "--format", "html", stdin=made).out
