import bz2
import gzip
import io
import json
import lzma
import pprint

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from samples import EASY, EASY_SOLUTION, EMPTY, HARD, HARD_SOLUTION, classic_lines, in_rows, rngs

import norvig
from norvig import Geometry, ParseError, parse
from norvig.errors import Notice
from norvig.formats import bulk, literals, streams
from norvig.formats.reader import Reader
from norvig.formats.records import Run


def read(text, **options):
    """The puzzles as lines, and the errors."""
    errors = []
    file = io.BytesIO(text.encode() if isinstance(text, str) else text)
    return list(map(str, norvig.read(file, on_error=errors.append, **options))), errors


def ints(line):
    return [list(map(int, row)) for row in in_rows(line.replace(".", "0"))]


def boxed(line, blank=".", bar="|", rule="+-------+-------+-------+"):
    rows = [
        f" {bar} ".join(["", *(" ".join(row[n : n + 3]) for n in (0, 3, 6)), ""]).strip()
        for row in in_rows(line.replace(".", blank))
    ]
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule])


def banded(line):
    rows = in_rows(line, " ")
    return "\n".join([*rows[:3], "", *rows[3:6], "", *rows[6:], ""])


def sheet(line, delimiter=",", pattern="{}"):
    cells = [[pattern.format(cell.strip(".")) for cell in row] for row in in_rows(line)]
    return "\n".join(map(delimiter.join, cells))


def labelled(line):
    rows = [f"{name} | {row}" for name, row in zip("ABCDEFGHI", in_rows(line, " "), strict=True)]
    return "\n".join(["    1 2 3 4 5 6 7 8 9", *rows, ""])


ONE_LINE = {
    **{blank: lambda p, blank=blank: p.replace(".", blank) for blank in ".0_*-x?"},
    "id first": lambda p: f"17;{p}",
    "hash in the id": lambda p: f"Puzzle #3: {p}",
    "rated": lambda p: f"{p}\tED=7.1/1.2/1.2 # 2020-01-01",
    "solution first": lambda p: f"{HARD_SOLUTION},{p}",
    "solution after": lambda p: f'"{p}","{HARD_SOLUTION}",3.5',
    "checksum": lambda p: f"{'0123456789abcdef' * 4} {p}",
    "link": lambda p: f"https://example.com/solve?bd={p.replace('.', '0')}",
    "spaced": " ".join,
    "81 columns": lambda p: ",".join(p.replace(".", "0")),
    "rows by spaces": lambda p: " ".join(in_rows(p)),
    "rows by slashes": lambda p: "/".join(in_rows(p)),
    "comma rows": lambda p: " ".join(in_rows(p, ",")),
    "sheet rows": lambda p: sheet(p).replace("\n", " "),
    "flat list": lambda p: str(sum(ints(p), [])),
    "json": lambda p: json.dumps(ints(p)),
    "json object": lambda p: json.dumps({"id": 7, "solution": HARD_SOLUTION, "puzzle": p}),
    "python dict": lambda p: str({"name": "x", "board": ints(p)}),
    "row strings": lambda p: json.dumps(in_rows(p)),
}
DRAWN = {
    "bare": lambda p: "\n".join(in_rows(p)) + "\n",
    "titled": lambda p: "Grid 01\n" + "\n".join(in_rows(p.replace(".", "0"))),
    "numbered": lambda p: "20210\n" + "\n".join(in_rows(p)) + "\n",
    "shouted": lambda p: "DIFFICULT\n" + "\n".join(in_rows(p)) + "\n",
    "dashes": lambda p: "\n".join(in_rows(p.replace(".", "-"), " ")) + "\n",
    "banded": banded,
    "boxed": boxed,
    "spaces for blanks": lambda p: boxed(p, blank=" "),
    "unicode": lambda p: boxed(p, "·", "│", "├───────┼───────┼───────┤"),
    "double spaced": lambda p: boxed(p).replace("\n", "\n\n") + "\n\n",
    "labelled": labelled,
    "sheet": lambda p: "Puzzle 1,,,,,,,,\n" + sheet(p),
    "quoted sheet": lambda p: "title\n" + sheet(p, ";", '"{}"'),
    "tabs": lambda p: "title\n" + sheet(p, "\t"),
    "indented json": lambda p: json.dumps({"grid": ints(p)}, indent=2),
    "python": lambda p: "board = " + pprint.pformat(ints(p)),
    "python with None": lambda p: "b = " + pprint.pformat(ints(p)).replace("0", "None"),
    "printed rows": lambda p: "\n".join(map(str, ints(p))) + "\n",
    "numpy floats": lambda p: (
        "[" + "\n ".join(f"[{'. '.join(map(str, r))}.]" for r in ints(p)) + "]"
    ),
    "numpy repr": lambda p: f"array({pprint.pformat(ints(p))})",
}
FORMS = ONE_LINE | DRAWN


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("share", [0.15, 0.4, 0.9])
def test_each_form(form, share):
    lines = [HARD, *classic_lines(5, share=share)]
    if form == "spaces for blanks":
        lines = [HARD, *classic_lines(5, share=max(share, 0.4))]
    assert read("\n".join(map(FORMS[form], lines))) == (lines, [])


@given(st.lists(st.sampled_from(sorted(FORMS)), min_size=1, max_size=6), rngs)
def test_forms_mix_among_prose(forms, rng):
    lines = classic_lines(len(forms), rng.random())
    prose = ["Here is No. 12, rated 7.2", "# a remark with 1.2.3 in it", "Any hints?"]
    parts = [
        f"{rng.choice(prose)}\nNext:\n{FORMS[f](p)}\n" for f, p in zip(forms, lines, strict=True)
    ]
    assert read("".join(parts).replace("\n", rng.choice(["\n", "\r\n", "\r"]))) == (lines, [])


@given(st.sampled_from([".", "0", "rated", "id first", "json", "json object"]), rngs)
def test_one_damaged_line_costs_one_puzzle(form, rng):
    lines = classic_lines(6, rng.random())
    records, victim = list(map(FORMS[form], lines)), rng.randrange(6)
    text, middle = records[victim], len(records[victim]) - rng.randrange(40, 60)
    cut = text[:middle] + text[middle + 3 :]
    records[victim] = rng.choice([text[:middle], cut, text[:middle] + "O" + text[middle:]])
    puzzles, errors = read("\n".join(records))
    assert puzzles == lines[:victim] + lines[victim + 1 :]
    assert [error.line for error in errors] == [victim + 1]


@given(st.sampled_from(["bare", "titled", "banded", "boxed", "python"]), rngs)
def test_one_damaged_grid_costs_one_puzzle(form, rng):
    lines = classic_lines(4, rng.random())
    grids, victim = [FORMS[form](line).split("\n") for line in lines], rng.randrange(4)
    rows = [n for n, row in enumerate(grids[victim]) if set(row) & set("123456789.") and n]
    row = rng.choice(rows[:-1] if form == "python" else rows)  # that one closes the list
    text = grids[victim][row]
    digit = next(c for c in text if c in ".0123456789")
    harm = rng.choice(
        [[], [text, text], [text.replace(digit, "", 1)], [text.replace(digit, "O", 1)]]
    )
    grids[victim][row : row + 1] = harm
    puzzles, errors = read("\n".join("\n".join(grid) for grid in grids))
    assert puzzles == lines[:victim] + lines[victim + 1 :]
    assert len(errors) == 1


@given(st.lists(st.sampled_from(sorted(ONE_LINE)), min_size=1, max_size=3), rngs)
def test_the_fast_lane_changes_nothing(forms, rng):
    odd = [
        "",
        "# remark",
        "-" * 81,
        HARD_SOLUTION,
        HARD[:40],
        f"{HARD} variant=latin",
        f"{HARD} {EASY}",
    ]
    lines = [ONE_LINE[rng.choice(forms)](line) for line in classic_lines(30, rng.random())]
    text = "\n".join(rng.choice(odd) if rng.random() < 0.15 else line for line in lines)

    def records():
        found = (
            r for one in Reader("f").read(text) for r in (one if isinstance(one, Run) else [one])
        )
        return [(record.source, str(record)) for record in found]

    fast = records()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk.FastLane, "take", lambda self: b"")
        assert fast == records()


@pytest.mark.parametrize("form", [".", "_", "rated", "solution after", "id first"])
def test_a_clean_list_stays_in_bulk(form):
    lines = [FORMS[form](line) for line in classic_lines(50)] * 8
    text = "\r\n".join(["My list", *lines[:200], "# more", *lines[200:]])
    assert sum(len(run) for run in Reader().read(text) if isinstance(run, Run)) >= 398


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_compressions(pack, encoding):
    assert read(pack(f"# très difficile, “café”\n{HARD}".encode(encoding))) == ([HARD], [])


def test_a_cut_compressed_file_keeps_its_start_and_says_so():
    lines = classic_lines(300)
    puzzles, [error] = read(gzip.compress("\n".join(lines).encode())[:-500])
    assert puzzles == lines[: len(puzzles)] and puzzles and "cut short" in error.cause


@pytest.mark.parametrize(
    "text, cause",
    [
        (b"PK\x03\x04\x00\x00", "binary"),
        ("1" * (streams.MAX_LINE + 1), "longer than the limit"),
        ("[" * 100_000, "nest deeper"),
        ('{"a":' * 100_000, "nest deeper"),
        ('{"a": "' + "x" * literals.MAX_VALUE, "larger than the limit"),
        ("Just some words.\n", "no puzzles"),
        ("1" + "." * 1295, "36x36"),
        ("\n".join([" ".join(map(str, range(1, 37)))] * 36), "36x36"),
        (f"[[{'0,' * 8}__import__('os')]]", "1 rows"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_refusals(text, cause):
    puzzles, [error] = read(text)
    assert not puzzles and cause in error.cause


def test_a_json_array_streams_past_every_limit(monkeypatch):
    monkeypatch.setattr(streams, "CHUNK", 500)
    monkeypatch.setattr(literals, "MAX_VALUE", 2000)
    lines = classic_lines(60)
    for elements in (lines, list(map(ints, lines)), [{"puzzle": ints(p)} for p in lines]):
        assert read(json.dumps(elements)) == (lines, [])


def test_another_length_in_a_list_is_damage_unless_it_states_its_geometry():
    small = "2...63.532.....32..3......6........4"
    puzzles, errors = read(f"{small}\n{HARD}\n{small} box=2x3\n{EASY}\n{small}\n")
    assert puzzles == [HARD, f"{small} box=2x3", EASY]
    assert [(e.line, e.cause) for e in errors] == [(n, "36 cells, expected 81") for n in (1, 5)]


def test_symbols_decide_between_sixteen_small_grids_and_one_large():
    assert len(read("....2.4..1.2....\n" * 16)[0]) == 16
    assert len(read("....2.4..1.2....\n" * 16, geometry=Geometry(16))[0]) == 1
    assert len(read("....2.9..1.2..G.\n" * 16)[0]) == 1


@pytest.mark.parametrize("between", ["\n", "\n,,,,,,,,\n", "\n,,,,,,,,\n,,,,,,,,\n", "\n\n"])
def test_sheets_tell_empty_rows_from_space(between):
    lines = ["." * 9 + EASY[9:], HARD, EASY[:72] + "." * 9]
    assert read(between.join(map(sheet, lines))) == (lines, [])


def test_a_sheet_may_have_margins():
    assert read("\n".join(f",{row},," for row in sheet(EASY).split("\n"))) == ([EASY], [])


def test_a_full_grid_is_dropped_only_if_it_answers_the_puzzle_before():
    assert read(f"{HARD}\n{HARD_SOLUTION}\n{EASY_SOLUTION}")[0] == [HARD, EASY_SOLUTION]
    assert read(f"{HARD}\n{HARD_SOLUTION}", all_grids=True)[0] == [HARD, HARD_SOLUTION]
    assert read(f"{EMPTY}\n{HARD_SOLUTION}")[0] == [EMPTY, HARD_SOLUTION]


@pytest.mark.parametrize(
    "given",
    [None, 5, [], "", [[1, 2], [3, 4]], ints(HARD)[:8], [[10] * 9] * 9, [[True] * 9] * 9]
    + [[[0.5] * 9] * 9, [[10**5000] * 9] * 9, f"{HARD}\n{EASY}", {"puzzle": HARD, "box": 3}],
    ids=lambda value: type(value).__name__,
)
def test_parse_refuses_what_is_not_one_puzzle(given):
    with pytest.raises(ParseError):
        parse(given)


@given(st.text("0123456789.,;\t\n []{}\"'|+-=#AGxbo:", max_size=300) | st.text() | st.binary())
@example(b"\x1c1")
def test_nothing_crashes_the_reader(text):
    puzzles, errors = read(text)
    assert puzzles or errors


def test_zero_is_a_digit_of_a_large_grid_whose_blanks_are_dots():
    assert parse("\n".join(["0 9" + " ." * 8] + [". " * 10] * 9)).rows()[0][:3] == [1, 10, 0]
    with pytest.raises(ParseError, match="run from 1 to 16"):
        parse("\n".join(["0 15" + " ." * 14] + [". " * 16] * 15))


def test_a_frame_with_no_cells_is_damage():
    puzzles, errors = read("|   |   |   |\n|  |  |  |\n" * 2)
    assert not puzzles and len(errors) == 1


@pytest.mark.parametrize("form", [lambda p: "\n".join(in_rows(p)), banded, boxed])
def test_a_block_too_long_to_hold_is_read_in_parts(monkeypatch, form):
    monkeypatch.setattr("norvig.formats.scanner.MAX_ROWS", 100)
    lines = classic_lines(40)
    assert read("\n".join(map(form, lines))) == (lines, [])


def test_a_lost_row_in_such_a_block_makes_no_false_puzzles(monkeypatch):
    monkeypatch.setattr("norvig.formats.scanner.MAX_ROWS", 100)
    lines = classic_lines(40, share=0.6)
    rows = [row for line in lines for row in in_rows(line)]
    puzzles, errors = read("\n".join(rows[:120] + rows[121:]))
    assert puzzles == lines[:11] and errors


def test_a_large_json_object_is_read_whole():
    lines = classic_lines(20) * 150
    assert read(json.dumps({"title": "all", "puzzles": list(map(ints, lines))})) == (lines, [])


@pytest.mark.parametrize("between", ["", " ", ",", "\n"])
def test_regions_after_a_puzzle_are_never_taken_for_its_solution(between):
    regions = "111222333111122336112225336442555336444445666447555696777858699778888999777888999"
    puzzles, errors = read(f"{HARD}\n" * 3 + "# jigsaws\n" + f"{HARD}{between}{regions}\n" * 3)
    assert ["regions=" in puzzle for puzzle in puzzles] == [False] * 3 + [True] * 3 and not errors


ZEROS = EASY.replace(".", "0")
MAP = "000111222000011225001114225331444225333334555336444585666747588667777888666777888"


def ruled(line):
    """As the essay draws a grid: rules between the bands, and no frame."""
    return "\n".join(row.strip("|+ ") for row in boxed(line).split("\n")[1:-1]) + "\n"


def rows_of(line, pattern="{}", between=""):
    return "".join(pattern.format(row) + "\n" for row in in_rows(line, between) if row)


@pytest.mark.parametrize(
    "text",
    [
        ",,,,,,,,,\n" + rows_of(ZEROS, ",{}", ","),
        ",,,,,,,,,\n" + "\n".join(f",{row}" for row in sheet(EASY).split("\n")),
        "A,B,C,D,E,F,G,H,I\n" + sheet(EASY),
        "--- 1 ---\n" + rows_of(EASY),
        rows_of(EASY, "> {}", " "),
        rows_of(EASY, "Row 1: {}"),
        f"[code]{rows_of(EASY).strip()}[/code]",
        rows_of(ZEROS, "{}.000000e+00", ".000000e+00 "),
        f"#1 {EASY}",
        f"Try **{EASY}**",
        f"{ZEROS}-{EASY_SOLUTION}",
        f"1.\n{EASY}\n3.5\n{'.' * 40}",
        json.dumps({"question": "Solve this", "solved": EASY_SOLUTION, "cells": EASY}),
        json.dumps([[1, EASY]]),
        f'<opensudoku><!--\n<game data="{HARD}"/>\n--><game data="{EASY}"/>',
        str(ints(EASY)).replace("5", "np.int64(5)"),
    ],
    ids=lambda text: text[:16],
)
def test_more_ways_to_write_one_puzzle(text):
    assert read(text) == ([EASY], [])


@pytest.mark.parametrize(
    "text",
    [
        f"{HARD},{HARD_SOLUTION}\n,{EASY_SOLUTION}",
        f"id,puzzle,solution\n1,NaN,{EASY_SOLUTION}\n2,{HARD},",
        f"id,puzzle,level\n1,,easy\n2,{HARD},hard",
        f"{EASY_SOLUTION} {EASY.replace('.', 'O')}\n{HARD}",
        f"Puzzle 1: {HARD}\nPuzzle 2: {EASY[:20]}",
        f"{HARD}\n{EASY} {MAP[:80]}",
        f"{HARD}\n{MAP[:80].translate(str.maketrans('012345678', 'ABCDEFGHI'))}",
        json.dumps({"value": ints(HARD)}) + "\n" + json.dumps({"value": ints(EASY)[:8]}),
        rows_of(HARD, between=",") + ",,,,,,,,\n" + rows_of(EASY[:72], between=","),
        ruled(HARD) + "\n" + "".join(ruled(EASY).splitlines(keepends=True)[:7]),
    ],
    ids=lambda text: text[-16:],
)
def test_damage_is_neither_hidden_nor_made_good(text):
    puzzles, errors = read(text)
    assert puzzles == [HARD] and len(errors) == 1


def test_halves_of_two_grids_are_not_joined():
    puzzles, errors = read(f"{rows_of(EASY[:45])}\n{rows_of(EASY[:36])}\n{rows_of(HARD)}")
    assert puzzles == [HARD] and len(errors) == 2


def test_regions_from_zero_are_not_a_puzzle_in_a_list():
    puzzles, _ = read(f"{HARD}\n" * 5 + f"{EASY}\n{MAP}\n" * 2)
    assert ["regions=" in puzzle for puzzle in puzzles] == [False] * 5 + [True] * 2


def test_a_header_that_may_stand_in_for_a_lost_row_gets_a_notice():
    notices = []
    read(rows_of("123456789" + EASY[:72], between=" "), on_notice=notices.append)
    assert ["if it is a header" in notice.cause for notice in notices] == [True]


@pytest.mark.parametrize("layout", ["{0}\n{1}\n{0}\n", "[{0}, {1}, {0}]"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("brackets, in_object", [("[]", True), ("[", False)])
def test_a_row_that_lost_a_bracket_costs_only_its_grid(layout, indent, brackets, in_object):
    def dumped(grid):
        return json.dumps({"puzzle": ints(grid)} if in_object else ints(grid), indent=indent)

    text = dumped(EASY)
    for place in [place for place, symbol in enumerate(text) if symbol in brackets][2:]:
        puzzles, errors = read(layout.format(dumped(HARD), text[:place] + text[place + 1 :]))
        assert puzzles == [HARD, HARD]
        assert [error.cause for error in errors] == ["the brackets here do not pair up"]


@pytest.mark.parametrize("title", ["Puzzle 1", "Grid 01", "sudoku 12", "No. 7"])
def test_the_number_in_a_title_is_not_a_cell(title):
    puzzles, [error] = read(f"{title} {' '.join(EASY[:80])}\n{title} {' '.join(HARD)}\n")
    assert puzzles == [HARD] and error.line == 1 and "80 cells" in error.cause


def test_a_colon_parts_a_title_from_the_first_cell():
    assert read(f"Puzzle: {' '.join(EASY)}\n") == ([EASY], [])


@pytest.mark.parametrize(
    "text, line, cause",
    [
        (f"{MAP.replace('0', '9')}\n{HARD}\n", 1, "map of regions"),
        ("\n".join([*in_rows(MAP.replace("0", "9")), "", *in_rows(HARD)]), 1, "map of regions"),
        ("\n".join([sheet(EASY), "," * 8, *sheet(HARD).split()[:8]]), 10, "empty row"),
    ],
    ids=["map first", "drawn map first", "empty row in a sheet"],
)
def test_a_doubt_names_the_line_where_it_arises(text, line, cause):
    [notice] = [record for record in Reader("f").read(text) if isinstance(record, Notice)]
    assert f"f:{line}:" in str(notice) and cause in str(notice)
