import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from samples import ROOT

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


def nodes(module):
    return ast.walk(ast.parse((ROOT / "norvig" / module).read_text(encoding="utf-8")))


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
