"""Input that can be read in two ways."""

import pytest
from notations import MAP, read, rows_of, sheet
from samples import EASY, EASY_SOLUTION, EMPTY, HARD, HARD_SOLUTION, in_rows

from norvig import Geometry


def test_symbols_decide_between_sixteen_small_grids_and_one_large():
    assert len(read("....2.4..1.2....\n" * 16)[0]) == 16
    assert len(read("....2.4..1.2....\n" * 16, geometry=Geometry(16))[0]) == 1
    assert len(read("....2.9..1.2..G.\n" * 16)[0]) == 1


def test_a_full_grid_is_dropped_only_if_it_answers_the_puzzle_before():
    assert read(f"{HARD}\n{HARD_SOLUTION}\n{EASY_SOLUTION}")[0] == [HARD, EASY_SOLUTION]
    assert read(f"{HARD}\n{HARD_SOLUTION}", all_grids=True)[0] == [HARD, HARD_SOLUTION]
    assert read(f"{EMPTY}\n{HARD_SOLUTION}")[0] == [EMPTY, HARD_SOLUTION]


def test_a_header_that_may_stand_in_for_a_lost_row_gets_a_warning():
    notices = []
    read(rows_of("123456789" + EASY[:72], between=" "), on_notice=notices.append)
    assert ["if it is a header" in notice.cause for notice in notices] == [True]


@pytest.mark.parametrize(
    "text, line, cause",
    [
        (f"{MAP.replace('0', '9')}\n{HARD}\n", 1, "map of regions"),
        ("\n".join([*in_rows(MAP.replace("0", "9")), "", *in_rows(HARD)]), 1, "map of regions"),
        ("\n".join([sheet(EASY), "," * 8, *sheet(HARD).split()[:8]]), 1, "empty row"),
    ],
    ids=["map first", "drawn map first", "empty row in a sheet"],
)
def test_a_warning_names_the_line_where_it_arises(text, line, cause):
    notices = []
    read(text, on_notice=notices.append)
    [notice] = notices
    assert f"input:{line}:" in str(notice) and cause in str(notice)


@pytest.mark.parametrize(
    "title, cells",
    [
        ("Easy:", EASY),
        ("Easy 1", EASY),
        ("Daily teaser 12", EASY),
        ("Easy 1:", EASY),
        ("Easy", "." + EASY[1:]),
    ],
)
def test_a_number_after_any_title_is_an_id(title, cells):
    notices = []
    assert read(f"{title} {' '.join(cells)}", on_notice=notices.append) == ([cells], [])
    assert not notices


@pytest.mark.parametrize("title", ["Easy", "Puzzle"])
def test_a_number_that_may_be_an_id_or_the_first_cell_is_not_guessed(title):
    puzzles, [error] = read(f"{title} {' '.join(EASY)}")
    assert not puzzles and f"if 5 is the first cell, put a colon after {title!r}" in error.cause


def test_a_blank_written_as_a_word_is_no_title():
    notices, cells = [], "." + EASY[1:]
    assert read(" ".join(cells).replace(".", "nan"), on_notice=notices.append) == ([cells], [])
    assert not notices
