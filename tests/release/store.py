"""Write the files that a release is held to: `python store.py FOLDER`, with that release installed.

Each is made from `records.jsonl`, whose puzzles are those of `0.1.0/puzzles.txt`.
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

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    for name, command in STORED.items():
        words = [sys.executable, "-m", "norvig", *command.split(), "-o", folder / name]
        subprocess.run(words, input=RECORDS.read_bytes(), check=True)
