"""The files in data/forms, against the results that stand beside them."""

import json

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
        pytest.importorskip(library)
    errors, notices = [], []
    puzzles = list(norvig.read(path, on_error=errors.append, on_notice=notices.append))
    return puzzles, errors, notices


@pytest.mark.parametrize("path, case", cases("ordinary"))
def test_ordinary(path, case):
    puzzles, errors, notices = read(path)
    assert errors == []
    assert len(notices) == (path.name == "csv_ids_with_hash.csv")
    if "puzzles" in case and not puzzles[0].marks:
        assert [puzzle.text().decode() for puzzle in puzzles] == case["puzzles"]
    for puzzle, texts in zip(puzzles, case.get("fields", []), strict=False):
        assert set(texts) <= set(puzzle.fields.values())
    assert {puzzle.geometry.variant for puzzle in puzzles} <= {case.get("variant"), "jigsaw"}
    assert [norvig.solve(puzzle).text().decode() for puzzle in puzzles] == case["solutions"]


WORDS = {
    "length": "expected 81",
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
        assert WORDS[problem["kind"]] in message.cause
