"""Bytes and long files: encodings, compression, limits and the bulk path."""

import bz2
import gzip
import io
import json
import lzma
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notations import (
    FORMS,
    MAP,
    ONE_LINE,
    ZEROS,
    banded,
    boxed,
    chunks,
    fields,
    ints,
    read,
    records,
    warnings,
)
from samples import EASY, HARD, HARD_SOLUTION, classic_lines, in_rows, rngs

import norvig
from norvig.formats.data import syntax
from norvig.formats.stream import blocks as streams
from norvig.formats.stream import cursor
from norvig.formats.text import bare, runs
from norvig.records.columns import Lines

LINES = classic_lines(30)


def assert_runs_change_nothing(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "SHORTEST_RUN", 2)
        in_runs = records(text)
        patch.setattr(runs, "SHORTEST_RUN", len(text))
        assert in_runs == records(text)


@pytest.mark.slow
@given(st.lists(st.sampled_from(sorted(ONE_LINE)), min_size=1, max_size=3), rngs)
def test_a_run_of_lines_changes_nothing(forms, rng):
    odd = [
        "",
        "# remark",
        "-" * 81,
        HARD_SOLUTION,
        HARD[:40],
        f"{HARD} variant=latin",
        f"{HARD} {EASY}",
    ]
    lines = [ONE_LINE[rng.choice(forms)](line) for line in rng.choices(LINES, k=30)]
    text = "\n".join(rng.choice(odd) if rng.random() < 0.15 else line for line in lines)

    assert_runs_change_nothing(text)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_rows_that_are_alike_share_a_chunk(form):
    lines = [FORMS[form](line) for line in LINES] * 10
    found = chunks("\n".join(lines))
    assert sum(map(len, found)) == 300 and len(found) <= 6


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"size": 9}, {"box": (3, 3), "symbols": "1-9"}])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_bare_lines_stay_the_bytes_that_they_came_in(options, pack):
    text = "\r\n".join(["\ufeff# mine", *LINES * 10, "4..8", *LINES * 10])
    found = chunks(pack(text.encode()), **options)
    assert sum(len(chunk) for chunk in found if isinstance(chunk.originals, Lines)) >= 598


@pytest.mark.slow
@given(rngs)
def test_a_run_of_full_grids_changes_nothing(rng):
    full = [HARD_SOLUTION, HARD_SOLUTION[::-1], "1" * 81, "123456789" * 9]
    odd = [HARD, MAP, "", "# remark", "variant=latin", "[Solution]", f"{HARD},{HARD_SOLUTION}"]
    lines = [rng.choice(odd if rng.random() < 0.3 else full) for _ in range(30)]
    assert_runs_change_nothing("\n".join(lines))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_compressions(pack, encoding):
    # The dots and the remark are not ASCII, so a wrong decoding shows in both.
    text = f"{HARD.replace('.', '·')} très difficile, “café” €5"
    [puzzle] = norvig.read(io.BytesIO(pack(text.encode(encoding))))
    assert (str(puzzle), puzzle.fields) == (HARD, {"after": "très difficile, “café” €5"})


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Å", "€5", "×", "Müller"])
def test_one_late_accent_survives(monkeypatch, encoding, name):
    monkeypatch.setattr(streams, "BLOCK", 200)
    text = f"{HARD}\n" * 9 + f"{HARD},a {name}"
    assert list(norvig.read(io.BytesIO(text.encode(encoding))))[-1].fields["after"] == f",a {name}"


def test_bytes_that_do_not_decode_are_kept_and_reported(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK", 200)
    data = f"{HARD} José\n".encode() * 9 + f"{HARD} José\n".encode("cp1252")
    assert [row["after"] for row in fields(data)] == ["José"] * 9 + ["Jos\\xe9"]
    assert [notice.source for notice in warnings(data)] == ["input:10"]


@pytest.mark.parametrize("size", range(80, 100))
def test_a_block_may_end_within_a_character(monkeypatch, size):
    monkeypatch.setattr(streams, "BLOCK", size)
    data = f"{HARD} 山田太郎\n".encode() * 3
    assert fields(data) == [{"after": "山田太郎"}] * 3 and not warnings(data)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_every_stream_of_a_compressed_file_counts(pack):
    first, second = pack(f"{HARD}\n".encode()), pack(f"{EASY}\n".encode())
    assert read(first + second) == read(first + bytes(8) + second) == ([HARD, EASY], [])
    puzzles, [error] = read(first + b"X" + second[1:])
    assert puzzles == [HARD] and "damaged" in error.cause


@pytest.mark.slow
def test_a_plain_list_needs_none_of_the_later_stages(tmp_path):
    (tmp_path / "list").write_bytes(f"{HARD}\r\n{EASY}".encode())
    script = "import sys, norvig.cli; norvig.cli.main(['solve', 'list']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    words = set(done.stdout.decode().split())
    assert {HARD_SOLUTION, "norvig.formats.text.bare"} <= words
    assert not {"chardet", "csv", "json", "html", "norvig.formats.text.free_text"} & words


@pytest.mark.parametrize("start", [0, 1, 82])
@pytest.mark.parametrize("odd", [HARD_SOLUTION, MAP, ZEROS, HARD[1:], f"{HARD[1:]}x", ""])
def test_the_kernel_counts_plain_lines_as_python_does(odd, start):
    kernel = pytest.importorskip("norvig.engines._kernel")
    text = f"{HARD}\n{EASY}\n{odd}\n{HARD}\n{EASY}".encode()
    assert kernel.plain_lines(text, start) == bare.python_plain_lines(text, start)


@pytest.mark.slow
@given(st.sampled_from(sorted(FORMS)), st.integers(50, 400), rngs)
def test_the_size_of_a_block_changes_nothing(form, size, rng):
    lines = rng.sample(LINES, 5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "BLOCK", size)
        assert read("\r\n".join(map(FORMS[form], lines))) == (lines, [])


@pytest.mark.slow
@given(st.lists(st.sampled_from(["bare", "titled", "boxed", "json"]), min_size=8), rngs)
def test_a_run_of_grids_changes_nothing(forms, rng):
    titles = ["", "", "\n", "Puzzle 3 (hard)\n", "# mine\n", "TITLE\n\n", "530070000\n", "---\n"]
    lines = [*LINES[:3], HARD_SOLUTION, HARD]
    text = "".join(f"{rng.choice(titles)}{FORMS[f](rng.choice(lines))}\n" for f in forms)
    assert_runs_change_nothing(text)


@pytest.mark.parametrize("form", ["id first", "titled", "81 columns", "json object"])
def test_binary_data_costs_only_what_follows_it(form):
    puzzles, [error] = read("".join(f"{FORMS[form](line)}\n" for line in LINES) + "1,\0,2\n")
    assert puzzles == LINES and "binary data starts" in error.cause


def test_a_cut_compressed_file_keeps_its_start_and_says_so():
    lines = classic_lines(300)
    puzzles, [error] = read(gzip.compress("\n".join(lines).encode())[:-500])
    assert puzzles == lines[: len(puzzles)] and puzzles and "cut short" in error.cause


@pytest.mark.slow
@pytest.mark.parametrize(
    "text, cause",
    [
        (b"\x7fELF\x02\x01\x00\x00\x00", "binary"),
        ("1" * (cursor.MAX_LINE + 1), "longer than the limit"),
        ("[" * 100_000, "nest deeper"),
        ('{"a":' * 100_000, "nest deeper"),
        ('{"a": "' + "x" * syntax.MAX_VALUE, "larger than the limit"),
        ("Just some words.\n", "no puzzles"),
        ("1" + "." * 1295, "36x36"),
        ("\n".join([" ".join(map(str, range(1, 37)))] * 36), "36x36"),
        (f"[[{'0,' * 8}__import__('os')]]", "1 rows"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_refusals(text, cause):
    puzzles, [error] = read(text)
    assert not puzzles and cause in error.cause


def test_a_json_array_streams_past_every_limit(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK", 500)
    monkeypatch.setattr(syntax, "MAX_VALUE", 4096)
    lines = classic_lines(60)
    for elements in (lines, list(map(ints, lines)), [{"puzzle": ints(p)} for p in lines]):
        assert read(json.dumps(elements)) == (lines, [])


@pytest.mark.parametrize("form", [lambda p: "\n".join(in_rows(p)), banded, boxed])
def test_a_block_too_long_to_hold_is_read_in_parts(monkeypatch, form):
    monkeypatch.setattr("norvig.formats.text.held.MAX_ROWS", 100)
    lines = classic_lines(40)
    assert read("\n".join(map(form, lines))) == (lines, [])


def test_a_lost_row_in_such_a_block_makes_no_false_puzzles(monkeypatch):
    monkeypatch.setattr("norvig.formats.text.held.MAX_ROWS", 100)
    lines = classic_lines(40, share=0.6)
    rows = [row for line in lines for row in in_rows(line)]
    puzzles, errors = read("\n".join(rows[:120] + rows[121:]))
    assert puzzles == lines[:11] and errors


@pytest.mark.slow
def test_a_large_json_object_is_read_whole():
    lines = classic_lines(20) * 150
    assert read(json.dumps({"title": "all", "puzzles": list(map(ints, lines))})) == (lines, [])


def test_a_slash_among_the_cells_of_a_rated_line_is_an_error():
    lines = [f"{HARD} 2.6"] * 3 + [f"{HARD[:40]}/{HARD[41:]} 2.6", f"{HARD} 2.6"]
    errors = []
    puzzles = list(norvig.read(io.StringIO("\n".join(lines)), on_error=errors.append))
    assert [str(puzzle) for puzzle in puzzles] == [HARD] * 4 and [e.line for e in errors] == [4]


@pytest.mark.parametrize("form", ["{}\n", "{} 7.2\n"])
def test_a_long_list_that_a_spreadsheet_rounded_is_reported(form):
    puzzles, errors = read(form.format("400000805030007".ljust(81, "0")) * 20)
    assert not puzzles and ["15 digits" in error.cause for error in errors] == [True] * 20


@pytest.mark.parametrize("between", " ,;\t")
def test_answers_on_their_puzzles_lines_are_taken_in_bulk(between, monkeypatch):
    lines = [f"{line}{between}{HARD_SOLUTION}" for line in LINES]
    text = "\n".join([*lines, HARD, HARD_SOLUTION, f"{HARD}{between}{MAP}", *lines, HARD_SOLUTION])
    in_runs = records(text, answers=True)
    assert in_runs[0][2] == {"solution": HARD_SOLUTION} and len(in_runs) == 63
    assert len(chunks(text, answers=True)[0]) == len(LINES)
    monkeypatch.setattr(runs, "SHORTEST_RUN", len(text))
    assert in_runs == records(text, answers=True)


def test_a_rule_after_a_run_is_not_its_last_puzzles():
    text = "\n".join(["# mine", "", *LINES, "# to do: variant=diagonal"])
    assert read(text) == (LINES, [])
