"""A rule that the input states is honoured or refused."""

import json

import pytest
from notations import MAP, boxed, fields, ints, read, rows_of
from samples import EASY, HARD

import norvig


def places(name, value):
    """Two puzzles, with a rule stated for both in each of the places where one may be."""
    tag, both = f"{name}={value}", f"{EASY}\n{HARD}"
    return [
        f"{EASY} {tag}\n{HARD},{tag}",
        f"{tag}\n{both}",
        f"# set 3, {tag}\n{both}",
        f"{tag}\n\n{boxed(EASY)}\n\n{boxed(HARD)}",
        f"// {tag}\nGrid 1\n{rows_of(EASY)}Grid 2\n{rows_of(HARD)}",
        f"# {tag}\nid,puzzle\n1,{EASY}\n2,{HARD}",
        f"puzzle;{name}\n{EASY};{value}\n{HARD};{value}",
        f"puzzle,geometry\n{EASY},{tag}\n{HARD},{tag}",
        json.dumps({name: value, "puzzles": [EASY, {"grid": ints(HARD)}]}),
        json.dumps({"puzzles": [EASY, HARD], name: [value, value]}),
        "\n".join(json.dumps({"puzzle": p, name: value}) for p in (EASY, HARD)),
        str([{"puzzle": p, "rules": {name: value}} for p in (EASY, HARD)]),
        f'<opensudoku {name}="{value}"><game data="{EASY}"/><game data="{HARD}"/>',
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, value, tag",
    [
        ("variant", "diagonal", " variant=diagonal"),
        ("Variant", "Sudoku-X", " variant=diagonal"),
        ("VARIANT", "HYPER", " variant=windoku"),
        ("variant", "latin_square", " variant=latin"),
        ("isDiagonal", "TRUE", " variant=diagonal"),
        ("windoku", "1", " variant=windoku"),
        ("type", "diagonal", " variant=diagonal"),
        ("antiKnight", "true", " variant=anti-knight"),
        ("constraints", "non-consecutive", " variant=non-consecutive"),
        ("variant", "hyper+diagonal", " variant=diagonal,windoku"),
        ("variant", "Standard", ""),
        ("anti_knight", "false", ""),
        ("diagonal", "0", ""),
        ("type", "daily", ""),
    ],
)
def test_a_rule_is_honoured_wherever_it_stands(name, value, tag):
    for text in places(name, value):
        assert read(text) == ([EASY + tag, HARD + tag], []), text


@pytest.mark.parametrize(
    "name, value, word",
    [
        ("variant", "killer", "killer"),
        ("variant", "mine", "mine"),
        ("Thermos", "A1+A2", "Thermos"),
        ("constraints", "sandwich", "sandwich"),
        ("variant", "diagonal+kropki", "kropki"),
        ("jigsaw", "yes", "regions"),
    ],
)
def test_any_other_rule_is_refused_by_name(name, value, word):
    for text in places(name, value):
        puzzles, errors = read(text)
        assert not puzzles and [word.lower() in error.cause.lower() for error in errors] == [
            True,
            True,
        ], text


@pytest.mark.parametrize("empty", [False, None, 0, "", [], {}, "no"])
def test_an_empty_flag_states_nothing(empty):
    assert read(json.dumps({"puzzle": EASY, "cages": empty, "variant": empty})) == ([EASY], [])


def test_the_rule_stays_among_the_fields_but_not_in_a_comment():
    assert fields(json.dumps({"puzzle": EASY, "diagonal": True})) == [{"diagonal": True}]
    assert fields(f"variant,puzzle\nX,{EASY}") == [{"variant": "X"}]
    assert fields(f"# mine variant=diagonal\n\n{EASY}") == [{"file_comment": "mine"}]


def test_a_tag_in_a_note_is_no_rule():
    for text in (
        f"puzzle,note\n{EASY},variant=latin",
        f"puzzle,note\n{EASY},{MAP}",
        json.dumps({"puzzle": EASY, "note": "size=4"}),
        f'# "size=4"\n{EASY}',
    ):
        assert read(text) == ([EASY], [])


def test_a_list_s_rules_hold_until_others_are_stated():
    text = "variant=latin\n" + f"{EASY}\n" * 20 + f"{EASY} variant=classic\n# variant=x\n{HARD}"
    assert read(text)[0] == [f"{EASY} variant=latin"] * 20 + [EASY, f"{HARD} variant=diagonal"]


def test_a_tag_right_on_a_drawn_grid_is_for_that_grid():
    text = f"variant=latin\n{boxed(EASY)}\n\n{boxed(HARD)}"
    assert read(text) == ([f"{EASY} variant=latin", HARD], [])


@pytest.mark.parametrize("regions", [MAP, ints(MAP), [*map(int, MAP)], rows_of(MAP).split()])
def test_regions_in_any_form(regions):
    puzzle = norvig.parse({"puzzle": EASY, "variant": "irregular", "regions": regions})
    assert puzzle.geometry == norvig.Geometry(regions=MAP)


def test_the_rules_of_an_appended_table_are_not_ignored():
    puzzles, [error] = read(f"{HARD}\nid,variant,puzzle\n1,diagonal,{EASY}\n")
    assert puzzles == [HARD] and error.line == 2 and "a table starts here" in error.cause


@pytest.mark.parametrize("sign", ["=", " = ", "= ", " =", ": ", " : "])
@pytest.mark.parametrize("mark", ["# ", ""])
def test_a_line_states_a_variant_however_it_is_spaced(mark, sign):
    assert norvig.parse(f"{mark}variant{sign}diagonal\n{EASY}") == norvig.parse(
        f"{EASY} variant=diagonal"
    )
