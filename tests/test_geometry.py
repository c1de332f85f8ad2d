import pickle

import pytest
from samples import WINDOKU

from norvig import Geometry, ParseError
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


def test_a_geometry_is_an_immutable_value():
    assert pickle.loads(pickle.dumps(WINDOKU)) == WINDOKU != Geometry()
    assert {Geometry(6), Geometry(6, box=[2, 3])} == {Geometry(6)}
    with pytest.raises(AttributeError):
        WINDOKU.size = 4
    with pytest.raises(TypeError):
        WINDOKU.peers["A1"] = ()
