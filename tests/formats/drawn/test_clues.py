"""Puzzles that are given square by square, and others that only look like something else."""

import json

import pytest
from notations import ZEROS, boxed, ints, read, records, rows_of
from samples import EASY, HARD, in_rows

import norvig


def clues(line, first=1):
    return [(n // 9 + first, n % 9 + first, int(c)) for n, c in enumerate(line) if c != "."]


def each(pattern, between="\n", first=1):
    return lambda line: between.join(pattern.format(*clue) for clue in clues(line, first))


def keyed(*keys):
    return lambda line: json.dumps([dict(zip(keys, c, strict=True)) for c in clues(line)])


def squares(line, blank):
    pairs = zip(norvig.Geometry().squares, line, strict=True)
    return {square: cell.replace(".", blank) for square, cell in pairs}


FORMS = {
    "triples": each("{} {} {}"),
    "from zero": each("{}\t{}\t{}", first=0),
    "csv": lambda line: "row,col,value\n" + each("{},{},{}")(line),
    "columns first": lambda line: "col;row;digit\n" + each("{1};{0};{2}")(line),
    "busy objects": lambda line: json.dumps([{"id": 1, "val": c, "notes": [1]} for c in line]),
    "facts": each("clue({}, {}, {}).", " "),
    "r1c1": each("r{}c{}={}", ", "),
    "tuples": lambda line: f"givens = {clues(line)}",
    "lists": lambda line: json.dumps({"clues": clues(line, 0)}),
    "placed objects": keyed("row", "col", "value"),
    "by tuples": lambda line: str({(row, column): d for row, column, d in clues(line, 0)}),
    "essay": lambda line: str(squares(line, "123456789")),
    "essay with dots": lambda line: json.dumps(squares(line, "."), indent=1),
    "objects": lambda line: json.dumps([[{"value": cell} for cell in row] for row in ints(line)]),
    "played objects": lambda line: json.dumps(
        {"cells": [{"digit": int(c.replace(".", "1")), "given": c != "."} for c in line]}
    ),
    "row numbers": lambda line: json.dumps([int(row) for row in in_rows(line.replace(".", "0"))]),
    "dashes between rows": lambda line: "-".join(in_rows(line.replace(".", "0"))),
    "em dashes": lambda line: rows_of(line.replace(".", "—"), between=" "),
    "ampl": lambda line: (
        "param P: 1 2 3 4 5 6 7 8 9 :=\n"
        + "\n".join(f"{n} {row}" for n, row in enumerate(in_rows(line, " "), 1))
        + ";"
    ),
    "beside a frame": lambda line: "\n".join(
        f"{left:6}{row}  {right}"
        for left, row, right in zip(
            ["", "Time", "12:30", *"1234567890"],
            boxed(line).split("\n"),
            ["Keys", "1-9 set", "0 | clear", *"9876543210"],
            strict=True,
        )
    ),
    "c": lambda line: "int g[9][9] = {" + rows_of(line.replace(".", "0"), "{{{}}},", ",") + "};",
}


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form(form):
    assert read(form(EASY)) == ([EASY], [])
    assert read(records(form(EASY))[0][3]) == ([EASY], [])
    assert read(f"{form(HARD)}\n\n{form(EASY)}") == ([HARD, EASY], [])


@pytest.mark.parametrize("blank", [".", "0", "123456789"])
def test_parse_takes_the_essay_s_dict(blank):
    assert str(norvig.parse(squares(HARD, blank))) == HARD
    assert norvig.parse({**squares(HARD, blank), "A2": "16"}).candidates()["A2"] == "16"


def test_a_square_cannot_have_two_digits():
    puzzles, [error] = read(each("{} {} {}")(EASY) + "\n1 1 4")
    assert not puzzles and "two different digits" in error.cause


def test_rows_that_lost_their_zeros_in_a_text_are_not_padded():
    puzzles, [error] = read("\n".join(str(int(row)) for row in in_rows(ZEROS)))
    assert not puzzles and "leading zeros" in error.cause


@pytest.mark.parametrize("row", range(9))
@pytest.mark.parametrize("between", ["", " "])
def test_a_row_of_dashes_is_a_row_where_dashes_are_the_blanks(row, between):
    line = EASY[: row * 9] + "." * 9 + EASY[row * 9 + 9 :]
    assert read(rows_of(line.replace(".", "-"), between=between) * 2) == ([line] * 2, [])


def test_clauses_are_refused_by_name():
    puzzles, [error] = read("c sudoku, encoded\np cnf 729 2\n1 2 3 4 5 6 7 8 9 0\n-1 -2 0\n")
    assert not puzzles and "DIMACS" in error.cause
