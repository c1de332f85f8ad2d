"""What the ending of a file's name promises."""

from __future__ import annotations

import os
from collections.abc import Sequence

COMPRESSORS = {"gz": "gzip", "bz2": "bz2", "xz": "lzma"}  # the module for each

_SYNONYMS = {"htm": "html", "ndjson": "jsonl"}
# Without a format to go with them, these are refused.
_REFUSED = {"json", "jsonl", "csv", "tsv", "html", "pdf", "png", "xlsx"}
# These get what was asked for, and a notice, since scripts may rely on that. Any other is neutral.
_FOREIGN = {
    *["zip", "7z", "rar", "tar", "tgz", "zst", "lz4", "lzma", "br"],
    *["xml", "opensudoku", "sdk", "sdx", "ss", "yaml", "yml", "toml", "ipynb", "tex", "xhtml"],
    *["doc", "docx", "odt", "rtf", "xls", "ods", "ppt", "pptx", "epub"],
    *["svg", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "ps", "eps"],
    *["parquet", "feather", "npy", "npz", "pkl", "pickle", "h5", "db", "sqlite"],
}
# Formats that can be what these endings promise, though they have other names.
_CAN_BE = {"table": {"tex"}, "original": {"csv", "tsv", "jsonl", "sdk", "ss", "sdx"}}


def compressor(path: str) -> str | None:
    return COMPRESSORS.get(_last_ending(path))


def ending(path: str) -> str:
    """The kind of file that the name promises, under any compression: `csv` for `a.CSV.gz`."""
    last = _last_ending(os.path.splitext(path)[0] if compressor(path) else path)
    return _SYNONYMS.get(last, last)


def format_for(path: str, formats: Sequence[str]) -> str:
    """The one of these formats that the name asks for; by default, the first."""
    promised = ending(path)
    if promised in formats:
        return promised
    if promised in _REFUSED:
        way = (
            "write .html and print it from a browser"
            if promised == "pdf"
            else "choose one with --format"
        )
        raise ValueError(f"this command does not write .{promised} files; {way}")
    return formats[0]


def misleading_ending(path: str, format: str) -> str | None:
    """A notice, if a file of this format is not what its name leads a reader to expect."""
    promised = ending(path)
    if promised in (format, *_CAN_BE.get(format, ())) or promised not in _REFUSED | _FOREIGN:
        return None
    return f"{path} gets plain text in the {format} format, so it is not a real .{promised} file"


def _last_ending(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()
