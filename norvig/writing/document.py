"""One file's worth of puzzles or results, as `norvig.write` and the commands make it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..batch import Answers, Batch
from ..errors import ParseError
from ..puzzle import Puzzle
from ..results import Result, verdict_of_solved
from .output import Output
from .writers import Entry, GridWriter, JsonLinesWriter, JsonWriter, LineWriter, Writer, note_on

RESULT_COLUMNS = ("solution", "verdict")


def writer_for(
    format: str, keep: bool = False, title: str | None = None, per_page: int | None = None
) -> Writer:
    if format == "html":
        from .sheet import SheetWriter

        if keep:
            raise ValueError("a printed sheet cannot keep the puzzles' fields")
        return SheetWriter(title or "Sudoku", per_page)
    if title or per_page:
        raise ValueError("a title and puzzles per page go with the html format")
    if format == "original":
        from .records import RecordWriter

        return RecordWriter()
    if format == "csv":
        from .tables import CsvWriter, KeepingCsvWriter

        return KeepingCsvWriter() if keep else CsvWriter()
    writers = {"grid": GridWriter, "json": JsonWriter, "jsonl": JsonLinesWriter}
    return writers.get(format, LineWriter)(keep)


def puzzle_entry(puzzle: Puzzle) -> Entry:
    return Entry({"source": puzzle.source, "puzzle": puzzle}, puzzle)


def result_entry(result: Result) -> Entry:
    puzzle, solution, verdict = result.puzzle, result.solution, result.verdict
    fields = {"source": result.source, "puzzle": puzzle, "solution": solution, "verdict": verdict}
    return Entry(fields, solution or puzzle, note_on(verdict))


class Document:
    """A writer and its output. Leaving the `with` block ends the file properly, even on error."""

    def __init__(self, writer: Writer, output: Output) -> None:
        self.writer = writer
        self.output = output

    def __enter__(self) -> Document:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self.output:
            if error is None or self.writer.written:
                ending = self.writer.finish()
                for text in [ending] if isinstance(ending, str) else ending:
                    self.output.write(text, is_result=False)

    def add(self, entries: Iterable[Entry]) -> None:
        self.output.write("".join(map(self.writer.write, entries)))

    def add_unreadable(self, error: ParseError, columns: Sequence[str]) -> None:
        """Every record keeps its place in the output, so a damaged one gets an empty entry."""
        if not error.line:  # the whole file is at fault, and not one record
            return
        fields = {"source": error.source, "puzzle": None} | dict.fromkeys(columns)
        fields |= {"verdict": "unreadable"} if "verdict" in columns else {}
        self.output.write(self.writer.write(Entry(fields, None, "- unreadable")), is_result=False)

    def add_puzzles(self, batch: Batch) -> None:
        if text := self._in_bulk(batch, None, ""):
            self._write_lines(text, len(batch))
        else:
            self.add(map(puzzle_entry, batch))

    def add_answers(self, answers: Answers) -> None:
        counts = answers.counts
        blocks = {
            found: self._in_bulk(
                answers.puzzles, answers.solutions, verdict_of_solved(found, answers.limit)
            )
            for found in ({counts[0]} if answers.all_alike() else set(counts))
            if found > 0
        }
        if not any(blocks.values()):
            self.add(map(result_entry, answers))
        elif answers.all_alike():
            self._write_lines(blocks[counts[0]], len(answers))
        else:  # take each line from the block for its verdict
            lines = {found: text.splitlines(keepends=True) for found, text in blocks.items()}
            mixed = [
                lines[found][n]
                if found > 0
                else self.writer.render(result_entry(answers.result(n))).encode()
                for n, found in enumerate(counts)
            ]
            self._write_lines(b"".join(mixed), len(answers))

    def _in_bulk(self, puzzles: Batch, solutions: Batch | None, verdict: str) -> bytes:
        if self.writer.keep or not puzzles.lines:
            return b""
        return self.writer.render_batch(puzzles, solutions, verdict) or b""

    def _write_lines(self, text: bytes, count: int) -> None:
        self.writer.written += count
        self.output.write(text)
