import json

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
