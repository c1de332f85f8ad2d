"""docs/study.md and the notebook beside it, followed as a student would."""

import doctest
import os
import re
import subprocess
import sys

import pytest
from samples import ROOT


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the examples are for a Unix shell")
def test_the_commands_print_what_the_page_shows(tmp_path):
    page = (ROOT / "docs" / "study.md").read_text("utf-8")
    (tmp_path / "mine.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    examples = "".join(re.findall(r"```shell-session\n(.*?)```", page, re.S)).split("$ ")[1:]
    assert examples
    for example in examples:
        command, _, expected = example.partition("\n")
        script = f'norvig() {{ "{sys.executable}" -m norvig "$@"; }}; {{ {command}; }} 2>&1'
        shown = subprocess.run(script, shell=True, cwd=tmp_path, capture_output=True, text=True)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(expected, shown.stdout, flags), shown.stdout


@pytest.mark.slow
def test_the_notebook_runs(tmp_path):
    nbclient = pytest.importorskip("nbclient", reason="nbclient is not installed")
    import nbformat

    notebook = nbformat.read(ROOT / "docs" / "study.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [cell.outputs[-1] for cell in notebook.cells if cell.cell_type == "code"]
    puzzle, drawn, _, text, replay, timings = outputs
    assert "<img" in puzzle.data["text/html"] and "4 1 7 | 3 6 9 | 8 2 5" in drawn.text
    assert "locked removes" in text.text and "Solved with 0 guesses" in text.text
    assert "<iframe" in replay.data["text/html"] and "in the solution" in replay.data["text/html"]
    assert "Locked" in timings.data["text/html"]
