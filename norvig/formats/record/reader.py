"""From the grids and fields that a family finds to chunks of puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any

from ...errors import Notice, ParseError, locate
from ...geometry import CLASSIC, Geometry
from ...puzzle import Puzzle
from ...records.chunk import ROWS_A_CHUNK, Chunk
from ...records.columns import MISSING
from ...variants import variant_names
from ..grid.cells import ROUNDED_END, Found, Grid, as_text, checked, classic_block
from ..grid.puzzles import make_puzzle
from ..grid.rules import CLASSIC_NAME, NO_RULES, SHOWN_BY_PUZZLE, Rules
from ..options import Hooks, ReadOptions

if TYPE_CHECKING:
    from .titles import Titles

_MOST_UNREAD = 100  # warnings about puzzles that were not read, which would else bury all others


class Record:
    """One grid, or what is wrong with it, and all that came with it."""

    def __init__(self, grid: Found, line: int = 1, fields: dict[str, Any] | None = None) -> None:
        self.grid, self.line, self.fields = grid, line, fields or {}
        self.original: str | None = None  # its text as typed, if that alone reads as this record
        self.is_json_line = False
        self.is_stray = False  # it is a piece of a broken grid, whose first piece is reported

    def obey(self, rules: Rules) -> None:
        """Add rules that are stated outside the record. Its own text can then not stand alone."""
        if rules != NO_RULES and isinstance(self.grid, Grid):
            self.grid = self.grid._replace(rules=self.grid.rules.over(rules))
            self.original = None


Items = Iterator[Record | Chunk]  # what a family gives; `Reader.gathered` makes chunks of it


class Reader:
    """What all the records of one file share: its name, the user's options, the warnings so far."""

    def __init__(
        self,
        name: str | None,
        options: ReadOptions,
        on_notice: Callable[[Notice], object] = lambda notice: None,
        hooks: Hooks | None = None,
    ) -> None:
        self.name, self.options = name, options
        self.on_notice, self.hooks = on_notice, hooks or Hooks()
        self.own_name = name or ""  # whose extension may tell the form
        self.is_part = False  # of an archive or a workbook
        self.is_string = name is None  # it was passed as a text, and never saved by a spreadsheet
        self.is_silent = False  # no one hears its warnings, so none need be looked for
        self.warned: set[str] = set()
        self.unread_count = 0
        self.titles: Titles | None = None
        self.rules = Rules(
            options.size,
            options.box,
            frozenset(variant_names(options.variant)),
            symbols=options.symbols,
            geometry=options.geometry,
        )

    def part(self, name: str | None, hint: str | None = None) -> Reader:
        """A reader for one sheet of a workbook, or one member of an archive.

        Messages add `name` to the file's. A part that is alone needs none, and gives just its
        extension, as `hint`.
        """
        full_name = f"{self.name}/{name}" if self.name and name else self.name
        part = Reader(full_name, self.options, self.on_notice, self.hooks)
        part.own_name, part.is_part = hint or name or "", True
        return part

    def warn(self, cause: str | None, line: int | None) -> None:
        """Give a warning, unless the file has had the same one, or `cause` is None."""
        if cause and cause not in self.warned:
            self.warned.add(cause)
            self.on_notice(Notice(cause, locate(self.name, line)))

    def warn_of_unread(self, what: str, line: int | None) -> None:
        """Say that something, such as "a puzzle in a comment", was not read. Each is named."""
        self.unread_count += 1
        if self.unread_count <= _MOST_UNREAD:
            self.on_notice(Notice(f"{what} was not read as a puzzle", locate(self.name, line)))
        else:
            self.warn("more puzzles were not read from here on; they are not listed", line)

    def warn_of_unused(self, rules: Rules, line: int) -> None:
        """Say that these rules stand after the last puzzle, where they hold for none."""
        if rules._replace(variants=rules.variants - {CLASSIC_NAME}) != NO_RULES:
            self.warn("no puzzle follows this rule, so it was not applied; put it above", line)

    def with_titles(self, chunk: Chunk, stated: Rules) -> Iterable[Chunk]:
        """The chunk, under any rules that its titles name. `stated` are those that it has."""
        is_settled = self.rules.variants or self.rules.geometry or CLASSIC_NAME in stated.variants
        if is_settled or self.is_silent or not chunk.fields:
            return [chunk]
        if not self.titles:
            from .titles import Titles

            self.titles = Titles(self.hooks.have_several_solutions, self.warn)
        return self.titles.applied(chunk)

    def has_extension(self, *extensions: str) -> bool:
        """Whether the file's name ends so, before any extension for compression."""
        return any(part in extensions for part in self.own_name.lower().split(".")[1:][-2:])

    def geometry_of_lines(self, rules: Rules) -> Geometry | None:
        """The geometry of 81 digits and dots under these rules. None if they must be looked at."""
        if self._overruling(rules):
            return None
        rules = self.rules.replacing(rules)
        if rules.stated_size() not in (None, 9) or rules.symbols not in (None, "1-9", "1-9A-P"):
            return None
        try:
            return rules.make_geometry(9)
        except ParseError:
            return None

    def adds_nothing(self, rules: Rules) -> bool:
        """Whether a bare line is still a classic 9x9 under the options and these rules."""
        return rules == self.rules == NO_RULES or self.geometry_of_lines(rules) == CLASSIC

    def chunks(
        self, texts: Sequence[Any], rows: Chunk, rules: Rules, find: Callable[[int], Grid]
    ) -> Iterator[Chunk]:
        """The rows, each with its puzzle or its error.

        A text of 81 digits and blanks is its row's cells, and a whole column of those is checked
        at once. For any other row, `find` gives the grid, or raises ParseError.
        """
        geometry = self.geometry_of_lines(rules)

        def plain(some: Sequence[Any]) -> bytes | None:
            block = classic_block(some) if geometry else None
            return block if block and ROUNDED_END not in block else None

        if geometry and (block := plain(texts)):
            yield from self.with_titles(rows.replace(cells=block, geometry=geometry), rules)
            return
        blocks = enumerate(plain([text]) for text in texts)
        made = [(block, rules) if block else self._puzzle(find, n, rows) for n, block in blocks]
        start = 0
        for kind, run in groupby(made, lambda item: _kind(item[0], item[1], geometry)):
            alike, stated = zip(*run, strict=True)
            part = _sliced(rows, slice(start, start + len(alike)))
            start += len(alike)
            if kind is None:
                yield part.replace(errors=list(alike))
                continue
            its_geometry, alphabet, has_marks, _ = kind
            cells = b"".join(p if isinstance(p, bytes) else p.text() + b"\n" for p in alike)
            marks = [puzzle.marks for puzzle in alike] if has_marks else None
            part = part.replace(cells=cells, geometry=its_geometry, alphabet=alphabet, marks=marks)
            yield from self.with_titles(part, stated[0])

    def _puzzle(
        self, find: Callable[[int], Grid], index: int, rows: Chunk
    ) -> tuple[Puzzle | ParseError, Rules]:
        """One row's puzzle or error, and the rules that were stated for it."""
        line = rows.lines[index] if rows.lines else None
        try:
            grid = find(index)
            self.warn(self._overruling(grid.rules), line)
            grid = grid.overruled(self.rules)
            self.warn(grid.warning, line)
            puzzle = make_puzzle(grid)
        except ParseError as error:
            if line and error.line:  # of the row at fault, in a drawn grid
                line = error.line
            return ParseError(error.cause, rows.file, line), NO_RULES
        self.warn(_symbols_warning(grid, puzzle), line)
        box = puzzle.geometry.box
        is_box_known = grid.rules.box or grid.rules.geometry or grid.drawn_box
        may_matter = box and box[0] != box[1] and not is_box_known and 0 in puzzle.cells
        check_box = self.hooks.check_box
        if may_matter and check_box and (warning := check_box(puzzle)):
            self.hooks = self.hooks._replace(check_box=None)  # one warning is enough
            self.warn(warning, line)
        return puzzle, grid.rules

    def _overruling(self, stated: Rules) -> str | None:
        """A warning, if the user's variant takes the place of another that the input states."""
        kept = self.rules.replacing(stated).variants
        dropped = stated.variants - kept - SHOWN_BY_PUZZLE - {CLASSIC_NAME}
        if not dropped or self.rules.geometry:
            return None
        names = ",".join(sorted(dropped))
        return f"the variant that was asked for replaces the input's {names}; name both for both"

    def gathered(self, items: Iterable[Record | Chunk]) -> Iterator[Chunk]:
        """Single records as chunks, among the chunks that a family made itself."""
        records: list[Record] = []
        is_after_error = False
        try:
            for item in items:
                if isinstance(item, Record):
                    if item.is_stray and is_after_error:
                        continue
                    is_after_error = isinstance(item.grid, ParseError)
                elif item:
                    is_after_error = False
                if isinstance(item, Chunk) or len(records) == ROWS_A_CHUNK:
                    yield from self._chunks_of(records)
                    records = []
                if isinstance(item, Chunk):
                    yield item
                else:
                    records.append(item)
        except ParseError:  # one that ends the file costs none of the records before it
            yield from self._chunks_of(records)
            raise
        yield from self._chunks_of(records)

    def _chunks_of(self, records: list[Record]) -> Iterator[Chunk]:
        reads_the_same = self.adds_nothing(NO_RULES)  # an original is read without the options

        def form(record: Record) -> tuple[bool, bool]:
            has_original = reads_the_same and record.original is not None
            return has_original, has_original and record.is_json_line

        for (has_originals, is_json_lines), run in groupby(records, form):
            alike = list(run)
            names = dict.fromkeys(chain.from_iterable(record.fields for record in alike))
            rows = Chunk(
                file=self.name,
                lines=[record.line for record in alike],
                fields={name: [r.fields.get(name, MISSING) for r in alike] for name in names},
                originals=[record.original or "" for record in alike] if has_originals else None,
                is_json_lines=is_json_lines,
            )
            grids = [record.grid for record in alike]
            yield from self.chunks(list(map(_bare_text, grids)), rows, NO_RULES, _finder(grids))


def _finder(grids: list[Found]) -> Callable[[int], Grid]:
    return lambda index: checked(grids[index])


def _bare_text(grid: Found) -> str | None:
    """The cells of a 9x9 as one string, unless rules, a warning or marks come with them."""
    if not isinstance(grid, Grid) or grid.rules != NO_RULES or grid.warning or grid.removed:
        return None
    return as_text(grid.cells) if grid.size == 9 else None


def _kind(item: object, stated: Rules, geometry: Geometry | None) -> tuple[Any, ...] | None:
    """What the rows of one chunk share, or None for an error. Plain cells have `geometry`."""
    is_called_classic = CLASSIC_NAME in stated.variants
    if isinstance(item, Puzzle):
        return item.geometry, item.own_alphabet, item.marks is not None, is_called_classic
    return (geometry, None, False, is_called_classic) if isinstance(item, bytes) else None


def _sliced(rows: Chunk, part: slice) -> Chunk:
    """Some rows of a chunk that has no cells yet, without the fields that none of them has."""
    fields = {name: column[part] for name, column in rows.fields.items()}
    if not rows.table:
        fields = {name: column for name, column in fields.items() if has_values(column)}
    lines = rows.lines[part] if rows.lines else None
    originals = rows.originals[part] if rows.originals else None
    return rows.replace(lines=lines, fields=fields, originals=originals)


def has_values(column: Iterable[Any]) -> bool:
    """Whether any row has this field."""
    return any(value is not MISSING for value in column)


def _symbols_warning(grid: Grid, puzzle: Puzzle) -> str | None:
    """A warning for a 16x16 with neither a 0 nor a G, whose sixteenth symbol could be either."""
    is_stated = grid.is_numeric or grid.rules.symbols or puzzle.own_alphabet or puzzle.marks
    if puzzle.geometry.size != 16 or is_stated or 16 in puzzle.cells or "0" in grid.cells:
        return None
    return "neither 0 nor G is among the clues; assumed 1-9A-G (--symbols 0-F is the other way)"
