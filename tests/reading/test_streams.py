"""Bytes and long files: encodings, compression, limits and the bulk path."""

import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notations import FORMS, ONE_LINE, banded, boxed, ints, read
from samples import EASY, HARD, HARD_SOLUTION, classic_lines, in_rows, rngs

from norvig.reading import decoding, literals
from norvig.reading.reader import Reader


@given(st.lists(st.sampled_from(sorted(ONE_LINE)), min_size=1, max_size=3), rngs)
def test_the_fast_lane_changes_nothing(forms, rng):
    odd = [
        "",
        "# remark",
        "-" * 81,
        HARD_SOLUTION,
        HARD[:40],
        f"{HARD} variant=latin",
        f"{HARD} {EASY}",
    ]
    lines = [ONE_LINE[rng.choice(forms)](line) for line in classic_lines(30, rng.random())]
    text = "\n".join(rng.choice(odd) if rng.random() < 0.15 else line for line in lines)

    def records(count_plain=decoding.plain_lines):
        found = (
            r for batch in Reader("f").batches(text, count_plain) for r in batch or [batch.problem]
        )
        return [(r.source, str(r), getattr(r, "fields", None)) for r in found]

    fast = records()
    assert fast == records(lambda data, start: 0)


@pytest.mark.parametrize("form", [".", "_", "rated", "solution after", "id first"])
def test_a_clean_list_stays_in_bulk(form):
    lines = [FORMS[form](line) for line in classic_lines(50)] * 8
    text = "\r\n".join(["My list", *lines[:200], "# more", *lines[200:]])
    assert sum(len(batch) for batch in Reader().batches(text) if batch.records) >= 398


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_compressions(pack, encoding):
    assert read(pack(f"# très difficile, “café”\n{HARD}".encode(encoding))) == ([HARD], [])


def test_a_cut_compressed_file_keeps_its_start_and_says_so():
    lines = classic_lines(300)
    puzzles, [error] = read(gzip.compress("\n".join(lines).encode())[:-500])
    assert puzzles == lines[: len(puzzles)] and puzzles and "cut short" in error.cause


@pytest.mark.parametrize(
    "text, cause",
    [
        (b"PK\x03\x04\x00\x00", "binary"),
        ("1" * (decoding.MAX_LINE + 1), "longer than the limit"),
        ("[" * 100_000, "nest deeper"),
        ('{"a":' * 100_000, "nest deeper"),
        ('{"a": "' + "x" * literals.MAX_VALUE, "larger than the limit"),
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
    monkeypatch.setattr(decoding, "BLOCK", 500)
    monkeypatch.setattr(literals, "MAX_VALUE", 2000)
    lines = classic_lines(60)
    for elements in (lines, list(map(ints, lines)), [{"puzzle": ints(p)} for p in lines]):
        assert read(json.dumps(elements)) == (lines, [])


@pytest.mark.parametrize("form", [lambda p: "\n".join(in_rows(p)), banded, boxed])
def test_a_block_too_long_to_hold_is_read_in_parts(monkeypatch, form):
    monkeypatch.setattr("norvig.reading.blocks.MAX_ROWS", 100)
    lines = classic_lines(40)
    assert read("\n".join(map(form, lines))) == (lines, [])


def test_a_lost_row_in_such_a_block_makes_no_false_puzzles(monkeypatch):
    monkeypatch.setattr("norvig.reading.blocks.MAX_ROWS", 100)
    lines = classic_lines(40, share=0.6)
    rows = [row for line in lines for row in in_rows(line)]
    puzzles, errors = read("\n".join(rows[:120] + rows[121:]))
    assert puzzles == lines[:11] and errors


def test_a_large_json_object_is_read_whole():
    lines = classic_lines(20) * 150
    assert read(json.dumps({"title": "all", "puzzles": list(map(ints, lines))})) == (lines, [])
