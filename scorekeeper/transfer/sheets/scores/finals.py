"""Sheets that keep only each game's final scores, a row to a game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from scorekeeper.transfer.sheets.errors import SheetQuestion
from scorekeeper.transfer.sheets.layout.headings import is_numbered
from scorekeeper.transfer.sheets.scores.drafts import Draft

_LIKE_A_FINAL_SCORE = 100


def a_game_a_row(drafts: Sequence[Draft]) -> list[Draft]:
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


def question_finals(drafts: Sequence[Draft]) -> SheetQuestion | None:
    """For a table whose rows might be hands, or might be whole games."""
    for _, same_table in groupby(drafts, key=lambda draft: draft.table):
        table = list(same_table)
        if _look_like_whole_games(table):
            first, second = next(draft for draft in table if len(draft.hands) > 1).hands[:2]
            example = f"{first.row.place} and row {second.row.number}"
            message = f"{example} could be two hands of one game, or the final scores of two games."
            return SheetQuestion("scores", ("per-hand", "final"), message, example)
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
