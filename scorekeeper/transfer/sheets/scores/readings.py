"""Settles whether a sheet's figures are points per hand, running totals or final scores."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.transfer.sheets.errors import SheetError, SheetQuestion, quoted
from scorekeeper.transfer.sheets.games import Scores, SheetGame
from scorekeeper.transfer.sheets.layout.entries import Entry
from scorekeeper.transfer.sheets.layout.headings import is_numbered
from scorekeeper.transfer.sheets.rows import Report
from scorekeeper.transfer.sheets.scores.drafts import Draft
from scorekeeper.transfer.sheets.scores.points import finish_game
from scorekeeper.transfer.sheets.scores.totals import check_totals

_STEPS_TO_A_SLIP = 4
_LIKE_A_FINAL_SCORE = 100


class _Step(NamedTuple):
    """From one of a player's figures to their next."""

    hand: Entry
    name: str
    before: int
    after: int


def settle_games(drafts: Sequence[Draft], scores: Scores | None, report: Report) -> list[SheetGame]:
    kept = [draft for draft in drafts if not draft.table.exported]
    if scores == "running" and (fall := _first_fall(kept)):
        report.notice(
            f"{fall.hand.row.place}: The running total for {quoted(fall.name)} falls from "
            f"{fall.before:,} to {fall.after:,}, which was read as minus points."
        )
    finals = None if scores else _question_finals(kept)
    if scores or not kept or _first_fall(kept, blank_is_zero=True):
        if finals:
            raise finals
        return _checked(drafts, scores or "per-hand")
    readings: list[list[SheetGame]] = []
    errors: list[SheetError] = []
    for each in ("per-hand", "running"):
        try:
            readings.append(_checked(drafts, each))
        except SheetError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    # A totals row that fits only one reading has answered the question.
    for per_hand, running in zip(readings[0], readings[-1], strict=True):
        if per_hand != running:
            raise _question(per_hand, running, or_final=finals is not None)
    return readings[0]


def _checked(drafts: Sequence[Draft], scores: Scores) -> list[SheetGame]:
    games = [finish_game(draft, scores) for draft in drafts]
    check_totals(drafts, games)
    return games


def nearly_always_rise(drafts: Sequence[Draft]) -> bool:
    """Whether some table looks like running totals with a slip, or with blanks for no change."""
    unchecked = [draft for draft in drafts if not draft.totals and not draft.table.exported]
    # If no figure falls, `settle_games` has already considered running totals.
    if not _first_fall(unchecked, blank_is_zero=True):
        return False
    for _, table in groupby(unchecked, key=lambda draft: draft.table):
        # A step up from 0 is as usual in one reading as in the other.
        fell = [s.after < s.before for draft in table for s in _steps(draft) if s.before]
        if len(fell) >= _STEPS_TO_A_SLIP * sum(fell) and fell:
            return True
    return False


def _steps(draft: Draft, *, blank_is_zero: bool = False) -> Iterator[_Step]:
    before: dict[str, int] = {}
    for hand in draft.hands:
        figures = (dict.fromkeys(before, 0) if blank_is_zero else {}) | hand.figures
        for name, figure in figures.items():
            if figure is not None:
                if name in before:
                    yield _Step(hand, name, before[name], figure)
                before[name] = figure


def _first_fall(drafts: Sequence[Draft], *, blank_is_zero: bool = False) -> _Step | None:
    steps = (step for draft in drafts for step in _steps(draft, blank_is_zero=blank_is_zero))
    return next((step for step in steps if step.after < step.before), None)


def _question(per_hand: SheetGame, running: SheetGame, *, or_final: bool) -> SheetQuestion:
    added, last = per_hand.totals, running.totals
    seat = max(range(len(added)), key=lambda seat: abs(added[seat] - last[seat]))
    figures = [str(h.points[seat]) for h in per_hand.hands if h.points[seat] is not None]
    name = quoted(per_hand.players[seat])[1:-1]
    example = f"{name}: {', '.join(figures[:6])}{', …' * (len(figures) > 6)}"
    message = (
        f"Are these points per hand, or running totals? Nobody's figure ever falls ({example}). "
        f"That makes {added[seat]:,} as points per hand, or {last[seat]:,} as running totals."
    )
    if or_final:
        message += " Or each row could be a game's final scores."
    choices = ("per-hand", "running", "final") if or_final else ("per-hand", "running")
    return SheetQuestion("scores", choices, message)


def _question_finals(drafts: Sequence[Draft]) -> SheetQuestion | None:
    """For a table whose rows might be hands, or might be whole games."""
    for _, same_table in groupby(drafts, key=lambda draft: draft.table):
        table = list(same_table)
        if _look_like_whole_games(table):
            first, second = next(draft for draft in table if len(draft.hands) > 1).hands[:2]
            example = f"{first.row.place} and row {second.row.number}"
            message = f"{example} could be two hands of one game, or the final scores of two games."
            return SheetQuestion("scores", ("per-hand", "final"), message)
    return None


def _look_like_whole_games(drafts: Sequence[Draft]) -> bool:
    """Most dates have one row, or every row has a large figure and hardly any has a 0."""
    numbered = any(draft.by_number or is_numbered(draft.first.label) for draft in drafts)
    alone = sum(len(draft.hands) == 1 for draft in drafts)
    if numbered or alone == len(drafts):
        return False
    rows = [[n for n in hand.figures.values() if n is not None] for d in drafts for hand in d.hands]
    all_scored = sum(len(row) > 1 and all(row) for row in rows)
    return 2 * alone > len(drafts) or (
        2 * all_scored > len(rows)
        and all(max(row, default=0) >= _LIKE_A_FINAL_SCORE for row in rows)
    )
