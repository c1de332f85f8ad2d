"""What came with each puzzle: its fields, its comments and its own text."""

import json
import pickle

import pytest
from notations import MAP, boxed, chunks, fields, ints, read, records, rows_of, sheet
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, classic_lines

FORUM = ";11.80;1.20;1.20;dob;12_12_03;247964;22;"
CASES = {  # one record, and its fields
    "plain": (EASY.replace(".", "0"), {}),
    "forum": (EASY + FORUM, {"after": FORUM}),
    "both sides": (f"007 {EASY}\tED=7.1  José", {"before": "007", "after": "ED=7.1  José"}),
    "spread": (f"No. 1: {' '.join(EASY)} m²", {"before": "No. 1:", "after": "m²"}),
    "tagged": (f"{EASY} variant=diagonal mine", {"after": "mine"}),
    "commented": (f"# by Ann\n#\n# 2020\n{EASY}", {"comment": "by Ann\n\n2020"}),
    "answered": (f"{EASY}\n{EASY_SOLUTION}", {"solution": EASY_SOLUTION}),
    "json": (json.dumps({"ID": "007", "grid": ints(EASY), "n": [1]}), {"ID": "007", "n": [1]}),
    "titled": (f"Grid 01\n{rows_of(EASY).strip()}", {"title": "Grid 01"}),
    "commented grid": (f"# Grid 01\n{boxed(EASY)}", {"comment": "Grid 01"}),
    "tagged grid": (f"Très dur\nvariant=diagonal\n{boxed(EASY)}", {"title": "Très dur"}),
    "sheet": (f"Monday,,,,,,,,\n{sheet(EASY)}", {"title": "Monday"}),
    "sdk": (f"#AJo Doe\n#Lhard\n{rows_of(EASY).strip()}", {"author": "Jo Doe", "level": "hard"}),
}


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 3, 30])
@pytest.mark.parametrize("text, expected", CASES.values(), ids=CASES)
def test_a_record_is_kept_as_typed(text, expected, count):
    found = pickle.loads(pickle.dumps(chunks("\n".join([text] * count))))
    rows = [(c.values(n), c[n : n + 1].originals[0]) for c in found for n in range(len(c))]
    assert rows == [(expected, text)] * count


@pytest.mark.parametrize("count", [2, 30])
def test_a_comment_on_top_is_the_file_s(count):
    text = "# CC0\n# by us\n" + f"{EASY}\n" * count + f"# mine\n{HARD}\n{HARD}\n#\n\n{HARD}"
    top = {"file_comment": "CC0\nby us"}
    assert fields(text) == [top] * count + [{"comment": "mine", **top}, top, {}]
    assert [row[3] for row in records(text)][:2] == [EASY, EASY]


def test_comments_above_a_list_add_up_until_a_puzzle():
    text = f"# one\n\n# two\n\n# own\n{EASY}\n# three\n\n{HARD}"
    assert fields(text) == [
        {"comment": "own", "file_comment": "one\ntwo"},
        {"file_comment": "three"},
    ]


def test_a_comment_after_the_last_puzzle_is_kept():
    assert fields(f"{HARD}\n" * 20 + "# the end")[-2:] == [{}, {"comment": "the end"}]


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed, kept",
    [
        ("size=4", "size=4"),
        (HARD, HARD),
        ("[[1, 2], [3]]", "[[1, 2], [3]]"),
        ("see variant=latin", "see variant=latin"),
        ('" a\\n"', " a\n"),
        ('"variant=latin"', "variant=latin"),
        (f'"{MAP}"', MAP),
        ('"a\\nb"\t-', "a\nb\t-"),
    ],
)
@pytest.mark.parametrize("grid", [EASY, EASY_SOLUTION, "13.........23... box=2x2"])
@pytest.mark.parametrize("count", [1, 30])
def test_a_kept_value_is_text(typed, kept, grid, count):
    found = records(f"{grid}\t{typed}\n" * count)
    assert [row[1:3] for row in found] == [(grid, {"after": kept})] * count


def test_a_value_kept_with_an_unreadable_record_is_no_puzzle():
    puzzles, [error] = read(f"- unreadable\t{HARD}")
    assert not puzzles and "unreadable" in error.cause


def test_comments_under_a_frame_are_its_fields():
    below = f'# multiple\n# note: size=4\n# "a:b": "x\\ny"\n# parent: {HARD}\n# variant: mine'
    expected = {"verdict": "multiple", "note": "size=4", "a:b": "x\ny", "parent": HARD}
    found = records("\n\n".join([f"{boxed(EASY)}\n{below}"] * 2))
    assert [row[1:3] for row in found] == [(EASY, {**expected, "variant": "mine"})] * 2


def test_the_puzzles_of_one_object_share_its_values_and_divide_its_lists():
    text = json.dumps({"by": "me", "ids": [1, 2], "puzzles": [EASY, {"by": "you", "grid": HARD}]})
    assert fields(text) == [{"by": "me", "ids": 1}, {"outer_by": "me", "by": "you", "ids": 2}]


def test_text_that_cannot_stand_alone_is_not_offered():
    for text in f"{EASY} {HARD}", f"{EASY}\n{MAP}", f"# variant=latin\n{EASY}":
        assert {row[3] for row in records(text)} == {None}
    assert records(EASY, variant="latin")[0][3] is None
    assert records(f"{EASY} {MAP}")[0][3] == f"{EASY} {MAP}"


def test_a_malformed_record_keeps_what_came_with_it():
    line = f"7 {EASY[1:]} mine"
    assert records(f"{HARD}\n{line}")[1][2:] == ({"before": "7", "after": "mine"}, line)
    assert fields('{"puzzle": null, "id": 7}') == [{"id": 7}]
    assert fields("id,puzzle\n7,\n") == [{"id": "7"}]


@pytest.mark.parametrize("between", [" ", ",", "\t", "\n"])
def test_the_grid_after_a_puzzle_is_its_answer_even_if_partial(between):
    partial = EASY_SOLUTION[:70] + EASY[70:]
    text = f"{EASY}{between}{partial}\n{HARD}{between}{HARD_SOLUTION[::-1]}\n"
    found = fields(text * 10, answers=True)
    assert [row["solution"] for row in found] == [partial, HARD_SOLUTION[::-1]] * 10


def test_a_list_is_a_list_though_answers_are_wanted():
    lines = classic_lines(20)
    assert [row[1] for row in records("\n".join(lines), answers=True)] == lines


def test_the_attributes_of_a_game_are_its_fields():
    text = f'<opensudoku><game note="a &amp; b" data="{EASY}"/>'
    assert fields(text) == [{"note": "a & b"}]
    text = f'<!doctype html><figure data="{EASY}" data-author="Jo" data-note="size=4">'
    assert fields(text) == [{"author": "Jo", "note": "size=4"}] and read(text) == ([EASY], [])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("draw", [str, lambda line: f"Grid 01\n{rows_of(line).strip()}"])
def test_prose_on_top_of_a_file_is_its_comment(draw, gap):
    credit = "Collected by Ann Lee\nLicence: CC BY 4.0"
    text = credit + gap + "\n".join(map(draw, [EASY, HARD, EASY]))
    assert [row.get("file_comment") for row in fields(text)] == [credit] * 3


@pytest.mark.parametrize("run", [1, 300])
def test_prose_right_above_a_line_is_read_as_a_comment_is(run):
    def post(mark):
        return "".join(f"{mark}Found by no. {n}\n" + f"{EASY}\n" * run for n in range(3))

    assert records(post("")) == records(post("# "))
    assert "Found by no. 2" in fields(post(""))[2 * run].values()
