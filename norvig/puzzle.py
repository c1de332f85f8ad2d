"""An immutable grid of clues."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Protocol

from .geometry import CLASSIC, SYMBOLS, Geometry, Square
from .text import alphabets
from .text.alphabets import Alphabet
from .text.clashes import Breach, Conflict, clashes

# Tables between the symbols 1-9A-P, with a dot or a zero for a blank, and the values 0 to 25.
FROM_TEXT = bytes.maketrans(b".0" + SYMBOLS.encode(), bytes([0, *range(26)]))
TO_TEXT = bytes.maketrans(bytes(range(26)), b"." + SYMBOLS.encode())


class Origin(Protocol):
    """The chunk in which a puzzle was read. It knows where each row stood, and its fields."""

    def source(self, index: int) -> str | None: ...

    def values(self, index: int) -> Mapping[str, Any]: ...

    def only(self, index: int) -> Origin: ...


class Puzzle:
    """A grid, filled in part or in full. Make one with `norvig.parse` or `norvig.read`.

    Two puzzles are equal if their clues, pencil marks and geometry are; the symbols they are
    written in and the place they were read from do not count.
    """

    __slots__ = ("_alphabet", "_cells", "_geometry", "_marks", "_row")

    def __init__(
        self,
        cells: bytes,
        geometry: Geometry = CLASSIC,
        marks: tuple[int, ...] | None = None,
        alphabet: Alphabet | None = None,
        row: tuple[Origin, int] | None = None,
    ) -> None:
        if type(cells) is not bytes:
            raise TypeError("make a Puzzle with norvig.parse(text_or_rows)")
        self._cells = cells
        self._geometry = geometry
        self._marks = marks
        self._alphabet = alphabet
        self._row = row

    @classmethod
    def from_text(cls, line: bytes) -> Puzzle:
        """A classic puzzle from 81 digits and dots, which the caller has checked."""
        return cls(line.translate(FROM_TEXT))

    @classmethod
    def from_marks(
        cls, marks: Sequence[int], geometry: Geometry, alphabet: Alphabet | None = None
    ) -> Puzzle:
        """A puzzle from a bit mask of candidates for each square. A lone candidate is a clue."""
        cells = bytes(mask.bit_length() if mask.bit_count() == 1 else 0 for mask in marks)
        plain = all(mask.bit_count() in (1, geometry.size) for mask in marks)
        return cls(cells, geometry, None if plain else tuple(marks), alphabet)

    @property
    def geometry(self) -> Geometry:
        return self._geometry

    @property
    def cells(self) -> bytes:
        """The value of each square in reading order, 0 for a blank."""
        return self._cells

    @property
    def marks(self) -> tuple[int, ...] | None:
        """The pencil marks, if there are any: bit 0 of a square's mask allows the digit 1."""
        return self._marks

    @property
    def alphabet(self) -> Alphabet:
        """The symbol of each digit, from the first: by default 1-9, then A-P."""
        return self._alphabet or alphabets.standard(self._geometry.size)

    @property
    def own_alphabet(self) -> Alphabet | None:
        """The symbols that the puzzle was typed in, or None for the usual 1-9A-P."""
        return self._alphabet

    @property
    def row(self) -> tuple[Origin, int] | None:
        """The chunk in which the puzzle was read and its index there, or None."""
        return self._row

    @property
    def source(self) -> str | None:
        """Where the puzzle was read, as `file:line`."""
        if self._row is None:
            return None
        chunk, index = self._row
        return chunk.source(index)

    @property
    def fields(self) -> Mapping[str, Any]:
        """What came with the puzzle, such as an id, a maker or a rating. It is read-only."""
        if self._row is None:
            return MappingProxyType({})
        chunk, index = self._row
        return MappingProxyType(chunk.values(index))

    @property
    def is_plain(self) -> bool:
        """Whether it is a classic 9x9 in the digits 1 to 9, without pencil marks."""
        is_standard = self._alphabet in (None, alphabets.standard(9))
        return self._geometry.is_classic and self._marks is None and is_standard

    def rows(self) -> list[list[int]]:
        """The grid as new lists of ints, 0 for a blank."""
        size = self._geometry.size
        return [list(self._cells[start : start + size]) for start in range(0, size * size, size)]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The rows as an array of ints, 0 for a blank. `numpy.asarray` calls this."""
        import numpy

        if copy is False:
            raise ValueError("a Puzzle cannot share its cells with an array")
        return numpy.array(self.rows(), dtype=dtype)

    def conflicts(self) -> list[Conflict | Breach]:
        """Every rule that the filled squares break. An empty list does not promise a solution."""
        cells = zip(self._geometry.squares, self._cells, strict=True)
        filled = {square: cell for square, cell in cells if cell}
        return list(clashes(self._geometry, filled, self.alphabet))

    def masks(self) -> tuple[int, ...]:
        """What each square may hold, by its own clue or marks alone, as bit masks."""
        anything = (1 << self._geometry.size) - 1
        return self._marks or tuple(1 << cell - 1 if cell else anything for cell in self._cells)

    def candidates(self) -> dict[Square, str]:
        """What each square may hold, by its own clue or marks alone, as a string of digits."""
        squares, symbols = self._geometry.squares, self._geometry.symbols
        if self._marks is None:
            options = [symbols, *symbols]
            return {s: options[cell] for s, cell in zip(squares, self._cells, strict=True)}
        return {
            square: "".join(digit for bit, digit in enumerate(symbols) if mask >> bit & 1)
            for square, mask in zip(squares, self._marks, strict=True)
        }

    def with_cells(self, cells: bytes) -> Puzzle:
        """A puzzle with these cells and no pencil marks, but this geometry, symbols and fields."""
        return Puzzle(cells, self._geometry, None, self._alphabet, self._row)

    def is_solved_by(self, grid: Puzzle) -> bool:
        """Whether `grid` is full, keeps these clues and marks, and obeys the rules.

        This shares no code with any engine, so it can check their answers.
        """
        if len(grid.cells) != len(self._cells) or 0 in grid.cells:
            return False
        pairs = zip(self.masks(), grid.cells, strict=True)
        kept = all(mask >> cell - 1 & 1 for mask, cell in pairs)
        return kept and not self.with_cells(grid.cells).conflicts()

    def text(self) -> bytes:
        """The clues in the standard symbols, with dots for blanks."""
        return self._cells.translate(TO_TEXT)

    def symbols(self) -> list[str]:
        """Each square as it is written: its symbol, its pencil marks, or a dot."""
        if self._marks is None:
            options = (".", *self.alphabet)
            return [options[cell] for cell in self._cells]
        return [slots.replace(".", "") for slots in self._slots()]

    def tags(self) -> str:
        """The words that a reader needs beside the symbols to get this puzzle back."""
        if self._marks is None:
            plain = self._alphabet is None and self._geometry.size <= 9
            hint = "" if plain else alphabets.tag(self.symbols(), self.alphabet)
            return f"{self._geometry.tags} {hint}".strip()
        size = self._geometry.size  # 64 slots of a 4x4 would pass for an 8x8
        return f"{self._geometry.tags} size={size}" if size != 9 else self._geometry.tags

    def _slots(self) -> list[str]:
        """Each square's pencil marks, with a dot for each digit ruled out, such as `1.3......`."""
        symbols = self._geometry.symbols
        return [
            "".join(digit if digit in allowed else "." for digit in symbols)
            for allowed in self.candidates().values()
        ]

    def __str__(self) -> str:
        if self._marks is not None:
            grid = "".join(self._slots())
        elif self._alphabet is None:
            grid = self.text().decode()
        else:
            grid = ("," if len(self._alphabet[-1]) > 1 else "").join(self.symbols())
        return f"{grid} {self.tags()}".rstrip()

    def __repr__(self) -> str:
        return f"<Puzzle {self}>"

    def _repr_html_(self) -> str:
        from .text.drawing.card import card, image

        cells = [cell.strip(".") for cell in self.symbols()]
        return image(card(self._geometry, cells, marks=self._marks is not None), str(self))

    def _key(self) -> tuple[bytes, Geometry, tuple[int, ...] | None]:
        return self._cells, self._geometry, self._marks

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the puzzle with its own row only, and not the rest of its chunk."""
        row = self._row and (self._row[0].only(self._row[1]), 0)
        return Puzzle, (*self._key(), self._alphabet, row)
