"""`--keep`, `check --answers` and `FILE:LINE`."""

import csv
import io
import json

import pytest
from notations import boxed, ints
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, SEVERAL

COMMANDS = ["solve", "check", "count", "rate", "convert"]
TABLE = f'id,puzzle,source,note\n007,{EASY},José,=1+1\n008,{EASY},"a,\nb",-3\n'.encode("cp1252")


@pytest.mark.parametrize("command", COMMANDS)
def test_keep_in_each_format(cli, command):
    def output(format):
        return cli(command, "--keep", "--format", format, stdin=TABLE).out

    rows = list(csv.DictReader(io.StringIO(output("csv"))))
    kept = [(row["id"], row.get("input_source", row["source"]), row["note"]) for row in rows]
    assert kept == [("007", "José", "'=1+1"), ("008", "a,\nb", "-3")]
    first = json.loads(output("json"))[0]
    assert (first["id"], first["source"], first["input_source"]) == ("007", "stdin:2", "José")
    assert first["note"] == "=1+1"
    lines = [line.split("\t")[1:] for line in output("line").splitlines()]
    assert lines == [["007", "José", "=1+1"], ["008", '"a,\\nb"', "-3"]]
    assert "007\t" not in cli(command, stdin=TABLE).out


@pytest.mark.parametrize("format", ["line", "grid", "csv", "json", "jsonl"])
def test_kept_output_reads_back(cli, format):
    kept = cli("convert", "--keep", "--format", format, stdin=TABLE).out
    assert cli("convert", stdin=kept) == (0, f"{EASY}\n" * 2, "")


def test_a_field_that_comes_late_still_gets_its_column(cli):
    out = cli("convert", "--keep", "--format", "csv", stdin=f"{EASY}\n1 2\n{HARD} hard\n").out
    assert [row["after"] for row in csv.DictReader(io.StringIO(out))] == ["", "hard"]


@pytest.mark.parametrize(
    "form",
    [
        lambda puzzle, answer: f"quizzes,solutions\n{puzzle},{answer}",
        lambda puzzle, answer: f"{puzzle}:1:{answer}",
        lambda puzzle, answer: f"{answer} {puzzle}",
        lambda puzzle, answer: f"{puzzle}\n{answer}",
        lambda puzzle, answer: f"{boxed(puzzle)}\nSolution\n{boxed(answer)}",
        lambda puzzle, answer: f"[Puzzle]\n{boxed(puzzle)}\n[Solution]\n{boxed(answer)}",
        lambda puzzle, answer: json.dumps({"grid": ints(answer), "task": ints(puzzle)}),
        lambda puzzle, answer: json.dumps({"puzzle": puzzle, "solution": sum(ints(answer), [])}),
    ],
)
def test_answers_are_checked_wherever_they_stand(cli, form):
    assert cli("check", "--answers", stdin=form(EASY, EASY_SOLUTION)) == (0, "True\n", "")
    status, out, err = cli("check", "--answers", stdin=form(EASY, "531" + EASY_SOLUTION[3:]))
    assert (status, out) == (1, "False\n") and "A3 is 1, but should be 4" in err


@pytest.mark.parametrize(
    "puzzle, answer, fault",
    [
        (EASY, "", "no answer"),
        (EASY, EASY_SOLUTION[:80], "80 cells"),
        (EASY, "530" + EASY_SOLUTION[3:], "A3 is empty"),
        (EASY, HARD_SOLUTION, "A1 is 4, but the clue is 5"),
        (SEVERAL, SEVERAL.replace(".", "7"), "7 appears"),
    ],
)
def test_a_fault_is_named(cli, puzzle, answer, fault):
    text = f"puzzle,answer\n{puzzle},{answer}"
    status, out, err = cli("check", "--answers", "--format", "jsonl", stdin=text)
    assert status == 1 and fault in json.loads(out)["fault"] and "stdin:2: " in err


def test_one_wrong_answer_is_found_among_many(cli):
    rows = [f"{n},{EASY},{EASY_SOLUTION}" for n in range(300)]
    rows[100], rows[200] = f"100,{EASY},{HARD_SOLUTION}", f"200,{EASY},"
    status, out, err = cli("check", "--answers", stdin="\n".join(["id,puzzle,solution", *rows]))
    assert [n for n, word in enumerate(out.split()) if word != "True"] == [100, 200]
    assert status == 1 and "298 valid, 2 invalid" in err


@pytest.mark.parametrize("number", ["-3", "-1e-05", "-.5", "+2,5"])
def test_a_number_is_no_formula(cli, number):
    out = cli("convert", "--keep", "--format", "csv", stdin=f"puzzle;n\n{EASY};{number}").out
    assert next(csv.DictReader(io.StringIO(out)))["n"] == number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "2024").write_text(f"{HARD}\n{HARD[:70]}\n{HARD}\n{EASY}\n{HARD}\n{boxed(EASY)}")
    return tmp_path


@pytest.mark.parametrize("command", [*COMMANDS, "explain", "trace"])
def test_an_address_names_one_puzzle(cli, folder, command):
    for address in "2024:4", "2024:7":
        status, out, _ = cli(command, address)
        assert (status, out.replace(address, "argument:1")) == cli(command, EASY)[:2]


def test_every_printed_address_leads_back(cli, folder):
    for line in cli("convert", "2024", "classics", "--format", "jsonl").out.splitlines():
        assert cli("convert", json.loads(line)["source"], "--format", "jsonl").out == line + "\n"


@pytest.mark.parametrize("line", [0, 8, 999999999])
def test_an_address_with_no_puzzle_is_an_error(cli, folder, line):
    assert cli("solve", f"2024:{line}") == (2, "", f"2024: no puzzle starts on line {line}\n")
