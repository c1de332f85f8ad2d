"""In free text, the grid after a puzzle may be its answer or its map of regions."""

from __future__ import annotations

from ...errors import ParseError
from ...records.chunk import Chunk
from ..grid.cells import Grid, as_text, is_attempt, is_region_map
from ..grid.puzzles import make_puzzle
from ..grid.rules import NO_RULES, Rules
from ..record.reader import Reader, Record

_ANSWER_WARNING = (
    "this full grid completes the puzzle before it, so it was taken as its solution "
    "(--all-grids reads such grids too)"
)
_MAP_WARNING = (
    "this looks like a map of regions, but follows no puzzle; read as a grid "
    "(each map goes after its puzzle)"
)


class Pairs:
    """Holds the latest puzzle back, as what follows may belong to it."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        # It may have been given out already, or be a copy of a run's last row.
        self.latest: Record | None = None
        self.held: list[Record | Chunk] = []

    def give(self) -> list[Record | Chunk]:
        """Let go of what is held."""
        held, self.held = self.held, []
        return held

    def hold(self, record: Record) -> None:
        self.latest = record
        self.held.append(record)

    def hold_run(self, run: Chunk, rules: Rules) -> None:
        """Hold a fast lane's chunk, whose last row becomes the latest puzzle."""
        if run.is_unreadable:
            self.latest = None
            self.held.append(run)
            return
        last = run[-1:]
        line = last.lines[0] if last.lines else 1
        original = last.originals[0] if last.originals else None
        self.latest = Record(Grid(last.grids()[0], 9, rules), line, last.values(0))
        self.latest.original = original
        self.held.append(run)

    def part_from_run(self) -> None:
        """If `latest` copies the last row of a held run, put it in that row's place."""
        if self.latest and self.held and isinstance(run := self.held[-1], Chunk):
            self.held[-1:] = [run[:-1], self.latest]

    def latest_grid(self) -> Grid | None:
        return self.latest.grid if self.latest and isinstance(self.latest.grid, Grid) else None

    def is_after_full_grid(self) -> bool:
        grid = self.latest_grid()
        return grid is not None and {".", "0"}.isdisjoint(grid.cells)

    def awaits_more(self) -> bool:
        """Whether the latest puzzle must have its regions or its answer before it is given out."""
        grid = self.latest_grid()
        rules = self.reader.rules.over(grid.rules) if grid else NO_RULES
        return self.reader.options.answers or ("jigsaw" in rules.variants and not rules.regions)

    def join(self, record: Record) -> bool:
        """Make the record the regions or the answer of the latest puzzle, if that is what it is."""
        grid, latest, puzzle = record.grid, self.latest, self.latest_grid()
        if not isinstance(grid, Grid):
            return False
        is_map = is_region_map(grid.cells)
        if is_map:
            record.grid = grid._replace(warning=_MAP_WARNING)  # in case it stays alone
        if not (latest and puzzle) or puzzle.size != grid.size:
            return False
        has_answer = "solution" in latest.fields or "solution" in record.fields
        if is_map and not puzzle.rules.regions:
            latest.grid = puzzle.overruled(Rules(regions=tuple(grid.cells)))
            latest.original = None
        elif not (is_map or has_answer) and self._is_answer(grid, puzzle):
            _add_answer(latest, record, grid)
            if not self.reader.options.answers:
                self.reader.warn(_ANSWER_WARNING, record.line)
        else:
            return False
        self.part_from_run()
        return True

    def _is_answer(self, grid: Grid, before: Grid) -> bool:
        options = self.reader.options
        has_blanks = "." in grid.cells or grid.cells.count("0") > grid.size  # 0 may be a digit
        if options.all_grids or (has_blanks and not options.answers):
            return False
        try:
            answer = make_puzzle(grid.overruled(self.reader.rules))
            puzzle = make_puzzle(before.overruled(self.reader.rules))
        except ParseError:
            return False
        if 0 not in puzzle.cells:
            return False
        if options.answers:
            is_full = 0 not in answer.cells
            return is_full or is_attempt(puzzle.text().decode(), answer.text().decode())
        # After an empty grid, any full one would do; it is more likely a record of its own.
        return any(puzzle.cells) and puzzle.is_solved_by(answer)


def _add_answer(record: Record, answer: Record, grid: Grid) -> None:
    record.fields["solution"] = as_text(grid.cells) or ",".join(grid.cells)
    for name, value in answer.fields.items():
        if name != "title":
            record.fields.setdefault(f"solution_{name}", value)
    if record.original and answer.original:
        between = "\n\n" if len(grid.lines) > 1 else "\n"
        record.original += between + answer.original
        record.is_json_line = False
    else:
        record.original = None
