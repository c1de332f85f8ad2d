"""Holds each release to its promises. What a release stored in its folder must never change."""

import json
import re
import shlex
from pathlib import Path

import pytest

import norvig
import norvig.engines

RELEASE = Path(__file__).parent / "0.1.0"
COMMANDS = json.loads((RELEASE / "commands.json").read_text())
FIRST_FILES = sorted([*RELEASE.glob("written.*"), *RELEASE.glob("solved.*")])
LATER_FILES = sorted(set(RELEASE.parent.glob("[0-9]*/*")) - set(RELEASE.iterdir()))  # by store.py
# These fields stay, but their values are measured afresh, or are sentences for people.
FREE_TO_VARY = {"rate", "mean", "median", "p99", "max", "slowest", "text"}
# The release refused these, and they now work.
NOW_SOLVED = {"solve ....2.4..1.2.... --engine native"}
# A seed gives other puzzles in these since 0.4.0, as the changelog says.
RESEEDED = {"generate --seed 4 --size 4 --format jsonl"}


@pytest.fixture(autouse=True)
def in_the_release_folder(monkeypatch):
    monkeypatch.chdir(RELEASE)


def keeps(old, new):
    """Whether a JSON value still has all that it had. Objects may gain keys."""
    if isinstance(old, dict):
        return all(k in new and (k in FREE_TO_VARY or keeps(old[k], new[k])) for k in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(keeps, old, new))
    if isinstance(old, str) and old.count(",") > 3:  # a row of CSV, which may gain columns
        return new.startswith(old)
    return old == new


def any_of_several(line):
    """The release's manual leaves open which of several solutions is shown. Any will do."""
    several = norvig.parse(Path("flawed.txt").read_text().splitlines()[-1])

    def masked(grid):
        return '"a solution"' if several.is_solved_by(norvig.parse(grid[0])) else grid[0]

    return re.sub(r"\b[1-9]{81}\b|\[(\[[1-9,]{17}\],?){9}\]", masked, line)


def parsed(lines):
    lines = map(any_of_several, lines)
    return [json.loads(line.rstrip(",")) if line.startswith("{") else line for line in lines]


@pytest.mark.slow
@pytest.mark.parametrize("run", COMMANDS, ids=lambda run: run["command"])
def test_a_command_gives_the_same_status_and_output(cli, run):
    status, out, _ = cli(*shlex.split(run["command"]))
    if run["command"] in NOW_SOLVED and norvig.engines.is_installed("native"):
        assert (status, out) == cli(*shlex.split(run["command"])[:-2])[:2]
        return
    assert status == run["status"]
    if run["command"] in RESEEDED:
        [old], [new] = parsed(run["output"]), parsed(out.splitlines())
        assert keeps(old | {name: new[name] for name in ("puzzle", "solution", "clues")}, new)
        assert norvig.solve(new["puzzle"]).rows() == new["solution"]
        return
    assert keeps(parsed(run["output"]), parsed(out.splitlines())), out


@pytest.mark.parametrize("path", FIRST_FILES, ids=lambda path: path.name)
def test_a_written_file_opens_whole(path):
    puzzles = list(norvig.read("puzzles.txt"))
    assert len(puzzles) == 10
    assert list(norvig.read(path)) == puzzles


@pytest.mark.slow
@pytest.mark.parametrize("path", LATER_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_with_fields_opens_whole(path):
    if path.suffix == ".parquet":
        pytest.importorskip("pyarrow", reason="the data extra is not installed")
    source = "variants.jsonl" if path.name.startswith("variants.") else "records.jsonl"
    stored, records = list(norvig.read(path)), list(norvig.read(RELEASE.parent / source))
    if path.suffix == ".svg":  # a picture of the first
        records = records[:1]
    assert stored == records
    assert source == "variants.jsonl" or records == list(norvig.read("puzzles.txt"))
    for puzzle, record in zip(stored, records, strict=True):
        if path.suffix in (".json", ".jsonl", ".csv", ".gz", ".tsv", ".grid", ".parquet"):
            assert record.fields.items() <= puzzle.fields.items()
        elif path.suffix not in (
            ".html",
            ".svg",
            ".md",
            ".tex",
        ):  # a line has the values, without names
            own = dict(record.fields)
            assert own.pop("file_comment", None) == puzzle.fields.get("file_comment")
            assert puzzle.fields["after"].endswith("\t".join(own.values()))
