"""The rules for records, which hold for every format and every command."""

import csv
import io
import json
from functools import partial

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from notations import boxed
from samples import (
    EASY,
    EASY_SOLUTION,
    HARD,
    HARD_SOLUTION,
    any_puzzles,
    classic_lines,
    full_grids,
    in_rows,
    rngs,
    thinned,
)

import norvig

KEEPING = ["csv", "tsv", "json", "jsonl", "grid"]
TRICKY = ["size=4", "variant=diagonal", "=1+1", "@ann", "'@ann", '"quoted"', "# no", " a ", HARD]
notes = st.sampled_from([*TRICKY, "a,b;c\td", "two\r\nlines", "007", "-3", "Zoë"]) | st.text(
    st.characters(min_codepoint=32, exclude_categories=["Cs", "Cc"]), min_size=1, max_size=12
)
TABLE = (
    "source,question,answer,rating\n"
    f"easy_list,{EASY.replace('.', '0')},{EASY_SOLUTION},0\n"
    f'"hard, list",{HARD.replace(".", "0")},{HARD_SOLUTION},31\n'
)


def written(items, format, **options):
    norvig.write(items, file := io.StringIO(newline=""), format=format, **options)
    return file.getvalue()


def read(text):
    return list(norvig.read(io.BytesIO(text.encode()), all_grids=True))


def with_fields(puzzles, fields):
    lines = written(puzzles, "jsonl").splitlines()
    records = [json.loads(line) | row for line, row in zip(lines, fields, strict=True)]
    return read("".join(json.dumps(record) + "\n" for record in records))


def own(puzzle):
    return {name: value for name, value in puzzle.fields.items() if name != "source"}


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.slow
@pytest.mark.parametrize("second", KEEPING)
@pytest.mark.parametrize("first", KEEPING)
@settings(max_examples=8)
@given(st.lists(st.tuples(any_puzzles(), notes, notes), min_size=1, max_size=3))
def test_a_record_is_the_same_through_any_two_formats(first, second, records):
    puzzles = [puzzle for puzzle, _, _ in records if "" not in puzzle.symbols()]
    fields = [{"id": a, "my note": b} for _, a, b in records[: len(puzzles)]]
    if puzzles:
        again = with_fields(puzzles, fields)
        for format in first, second:
            again = read(written(again, format, keep=True))
        assert again == puzzles and list(map(own, again)) == fields


@pytest.mark.slow
@given(notes.filter(lambda note: note == note.strip() and any(map(str.isalnum, note))))
def test_a_kept_line_reads_back_as_its_puzzle_and_its_note(note):
    [puzzle] = with_fields([EASY], [{"note": note}])
    [again] = read(written([puzzle], "line", keep=True))
    assert (again, again.fields["after"]) == (puzzle, note)


def test_parquet_keeps_fields_and_their_types(tmp_path):
    pytest.importorskip("pyarrow", reason="the data extra is not installed")
    fields = [
        {"id": 7, "score": 1.5, "note": "=1"},
        {"id": 8, "score": 2, "note": "é", "late": True},
    ]
    puzzles = with_fields([EASY, full_grids()[-1]], fields)
    norvig.write(puzzles, tmp_path / "x.parquet")
    again = list(norvig.read(tmp_path / "x.parquet"))
    assert again == puzzles and list(map(own, again)) == [fields[0] | {"late": None}, fields[1]]


def test_npy_holds_the_grids(cli, tmp_path):
    numpy = pytest.importorskip("numpy", reason="the data extra is not installed")
    assert cli("solve", "-o", tmp_path / "x.npy", stdin=f"{EASY}\n{HARD[1:]}\n{HARD}\n").status == 2
    solutions = [norvig.parse(grid).rows() for grid in (EASY_SOLUTION, "." * 81, HARD_SOLUTION)]
    assert numpy.load(tmp_path / "x.npy").tolist() == solutions
    status, _, err = cli("convert", "diagonal", "-o", tmp_path / "y.npy")
    assert status == 2 and "no pencil marks or other rules" in err


# The whole path: a table of any fields, through each command and each format

PLAIN_KINDS = {
    "note": notes,
    "serial": st.integers(-(2**62), 2**62),
    "weight": st.floats(allow_nan=False, allow_infinity=False),
    "flag": st.booleans(),
    "day": st.dates().map(str),
    "tags": st.lists(st.integers(0, 99), min_size=1, max_size=5),
    "about": st.fixed_dictionaries({"by": notes, "year": st.integers(1900, 2100)}),
}
GRID_KINDS = {
    "key": lambda puzzle, solution: str(solution),
    "cells": lambda puzzle, solution: solution.rows(),
    "reply": lambda puzzle, solution: "\n".join(
        ["Solve this 9x9 grid.", *in_rows(str(puzzle)), "Answer:", *in_rows(str(solution), " ")]
    ),
}
COMMANDS = [
    *["solve", "solve --all", "count", "check --answer-field reply", "rate", "convert"],
    *["convert --shuffle 1 --seed 3", "convert --canonical", "select --proper --sort clues"],
]
TYPED_FORMATS = ["json", "jsonl", "parquet"]  # the others give every value back as text


@st.composite
def tables(draw):
    """Each row's plain fields, with its puzzle and solution."""
    names = draw(st.lists(st.sampled_from(list(PLAIN_KINDS)), unique=True))
    fields = st.fixed_dictionaries({name: PLAIN_KINDS[name] for name in names})
    seeds = st.integers(0, 999)
    return [
        (row, *(norvig.shuffle(grid, seed=seed) for grid in (EASY, EASY_SOLUTION)))
        for row, seed in draw(st.lists(st.tuples(fields, seeds), min_size=1, max_size=3))
    ]


def with_grids(fields, puzzle, solution):
    return fields | {name: spell(puzzle, solution) for name, spell in GRID_KINDS.items()}


def as_text(value):
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value)


@pytest.mark.slow
@pytest.mark.parametrize("format", [*TYPED_FORMATS, "csv", "tsv"])
@pytest.mark.parametrize("command", COMMANDS)
@settings(
    max_examples=3,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(table=tables(), source=st.sampled_from(["jsonl", "csv"]))
def test_every_field_survives_and_every_answer_still_solves(
    cli, tmp_path, command, format, table, source
):
    if format == "parquet":
        pytest.importorskip("pyarrow", reason="the data extra is not installed")
    puzzles = with_fields([row[1] for row in table], [with_grids(*row) for row in table])
    path = tmp_path / f"out.{format}"
    assert cli(*command.split(), "-o", path, stdin=written(puzzles, source)).status == 0
    as_json = partial(json.dumps, sort_keys=True)  # a Parquet struct has one order for its keys
    spell = as_json if source == "jsonl" and format in TYPED_FORMATS else as_text
    for (fields, *_), puzzle in zip(table, norvig.read(path), strict=True):
        for name, value in with_grids(fields, puzzle, norvig.solve(puzzle)).items():
            assert spell(puzzle.fields[name]) == spell(value)


# Rule 1: nothing is dropped


def test_our_columns_come_first_and_then_the_inputs(cli):
    header, first, _ = cli("solve", "--format", "csv", stdin=TABLE).out.splitlines()
    assert header == "source,puzzle,solution,verdict,geometry,input_source,answer,rating"
    assert first == f"stdin:2,{EASY},{EASY_SOLUTION},unique,,easy_list,{EASY_SOLUTION},0"
    bare = cli("solve", "--format", "csv", "--no-keep", stdin=TABLE).out
    assert bare.startswith("source,puzzle,solution,verdict,geometry\n")
    assert cli("solve", stdin=TABLE).out == f"{EASY_SOLUTION}\n{HARD_SOLUTION}\n"


@pytest.mark.slow
@pytest.mark.parametrize("command", ["convert", "select"])
@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        f",puzzle,x,x\n0,{EASY},a,b\n",
        f"{EASY},{EASY_SOLUTION},a\n{HARD},{HARD_SOLUTION},b\n",
        ",".join(["id", *(f"c{n}" for n in range(81))])
        + f"\n7,{','.join(EASY.replace('.', '0'))}\n",
    ],
    ids=["named", "odd names", "no header", "a column a square"],
)
def test_a_table_comes_back_as_the_same_table(cli, tmp_path, command, table):
    (tmp_path / "in.csv").write_text(table)
    assert cli(command, tmp_path / "in.csv", "-o", tmp_path / "out.csv").status == 0
    assert (tmp_path / "out.csv").read_text() == table


def test_an_unreadable_row_keeps_its_place_and_its_fields(cli):
    table = f"id,puzzle\n1,{EASY}\n2,{HARD[1:]}\n3,{HARD}\n"
    assert cli("convert", "--format", "csv", stdin=table)[:2] == (2, table)
    row = rows(cli("solve", "--format", "csv", stdin=table).out)[1]
    assert (row["id"], row["puzzle"], row["verdict"]) == ("2", HARD[1:], "unreadable")


@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize("command", ["solve", "rate", "check", "count"])
def test_our_own_output_passes_through_unchanged(cli, command, format):
    once = cli(command, "--format", format, stdin=TABLE).out
    assert cli(command, "--format", format, stdin=once).out == once


def test_an_edited_column_of_our_own_output_is_not_lost(cli):
    once = cli("solve", "--format", "csv", HARD).out.replace(HARD_SOLUTION, "my try")
    [row] = rows(cli("solve", "--format", "csv", stdin=once).out)
    assert (row["solution"], row["input_solution"]) == (HARD_SOLUTION, "my try")


@pytest.mark.parametrize("words", [["select"], ["convert", "--keep"], ["solve", "--format", "csv"]])
@pytest.mark.parametrize(
    "text, kept",
    [
        ("#A Ann\n#D Teapot\n" + "\n".join(in_rows(EASY)), ["Ann", "Teapot"]),
        (f"# by Ann\n{EASY}\n# by Bob\n{HARD}\n", ["by Ann", "by Bob"]),
        (f"# Licence: CC0\n{EASY}\n{HARD}\n", ["Licence: CC0"]),
        (f"{EASY}\n{EASY_SOLUTION}\n", [EASY_SOLUTION]),
        (f"{boxed(EASY)}\n# maker: Ann\n", ["Ann"]),
    ],
    ids=["sdk", "comments", "licence", "solution", "kept grid"],
)
def test_credits_and_comments_are_kept(cli, words, text, kept):
    out = cli(*words, stdin=text).out
    assert all(each in out for each in kept)


def test_each_list_keeps_its_own_licence_when_they_are_merged(cli, tmp_path):
    for name, text in ("a", f"# A's terms\n{EASY}\n{HARD}\n"), ("b", f"{EASY}\n{HARD}\n"):
        (tmp_path / name).write_text(text)
    out = cli("select", tmp_path / "a", tmp_path / "b", tmp_path / "a", "--clues", 17).out
    assert [p.fields.get("file_comment") for p in read(out)] == ["A's terms", None, "A's terms"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.csv", "out.csv.gz"])
def test_a_field_that_comes_late_gets_its_column_in_a_file(cli, tmp_path, name):
    records = [{"puzzle": EASY, "a": 'two\n"lines"'}] * 9000 + [{"puzzle": HARD, "b": "late"}]
    cli("convert", "-o", tmp_path / name, stdin="\n".join(map(json.dumps, records)))
    first, *_, last = map(own, norvig.read(tmp_path / name))
    assert (first, last) == ({"a": 'two\n"lines"', "b": ""}, {"a": "", "b": "late"})


def test_no_formula_reaches_a_spreadsheet_and_the_escape_does_not_stick(cli, tmp_path):
    cli("select", "-o", tmp_path / "x.csv", stdin=f"puzzle,=name\n{EASY},=1+1\n{HARD},@ann\n")
    assert (tmp_path / "x.csv").read_text() == f"puzzle,'=name\n{EASY},'=1+1\n{HARD},'@ann\n"
    assert [p.fields["=name"] for p in norvig.read(tmp_path / "x.csv")] == ["=1+1", "@ann"]


# Rule 2: a grid of the puzzle moves with it

SPELLINGS = [
    lambda grid: str(grid).split()[0],
    lambda grid: grid.rows(),
    lambda grid: list(grid.cells),
    lambda grid: json.dumps(grid.rows()),
    lambda grid: " ".join(map(str, grid.cells)),
    lambda grid: f"I think it is {str(grid).split()[0]}.",
]
BOXED = [g for g in full_grids() if not g.geometry.variant and not g.geometry.extra_units]


@pytest.mark.slow
@given(st.sampled_from(BOXED), st.sampled_from(SPELLINGS), st.sampled_from(["answer", "x"]), rngs)
def test_a_shuffled_rows_answer_solves_its_puzzle(grid, spell, name, rng):
    [puzzle] = with_fields([thinned(grid, 0.5, rng)], [{name: spell(grid)}])
    seed = rng.getrandbits(32)
    assert norvig.shuffle(puzzle, seed=seed).fields[name] == spell(norvig.shuffle(grid, seed=seed))


@pytest.mark.slow
@pytest.mark.parametrize("in_c", [True, False])
@settings(max_examples=5)
@given(st.sampled_from([0.05, 0.4]), rngs)
def test_a_canonical_rows_answer_solves_its_puzzle(in_c, share, rng):
    grid = norvig.shuffle(HARD_SOLUTION, seed=rng.getrandbits(32))
    bare = thinned(grid, share, rng)
    [puzzle] = with_fields([bare], [{"solution": str(grid)}])
    with pytest.MonkeyPatch.context() as patch:
        if not in_c:
            patch.setattr("norvig.collection.canonical.IS_BUILT", False)
        form = norvig.canonical(puzzle)
    assert form == norvig.canonical(norvig.parse(str(bare)))
    assert form.is_solved_by(norvig.parse(form.fields["solution"]))


@pytest.mark.parametrize("move", [["--shuffle", 3], ["--canonical"]])
@pytest.mark.parametrize(
    "text, format",
    [(TABLE, "csv"), (f"{EASY} {EASY_SOLUTION}\n", "line"), (f"{EASY}\n{EASY_SOLUTION}\n", "line")],
)
def test_moved_rows_pass_the_check_of_their_answers(cli, move, text, format):
    moved = cli("convert", *move, "--keep", "--format", format, stdin=text).out
    assert EASY_SOLUTION not in moved and cli("check", "--answers", stdin=moved).status == 0


def test_a_wrong_prediction_and_a_mask_move_too_but_a_quoted_parent_does_not():
    parent, wrong = "." + EASY[1:-1] + "4", "351" + EASY_SOLUTION[3:]
    mask = "".join("0" if cell == "." else "1" for cell in EASY)
    fields = {"note": f"from {parent}", "model": wrong, "mask": mask}
    moved = norvig.shuffle(with_fields([EASY], [fields])[0], seed=1)
    assert moved.fields["note"] == fields["note"]
    assert moved.fields["model"] == str(norvig.shuffle(wrong, seed=1))
    assert moved.fields["mask"] == "".join("1" if cell else "0" for cell in moved.cells)


# The result does not depend on where chunks end


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "solve --format csv",
        "count --limit 3 --format json",
        "check --format jsonl",
        "convert --shuffle 2 --seed 1 --format csv",
        "convert --canonical --keep",
        "select --distinct --sort clues --top 40 --format csv",
        "select --sample 9 --seed 1",
    ],
)
def test_chunk_size_and_jobs_make_no_difference(cli, monkeypatch, words):
    lines = [f"{line} no. {n}" if n % 7 > 4 else line for n, line in enumerate(classic_lines(99))]
    text = "\n".join([*lines[:50], HARD[1:], *lines[50:]])
    expected = cli(*words.split(), "--jobs", 1, stdin=text)[:2]
    monkeypatch.setattr("norvig.runtime.workers._SECONDS_TO_START_THREADS", 0)
    for size in 1, 5:
        monkeypatch.setattr("norvig.runtime.parallel._LARGEST_TASK", size)
        assert cli(*words.split(), "--jobs", 2, stdin=text)[:2] == expected


@pytest.mark.parametrize("comment", ["variant=diagonal", "diagonal=true", "Variant: X", "size=4"])
def test_a_lists_comment_never_becomes_a_rule(comment):
    puzzles = with_fields([EASY, HARD], [{"file_comment": comment}] * 2)
    again = read(written(puzzles, "line", keep=True))
    assert again == puzzles and again[1].fields["file_comment"] == comment


def test_a_solution_and_a_tab_may_stand_before_its_puzzle():
    assert read(f"{EASY_SOLUTION}\t{EASY}\tnote\n") == [norvig.parse(EASY)]


@pytest.mark.parametrize(
    "spell",
    [
        lambda grid: [cell - 1 for cell in grid.cells],
        lambda grid: "".join(str(cell - 1) for cell in grid.cells),
        lambda grid: [[int(cell == digit) for digit in range(1, 10)] for cell in grid.cells],
    ],
    ids=["from 0", "from 0 as text", "one-hot"],
)
def test_labels_as_models_take_them_move_too(spell):
    fields = {"solution": spell(norvig.parse(EASY_SOLUTION)), "given": [c != "." for c in EASY]}
    moved = norvig.shuffle(with_fields([EASY], [fields])[0], seed=1)
    assert moved.fields["solution"] == spell(norvig.shuffle(EASY_SOLUTION, seed=1))
    assert moved.fields["given"] == [cell > 0 for cell in moved.cells]
