import bz2
import errno
import gzip
import json
import lzma
from types import SimpleNamespace

import pytest
from samples import HARD, HARD_SOLUTION

import norvig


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


@pytest.mark.parametrize("ending", ["zip", "xml", "sdk", "docx", "SVG", "zst", "tar.gz"])
def test_a_misleading_ending_gets_lines_and_a_notice(cli, tmp_path, ending):
    status, _, err = cli("convert", HARD, "-o", tmp_path / f"x.{ending}")
    assert status == 0 and "is not a real ." in err
    assert list(map(str, norvig.read(tmp_path / f"x.{ending}"))) == [HARD]


@pytest.mark.parametrize("name", ["out", "x.dat", "x.1", "x.txt", "x.sdm", "x.txt.gz", "x.csv"])
def test_an_honest_or_neutral_ending_gets_no_notice(cli, tmp_path, name):
    assert cli("convert", HARD, "-o", tmp_path / name) == (0, "", "")


@pytest.mark.parametrize("name, start", [("x.htm", "<!DOCTYPE"), ("x.ndjson", '{"source"')])
def test_other_spellings_of_an_ending(cli, tmp_path, name, start):
    cli("convert", HARD, "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith(start)


@pytest.mark.parametrize("ending, module", [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_an_ending_compresses_the_format_under_it(cli, tmp_path, ending, module):
    cli("solve", "easy", "-o", tmp_path / f"x.csv.{ending}")
    expected = cli("solve", "easy", "--format", "csv").out
    assert module.decompress((tmp_path / f"x.csv.{ending}").read_bytes()).decode() == expected


def test_a_closed_pipe_on_windows_ends_quietly(cli, monkeypatch):
    def refuse(data):
        raise OSError(errno.EINVAL, "Invalid argument")

    stdout = SimpleNamespace(
        buffer=SimpleNamespace(write=refuse, flush=bool), isatty=bool, flush=bool
    )
    monkeypatch.setattr("sys.stdout", stdout)
    monkeypatch.setattr("norvig.writing.output.sys", SimpleNamespace(platform="win32"))
    assert cli("convert", HARD) == (141, "", "")
