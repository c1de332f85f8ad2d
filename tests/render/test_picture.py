"""The svg format, and the drawing that it shares with the sheet and with notebooks."""

import base64
import io
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import EASY, EASY_SOLUTION, HARD, IMPOSSIBLE

import norvig
from norvig import Geometry, Puzzle
from norvig.text.drawing.outlines import loops
from norvig.variants import VARIANTS


def picture(puzzle):
    norvig.write([puzzle], file := io.StringIO(), format="svg")
    return file.getvalue()


def blank(**rules):
    return Puzzle(bytes(81), Geometry(**rules))


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def words(svg):
    return " ".join(text.text for text in elements(svg, "text"))


def test_a_solution_has_its_clues_set_apart(cli, tmp_path):
    assert cli("solve", EASY, "-o", tmp_path / "x.svg").status == 0
    texts = elements((tmp_path / "x.svg").read_text(), "text")
    assert "".join(text.text for text in texts) == EASY_SOLUTION
    assert "".join(t.text if t.get("font-weight") else "." for t in texts) == EASY


def test_a_picture_brings_its_own_background_and_ink():
    root = ElementTree.fromstring(svg := picture(EASY))
    card = elements(svg, "rect")[0]
    assert root.get("viewBox").split() == [card.get(name) for name in ("x", "y", "width", "height")]
    assert (card.get("fill"), root.get("color")) == ("#fff", "#111")


def test_a_puzzle_with_no_solution_says_so(cli):
    status, out, _ = cli("solve", IMPOSSIBLE, "--format", "svg")
    assert status == 1 and words(out).endswith("there is no solution.")


@pytest.mark.parametrize("second", [HARD, "....2.4..1.2....", HARD[1:]])
def test_several_puzzles_are_refused_and_leave_no_file(cli, tmp_path, second):
    status, _, err = cli("convert", EASY, second, "-o", tmp_path / "x.svg")
    assert status == 2 and ".html" in err and not list(tmp_path.iterdir())


def test_no_puzzle_makes_no_picture(tmp_path):
    with pytest.raises(ValueError, match="there is none"):
        norvig.write([], tmp_path / "x.svg")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [name for name, variant in VARIANTS.items() if variant.sentence])
def test_each_rule_is_stated(name):
    puzzle = blank(variant=name, cages="3:A1+A2")
    assert VARIANTS[name].sentence in words(picture(puzzle))
    norvig.write([puzzle], file := io.StringIO(), format="grid")
    assert file.getvalue().startswith(puzzle.geometry.tags + "\n+--")


def test_diagonals_and_windows_are_told_apart():
    svg = picture(blank(variant="diagonal,windoku"))
    assert (len(elements(svg, "rect")) - 1, len(elements(svg, "circle"))) == (36, 17)
    assert "Circles mark the diagonals." in words(svg)


def test_a_cage_is_dashed_and_its_scattered_parts_share_a_letter():
    svg = picture(blank(cages="40:A1+A2+A3+B1+B3+C1+C2+C3/12:E5+F6"))
    assert words(svg).startswith("40 12A 12A The digits") and "same capital letter" in words(svg)
    assert [bool(line.get("stroke-dasharray")) for line in elements(svg, "polyline")] == [True] * 4


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_an_outline_encloses_just_the_squares_of_its_cage(cage):
    rings = [loop.corners for loop in loops(cage)]
    sides = [side for ring in rings for side in zip(ring, ring[1:] + ring[:1], strict=True)]

    def is_inside(x, y):
        return sum(a[0] > x and (a[1] < y) != (b[1] < y) for a, b in sides) % 2

    assert {(x, y) for x in range(5) for y in range(5) if is_inside(x + 0.5, y + 0.5)} == cage


def test_a_notebook_shows_the_same_picture():
    puzzle = Puzzle(norvig.parse(HARD).cells, Geometry(cages="5:A1+A2"))
    data = re.search(r'<img src="data:image/svg\+xml;base64,(.*?)"', puzzle._repr_html_())[1]
    assert base64.b64decode(data).decode() == re.sub('data=".*?"', "", picture(puzzle))


def test_a_picture_reads_back_as_its_puzzle():
    puzzle = Puzzle(norvig.parse(HARD).cells, Geometry(variant="anti-king", cages="5:A1+A2"))
    assert list(norvig.read(io.StringIO(picture(puzzle)))) == [puzzle]
