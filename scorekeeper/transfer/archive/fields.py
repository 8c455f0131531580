"""Takes fields out of a JSON object, and refuses by name any that has the wrong shape."""

import re
from collections.abc import Set
from datetime import UTC, datetime
from typing import Any

from scorekeeper.transfer.archive.values import ID, ArchiveError
from scorekeeper.transfer.sheets.errors import quoted

# The years that a game can be given, and one either side for the sake of time zones.
_YEARS = range(1899, 2201)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Fields:
    """An object with only the fields in `known`. Null is the same as leaving one out."""

    def __init__(self, values: object, known: Set[str], what: str) -> None:
        if not isinstance(values, dict):
            raise ArchiveError(f"{what} must be an object.")
        if not values.keys() <= known:
            raise ArchiveError(f"{what} has no field {quoted(min(values.keys() - known))}.")
        self.get = values.get

    def has(self, name: str) -> bool:
        return self.get(name) is not None

    def text(self, name: str, default: str | None = None) -> str:
        value = self.get(name) if self.has(name) else default
        if not isinstance(value, str) or _UNSTORABLE.search(value):
            raise ArchiveError(f"“{name}” must be text, with no NUL or lone surrogate.")
        return value

    def id(self, name: str) -> str:
        value = self.get(name)
        if not isinstance(value, str) or not ID.fullmatch(value):
            raise ArchiveError(f"“{name}” must be an id: 12 to 64 digits and small letters.")
        return value

    def flag(self, name: str, default: bool = False) -> bool:
        value = self.get(name)
        if value is not None and not isinstance(value, bool):
            raise ArchiveError(f"“{name}” must be true or false.")
        return default if value is None else value

    def number(self, name: str, low: int, high: int) -> int | None:
        value = self.get(name)
        return None if value is None else number_in(value, name, low, high)

    def items(self, name: str) -> list[Any]:
        value = self.get(name)
        if value is not None and not isinstance(value, list):
            raise ArchiveError(f"“{name}” must be a list.")
        return value or []

    def mapping(self, name: str) -> dict[str, Any]:
        value = self.get(name)
        if value is not None and not isinstance(value, dict):
            raise ArchiveError(f"“{name}” must be an object.")
        return value or {}

    def seats(self, name: str, count: int) -> tuple[int, ...]:
        seats = tuple([number_in(seat, name, 0, count - 1) for seat in self.items(name)])
        if len(set(seats)) < len(seats):
            raise ArchiveError(f"“{name}” names a seat twice.")
        return seats

    def time(self, name: str) -> datetime | None:
        if not self.has(name):
            return None
        try:
            moment = datetime.fromisoformat(self.get(name, ""))
            if moment.tzinfo and (moment := moment.astimezone(UTC)).year in _YEARS:
                return moment
        except (TypeError, ValueError, OverflowError):
            pass
        raise ArchiveError(
            f"“{name}” must be a time from 1900 to 2199 with its offset, like 2026-11-14T20:30:00Z."
        )


def number_in(value: object, name: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ArchiveError(f"“{name}” takes whole numbers from {low:,} to {high:,}.")
    return value
