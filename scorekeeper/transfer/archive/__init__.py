"""The archive: a group's whole history as JSON Lines. docs/archive-format.md describes it."""

from scorekeeper.transfer.archive.lines import is_archive
from scorekeeper.transfer.archive.reader import read_archive
from scorekeeper.transfer.archive.values import (
    MAX_ARCHIVE_BYTES,
    ArchivedGame,
    ArchivedHand,
    ArchivedPlayer,
    ArchivedUsual,
    ArchiveError,
    Record,
)
from scorekeeper.transfer.archive.writer import write_archive

__all__ = [
    "MAX_ARCHIVE_BYTES",
    "ArchiveError",
    "ArchivedGame",
    "ArchivedHand",
    "ArchivedPlayer",
    "ArchivedUsual",
    "Record",
    "is_archive",
    "read_archive",
    "write_archive",
]
