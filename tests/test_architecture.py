import ast
import re
from importlib.util import resolve_name

import pytest
from samples import ROOT

# Each imports only from those before it, as docs/architecture.md lists them.
LAYERS = """
    primer errors spans words timelimit quoting columns geometry alphabets drawing puzzle chunk
    results fields verify formats clues solver engines interrupts workers parallel render
    rows solving sources answers checking scoring arrays rating collection generator api boards
    study bench cli __main__
""".split()  # noqa: SIM905
# The readers take the kernel's count of plain lines, if it was built. A puzzle names the type
# of the chunk that it is a row of.
EXCEPTIONS = {"formats": {"engines"}, "puzzle": {"chunk"}}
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
    layers -= EXCEPTIONS.get(layer(module), set())
    assert layers <= set(LAYERS[: LAYERS.index(layer(module)) + 1])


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
