"""What the extension of a file's name promises. The file holds that, or it is not written."""

from __future__ import annotations

import os
from collections.abc import Sequence

COMPRESSORS = {"gz": "gzip", "bz2": "bz2", "xz": "lzma"}  # the module for each

# The format that each extension promises. A format's usual extension comes before its others.
_OURS = {
    **{name: name for name in ("json", "jsonl", "csv", "tsv", "html", "svg", "parquet", "npy")},
    **{"md": "markdown", "tex": "latex", "markdown": "markdown", "latex": "latex"},
    **{"ndjson": "jsonl", "htm": "html", "tab": "tsv", "pq": "parquet"},
}
# Extensions that promise what we do not write. One in neither table, like .txt, promises nothing.
_FOREIGN = {
    *["zip", "7z", "rar", "tar", "tgz", "zst", "lz4", "lzma", "br", "z"],
    *["opensudoku", "sdk", "sdx", "ss", "hsol", "cnf", "dimacs", "dzn", "lp"],
    *["xml", "xhtml", "yaml", "yml", "toml", "ini", "ipynb", "rst", "adoc", "org", "typ"],
    *["py", "js", "c", "cpp", "java", "sql", "r", "m"],
    *["pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx", "epub"],
    *["xlsx", "xls", "xlsm", "xlsb", "ods", "numbers"],
    *["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "ps", "eps"],
    *["feather", "arrow", "avro", "orc", "npz", "pkl", "pickle", "pt", "safetensors", "mat"],
    *["h5", "hdf5", "db", "sqlite", "sqlite3", "duckdb", "rds", "dta", "msgpack"],
}
# Formats that take the form which the extension asks for.
_ADAPTING = {"original": ("csv", "tsv", "jsonl"), "table": ("markdown", "latex")}


def compressor(path: str) -> str | None:
    return COMPRESSORS.get(_last_extension(path))


def extension(path: str) -> str:
    """The kind of file that the name promises, under any compression: `csv` for `a.CSV.gz`."""
    return _last_extension(os.path.splitext(path)[0] if compressor(path) else path)


def promised_format(path: str) -> str | None:
    return _OURS.get(extension(path))


def choose_format(asked: str | None, path: str, offered: Sequence[str]) -> str:
    """The format that was asked for, or else that the name promises, or else the first offered."""
    if asked is not None and asked not in offered:
        raise ValueError(f"unknown format {asked!r}: choose from {', '.join(offered)}")
    promised = promised_format(path)
    if promised is None and extension(path) not in _FOREIGN:
        return asked or offered[0]
    fitting = [name for name in offered if promised in (name, *_ADAPTING.get(name, ()))]
    if not fitting:
        raise ValueError(_not_offered(path, offered))
    if asked is None:
        return fitting[0]
    if asked not in fitting:
        raise ValueError(f"the name {path} promises {promised}, and the format is {asked}")
    return asked


def _not_offered(path: str, offered: Sequence[str]) -> str:
    formats = [form for name in offered for form in (name, *_ADAPTING.get(name, ()))]
    usual = {format: name for name, format in reversed(_OURS.items())}
    extensions = dict.fromkeys(f".{usual[format]}" for format in formats if format in usual)
    cause = f"cannot write .{extension(path)} here; choose from .txt, {', '.join(extensions)}"
    if extension(path) == "pdf" and "html" in offered:
        return f"{cause}. For a PDF, write .html and print it from a browser"
    if extension(path) in ("png", "jpg", "jpeg") and "svg" in offered:
        return f"{cause}. For a picture, write .svg"
    return cause


def _last_extension(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()
