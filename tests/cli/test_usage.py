import shlex

import pytest
from samples import HARD

from norvig.cli import COMMANDS
from norvig.variants import VARIANTS


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_a_screen_and_has_an_example(cli, command):
    status, out, _ = cli(command, "--help")
    assert status == 0 and f"example: norvig {command}" in out
    assert len(out.splitlines()) <= 30 and max(map(len, out.splitlines())) <= 80


@pytest.mark.slow
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_example_in_the_help_succeeds(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = cli(*command.split(), "--help").out.partition("example:")[2].strip().splitlines()
    assert examples
    for example in examples:
        program, *words = shlex.split(example)
        status, _, err = cli(*words)
        assert (program, status) == ("norvig", 0), f"{example}\n{err}"


def test_the_help_names_every_variant(cli):
    out = cli("--help").out
    assert all(name in out for name in VARIANTS) and max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("names", [["Hyper,anti-king"], ["windoku", "--variant", "anti-king"]])
def test_variants_combine(cli, names):
    assert cli("convert", HARD, "--variant", *names).out == f"{HARD} variant=anti-king,windoku\n"


def test_version_names_the_engines(cli):
    assert "engines: python" in cli("--version").out


@pytest.mark.parametrize(
    "words, message",
    [
        (["slove"], "did you mean solve?"),
        (["solve", "extrem"], "did you mean extreme?"),
        (["solve", "--frist"], "did you mean --first?"),
        (["solve", "."], "is a folder"),
        (["check", "--engine", "sat"], "check has no option --engine"),
        (["count", "--format", "grid"], "invalid choice"),
        (["convert", HARD, "--title", "x"], "go with the html format"),
        (["generate", "-o", "booklet.pdf"], "print it from a browser"),
        (["solve", HARD, "-o", "out.html"], "cannot write .html"),
        (["solve", "--jobs", "0"], "1 or more"),
        (["solve", "--timeout", "nan"], "seconds above 0"),
        (["solve", "--size", "30"], "4x4 to 25x25"),
        (["solve", "--size", "9", "--box", "2x3"], "do not fit"),
        (["solve", "--symbols", "?"], "unknown symbols"),
        (["solve", HARD, "--variant", "jigsaw"], "needs its regions"),
        (["solve", HARD, "--variant", "killer"], "needs its cages"),
        (["solve", "--variant", "diagonal,thermo"], "unknown variant 'thermo'"),
        (["solve", HARD, "--limit", "5"], "goes with --all"),
        (["solve", HARD, "-o", "x.png"], "write .svg"),
        (["generate", "--clues", "16"], "17 clues"),
        (["bench", "--tablefmt", "githb"], "did you mean github?"),
        (["bench", "--jobs", "2"], "goes with --against"),
    ],
)
def test_a_mistake_gets_a_message_and_status_2(cli, words, message):
    status, _, err = cli(*words)
    assert status == 2 and message in err


def test_the_native_engine_fails_clearly_without_the_kernel(cli, without_extras):
    status, out, err = cli("solve", HARD, "--engine", "native")
    assert (status, out) == (2, "") and "C compiler" in err and "pip install -v" in err


@pytest.mark.slow
def test_a_long_run_without_the_kernel_says_once_why_it_is_slow(cli, without_extras, monkeypatch):
    assert "C compiler" not in cli("solve", HARD).err
    monkeypatch.setattr("norvig.cli.messages._SECONDS_BEFORE_ADVICE", 0)
    assert cli("solve", "--jobs", 1, stdin=f"{HARD}\n" * 50).err.count("C compiler") == 1
