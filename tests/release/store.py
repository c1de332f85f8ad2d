"""Write the files that a release is held to: `python store.py FOLDER`, with that release installed.

Each is made from `records.jsonl`, whose puzzles are those of `0.1.0/puzzles.txt`, or from
`variants.jsonl`, which has cages, combined variants and a comment on the whole list.
"""

import subprocess
import sys
from pathlib import Path

RECORDS = Path(__file__).parent / "records.jsonl"
STORED = {
    **{f"converted.{name}": f"convert --keep --format {name}" for name in ("line", "grid")},
    **{f"converted.{name}": "convert --keep" for name in ("json", "jsonl", "csv", "csv.gz")},
    **{f"solved.{name}": "solve --keep" for name in ("json", "jsonl", "csv")},
    **{f"rated.{name}": "rate --keep" for name in ("txt", "csv")},
    "rated.forum": "rate --keep --format forum",
    "rated.depth": "rate --keep --depth",
    "selected.txt": "select --format line",
    "sheet.html": "convert",
    **{f"table.{name}": "convert" for name in ("tsv", "md", "tex", "parquet")},
}
VARIANTS = Path(__file__).parent / "variants.jsonl"
_EXTENSIONS = ("txt", "json", "jsonl", "csv", "tsv", "md", "tex", "parquet", "html")
STORED_VARIANTS = {
    **{f"variants.{name}": "convert --keep" for name in _EXTENSIONS},
    "variants.grid": "convert --keep --format grid",
    "variants.solved.csv": "solve",
}


def store(path, command, records):
    words = [sys.executable, "-m", "norvig", *command.split(), "-o", path]
    subprocess.run(words, input=records, check=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    for name, command in STORED.items():
        store(folder / name, command, RECORDS.read_bytes())
    for name, command in STORED_VARIANTS.items():
        store(folder / name, command, VARIANTS.read_bytes())
    store(folder / "variants.svg", "convert", VARIANTS.read_bytes().splitlines()[0])
