"""Rows of text, whatever file they came from, and what the reader has to say about them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from scorekeeper.transfer.sheets import limits
from scorekeeper.transfer.sheets.errors import SheetError, SheetTooLarge, place, quoted


class ColumnSum(str):
    """A workbook cell whose formula adds up the cells above it."""

    __slots__ = ()


@dataclass(slots=True)
class Row:
    number: int
    cells: Sequence[str]
    worksheet: str | None = None
    turned_from: Sequence[int] = ()
    """For a column that is read as a row: the row that each cell was in."""

    def __getitem__(self, column: int | None) -> str:
        """A cell without its outer spaces, or nothing if there is no such cell."""
        return self.raw(column).strip()

    def raw(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def filled(self) -> list[tuple[int, str]]:
        return [(at, text) for at, cell in enumerate(self.cells) if (text := cell.strip())]

    @property
    def place(self) -> str:
        down, across = (None, self.number) if self.turned_from else (self.number, None)
        return place(down, across, self.worksheet)

    def error(self, column: int, code: str, message: str) -> SheetError:
        if not self.number:  # A worksheet's name, read as a title.
            return SheetError(code, message, worksheet=self.worksheet)
        row, across = self.number, column + 1
        if self.turned_from:
            row, across = self.turned_from[min(column, len(self.turned_from) - 1)], self.number
        return SheetError(code, message, row=row, column=across, worksheet=self.worksheet)


@dataclass
class Report:
    """What was passed over on the way, each thing once."""

    left_out: dict[str, str] = field(default_factory=dict)
    """The reason for each column that gave nothing, by its name."""
    notices: dict[str, None] = field(default_factory=dict)

    def notice(self, sentence: str) -> None:
        self.notices[sentence] = None

    def pass_over(self, row: Row) -> None:
        if len(self.notices) >= limits.MAX_NOTICES:
            self.notice("More rows that hold no hand were passed over.")
            return
        self.notice(f"{row.place} ({quoted(row.filled()[0][1])}) was not read as a hand.")


class Allowance:
    """Counts rows and cells over a whole file, so that the limits hold across worksheets."""

    def __init__(self) -> None:
        self.rows = self.cells = self.characters = 0

    def keep(self, lines: Iterable[list[str]], worksheet: str | None = None) -> Iterator[Row]:
        """Number the lines, and give those that hold something."""
        for number, cells in enumerate(lines, 1):
            if not (size := len("".join(cells).strip())):
                continue
            while not cells[-1].strip() and len(cells) > limits.MAX_COLUMNS:
                cells.pop()
            while not cells[-1]:
                cells.pop()
            self.rows += 1
            self.cells += len(cells)
            self.characters += size
            if self.rows > limits.MAX_ROWS:
                raise too_many(limits.MAX_ROWS, "rows")
            if len(cells) > limits.MAX_COLUMNS:
                raise too_many(limits.MAX_COLUMNS, "columns")
            if self.cells > limits.MAX_CELLS:
                raise too_many(limits.MAX_CELLS, "cells")
            # A workbook can use one long text in every cell, and so be small on disk.
            if self.characters > 2 * limits.MAX_SHEET_BYTES:
                raise too_many(2 * limits.MAX_SHEET_BYTES, "characters")
            yield Row(number, tuple(cells), worksheet)


def too_many(most: int, things: str) -> SheetTooLarge:
    return SheetTooLarge(f"A score sheet can have up to {most:,} {things}, and this has more.")
