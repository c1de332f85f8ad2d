"""The public names and signatures. They may grow, but never shrink or change."""

import inspect
import subprocess
import sys
from functools import reduce

import pytest
from samples import HARD, ROOT

import norvig

OPTIONS = "geometry=None, engine='auto', timeout=None"
SIGNATURES = {
    "Geometry": "size=9, *, box=None, variant=None, regions=None, extra_units=()",
    "parse": "text_or_rows, *, geometry=None",
    "read": "source, *, on_error=None, on_notice=None, geometry=None, symbols=None, "
    "all_grids=False",
    "solve": f"puzzle, *, {OPTIONS}",
    "solutions": f"puzzle, *, {OPTIONS}",
    "count": f"puzzle, *, limit, {OPTIONS}",
    "solve_all": f"puzzles, *, first=False, executor=None, {OPTIONS}",
    "solve_array": f"puzzles, *, executor=None, {OPTIONS}",
    "generate": "*, seed=None, index=0, difficulty=None, rating=None, technique=None, "
    "clues=None, symmetry='none', geometry=None, jigsaw=False, engine='auto', timeout=None",
    "rate": f"puzzle, *, exact=False, {OPTIONS}",
    "rate_all": f"puzzles, *, exact=False, executor=None, {OPTIONS}",
    "depth": f"puzzle, *, {OPTIONS}",
    "canonical": "puzzle, *, geometry=None",
    "shuffle": "puzzle, *, seed=None, geometry=None",
    "select": "puzzles, *, distinct=False, not_in=None, proper=False, minimal=False, clues=None, "
    f"rating=None, difficulty=None, depth=None, sort=None, top=None, executor=None, {OPTIONS}",
    "write": "items, target, *, format=None, keep=False, title=None, per_page=None",
    "explain": f"puzzle, *, exact=False, {OPTIONS}, notation='A1'",
    "trace": "puzzle, *, solver=None, geometry=None, timeout=None, max_events=100000",
    "bench": "puzzles, *, solvers=None, first=False, geometry=None, timeout=None, sample=None",
    "boards.is_valid_sudoku": "board",
    "boards.is_valid": "board, row, col, num",
    "boards.solve_sudoku": "board",
    "solver.Solver.parse_grid": "self, grid",
    "solver.Solver.assign": "self, values, square, digit",
    "solver.Solver.eliminate": "self, values, square, digits",
    "solver.Solver.search": "self, values",
    "solver.Solver.display": "self, values",
}
MEMBERS = {
    "ParseError": "cause name line",
    "Puzzle": "geometry source rows conflicts",
    "Result": "puzzle solution verdict source",
    "Rating": "value is_bound level technique verdict ep ed",
    "Step": "technique value text squares placed removed chains as_dict",
    "Trace": "events verdict text html",
    "Timings": "rows table slowest plot",
}


def test_the_names():
    assert set(norvig.__all__) == {name for name in SIGNATURES if "." not in name} | set(MEMBERS)
    assert set(norvig.__all__) <= set(dir(norvig))
    assert (ROOT / "norvig" / "py.typed").exists()


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_signatures(name):
    parameters = inspect.signature(reduce(getattr, name.split("."), norvig)).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    assert str(bare) == f"({SIGNATURES[name]})"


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
    assert "norvig.running.solving" in loaded.split()
    assert not {"tabulate", "tqdm", "json", "dataclasses", "concurrent"} & set(loaded.split())
