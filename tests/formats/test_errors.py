"""Malformed input is reported, costs no other puzzle, and is never made good."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from notations import FORMS, MAP, ints, read, rows_of, ruled
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, classic_lines, rngs

from norvig import ParseError, parse


@pytest.mark.slow
@given(st.sampled_from([".", "0", "rated", "id first", "json", "json object"]), rngs)
def test_one_malformed_line_costs_one_puzzle(form, rng):
    lines = classic_lines(6, rng.random())
    records, victim = list(map(FORMS[form], lines)), rng.randrange(6)
    text, middle = records[victim], len(records[victim]) - rng.randrange(40, 60)
    cut = text[:middle] + text[middle + 3 :]
    records[victim] = rng.choice([text[:middle], cut, text[:middle] + "O" + text[middle:]])
    puzzles, errors = read("\n".join(records))
    assert puzzles == lines[:victim] + lines[victim + 1 :]
    assert [error.line for error in errors] == [victim + 1]


@pytest.mark.slow
@given(st.sampled_from(["bare", "titled", "banded", "boxed", "python"]), rngs)
def test_one_malformed_grid_costs_one_puzzle(form, rng):
    lines = classic_lines(4, rng.random())
    grids, victim = [FORMS[form](line).split("\n") for line in lines], rng.randrange(4)
    rows = [n for n, row in enumerate(grids[victim]) if set(row) & set("123456789.") and n]
    row = rng.choice(rows[:-1] if form == "python" else rows)  # that one closes the list
    text = grids[victim][row]
    digit = next(c for c in text if c in ".0123456789")
    harm = rng.choice(
        [[], [text, text], [text.replace(digit, "", 1)], [text.replace(digit, "O", 1)]]
    )
    grids[victim][row : row + 1] = harm
    puzzles, errors = read("\n".join("\n".join(grid) for grid in grids))
    assert puzzles == lines[:victim] + lines[victim + 1 :]
    assert len(errors) == 1


def test_another_length_in_a_list_is_an_error_unless_it_states_its_geometry():
    small = "2...63.532.....32..3......6........4"
    puzzles, errors = read(f"{small}\n{HARD}\n{small} box=2x3\n{EASY}\n{small}\n")
    assert puzzles == [HARD, f"{small} box=2x3", EASY]
    assert [(e.line, e.cause) for e in errors] == [(n, "36 cells, expected 81") for n in (1, 5)]


@pytest.mark.parametrize(
    "given",
    [None, 5, [], "", [[1, 2], [3, 4]], ints(HARD)[:8], [[10] * 9] * 9, [[True] * 9] * 9]
    + [[[0.5] * 9] * 9, [[10**5000] * 9] * 9, f"{HARD}\n{EASY}", {"puzzle": HARD, "box": [2, 3]}],
    ids=lambda value: type(value).__name__,
)
def test_parse_refuses_what_is_not_one_puzzle(given):
    with pytest.raises(ParseError):
        parse(given)


@given(st.text("0123456789.,;\t\n []{}\"'|+-=#AGxbo:", max_size=300) | st.text() | st.binary())
@example(b"\x1c1")
def test_nothing_crashes_the_reader(text):
    puzzles, errors = read(text)
    assert puzzles or errors


def test_a_frame_with_no_cells_is_an_error():
    puzzles, errors = read("|   |   |   |\n|  |  |  |\n" * 2)
    assert not puzzles and len(errors) == 1


@pytest.mark.parametrize(
    "text",
    [
        f"{HARD},{HARD_SOLUTION}\n,{EASY_SOLUTION}",
        f"id,puzzle,solution\n1,NaN,{EASY_SOLUTION}\n2,{HARD},",
        f"id,puzzle,level\n1,,easy\n2,{HARD},hard",
        f"{EASY_SOLUTION} {EASY.replace('.', 'O')}\n{HARD}",
        f"Puzzle 1: {HARD}\nPuzzle 2: {EASY[:20]}",
        f"{HARD}\n{EASY} {MAP[:80]}",
        f"{HARD}\n{MAP[:80].translate(str.maketrans('012345678', 'ABCDEFGHI'))}",
        json.dumps({"value": ints(HARD)}) + "\n" + json.dumps({"value": ints(EASY)[:8]}),
        rows_of(HARD, between=",") + ",,,,,,,,\n" + rows_of(EASY[:72], between=","),
        ruled(HARD) + "\n" + "".join(ruled(EASY).splitlines(keepends=True)[:7]),
    ],
    ids=lambda text: text[-16:],
)
def test_an_error_is_neither_hidden_nor_made_good(text):
    puzzles, errors = read(text)
    assert puzzles == [HARD] and len(errors) == 1


def test_halves_of_two_grids_are_not_joined():
    puzzles, errors = read(f"{rows_of(EASY[:45])}\n{rows_of(EASY[:36])}\n{rows_of(HARD)}")
    assert puzzles == [HARD] and len(errors) == 2


@pytest.mark.parametrize("layout", ["{0}\n{1}\n{0}\n", "[{0}, {1}, {0}]"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_row_that_lost_a_bracket_costs_only_its_object(layout, indent):
    def dumped(grid):
        return json.dumps({"puzzle": ints(grid)}, indent=indent)

    text = dumped(EASY)
    for place in [place for place, symbol in enumerate(text) if symbol in "[]"][2:]:
        puzzles, errors = read(layout.format(dumped(HARD), text[:place] + text[place + 1 :]))
        assert puzzles == [HARD, HARD]
        assert [error.cause for error in errors] == ["the brackets here do not pair up"]


@pytest.mark.parametrize("title", ["Puzzle 1", "Grid 01", "sudoku 12", "No. 7"])
def test_the_number_in_a_title_is_not_a_cell(title):
    puzzles, [error] = read(f"{title} {' '.join(EASY[:80])}\n{title} {' '.join(HARD)}\n")
    assert puzzles == [HARD] and error.line == 1 and "80 cells" in error.cause


def test_a_truncated_list_does_not_swallow_the_last_line():
    truncated = json.dumps(ints(EASY)).rpartition("[")[0] + "[0, 1, "
    puzzles, [error] = read(f"{truncated}\n{json.dumps(ints(HARD))}")
    assert puzzles == [HARD] and error.line == 1


@pytest.mark.parametrize("form", ["{}", "id,puzzle\n1,{}", '{{"puzzle": "{}"}}'])
def test_a_character_past_ascii_is_no_blank(form):
    puzzles, [_] = read(form.format(f"é{EASY[1:]}"))
    assert not puzzles
    assert read(form.format(f"５{EASY[1:]}".replace(".", "·"))) == ([EASY], [])
