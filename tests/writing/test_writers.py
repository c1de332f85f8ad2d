import io
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import HARD, any_puzzles, full_grids, rngs, thinned

import norvig
from norvig import Puzzle, alphabets
from norvig.writing.document import writer_for
from norvig.writing.writers import Entry

WRITERS = {name: partial(writer_for, name) for name in ("line", "grid", "json", "jsonl", "csv")}


def written(writer, puzzles, note="", **fields):
    entries = [Entry({"source": "a:1", "puzzle": p} | fields, p, note) for p in puzzles]
    return "".join(map(writer.write, entries)) + writer.finish()


def read(text):
    return list(norvig.read(io.StringIO(text), all_grids=True))


@pytest.mark.parametrize("name", WRITERS)
@given(st.lists(any_puzzles(), min_size=1, max_size=4), st.sampled_from(["", "multiple"]))
def test_what_we_write_we_read_back(name, puzzles, note):
    assert read(written(WRITERS[name](), puzzles, note)) == puzzles


@pytest.mark.parametrize("name", WRITERS)
def test_full_grids_read_back(name):
    assert read(written(WRITERS[name](), full_grids())) == full_grids()


@pytest.mark.parametrize("name", ["line", "grid", "csv"])
@given(st.sampled_from(["1-9A-P", "0-F", "A-Y", "decimal"]), st.sampled_from([0.01, 0.5, 1]), rngs)
def test_every_alphabet_reads_back(name, symbols, share, rng):
    grid = thinned(rng.choice(full_grids()), share, rng)
    puzzle = Puzzle(grid.cells, grid.geometry, None, alphabets.named(symbols, grid.geometry.size))
    [again] = read(written(WRITERS[name](), [puzzle]))
    assert (again, again.symbols()) == (puzzle, puzzle.symbols())


@pytest.mark.parametrize(
    "source", ["=cmd()", "+1+1", "-A1", "@x", "\t=1", "\x1b[2J", "#1", "a,\nb"]
)
def test_a_name_stays_text_in_a_csv_cell(source):
    text = written(WRITERS["csv"](), [norvig.parse(HARD)], source=source)
    _, row = text.splitlines()
    assert row.isprintable() and row.lstrip('"')[0] not in "=+-@"
    assert list(map(str, read(text))) == [HARD]
