"""Sorts a table's entries into games, with their figures still as written."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from scorekeeper.scoring.limits import MAX_HANDS, MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.transfer.sheets.errors import SheetError, quoted
from scorekeeper.transfer.sheets.layout.entries import Entry
from scorekeeper.transfer.sheets.layout.headings import is_numbered, row_kind
from scorekeeper.transfer.sheets.layout.tables import Table
from scorekeeper.transfer.sheets.limits import MAX_COLUMNS
from scorekeeper.transfer.sheets.rows import Report, Row, too_many


@dataclass(slots=True)
class Draft:
    table: Table
    first: Entry
    hands: list[Entry] = field(default_factory=list)
    uncounted: list[Entry] = field(default_factory=list)
    starts: dict[str, int] = field(default_factory=dict)
    totals: list[tuple[int, Entry]] = field(default_factory=list)
    """Each totals row, after how many hands."""
    winners: set[str] | None = None
    notes: list[str] = field(default_factory=list)
    by_number: dict[int | str, Entry] = field(default_factory=dict)
    rows: dict[str, Row] = field(default_factory=dict)
    """Each player's, where the hands run across."""

    def error(self, entry: Entry, name: str | None, code: str, message: str) -> SheetError:
        """An error at this player's cell, or else at the row's first figure."""
        players = self.table.players
        column = next((at for at in players if name in (None, players[at])), None)
        at = self.table.roles.get("points", 0) if column is None else column
        return entry.row.error(at, code, message)


def draft_games(table: Table, entries: Iterable[Entry], report: Report) -> list[Draft]:
    sorter = _Sorter(table, report)
    early: list[Entry] = []
    for entry in entries:
        if table.exported or entry.kind not in ("total", "note"):
            _add(sorter.game_for(entry), entry)
        elif sorter.drafts:
            _add(sorter.latest.get(entry.label, sorter.drafts[-1]), entry)
        else:
            early.append(entry)
    drafts = [draft for draft in sorter.drafts if draft.hands or table.exported]
    for draft in drafts:
        if sum(isinstance(number, int) for number in draft.by_number) == len(draft.hands):
            draft.hands.sort(key=lambda entry: int(entry.hand or 0))
    for entry in early if drafts else ():
        _add(drafts[0], entry)
    return drafts


def a_game_a_row(drafts: list[Draft]) -> list[Draft]:
    """Make each row a game, for a sheet that keeps only final scores."""
    games = []
    for draft in drafts:
        if draft.table.exported or len(draft.hands) < 2:
            games.append(draft)
            continue
        for done, hand in enumerate(draft.hands, 1):
            totals = [(1, entry) for after, entry in draft.totals if max(after, 1) == done]
            notes = draft.notes if done == len(draft.hands) else []
            games.append(
                replace(draft, first=hand, hands=[hand], totals=totals, notes=notes, by_number={})
            )
    return games


class _Sorter:
    def __init__(self, table: Table, report: Report) -> None:
        self.table, self.report = table, report
        self.drafts: list[Draft] = []
        self.known: dict[tuple[str, dt.date | None], Draft] = {}
        self.latest: dict[str, Draft] = {}
        labels = (row[table.roles.get("game")] for row in table.rows)
        runs = [label for label, _ in groupby(filter(None, labels)) if not row_kind(label)]
        self.labels_are_unique = len(set(runs)) == len(runs) > 1

    def game_for(self, entry: Entry) -> Draft:
        if self.table.exported and self.drafts:
            return self.drafts[0]
        if not entry.label and "game" in self.table.roles and not self.table.exported:
            message = "This row does not say which game it belongs to."
            raise entry.row.error(self.table.roles["game"], "bad_game", message)
        draft = self.known.get((entry.label, entry.date)) or self._carried_on(entry)
        if draft and self._starts_again(draft, entry):
            self.report.notice("A new game was begun wherever the hand numbers start again.")
            draft = None
        if draft is None:
            draft = Draft(self.table, entry)
            self.drafts.append(draft)
        self.known[entry.label, entry.date] = self.latest[entry.label] = draft
        return draft

    def _carried_on(self, entry: Entry) -> Draft | None:
        """The game that ran on into another day, unless each day numbers its games afresh."""
        draft = self.latest.get(entry.label) if entry.label else None
        if draft is None or draft is not self.drafts[-1]:
            return None
        if entry.hand is None and not self.labels_are_unique:
            return None
        if entry.hand in draft.by_number or "game" not in draft.table.roles:
            return None
        last = draft.hands[-1] if draft.hands else draft.first
        if is_numbered(entry.label) or last.date is None:
            return draft
        # A label in words, such as `Rummy`, may name the card game rather than one game of it.
        self.report.notice(
            f"{quoted(entry.label)} is on several dates, and each date was read as a game. "
            "For a game that ran over several days, put a number in the Game column."
        )
        return None

    def _starts_again(self, draft: Draft, entry: Entry) -> bool:
        if self.table.rounds:
            return any(draft.rows.get(name, entry.row) is not entry.row for name in entry.figures)
        if not draft.hands or entry.hand is None:
            return False
        again = draft.hands[0].hand == entry.hand != draft.hands[-1].hand
        if self.table.is_long and not self.table.winners_only:
            repeated = entry.figures.keys() & draft.hands[0].figures.keys()
            return again and bool(repeated) and "game" not in self.table.roles
        return again and isinstance(entry.hand, int)


def check_seated(draft: Draft, hand: Entry, seated: list[str]) -> None:
    if not MIN_PLAYERS <= len(seated) <= MAX_PLAYERS:
        code = "too_few_players" if len(seated) < MIN_PLAYERS else "too_many_players"
        message = f"A hand takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(seated)}."
        raise draft.error(hand, seated[-1] if seated else None, code, message)


def _add(draft: Draft, entry: Entry) -> None:
    if entry.kind == "hand":
        _add_hand(draft, entry)
    elif entry.kind == "uncounted":
        draft.uncounted.append(entry)
    else:
        if entry.kind == "total":
            draft.totals.append((len(draft.hands), entry))
        elif entry.kind == "won":
            draft.winners = set(entry.figures)
        elif entry.kind == "start":
            draft.starts |= {name: n for name, n in entry.figures.items() if n is not None}
        if entry.note:
            draft.notes.append(entry.note)
    if len(draft.hands) + len(draft.uncounted) > MAX_HANDS:
        message = (
            f"A game can have up to {MAX_HANDS:,} hands. "
            "If these are several games, add a Game or Date column."
        )
        raise draft.error(entry, None, "too_many_hands", message)


def _add_hand(draft: Draft, entry: Entry) -> None:
    if len(entry.figures) > MAX_PLAYERS:
        check_seated(draft, entry, [name for name, n in entry.figures.items() if n is not None])
    if draft.table.rounds:
        draft.rows |= dict.fromkeys(entry.figures, entry.row)
    hand = None
    if draft.table.is_long and entry.hand is not None:
        hand = draft.by_number.get(entry.hand)
        if hand and (twice := entry.figures.keys() & hand.figures.keys()):
            message = f"{quoted(twice.pop())} already has points for this hand."
            raise entry.row.error(draft.table.roles["player"], "bad_layout", message)
    elif draft.table.is_long and draft.hands and not draft.table.winners_only:
        # With no number to go by, a hand lasts until somebody comes round again.
        last = draft.hands[-1]
        hand = None if entry.figures.keys() & last.figures.keys() else last
    if hand is None:
        draft.hands.append(entry)
        if entry.hand is not None:
            draft.by_number.setdefault(entry.hand, entry)
        return
    hand.figures |= entry.figures
    if len(hand.figures) > MAX_COLUMNS:
        raise too_many(MAX_COLUMNS, "players in a game")
    if entry.note not in hand.note:
        hand.note = f"{hand.note}; {entry.note}" if hand.note else entry.note


def notice_oddities(drafts: list[Draft], report: Report) -> None:
    """Point out what reads without fault in one table's games, but may not be what was meant."""
    if not drafts or drafts[0].table.exported:
        return
    _notice_slips(drafts, report)
    if not any(is_numbered(draft.first.label) for draft in drafts):
        _notice_gaps(drafts, report)


def _notice_slips(drafts: list[Draft], report: Report) -> None:
    """A slip in a game's label or a name makes a new game or player, and is no error in itself."""
    odd = [draft.first.label for draft in drafts if not draft.first.label.isdigit()]
    if odd and len(odd) < len(drafts):
        report.notice(f"Other games have numbers, and {quoted(odd[0])} was read as one more game.")
    for draft in drafts if drafts[0].table.is_long else ():
        counts = Counter(name for hand in draft.hands for name in hand.figures)
        if min(counts.values(), default=0) < len(draft.hands):
            name = min(counts, key=counts.__getitem__, default="")
            report.notice(f"Some players, such as {quoted(name)}, got 0 where they have no figure.")
            break


def _notice_gaps(drafts: list[Draft], report: Report) -> None:
    """A blank row, a totals row or a repeated header may start a new page or a new game."""
    filled = {row.number for row in drafts[0].table.rows}
    for draft in (draft for draft in drafts if not draft.by_number):
        totalled = {after for after, _ in draft.totals}
        for done, (above, hand) in enumerate(pairwise(draft.hands), 1):
            between = range(above.row.number + 1, hand.row.number)
            if done in totalled or not filled.issuperset(between):
                report.notice(
                    f"{hand.row.place} comes after a break, but the hands on both sides were "
                    f"read as one game. If they are separate games, number them in a Game column."
                )
                return
