"""Grids in odd places, and damaged files: each is read or named, and a fault is named once."""

import csv
import json

import pytest
from notations import fields, read, warnings
from samples import EASY, HARD

SMALL = {"4x4": "1..4.4..2..1..3.", "6x6": "1.......2.......3..4.......5.......6"}
FLAT = [
    [int(cell) for cell in line.replace(".", "0")] for line in (EASY, HARD, EASY[::-1], HARD[::-1])
]
GRIDS = [[cells[start : start + 9] for start in range(0, 81, 9)] for cells in FLAT]
DRAWN = ["[" + ",\n ".join(map(str, grid)) + "]" for grid in GRIDS]
BRACKETED = {
    "grids": json.dumps(GRIDS),
    "flat lists": json.dumps(FLAT),
    "objects": json.dumps({"puzzles": [{"id": 1, "puzzle": grid} for grid in GRIDS]}),
    "assignments": "\n".join(f"board = {grid}" for grid in DRAWN),
    "one list": "boards = [\n" + ",\n".join(DRAWN) + "\n]",
}


@pytest.mark.slow
@pytest.mark.parametrize("form", BRACKETED)
def test_any_lost_bracket_gives_one_error_or_costs_nothing(form):
    text = BRACKETED[form]
    whole = read(text)[0]
    assert len(whole) == 4
    for place in (place for place, sign in enumerate(text) if sign in "[]{}"):
        puzzles, errors = read(text[:place] + text[place + 1 :] + "\n")
        assert set(puzzles) <= set(whole), place
        assert len(errors) == 1 or (not errors and puzzles == whole), place


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize("form", ["{0} see {1}", "{1} {0}", "7,{0},{1}"])
@pytest.mark.parametrize("size", SMALL)
def test_a_small_grid_beside_a_9x9_is_named(size, form, count):
    text = (form.format(HARD, SMALL[size]) + "\n") * count
    assert read(text) == ([HARD] * count, [])
    assert [notice.source for notice in warnings(text)] == [f"input:{n + 1}" for n in range(count)]


def test_a_grid_drawn_in_the_remarks_of_another_is_named():
    text = "".join(f"{EASY[n : n + 9]}  # {HARD[n : n + 9]}\n" for n in range(0, 81, 9))
    assert read(text) == ([EASY], [])
    assert [notice.source for notice in warnings(text)] == ["input:1"]


def test_a_total_with_a_puzzle_in_another_column_is_no_footer():
    puzzles, errors = read(f"id,puzzle,,id,puzzle\n1,{EASY},,,\nTotal,,,3,{HARD}\nTotal,,,2,\n")
    assert puzzles == [EASY] and [error.line for error in errors] == [3]


@pytest.mark.parametrize("encodings", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
@pytest.mark.parametrize("counts", [(1, 1), (50, 1), (1, 50)])
def test_names_in_mixed_encodings_are_never_garbled_in_silence(encodings, counts):
    line = f"{HARD} José Müller\n"
    data = b"".join(line.encode(name) * n for name, n in zip(encodings, counts, strict=True))
    assert len(fields(data)) == sum(counts)
    assert any("utf-8" in notice.cause.lower() for notice in warnings(data))


def test_a_long_field_is_read_without_changing_the_limit_of_the_csv_module():
    note = "word, " * 30_000
    before = csv.field_size_limit(1000)
    try:
        assert fields(f'puzzle,note\n{HARD},short\n{EASY},"{note}"\n')[1]["note"] == note
        assert csv.field_size_limit() == 1000
    finally:
        csv.field_size_limit(before)


def test_a_title_before_one_puzzle_of_a_long_list_states_its_rule():
    lines = [f"{n} {HARD}" for n in range(40)]
    lines[30] = f"Sudoku X {'.' * 80}1"
    puzzles, errors = read("\n".join(lines))
    assert not errors and [n for n, p in enumerate(puzzles) if "diagonal" in p] == [30]
