"""Reads each row of a table into an entry: a hand, a starting total, a total or a note."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from scorekeeper.transfer.sheets import limits
from scorekeeper.transfer.sheets.errors import quoted
from scorekeeper.transfer.sheets.exported import NOT_COUNTED, WON, YES, unguard
from scorekeeper.transfer.sheets.games import DateOrder
from scorekeeper.transfer.sheets.layout.columns import checked_name
from scorekeeper.transfer.sheets.layout.dates import YEARS, is_date, read_date, read_time
from scorekeeper.transfer.sheets.layout.figures import (
    is_away,
    is_blank,
    is_figure,
    is_meant_as_points,
    is_out,
    read_figure,
)
from scorekeeper.transfer.sheets.layout.footers import Footers
from scorekeeper.transfer.sheets.layout.headings import (
    is_game_heading,
    name_key,
    numbered,
    role_of,
    row_kind,
    tidy_name,
)
from scorekeeper.transfer.sheets.layout.tables import Table, is_title
from scorekeeper.transfer.sheets.rows import ColumnSum, Report, Row

Kind = Literal["hand", "uncounted", "start", "total", "won", "note"]
EVERYONE = ""
"""The name on a total of all players' points together."""

_DITTO = {'"', "''", "〃", "”", "ditto"}
_FAULT = re.compile(r"#[A-Z/0]{3,}[!?]?|=.+|(?i:nan|-?inf(inity)?|n/a)")


@dataclass(slots=True)
class Entry:
    row: Row
    kind: Kind
    label: str
    date: dt.date | None
    time: dt.time | None
    hand: int | str | None
    note: str
    figures: dict[str, int | None] = field(default_factory=dict)
    """By player. None for someone who was away; a blank is not here at all."""


def date_cells(table: Table) -> Iterator[tuple[Row, int]]:
    """Every cell that may give a game its date."""
    for row in (*table.titles, table.header, *table.rows):
        if row is table.header or is_title(row):
            yield from ((row, at) for at, text in row.filled() if is_date(text))
        elif "date" in table.roles and row.number > table.header.number:
            yield row, table.roles["date"]


class EntryReader:
    """Goes down one table. A date or a game's label holds until the next is written."""

    def __init__(self, table: Table, order: DateOrder, report: Report) -> None:
        self.table, self.order, self.report = table, order, report
        self.label = ""
        self.date: dt.date | None = None
        self.time: dt.time | None = None
        self.names: dict[str, str] = {}
        self.player = ""
        self.notes = set(table.notes)
        self.scored = {table.roles["points"]} if table.is_long else set(table.players)
        self.scored.update(table.rounds)
        self.footers = Footers(table, self.scored)

    def __iter__(self) -> Iterator[Entry]:
        for row in self.table.titles:
            if is_title(row):
                self._take_title(row)
            elif any(is_figure(text) for _, text in row.filled()):
                self.report.pass_over(row)
        if not self.table.exported:
            self._take_title(self.table.header)
        rows = self.table.rows
        last = next((r for r in reversed(rows) if any(map(is_figure, r.cells))), self.table.header)
        for row in rows:
            entry = self._entry(row, below_figures=row.number > last.number)
            if entry and self.table.rounds:
                yield from self._across(entry)
            elif entry:
                yield entry

    def _across(self, whole: Entry) -> Iterator[Entry]:
        """A player's row, as their part in each hand and then their total."""
        row, rounds = whole.row, self.table.rounds
        if whole.kind != "hand":
            self.report.pass_over(row)
            return
        cells = [(at, text) for at, text in row.filled() if at in self.scored]
        if not cells:
            yield replace(whole, kind="note")
        note = whole.note
        for at, text in sorted(cells, key=lambda cell: cell[0] not in rounds):
            kind: Kind = "hand" if at in rounds else "total"
            entry = replace(whole, kind=kind, hand=rounds.get(at), note=note, figures={})
            self._take_figures(entry, [(at, text)])
            if entry.figures:
                note = ""
                yield entry

    def _take_title(self, row: Row) -> None:
        for at, text in row.filled():
            if is_date(text):
                self._take_date(row, at)
            elif is_game_heading(text) and not (row is self.table.header and at in self.scored):
                self.label = text

    def _entry(self, row: Row, *, below_figures: bool) -> Entry | None:
        roles, exported = self.table.roles, self.table.exported
        filled = row.filled()
        if not exported and is_title(row):
            self._take_title(row)
            return None
        if exported and row[roles["hand"]] == WON:
            won = (name for at, name in self.table.players.items() if row[at].casefold() == YES)
            return Entry(row, "won", self.label, self.date, self.time, None, "", dict.fromkeys(won))
        kind = self._kind(row, filled)
        if kind is None or (not exported and self._is_remark(filled, below_figures)):
            self.report.pass_over(row)
            return None
        if kind == "hand" and not exported and self.footers.is_footer(row, filled):
            self.report.pass_over(row)
            return None
        self.footers.under_total |= kind == "total"
        if kind != "total" or exported:
            self._take_game(row)
        entry = Entry(row, kind, self.label, self.date, self.time, None, self._note(row))
        if kind == "total" and not exported and not row_kind(label := row[roles.get("game")]):
            entry.label = _label(label) or self.label
        if self.table.is_long and _says_something(name := row[roles["player"]]):
            self.player = name
        if self.table.rounds:
            return entry
        self._take_figures(entry, filled)
        if kind == "hand":
            entry.hand = _hand_number(row[roles.get("hand")])
            if not entry.figures:
                # Dashes all along a numbered row are a hand in which nobody scored.
                struck = any(at in self.scored for at, _ in filled)
                if not (struck and isinstance(entry.hand, int)):
                    entry.kind = "note"
            elif not self.table.is_long and all(n is None for n in entry.figures.values()):
                entry.kind = "note"
        return entry

    def _kind(self, row: Row, filled: list[tuple[int, str]]) -> Kind | None:
        """None for a row of averages, winners or the like."""
        roles = self.table.roles
        hand = row[roles.get("hand")]
        if NOT_COUNTED in hand.casefold():
            return "uncounted"
        labels = [hand] if self.table.exported else self._labels(filled, is_figure(hand))
        if kind := next(filter(None, map(row_kind, labels)), None):
            return None if kind == "summary" else kind
        sums = [isinstance(row.cells[at], ColumnSum) for at, _ in filled if at in self.scored]
        return "total" if sums and all(sums) else "hand"

    def _labels(self, filled: list[tuple[int, str]], is_numbered: bool) -> list[str]:
        """The cells that may say what a row is. Elsewhere, `Max` or `Final` is just a word."""
        if is_numbered:
            return [text for _, text in filled[:1] if role_of(text) == "total"]
        margins = self.table.margins
        first = next((at for at, _ in filled if at in self.scored), limits.MAX_COLUMNS)
        return [
            text
            for at, text in filled
            if not is_figure(text)
            if (at <= first and (at in margins or at == first or not self.table.header[at]))
            or role_of(text) == "total"
            or (at == 0 and row_kind(text) == "total" and at not in self.table.notes)
        ]

    def _is_remark(self, filled: list[tuple[int, str]], below_figures: bool) -> bool:
        """Whether the row is a lone remark. Among the hands, it may be a mistyped cell."""
        at, text = filled[0]
        if len(filled) > 1 or is_figure(text) or is_blank(text) or at in self.table.notes:
            return False
        if at in self.scored and is_meant_as_points(text):
            return False
        roles = self.table.roles
        if at not in self.scored and at != roles.get("date"):
            return at != roles.get("game") or below_figures
        if below_figures:
            return " " in text or at not in self.scored or not any(map(str.isalnum, text))
        return text.startswith("#") or (" " in text and not any(map(str.isdigit, text)))

    def _take_game(self, row: Row) -> None:
        roles = self.table.roles
        before = (self.label, self.date)
        time, self.time = self.time, None
        if self.table.exported:
            self.label = unguard(row.raw(roles["game"])) or self.label
        elif _says_something(label := row[roles.get("game")]):
            if _FAULT.fullmatch(label):
                message = f"{quoted(label)} does not say which game this is."
                raise row.error(roles["game"], "bad_game", message)
            self.label = _label(label)
        if _says_something(row[roles.get("date")]):
            self._take_date(row, roles["date"])
        if _says_something(clock := row[roles.get("time")]):
            self.time = read_time(clock)
            if self.time is None:
                message = f"{quoted(clock)} is not a time. Write it like 19:30."
                raise row.error(roles["time"], "bad_date", message)
        if self.time is None and before[1] == self.date and before[0] in ("", self.label):
            self.time = time

    def _take_date(self, row: Row, column: int) -> None:
        written = read_date(row[column])
        date = written.date(self.order) if written else None
        if written is None or date is None:
            first = "day" if self.order == "dmy" else "month"
            how = f"with the {first} first" if written else "with a day, a month and a year"
            message = f"{quoted(row[column])} is not a date {how}. Write it like 2026-11-14."
            raise row.error(column, "bad_date", message)
        if date.year not in YEARS:
            message = f"{quoted(row[column])} is in the year {date.year}. Check the year."
            raise row.error(column, "bad_date", message)
        self.date, self.time = date, written.time

    def _note(self, row: Row) -> str:
        if self.table.exported:
            return unguard(row.raw(self.table.notes[0]))
        notes = (text for at, text in row.filled() if at in self.notes) if self.notes else ()
        return "; ".join(note for note in notes if not is_blank(note))

    def _take_figures(self, entry: Entry, filled: list[tuple[int, str]]) -> None:
        row = entry.row
        for at, text in filled:
            if at not in self.scored or is_blank(text):
                continue
            heading = self.table.players.get(at)
            name = heading or self._player(entry)
            figure = read_figure(text.strip("[]") if entry.kind == "uncounted" else text)
            if entry.kind == "total":
                if figure is None and (text[0] == "=" or is_away(text) or row_kind(text)):
                    continue
            elif figure is not None and abs(figure) > limits.MAX_POINTS:
                message = f"Points can be up to {limits.MAX_POINTS:,}, and {quoted(text)} is more."
                raise row.error(at, "bad_points", message).under(heading)
            if figure is None and not is_away(text):
                raise row.error(at, "bad_points", _not_points(text, name)).under(heading)
            entry.figures[name] = figure

    def _player(self, entry: Entry) -> str:
        column = self.table.roles["player"]
        name = tidy_name(entry.row[column])
        if entry.kind == "total" and (not name or row_kind(name)):
            return EVERYONE
        name = checked_name(tidy_name(self.player), entry.row, column)
        known = self.names.setdefault(name_key(name).strip(".,;:!?*_ "), name)
        if name_key(known) != name_key(name):
            message = f"{quoted(name)} is very like {quoted(known)}. Write each name one way."
            raise entry.row.error(column, "bad_name", message)
        return known


def _says_something(text: str) -> bool:
    return not is_blank(text) and text not in _DITTO


def _label(text: str) -> str:
    """`1`, `1.0` and `１` are one game."""
    number = read_figure(text)
    return text if number is None else str(number)


def _hand_number(text: str) -> int | str | None:
    if not _says_something(text):
        return None
    if (number := read_figure(text.lstrip("#"))) is not None:
        return number
    step = numbered(text)
    return step[1] if step else text


def _not_points(text: str, name: str) -> str:
    if text.startswith("="):
        return (
            f"The formula {quoted(text)} has no saved result. "
            "Open the file in a spreadsheet and save it again."
        )
    if is_out(text):
        return (
            f"{quoted(text)} does not say what {quoted(name)} scored. Write the points (0 if "
            "going out scores nothing), or “away” for a hand that they sat out."
        )
    return f"{quoted(text)} is not a whole number of points for {quoted(name)}."
