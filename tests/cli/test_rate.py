import csv
import json
from pathlib import Path

import pytest

from norvig.rating import chains, native
from norvig.rating.chains.searches import Search

needs_c = pytest.mark.skipif(not native.IS_BUILT, reason="no kernel")

RATED = Path(__file__).parents[1] / "data" / "rated_random.txt"
EASY = "2.....5....9....2....64....43.8...6.1.6.9...38...3.24..........67.....91.4....3.7"
HARD = "...3......3..72..8.7..9...3.9.5.8..18.....9..1....9.4772....3.5...7.....5.61....."
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
INVALID = "22" + EASY[2:]


def test_a_line_has_the_puzzle_its_rating_level_and_technique(cli):
    assert cli("rate", HARD) == (0, f"{HARD} 7.1 hard forcing chain\n", "")


def test_a_bound_is_marked(cli):
    assert cli("rate", INKALA, "--no-exact").out.endswith("+ extreme beyond the ladder\n")
    record = json.loads(cli("rate", INKALA, "--no-exact", "--format", "jsonl").out)
    assert record["rating_is_bound"] is True


@pytest.mark.slow
@needs_c
def test_a_classic_puzzle_is_rated_exactly_by_default(cli):
    assert cli("rate", INKALA) == (0, f"{INKALA} 10.7 extreme nested contradiction chains\n", "")


def test_lines_stay_aligned_with_improper_and_unreadable_input(cli):
    status, out, err = cli("rate", stdin="\n".join([EASY, INVALID, HARD[:70], "." * 81]))
    assert [line.split()[1] for line in out.splitlines()] == [
        *("1.5", "invalid", "unreadable", "multiple")
    ]
    assert status == 2 and "stdin:2: 2 appears twice in row A" in err


def test_a_collection_ends_with_a_histogram_of_levels(cli):
    status, _, err = cli("rate", EASY, EASY, HARD)
    rows = {line.split()[0]: line.split()[1:] for line in err.splitlines()}
    assert rows["easy"] == ["1.0-1.5", "2", "66.7%", "#" * 40]
    assert rows["hard"] == ["5.0-7.9", "1", "33.3%", "#" * 20]
    assert rows["medium"] == ["1.6-2.5", "0", "0.0%"]
    assert status == 0 and "3 puzzles: 3 unique" in err


def test_json_and_csv_have_the_same_fields(cli):
    proper, improper = json.loads(cli("rate", HARD, INVALID, "--format", "json").out)
    assert (proper["rating"], proper["rating_is_bound"], proper["level"]) == (7.1, False, "hard")
    assert (improper["rating"], improper["verdict"]) == (None, "invalid")
    [row] = csv.DictReader(cli("rate", HARD, "--format", "csv").out.splitlines())
    assert (row["puzzle"], row["rating"], row["technique"]) == (HARD, "7.1", "forcing chain")


def test_running_out_of_time_is_a_verdict(cli):
    status, out, _ = cli("rate", INKALA, "--timeout", "0.0001")
    assert (status, out) == (1, f"{INKALA} timeout\n")


@pytest.mark.slow
def test_workers_keep_the_order(cli):
    lines = RATED.read_text().splitlines()[:40]
    out = cli("rate", "--jobs", "2", stdin="\n".join(lines)).out
    assert [line.split()[:2] for line in out.splitlines()] == [line.split() for line in lines]


@pytest.mark.slow
def test_the_output_can_be_read_again(cli):
    for form in "line", "grid", "csv", "json":
        rated = cli("rate", HARD, INKALA, "--no-exact", "--format", form).out
        assert cli("convert", stdin=rated).out.split() == [HARD, INKALA]


def test_the_summary_counts_bounds_and_says_what_finishes_them(cli):
    err = cli("rate", INKALA, HARD, INKALA, "--no-exact").err
    assert "2 lower bounds (+): bounds do not rank puzzles; --exact goes on" in err
    assert "bound" not in cli("rate", EASY, HARD).err


@needs_c
@pytest.mark.parametrize("command", ["rate", "explain"])
def test_exact_is_not_advised_where_nested_chains_have_been_tried(cli, monkeypatch, command):
    easiest = native.easiest
    monkeypatch.setattr(
        native, "easiest", lambda g, s: None if s > Search.DYNAMIC else easiest(g, s)
    )
    _, out, err = cli(command, INKALA)
    assert "11.0" in out and "--exact" not in err


@pytest.mark.parametrize("words", [["rate"], ["rate", "--depth"], ["explain"]], ids=" ".join)
def test_a_puzzle_that_gets_no_answer_fails_the_command(cli, words):
    assert cli(*words, "...." + HARD[4:]).status == 1
    status, _, err = cli(*words, "." * 16, "--variant", "non-consecutive")
    assert status == 2 and "argument:1: a non-consecutive puzzle cannot be rated" in err


@pytest.mark.slow
@needs_c
def test_the_forum_format_is_exact_and_can_be_read_again(cli):
    status, out, err = cli("rate", INKALA, HARD, INVALID, "--format", "forum")
    assert out.splitlines() == [
        *(f"{INKALA} ED=10.7/10.7/9.7", f"{HARD} ED=7.1/1.2/1.2", f"{INVALID} invalid")
    ]
    assert status == 1 and "bound" not in err
    assert cli("convert", stdin=out).out.split() == [INKALA, HARD, INVALID]


def test_json_has_ep_and_ed_and_so_has_csv(cli):
    record = json.loads(cli("rate", HARD, "--format", "jsonl").out)
    assert (record["ep"], record["ed"]) == (1.2, 1.2)
    [row] = csv.DictReader(cli("rate", HARD, "--format", "csv", "--exact").out.splitlines())
    assert (row["rating"], row["ep"], row["ed"]) == ("7.1", "1.2", "1.2")


def test_out_of_time_an_exact_rating_is_a_timeout(cli, monkeypatch):
    easiest = chains.easiest_in_python

    def slow_when_nested(grid, search):
        if search > Search.DYNAMIC:
            raise TimeoutError
        return easiest(grid, search)

    monkeypatch.setattr(native, "IS_BUILT", False)
    monkeypatch.setattr(chains, "easiest_in_python", slow_when_nested)
    status, out, err = cli("rate", INKALA, "--exact", "--timeout", 60)
    assert (status, out) == (1, f"{INKALA} timeout\n") and "time limit" in err
    assert cli("rate", INKALA, "--format", "forum").out == f"{INKALA} timeout\n"
