"""Drawn grids among margins, labels, spacers and one another."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from notations import FORMS, boxed, laid_out, pinned, read, rows_of, sheet
from samples import EASY, HARD, classic_lines, full_grids, in_rows, rngs
from samples import FORMS as FILES

import norvig
from norvig import Geometry


def beside(drawings, gutter="   "):
    rows = zip(*(drawing.strip("\n").split("\n") for drawing in drawings), strict=True)
    return "".join(gutter.join(row) + "\n" for row in rows)


@pytest.mark.slow
@settings(max_examples=120)
@given(st.sampled_from([9, 9, 6]), st.sampled_from([1, 2, 3, 4, 6]), st.booleans(), rngs)
def test_margins_labels_spacers_and_tilings_combine(size, count, is_sheet, rng):
    full = next(grid for grid in full_grids() if grid.geometry == Geometry(size))
    grids = [pinned(full, rng) for _ in range(count)]
    assert read(laid_out(grids, rng, is_sheet)) == (list(map(str, grids)), [])


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("form", ["bare", "banded", "boxed", "spaces for blanks", "labelled"])
def test_grids_side_by_side(form, count):
    lines = [EASY, HARD, *classic_lines(2)][:count]
    assert read(beside(map(FORMS[form], lines))) == (lines, [])


def test_nine_across_are_told_from_a_list_by_their_clashes():
    lines, notices = classic_lines(9), []
    text = beside(rows_of(line, between=" ") for line in lines)
    assert read(text, on_notice=notices.append) == (lines, [])
    assert ["two ways" in notice.cause for notice in notices] == [True]
    assert read("\n".join(map(" ".join, lines)), on_notice=pytest.fail) == (lines, [])


def test_a_clash_is_not_hidden_by_another_reading():
    clashing = "55" + EASY[2:]
    assert read(beside([rows_of(clashing), rows_of(HARD)])) == ([clashing, HARD], [])


def test_one_malformed_grid_does_not_cost_its_neighbour():
    puzzles, [error] = read(beside([rows_of(EASY.replace(".", "O", 1)), rows_of(HARD)]))
    assert puzzles == [HARD] and "letter O" in error.cause


@pytest.mark.parametrize("margin", [7, 16, 72, 73, 1000])
def test_a_wide_margin_is_no_list_of_puzzles(margin):
    rows = sheet(EASY).split("\n")
    assert read("\n".join(row + "," * margin for row in rows)) == ([EASY], [])
    assert read("\n".join("," * margin + row for row in rows)) == ([EASY], [])


@pytest.mark.slow
@pytest.mark.parametrize("count", [9, 27, 130, 65_527])
def test_empty_rows_invent_no_puzzle(count):
    assert read(f"{sheet(EASY)}\n" + ",,,,,,,,\n" * count + sheet(HARD)) == ([EASY, HARD], [])
    assert read(f"{sheet(EASY)}\n" + ",,,,,,,,\n" * count) == ([EASY], [])


@pytest.mark.slow
@pytest.mark.parametrize("header", [" " * 9, "123456789", "ABCDEFGHI"])
@pytest.mark.parametrize("rule", ["---", ":-:", "-"])
@pytest.mark.parametrize("clue", ["{}", " {} ", " **{}** "])
def test_markdown_tables(header, rule, clue):
    def table(line):
        cells = [[clue.format(c) if c != "." else "" for c in row] for row in in_rows(line)]
        return "".join(f"|{'|'.join(row)}|\n" for row in [header, [rule] * 9, *cells])

    assert read(f"{table(HARD)}\n{table(EASY)}", on_notice=pytest.fail) == ([HARD, EASY], [])


def test_an_empty_row_above_a_border_is_no_header_outside_markdown():
    line = EASY[:18] + "." * 9 + EASY[27:]
    assert read(f"{boxed(line, blank=' ')}\ntitle") == ([line], [])


def test_a_sheet_that_lost_a_row_is_no_smaller_grid():
    line = "".join(row[:8] + "." for row in in_rows(EASY.replace("9", ".")))
    puzzles, errors = read(sheet(line).rpartition("\n")[0])
    assert not puzzles and errors


def test_spacers_show_the_shape_of_the_boxes():
    full = next(grid for grid in full_grids() if grid.geometry.box == (3, 2))
    grid = pinned(full, Random(0))
    rows = [[str(cell or "") for cell in row] for row in grid.rows()]
    text = "\n".join(",,".join(",".join(row[n : n + 2]) for n in (0, 2, 4)) for row in rows)
    assert read(text) == ([str(grid)], [])


def test_only_simple_sudoku_copies_a_game_after_its_puzzle():
    clipboard = (FILES / "ordinary" / "simple_sudoku_clipboard.txt").read_text()
    assert len(read(clipboard * 2)[0]) == 2
    assert len(read(clipboard, all_grids=True)[0]) == 3
    played = EASY.replace(".", "4", 1)
    assert read(f"{boxed(EASY)}\n\n{boxed(played)}") == ([EASY, played], [])


@pytest.mark.parametrize("tagged", ["*149", "#149", "a149", "149^", "14-9", "(14)9"])
def test_tags_on_pencil_marks_change_nothing(tagged):
    text = (FILES / "ordinary" / "pencil_forum.txt").read_text()
    assert read(text.replace("| 149 ", f"| {tagged} ")) == read(text)


def test_an_empty_group_of_marks_leaves_no_solution():
    text = (FILES / "ordinary" / "pencil_forum.txt").read_text()
    puzzle = norvig.parse(text.replace("| 149 ", "| _   "))
    assert puzzle.candidates()["B1"] == "" and norvig.solve(puzzle) is None
