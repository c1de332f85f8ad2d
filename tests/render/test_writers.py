import io
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import EASY, HARD, any_puzzles, full_grids, rngs, thinned

import norvig
from norvig import Puzzle
from norvig.text import alphabets

WRITERS = ("line", "grid", "json", "jsonl", "csv")


def written(format, puzzles):
    norvig.write(puzzles, file := io.StringIO(), format=format)
    return file.getvalue()


def read(text):
    return list(norvig.read(io.StringIO(text), all_grids=True))


@pytest.mark.slow
@pytest.mark.parametrize("name", WRITERS)
@given(st.lists(any_puzzles(), min_size=1, max_size=4))
def test_what_we_write_we_read_back(name, puzzles):
    assert read(written(name, puzzles)) == puzzles


@pytest.mark.parametrize("name", WRITERS)
def test_full_grids_read_back(name):
    assert read(written(name, full_grids())) == full_grids()


@pytest.mark.slow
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


LICENCE = "\n".join(f"Clause {n}: free_to use, *if* you credit Ann & Bob." for n in range(60))


@pytest.mark.parametrize("name", ["txt", "csv", "tsv", "json", "jsonl", "md", "tex", "parquet"])
def test_a_list_s_comment_is_written_once_and_read_back_for_every_row(name, tmp_path):
    if name == "parquet":
        pytest.importorskip("pyarrow")
    comments = [LICENCE, LICENCE, "Other terms, by somebody else", LICENCE] * 10
    puzzles = [norvig.parse({"puzzle": HARD, "file_comment": text}) for text in comments]
    norvig.write(puzzles, path := tmp_path / f"out.{name}", keep=True)
    assert path.stat().st_size < len(LICENCE) + 400 * len(puzzles)
    assert [puzzle.fields["file_comment"] for puzzle in norvig.read(path)] == comments


def test_a_selection_keeps_a_comment_whose_first_row_it_drops():
    rows = written("jsonl", read(f"# {LICENCE[:40]}\n{HARD}\n{HARD}\n"))
    [again] = read(written("original", read(rows)[1:]))
    assert again.fields["file_comment"] == LICENCE[:40]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["markdown", "latex"])
@given(st.text("a *_\\|&$%#{}[]<>^~`'=±\n", min_size=1).map(lambda text: f"{text}a".lstrip()))
def test_escapes_read_back(name, note):
    puzzle = norvig.parse({"puzzle": HARD, "x": note})
    assert read(written(name, [puzzle]))[0].fields["x"] == note


def test_a_kept_puzzle_reads_back_as_text_with_no_warning():
    puzzle = norvig.parse({"puzzle": HARD, "parent": EASY, "file_comment": f"from {EASY}"})
    norvig.write([puzzle] * 2, file := io.StringIO(), keep=True)
    again = list(norvig.read(io.StringIO(file.getvalue()), on_notice=pytest.fail))
    assert [dict(p.fields) for p in again] == [{"after": EASY, "file_comment": f"from {EASY}"}] * 2


@pytest.mark.parametrize("step", [iter, norvig.solve_all])
def test_parquet_keeps_its_types(step, tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "puzzle": arrow.array([HARD, EASY]),
        "small": arrow.array([7, None], "int16"),
        "large": arrow.array([2**64 - 1, 0], "uint64"),
        "share": arrow.array([0.1, None], "float32"),
        "when": arrow.array([1_700_000_000_123_456_789, None], arrow.timestamp("ns", "UTC")),
        "day": arrow.array([19_000, 19_001], "date32"),
        "fee": arrow.array([Decimal("1.50"), None], arrow.decimal128(10, 2)),
        "key": arrow.array([b"\xff", b""]),
        "nothing": arrow.array([None, None], "int8"),
        "level": arrow.array(["easy", "hard"]).dictionary_encode(),
        "meta": arrow.array([{"a": 1, "b": [2]}, None]),
    }
    parquet.write_table(arrow.table(columns), tmp_path / "in.parquet")
    norvig.write(step(norvig.read(tmp_path / "in.parquet")), tmp_path / "out.parquet")
    given, kept = (parquet.read_table(tmp_path / f"{name}.parquet") for name in ("in", "out"))
    assert kept.select(list(columns)).equals(given)


@pytest.mark.slow
def test_a_data_frame_keeps_its_types_and_its_index(tmp_path):
    pandas, _ = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    when = pandas.to_datetime(["2024-03-12 10:00:00.000000001", None], utc=True)
    columns = {"puzzle": [HARD, EASY], "when": when, "n": pandas.array([7, None], "Int16")}
    frame = pandas.DataFrame(columns, index=pandas.Index(["k7", "k9"], name="id"))
    norvig.write(norvig.solve_all(frame), tmp_path / "out.parquet")
    kept = pytest.importorskip("pyarrow.parquet").read_table(tmp_path / "out.parquet")
    assert kept.select(["id", "when", "n"]).to_pylist()[0] == {"id": "k7", "when": when[0], "n": 7}
    assert str(kept.schema.field("n").type) == "int16"
    frame.reset_index(drop=True)[1:].to_parquet(tmp_path / "part.parquet")
    assert [p.fields["index"] for p in norvig.read(tmp_path / "part.parquet")] == [1]


@pytest.mark.parametrize("apart", ["", " variant=diagonal"])  # in one chunk, or in two
@pytest.mark.parametrize(
    "values, kept",
    [
        ([2**60 + 1, 0.5], [str(2**60 + 1), "0.5"]),
        ([3, 0.5], [3, 0.5]),
        ([[{}], [{"a": 1}]], ["[{}]", '[{"a": 1}]']),
        ([{}, {}], ["{}", "{}"]),
        ([{"a": 1}, {"b": 2}], ['{"a": 1}', '{"b": 2}']),
        ([{"a": 1}, {"a": 2}], [{"a": 1}, {"a": 2}]),
        ([1, True], ["1", "True"]),
        ([[2**60 + 1], [0.5]], [f"[{2**60 + 1}]", "[0.5]"]),
    ],
)
def test_a_column_in_parquet_has_a_type_that_holds_it_exactly_or_is_text(
    values, kept, apart, tmp_path
):
    parquet = pytest.importorskip("pyarrow.parquet")
    rows = zip([HARD, HARD + apart], values, strict=True)
    norvig.write([norvig.parse({"puzzle": p, "x": x}) for p, x in rows], tmp_path / "out.parquet")
    assert parquet.read_table(tmp_path / "out.parquet")["x"].to_pylist() == kept


@pytest.mark.parametrize("name", ["csv", "markdown"])
def test_a_first_row_may_be_longer_than_the_lines_that_decide_the_family(name, monkeypatch):
    monkeypatch.setattr("norvig.formats.files._HEAD", 500)
    puzzles = [norvig.parse({"puzzle": HARD, "file_comment": LICENCE})] * 2
    assert [p.fields["file_comment"] for p in read(written(name, puzzles))] == [LICENCE] * 2


def test_a_refused_array_leaves_no_file(tmp_path):
    pytest.importorskip("numpy")
    killer = norvig.parse("1..4.4..2..1..3. cages=5:A2+A3")
    with pytest.raises(ValueError, match="other rules"):
        norvig.write([killer], tmp_path / "grids.npy")
    assert not list(tmp_path.iterdir())
