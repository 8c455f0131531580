"""The plain values that an archive is read into and written from, and its limits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from scorekeeper.scoring import Hand, Table

FORMAT = "scorekeeper-archive"
VERSION = 1
MAX_ARCHIVE_BYTES = 100 * 1024 * 1024
MAX_LINE = 4 * 1024 * 1024
MAX_PLAYER_LINES = 100_000
# An id goes into addresses, where a short one could pass for a word or a hand's number.
ID = re.compile(r"[0-9a-z]{12,64}")


class ArchiveError(ValueError):
    """`code` is stable. The message is fit to show, and names `line` if there is one."""

    def __init__(self, message: str, code: str = "bad_archive", line: int | None = None) -> None:
        super().__init__(f"Line {line:,}: {message}" if line else message)
        self.code = code
        self.line = line


@dataclass(frozen=True, slots=True)
class ArchivedUsual:
    rules: Mapping[str, Any]
    goal: Mapping[str, Any]
    targets: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class ArchivedPlayer:
    id: str
    name: str
    retired: bool = False


@dataclass(frozen=True, slots=True)
class ArchivedHand:
    id: str
    hand: Hand
    saved_at: datetime | None = None
    removed: bool = False


@dataclass(frozen=True, slots=True)
class ArchivedGame:
    id: str
    table: Table
    players: tuple[str, ...]
    """Ids, by seat number."""
    hands: tuple[ArchivedHand, ...]
    started_at: datetime | None
    timed: bool
    timezone: str
    note: str
    paused: bool
    undone: str | None
    rematch: str | None
    deleted_at: datetime | None
    updated_at: datetime
    revision: int


Record = ArchivedUsual | ArchivedPlayer | ArchivedGame
