"""Runs the examples in the README and docs/: `pycon` blocks, `console` blocks, the Dask recipe."""

import doctest
import os
import re
import subprocess
import sys
from itertools import islice

import pytest
from samples import ROOT

import norvig

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.slow
@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "docs"}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the examples are for a Unix shell")
@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("console"))
def test_shell_examples(page, tmp_path):
    define = f'norvig() {{ "{sys.executable}" -m norvig "$@"; }}\n'
    for example in "".join(blocks(page, "console")).split("$ ")[1:]:
        command, _, expected = example.partition("\n")
        shown = subprocess.run(
            define + f"{{ {command}; }} 2>&1",
            shell=True,
            cwd=tmp_path,
            capture_output=True,
            text=True,
        ).stdout
        assert doctest.OutputChecker().check_output(expected, shown, FLAGS), f"{command}\n{shown}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.slow
@pytest.mark.parametrize("job", ["solve", "rate", "generate"])
def test_the_dask_recipe_survives_a_killed_worker(job):
    distributed = pytest.importorskip("dask.distributed", reason="Dask is not installed")
    recipe = {"__name__": "recipe"}
    exec(*blocks(ROOT / "docs" / "library.md", "python"), recipe)
    puzzles = list(norvig.read("tricky"))
    given, expected = {
        "solve": lambda: (puzzles * 100, list(norvig.solve_all(puzzles)) * 100),
        "rate": lambda: (puzzles, list(map(norvig.rate, puzzles))),
        "generate": lambda: (range(100), [norvig.generate(seed=1, index=n) for n in range(100)]),
    }[job]()
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.Client(n_workers=2, **options) as client:
        victim = next(iter(client.run(os.getpid).values()))
        results = recipe[f"{job}_on"](client, given)
        found = list(islice(results, len(expected) // 10))
        os.kill(victim, 9)
        assert found + list(results) == expected
