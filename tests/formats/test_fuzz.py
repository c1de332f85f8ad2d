"""Any input gives puzzles or located errors, for work that grows no faster than the input."""

import sys
from random import Random

import pytest
from notations import chunks
from samples import EASY, FORMS

SAMPLES = sorted(path for path in FORMS.glob("*/*") if path.name != "expected.json")
SCRAPS = [
    *(bytes([code]) for code in b"\n\r\t ,;\"'|#[]{}()=.0159AO-+:<>&\\\xe9"),
    *(b"variant=", b"box=2x3", b"size=4 ", b"null", b'"puzzle"', b"\n\n", EASY.encode(), b"1e99"),
]


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        other = rng.choice(SAMPLES).read_bytes()[:400]
        piece = rng.choice([b"", rng.choice(SCRAPS), rng.choice(SCRAPS), other, data[start:][:90]])
        data = data[:start] + piece + data[start + rng.choice([0, 0, 1, 3, 40, 4000]) :]
    return data


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_malformed_file_gives_puzzles_or_located_errors(path):
    rng = Random(path.name)
    for _ in range(12):
        found = chunks(mutated(path.read_bytes(), rng), answers=rng.random() < 0.2)
        assert found
        for chunk in found:
            assert all(error.name for error in chunk.errors)
            assert {len(chunk.lines), *map(len, chunk.fields.values())} == {len(chunk)}


def calls(text):
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        chunks(text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.slow
@pytest.mark.parametrize("start", ["", "id,puzzle\n", '{"puzzle": "x"}\n', "[", "<?xml ?>"])
@pytest.mark.parametrize(
    "piece",
    ["1 ", '"\n', '1,"a\n', "{\n", '{"a":\n', "#\n", ",,,,\n", "1,,,\n\n", "1 2 3\n", "<a "],
)
def test_twice_the_input_is_twice_the_work(start, piece):
    calls(start + piece * 10)  # which compiles the patterns
    assert calls(start + piece * 600) < 2.5 * calls(start + piece * 300)


@pytest.mark.slow
def test_empty_rows_after_a_table_cost_what_blank_lines_do():
    table = f"id,puzzle,by\n1,{EASY},me\n"
    calls(table)
    assert calls(table + ",,\n" * 65_527) < 1.1 * calls(table + "\n" * 65_527) < 3 * 65_527
