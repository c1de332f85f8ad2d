"""Killers and combined variants, in every form that is read or written."""

import io
import json

import pytest
from notations import read, records, warnings
from samples import EASY, EASY_SOLUTION, EMPTY

import norvig
from norvig import Geometry
from norvig.variants import VARIANTS

SQUARES = Geometry().squares
PAIRS = [range(start, min(start + 2, 81)) for start in range(0, 81, 2)]
CAGES = [(sum(int(EASY_SOLUTION[n]) for n in pair), list(pair)) for pair in PAIRS]
KILLER = Geometry(cages=[(total, [SQUARES[n] for n in pair]) for total, pair in CAGES])
CELLS = {
    "A1": lambda n: SQUARES[n].lower(),
    "r1c1": lambda n: f"R{n // 9 + 1}C{n % 9 + 1}",
    "from 0": lambda n: [n // 9, n % 9],
    "from 1": lambda n: [n // 9 + 1, n % 9 + 1],
}


@pytest.mark.parametrize("cell", CELLS.values(), ids=CELLS)
@pytest.mark.parametrize("key", ["sum", "total", "value"])
@pytest.mark.parametrize("grid", [{"puzzle": EMPTY}, {}])
def test_cages_in_json(cell, key, grid):
    cages = [{key: total, "cells": list(map(cell, pair))} for total, pair in CAGES]
    puzzle = norvig.parse(json.dumps({"id": 7, **grid, "cages": cages}))
    assert (puzzle.geometry, any(puzzle.cells), puzzle.fields["id"]) == (KILLER, False, 7)
    for format in "csv", "jsonl":  # which state the cages twice, as ours and as a field
        norvig.write([puzzle], file := io.StringIO(), format=format)
        assert norvig.parse(file.getvalue()) == puzzle


@pytest.mark.parametrize(
    "cages, cause",
    [
        ([{"sum": 3, "cells": [[1, 1], [1, 2]]}], "neither a 0 nor a 9"),
        ([{"sum": 3, "cells": [[0, 1], [1, 9]]}], "both a 0 and a 9"),
        ([{"sum": 3, "cells": [[0, 1], [1, 12]]}], "outside a 9x9"),
        ([{"sum": 3, "cells": ["A1", "J1"]}], "not a square"),
        ([{"sum": 3, "cells": [0, 1]}], "A1, r1c1 or [row, column]"),
        ([{"sum": 3.5, "cells": ["A1"]}], "whole number"),
        ([{"cells": ["A1"]}], "a sum and cells"),
        ([{"sum": 3, "cells": ["A1"]}, {"sum": 4, "cells": ["r1c1"]}], "overlap"),
        ({"A1": 3}, "a list of objects"),
        (True, "needs its cages"),
    ],
)
def test_bad_cages_are_refused_with_the_cause(cages, cause):
    puzzles, [error] = read(json.dumps({"puzzle": EASY, "cages": cages}))
    assert not puzzles and cause in error.cause


@pytest.mark.parametrize(
    "text, cause",
    [
        (f"{EASY} cages=8:A1+A2,4:A3", "only + and /"),
        (f"{EASY} cages=8:A1,A2", "only + and /"),
        (f"{EASY} cages=8:A1+A2/ 4:A3", "only + and /"),
        (f"{EASY} cages=8:A1+A2 cages=4:A3", "two different sets"),
        (f"{EASY} cages=A1+A2", "total and squares"),
        (f"{EASY} variant=diagonal,antiknigt", "antiknigt"),
        (f"{EASY},variant=diagonal,thermo", "thermo"),
        ('{"cages": [{"sum": 3, "cells": ["A1", "A2"]}]}', "give the grid too"),
    ],
)
def test_no_part_of_a_rule_is_dropped(text, cause):
    puzzles, [error] = read(text)
    assert not puzzles and cause in error.cause


@pytest.mark.parametrize(
    "text",
    [
        f"{EASY} variant=diagonal,anti-knight",
        f"{EASY} variant=X, antiknight, by Ann",
        f"{EASY},variant=diagonal,anti-knight,hard",
        f"# variant=anti-knight\n{EASY} variant=diagonal",
        f"Variant: Diagonal and anti knight\n{EASY}",
        json.dumps({"diagonal": True, "puzzles": [{"puzzle": EASY, "anti_knight": True}]}),
        json.dumps({"puzzle": EASY, "variant": ["diagonal", "Knight's move"]}),
    ],
)
def test_variants_combine(text):
    assert read(text) == ([f"{EASY} variant=anti-knight,diagonal"], [])


@pytest.mark.parametrize("name", sorted(set(VARIANTS) - {"jigsaw", "killer"}))
def test_every_variant_of_the_table_is_a_flag(name):
    flag = name.replace("-", "_")
    assert read(json.dumps({"puzzle": EASY, flag: True})) == ([f"{EASY} variant={name}"], [])


def test_an_option_replaces_a_variant_aloud_and_keeps_the_cages():
    line = f"{EASY} variant=diagonal cages=8:A1+A2"
    assert records(line, variant="anti-king,hyper")[0][1].endswith(
        "variant=anti-king,windoku cages=8:A1+A2"
    )
    assert "replaces the input's diagonal" in warnings(line, variant="anti-king")[0].cause
    assert records(line, variant="killer")[0][1] == line and not warnings(line, variant="killer")


@pytest.mark.parametrize("format", ["line", "grid", "json", "jsonl", "csv", "markdown", "latex"])
def test_each_format_reads_back(format):
    geometries = [
        Geometry(variant="anti-knight,diagonal"),
        KILLER,
        Geometry(variant="latin,non-consecutive", cages=KILLER.cages[:3]),
        Geometry(),
    ]
    puzzles = [norvig.parse(cells, geometry=g) for g in geometries for cells in (EASY, EMPTY)]
    puzzles.append(norvig.parse("." * 36, geometry=Geometry(6, cages="3:A1+A2")))
    for some in puzzles, puzzles[3:]:
        norvig.write(some, file := io.StringIO(), format=format)
        assert list(norvig.read(io.StringIO(file.getvalue()))) == some


def test_an_array_cannot_hold_cages(tmp_path):
    pytest.importorskip("numpy")
    with pytest.raises(ValueError, match="other rules"):
        norvig.write([norvig.parse(EMPTY, geometry=KILLER)], tmp_path / "out.npy")


@pytest.mark.parametrize("top", ["", "# by Ann\n", "variant=anti-king\n"])
def test_a_list_of_killers_is_read_as_its_lines_are(top):
    lines = [
        f"{EMPTY} {KILLER.tags}",
        f"{EASY} variant=diagonal,hyper cages=8:A1+A2 {EASY_SOLUTION}",
        f"{EASY} cages=8:A1+A2",
        EASY_SOLUTION,
        f"{EASY} cages=8:A1+A1",
    ]
    text = top + "\n".join(lines[n] for n in (0, 1, 1, 2, 3, 0, 4, 0, 0, 2, 2, 2))
    one_at_a_time = text.replace(" cages=", " Cages=")
    assert [row[:3] for row in records(text)] == [row[:3] for row in records(one_at_a_time)]
