"""From chunks to files. A writer takes columns, and knows nothing of solving or rating.

view, cells     which columns a command shows, and their values as text
writer, tabular what every format shares, and every format with a header
lines, original, json_records, csv_table, tables, binary, sheet, picture
                the formats; each is imported when it is asked for
pages, credits  the sheet's numbered pages, and the title and author under each grid
output          the file itself, which is replaced only by a finished one, as `replacing` does it
extensions      what the name of a file promises
"""

from __future__ import annotations

from importlib import import_module

from .extensions import choose_format
from .output import Output, Target
from .view import PUZZLES, RESULTS, View
from .writer import Writer

__all__ = ["PUZZLES", "RESULTS", "Output", "Target", "View", "Writer", "choose_format"]

# The module and the class that write each format. The first is the default.
WRITERS = {
    "line": ("lines", "LineWriter"),
    "grid": ("lines", "GridWriter"),
    "json": ("json_records", "JsonWriter"),
    "jsonl": ("json_records", "JsonLinesWriter"),
    "csv": ("csv_table", "CsvWriter"),
    "tsv": ("csv_table", "TsvWriter"),
    "markdown": ("tables", "MarkdownWriter"),
    "latex": ("tables", "LatexWriter"),
    "parquet": ("binary", "ParquetWriter"),
    "npy": ("binary", "NpyWriter"),
    "html": ("sheet", "SheetWriter"),
    "svg": ("picture", "PictureWriter"),
    "original": ("original", "OriginalWriter"),
}
FORMATS = tuple(WRITERS)


def open_writer(
    format: str,
    output: Output,
    keep: bool | None = None,
    title: str | None = None,
    per_page: int | None = None,
) -> Writer:
    """A format's writer, for a `with` block. With `keep=None`, the format decides about fields."""
    module, name = WRITERS[format]
    kind: type[Writer] = getattr(import_module(f"{__name__}.{module}"), name)
    if keep and not kind.can_keep:
        raise ValueError(f"the {format} format cannot keep the puzzles' fields")
    if format == "html":
        from .sheet import SheetWriter

        return SheetWriter(output, keep is not False, title or "Sudoku", per_page)
    if title or per_page:
        raise ValueError("a title and puzzles per page go with the html format")
    return kind(output, kind.keeps_by_default if keep is None else keep)
