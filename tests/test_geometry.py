import pickle

import pytest
from samples import WINDOKU

from norvig import Geometry, ParseError, parse
from norvig.text import drawing


def test_the_classic_grid():
    geometry = Geometry()
    assert (len(geometry.squares), len(geometry.named_units)) == (81, 27)
    assert {len(peers) for peers in geometry.peers.values()} == {20}
    assert geometry.units["C2"][2] == ("A1", "A2", "A3", "B1", "B2", "B3", "C1", "C2", "C3")


@pytest.mark.parametrize(
    "size, box", [(4, (2, 2)), (6, (2, 3)), (8, (2, 4)), (10, (2, 5)), (12, (3, 4)), (24, (4, 6))]
)
def test_boxes_are_wide_by_default(size, box):
    geometry = Geometry(size)
    assert geometry.box == box
    assert geometry.named_units["box 1"][-1] == f"{'ABCD'[box[0] - 1]}{box[1]}"


def test_prime_sizes_are_latin_squares_or_jigsaws():
    assert Geometry(7).tags == "variant=latin"
    jigsaw = Geometry(5, regions=["xxxyy", "xxzyy", "wzzzy", "wwzvv", "wwvvv"])
    assert (jigsaw.variant, jigsaw.tags) == ("jigsaw", "regions=AAABBAACBBDCCCBDDCEEDDEEE")


def test_variants_add_and_remove_peers():
    assert len(Geometry(variant="diagonal").peers["E5"]) == 32
    assert len(Geometry(variant="latin").peers["E5"]) == 16
    assert "D4" in WINDOKU.peers["B2"]


def test_a_windoku_has_four_shaded_windows():
    windoku = Geometry(variant="hyper")
    assert windoku == Geometry(variant="windoku") and windoku.tags == "variant=windoku"
    windows = tuple(windoku.named_units[f"window {number}"] for number in (1, 2, 3, 4))
    assert windows == WINDOKU.extra_units and windoku.peers == WINDOKU.peers
    assert drawing.svg(windoku, [""] * 81).count("<rect") == 36


@pytest.mark.parametrize(
    "options, reason",
    [
        ({"size": 26}, "4x4 to 25x25"),
        ({"size": 6, "box": (2, 2)}, "do not fit"),
        ({"size": 7, "box": (1, 7)}, "do not fit"),
        ({"box": 3}, "rows, columns"),
        ({"variant": "thermo"}, "unknown variant"),
        ({"variant": "killer"}, "needs its cages"),
        ({"variant": "diagonal,thermo"}, "unknown variant 'thermo'"),
        ({"size": 7, "variant": "disjoint"}, "need a grid with boxes"),
        ({"variant": "latin,windoku"}, "a windoku is a 9x9 with 3x3 boxes"),
        ({"cages": "3:A1+A2/7:A2+A3"}, "A2 is in the cage of 3 at A1 and in the cage of 7 at A2"),
        ({"cages": "3:A1+A1"}, "names A1 twice"),
        ({"cages": "3:A1+J1"}, "'J1', which is not a square: they run A1 to I9"),
        ({"cages": "A1+A2"}, "its total and squares"),
        ({"cages": [(3.5, ["A1"])]}, "whole number"),
        ({"cages": [(3, [])]}, "has no squares"),
        ({"cages": [3]}, "a cage is a pair"),
        ({"size": 6, "variant": "windoku"}, "a windoku is a 9x9"),
        ({"variant": "jigsaw"}, "needs its regions"),
        ({"size": 4, "regions": "AAAABBBBCCCCDDD"}, "label 15 squares"),
        ({"size": 4, "regions": "AAAAABBBCCCCDDDD"}, "region A has 5 squares"),
        ({"size": 4, "regions": "ABABABABCCCCDDDD"}, "region A is not connected"),
        ({"size": 4, "extra_units": [["A1", "A2", "A3"]]}, "has 3 squares"),
        ({"size": 4, "extra_units": [["A1", "A1", "B1", "C1"]]}, "A1 twice"),
        ({"size": 4, "extra_units": [["A1", "A2", "A3", "E1"]]}, "'E1' is not a square"),
    ],
)
def test_a_bad_geometry_is_refused_with_the_reason(options, reason):
    with pytest.raises(ParseError, match=reason):
        Geometry(**options)


def test_the_order_of_variants_and_cages_means_nothing():
    one = Geometry(variant="Diagonal,anti-knight", cages=[(7, ["B2", "B1"]), (3, "A1 A2")])
    other = Geometry(variant="anti-knight,killer,diagonal", cages="3:a2+a1/7:B1+B2")
    assert one == other == pickle.loads(pickle.dumps(one)) != one.with_cages("4:A1+A2/7:B1+B2")
    assert one.tags == "variant=anti-knight,diagonal cages=3:A1+A2/7:B1+B2"
    assert Geometry(7, variant="latin,diagonal") == Geometry(7, variant="diagonal")
    assert Geometry(variant="latin,diagonal") != Geometry(variant="diagonal")


@pytest.mark.parametrize(
    "options, peers",
    [
        ({"variant": "anti-knight"}, 28),
        ({"variant": "anti-king"}, 20),
        ({"variant": "disjoint"}, 24),
        ({"cages": "9:E5+A1"}, 21),
    ],
)
def test_groups_give_peers(options, peers):
    assert len(Geometry(**options).peers["E5"]) == peers


@pytest.mark.parametrize(
    "clues, options, message",
    [
        ("..1.....1", {"size": 4, "variant": "anti-knight"}, None),
        ("..1.1", {"variant": "anti-knight"}, "1 appears twice a knight's move apart (A3 and B1)"),
        (".1....1", {"variant": "anti-king"}, "1 appears twice a king's move apart (A2 and B3)"),
        (".23", {"variant": "non-consecutive"}, "2 and 3 are consecutive, and share an edge"),
        ("1.....1", {"cages": "6:A1+A2+B3"}, "1 appears twice in the cage of 6 at A1 (A1 and B3)"),
        ("12", {"cages": "4:A1+A2"}, "the cage of 4 at A1 adds up to 3"),
        ("4", {"cages": "4:A1+A2"}, "the cage of 4 at A1 has 4 already, and is not full"),
        ("2", {"cages": "4:A1+A2"}, "the cage of 4 at A1 has 2 so far, and no other digit makes 2"),
        ("", {"cages": "8:A1+A2"}, "the cage of 8 at A1 cannot be made: 2 different digits make 3"),
    ],
)
def test_a_clash_names_its_cause(clues, options, message):
    clashes = parse(clues.ljust(16, "."), geometry=Geometry(**{"size": 4} | options)).conflicts()
    assert str(clashes[0]).startswith(message) if message else not clashes


@pytest.mark.parametrize(
    "last, message",
    [
        ("5:D2+D3", "the cages add up to 41, and the whole grid to 40"),
        ("4:D2", "the cages add up to 40, and the whole grid to 40, with D3 in no cage"),
    ],
)
def test_a_slip_in_a_killer_shows_in_its_grand_total(cli, last, message):
    cages = f"9:A1+A2+B1/6:A3+A4+B4/7:B2+B3+C2/5:C1+D1/9:C3+C4+D4/{last}"
    status, out, err = cli("solve", stdin=f"{'.' * 16} cages={cages}")
    assert (status, out.split()[-1], err.splitlines()[0]) == (1, "invalid", f"stdin:1: {message}")


def test_a_geometry_is_an_immutable_value():
    assert pickle.loads(pickle.dumps(WINDOKU)) == WINDOKU != Geometry()
    assert {Geometry(6), Geometry(6, box=[2, 3])} == {Geometry(6)}
    with pytest.raises(AttributeError):
        WINDOKU.size = 4
    with pytest.raises(TypeError):
        WINDOKU.peers["A1"] = ()
