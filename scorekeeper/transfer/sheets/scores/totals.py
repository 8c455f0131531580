"""Checks totals rows against the hands, and finds those that nobody labelled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from scorekeeper.transfer.sheets.errors import quoted
from scorekeeper.transfer.sheets.games import SheetGame
from scorekeeper.transfer.sheets.layout.entries import EVERYONE, Entry
from scorekeeper.transfer.sheets.scores.drafts import Draft

Sums = Counter[str]


def check_totals(drafts: Sequence[Draft], games: Sequence[SheetGame]) -> None:
    """A totals row may cover its game so far, its page, its game, its day or its whole table."""
    if not any(draft.totals for draft in drafts):
        return
    wider: dict[object, Sums] = defaultdict(Counter)
    rows_in_table: Counter[object] = Counter()
    for draft, game in zip(drafts, games, strict=True):
        rows_in_table[draft.table] += len(draft.totals)
        for scope in (draft.table, (draft.table, game.date), "file"):
            wider[scope].update(_sums(game, game.totals))
    for draft, game in zip(drafts, games, strict=True):
        whole = _sums(game, game.totals)
        so_far, page, done = _sums(game, game.starts), Counter[str](), 0
        for after, entry in sorted(draft.totals, key=lambda total: total[0]):
            if after > done:
                page = Counter()
                for hand in game.hands[done:after]:
                    page.update(_sums(game, hand.points))
                so_far.update(page)
                done = after
            scopes = [so_far if after and not draft.table.is_long else whole, page, whole]
            if not draft.table.exported:
                scopes += [wider[draft.table, game.date], wider["file"]]
                lone = rows_in_table[draft.table] == 1 and after == len(game.hands)
                scopes.insert(0 if lone else len(scopes), wider[draft.table])
            _check(draft, entry, scopes if after else [s for s in scopes if s is not page])


def _sums(game: SheetGame, figures: Iterable[int | None]) -> Sums:
    sums = Counter({name: n or 0 for name, n in zip(game.players, figures, strict=False)})
    sums[EVERYONE] = sums.total()
    return sums


def _check(draft: Draft, entry: Entry, scopes: list[Sums]) -> None:
    def misses(sums: Sums) -> list[str]:
        return [name for name, figure in entry.figures.items() if figure != sums[name]]

    nearest = min(scopes, key=lambda sums: len(misses(sums)))
    for name in misses(nearest):
        who = quoted(name)[1:-1] or "everyone"
        message = (
            f"The totals row gives {who} {entry.figures[name]:,}, "
            f"but the hands add up to {nearest[name]:,}."
        )
        raise draft.error(entry, name, "wrong_total", message)


def set_aside_bare_totals(drafts: Sequence[Draft]) -> None:
    """A last row that is the sum of those above would double every score if taken for a hand."""
    for _, same_table in groupby(drafts, key=lambda draft: draft.table):
        above: list[Entry] = []
        for draft in (games := list(same_table)):
            if draft.table.exported or draft.table.is_long:
                break
            *hands, last = draft.hands
            above += draft.hands
            if last.hand is None and (
                _adds_up(hands, last) or (draft is games[-1] and _adds_up(above[:-1], last))
            ):
                _set_aside(draft, hands, last)


def _adds_up(hands: Sequence[Entry], last: Entry) -> bool:
    sums: Sums = Counter()
    for hand in hands:
        sums.update({name: figure or 0 for name, figure in hand.figures.items()})
    scored = {name: figure for name, figure in last.figures.items() if figure}
    return len(hands) >= 2 <= len(scored) and scored == {n: s for n, s in sums.items() if s}


def _set_aside(draft: Draft, hands: Sequence[Entry], last: Entry) -> None:
    marks = draft.table.margins
    if any(last.row[at] for at in marks) or any(
        after == len(draft.hands) for after, _ in draft.totals
    ):
        return
    if not any(all(hand.row[at] for hand in hands) for at in marks):
        message = (
            "This row is the sum of those above it. If it holds totals, write “Total” beside it. "
            "If it is a hand, number the hands in a Hand column."
        )
        raise draft.error(last, None, "bad_layout", message)
    draft.hands.pop()
    draft.totals.append((len(draft.hands), last))
