"""Dates and times as people write them.

General date parsers fill in a missing year and swap day and month when one order fails.
Here each reading is kept apart, so that the whole file can settle the order.
"""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.transfer.sheets.errors import SheetQuestion, quoted
from scorekeeper.transfer.sheets.games import DateOrder
from scorekeeper.transfer.sheets.layout.headings import folded
from scorekeeper.transfer.sheets.rows import Row

_MONTH_NAMES = (
    "january januar janvier janv enero ene gennaio gen januari janeiro janner",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mars marzo maart mrt mrz marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_FILLER = re.compile(
    r"st|nd|rd|th|er|of|the|at|de|del|le|den|um|uhr|t|[年月日]|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)"
    r"(day)?|\w+(tag|dag|di)|mittwoch|dimanche|lunes|martes|miercoles|jueves|viernes|sabado|domingo"
)
_TIME = re.compile(
    r"(?<![\d:])(\d\d?)(?:[:h](\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?|(?= ?[ap]\.?m))"
    r" ?(?:([ap])\.?m\.?)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?(?::\d\d)?)?$"
)
_SERIAL = re.compile(r"([2-7]\d{4})([.,]\d+)?")
_SERIAL_ZERO = dt.date(1899, 12, 30)
_LONGEST = 60
YEARS = range(1900, 2200)
"""Any other is still read as a date, so that it is refused and not passed over as words."""


@dataclass(frozen=True, slots=True)
class Written:
    """A date as it reads day first and month first. Most spellings give one date for both."""

    dmy: dt.date | None
    mdy: dt.date | None
    time: dt.time | None
    maybe_year_first: bool = False

    def date(self, order: DateOrder) -> dt.date | None:
        return self.dmy if order == "dmy" else self.mdy


def read_date(text: str) -> Written | None:
    return _read_short(text) if 5 <= len(text) <= _LONGEST else None


def is_date(text: str) -> bool:
    """Whether this is a date wherever it stands. A serial number is one only under `Date`."""
    return not text.replace(".", "", 1).isdigit() and read_date(text) is not None


@lru_cache(maxsize=4096)
def _read_short(text: str) -> Written | None:
    text = folded(text)
    if serial := _SERIAL.fullmatch(text):
        day = _SERIAL_ZERO + dt.timedelta(int(serial[1]))
        return Written(day, day, _part_of_day(serial[2] or ".0"))
    time = None
    if clock := _TIME.search(text):
        text, time = text[: clock.start()], _clock_time(clock)
        if time is None:
            return None
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d]+", text) if not _FILLER.fullmatch(word)]
    if len(numbers) == 1 and len(numbers[0]) == 8 and not words:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if len(words) == 1 and words[0] in MONTHS and len(numbers) == 2:
        year, day_of_month = numbers if len(numbers[0]) == 4 else numbers[::-1]
        dmy = mdy = _date(year, str(MONTHS[words[0]]), day_of_month)
    elif words or len(numbers) != 3 or "+" in text:
        return None
    elif len(numbers[0]) == 4:
        dmy = mdy = _date(*numbers)
    else:
        first, second, year = numbers
        dmy, mdy = _date(year, second, first), _date(year, first, second)
        if dmy and "-" in text and len(year) == 2 and _date(*numbers) not in (None, dmy):
            return Written(dmy, mdy, time, maybe_year_first=True)
    return Written(dmy, mdy, time) if dmy or mdy else None


def full_year(year: str) -> str:
    if len(year) != 2 or not year.isdecimal():
        return year
    return ("19" if int(year) >= 69 else "20") + year


def _date(year: str, month: str, day: str) -> dt.date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        date = dt.date(int(full_year(year)), int(month), int(day))
    except ValueError:
        return None
    return date if date.year >= 1000 else None


def read_time(text: str) -> dt.time | None:
    """`19:30`, `7.30 pm`, `19:30:05+01:00`, or a spreadsheet's part of a day."""
    text = folded(text[:_LONGEST]).removesuffix(" uhr")
    if re.fullmatch(r"0[.,]\d{3,}", text):
        return _part_of_day(text[1:])
    clock = _TIME.fullmatch(re.sub(r"^(\d\d?)\.(?=\d\d)", r"\1:", text))
    return _clock_time(clock) if clock else None


def _part_of_day(decimals: str) -> dt.time | None:
    seconds = min(round(float("." + decimals[1:]) * 86_400), 86_399)
    return dt.time(seconds // 3600, seconds // 60 % 60, seconds % 60) if seconds else None


def _clock_time(clock: re.Match[str]) -> dt.time | None:
    hour, minute, second, fraction, half, offset = clock.groups("")
    if half and int(hour) > 12:
        return None
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    offset = "Z" if offset.isalpha() else offset
    try:
        return dt.time.fromisoformat(
            f"{hours:02}:{minute or '00'}:{second or '00'}.{fraction or 0}{offset}"
        )
    except ValueError:
        return None


def settle_order(cells: Iterable[tuple[Row, int]]) -> DateOrder:
    """Whether day or month comes first, from every date in the file. Asks if none tells."""
    telling: dict[DateOrder, str] = {}
    unclear = year_first = None
    could_be_year_first = True
    for row, column in cells:
        text = row[column]
        written = read_date(text)
        if written is None or (written.dmy == written.mdy and not written.maybe_year_first):
            continue
        could_be_year_first &= written.maybe_year_first
        year_first = year_first or text
        if written.dmy and written.mdy:
            unclear = unclear or (written.dmy != written.mdy and (text, written.dmy, written.mdy))
            continue
        telling.setdefault("dmy" if written.dmy else "mdy", text)
        if len(telling) == 2:
            message = (
                f"{quoted(telling['dmy'])} has the day first, but {quoted(telling['mdy'])} has "
                "the month first. Write all dates the same way."
            )
            raise row.error(column, "bad_date", message)
    if unclear and not telling:
        text, dmy, mdy = unclear
        both = " or ".join(f"{date.day} {date:%B %Y}" for date in (dmy, mdy))
        message = f"Does the day or the month come first? {quoted(text)} could be {both}."
        raise SheetQuestion("dates", ("dmy", "mdy"), message)
    if year_first and could_be_year_first:
        message = (
            f"Does the day or the month come first in {quoted(year_first)}? "
            "If it is the year, write the years in full."
        )
        raise SheetQuestion("dates", ("dmy", "mdy"), message)
    return next(iter(telling), "dmy")
