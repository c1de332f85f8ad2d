"""Workbooks, parquet, NumPy files and archives."""

import datetime
import decimal
import gzip
import io
import json
import sys
import zipfile

import pytest
from notations import ZEROS, chunks, fields, ints, read, records, warnings
from samples import EASY, EASY_SOLUTION, FORMS, HARD

import norvig


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return file.getvalue()


def workbook(*sheets, corner=(1, 1)):
    pytest.importorskip("python_calamine")
    book, file = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row, values in enumerate(rows, corner[0]):
            for column, value in enumerate(values, corner[1]):
                sheet.cell(row, column, value)
    book.save(file)
    return file.getvalue()


def npy(array):
    numpy, file = pytest.importorskip("numpy"), io.BytesIO()
    numpy.save(file, array)
    return file.getvalue()


def test_an_archive_gives_each_member_but_its_readme():
    members = {
        "a.txt": EASY,
        "README.md": "Hello",
        "__MACOSX/._a": b"\0",
        "d/b.gz": gzip.compress(HARD.encode()),
    }
    assert [row[:2] for row in records(zipped(members))] == [
        ("input/a.txt:1", EASY),
        ("input/d/b.gz:1", HARD),
    ]


def test_an_archive_within_an_archive_is_refused():
    puzzles, [error] = read(zipped({"a": EASY, "b": zipped({"c": HARD})}))
    assert puzzles == [EASY] and "within" in error.cause


def test_an_archive_that_expands_too_far_is_refused():
    puzzles, [error] = read(zipped({"a.txt": b"\n" * 20_000_000}))
    assert not puzzles and "limit" in error.cause


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["table.zip", "table.xlsx", "sheet.xls", "table.parquet", "array.npy"]
)
def test_a_file_that_is_cut_short_is_an_error_and_a_compressed_one_is_read(name):
    for library in "python_calamine", "pyarrow":
        pytest.importorskip(library)
    data = (FORMS / "ordinary" / name).read_bytes()
    assert repr(read(gzip.compress(data))) == repr(read(data))
    assert len(read(data[: len(data) * 2 // 3])[1]) == 1


def test_a_missing_library_is_named_with_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    [error] = read((FORMS / "ordinary" / "table.parquet").read_bytes())[1]
    assert "pip install" in error.cause and "[data]" in error.cause


@pytest.mark.slow
def test_dates_decimals_and_bytes_in_parquet_keep_their_types_or_become_text(tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    row = {
        "puzzle": EASY,
        "day": datetime.date(2020, 1, 2),
        "fee": decimal.Decimal("1.50"),
        "key": b"a",
    }
    parquet.write_table(pyarrow.Table.from_pylist([row]), tmp_path / "in.parquet")
    for name in ("out.parquet", "out.jsonl", "out.csv"):
        norvig.write(norvig.read(tmp_path / "in.parquet"), tmp_path / name)
    assert row.items() <= parquet.read_table(tmp_path / "out.parquet").to_pylist()[0].items()
    as_text = {"day": "2020-01-02", "fee": "1.50", "key": "a"}
    assert as_text.items() <= json.loads((tmp_path / "out.jsonl").read_text()).items()
    assert "2020-01-02,1.50,a" in (tmp_path / "out.csv").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("corner", [(1, 1), (3, 2)])
def test_a_table_in_a_workbook(corner):
    day = datetime.date(2020, 1, 2)
    rows = [
        ["Mine"],
        [],
        ["id", "Puzzle", "day"],
        [1, EASY, day],
        [2.5, float(ZEROS), True],
        ["Total", 2],
    ]
    first, second = records(workbook(rows, corner=corner))
    assert first[:2] == (f"input:{corner[0] + 3}", EASY) and "scientific" in second[1]
    assert first[2] == {"id": 1, "day": "2020-01-02", "file_comment": "Mine"}


@pytest.mark.slow
@pytest.mark.parametrize("corner", [(1, 1), (4, 3)])
@pytest.mark.parametrize("blank", [None, 0])
def test_a_grid_on_each_sheet(corner, blank):
    lines = [EASY, HARD[:72] + "." * 9]
    sheets = [[["Monday"], *([cell or blank for cell in row] for row in ints(p))] for p in lines]
    assert read(workbook(*sheets, corner=corner)) == (lines, [])


def test_a_column_of_puzzles_needs_no_header():
    assert read(workbook([[EASY], [HARD]])) == ([EASY, HARD], [])


def test_a_cell_in_a_far_corner_is_refused():
    data = workbook([[EASY]])
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    far = b'<row r="999999"><c r="XFD999999"><v>1</v></c></row></sheetData>'
    members = {name: xml.replace(b"</sheetData>", far) for name, xml in members.items()}
    assert "limit" in read(zipped(members))[1][0].cause


@pytest.mark.slow
@pytest.mark.parametrize("form", [str, ints, lambda line: sum(ints(line), [])])
def test_parquet_comes_in_chunks(form):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    count, file = 5000 if form is str else 3, io.BytesIO()
    columns = {"y": [form(EASY_SOLUTION)] * count, "x": [form(EASY)] * count, "n": range(count)}
    parquet.write_table(arrow.table({name: list(c) for name, c in columns.items()}), file)
    found = chunks(file.getvalue())
    assert max(map(len, found)) <= 4096 and sum(map(len, found)) == count
    assert str(found[0].puzzle(0)) == EASY
    assert fields(file.getvalue())[2] == {"y": form(EASY_SOLUTION), "n": 2}


def test_numpy_files_of_any_shape():
    numpy = pytest.importorskip("numpy")
    cells = numpy.array([ints(EASY), ints(HARD)])
    one_hot = numpy.eye(10, dtype=bool)[cells][..., 1:]
    for array in cells, cells.reshape(2, 81), numpy.asfortranarray(cells), one_hot, [EASY, HARD]:
        assert read(npy(array)) == ([EASY, HARD], [])
    assert "shape" in read(npy(numpy.zeros((10, 80))))[1][0].cause
    assert read(npy(cells[0])) == read(npy(cells[0].ravel())) == ([EASY], [])


def test_a_bad_cell_in_a_numpy_file_costs_one_puzzle():
    puzzles, [error] = read(npy([ints(EASY), [[12] * 9] * 9, ints(HARD)]))
    assert puzzles == [EASY, HARD] and error.line == 2


def test_a_pickle_is_never_loaded():
    puzzles, [error] = read(npy([{"puzzle": EASY}]))
    assert not puzzles and "pickled" in error.cause


def test_every_array_in_a_numpy_file_is_read():
    data = npy([ints(EASY)]) + npy(ints(HARD))
    assert [row[:2] for row in records(data)] == [("input:1", EASY), ("input:2", HARD)]
    assert len(read(data + b"junk")[1]) == 1


def test_an_error_cell_is_no_blank():
    rows = [[cell or None for cell in row] for row in ints(EASY)]
    rows[0][2] = "#REF!"
    puzzles, [error] = read(workbook(rows))
    assert not puzzles and "#REF!" in error.cause


def test_a_hidden_sheet_is_named_and_a_styled_cell_is_nothing():
    pytest.importorskip("python_calamine")
    book, file = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1000000"].number_format = EASY, "0.0"
    hidden = book.create_sheet("old")
    hidden["A1"], hidden.sheet_state = HARD, "hidden"
    book.save(file)
    assert read(file.getvalue()) == ([EASY, HARD], [])
    [notice] = warnings(file.getvalue())
    assert notice.source == "input/old" and "hidden" in notice.cause


def test_a_panic_in_the_library_is_an_error(monkeypatch):
    def panic(file):
        raise type("PanicException", (BaseException,), {})("index out of bounds")

    data = workbook([[EASY]])
    monkeypatch.setattr("python_calamine.load_workbook", panic)
    assert "cannot be read (index out of bounds)" in read(data)[1][0].cause


def test_an_old_library_is_not_given_what_it_cannot_read_safely(monkeypatch):
    sound, with_error = workbook([[EASY]]), workbook([[EASY, "#REF!"]])
    monkeypatch.delattr("python_calamine.CellError", raising=False)
    monkeypatch.setattr("python_calamine.load_workbook", lambda file: pytest.fail("it was loaded"))
    for data in with_error, (FORMS / "ordinary" / "sheet.xls").read_bytes():
        assert "needs python-calamine 0.12" in read(data)[1][0].cause
    with pytest.raises(pytest.fail.Exception):
        read(sound)
