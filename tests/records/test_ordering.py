"""`select --sort` and `--where` on a table's own fields."""

import csv
import io
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import EASY, HARD

import norvig
from norvig.batch.iterators import Rows, puzzles_of


def rows(values):
    csv.writer(file := io.StringIO()).writerows([("puzzle", "x"), *((EASY, v) for v in values)])
    return norvig.read(io.StringIO(file.getvalue()))


def selected(values, **criteria):
    return [puzzle.fields["x"] for puzzle in norvig.select(rows(values), **criteria)]


@pytest.mark.parametrize(
    "lowest_first",
    [
        ["2023-12-31", "2024-03-12T10:00", "2024-03-12 10:00:01.5", "2024-03-30T09:00"],
        ["2024-03-12T10:00+02:00", "2024-03-12T09:00Z", "2024-03-12T08:30-0100"],
        ["30/12/2023", "02/01/2024", "01/02/2024"],
        ["12/30/2023", "1/2/2024 9:00 AM", "1/2/2024 1:00 PM", "2/1/24"],
        ["02.01.2024", "01.02.2024"],
        ["9 Dec 2023", "Tue, 12 Mar 2024 10:00:00 GMT", "April 1st, 2024"],
        ["12:30 am", "9 AM", "12:05 pm", "1:00 pm"],
        ["4:05", "4:50", "59:59.5", "1:02:00", "1 day, 0:00:01"],
        ["350 ms", "2s", "1m 5s", "2 min", "1h"],
        ["9.5", "59.5", "1:02.3"],
        ["-3", "1e-05", ".5", "9.0+", "11,9", "1,234"],
        ["9007199254740992", "9007199254740993"],
        ["ED=9.9/9.9/2.6 Ann", "ED=10.2/1.2/1.2 Bob", "ED=10.2/3.0/1.2"],
    ],
    ids=lambda values: values[0],
)
def test_numbers_and_times_sort_by_their_value(lowest_first):
    values = ["", *Random(1).sample(lowest_first, len(lowest_first)), "unknown"]
    assert selected(values, sort="x") == [*lowest_first[::-1], "unknown", ""]
    assert selected(values, sort="x", reverse=True) == [*lowest_first, "unknown", ""]


def test_a_few_numbers_do_not_make_a_column_of_texts_numeric():
    texts = ["7", "7-b", "12", "no. 9", "No. 10", "zebra"]
    assert selected(texts[::-1], sort="x") == texts
    assert selected(texts, sort="x", reverse=True) == texts[::-1]


def test_dates_that_could_be_read_in_two_orders_are_refused():
    with pytest.raises(ValueError, match="whether the day or the month"):
        selected(["01/02/2024", "02/01/2024"], sort="x")


@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(["9", "10", "4:05", "1:02:00", "7-b", "2024-03-12", "a", ""]), min_size=1
    ),
    st.booleans(),
)
def test_the_top_is_the_start_of_the_whole_order_wherever_chunks_end(values, reverse):
    one_by_one = Rows(
        (chunk.only(n) for chunk in rows(values).chunks() for n in range(len(chunk))), puzzles_of
    )
    top = [p.fields["x"] for p in norvig.select(one_by_one, sort="x", reverse=reverse, top=2)]
    assert top == selected(values, sort="x", reverse=reverse)[:2]


@pytest.mark.parametrize(
    "condition, kept",
    [
        ("007", ["007"]),
        ("7", ["7", "7.0"]),
        ("7-b", ["7-b"]),
        ("5-8", ["007", "7", "7.0"]),
        ("9007199254740993", ["9007199254740993"]),
        ("2024", []),
    ],
)
def test_where_keeps_that_text_or_that_number(condition, kept):
    values = [
        "007",
        "7",
        "7.0",
        "7-b",
        "7:30",
        "2024-03-12",
        "9007199254740992",
        "9007199254740993",
    ]
    assert selected(values, where={"x": condition}) == kept


def test_reverse_turns_a_measure_round_and_needs_a_sort(cli):
    assert cli("select", HARD, EASY, "--sort", "clues", "--reverse").out == f"{EASY}\n{HARD}\n"
    assert cli("select", HARD, EASY, "--sort", "rating", "--reverse").out == f"{EASY}\n{HARD}\n"
    assert cli("select", HARD, "--reverse").status == 2


def test_an_unknown_field_lists_a_forum_lines_ratings(cli):
    assert "ER, EP, ED" in cli("select", "--sort", "er", stdin=f"{HARD} ED=2.6/1.2/1.2\n").err
    assert "ER" not in cli("select", "--sort", "er", stdin=f"{HARD} by Ann\n").err
