import ast
import re
import shutil
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from samples import ROOT

from norvig import engines

# From the bottom up, as docs/architecture.md draws them. Each imports only from those before it.
LAYERS = """
    primer errors variants geometry text puzzle records verify runtime
    formats clues constraints solver engines
    render batch
    rating collection generator api boards study timing
    cli __main__
""".split()  # noqa: SIM905
MODULES = [
    path.relative_to(ROOT / "norvig")
    for path in sorted((ROOT / "norvig").rglob("*.py"))
    if path != ROOT / "norvig" / "__init__.py"
]


@cache
def nodes(module):
    return list(ast.walk(ast.parse((ROOT / "norvig" / module).read_text(encoding="utf-8"))))


def layer(module):
    return module.parts[0].removesuffix(".py")


def imported_names(module):
    """The full dotted name of all that a module imports, however the import is spelled."""
    package = ".".join(["norvig", *module.parent.parts])
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_imports_run_one_way(module):
    ours = [name for name in imported_names(module) if name.split(".")[0] == "norvig"]
    layers = {name.removeprefix("norvig.").split(".")[0] for name in ours} - {"__version__"}
    assert layers <= set(LAYERS[: LAYERS.index(layer(module)) + 1])


def dotted(module):
    return ".".join(["norvig", *module.with_suffix("").parts]).removesuffix(".__init__")


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions count, and so do those for type checkers alone."""
    names = {dotted(module) for module in MODULES}
    in_c = {dotted(path.relative_to(ROOT / "norvig")) for path in ROOT.glob("norvig/*/*.pyi")}

    def home(name):
        return name if name in names | in_c else name.rpartition(".")[0]

    imports = {dotted(m): {*map(home, imported_names(m))} & names - {dotted(m)} for m in MODULES}
    assert set(TopologicalSorter(imports).static_order()) == names  # a circle raises CycleError


def test_only_the_command_line_and_the_primer_print():
    printing = {
        layer(module)
        for module in MODULES
        for node in nodes(module)
        if isinstance(node, ast.Name) and node.id in ("print", "exit")
    }
    assert printing == {"cli", "primer"}


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("norvig/*/*/module.c")), ids=lambda p: p.parent.name
)
def test_c_built_on_a_new_python_runs_on_an_old_one(path):
    """New headers leave out what old Pythons need for these, even for the stable ABI."""
    assert not re.findall(r'(?:ParseTuple|BuildValue)\(.*"[^"]*#|Py_RETURN_', path.read_text())


@pytest.mark.slow
def test_the_recipe_for_a_variant_works(tmp_path):
    """Paste the row from docs/architecture.md into a copy of the package, and change no more."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    [row] = re.findall(r"^```python\n(Variant\(.*?)^```", page, re.M | re.S)
    shutil.copytree(ROOT / "norvig", tmp_path / "norvig")
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    table = tmp_path / "norvig" / "variants" / "__init__.py"
    table.write_text(table.read_text().replace("_ROWS = [\n", f"_ROWS = [\n{row},\n"))

    def run(*words, stdin=""):
        command = [sys.executable, "-m", "norvig", *words]
        return subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, text=True)

    line = run("generate", "--variant", "centre-dot", "--seed", "1", "--difficulty", "easy").stdout
    assert line.split()[1:] == ["variant=centre-dot"]
    for engine in filter(engines.is_installed, engines.NAMES[1:]):
        solution, _ = run("solve", "--engine", engine, stdin=line).stdout.split()
        assert len({solution[9 * r + c] for r in (1, 4, 7) for c in (1, 4, 7)}) == 9
    assert " easy " in run("rate", stdin=line).stdout
    clash = "." * 10 + "1" + "." * 29 + "1" + "." * 40 + " variant=centre-dot"
    assert "1 appears twice in centre group 1" in run("check", stdin=clash).stderr
    assert "centres of the boxes" in run("convert", "--format", "svg", stdin=line).stdout
    assert "centre-dot" in run("--help").stdout
