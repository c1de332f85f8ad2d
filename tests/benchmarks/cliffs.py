"""Is any ordinary option much slower than the rest? `python tests/benchmarks/cliffs.py [ROWS]`

Each job runs on one core, on easy puzzles, in turns with the yardstick: Python's `csv` module
copying the same four-column table. Start-up is left out, and the best of each job's runs counts.
"""

import contextlib
import csv
import io
import math
import os
import sys
import tempfile
import time
from itertools import cycle, islice

from tabulate import tabulate

import norvig
from norvig.cli import main

RUNS = 3
YARDSTICK = "csv module, copying data.csv"
# Each command, with the most that it should take as a multiple of the yardstick, if that is set.
JOBS = {
    "solve lines.txt": None,
    "solve lines.txt --size 9": 0.5,
    "check lines.txt": 0.5,
    "solve lines.txt -o out.jsonl": 2,
    "solve data.csv -o out.csv": 2,
    "convert data.csv -o out.csv": 2,
    "convert lines.txt --shuffle 1": 2,
    "check wrong.csv --answers": 3,
    "check data.csv --answers --by level": None,
    "check wrong.csv --answers -o out.csv": None,
    "solve lines.txt --timeout 10 --box 3x3 --all-grids": None,
    "solve lines.txt --format grid": None,
    "solve lines.txt -o out.csv": None,
    "solve rated.txt --keep": None,
    "solve data.jsonl -o out.jsonl": None,
    "count lines.txt": None,
    "convert data.csv --shuffle 1 -o out.csv": None,
    "convert data.csv --canonical -o out.csv": None,
    "select lines.txt --distinct": None,
    "select lines.txt --clues 17-40 --proper": None,
    "select data.csv --where level=1-5 -o out.csv": None,
    "select data.csv --sort level --top 100": None,
    "select data.csv --sample 100": None,
}


def write_inputs(rows):
    """Bundled easy puzzles with their last two rows filled in, so that solving costs little."""
    solved = norvig.solve_all(norvig.read("easy"))
    pairs = [(str(r.puzzle)[:63] + str(r.solution)[63:], str(r.solution)) for r in solved]
    records = list(enumerate(islice(cycle(pairs), rows)))
    header = "id,puzzle,solution,level\n"
    files = {
        "lines.txt": (f"{p}\n" for _, (p, _) in records),
        "rated.txt": (f"{p} ED=1.2/1.2/1.2 no.{n}\n" for n, (p, _) in records),
        "data.csv": [header, *(f"{n},{p},{s},{n % 9}\n" for n, (p, s) in records)],
        "wrong.csv": [header, *(f"{n},{p},{s[1::-1]}{s[2:]},1\n" for n, (p, s) in records)],
        "data.jsonl": (f'{{"id": {n}, "puzzle": "{p}"}}\n' for n, (p, _) in records),
    }
    for name, lines in files.items():
        with open(name, "w") as file:
            file.writelines(lines)


def copy_table():
    with open("data.csv", newline="") as table, open("out.csv", "w", newline="") as copy:
        csv.writer(copy).writerows(csv.reader(table))


def command(text):
    words = [*text.split(), "--jobs", "1", *([] if " -o " in text else ["-o", "out.txt"])]

    def run():
        with contextlib.redirect_stderr(io.StringIO()), contextlib.redirect_stdout(io.StringIO()):
            status = main(words)
        if status != (1 if "wrong" in text else 0):
            raise SystemExit(f"norvig {text} gave status {status}")

    return run


def array_job(rows):
    import numpy

    easy = numpy.array(list(islice(norvig.read("lines.txt"), 500)), numpy.int64)
    puzzles = numpy.resize(easy, (rows, 9, 9))
    return lambda: norvig.solve_array(puzzles)


def measure(rows):
    write_inputs(rows)
    jobs = {YARDSTICK: copy_table} | {text: command(text) for text in JOBS}
    with contextlib.suppress(ImportError):
        jobs["norvig.solve_array, int64"] = array_job(rows)
    best = dict.fromkeys(jobs, math.inf)
    for _ in range(RUNS):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - start)
            for output in [name for name in os.listdir() if name.startswith("out.")]:
                os.remove(output)
    return [[n, 1e6 * s / rows, s / best[YARDSTICK], JOBS.get(n)] for n, s in best.items()]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        table = measure(int(sys.argv[1]) if sys.argv[1:] else 200_000)
        os.chdir("/")
    print(tabulate(table, ["job", "us a row", "times the yardstick", "at most"], floatfmt=".2f"))
