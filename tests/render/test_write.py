import io

import pytest
from samples import CLASHING, EASY, HARD, IMPOSSIBLE, SEVERAL

import norvig
from norvig.text.quoting import printable

FORMATS = ["line", "grid", "json", "jsonl", "csv", "tsv", "markdown", "latex", "html"]
SOUND = [HARD, EASY.replace(".", "0"), SEVERAL, HARD, IMPOSSIBLE, CLASHING, SEVERAL] * 20


@pytest.fixture
def path(tmp_path):
    (tmp_path / "100% a,b.txt").write_text("\n".join([*SOUND, "....2.4..1.2.... box=2x2"]))
    return tmp_path / "100% a,b.txt"


def written(items, **options):
    norvig.write(items, file := io.StringIO(), **options)
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMATS)
def test_puzzles_come_out_as_from_convert_in_bulk_or_one_by_one(cli, path, form):
    expected = cli("convert", path, "--format", form).out
    assert written(norvig.read(path), format=form) == expected
    assert written(list(norvig.read(path)), format=form) == expected


@pytest.mark.parametrize("form", FORMATS[:-1])
def test_results_come_out_as_from_solve_in_bulk_or_one_by_one(cli, path, form):
    expected = cli("solve", path, "--format", form).out
    assert written(norvig.solve_all(norvig.read(path)), format=form) == expected
    assert written(list(norvig.solve_all(norvig.read(path))), format=form) == expected


@pytest.mark.parametrize("form", ["line", "csv", "json"])
def test_a_record_that_on_error_took_is_left_out_in_bulk_or_one_by_one(form):
    def results():
        text = io.StringIO("\n".join([HARD, HARD[1:], IMPOSSIBLE, EASY] * 30))
        return norvig.solve_all(norvig.read(text, on_error=lambda error: None))

    assert written(results(), format=form) == written(list(results()), format=form)
    assert "unreadable" not in written(results(), format=form)


def test_what_was_taken_from_a_stream_is_not_written_and_the_rest_is(path):
    puzzles = norvig.read(path)
    next(puzzles)
    assert len(written(puzzles).splitlines()) == len(SOUND)


def test_a_file_that_is_being_read_is_not_overwritten(path):
    before = path.read_text()
    with pytest.raises(ValueError, match="also an input"):
        norvig.write(norvig.solve_all(norvig.read(path)), path)
    assert path.read_text() == before


def test_an_error_leaves_a_whole_file_of_what_came_before(tmp_path):
    with pytest.raises(norvig.ParseError):
        norvig.write([HARD, EASY, "nonsense"], tmp_path / "out.json")
    assert list(map(str, norvig.read(tmp_path / "out.json"))) == [HARD, EASY]


def test_nothing_makes_an_empty_file(tmp_path):
    norvig.write([], tmp_path / "out.json")
    assert (tmp_path / "out.json").read_text() == "[]\n"


@pytest.mark.parametrize("items", [HARD, norvig.parse(HARD)])
@pytest.mark.parametrize("form", ["line", "html"])
def test_one_puzzle_is_not_taken_for_many(items, form):
    with pytest.raises(TypeError, match="many puzzles"):
        written(items, format=form)


def test_only_control_codes_are_spelled_out():
    as_typed = "Semaine\xa01 \u2009\u3000数独 👩\u200d🏫 می\u200cخواهم"
    assert printable(as_typed) == as_typed
    assert printable("a\x1b[2J\n\x9b\u202e\udc80") == r"a\x1b[2J\n\x9b\u202e\udc80"


@pytest.mark.parametrize("form", ["line", "grid", "csv", "json"])
def test_ratings_come_out_as_from_rate(cli, tmp_path, form):
    (path := tmp_path / "in.csv").write_text(f"id,puzzle\n007,{EASY}\n008,{CLASHING}\n")
    expected = cli("rate", path, "--format", form).out
    assert written(norvig.rate_all(norvig.read(path)), format=form) == expected


def test_a_list_of_ratings_has_lost_its_puzzles():
    with pytest.raises(TypeError, match="`rate_all` returns straight"):
        written(list(norvig.rate_all([EASY])))
