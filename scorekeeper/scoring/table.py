"""Who is at the table, what they agreed, and whether a hand fits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.scoring import limits
from scorekeeper.scoring.deck import check_deck
from scorekeeper.scoring.errors import ImpossibleHand, InvalidRules
from scorekeeper.scoring.goal import Goal, preset_goal
from scorekeeper.scoring.hand import Hand
from scorekeeper.scoring.presets import make_rules
from scorekeeper.scoring.rules import Rules, check_deal


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    start: int = 0


@dataclass(frozen=True)
class Table:
    """Everything about a game but its hands. Make one with `make_table`."""

    rules: Rules
    goal: Goal
    seats: tuple[Seat, ...]
    """Everyone who ever joined, in that order. A seat's number is its index here."""
    seating: tuple[int, ...]
    """Who is at the table now, in the order of play."""
    first_dealer: int
    sitting_out: tuple[int, ...] = ()
    """Who skips the next hand."""
    next_dealer: int | None = None
    """A correction for the next hand."""
    stopped: Literal["leader", "no_result"] | None = None
    imported: bool = False
    """A finished sheet from elsewhere: every hand counts, whatever the target."""

    @property
    def playing(self) -> tuple[int, ...]:
        """Who sits in on the next hand."""
        return tuple(seat for seat in self.seating if seat not in self.sitting_out)

    def status_of(self, seat: int) -> Literal["playing", "sitting_out", "left"]:
        return (
            "playing" if seat in self.playing else "sitting_out" if seat in self.seating else "left"
        )


def make_table(
    players: Sequence[str | Seat],
    rules: Rules | None = None,
    goal: Goal | None = None,
    *,
    dealer: int | None = None,
) -> Table:
    """Seat `players` in order. The last seat deals first, unless `dealer` is another's number."""
    seats = tuple(Seat(player) if isinstance(player, str) else player for player in players)
    rules = rules or make_rules(players=len(seats))
    check_deal(rules, len(seats))
    table = Table(
        rules,
        goal or preset_goal(rules, len(seats)),
        seats,
        seating=tuple(range(len(seats))),
        first_dealer=len(seats) - 1 if dealer is None else dealer,
    )
    check_table(table)
    return table


def check_table(table: Table) -> None:
    """Raise `InvalidRules` unless the next hand could be dealt at this table."""
    if len(table.playing) < limits.MIN_PLAYERS:
        raise InvalidRules("players", "A hand needs at least two players.")
    check_deal(table.rules, len(table.seating))
    if table.first_dealer not in range(len(table.seats)):
        raise InvalidRules("dealer", "The first dealer must be one of the players.")
    target = table.goal.target
    for number, seat in enumerate(table.seats):
        if abs(seat.start) > limits.MAX_TARGET:
            message = f"{seat.name}'s starting total must be within {limits.MAX_TARGET:,} of zero."
            raise InvalidRules("start", message, seat=number)
        if target is not None and seat.start >= target:
            message = f"{seat.name} starts on {seat.start}: that must be short of the target."
            raise InvalidRules("start", message, seat=number)


def check_hand(hand: Hand, table: Table) -> None:
    """Raise `ImpossibleHand` unless this hand could have been played at this table."""
    seated = set(hand.seats)
    known = seated <= set(range(len(table.seats))) and len(seated) == len(hand.seats)
    if not known or not limits.MIN_PLAYERS <= len(seated) <= limits.MAX_PLAYERS:
        raise ImpossibleHand("invalid_hand", "A hand takes 2 to 12 of the players, once each.")
    for seat in (hand.out, hand.dealer, *hand.left, *(hand.written or ())):
        if seat is not None and seat not in seated:
            name = table.seats[seat].name if seat in range(len(table.seats)) else f"Seat {seat}"
            raise ImpossibleHand("not_seated", f"{name} did not sit in on this hand.", seat=seat)
    if hand.written is not None:
        if hand.left or hand.out is not None or len(hand.written) != len(seated):
            raise ImpossibleHand("invalid_hand", "A written hand has points for each player only.")
        return
    _check_left(hand, table)
    held = [card for left in hand.left.values() if not isinstance(left, int) for card in left]
    check_deck(held, table.rules)


def _check_left(hand: Hand, table: Table) -> None:
    if hand.out is not None and hand.out in hand.left:
        name = table.seats[hand.out].name
        raise ImpossibleHand("out_with_cards", f"{name} went out, so has no cards.", seat=hand.out)
    blank = [
        seat for seat in hand.seats if seat != hand.out and hand.left.get(seat) in (None, (), [])
    ]
    if blank:
        names = spoken_list([table.seats[seat].name for seat in blank])
        raise ImpossibleHand("missing_cards", f"No cards yet for {names}.", seat=blank[0])
    for seat, left in hand.left.items():
        is_value = type(left) is int and 0 <= left <= limits.MAX_HAND_VALUE
        if not (is_value or isinstance(left, tuple | list)):
            name = table.seats[seat].name
            message = f"Points for {name} must be from 0 to {limits.MAX_HAND_VALUE:,}."
            raise ImpossibleHand("invalid_value", message, seat=seat)


def spoken_list(names: Sequence[str]) -> str:
    """`Ada`, `Ada and Bo`, `Ada, Bo and Cy`."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
