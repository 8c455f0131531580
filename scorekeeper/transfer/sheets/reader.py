"""Reads a score sheet: bytes, rows, tables, columns, entries, drafts, games."""

import re
from collections.abc import Collection
from itertools import chain

from scorekeeper.transfer.sheets.errors import SheetError, quoted
from scorekeeper.transfer.sheets.files.kinds import read_worksheets
from scorekeeper.transfer.sheets.games import DateOrder, LeftOut, Scores, SheetReading
from scorekeeper.transfer.sheets.layout.columns import ON_REQUEST, read_columns
from scorekeeper.transfer.sheets.layout.dates import is_date, settle_order
from scorekeeper.transfer.sheets.layout.entries import EntryReader, date_cells
from scorekeeper.transfer.sheets.layout.headings import name_key, tidy_name
from scorekeeper.transfer.sheets.layout.tables import Table, find_tables
from scorekeeper.transfer.sheets.rows import Report, Row
from scorekeeper.transfer.sheets.scores.drafts import (
    Draft,
    a_game_a_row,
    draft_games,
    notice_oddities,
)
from scorekeeper.transfer.sheets.scores.readings import nearly_always_rise, settle_games
from scorekeeper.transfer.sheets.scores.totals import set_aside_bare_totals

_SUMMARY_TITLE = re.compile(
    r"summary|totals?|stats|statistics|standings|league( table)?|leaderboard|overview",
    re.IGNORECASE,
)
_MOST_DETAILS = 20


def read_sheet(
    data: bytes,
    *,
    scores: Scores | None = None,
    dates: DateOrder | None = None,
    leave_out: Collection[str] = (),
    encoding: str | None = None,
) -> SheetReading:
    """The games in a CSV, TSV or xlsx file, all or nothing. The kind is told from the bytes.

    `leave_out` has the headings of columns to pass over.

    Raises `SheetQuestion` where the file has two readings and `scores` or `dates` is needed,
    `SheetTooLarge` past a limit of size, and their base `SheetError` for anything else.
    Pass at most `MAX_SHEET_BYTES + 1` bytes: that is enough to refuse a larger file.
    """
    report = Report()
    leave_out = {name_key(tidy_name(name)): name for name in leave_out}.values()
    worksheets, encoding = read_worksheets(data, encoding, report)
    worksheets = [rows for rows in worksheets if rows]
    if not worksheets:
        raise SheetError("no_games", "This file is empty.")
    tables = [
        table for rows in worksheets for table in _tables(rows, len(worksheets), leave_out, report)
    ]
    for name in leave_out:
        if report.left_out.get(name) != ON_REQUEST:
            raise SheetError("bad_name", f"There is no column {quoted(name)} to leave out.")
    order = dates or settle_order(cell for table in tables for cell in date_cells(table))
    drafts: list[Draft] = []
    for table in tables:
        entries = EntryReader(table, order, report)
        _refuse_three_decimals(table)
        found = draft_games(table, entries, report)
        if len(tables) > 1 and _is_standings(table, found):
            report.pass_over(table.header)
        else:
            found = a_game_a_row(found) if scores == "final" else found
            notice_oddities(found, report)
            drafts += found
    if not drafts:
        unused = [f" {quoted(name)} {reason}." for name, reason in report.left_out.items()]
        raise SheetError(
            "no_games",
            "No scores were found. A sheet needs a row with two or more players' names and a "
            "row of points for each hand, or else columns called Player and Points."
            + "".join(unused[:5]),
        )
    if scores != "running":
        set_aside_bare_totals(drafts)
    games = settle_games(drafts, scores, report)
    seated = (table.players.values() for table in tables if not table.exported)
    headings: dict[str, str] = {}
    for name in chain.from_iterable(seated):
        headings.setdefault(name_key(name), name)
    return SheetReading(
        tuple(games),
        tuple(LeftOut(name, reason) for name, reason in report.left_out.items()),
        tuple(report.notices),
        headings=tuple(headings.values()),
        encoding=encoding,
        maybe_running=scores is None and nearly_always_rise(drafts),
    )


def _tables(
    rows: list[Row], worksheets: int, leave_out: Collection[str], report: Report
) -> list[Table]:
    title = rows[0].worksheet or ""
    is_summary = worksheets > 1 and _SUMMARY_TITLE.fullmatch(title.strip())
    found: list[Table] = []
    tables = [] if is_summary else find_tables(rows)
    details: list[Row] = []
    for table in tables:
        table.titles[:0], details = details, []
        read_columns(table, leave_out, report)
        if table.is_long or table.players or table.exported:
            if is_date(title) and not table.exported:
                table.titles.insert(0, Row(0, (title,), title))
            found.append(table)
        elif found and len(table.rows) > _MOST_DETAILS:
            message = "The table that starts here has points for fewer than two players."
            raise table.header.error(table.header.filled()[0][0], "too_few_players", message)
        else:
            report.pass_over(table.header)
            details = [*table.titles, *table.rows][-_MOST_DETAILS:]
    if title and not found:
        report.notice(f"No hands were taken from the worksheet {quoted(title)}.")
    return found


def _is_standings(table: Table, drafts: list[Draft]) -> bool:
    """Whether this only lists players and their points, which sums up the other tables."""
    return table.is_long and not table.margins and sum(len(draft.hands) for draft in drafts) == 1


def _refuse_three_decimals(table: Table) -> None:
    """`75.000` is 75,000 among ordinary figures, but may be 75 where all are written so."""
    scored = table.players or [table.roles["points"]]
    first = None
    for row in table.rows:
        for at, text in row.filled():
            if at in scored and any(digit in text for digit in "123456789"):
                if not text.endswith((".000", ",000")):
                    return
                first = first or (row, at, text)
    if first:
        row, at, text = first
        message = f"{quoted(text)} could be thousands or decimals. Write plain whole numbers."
        raise row.error(at, "bad_points", message)
