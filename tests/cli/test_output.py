import bz2
import errno
import gzip
import json
import lzma
from types import SimpleNamespace

import pytest
from samples import HARD, HARD_SOLUTION


@pytest.fixture
def precious(tmp_path):
    path = tmp_path / "precious.txt"
    path.write_text(HARD)
    return path


def test_an_input_is_never_overwritten(cli, precious, tmp_path):
    (tmp_path / "link").symlink_to(precious)
    status, _, err = cli("solve", precious, "-o", tmp_path / "link")
    assert status == 2 and "also an input" in err and precious.read_text() == HARD


@pytest.mark.parametrize("form", ["line", "json"])
@pytest.mark.parametrize("source", ["missing.txt", HARD[1:], "-"])
def test_a_file_survives_a_command_that_has_no_result(cli, precious, source, form):
    assert cli("solve", source, "-o", precious, "--format", form).status == 2
    assert precious.read_text() == HARD


def test_lines_held_back_are_written_with_the_first_result(cli, precious):
    cli("solve", "-o", precious, stdin=f"{HARD[1:]}\n{HARD}")
    assert precious.read_text() == f"- unreadable\n{HARD_SOLUTION}\n"


def test_the_name_of_the_file_suggests_the_format(cli, tmp_path):
    cli("solve", HARD, "-o", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())[0]["verdict"] == "unique"


def test_control_codes_never_reach_the_terminal(cli, tmp_path):
    path = tmp_path / "a\x1b[2Jb"
    path.write_text("\x1b" + HARD[1:])
    err = cli("solve", path).err
    assert "\x1b" not in err and "a\\x1b[2Jb:1:" in err


@pytest.mark.parametrize("extension", ["zip", "xml", "sdk", "yaml", "PNG", "zst", "tar.gz", "xlsx"])
def test_a_name_that_promises_what_we_do_not_write_is_refused(cli, tmp_path, extension):
    status, _, err = cli("convert", HARD, "-o", tmp_path / f"x.{extension}")
    assert status == 2 and ".csv" in err and ".md" in err and not list(tmp_path.iterdir())


def test_a_format_that_the_name_does_not_promise_is_refused(cli, tmp_path):
    status, _, err = cli("solve", HARD, "--format", "line", "-o", tmp_path / "x.csv")
    assert status == 2 and "promises csv" in err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["trace", "bench"])
def test_a_strategy_is_never_overwritten(cli, tmp_path, command):
    source = "from norvig.solver import Solver\nclass Mine(Solver): pass\n"
    for name in ("mine.py", "mine"):
        (mine := tmp_path / name).write_text(source)
        assert cli(command, HARD, "--strategy", f"{mine}:Mine", "-o", mine).status == 2
        assert mine.read_text() == source


@pytest.mark.parametrize("name", ["out", "x.dat", "x.1", "x.txt", "x.sdm", "x.txt.gz", "x.csv"])
def test_a_name_that_promises_nothing_else_is_taken(cli, tmp_path, name):
    assert cli("convert", HARD, "-o", tmp_path / name) == (0, "", "")


@pytest.mark.parametrize("name, start", [("x.htm", "<!DOCTYPE"), ("x.ndjson", '{"source"')])
def test_other_spellings_of_an_extension(cli, tmp_path, name, start):
    cli("convert", HARD, "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith(start)


@pytest.mark.parametrize("extension, module", [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_an_extension_compresses_the_format_under_it(cli, tmp_path, extension, module):
    cli("solve", "easy", "-o", tmp_path / f"x.csv.{extension}")
    expected = cli("solve", "easy", "--format", "csv").out
    assert module.decompress((tmp_path / f"x.csv.{extension}").read_bytes()).decode() == expected


def test_a_closed_pipe_on_windows_ends_quietly(cli, monkeypatch):
    def refuse(data):
        raise OSError(errno.EINVAL, "Invalid argument")

    stdout = SimpleNamespace(
        buffer=SimpleNamespace(write=refuse, flush=bool), isatty=bool, flush=bool
    )
    monkeypatch.setattr("sys.stdout", stdout)
    monkeypatch.setattr("norvig.render.output.sys", SimpleNamespace(platform="win32"))
    assert cli("convert", HARD) == (141, "", "")
