"""`select`, and the options of `convert` and `rate` that collectors use."""

import csv
import io
import json

import pytest
from samples import EASY, HARD, INKALA, SEVERAL, in_rows

import norvig

EQUIVALENT = str(norvig.shuffle(HARD, seed=1))


@pytest.fixture
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "forum.txt": f"{EASY};1.20;dob;007\n{HARD} ED=2.6/1.2/1.2 Zoë\n",
        "zeros.txt": "".join(f"{p.replace('.', '0')}\n" for p in (EQUIVALENT, SEVERAL, INKALA)),
        "table.csv": f'id,puzzle,maker\n007,{INKALA},"Inkala, A"\n008,{EASY},=1+1\n',
        "grids.txt": "\n".join(["Monday", *in_rows(EASY), "Tuesday", *in_rows(HARD), ""]),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return files


def test_records_are_written_as_they_came(cli, lists):
    for name in ("forum.txt", "zeros.txt"):
        assert cli("select", name).out == lists[name]
    out = cli("select", "grids.txt", "--clues", 17).out
    assert out.split() == ["Tuesday", *in_rows(HARD)]


def test_the_collectors_line(cli, lists):
    tests = "--distinct", "--not-in", INKALA, "--minimal", "--sort", "rating", "--top", 20
    status, out, err = cli("select", "forum.txt", "zeros.txt", *tests)
    assert (status, out) == (0, f"{HARD} ED=2.6/1.2/1.2 Zoë\n")
    assert err == (
        "1 of 5 puzzles selected; removed 1 already known, 1 repeated, 1 not proper, "
        "1 not minimal\n"
    )


def test_a_mixture_of_forms_reads_back(cli, lists):
    out = cli("select", *lists, "--sort", "clues").out
    given = [puzzle for name in lists for puzzle in norvig.read(name)]
    assert list(norvig.read(io.StringIO(out))) == sorted(given, key=lambda p: -p.cells.count(0))


def test_a_geometry_from_an_option_is_not_lost(cli):
    out = cli("select", "--variant", "diagonal", stdin=f"{SEVERAL} mine\n").out
    assert norvig.parse(out).geometry.variant == "diagonal" and "mine" in out


def test_a_format_converts_and_keeps_the_credits(cli, lists):
    assert cli("select", "table.csv", "--top", 1, "-o", "top.json").status == 0
    [top] = norvig.read("top.json")
    assert (str(top), top.fields["id"], top.fields["maker"]) == (INKALA, "007", "Inkala, A")


def test_damage_is_reported_and_the_rest_selected(cli):
    status, out, err = cli("select", "--proper", stdin=f"{EASY}\n{HARD[:80]}\n{HARD}\n")
    assert (status, out) == (2, f"{EASY}\n{HARD}\n") and "stdin:2" in err


def test_a_timeout_is_named_and_counted(cli):
    status, out, err = cli("select", INKALA, "--sort", "rating", "--timeout", 0.001)
    assert (status, out) == (1, "") and "time limit" in err and "1 out of time" in err


def test_the_known_list_is_never_overwritten(cli, lists, tmp_path):
    status, _, err = cli("select", "forum.txt", "--not-in", "zeros.txt", "-o", "zeros.txt")
    assert status == 2 and "also an input" in err
    assert (tmp_path / "zeros.txt").read_text() == lists["zeros.txt"]


def test_convert_to_the_canonical_form(cli, lists):
    out = cli("convert", "--canonical", "--keep", "--format", "csv", "table.csv").out
    rows = [(row["puzzle"], row["id"]) for row in csv.DictReader(io.StringIO(out))]
    assert rows == [(str(norvig.canonical(INKALA)), "007"), (str(norvig.canonical(EASY)), "008")]


def test_convert_to_seeded_shuffles(cli):
    out = cli("convert", "--shuffle", 3, "--seed", 1, HARD, EASY).out
    assert out == cli("convert", "--shuffle", 3, "--seed", 1, HARD, EASY).out
    assert len(set(out.split())) == 6 and out.startswith(EQUIVALENT)
    assert [line.count(".") for line in out.split()] == [64] * 3 + [51] * 3
    assert cli("convert", "--seed", 1, HARD).status == 2


def test_rate_depth(cli):
    status, out, err = cli("rate", "--depth", EASY, HARD, SEVERAL)
    assert (status, out) == (1, f"{EASY} 0\n{HARD} 1\n{SEVERAL} multiple\n")
    assert "1 of depth 0, 1 of depth 1" in err
    entry = json.loads(cli("rate", "--depth", "--format", "jsonl", HARD).out)
    assert (entry["depth"], entry["verdict"]) == (1, "unique") and "rating" not in entry
    assert cli("rate", "--depth", "--exact", HARD).status == 2


def test_an_empty_selection_empties_the_file(cli, lists, tmp_path):
    assert cli("select", "zeros.txt", "--clues", 5, "-o", "forum.txt").status == 0
    assert (tmp_path / "forum.txt").read_text() == ""


def test_the_library_writes_records_as_they_came_too(lists, tmp_path):
    norvig.write(norvig.select(norvig.read("forum.txt"), proper=True), "out", format="original")
    assert (tmp_path / "out").read_text(encoding="utf-8") == lists["forum.txt"]


RATED = [("a", "9.5"), ("b", "11.0"), ("c", ""), ("d", "11.9"), ("e", "11"), ("f", "n/a")]
RATED_TABLE = "id,puzzle,ER\n" + "".join(f"{name},{EASY},{rating}\n" for name, rating in RATED)


@pytest.mark.parametrize(
    "words, ids",
    [
        ("--sort ER", "dbeafc"),
        ("--sort ER --top 2", "db"),
        ("--sort id --top 3", "abc"),
        ("--where ER=11", "be"),
        ("--where ER=11+ --where id=d", "d"),
        ("--where ER=9-11.5", "abe"),
        ("--where ER=n/a", "f"),
        ("--where ER=", "c"),
    ],
)
def test_any_field_sorts_and_filters(cli, words, ids):
    out = cli("select", *words.split(), stdin=RATED_TABLE).out
    assert "".join(row["id"] for row in csv.DictReader(io.StringIO(out))) == ids


@pytest.mark.parametrize("field", ["ER", "after"])
def test_a_forum_line_sorts_by_its_published_rating(cli, field):
    lines = [f"{EASY} ED=9.9/9.9/2.6 Ann\n", f"{HARD} ED=10.2/1.2/1.2 Bob\n"]
    assert cli("select", "--sort", field, stdin="".join(lines)).out == "".join(lines[::-1])


@pytest.mark.parametrize("words", ["--sort er", "--where er=1"])
@pytest.mark.parametrize("text", [RATED_TABLE, f'{{"id":1,"puzzle":"{EASY}","ER":2}}'])
def test_an_unknown_field_gets_the_list_of_fields(cli, words, text):
    status, out, err = cli("select", *words.split(), stdin=text)
    assert (status, out) == (2, "") and "the fields are id, ER" in err


def test_a_sample_is_seeded_in_order_and_even(cli):
    text = "".join(f"{EASY} {n}\n" for n in range(1000))

    def sample(seed):
        out = cli("select", "--sample", 100, "--seed", seed, stdin=text).out
        return [int(line.split()[1]) for line in out.splitlines()]

    assert sample(1) == sample(1) == sorted(set(sample(1))) != sample(2)
    assert len(sample(1)) == 100 and 35 <= sum(n < 500 for n in sample(1)) <= 65


def test_duplicates_name_their_twins(cli, lists):
    out = cli("select", "forum.txt", "zeros.txt", "--distinct", "--duplicates").out
    assert out == f"{EQUIVALENT}\tforum.txt:2\n"
    words = "--not-in", "table.csv", "--duplicates", "--format", "jsonl"
    [record] = map(json.loads, cli("select", "zeros.txt", *words).out.splitlines())
    assert (record["source"], record["same_as"]) == ("zeros.txt:3", "table.csv:2")


def test_every_file_of_a_glob_is_excluded(cli, lists):
    out = cli("select", "zeros.txt", "--not-in", "forum.txt", "table.csv").out
    assert out == SEVERAL.replace(".", "0") + "\n"
    status, _, err = cli("select", "--not-in", "forum.txt", "zeros.txt")
    assert status == 2 and "select zeros.txt --not-in forum.txt" in err
    assert "select - --not-in forum.txt zeros.txt" in err


@pytest.mark.parametrize("text", [f"id,puzzle\n7,{HARD}\n", f'{{"id": 7, "puzzle": "{HARD}"}}\n'])
@pytest.mark.parametrize("format", ["original", "csv", "json", "grid"])
def test_what_was_worked_out_is_written_as_fields(cli, text, format):
    words = "--clues", 17, "--depth", 1, "--sort", "rating", "--format", format
    [puzzle] = norvig.read(io.StringIO(cli("select", *words, stdin=text).out))
    values = [str(puzzle.fields[name]) for name in ("id", "clues", "depth", "rating")]
    assert values == ["7", "17", "1", "2.6"]


def test_json_lines_stay_as_they_came_in_a_file_of_their_kind(cli, tmp_path):
    text = f'{{"source": "web", "question": "{HARD}"}}\n'
    cli("select", "-o", tmp_path / "out.jsonl", stdin=text)
    assert (tmp_path / "out.jsonl").read_text() == text


def test_an_empty_selection_from_a_table_has_its_header(cli):
    assert cli("select", "--clues", 5, stdin=RATED_TABLE).out == "id,puzzle,ER\n"
