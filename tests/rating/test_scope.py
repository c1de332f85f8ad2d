"""Which rules are rated, and which are refused."""

import pytest

import norvig
from norvig import Geometry, Puzzle, variants
from norvig.rating import rate_unique, unratable

KILLER = Geometry(4, cages="3:A1+A2/7:A3+A4")
APART = Geometry(6, variant="non-consecutive")


def blank(geometry):
    return Puzzle(bytes(geometry.size**2), geometry)


@pytest.mark.parametrize(("geometry", "name"), [(KILLER, "killer"), (APART, "non-consecutive")])
@pytest.mark.parametrize("work", [norvig.rate, rate_unique, norvig.explain, norvig.depth])
def test_a_rule_that_no_technique_knows_is_refused_by_name(geometry, name, work):
    assert unratable(geometry) == name
    with pytest.raises(ValueError, match=f"a {name} puzzle cannot be rated"):
        work(blank(geometry))


@pytest.mark.parametrize("variant", [None, "disjoint", "anti-knight", "anti-king,windoku"])
def test_units_and_groups_are_rated(variant):
    assert unratable(Geometry(variant=variant)) is None


def test_a_new_row_of_units_is_rated_and_named_in_the_steps(monkeypatch):
    def corners(size, box):
        return [[(0, 0), (0, 3), (3, 0), (3, 3)]]

    row = variants.Variant("corners", "Corners", "", units=corners, unit_name="set of corners")
    monkeypatch.setitem(variants.VARIANTS, "corners", row)
    monkeypatch.setitem(variants._BY_ANY_NAME, "corners", row)
    puzzle = norvig.parse("1..2..3..1.44...", geometry=Geometry(4, variant="corners"))
    assert norvig.rate(puzzle).level == "easy"
    assert "all that is left of set of corners 1" in next(norvig.explain(puzzle)).text


def test_a_clash_by_a_knights_move_is_worded_in_the_players_notation():
    puzzle = norvig.parse("..5" + "." * 10 + "5" + "." * 67, geometry=Geometry(variant="knight"))
    [step] = norvig.explain(puzzle, notation="r1c1")
    assert step.text.startswith("5 appears twice a knight's move apart (r1c3 and r2c5)")


def test_a_sheet_prints_a_killer_without_a_level(tmp_path):
    puzzle = norvig.parse(".234341221434321", geometry=KILLER)
    norvig.write([puzzle], tmp_path / "sheet.html")
    page = (tmp_path / "sheet.html").read_text()
    assert "<svg" in page and "easy" not in page
