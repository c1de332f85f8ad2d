"""The C search for minlex forms, against the one in Python."""

from importlib import import_module
from random import Random

import pytest
from samples import EMPTY, classic_lines

import norvig
from norvig.generator.grids import full_grid

c = pytest.importorskip("norvig.collection._minlex", reason="the C was not built")

SHIFTED = "".join(str((3 * row + row // 3 + n) % 9 + 1) for row in range(9) for n in range(9))
LATIN = "".join(str((row + n) % 9 + 1) for row in range(9) for n in range(9))  # boxes repeat digits
SOLVED = [str(full_grid(norvig.Geometry(), Random(seed))) for seed in range(3)]
LINES = [EMPTY, "1" * 81, SHIFTED, LATIN, *SOLVED, *classic_lines(4, share=0.2)]


def renamed(text):
    """With its digits numbered in the order of their first appearance."""
    met = list(dict.fromkeys("." + text))
    return "".join(".123456789"[met.index(cell)] for cell in text)


@pytest.mark.slow
@pytest.mark.parametrize("line", LINES)
def test_the_form_is_the_same_as_in_python(line, monkeypatch):
    monkeypatch.setattr(import_module("norvig.collection.canonical"), "IS_BUILT", False)
    assert c.minlex(f"{line}\n".encode()).decode() == f"{norvig.canonical(line)}\n"


@pytest.mark.parametrize("blank", ".0")
def test_a_layout_moves_each_square_to_its_place_in_the_form(blank):
    lines = [*LINES, *classic_lines(200, share=0.3)]
    text = "".join(f"{line}\n" for line in lines).replace(".", blank).encode()
    forms, layouts = c.minlex(text).decode().split(), c.layouts(text)
    assert len(layouts) == 81 * len(lines)
    for n, line in enumerate(lines):
        squares = layouts[81 * n : 81 * (n + 1)]
        assert sorted(squares) == list(range(81))
        assert renamed("".join(line[square] for square in squares)) == forms[n]


@pytest.mark.parametrize("text", [b"1\n", b"x" * 81 + b"\n", b"." * 82])
def test_layouts_refuse_what_is_not_lines(text):
    with pytest.raises(ValueError, match="lines of 81"):
        c.layouts(text)
