"""What only a real process shows: pipes, terminals, signals and workers."""

import json
import os
import signal
import struct
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
from samples import EASY, EASY_SOLUTION, EMPTY, HARD, HARD_SOLUTION, INKALA, classic_lines, in_rows

fcntl, pty, termios = map(pytest.importorskip, ["fcntl", "pty", "termios"])
PIPE = subprocess.PIPE

pytestmark = pytest.mark.slow


@pytest.fixture
def start():
    """Starts a command. An alarm ends the test if it is left waiting for output."""
    processes = []

    def run(*words, **options):
        options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "text": True} | options
        command = [sys.executable, "-m", "norvig", *map(str, words)]
        processes.append(subprocess.Popen(command, start_new_session=True, **options))
        return processes[-1]

    signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the command hangs"))
    signal.alarm(60)
    yield run
    signal.alarm(0)
    for process in processes:
        process.kill()


@pytest.fixture
def long_list(tmp_path):
    (tmp_path / "list.txt").write_text(f"{HARD}\n" * 20_000)
    return tmp_path / "list.txt"


def test_a_line_on_a_pipe_is_answered_at_once(start):
    process = start("solve")
    for puzzle, solution in [(HARD, HARD_SOLUTION), (EASY, EASY_SOLUTION)]:
        print(puzzle, file=process.stdin, flush=True)
        assert process.stdout.readline() == solution + "\n"


@pytest.mark.parametrize(
    "typed, row",
    [("\n".join(in_rows(EASY)), "| 5 3 4 | 6 7 8 | 9 1 2 |"), ("....2.4..1.2....", "| 2 3 | 4 1 |")]
    + [("\n".join([HARD, *in_rows(EASY)]), "| 5 3 4 | 6 7 8 | 9 1 2 |")]
    + [(str([list(row) for row in in_rows(EASY)]), "| 5 3 4 | 6 7 8 | 9 1 2 |")],
    ids=["rows", "4x4", "rows after a line", "list"],
)
def test_a_typed_puzzle_is_answered_at_once_with_a_grid(start, typed, row):
    ours, theirs = pty.openpty()
    start("solve", stdin=theirs, stdout=theirs)
    os.write(ours, f"{typed}\n".encode())
    shown = ""
    while row not in shown:
        shown += os.read(ours, 1000).decode()
    assert "+---" in shown


@pytest.mark.parametrize("ends, shown", [(True, "| 4 1 7 |"), (False, HARD_SOLUTION)])
def test_a_pipe_gives_a_grid_if_it_ends_after_one_puzzle_and_is_not_waited_for(start, ends, shown):
    ours, theirs = pty.openpty()
    process = start("solve", stdout=theirs)
    print(HARD, file=process.stdin, flush=True)
    if ends:
        process.stdin.close()
    assert shown in os.read(ours, 1000).decode()


def test_a_closed_pipe_ends_quietly(start, long_list):
    process = start("solve", long_list)
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (141, "")


@pytest.mark.parametrize("words", [["solve", "--engine", "python"], ["generate", "-n", 10**6]])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_workers_quietly_and_closes_the_json(start, long_list, words, number):
    with open(long_list) as puzzles:
        seed = ["--seed", 1] * ("-n" in words)
        process = start(*words, *seed, "--jobs", 2, "--format", "json", stdin=puzzles)
    lines = [process.stdout.readline() for _ in range(60 if "solve" in words else 5)]
    os.killpg(process.pid, number)
    assert len(json.loads("".join(lines + process.stdout.readlines()))) >= len(lines) - 1
    assert (process.wait(), process.stderr.read()) == (128 + number, "")


def bytes_waiting(pipe):
    return struct.unpack("i", fcntl.ioctl(pipe, termios.FIONREAD, b"    "))[0]


def test_ctrl_c_in_the_middle_of_a_write_leaves_whole_lines(start, long_list):
    process = start("convert", long_list, text=False, bufsize=0)
    while bytes_waiting(process.stdout) < 32_000:  # by then it is in a write that fills the pipe
        time.sleep(0.01)
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    time.sleep(0.1)
    lines = process.stdout.readall().splitlines(keepends=True)
    assert set(lines) == {f"{HARD}\n".encode()} and len(lines) < 20_000
    assert (process.wait(), process.stderr.read()) == (130, b"")


def test_ctrl_c_stops_an_endless_count_in_a_worker(start, tmp_path):
    (tmp_path / "list.txt").write_text(f"{INKALA}\n" * 2000)  # enough to start the workers
    process = start("count", tmp_path / "list.txt", "-", "--limit", 10**15, "--jobs", 2)
    process.stdin.write(f"{EMPTY}\n")
    process.stdin.close()
    assert [process.stdout.readline() for _ in range(100)] == ["1\n"] * 100
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(1)
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, "")


@pytest.mark.skipif(not os.path.exists("/proc/self/task"), reason="finds workers through /proc")
def test_a_worker_that_dies_gives_an_error(start, long_list):
    def descendants(pid):
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
        return [
            found for child in " ".join(lists).split() for found in (child, *descendants(child))
        ]

    process = start("solve", long_list, "--engine", "python", "--jobs", 2)
    for _ in range(300):
        process.stdout.readline()
    os.kill(int(descendants(process.pid)[-1]), signal.SIGKILL)
    assert "a worker process died" in process.communicate()[1] and process.returncode == 2


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("words", [["solve", HARD], ["solve", HARD, "-o", "/dev/full"]])
def test_a_full_disk_gets_one_line(start, words):
    with open("/dev/full", "w") as full:
        process = start(*words, stdout=full)
    [line] = process.communicate()[1].splitlines()
    assert "No space left" in line and process.returncode == 2


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_under_the_messages_costs_no_result(start):
    with open("/dev/full", "w") as full:
        process = start("solve", stderr=full)
    out, _ = process.communicate(f"{EMPTY}\n" + f"{HARD}\n" * 500)
    assert (process.returncode, len(out.splitlines())) == (0, 501)


@pytest.mark.parametrize(
    "words", [["count", "--engine", "python", "--limit", 5], ["generate", "-n", 12, "--seed", 1]]
)
def test_output_does_not_depend_on_jobs_or_the_hash_seed(start, words):
    text = "\n".join(classic_lines(200))
    outputs = [
        start(*words, "--jobs", n, env=os.environ | {"PYTHONHASHSEED": n}).communicate(text)[0]
        for n in "13"
    ]
    assert outputs[0] == outputs[1] != ""


def test_a_long_run_shows_progress_on_a_terminal(start, long_list):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    start("solve", long_list, "--engine", "python", stdout=subprocess.DEVNULL, stderr=theirs)
    shown = ""
    while "puzzles/s" not in shown:
        shown += os.read(ours, 1000).decode(errors="replace")
    assert "%|" in shown


@pytest.mark.parametrize(
    "words", [["count", EMPTY, "--limit", 10**15], ["generate", "--rating", "11.9", "--seed", 1]]
)
def test_one_long_puzzle_shows_progress_too(start, words):
    pytest.importorskip("norvig.engines._kernel", reason="the kernel was not built")
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    start(*words, stderr=theirs)
    shown = ""
    while "puzzles/s" not in shown:
        shown += os.read(ours, 1000).decode(errors="replace")
    assert "[00:0" in shown


def test_a_file_can_be_filtered_into_itself_through_a_pipe(tmp_path):
    lines = "\n".join(classic_lines(50) * 400) + "\n"
    (tmp_path / "c.txt").write_text(lines)
    command = f"cat c.txt | {sys.executable} -m norvig select -o c.txt"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "c.txt").read_text() == lines


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_old_file_and_says_where_the_new_one_is(start, tmp_path, number):
    old = tmp_path / "old.txt"
    old.write_text("precious\n")
    process = start("solve", "-o", old, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    print(HARD, file=process.stdin, flush=True)
    while not ((new := next(tmp_path.glob("old.txt.*.partial"), None)) and new.read_text()):
        time.sleep(0.01)
    process.send_signal(number)
    assert process.wait() == 128 + number and str(new) in process.stderr.read()
    assert (old.read_text(), new.read_text()) == ("precious\n", f"{HARD_SOLUTION}\n")


def test_a_full_disk_leaves_the_old_file(start, long_list, tmp_path):
    import resource

    (tmp_path / "old.txt").write_text("precious\n")
    limited = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100_000, 100_000))
    process = start("solve", long_list, "-o", tmp_path / "old.txt", preexec_fn=limited)
    assert "old.txt is unchanged" in process.communicate()[1] and process.returncode == 2
    assert (tmp_path / "old.txt").read_text() == "precious\n"
