"""What came with each puzzle."""

import io
import json
import pickle

import pytest
from notations import MAP, boxed, ints, rows_of, sheet
from samples import EASY, EASY_SOLUTION, HARD

import norvig

FORUM = ";11.80;1.20;1.20;dob;12_12_03;247964;22;"
CASES = {  # the header, one record, and its fields
    "plain": (None, EASY.replace(".", "0"), {}),
    "forum": (None, EASY + FORUM, {"after": FORUM}),
    "both sides": (None, f"007 {EASY}\tED=7.1  José", {"before": "007", "after": "ED=7.1  José"}),
    "spread": (None, f"No. 1: {' '.join(EASY)} m²", {"before": "No. 1:", "after": "m²"}),
    "tagged": (None, f"{EASY} variant=diagonal mine", {"after": "mine"}),
    "csv": ("Id,puzzle,by", f'007,{EASY},"Zoë, Jr"', {"Id": "007", "by": "Zoë, Jr"}),
    "own names": ("Nr;Rätsel", f"007;{EASY}", {"Nr": "007"}),
    "line break": ("puzzle,note,geometry", f'{EASY},"a\nb",', {"note": "a\nb"}),
    "unnamed": (",puzzle,a,a", f"0,{EASY},1,2", {"column 1": "0", "a": "1", "column 4": "2"}),
    "json": (
        None,
        json.dumps({"ID": "007", "grid": ints(EASY), "n": [1]}),
        {"ID": "007", "n": [1]},
    ),
    "titled": (None, f"Grid 01\n{rows_of(EASY).strip()}", {"title": "Grid 01"}),
    "commented": (None, f"# Grid 01\n{boxed(EASY)}", {"title": "Grid 01"}),
    "tagged grid": (None, f"Très dur\nvariant=diagonal\n{boxed(EASY)}", {"title": "Très dur"}),
    "sheet": (None, f"Monday,,,,,,,,\n{sheet(EASY)}", {"title": "Monday"}),
}


def read(text):
    return list(norvig.read(io.StringIO(text)))


@pytest.mark.parametrize("header, text, fields", CASES.values(), ids=CASES)
def test_a_record_is_kept_as_typed(header, text, fields):
    file = io.StringIO("\n".join(filter(None, [header, text, text, text])))
    batches = [pickle.loads(pickle.dumps(batch[:])) for batch, _ in norvig.read(file).parts]
    puzzles = [pickle.loads(pickle.dumps(puzzle)) for batch in batches for puzzle in batch]
    assert [(p.record.header, p.record.text, p.fields) for p in puzzles] == [
        (header, text, fields)
    ] * 3


def test_fields_are_read_only_and_no_part_of_a_puzzle():
    [puzzle] = read(f"7 {EASY}")
    assert puzzle == norvig.parse(EASY) and hash(puzzle) == hash(norvig.parse(EASY))
    assert norvig.solve(puzzle).fields == puzzle.fields == {"before": "7"}
    with pytest.raises(TypeError):
        puzzle.fields["before"] = "8"


def test_the_puzzles_of_one_object_share_its_values_and_divide_its_lists():
    text = json.dumps({"by": "me", "ids": [1, 2], "puzzles": [EASY, {"by": "you", "grid": HARD}]})
    first, second = read(text)
    assert (first.fields, second.fields) == ({"by": "me", "ids": 1}, {"by": "you", "ids": 2})
    assert first.record.text is None


def test_an_answer_after_a_puzzle_becomes_a_field():
    puzzles = read(f"{HARD}\n{EASY}\n{EASY_SOLUTION}\n{HARD}")
    assert [p.fields for p in puzzles] == [{}, {"solution": EASY_SOLUTION}, {}]


def test_text_that_cannot_stand_alone_is_not_offered():
    assert [p.record.text for p in read(f"{EASY} {HARD}\n{EASY}\n{MAP}")] == [None] * 3
    assert read(f"{EASY} {MAP}")[0].record.text == f"{EASY} {MAP}"


@pytest.mark.parametrize("after", [" Zoë", ",Zoë", ",1,2,3,Zoë"])
def test_a_list_after_a_table_is_no_part_of_it(after):
    puzzles = read(f"id,puzzle\n1,{EASY}\n\n" + f"{HARD}{after}\n" * 2)
    assert [(p.fields, p.record.header) for p in puzzles[1:]] == [
        ({"after": after.strip()}, None)
    ] * 2


def test_the_attributes_of_a_game_are_its_fields():
    assert read(f'<opensudoku><game note="a &amp; b" data="{EASY}"/>')[0].fields == {
        "note": "a & b"
    }
