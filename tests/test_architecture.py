import ast

import pytest
from samples import ROOT

# Each imports only from those before it, as docs/architecture.md lists them.
LAYERS = [
    *["errors", "geometry", "alphabets", "drawing", "puzzle", "reading", "writing", "solver"],
    *["engines", "results", "running", "sources", "boards"],
    *["rating", "generator", "study", "timing", "cli", "__main__"],
]
MODULES = [
    path.relative_to(ROOT / "norvig")
    for path in sorted((ROOT / "norvig").rglob("*.py"))
    if path != ROOT / "norvig" / "__init__.py"
]


def nodes(module):
    return ast.walk(ast.parse((ROOT / "norvig" / module).read_text(encoding="utf-8")))


def layer(module):
    return module.parts[0].removesuffix(".py")


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_imports_run_one_way(module):
    imported = set()
    for node in nodes(module):
        if isinstance(node, ast.ImportFrom) and node.level == len(module.parts):
            names = [node.module] if node.module else [alias.name for alias in node.names]
            imported |= {name.split(".")[0] for name in names}
    assert imported - {"__version__"} <= set(LAYERS[: LAYERS.index(layer(module))])


def test_only_the_command_line_prints():
    printing = {
        layer(module)
        for module in MODULES
        for node in nodes(module)
        if isinstance(node, ast.Name) and node.id in ("print", "exit")
    }
    assert printing == {"cli"}
