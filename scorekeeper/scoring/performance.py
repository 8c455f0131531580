"""How each player did in one game. Every statistic is a sum or an extreme of these figures."""

from dataclasses import dataclass

from scorekeeper.scoring.cards import Card
from scorekeeper.scoring.hand import Hand, hand_winners, value_of
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.sheet import Row, Sheet
from scorekeeper.scoring.table import Table


@dataclass(slots=True)
class Performance:
    total: int
    games: int = 0
    """1 if the game has a result, else 0. So too `wins` and `shared_wins`."""
    wins: int = 0
    shared_wins: int = 0
    place: int | None = None
    hands: int = 0
    hands_won: int = 0
    best_hand: int = 0
    hands_caught: int = 0
    """Hands that ended with a known value in this player's hand."""
    points_left: int = 0
    most_left: int = 0
    wilds: int = 0
    wilds_cost: int = 0
    margin: int | None = None
    """For an outright winner: the lead over the runner-up."""
    comeback: int | None = None
    """For a winner: the furthest that they were behind."""


def performances(table: Table, sheet: Sheet) -> dict[int, Performance]:
    """By seat number, for everyone who sat in on a hand that counts."""
    rows = [row for row in sheet.rows if row.counted]
    seats = sorted({seat for row in rows for seat in row.points})
    found = {seat: Performance(sheet.totals[seat]) for seat in seats}
    for row in played_rows(sheet):
        _add_hand(found, row, table.rules)
    if sheet.winners:
        _add_result(found, table, sheet, rows)
    return found


def played_rows(sheet: Sheet) -> list[Row]:
    """The hands that count. A sheet's only line of written points is totals, not a hand."""
    if len(sheet.rows) == 1 and sheet.rows[0].hand.written is not None:
        return []
    return [row for row in sheet.rows if row.counted]


def takers(row: Row, rules: Rules) -> tuple[int, ...]:
    """Who won the hand. Written points tell only where a single player stands out."""
    if row.hand.written is None:
        return hand_winners(row.hand, rules)
    if rules.scoring == "penalty":
        seats = [seat for seat, points in row.points.items() if points == 0]
    else:
        seats = [seat for seat, points in row.points.items() if points > 0]
    return tuple(seats) if len(seats) == 1 else ()


def haul(row: Row, seat: int, rules: Rules) -> int:
    """What a hand was worth to a seat: its points or, where points are bad, the others'."""
    if rules.scoring != "penalty":
        return row.points[seat]
    return sum(row.points.values()) - row.points[seat] if seat in takers(row, rules) else 0


def wilds_held(hand: Hand, seat: int, rules: Rules) -> tuple[list[Card], int]:
    """The eights, or another game's wild cards, that a seat was caught with, and their cost."""
    left, wild = hand.left.get(seat, 0), rules.wild
    cards = [] if isinstance(left, int) else [card for card in left if card.rank in wild]
    return cards, value_of(cards, rules) * (2 if hand.doubled and rules.double else 1)


def better(rules: Rules) -> int:
    """Multiply a total by this, and more is better."""
    return -1 if rules.scoring == "penalty" else 1


def _add_hand(found: dict[int, Performance], row: Row, rules: Rules) -> None:
    for seat in takers(row, rules):
        found[seat].hands_won += 1
    for seat in row.points:
        found[seat].hands += 1
        found[seat].best_hand = max(found[seat].best_hand, haul(row, seat, rules))
    for seat, left in row.hand.left.items():
        own, value = found[seat], value_of(left, rules)
        cards, cost = wilds_held(row.hand, seat, rules)
        own.hands_caught += 1
        own.points_left += value
        own.most_left = max(own.most_left, value)
        own.wilds += len(cards)
        own.wilds_cost += cost


def _add_result(found: dict[int, Performance], table: Table, sheet: Sheet, rows: list[Row]) -> None:
    sign, winners = better(table.rules), sheet.winners
    # Where the lowest total wins, leaving early must not be a way to finish ahead.
    merit = {
        seat: (seat in winners, seat in winners or seat in table.seating, sign * own.total)
        for seat, own in found.items()
    }
    for seat, own in found.items():
        own.games = 1
        own.place = 1 + sum(other > merit[seat] for other in merit.values())
    stayers = [total for won, stayed, total in merit.values() if stayed and not won]
    for seat in winners:
        own = found[seat]
        own.wins, own.shared_wins = 1, int(len(winners) > 1)
        own.comeback = max(
            sign * (row.totals[other] - row.totals[seat])
            for row in rows
            if seat in row.points
            for other in row.points
        )
        if stayers and len(winners) == 1:
            own.margin = sign * own.total - max(stayers)
