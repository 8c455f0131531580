"""What stops a sheet from being read. Every message is fit to show."""

from scorekeeper.errors import Refusal


class SheetError(Refusal, ValueError):
    """`row` and `column` count from 1, and the message names them too."""

    heading: str | None = None
    """Of the column at fault, where leaving it out would be a way past."""

    def __init__(
        self,
        code: str,
        message: str,
        *,
        row: int | None = None,
        column: int | None = None,
        worksheet: str | None = None,
    ) -> None:
        where = place(row, column, worksheet)
        parts = {"row": row, "column": column, "worksheet": worksheet}
        known = {name: part for name, part in parts.items() if part}
        super().__init__(code, f"{where}: {message}" if where else message, field="file", **known)
        self.readable_another_way = bool(row)

    def under(self, heading: str | None) -> "SheetError":
        self.heading = heading
        return self


class SheetTooLarge(SheetError):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


class SheetQuestion(SheetError):
    """A sheet with two readings. Read it again with the option `field` set to one of `choices`."""

    def __init__(self, option: str, choices: tuple[str, ...], message: str) -> None:
        super().__init__("question", message)
        self.field = option
        self.choices = self.extra["choices"] = choices


def place(row: int | None, column: int | None = None, worksheet: str | None = None) -> str:
    """`Worksheet “2026”, row 3, column B`, with whichever parts are known."""
    parts = (
        worksheet and f"worksheet {quoted(worksheet)}",
        row and f"row {row}",
        column and f"column {column_letters(column)}",
    )
    text = ", ".join(part for part in parts if part)
    return text[:1].upper() + text[1:]


def column_letters(column: int) -> str:
    before, letter = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + letter)


def quoted(text: str) -> str:
    """A cell for a message: short, and with nothing that a terminal would act on."""
    shown = "".join(char if char.isprintable() else " " for char in text[:40]).strip()
    return f"“{shown}{'…' * (len(text) > 40)}”"


def wrong_kind(
    kind: str, advice: str = "A score sheet must be saved as CSV, TSV or Excel (.xlsx)."
) -> SheetError:
    return SheetError("wrong_kind", f"This file is {kind}. {advice}")
