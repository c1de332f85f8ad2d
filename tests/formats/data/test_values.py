"""Lists and dicts: their syntax, their keys, and the limit on their depth."""

import json

import pytest
from notations import ZEROS, fields, read, rows_of, warnings
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION

import norvig


@pytest.mark.parametrize(
    "text",
    [
        "int b[9][9] = {\n" + rows_of(ZEROS, "  {{{}}}, /* row */", ", ") + "};",
        "int[] b = {\n" + rows_of(ZEROS, "  {}, // row", ", ") + "};",
        "int b[1][9][9] = {\n{\n" + rows_of(ZEROS, "{{{}}},", ",") + "}\n};",
        "x = array2d(1..9, 1..9, [ % no. 7\n"
        + rows_of(EASY, "{}, % a", ",").replace(".", "_")
        + "]);",
        "x = [|\n" + rows_of(ZEROS, "{}|", ", ") + "% 1, 2\n|];",
    ],
    ids=lambda text: text[:12],
)
def test_arrays_of_other_languages(text):
    assert read(text) == ([EASY], [])


def test_a_list_on_one_line_may_pass_the_limit_for_a_line(monkeypatch):
    monkeypatch.setattr("norvig.formats.stream.cursor.MAX_LINE", 5000)
    assert read(json.dumps([EASY, HARD] * 50)) == ([EASY, HARD] * 50, [])


@pytest.mark.parametrize(
    "value, expected",
    [
        ({"p1": EASY}, [{"key": "p1"}]),
        (
            {"easy": {"p1": {"puzzle": EASY}}, "hard": [HARD]},
            [{"outer_key": "easy", "key": "p1"}, {"key": "hard"}],
        ),
        ([["p1", EASY], ["p2", HARD]], [{"item 1": "p1"}, {"item 1": "p2"}]),
        ({"meta": {"a": 1, "b": 2}, "puzzles": [EASY, HARD]}, [{"meta": {"a": 1, "b": 2}}] * 2),
        (
            {"puzzles": {"1": EASY, "2": HARD}, "answer": {"2": HARD_SOLUTION, "1": EASY_SOLUTION}},
            [{"index": "1", "answer": EASY_SOLUTION}, {"index": "2", "answer": HARD_SOLUTION}],
        ),
        (
            {"terms": "a " * 600, "puzzles": [EASY] * 2},
            [{"file_comment": "terms: " + "a " * 600}] * 2,
        ),
    ],
)
def test_every_key_and_item_is_kept(value, expected):
    assert fields(json.dumps(value)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
def test_the_index_of_a_frame_is_kept(orient):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"puzzle": [EASY, HARD], "n": [1, 2]}, index=["k7", "k9"])
    found = fields(frame.to_json(orient=orient))
    assert [set(row.values()) for row in found] == [{"k7", 1}, {"k9", 2}]


def test_an_item_among_puzzles_is_one_or_an_error():
    puzzles, errors = read(json.dumps({"set": [EASY, "53..7", None, HARD]}))
    assert puzzles == [EASY, HARD] and len(errors) == 2


def test_a_repeated_key_is_kept_and_reported():
    text = f'{{"puzzle": "{EASY}", "puzzle": "{HARD}"}}\n'
    assert fields(text) == [{"puzzle (2)": HARD}] and "repeated key" in warnings(text)[0].cause


@pytest.mark.parametrize("depth, is_read", [(31, True), (33, False), (900, False)])
def test_a_field_is_held_to_the_limit_on_nesting(depth, is_read):
    deep = f'{{"puzzle": "{EASY}", "x": {"[" * depth}{"]" * depth}}}'
    puzzles, errors = read(f"{json.dumps({'puzzle': HARD})}\n{deep}\n")
    assert puzzles == [HARD, EASY][: 1 + is_read]
    assert ["limit of 32" in error.cause for error in errors] == [True] * (not is_read)


def test_a_value_that_holds_itself_is_refused():
    record = {"puzzle": EASY}
    record["self"] = [record, record]
    with pytest.raises(norvig.ParseError, match="limit of 32"):
        norvig.parse(record)


def test_a_quoted_puzzle_has_lost_no_zeros(cli):
    short = ZEROS[1:]
    assert "80 cells, expected 81\n" in cli("solve", short).err
    for text in json.dumps({"puzzle": short}), f'id,puzzle\n1,"{short}"', f'"{short}"':
        assert read(text)[1][0].cause == "80 cells, expected 81"
    with pytest.raises(norvig.ParseError, match=r"80 cells, expected 81$"):
        norvig.parse(short)


@pytest.mark.parametrize("count", [1, 20])
def test_candidates_that_hodoku_has_removed_stay_removed(count):
    for line in read(f":0000:x:{EASY}:113 213 431::\n" * count)[0]:
        candidates = norvig.parse(line).candidates()
        assert [candidates[square] for square in ("A1", "A3", "C1")] == ["5", "3456789", "12356789"]


@pytest.mark.parametrize(
    "text, is_doubtful",
    [
        ("1 1 5\n2 2 3\n3 5 9\n8 8 1", True),
        ("1 1 5\n2 2 3\n3 5 9\n9 8 1", False),
        ("0 1 5\n2 2 3\n3 5 9\n8 8 1", False),
        ("r1c1=5\nr2c2=3\nr3c5=9\nr8c8=1", False),
        ("[[1, 1, 5], [2, 2, 3], [3, 5, 9], [8, 8, 1]]", True),
    ],
)
def test_clues_that_may_count_from_0_get_a_warning(text, is_doubtful):
    assert ["count from 1" in notice.cause for notice in warnings(text)] == [True] * is_doubtful
