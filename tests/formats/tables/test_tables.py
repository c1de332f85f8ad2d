"""Tables, bracketed data and markup, where a puzzle stands among other values."""

import csv
import io
import json

import pytest
from notations import ZEROS, boxed, chunks, fields, ints, read, records, rows_of, warnings
from samples import EASY, EASY_SOLUTION, HARD
from tabulate import tabulate

from norvig.records.chunk import Table

CELLS = ",".join(ZEROS)


@pytest.mark.parametrize(
    "text",
    [
        f'id,puzzle,note\n1,{EASY},"two\n1,2,3,4\n{HARD}\nlines"',
        f'id,puzzle\n1,"{boxed(EASY)}"',
        f'1,"{rows_of(EASY, between=" ")}",a',
        f"grid,task\n{EASY_SOLUTION},{EASY}",
        f"name,cells\n#1 of 9,{EASY}",
        f"#,puzzle\n1,{EASY}",
        f"id,puzzle\n# a remark\n#a1,{EASY}\n#{HARD}",
        f",{','.join(map(str, range(81)))}\n0,{CELLS}",
        f"id,{','.join(f'r{n // 9}c{n % 9}' for n in range(81))},level\n7,{CELLS},3",
        f"{','.join(map(str, range(1000)))}\n{'1,' * 999}{EASY}",
        json.dumps({"grid": EASY_SOLUTION, "more": {"clues": ints(EASY)}}),
        json.dumps({"full": ints(EASY_SOLUTION), "start": ints(EASY)}),
        f"p = [|{'|'.join(rows_of(ZEROS, between=',').split())}|];",
        f"n = 9;\np = array2d(1..9, 1..9, [\n{rows_of(ZEROS, '{},', ', ')[:-2]}\n]);",
        f"array([{CELLS[:50]}\n   {CELLS[50:120]}\n   {CELLS[120:]}], dtype=uint8)",
        f":0300:5:{EASY[:2]}+4{EASY[3:]}:::",
        "+".join(rows_of(EASY).split()),
        f'<opensudoku><game\n data=\n"{ZEROS[:40]}\n  {ZEROS[40:]}"/>',
    ],
    ids=lambda text: text[:20],
)
def test_one_puzzle_among_other_values(text):
    assert read(text) == ([EASY], [])


def test_a_geometry_may_follow_a_field_of_several_lines():
    text = f'puzzle,note,geometry\n{EASY},"a\nb",variant=diagonal\n{HARD},c,\n'
    assert read(text) == ([f"{EASY} variant=diagonal", HARD], [])


def test_a_stray_quote_swallows_no_rows():
    text = f'puzzle,note\n{EASY},"open\n{HARD},b\n{EASY},5" disk\n{HARD},c\n'
    assert read(text) == ([EASY, HARD] * 2, [])


def test_an_index_needs_no_header():
    assert read(f"0,{CELLS}\n1,{CELLS}\n2,{CELLS}") == ([EASY] * 3, [])
    assert "82 cells" in read(f"0,{CELLS}")[1][0].cause


@pytest.mark.parametrize("dump", [json.dumps, str, lambda value: json.dumps(value, indent=2)])
def test_a_list_of_small_grids_streams(monkeypatch, dump):
    monkeypatch.setattr("norvig.formats.stream.blocks.BLOCK", 1200)
    monkeypatch.setattr("norvig.formats.data.syntax.MAX_VALUE", 4096)
    monkeypatch.setattr("norvig.formats.data.syntax.MAX_LOOSE", 2000)
    assert read(dump(["....2.4..1.2...."] * 300)) == (["....2.4..1.2.... box=2x2"] * 300, [])


def saved_game(version, name="data"):
    notes = {1: "1,2,|", 2: "12|", 3: "12|", 4: "12|6|", 5: "12|6|2|"}[version]
    pairs = zip(EASY, EASY_SOLUTION, strict=True)
    cells = "".join(f"{digit}|{notes}{int(clue == '.')}|" for clue, digit in pairs)
    return f'<game {name}="version: {version}&#10;{cells}"/>'


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("name", ["data", "cells_data"])
def test_a_saved_game_gives_its_clues(version, name):
    assert read(f"<?xml version='1.0'?>{saved_game(version, name)}") == ([EASY], [])


def test_games_may_share_a_line_of_any_length():
    assert read(f"<opensudoku>{saved_game(5) * 2000}</opensudoku>") == ([EASY] * 2000, [])


def test_markup_that_is_cut_short_says_so():
    puzzles, [error] = read(f'<opensudoku>\n<game data="{EASY}"/>\n<game data="{HARD[:30]}')
    assert puzzles == [EASY] and error.line == 3 and "cut short" in error.cause


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_table_keeps_its_cells_as_typed(delimiter, newline):
    notes = [" a ", "b\r\nc\rd", 'say "x"', "'=1+1", "'quoted", ""]
    file = io.StringIO(newline="")
    rows = [["", "Question", "a", "a"], *([n, EASY, note, "x"] for n, note in enumerate(notes))]
    csv.writer(file, delimiter=delimiter, lineterminator=newline).writerows(rows)
    [chunk] = chunks(file.getvalue())
    assert list(chunk.fields) == ["column 1", "Question", "a", "column 4"]
    assert chunk.fields["a"] == [" a ", "b\r\nc\rd", 'say "x"', "=1+1", "'quoted", ""]
    assert chunk.table == Table(("Question",), ("", "Question", "a", "a"), delimiter)


@pytest.mark.parametrize("above", ["", "My puzzles\n\n", "Set 3, by Ann,\n,,\n", "sep=,\n"])
@pytest.mark.parametrize("below", ["", ",,\n" * 3, "TOTAL,2,\n", "Summe:,,5\n", "# Made by us all"])
@pytest.mark.parametrize("name", ["Puzzle", "Rätsel"])
def test_titles_and_footers_are_no_rows(above, below, name):
    text = f"{above}id,{name},by\n1,{EASY},a\n\n2,{HARD},b\n{below}"
    assert read(text) == ([EASY, HARD], [])
    assert [row["id"] for row in fields(text)] == ["1", "2"]


def test_tables_may_follow_one_another():
    first, second = f"id,puzzle\n1,{EASY}\n", f"quizzes,level\n{HARD},hard\n"
    assert fields(f"# mine\n{first}{first}{second}") == [
        {"id": "1", "file_comment": "mine"},
        {"id": "1", "file_comment": "mine"},
        {"level": "hard", "file_comment": "mine"},
    ]


@pytest.mark.parametrize("start", [f"id,puzzle\n1,{EASY}", json.dumps({"puzzle": EASY})])
def test_a_list_after_another_family_is_reported(start):
    puzzles, [error] = read(f"{start}\n{HARD}\n")
    assert puzzles == [EASY] and error.line == start.count("\n") + 2


def test_no_cell_is_dropped_from_a_row_of_another_length():
    assert fields(f"puzzle,a\n{EASY},1,2,\n{EASY}") == [{"a": "1", "column 3": "2"}, {}]


def test_two_stray_quotes_are_reported():
    text = f'id,puzzle,note\n1,{EASY},"open\n2,{HARD},b\n3,{EASY},c\n4,{HARD},5"\n5,{EASY},e'
    puzzles, [error] = read(text)
    assert puzzles == [EASY] and error.line == 2
    assert "stray quote" in error.cause and "up to line 5" in error.cause


TWO = [f"id,a,b\n1,{EASY},{HARD}", json.dumps({"id": 1, "a": EASY, "b": HARD})]


@pytest.mark.parametrize("text", TWO)
def test_where_two_could_be_the_puzzle_an_option_decides(text):
    assert "'a' and 'b'" in read(text)[1][0].cause and "--puzzle-field" in read(text)[1][0].cause
    assert [row[1] for row in records(text, puzzle_field="B")] == [HARD]
    assert [row[1] for row in records(text, answer_field="a")] == [HARD]
    assert "'c'" in records(text, puzzle_field="c")[0][1]


@pytest.mark.parametrize("other", [HARD, EASY[:40], "junk", EASY_SOLUTION[:70] + EASY[70:]])
@pytest.mark.parametrize("names", [("grid", "puzzle"), ("answer", "question"), ("solution", "p")])
def test_other_grids_are_just_fields(names, other):
    row = dict(zip(names, [other, EASY], strict=True))
    for text in json.dumps(row), f"{','.join(row)}\n{','.join(row.values())}":
        assert [row[1:3] for row in records(text)] == [(EASY, {names[0]: other})]


@pytest.mark.parametrize(
    "cell, cause",
    [
        ("4.00000805E+80", "scientific"),
        ("400000805030007" + "0" * 66, "15 digits"),
        (ZEROS[1:], "leading zeros"),
    ],
)
def test_what_a_spreadsheet_did_is_named(cell, cause):
    for text in f"id,puzzle\n1,{cell}\n2,{EASY}", f"{cell}\n{EASY}":
        puzzles, [error] = read(text)
        assert puzzles == [EASY] and cause in error.cause


@pytest.mark.parametrize("name", ["c{n}", "r{row}c{column}", "{letter}{column}", "Cell {n:02}"])
def test_a_column_for_each_square(name):
    squares = [(n, n // 9 + 1, n % 9 + 1, "ABCDEFGHI"[n // 9]) for n in range(81)]
    names = [name.format(n=n, row=r, column=c, letter=letter) for n, r, c, letter in squares]
    answers = [f"answer_{n}" for n in range(81)]
    text = f"id,{','.join(answers + names)}\n7,{','.join(EASY_SOLUTION + EASY).replace('.', '')}"
    [chunk] = chunks(text)
    assert list(map(str, chunk)) == [EASY] and chunk.table.puzzle_columns == tuple(names)
    assert chunk.table.other_grids == (tuple(answers),)
    assert "80 cell columns" in read(f"id,{','.join(names[1:])}\n7,{CELLS[2:]}")[1][0].cause


@pytest.mark.parametrize("form", ["github", "latex"])
def test_markdown_and_latex_tables(form):
    table = tabulate([[HARD, EASY, "a_b"]], ["parent", "puzzle", "my_note"], form)
    assert [row[1:3] for row in records(table)] == [(EASY, {"parent": HARD, "my_note": "a_b"})]


@pytest.mark.slow
@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
@pytest.mark.parametrize("index", [[0, 1, 2], ["a", "b", "c"]])
def test_what_pandas_writes(orient, index):
    pandas = pytest.importorskip("pandas")
    columns = {"id": [7, 8, 9], "puzzle": [EASY, None, HARD], "variant": ["", "", "x"]}
    found = records(pandas.DataFrame(columns, index).to_json(orient=orient))
    assert [row[2]["id"] for row in found] == [7, 8, 9]
    assert [row[1] for row in found[::2]] == [EASY, f"{HARD} variant=diagonal"]


@pytest.mark.slow
def test_a_frame_of_cells_as_pandas_writes_it():
    pandas = pytest.importorskip("pandas")
    assert read(pandas.DataFrame(ints(EASY)).to_json()) == ([EASY], [])
    assert read(pandas.DataFrame([sum(ints(EASY), [])] * 2).to_json()) == ([EASY] * 2, [])


def test_a_title_with_a_comma_is_no_header():
    [found] = fields(f"Easy ones, by Ann\n{EASY},3.4")
    assert found == {"comment": "Easy ones, by Ann", "after": ",3.4"}


@pytest.mark.parametrize("rows", [1, 40])
@pytest.mark.parametrize(
    "note, encoding, name",
    [
        ("№ 5, трудная", "cp1251", "Windows-1251"),
        ("ação", "cp1252", "Windows-1252"),
        ("Größe", "cp1252", "Windows-1252"),
        ("山田太郎", "shift_jis", "CP932"),
    ],
)
def test_a_code_page_is_read_and_named(note, encoding, name, rows):
    data = ("puzzle;note\n" + f"{EASY};{note}\n" * rows).encode(encoding)
    assert fields(data) == [{"note": note}] * rows
    [notice] = warnings(data)
    assert notice.source == "input:2" and name in notice.cause
