"""An existing file is replaced only by a finished one."""

import gzip
import os
import stat
import struct

import pytest
from samples import EASY, HARD

import norvig
from norvig.render import Output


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
    [partial] = old.parent.glob("old.txt.*.partial")
    results = partial.read_text()
    assert results.startswith(f"{EASY}\n{HARD}\n")
    norvig.write([HARD], old)
    assert (old.read_text(), partial.read_text()) == (f"{HARD}\n", results)
    assert len(os.listdir(old.parent)) == 2


@pytest.mark.parametrize("name", ["old.txt", "new.txt"])
def test_two_runs_never_install_each_others_file(old, name):
    path = old.with_name(name)
    slow, quick = Output(path), Output(path)
    slow.write("slow, first half\n")
    quick.write("quick\n")
    quick.has_results = True
    quick.close(is_finished=True)
    slow.write("slow, second half\n")
    assert path.read_text() == "quick\n"
    slow.close(is_finished=False)
    assert path.read_text() == "quick\n"


def test_a_partial_file_is_private(old):
    old.chmod(0o644)
    output = Output(old)
    output.write("secret")
    assert stat.S_IMODE(os.stat(output.partial).st_mode) == 0o600
    output.close(is_finished=False)


@pytest.mark.parametrize("may_change_group", [True, False])
def test_a_file_keeps_its_group(old, monkeypatch, may_change_group):
    def refuse(*_):
        raise PermissionError

    try:
        os.chown(old, -1, group := os.getgid() + 1)
    except PermissionError:
        pytest.skip("this user cannot change a file's group")
    old.chmod(0o640)
    if not may_change_group:
        monkeypatch.setattr(os, "chown", refuse)
    norvig.write([EASY], old)
    assert (old.stat().st_gid, stat.S_IMODE(old.stat().st_mode)) == (group, 0o640)
    assert old.read_text() == f"{EASY}\n" and os.listdir(old.parent) == ["old.txt"]


@pytest.mark.parametrize("kind", ["access", "default"], ids=["the file's", "the folder's"])
def test_a_file_keeps_its_acl_and_gains_none(old, kind):
    def access():
        return old.stat().st_mode, {name: os.getxattr(old, name) for name in os.listxattr(old)}

    # The owner may write and user 1234 may read, but the group and the others may not.
    entries = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(old if kind == "access" else old.parent, f"system.posix_acl_{kind}", acl)
    except (AttributeError, OSError):
        pytest.skip("this file system has no POSIX ACLs")
    before = access()
    norvig.write([EASY], old)
    assert access() == before and old.read_text() == f"{EASY}\n"


def test_a_gzip_header_does_not_name_the_partial_file(tmp_path):
    for puzzle in EASY, HARD:
        norvig.write([puzzle], tmp_path / "x.gz")
    data = (tmp_path / "x.gz").read_bytes()
    assert b"partial" not in data and gzip.decompress(data).decode() == f"{HARD}\n"


def test_a_file_with_the_longest_name_can_be_replaced(tmp_path):
    for puzzle in EASY, HARD:
        norvig.write([puzzle], tmp_path / ("x" * 255))
    assert (tmp_path / ("x" * 255)).read_text() == f"{HARD}\n"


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
    assert cli("solve", partial, "-o", old).status == 0 and partial.read_text() == f"{EASY}\n"
