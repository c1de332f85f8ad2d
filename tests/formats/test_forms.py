"""The files in data/forms, against the results that stand beside them."""

import json
import re

import pytest
from samples import FORMS

import norvig

LIBRARIES = {
    ".xlsx": "python_calamine",
    ".xls": "python_calamine",
    ".parquet": "pyarrow",
    ".npy": "numpy",
}


def cases(folder):
    expected = json.loads((FORMS / folder / "expected.json").read_text())
    return [pytest.param(FORMS / folder / name, case, id=name) for name, case in expected.items()]


def read(path):
    if library := LIBRARIES.get(path.suffix):
        module = pytest.importorskip(library)
        if path.suffix == ".xls" and not hasattr(module, "CellError"):
            pytest.skip("this python-calamine cannot read an .xls safely")
    errors, notices = [], []
    puzzles = list(norvig.read(path, on_error=errors.append, on_notice=notices.append))
    return puzzles, errors, notices


@pytest.mark.parametrize("path, case", cases("ordinary"))
def test_ordinary(path, case):
    puzzles, errors, notices = read(path)
    assert errors == []
    assert len(notices) == (path.name in ("encoding_cp1251.csv", "line_comments.txt"))
    if "puzzles" in case and not puzzles[0].marks:
        assert [puzzle.text().decode() for puzzle in puzzles] == case["puzzles"]
    for puzzle, texts in zip(puzzles, case.get("fields", []), strict=False):
        assert all(text in puzzle.fields.values() for text in texts)
    assert {puzzle.geometry.variant for puzzle in puzzles} <= {case.get("variant"), "jigsaw"}
    assert [norvig.solve(puzzle).text().decode() for puzzle in puzzles] == case["solutions"]


WORDS = {
    "length": "expected 81|is missing",
    "rows": "rows",
    "symbol": "did you mean the digit 0",
    "spreadsheet": "scientific notation",
    "empty": "no puzzles",
    "count": "promises 3",
    "rules": "not supported",
    "form": "DIMACS",
    "ambiguous": "--",  # the option that decides it
}


@pytest.mark.parametrize("path, case", cases("damaged"))
def test_damaged(path, case):
    puzzles, errors, notices = read(path)
    assert [puzzle.text().decode() for puzzle in puzzles] == case["puzzles"]
    problems = [problem for problem in case["problems"] if problem["kind"] in WORDS]
    assert len(errors) == sum(problem["severity"] == "error" for problem in problems)
    for message, problem in zip(errors + notices, problems, strict=True):
        assert message.source == (f"{path}:{problem['line']}" if problem["line"] else str(path))
        assert re.search(WORDS[problem["kind"]], message.cause)


@pytest.mark.parametrize("path, case", cases("doubtful"))
def test_doubtful(path, case):
    """Each of these is read in the other way, so a message must name the line."""
    puzzles, errors, notices = read(path)
    lines = path.read_text().splitlines()
    named = [lines[int(message.source.rpartition(":")[2]) - 1] for message in errors + notices]
    missed = {*case["puzzles"], case.get("variant", "")} - {p.text().decode() for p in puzzles}
    assert named and all(text in "".join(named) for text in missed)
