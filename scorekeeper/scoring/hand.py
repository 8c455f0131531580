"""One hand, and the points that it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from scorekeeper.scoring.cards import Card, card_from_plain
from scorekeeper.scoring.rules import Rules

Left = tuple[Card, ...] | int
"""What a player was left with: the cards, or only their value."""


@dataclass(frozen=True, slots=True)
class Hand:
    """What the table entered. Players go by seat number: their place in the order of joining."""

    seats: tuple[int, ...]
    """Who sat in, in seating order."""
    out: int | None = None
    """Who went out. None for a blocked hand."""
    left: Mapping[int, Left] = field(default_factory=dict)
    doubled: bool = False
    dealer: int | None = None
    """A correction. Without one, the dealer is worked out."""
    written: Mapping[int, int] | None = None
    """Points as they stood on a score sheet, in place of `out` and `left`."""

    @property
    def kind(self) -> Literal["out", "blocked", "written"]:
        if self.written is not None:
            return "written"
        return "blocked" if self.out is None else "out"


def hand_as_plain(hand: Hand) -> dict[str, Any]:
    """A hand as the database and the archive hold it. `left` and `written` follow `seats`."""
    held = map(hand.left.get, hand.seats)
    left = [list(map(str, each)) if isinstance(each, tuple) else each for each in held]
    plain = {
        "seats": hand.seats,
        "out": hand.out,
        "left": None if hand.written else left,
        "written": hand.written and [hand.written[seat] for seat in hand.seats],
        "doubled": hand.doubled or None,
        "dealer": hand.dealer,
    }
    return {name: value for name, value in plain.items() if value is not None}


def hand_from_plain(plain: Mapping[str, Any]) -> Hand:
    """The inverse of `hand_as_plain`. It checks nothing."""
    seats, written = tuple(plain["seats"]), plain.get("written")
    left = {
        seat: tuple(map(card_from_plain, held)) if isinstance(held, list) else held
        for seat, held in zip(seats, plain.get("left", ()), strict=False)
        if held is not None
    }
    points = None if written is None else dict(zip(seats, written, strict=False))
    doubled = plain.get("doubled", False)
    return Hand(seats, plain.get("out"), left, doubled, plain.get("dealer"), points)


def value_of(left: Sequence[Card] | int, rules: Rules) -> int:
    """What leftover cards are worth. A typed value stands as it is."""
    if isinstance(left, int):
        return left
    # Every page adds up every card of its game, and for so few a plain loop is the quickest way.
    total, values = 0, rules.values
    for card in left:
        total += values[card.rank]
    return total


def hand_values(hand: Hand, rules: Rules) -> dict[int, int]:
    """The value left with each seat that sat in."""
    return {seat: value_of(hand.left.get(seat, 0), rules) for seat in hand.seats}


def hand_winners(hand: Hand, rules: Rules) -> tuple[int, ...]:
    """Who went out, or held least in a blocked hand. Nobody if all are level or it was written."""
    if hand.out is not None:
        return (hand.out,)
    values = hand_values(hand, rules)
    lowest = min(values.values())
    level = tuple(seat for seat in hand.seats if values[seat] == lowest)
    return level if len(level) < len(values) else ()


def score_hand(hand: Hand, rules: Rules) -> dict[int, int]:
    """The points for each seat that sat in."""
    if hand.written is not None:
        return {seat: hand.written[seat] for seat in hand.seats}
    values = hand_values(hand, rules)
    times = 2 if hand.doubled and rules.double else 1
    if rules.scoring == "penalty":
        return {seat: value * times for seat, value in values.items()}
    points = dict.fromkeys(hand.seats, 0)
    winners = hand_winners(hand, rules)
    for seat in winners:
        pot = sum(values.values()) - values[seat] * len(values)
        points[seat] = pot // len(winners) * times
    return points
