"""solve, check, count and convert."""

import csv
import json

import pytest
from samples import CLASHING, EASY, FORMS, HARD, HARD_SOLUTION, IMPOSSIBLE, SEVERAL, in_rows

import norvig

MIXED = "\n".join([HARD, SEVERAL, IMPOSSIBLE, CLASHING, HARD[1:], HARD])


def test_solve_keeps_a_line_for_each_record(cli, engine):
    status, out, err = cli("solve", "--engine", engine, stdin=MIXED)
    lines = out.splitlines()
    assert lines[0] == lines[5] == HARD_SOLUTION
    assert lines[1].endswith(" multiple") and norvig.parse(SEVERAL).is_solved_by(
        norvig.parse(lines[1])
    )
    assert lines[2:5] == [f"{IMPOSSIBLE} unsolvable", f"{CLASHING} invalid", "- unreadable"]
    assert status == 2 and "stdin:5: 80 cells, expected 81" in err
    assert "6 puzzles: 2 unique" in err and f"({engine}" in err


@pytest.mark.parametrize(
    "words, status",
    [([HARD], 0), ([SEVERAL], 0), ([SEVERAL, "--require-unique"], 1), ([IMPOSSIBLE], 1)]
    + [([CLASHING], 1), ([HARD, "--engine", "python", "--timeout", "1e-9"], 1), ([HARD[1:]], 2)]
    + [([IMPOSSIBLE.replace(".", "-")], 1), ([HARD, "--first", "--require-unique"], 2)],
)
def test_exit_status(cli, words, status):
    assert cli("solve", *words).status == status


def test_first_skips_the_proof(cli):
    _, out, err = cli("solve", SEVERAL, "--first")
    assert len(out.split()) == 1 and "1 solved" in err


@pytest.mark.parametrize("lines", [[SEVERAL] * 90, [SEVERAL, HARD, HARD] * 30 + [CLASHING]])
def test_long_runs_of_improper_puzzles(cli, lines):
    _, out, err = cli("solve", stdin="\n".join(lines))
    notes = {SEVERAL: "multiple", HARD: "", CLASHING: "invalid"}
    assert [line[82:] for line in out.splitlines()] == [notes[line] for line in lines]
    assert f"and {len(lines) - lines.count(HARD) - 20} more messages" in err
    assert len(err.splitlines()) == 22


def test_json_and_csv_have_the_same_fields_for_every_record(cli):
    records = json.loads(cli("solve", "--format", "json", stdin=MIXED).out)
    assert records[0]["solution"] == norvig.parse(HARD_SOLUTION).rows()
    assert records[4] == {
        "source": "stdin:5",
        "puzzle": None,
        "solution": None,
        "verdict": "unreadable",
    }
    rows = csv.DictReader(cli("solve", "--format", "csv", stdin=MIXED).out.splitlines())
    assert [row["verdict"] for row in rows] == [record["verdict"] for record in records]


@pytest.mark.parametrize(
    "name, symbol", [("size16_hex_0F", "0"), ("size25_AY", "Y"), ("size16_decimal", "16")]
)
def test_answers_come_back_in_the_alphabet_of_the_input(cli, name, symbol):
    out = cli("solve", FORMS / "ordinary" / f"{name}.txt").out
    assert symbol in norvig.parse(out).symbols() and "box=" in out


def test_options_overrule_what_is_assumed(cli):
    path = FORMS / "damaged" / "ambiguous_6x6_boxes.txt"
    assert "--box 3x2" in cli("solve", path).err
    status, out, err = cli("solve", path, "--box", "3x2")
    assert out == "132564456321261453324615513246645132 box=3x2\n" and "assumed" not in err


@pytest.mark.parametrize(
    "words", [[" ".join(in_rows(EASY, ","))], in_rows(EASY, ","), ["\n".join(in_rows(EASY, ","))]]
)
def test_check_takes_rows_of_comma_separated_values(cli, words):
    assert cli("check", *words) == (0, "True\n", "")


def test_check_judges_only_the_filled_squares(cli):
    status, out, err = cli("check", IMPOSSIBLE, CLASHING)
    assert (status, out) == (1, "True\nFalse\n")
    assert "5 appears twice in row A (A1 and A2)" in err


def test_count(cli):
    assert cli("count", stdin=MIXED).out.split("\n")[:5] == ["1", "1000+", "0", "0", "- unreadable"]
    assert cli("count", "." * 16, "--variant", "diagonal").out == "48\n"
    assert cli("count", "." * 81, "--limit", 10**30, "--timeout", 0.01)[:2] == (1, "timeout\n")


@pytest.mark.parametrize("form", ["line", "grid", "json", "jsonl", "csv", "html"])
def test_convert_loses_nothing(cli, form):
    names = ("jigsaw_two_grids", "pencil_forum", "size6_grid_tall_boxes", "grid_euler96")
    paths = [FORMS / "ordinary" / f"{name}.txt" for name in names]
    converted = cli("convert", *paths, "--format", form)
    assert cli("convert", stdin=converted.out) == cli("convert", *paths)


def test_an_error_in_mid_run_loses_no_result_before_it(cli):
    status, out, err = cli("convert", "easy", "killer", "--shuffle", "1")
    assert (status, len(out.splitlines())) == (2, 500) and "killer" in err


@pytest.mark.parametrize("command", ["solve", "convert", "select", "rate"])
def test_one_puzzle_from_any_source_is_drawn_at_a_terminal(cli, command, tmp_path, monkeypatch):
    (one := tmp_path / "one.csv").write_text(f"id,puzzle\n7,{EASY}\n")
    assert "+--" not in cli(command, one).out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "+--" in cli(command, one).out and "+--" in cli(command, stdin=EASY).out
    assert "+--" not in cli(command, one, one).out + cli(command, one, "--format", "line").out


def test_a_small_puzzle_typed_with_long_tags_is_no_file_name(cli):
    assert cli("count", "1............... variant=anti-knight box=2x2").out == "6\n"
