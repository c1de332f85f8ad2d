"""Ways to write a puzzle down, and a way to read them, for the reader's tests."""

import io
import json
import pprint

from samples import EASY, HARD_SOLUTION, in_rows

import norvig
from norvig.formats import ReadOptions, read_file

ZEROS = EASY.replace(".", "0")
MAP = "000111222000011225001114225331444225333334555336444585666747588667777888666777888"


def read(text, **options):
    """The puzzles as lines, and the errors."""
    errors = []
    file = io.BytesIO(text.encode() if isinstance(text, str) else text)
    return list(map(str, norvig.read(file, on_error=errors.append, **options))), errors


def records(text, name="input", **options):
    """Each row's source, puzzle or error, fields and original text."""
    return [
        (
            chunk.source(row),
            chunk.errors[row].cause if chunk.errors else str(chunk.puzzle(row)),
            chunk.values(row),
            chunk.originals[row] if chunk.originals else None,
        )
        for chunk in chunks(text, name, **options)
        for row in range(len(chunk))
    ]


def chunks(text, name="input", **options):
    file = io.BytesIO(text.encode() if isinstance(text, str) else text)
    return list(read_file(file, name, ReadOptions(**options), lambda notice: None))


def warnings(text, name="input", **options):
    file, notices = io.BytesIO(text.encode() if isinstance(text, str) else text), []
    list(read_file(file, name, ReadOptions(**options), notices.append))
    return notices


def fields(text, **options):
    return [row[2] for row in records(text, **options)]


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


def ruled(line):
    """As the essay draws a grid: rules between the bands, and no frame."""
    return "\n".join(row.strip("|+ ") for row in boxed(line).split("\n")[1:-1]) + "\n"


def rows_of(line, pattern="{}", between=""):
    return "".join(pattern.format(row) + "\n" for row in in_rows(line, between) if row)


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


def laid_out(grids, rng, is_sheet):
    """Grids side by side and stacked, with margins, labels and spacers at random."""
    size = grids[0].geometry.size
    height, width = grids[0].geometry.box
    across = rng.choice([n for n in (1, 1, 2, 3) if len(grids) % n == 0])
    blank = rng.choice(["", "", "0", "."] if is_sheet else ".0_")
    has_spacers, has_header = rng.random() < 0.4, rng.random() < 0.3
    names = rng.choice([None, None, None, "ABCDEFGHI", "123456789"])
    left, right = (rng.choice([0, 0, 1, 2, 9, 72]) for _ in range(2))
    gutter, space = rng.randint(1, 3), rng.randint(1, 3)

    def line(name, rows):
        cells = [""] * left
        for place, row in enumerate(rows):
            cells += [""] * gutter * bool(place) + [name] * bool(names)
            for column, cell in enumerate(row):
                cells += [""] * (has_spacers and column and not column % width) + [cell]
        cells += [""] * right
        return delimiter.join(cells) if is_sheet else " ".join(cell or " " for cell in cells)

    delimiter, empty = rng.choice(",;\t"), [[""] * size] * across
    lines = [line("", empty)] * rng.randrange(3)
    for start in range(0, len(grids), across):
        lines += [line("", [list("123456789"[:size])] * across)] * has_header
        for n in range(size):
            lines += [line("", empty)] * (has_spacers and n and not n % height)
            rows = [grid.rows()[n] for grid in grids[start : start + across]]
            lines.append(line(names and names[n], [[str(c or blank) for c in r] for r in rows]))
        lines += [line("", empty)] * space
    return "\n".join(lines) + "\n"


def pinned(grid, rng):
    """About half of a full grid, with a clue in each row and column to show its edges."""
    size = grid.geometry.size
    kept = {*range(0, size * size, size + 1), grid.cells.index(size, size + 1)}
    cells = [cell * (n in kept or rng.random() < 0.4) for n, cell in enumerate(grid.cells)]
    cells[1] = cells[size] = 0  # or the first row or column might count up as labels do
    return grid.with_cells(bytes(cells))
