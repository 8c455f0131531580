"""Imports a file of either kind, all or nothing."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from scorekeeper.errors import Invalid, Refusal
from scorekeeper.transfer.archive import MAX_ARCHIVE_BYTES, ArchiveError, is_archive
from scorekeeper.transfer.schemas import SheetOptions
from scorekeeper.transfer.service.archives import stage_archive
from scorekeeper.transfer.service.reports import Report, TooLarge, Work
from scorekeeper.transfer.service.sheets import stage_sheet
from scorekeeper.transfer.service.staging import staged
from scorekeeper.transfer.sheets import MAX_SHEET_BYTES, SheetError, SheetQuestion

PIECE = 64 * 1024


class Question(Refusal):
    """A sheet with two readings. Import it again with the option `field` set to a choice."""

    def __init__(self, asked: SheetQuestion) -> None:
        super().__init__("question", str(asked), field=asked.option, choices=asked.choices)
        self.choices = asked.choices


class Fault(Refusal):
    """In a file. `heading` names a column that could be left out to get past it."""

    def __init__(self, error: ArchiveError | SheetError, **place: object) -> None:
        super().__init__(error.code, str(error), field="file", **place)
        self.heading = error.heading if isinstance(error, SheetError) else None


def import_file(
    group: int,
    file: IO[bytes],
    options: SheetOptions,
    *,
    dry_run: bool = False,
    timezone: str | None = None,
    patience: float = 10,
) -> Work[Report]:
    """`file` must be seekable. `timezone` is the table's, for a sheet that names none."""
    file.seek(0)
    try:
        if is_archive(file.read(PIECE)):
            _refuse_sheet_options(options)
            report, fill = Report("archive", dry_run), partial(stage_archive, file=file)
        else:
            file.seek(0)
            data = file.read(MAX_SHEET_BYTES + 1)
            report = Report("sheet", dry_run)
            fill = partial(stage_sheet, data=data, options=options, timezone=timezone)
        return (yield from staged(group, report, fill, patience))
    except SheetQuestion as asked:
        raise Question(asked) from asked
    except (ArchiveError, SheetError) as error:
        if error.code == "too_large":
            raise TooLarge(error.code, str(error), field="file") from error
        where = {name: vars(error).get(name) for name in ("line", "row", "column", "worksheet")}
        place = {name: value for name, value in where.items() if value}
        raise Fault(error, **place) from error


@contextmanager
def spooled(pieces: Iterable[bytes]) -> Iterator[IO[bytes]]:
    """A stream, as a seekable file that is gone afterwards."""
    with tempfile.TemporaryFile() as file:
        for piece in pieces:
            file.write(piece)
            if file.tell() > MAX_ARCHIVE_BYTES:
                raise TooLarge(
                    "too_large",
                    f"An archive can be up to {MAX_ARCHIVE_BYTES >> 20} MB and a score sheet up "
                    f"to {MAX_SHEET_BYTES >> 20} MB. This is larger.",
                    field="file",
                )
        yield file


def pieces_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, PIECE), b"")


def _refuse_sheet_options(options: SheetOptions) -> None:
    for name in SheetOptions.model_fields:
        if getattr(options, name):
            message = f"This is an archive, which has its own rules. “{name}” is for score sheets."
            raise Invalid(name, message)
