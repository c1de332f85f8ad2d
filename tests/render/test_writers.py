import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import HARD, any_puzzles, full_grids, rngs, thinned

import norvig
from norvig import Puzzle
from norvig.text import alphabets

WRITERS = ("line", "grid", "json", "jsonl", "csv")


def written(format, puzzles):
    norvig.write(puzzles, file := io.StringIO(), format=format)
    return file.getvalue()


def read(text):
    return list(norvig.read(io.StringIO(text), all_grids=True))


@pytest.mark.parametrize("name", WRITERS)
@given(st.lists(any_puzzles(), min_size=1, max_size=4))
def test_what_we_write_we_read_back(name, puzzles):
    assert read(written(name, puzzles)) == puzzles


@pytest.mark.parametrize("name", WRITERS)
def test_full_grids_read_back(name):
    assert read(written(name, full_grids())) == full_grids()


@pytest.mark.parametrize("name", ["line", "grid", "csv"])
@given(st.sampled_from(["1-9A-P", "0-F", "A-Y", "decimal"]), st.sampled_from([0.01, 0.5, 1]), rngs)
def test_every_alphabet_reads_back(name, symbols, share, rng):
    grid = thinned(rng.choice(full_grids()), share, rng)
    puzzle = Puzzle(grid.cells, grid.geometry, None, alphabets.named(symbols, grid.geometry.size))
    [again] = read(written(name, [puzzle]))
    assert (again, again.symbols()) == (puzzle, puzzle.symbols())


@pytest.mark.parametrize(
    "source", ["=cmd()", "+1+1", "-A1", "@x", "\t=1", "\x1b[2J", "#1", "a,\nb"]
)
def test_a_name_stays_text_in_a_csv_cell(source):
    file = io.StringIO(HARD)
    file.name = source
    text = written("csv", norvig.read(file))
    _, row = text.splitlines()
    assert row.isprintable() and row.lstrip('"')[0] not in "=+-@"
    assert list(map(str, read(text))) == [HARD]
