"""The public names, as docs/library.md has them."""

import inspect
import re
import subprocess
import sys

import pytest
from samples import HARD, ROOT

import norvig

# Each row of the manual's table starts with one or two calls, such as `solve(puzzle)`.
FIRST_CELLS = re.findall(r"(?m)^\| (.*?) \|", (ROOT / "docs" / "library.md").read_text("utf-8"))
CALLS = re.findall(r"`(\w+)\((.*?)\)`", " ".join(FIRST_CELLS))
MEMBERS = {
    "ParseError": "cause name line",
    "Puzzle": "geometry source rows conflicts",
    "Result": "puzzle solution verdict source",
    "Rating": "value is_bound level technique verdict ep ed",
    "Step": "technique value text squares placed removed chains as_dict",
    "Trace": "events verdict text html",
    "Timings": "rows table slowest plot",
}


def test_every_public_name_is_in_the_manual():
    assert set(norvig.__all__) == {name for name, _ in CALLS} | {"Geometry", *MEMBERS}
    assert set(norvig.__all__) <= set(dir(norvig))
    assert (ROOT / "norvig" / "py.typed").exists()


@pytest.mark.parametrize("name, shown", CALLS, ids=[name for name, _ in CALLS])
def test_a_function_can_be_called_as_the_manual_shows(name, shown):
    positional, _, keywords = shown.partition("*")
    arguments = re.findall(r"\w+", positional)
    options = dict.fromkeys(re.findall(r", (\w+)", keywords))
    assert inspect.signature(getattr(norvig, name)).bind(*arguments, **options)


def test_the_members():
    samples = [norvig.ParseError(""), norvig.parse(HARD), next(norvig.solve_all([HARD]))]
    samples += [norvig.rate(HARD), next(norvig.explain(HARD)), norvig.trace(HARD)]
    for sample, name in zip([*samples, norvig.bench([HARD])], MEMBERS, strict=True):
        assert isinstance(sample, getattr(norvig, name))
        assert set(MEMBERS[name].split()) <= set(dir(sample))


def test_solving_one_puzzle_imports_nothing_heavy():
    script = (
        "import sys, argparse; argparse.ArgumentParser(); before = set(sys.modules); "
        f"import norvig.cli; norvig.cli.main(['solve', '{HARD}']); "
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "norvig.batch.solve" in loaded.split()
    heavy = {"tabulate", "tqdm", "json", "csv", "numpy", "concurrent", "dataclasses"}
    assert not heavy & set(loaded.split())


def test_the_solver_runs_without_the_reader():
    script = (
        "import sys; sys.modules['norvig.formats'] = None; from norvig.solver import Solver; "
        f"print(*Solver().solve('{HARD}').values(), sep='')"
    )
    solved = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert solved == f"{norvig.solve(HARD)}\n"
