"""Times are stored in UTC, and read on the clock of the table where the game was played."""

import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

NIGHT_TURNS_OVER = timedelta(hours=5)
# A date with no time is placed at noon, on a clock that may be a day ahead of this one.
AHEAD_BY_MISTAKE = timedelta(days=1)
UNDATED = datetime(1, 1, 2, tzinfo=UTC)
"""Where a game with no date sorts: before all others."""

_OFFSET = re.compile(r"UTC([+-])([01]\d):([0-5]\d)")


def now() -> datetime:
    return datetime.now(UTC)


def is_misdated(moment: datetime) -> bool:
    """Whether it is so far in the future that the clock must have been wrong."""
    return moment > now() + AHEAD_BY_MISTAKE


@lru_cache(maxsize=256)
def zone(name: str) -> tzinfo:
    """An IANA zone, or a fixed one such as `UTC-08:00`. Raises `ValueError` for anything else."""
    if offset := _OFFSET.fullmatch(name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(-size if offset[1] == "-" else size)
    if not re.fullmatch(r"[\w+-]{1,32}(/[\w+-]{1,32}){0,2}", name, re.ASCII):
        raise ValueError(name)
    try:
        return ZoneInfo(name)
    except (KeyError, OSError) as error:
        raise ValueError(name) from error


def local(moment: datetime, zone_name: str) -> datetime:
    return moment.astimezone(zone(zone_name))


def night_of(moment: datetime, zone_name: str) -> date:
    """The local date, where the small hours still belong to the evening before."""
    return (local(moment, zone_name).replace(tzinfo=None) - NIGHT_TURNS_OVER).date()
