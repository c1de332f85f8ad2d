"""Tables, bracketed data and markup, where a puzzle stands among other values."""

import json

import pytest
from notations import ZEROS, boxed, ints, read, rows_of
from samples import EASY, EASY_SOLUTION, HARD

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
    monkeypatch.setattr("norvig.reading.decoding.BLOCK", 1200)
    monkeypatch.setattr("norvig.reading.literals.MAX_VALUE", 2000)
    monkeypatch.setattr("norvig.reading.literals.MAX_LOOSE", 2000)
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
