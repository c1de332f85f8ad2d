"""An existing file is replaced only by a finished one."""

import os
import stat

import pytest
from samples import EASY, HARD

import norvig


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.txt").write_text("precious\n")
    return tmp_path / "old.txt"


def interrupted(old):
    yield EASY
    yield from [HARD] * 20_000
    assert old.read_text() == "precious\n"
    raise KeyboardInterrupt


def test_after_an_interrupt_both_files_are_there(old):
    with pytest.raises(KeyboardInterrupt):
        norvig.write(interrupted(old), old)
    assert old.read_text() == "precious\n"
    assert old.with_name("old.txt.partial").read_text().startswith(f"{EASY}\n{HARD}\n")
    norvig.write([HARD], old)
    assert old.read_text() == f"{HARD}\n" and os.listdir(old.parent) == ["old.txt"]


def test_links_and_permissions_survive(old, tmp_path):
    old.chmod(0o640)
    (tmp_path / "soft").symlink_to(old)
    norvig.write([EASY], tmp_path / "soft")
    assert (tmp_path / "soft").is_symlink() and old.read_text() == f"{EASY}\n"
    assert stat.S_IMODE(old.stat().st_mode) == 0o640
    os.link(old, tmp_path / "hard")
    norvig.write([HARD], old)
    assert (tmp_path / "hard").read_text() == f"{HARD}\n"


def test_a_file_that_cannot_be_renamed_over_is_still_replaced(old, monkeypatch):
    def as_on_windows(source, target):
        raise PermissionError("it is open in another program")

    monkeypatch.setattr(os, "replace", as_on_windows)
    norvig.write([EASY], old)
    assert old.read_text() == f"{EASY}\n" and os.listdir(old.parent) == ["old.txt"]


def test_a_pipe_is_written_directly(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    norvig.write([EASY], tmp_path / "pipe")
    assert os.read(reader, 100).decode() == f"{EASY}\n" and (tmp_path / "pipe").is_fifo()
    os.close(reader)


def test_a_leftover_partial_that_is_the_input_is_not_overwritten(cli, old):
    partial = old.with_name("old.txt.partial")
    partial.write_text(f"{EASY}\n")
    assert cli("solve", partial, "-o", old).status == 2 and partial.read_text() == f"{EASY}\n"
