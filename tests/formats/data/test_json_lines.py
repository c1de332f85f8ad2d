"""JSON Lines, which are read as columns where they can be."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notations import MAP, ZEROS, chunks, ints, records
from samples import EASY, EASY_SOLUTION, HARD

KEYS = ["puzzle", "quizzes", "grid", "solution", "id", "parent", "variant", "regions", "candidates"]
VALUES = [EASY, HARD, ZEROS, EASY_SOLUTION, MAP, "5" + "0" * 80, ints(EASY), "diagonal", 7, None]


@st.composite
def tables(draw):
    keys = draw(st.lists(st.sampled_from(KEYS), min_size=1, max_size=3, unique=True))
    row = st.fixed_dictionaries(dict.fromkeys(keys, st.sampled_from([EASY, EASY, *VALUES])))
    return draw(st.lists(row, min_size=1, max_size=2))


@pytest.mark.slow
@given(tables(), st.sampled_from(["", "# by Ann\n", "# variant=diagonal\n"]))
def test_rows_read_together_are_the_rows_read_one_at_a_time(rows, top):
    text = top + "".join(f"{json.dumps(row)}\n" for row in rows)
    unlike = json.dumps({"puzzle": HARD, "only here": 1})
    assert records(text) == records(f"{text}{unlike}\n")[:-1]


@pytest.mark.slow
@pytest.mark.parametrize("key", ["puzzle", "quizzes"])
def test_a_damaged_line_costs_only_itself(key):
    lines = [json.dumps({"id": n, key: EASY, "solution": EASY_SOLUTION}) for n in range(5000)]
    lines[2500] = lines[2500][:50]
    found = records("\n".join(lines))
    assert [row[0] for row in found] == [f"input:{n}" for n in range(1, 5001)]
    assert [row[2].get("id") for row in found] == [*range(2500), None, *range(2501, 5000)]
    assert isinstance(chunks("\n".join(lines))[0].lines, range)  # so it was read as a table
