"""Scoring a model's answers: `check --answer-field`, `--by`, and the same in the library."""

import io
import json

import pytest
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, SEVERAL

import norvig

ROWS = [  # a level, a puzzle, a prediction, and how many blanks that gets right
    ("easy", EASY, EASY_SOLUTION, 51),
    ("easy", EASY, "531" + EASY_SOLUTION[3:], 50),
    ("easy", EASY, "534" + EASY[3:], 1),
    ("hard", HARD, HARD_SOLUTION[:40], 0),
    ("hard", HARD, "I cannot solve this", 0),
    ("hard", HARD, "", 0),
    ("hard", HARD, f"Given {HARD} the answer is {HARD_SOLUTION}.", 64),
]
TABLE = "level,puzzle,solution,prediction\n" + "".join(
    f"{level},{puzzle},{norvig.solve(puzzle)},{prediction}\n"
    for level, puzzle, prediction, _ in ROWS
)


def test_two_fields_that_could_be_the_answer_are_named(cli):
    for table in TABLE, TABLE.replace("prediction", "gpt"):
        status, out, err = cli("check", "--answers", stdin=table)
        assert (status, out) == (2, "") and "solution or " in err and "--answer-field" in err


def test_any_bad_answer_is_a_wrong_answer_for_its_row(cli):
    status, out, err = cli("check", "--answer-field", "prediction", "--format", "json", stdin=TABLE)
    records = json.loads(out)
    assert [record["valid"] for record in records] == [True] + [False] * 5 + [True]
    assert [record["blanks_right"] for record in records] == [right for *_, right in ROWS]
    assert [record["blanks"] for record in records] == [51] * 3 + [64] * 4
    assert status == 1 and "5 invalid, 2 valid" in err and "166 of 409 blanks right" in err


def test_any_valid_completion_is_right_and_so_is_the_way_to_one():
    for solution in list(zip(range(3), norvig.solutions(SEVERAL), strict=False)):
        whole = str(solution[1])
        text = f"puzzle,try\n{SEVERAL},{whole}\n{SEVERAL},{whole[:72] + SEVERAL[72:]}\n"
        checked = norvig.check(norvig.read(io.StringIO(text)), answer_field="try")
        scores = [(puzzle.fields["valid"], puzzle.fields["blanks_right"]) for puzzle in checked]
        assert scores == [(True, 64), (False, 55)]


def test_scores_by_a_field(cli):
    out = cli("check", "--answer-field", "prediction", "--by", "level", stdin=TABLE).out
    assert [line.split() for line in out.splitlines()[2:]] == [
        ["easy", "3", "1", "33.3%", "153", "102", "66.7%"],
        ["hard", "4", "1", "25.0%", "256", "64", "25.0%"],
        ["(all)", "7", "2", "28.6%", "409", "166", "40.6%"],
    ]
    assert norvig.score(norvig.read(io.StringIO(TABLE)), answer_field="prediction", by="level") == [
        {"level": "easy", "puzzles": 3, "valid": 1, "blanks": 153, "blanks_right": 102},
        {"level": "hard", "puzzles": 4, "valid": 1, "blanks": 256, "blanks_right": 64},
    ]


@pytest.mark.parametrize("option", ["--answer-field", "--by"])
def test_an_unknown_field_gets_the_list_of_fields(cli, option):
    status, out, err = cli("check", option, "lvl", stdin=TABLE)
    assert (status, out) == (2, "") and "level, solution, prediction" in err
