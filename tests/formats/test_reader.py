"""Sound input, in every form."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notations import FORMS, MAP, ZEROS, boxed, ints, read, rows_of, sheet
from samples import EASY, EASY_SOLUTION, HARD, classic_lines, rngs

from norvig import Geometry, ParseError, parse
from norvig.clues import parse_for


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("share", [0.15, 0.4, 0.9])
def test_each_form(form, share):
    lines = [HARD, *classic_lines(5, share=share)]
    if form == "spaces for blanks":
        lines = [HARD, *classic_lines(5, share=max(share, 0.4))]
    assert read("\n".join(map(FORMS[form], lines))) == (lines, [])


@pytest.mark.slow
@given(st.lists(st.sampled_from(sorted(FORMS)), min_size=1, max_size=6), rngs)
def test_forms_mix_among_prose(forms, rng):
    lines = classic_lines(len(forms), rng.random())
    prose = ["Here is No. 12, rated 7.2", "# a remark with 1.2.3 in it", "Any hints?"]
    parts = [
        f"{rng.choice(prose)}\nNext:\n{FORMS[f](p)}\n" for f, p in zip(forms, lines, strict=True)
    ]
    assert read("".join(parts).replace("\n", rng.choice(["\n", "\r\n", "\r"]))) == (lines, [])


@pytest.mark.parametrize("between", ["\n", "\n,,,,,,,,\n", "\n,,,,,,,,\n,,,,,,,,\n", "\n\n"])
def test_sheets_tell_empty_rows_from_space(between):
    lines = ["." * 9 + EASY[9:], HARD, EASY[:72] + "." * 9]
    assert read(between.join(map(sheet, lines))) == (lines, [])


def test_a_sheet_may_have_margins():
    assert read("\n".join(f",{row},," for row in sheet(EASY).split("\n"))) == ([EASY], [])


def test_zero_is_a_digit_of_a_large_grid_whose_blanks_are_dots():
    assert parse("\n".join(["0 9" + " ." * 8] + [". " * 10] * 9)).rows()[0][:3] == [1, 10, 0]
    with pytest.raises(ParseError, match="run from 1 to 16"):
        parse("\n".join(["0 15" + " ." * 14] + [". " * 16] * 15))


@pytest.mark.parametrize(
    "text",
    [
        ",,,,,,,,,\n" + rows_of(ZEROS, ",{}", ","),
        ",,,,,,,,,\n" + "\n".join(f",{row}" for row in sheet(EASY).split("\n")),
        "A,B,C,D,E,F,G,H,I\n" + sheet(EASY),
        "--- 1 ---\n" + rows_of(EASY),
        rows_of(EASY, "> {}", " "),
        rows_of(EASY, "Row 1: {}"),
        f"[code]{rows_of(EASY).strip()}[/code]",
        rows_of(ZEROS, "{}.000000e+00", ".000000e+00 "),
        sheet(EASY, pattern="{}.0").replace(",.0", ",").replace("\n.0", "\n"),
        f"#1 {EASY}",
        f"Try **{EASY}**",
        f"{ZEROS}-{EASY_SOLUTION}",
        f"1.\n{EASY}\n3.5\n{'.' * 40}",
        json.dumps({"question": "Solve this", "solved": EASY_SOLUTION, "cells": EASY}),
        json.dumps([[1, EASY]]),
        f'<opensudoku><!--\n<game data="{HARD}"/>\n--><game data="{EASY}"/>',
        str(ints(EASY)).replace("5", "np.int64(5)"),
    ],
    ids=lambda text: text[:16],
)
def test_more_ways_to_write_one_puzzle(text):
    assert read(text) == ([EASY], [])


@pytest.mark.parametrize("between", ["", " ", ",", "\n"])
def test_regions_after_a_puzzle_are_never_taken_for_its_solution(between):
    regions = "111222333111122336112225336442555336444445666447555696777858699778888999777888999"
    puzzles, errors = read(f"{HARD}\n" * 3 + "# jigsaws\n" + f"{HARD}{between}{regions}\n" * 3)
    assert ["regions=" in puzzle for puzzle in puzzles] == [False] * 3 + [True] * 3 and not errors


def test_regions_from_zero_are_not_a_puzzle_in_a_list():
    puzzles, _ = read(f"{HARD}\n" * 5 + f"{EASY}\n{MAP}\n" * 2)
    assert ["regions=" in puzzle for puzzle in puzzles] == [False] * 5 + [True] * 2


def test_a_colon_parts_a_title_from_the_first_cell():
    assert read(f"Puzzle: {' '.join(EASY)}\n") == ([EASY], [])


@pytest.mark.parametrize(
    "stated",
    [
        f"{EASY} variant=diagonal",
        f"variant=latin\n{boxed(EASY)}",
        f"{EASY}\n{MAP}",
        f"puzzle,geometry\n{EASY},variant=diagonal",
        f"puzzle,layout\n{EASY},{MAP}",
        f'<!doctype html><figure data="{EASY} variant=diagonal">',
        {"puzzle": ints(EASY), "variant": "diagonal"},
        parse(f"{EASY} variant=diagonal"),
    ],
    ids=lambda stated: str(stated)[-12:],
)
def test_a_solver_never_ignores_a_stated_geometry(stated):
    own = parse(stated).geometry
    assert parse_for(stated, own).geometry == own != Geometry()
    with pytest.raises(ParseError, match="pass its geometry"):
        parse_for(stated, Geometry())
