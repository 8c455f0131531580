"""Notices for what reads without fault, but may not be what the sheet's keeper meant."""

from collections import Counter
from itertools import pairwise

from scorekeeper.transfer.sheets.errors import quoted
from scorekeeper.transfer.sheets.layout.headings import is_numbered
from scorekeeper.transfer.sheets.rows import Report
from scorekeeper.transfer.sheets.scores.drafts import Draft

_TO_PART = "If they are separate games, number them in a Game column."


def notice_oddities(drafts: list[Draft], report: Report) -> None:
    """`drafts` are one table's."""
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
    """Blank rows, a totals row or a repeated header part pages as often as they part games."""
    filled = {row.number for row in drafts[0].table.rows}
    for draft in (draft for draft in drafts if not draft.by_number):
        totalled = {after for after, _ in draft.totals}
        for done, (above, hand) in enumerate(pairwise(draft.hands), 1):
            between = range(above.row.number + 1, hand.row.number)
            if done in totalled or not filled.issuperset(between):
                report.notice(
                    f"{hand.row.place} comes after a break, but the hands on both sides were "
                    f"read as one game. {_TO_PART}"
                )
                return
